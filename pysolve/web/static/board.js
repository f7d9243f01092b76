// A picture whose places can be chosen by pointer or keyboard. A place has a `kind` and its coordinates, `at`.

import { element, picture, shape } from "./dom.js";

/** The side of a cell in a picture's units. The centre of cell (R,C) is at (40 C, 40 R). */
const CELL = 40;
const REACH = 0.72 * CELL;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export const cellAt = (row, column) => ({ kind: "cell", at: [row, column] });

export class Board {
  chosen = null;
  #root;
  #places = [];
  #hovered = null;
  #decorations = [];
  #overlay = shape("g", { class: "overlay" });

  /** The handlers are `choose(place)`, `click(place, isSecondary)` and `key(place, event)`. Each may be left out. */
  constructor(root, handlers) {
    this.#root = root;
    this.handlers = handlers;
    root.onpointermove = (event) => this.#hover(this.#nearest(event));
    root.onpointerleave = () => this.#hover(null);
    root.onclick = (event) => this.#click(event, event.shiftKey);
    root.oncontextmenu = (event) => this.#click(event, true);
    root.onkeydown = (event) => this.#key(event);
  }

  /** Say which places there are. The chosen one stays chosen if it is among them. */
  set places(places) {
    this.#places = places;
    this.#hovered = null;
    this.chosen = places.find((each) => String([each.kind, each.at]) === String([this.chosen?.kind, this.chosen?.at]));
  }

  /** Show a picture, with room for all the places. Without one, show some words. */
  show(svg, words = "") {
    this.#root.classList.remove("stale");
    if (!svg) {
      this.#root.replaceChildren(element("p", { className: "quiet" }, words));
      return;
    }
    const drawn = picture(svg);
    this.#root.replaceChildren(drawn);
    drawn.querySelector("g").append(this.#overlay);
    this.#makeRoom(drawn);
    this.#draw();
  }

  /** Draw these shapes over the picture, in place of the last ones. */
  decorate(shapes) {
    this.#decorations = shapes;
    this.#draw();
  }

  choose(place) {
    this.chosen = place;
    this.handlers.choose?.(place);
    this.#draw();
  }

  #makeRoom(drawn) {
    const { e: shiftX, f: shiftY } = drawn.querySelector("g").transform.baseVal.consolidate().matrix;
    let [left, top, right, bottom] = [0, 0, drawn.viewBox.baseVal.width, drawn.viewBox.baseVal.height];
    for (const [x, y] of this.#places.map(anchor)) {
      [left, right] = [Math.min(left, x + shiftX - 24), Math.max(right, x + shiftX + 24)];
      [top, bottom] = [Math.min(top, y + shiftY - 24), Math.max(bottom, y + shiftY + 24)];
    }
    drawn.setAttribute("viewBox", [left, top, right - left, bottom - top].join(" "));
  }

  #draw() {
    const frames = [this.#hovered && outline(this.#hovered, "hover"), this.chosen && outline(this.chosen, "chosen")];
    this.#overlay.replaceChildren(...this.#decorations, ...frames.filter(Boolean));
  }

  #hover(place) {
    if (place === this.#hovered) return;
    this.#hovered = place;
    this.#root.style.cursor = place ? "pointer" : "";
    this.#draw();
  }

  #nearest({ clientX, clientY }) {
    if (!this.#overlay.isConnected) return null;
    const { x, y } = new globalThis.DOMPoint(clientX, clientY).matrixTransform(this.#overlay.getScreenCTM().inverse());
    const place = least(this.#places, (each) => distance(each, x, y));
    const isInCell = place?.kind === "cell" &&
      anchor(place).every((at, axis) => Math.abs(at - [x, y][axis]) <= CELL / 2);
    return place && (isInCell || (place.kind !== "cell" && distance(place, x, y) < REACH)) ? place : null;
  }

  #click(event, isSecondary) {
    const place = this.#nearest(event);
    if (!place) return;
    event.preventDefault();
    this.choose(place);
    this.handlers.click?.(place, isSecondary);
  }

  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || !this.#places.length) return;
    const turn = { PageDown: 1, PageUp: -1 }[event.key];
    if (!turn && !ARROWS[event.key]) {
      if (this.chosen) this.handlers.key?.(this.chosen, event);
      return;
    }
    event.preventDefault();
    if (!this.chosen) this.choose(this.#places[0]);
    else if (turn) this.choose(this.#places.at((this.#places.indexOf(this.chosen) + turn) % this.#places.length));
    else this.choose(this.#neighbour(...ARROWS[event.key]) ?? this.chosen);
  }

  /** Find the nearest place in a direction. One that lies aside counts as farther. */
  #neighbour(dx, dy) {
    const [fromX, fromY] = anchor(this.chosen);
    return least(this.#places, (place) => {
      const [x, y] = anchor(place);
      const ahead = (x - fromX) * dx + (y - fromY) * dy;
      const aside = Math.abs((x - fromX) * dy - (y - fromY) * dx);
      if (ahead <= 0) return Infinity;
      return ahead + aside * (place.kind === "cell" && this.chosen.kind === "cell" ? 20 : 0.9);
    });
  }
}

/** Return the item with the least finite measure. */
function least(items, measure) {
  let [best, lowest] = [null, Infinity];
  for (const item of items) {
    const value = measure(item);
    if (value < lowest) [best, lowest] = [item, value];
  }
  return best;
}

/** Return a place's two ends, as x1, y1, x2, y2. An edge stops short of its cells or corners. */
function ends({ kind, at: [r1, c1, r2 = r1, c2 = c1] }) {
  const shift = kind === "side" ? 0.5 : 0;
  const inset = 0.4 / (Math.hypot(r2 - r1, c2 - c1) || 1);
  const [dx, dy] = [(c2 - c1) * inset, (r2 - r1) * inset];
  return [c1 + dx, r1 + dy, c2 - dx, r2 - dy].map((value) => (value - shift) * CELL);
}

/** Return the middle of a place. */
function anchor(place) {
  const [x1, y1, x2, y2] = ends(place);
  return [(x1 + x2) / 2, (y1 + y2) / 2];
}

function distance(place, x, y) {
  const [x1, y1, x2, y2] = ends(place);
  const along = ((x - x1) * (x2 - x1) + (y - y1) * (y2 - y1)) / ((x2 - x1) ** 2 + (y2 - y1) ** 2 || 1);
  const share = Math.min(1, Math.max(0, along));
  return Math.hypot(x1 + share * (x2 - x1) - x, y1 + share * (y2 - y1) - y);
}

/** Make a frame around a place. */
export function outline(place, className) {
  const [x1, y1, x2, y2] = ends(place);
  const [x, y] = anchor(place);
  const [width, height] = place.kind === "cell" ? [CELL - 3, CELL - 3] : [Math.hypot(x2 - x1, y2 - y1) + 20, 16];
  const transform = `translate(${x} ${y}) rotate(${(Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI})`;
  return shape("rect", { x: -width / 2, y: -height / 2, width, height, rx: 6, transform, class: className });
}

/** Make a small cross on a place. */
export function cross(place) {
  const [x, y] = anchor(place);
  return shape("path", { d: `M${x - 4.4} ${y - 4.4}l8.8 8.8m0 -8.8l-8.8 8.8`, class: "cross" });
}

/** Make a small struck-out text at the top of a place. */
export function note(place, words) {
  const [x, y] = anchor(place);
  return shape("text", { x, y: y - 9 }, words);
}
