// The editors of the view Rules, one for each text, and the marks in them.

import { baseName, byId, element } from "./dom.js";
import { Editor } from "./editor.js";
import { project } from "./project.js";

export class Editors {
  #editors = new Map();
  /** The marks of each kind: error, finding, clash and off. */
  #marks = new Map();
  #onInput;

  constructor(onInput) {
    this.#onInput = onInput;
  }

  /** Show an editor for each of the project's texts. */
  update() {
    const names = project.documents.map((each) => each.name);
    for (const [name, editor] of this.#editors) {
      if (!names.includes(name)) {
        editor.root.remove();
        this.#editors.delete(name);
      }
    }
    names.forEach((name, at) => {
      if (!this.#editors.has(name)) {
        this.#editors.set(name, new Editor(name, this.#onInput));
        byId("editors").insertBefore(this.#editors.get(name).root, byId("editors").children[at] ?? null);
      }
      this.#editors.get(name).update();
    });
    this.#showMarks();
  }

  /** Replace the marks of one kind. Each has a `file`, a `line`, and perhaps `words`. */
  mark(kind, marks) {
    this.#marks.set(kind, marks.map((each) => ({ ...each, kind })));
    this.#showMarks();
  }

  clearMarks() {
    this.#marks.clear();
    this.#showMarks();
  }

  /** Scroll each editor to the first of these lines that it has. */
  reveal(places) {
    for (const { file, line } of places.toReversed()) this.#editors.get(file)?.reveal(line);
  }

  /** Split a text into plain parts and links, one for each `file:line` of an open text. */
  linked(text) {
    const editor = [...this.#editors.values()].find(({ name }) => text.includes(`${name}:`));
    if (!editor) return [text];
    const at = text.indexOf(`${editor.name}:`);
    const rest = text.slice(at + editor.name.length + 1);
    const [line] = rest.match(/^\d*/);
    const link = element("button", { type: "button", className: "link" }, `${baseName(editor.name)}:${line}`);
    link.onclick = () => editor.reveal(Number(line), { focus: true });
    return [...this.linked(text.slice(0, at)), link, ...this.linked(rest.slice(line.length))];
  }

  #showMarks() {
    const marks = [...this.#marks.values()].flat();
    for (const [name, editor] of this.#editors) editor.mark(marks.filter((each) => each.file === name));
  }
}
