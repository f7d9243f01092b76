// A text area with line numbers, colours, and marks at lines.

import { baseName, element } from "./dom.js";
import { isEdited, project } from "./project.js";

const TOKEN =
  /(?<declaration>%@.*)|(?<comment>%.*)|(?<string>"(?:[^"\\]|\\.)*")|(?<keyword>#\w+|\bnot\b|:-|:~)|(?<variable>\b[A-Z][\w']*)/g;
const MOST_COLOURED = 100_000;

export class Editor {
  #area = element("textarea", { spellcheck: false, autocapitalize: "off" });
  #lines = element("div", { className: "lines", ariaHidden: "true" });
  #scroller = element(
    "div",
    { className: "scroller" },
    element("div", { className: "sheet" }, this.#lines, this.#area),
  );
  #problems = element("ul", { className: "problems" });
  #state = element("span", { className: "quiet" });
  #revert = element("button", { type: "button", className: "link last" }, "Revert");
  #painted = [];

  /** Edit one of the project's texts. `onInput` gets its name and its new text. */
  constructor(name, onInput) {
    this.name = name;
    this.#area.ariaLabel = baseName(name);
    this.#area.oninput = () => onInput(name, this.#area.value);
    this.#revert.onclick = () => project.revert(project.document(name));
    const heading = element(
      "div",
      { className: "row" },
      element("b", { title: name }, baseName(name)),
      this.#state,
      this.#revert,
    );
    this.root = element("div", { className: "editor" }, heading, this.#scroller, this.#problems);
  }

  /** Show the text as the project has it. */
  update() {
    const doc = project.document(this.name);
    if (this.#area.value !== doc.text) this.#area.value = doc.text;
    this.#state.textContent = doc.version ? "" : "edits stay in this tab";
    this.#revert.hidden = !isEdited(doc);
    this.root.classList.toggle("long", doc.text.includes(":-"));
    this.#paint(doc.text);
  }

  /** Mark lines. Each mark has a `line`, a `kind` that is its class, and perhaps `words`. */
  mark(marks) {
    for (const line of this.#lines.querySelectorAll(":scope > [class]")) {
      line.removeAttribute("class");
      delete line.dataset.words;
    }
    for (const { line, kind, words } of marks) {
      const row = this.#lines.children[line - 1];
      row?.classList.add(kind);
      if (row && words) row.dataset.words ??= words;
    }
    this.#problems.replaceChildren(...marks.filter((each) => each.words).map((each) => this.#problem(each)));
  }

  /** Scroll a line into view, and with `focus` put the caret at its start. */
  reveal(line, { focus = false } = {}) {
    if (focus) {
      const start = this.#painted.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
      this.#area.setSelectionRange(start, start);
      this.#area.focus({ preventScroll: true });
    }
    const row = this.#lines.children[line - 1];
    if (row && (focus || globalThis.document.activeElement !== this.#area)) {
      this.#scroller.scrollTop = row.offsetTop - this.#scroller.clientHeight / 3;
    }
  }

  #problem({ line, kind, words }) {
    const link = element("button", { type: "button", className: "link" }, `line ${line}`);
    link.onclick = () => this.reveal(line, { focus: true });
    return element("li", { className: kind }, line && link, ` ${words}`);
  }

  /** Repaint the lines that have changed. */
  #paint(text) {
    const lines = text.split("\n");
    const rows = [...this.#lines.children];
    lines.forEach((line, at) => {
      const row = rows[at] ?? this.#lines.appendChild(element("div"));
      if (line !== this.#painted[at]) row.replaceChildren(...(text.length > MOST_COLOURED ? [line] : coloured(line)));
    });
    for (const row of rows.slice(lines.length)) row.remove();
    this.#painted = lines;
  }
}

/** Split a line of clingo into plain text and coloured spans. */
function coloured(line) {
  const parts = [];
  let end = 0;
  for (const match of line.matchAll(TOKEN)) {
    const className = Object.keys(match.groups).find((name) => match.groups[name]);
    parts.push(line.slice(end, match.index), element("span", { className }, match[0]));
    end = match.index + match[0].length;
  }
  return [...parts, line.slice(end)];
}
