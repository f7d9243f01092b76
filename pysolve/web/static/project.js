// The open project: its texts, their edits, saving, and following changes on disk.

import { announce, answerTo, baseName, byId } from "./dom.js";
import { call, Channel } from "./server.js";

const NEW_BOARD = "<board>";

class Project extends EventTarget {
  name = "";
  /**
   * Each has a `name`, its `text` as edited, the `original` that was loaded, and a `version` if it can be saved.
   * `isBorrowed` marks a known puzzle's rules, which the project uses and does not list among its files.
   */
  documents = [];
  #wanted = "";
  #watcher = new Channel();
  /** Saves run in turn, since each must name the version that the one before has written. */
  #saving = Promise.resolve();

  /** Open a project, with the edits that this tab has made to it before. */
  async open(name) {
    this.#wanted = name;
    const loaded = await this.#load(name);
    if (this.#wanted !== name) return;
    this.name = name;
    this.documents = this.recall("edits") ?? [];
    this.#adopt(loaded);
    sessionStorage.setItem("project", name);
    this.#notify("open");
    this.#watch();
  }

  /** Ask the server a question about the texts as they stand. */
  ask(channel, question, fields, handlers) {
    const sent = this.documents.filter((each) => !each.isBorrowed || isEdited(each));
    const texts = Object.fromEntries(sent.map((each) => [each.name, each.text]));
    return channel.stream("ask", { project: this.name, question, texts, ...fields }, handlers);
  }

  document(name) {
    return this.documents.find((each) => each.name === name);
  }

  /** Change a text. `by` tells the view that made the change not to react to it again. */
  edit(name, text, by) {
    if (!this.document(name)) this.documents.push({ name, original: "" });
    this.document(name).text = text;
    this.#notify("change", by);
  }

  /** Add the texts that a description calls for: a known puzzle's rules, or a board where the files have none. */
  addImpliedTexts({ borrowed, needs_board }) {
    this.documents = this.documents.filter((each) =>
      !each.isBorrowed || isEdited(each) || each.name === borrowed?.name
    );
    if (borrowed && !this.document(borrowed.name)) {
      this.documents.unshift({ ...borrowed, original: borrowed.text, isBorrowed: true });
    }
    if (needs_board && !this.document(NEW_BOARD)) this.documents.push({ name: NEW_BOARD, text: "", original: "" });
  }

  /** The edited texts that have a file to go to. */
  get unsaved() {
    return this.documents.filter((each) => each.version && isEdited(each));
  }

  save() {
    this.#saving = this.#saving.then(async () => {
      if (this.unsaved.length) announce("");
      for (const each of this.unsaved) await this.#saveOne(each, each.version);
      this.#notify("saved");
    });
  }

  /** Keep something of this project's until the tab is closed. */
  remember(key, value) {
    try {
      sessionStorage.setItem(`${key} of ${this.name}`, JSON.stringify(value));
    } catch {
      announce("The browser has no room to keep these edits, so a reload would lose them.");
    }
  }

  recall(key) {
    return JSON.parse(sessionStorage.getItem(`${key} of ${this.name}`));
  }

  /** Save a text if its file still has this version. A null version overwrites whatever the file holds. */
  async #saveOne(doc, version) {
    const { name, text } = doc;
    try {
      const saved = await (await call("save", { project: this.name, name, text, version })).json();
      Object.assign(doc, { original: text, version: saved.version });
    } catch (error) {
      if (error.status === 409) await this.#settleConflict(doc);
      else announce(error.message);
    }
  }

  async #settleConflict(doc) {
    byId("conflict-name").textContent = baseName(doc.name);
    const choice = await answerTo("conflict");
    if (choice === "mine") await this.#saveOne(doc, null);
    if (choice === "theirs") await this.revert(doc);
  }

  /** Drop the edits of a text. */
  async revert(doc) {
    doc.text = doc.original;
    await this.#reload();
    this.#notify("change");
  }

  async #load(name) {
    return await (await call("open", { project: name })).json();
  }

  /** Take the files as they are on disk. An edited text stays, and keeps the version from which it was edited. */
  #adopt(loaded) {
    if (!this.unsaved.length) announce("");
    const mine = loaded.map(({ name, text, version, problem }) => {
      const old = this.document(name);
      if (problem) announce(problem);
      if (!old || !isEdited(old) || old.text === text) {
        return Object.assign(old ?? {}, { name, text, original: text, version });
      }
      if (old.version !== version) announce(`${baseName(name)} has changed on disk. Save will ask which text to keep.`);
      return old;
    });
    const others = this.documents.filter((each) => !mine.includes(each));
    this.documents = [
      ...others.filter((each) => each.isBorrowed),
      ...mine,
      ...others.filter((each) => !each.isBorrowed),
    ];
  }

  async #reload() {
    const name = this.name;
    try {
      const loaded = await this.#load(name);
      if (name === this.name) this.#adopt(loaded);
    } catch (error) {
      announce(error.message);
    }
  }

  async #watch() {
    const changed = () => this.#reload().then(() => this.#notify("change"));
    const last = await this.#watcher.stream("watch", { project: this.name }, { changed });
    if (last.kind !== "cancelled") announce("The server has stopped. Copy any unsaved text before you close this tab.");
  }

  /** Store the edits for a reload, and dispatch an event. */
  #notify(what, by) {
    this.remember("edits", this.documents.filter(isEdited));
    this.dispatchEvent(new CustomEvent(what, { detail: by }));
  }
}

export const isEdited = (doc) => doc.text !== doc.original;
export const project = new Project();
