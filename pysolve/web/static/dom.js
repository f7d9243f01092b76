// Make and fill elements. Text only ever enters the page as text nodes.

const { document, DOMParser } = globalThis;

export const byId = (id) => document.getElementById(id);

/** Make an HTML element with some properties and children. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter(Boolean));
  return made;
}

/** Make an SVG element with some attributes and children. */
export function shape(tag, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.flat().filter(Boolean));
  return made;
}

/** Turn the text of a picture that the server drew into an element. */
export function picture(svg) {
  const root = document.importNode(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement, true);
  const title = root.querySelector("title");
  root.setAttribute("role", "img");
  root.setAttribute("aria-label", title.textContent);
  title.remove(); // It would pop up under the pointer.
  return root;
}

/** Write a line in a tone: good, bad, doubt, busy, or none. */
export function say(id, words, tone = "") {
  const line = byId(id);
  line.textContent = words;
  line.classList.remove("good", "bad", "doubt", "busy");
  if (tone) line.classList.add(tone);
}

/** Make a list of reasons. A line that is indented further belongs to the one before. */
export function reasons(lines, content = (line) => line) {
  const item = (line) => element("li", { className: line.startsWith("    ") ? "nested" : "" }, content(line.trim()));
  return lines.length ? element("ul", {}, lines.map(item)) : "";
}

/** Open a dialog, and return the value of the button that closes it. */
export function answerTo(id) {
  const dialog = byId(id);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

/** Show a message across the top of the page, or take it away. */
export function announce(words) {
  byId("banner").textContent = words;
  byId("banner").hidden = !words;
}

/** Put a failed request into words, with its file and line if it has them. */
export function failure({ words, file, line }) {
  const place = file ? `${[baseName(file), line].filter(Boolean).join(":")}: ` : "";
  return place ? place + words : words[0].toUpperCase() + words.slice(1);
}

export const baseName = (path) => path.split("/").at(-1);
export const randomSeed = () => Math.floor(Math.random() * 2 ** 31);
