// The view Set: type clues into a board, and see what they allow.

import { Board, cellAt, outline } from "./board.js";
import { answerTo, byId, element, failure, picture, randomSeed, reasons, say } from "./dom.js";
import { project } from "./project.js";
import { Channel } from "./server.js";

/** Keys that are less than this many milliseconds apart make one clue, such as 12. */
const KEY_GAP = 1200;
const NO_CELLS = "These rules have no %@ cell lines, so there is nothing to type into. Edit the facts under Rules.";
const channels = { edit: new Channel(), judge: new Channel(), copy: new Channel() };
const board = new Board(byId("set-board"), { choose: onChoose, key: onKey });

/** The server's description of the board, or null if it has no cells. */
let layout = null;
let margins = [];
let typed = { text: "", time: 0 };
/** The edits that the server has yet to make. They run in turn, since each starts from the text of the one before. */
let pendingEdits = [];
/** The changes that can be undone and redone. Each has a `file`, and its text `before` and `after`. */
let history = { done: [], undone: [] };

/** End the view's work. Typed clues still go into the text, whichever view is shown by then. */
function cancel() {
  channels.judge.cancel();
  channels.copy.cancel();
  if (pendingEdits.some(({ question }) => question !== "clue")) dropPendingEdits();
}

function dropPendingEdits() {
  pendingEdits = [];
  channels.edit.cancel();
}

/** End the judging, and take its verdict off the page. */
function forget() {
  channels.judge.cancel();
  channels.copy.cancel();
  say("set-verdict", "Working…", "busy");
  say("grade", "");
  say("needless", "");
  byId("set-account").replaceChildren();
  byId("set-solutions").replaceChildren();
  byId("copied").hidden = true;
  board.decorate(margins);
}

async function refresh() {
  cancel();
  forget();
  byId("set-board").classList.add("stale");
  showHistory();
  if (pendingEdits.length) return; // `runPendingEdits` takes over when they are made.
  const last = await project.ask(channels.judge, "describe", {}, { description: ({ board }) => showBoard(board) });
  if (last.words) say("set-verdict", failure(last), "bad");
  if (last.kind !== "end") return;
  if (layout?.has_no_size) change("empty", { rows: 7, columns: 7 });
  else judge();
}

function showBoard(described) {
  const isResized = String(described?.size) !== String(layout?.size);
  layout = described;
  for (const id of ["start", "share", "clue-form", "set-help"]) byId(id).hidden = !layout;
  const { inside, outside } = layout ? cellsOf(layout) : { inside: [], outside: [] };
  board.places = [...inside, ...outside];
  margins = outside.map((cell) => outline(cell, "margin"));
  board.decorate(margins);
  board.show(layout?.svg, layout ? "The rules draw nothing for this board." : NO_CELLS);
  if (!layout) return;
  if (isResized) [byId("rows").value, byId("columns").value] = layout.size;
  byId("generator").hidden = !layout.has_generator;
  const format = byId("format").value;
  byId("format").replaceChildren(
    ...layout.formats.map((name) => element("option", { selected: name === format }, name)),
  );
  say("set-help", `Click a cell, and type ${layout.choices}. Delete clears it.`);
}

function cellsOf({ size: [height, width], margins }) {
  const rows = Array.from({ length: height }, (_, at) => at + 1);
  const columns = Array.from({ length: width }, (_, at) => at + 1);
  const sides = {
    top: columns.map((column) => cellAt(0, column)),
    bottom: columns.map((column) => cellAt(height + 1, column)),
    left: rows.map((row) => cellAt(row, 0)),
    right: rows.map((row) => cellAt(row, width + 1)),
  };
  const inside = rows.flatMap((row) => columns.map((column) => cellAt(row, column)));
  return { inside, outside: margins.flatMap((side) => sides[side]) };
}

/** Find out whether the board has no solution, one or several, and then the details. */
async function judge() {
  const needless = [];
  let awaitedLine = "set-verdict";
  let solutions = null;
  const last = await project.ask(channels.judge, "judge", {}, {
    uniqueness(record) {
      solutions = record.solutions;
      const noun = record.optimises ? "optimal solution" : "solution";
      say(
        "set-verdict",
        ["No solution.", `Exactly one ${noun}.`, `Several ${noun}s.`][solutions],
        ["bad", "good", "doubt"][solutions],
      );
      if (solutions === 1) say("grade", "Grading…", "busy");
      awaitedLine = "grade";
    },
    explanation({ headline, details, svg }) {
      if (svg) board.show(svg);
      byId("set-account").replaceChildren(element("b", {}, headline.replace("No solution. ", "")), reasons(details));
    },
    solutions({ svg, differing }) {
      if (svg) byId("set-solutions").replaceChildren(picture(svg));
      if (solutions > 1) {
        say("grade", svg ? "Two of them, with their differences in yellow:" : `Two differ in ${differing.join(" ")}`);
      }
    },
    grade({ words }) {
      say("grade", words);
      if (layout) say("needless", "Looking for needless clues…", "busy");
      awaitedLine = "needless";
    },
    needless(clue) {
      needless.push(clue);
      board.decorate([...margins, ...needless.map(({ row, column }) => outline(cellAt(row, column), "needless"))]);
    },
  });
  if (last.kind === "end" && solutions === 1 && layout) say("needless", needlessWords(needless));
  if (last.words) say(awaitedLine, failure(last), "bad");
}

function needlessWords(clues) {
  if (!clues.length) return "Every clue is needed.";
  const ways = [...new Set(clues.map(({ token }) => token ? `“${token}”` : "empty"))];
  const which = clues.length === 1
    ? "One clue is needless, and is tinted green. It"
    : `${clues.length} clues are needless, and are tinted green. Any one of them`;
  return `${which} could be ${ways.length <= 3 ? ways.join(" or ") : "shorter"}.`;
}

/** Have the server change the board's text, after the edits that are pending. Then judge the board. */
function change(question, fields) {
  forget();
  pendingEdits.push({ question, fields });
  if (pendingEdits.length === 1) runPendingEdits();
}

async function runPendingEdits() {
  const currentTexts = () => JSON.stringify(project.documents.map((each) => each.text));
  const queue = pendingEdits;
  while (queue.length) {
    const { question, fields } = queue[0];
    const sentTexts = currentTexts();
    let isOutdated = false;
    const last = await project.ask(channels.edit, question, fields, {
      edit(record) {
        isOutdated = currentTexts() !== sentTexts;
        if (!isOutdated) apply(record);
      },
      other: (record) => openOther(record).catch((error) => say("set-help", error.message, "bad")),
    });
    if (queue !== pendingEdits) return; // They have been dropped.
    if (last.words) say("set-help", failure(last), "bad");
    if (!isOutdated) queue.shift(); // An outdated edit is made again, on the newer texts.
  }
  if (byId("set-view").hidden) return;
  if (byId("set-board").classList.contains("stale")) refresh();
  else judge();
}

function apply({ file, text, board }) {
  addToHistory(file, text);
  project.edit(file, text, "set");
  showBoard(board);
  showHistory();
}

function addToHistory(file, after) {
  const before = project.document(file)?.text ?? "";
  if (after !== before) history = { done: [...history.done, { file, before, after }], undone: [] };
}

/** Go to a new board of the puzzle that a pasted text turned out to be of. */
async function openOther({ project: name, text }) {
  await project.open(name);
  if (project.name !== name) return;
  const file = project.documents.find((each) => !each.isBorrowed).name;
  addToHistory(file, text);
  project.edit(file, text);
}

/** Start from another board. That need not wait for one that is still being generated. */
function startAgain(question, fields) {
  dropPendingEdits();
  change(question, { rows: byId("rows").valueAsNumber || 0, columns: byId("columns").valueAsNumber || 0, ...fields });
}

function onChoose({ at: [row, column] }) {
  typed = { text: "", time: 0 };
  byId("clue-label").textContent = `Clue at (${row},${column})`;
  byId("clue").value = "";
}

function onKey({ at: [row, column] }, event) {
  const clears = ["Delete", "Backspace", " "].includes(event.key);
  if (!clears && event.key.length > 1) return;
  event.preventDefault();
  const before = event.timeStamp - typed.time < KEY_GAP ? typed.text : "";
  typed = { text: clears ? "" : before + event.key, time: event.timeStamp };
  byId("clue").value = typed.text;
  change("clue", { row, column, tokens: before && !clears ? [typed.text, event.key] : [typed.text] });
}

/** Take back the latest edit, even if it is still pending. A text that was edited elsewhere since is left alone. */
function undo() {
  if (pendingEdits.length > 1) {
    pendingEdits.pop();
    return;
  }
  if (pendingEdits.length) {
    dropPendingEdits();
    refresh();
    return;
  }
  const step = history.done.pop();
  if (step && project.document(step.file)?.text === step.after) {
    history.undone.push(step);
    project.edit(step.file, step.before);
  } else history.done = [];
  showHistory();
}

function redo() {
  const step = history.undone.pop();
  if (step && project.document(step.file)?.text === step.before) {
    history.done.push(step);
    project.edit(step.file, step.after);
  } else history.undone = [];
  showHistory();
}

function showHistory() {
  byId("undo").disabled = !history.done.length;
  byId("redo").disabled = !history.undone.length;
}

async function copy() {
  const last = await project.ask(channels.copy, "convert", { format: byId("format").value }, {
    text({ text }) {
      Object.assign(byId("copied"), { value: text, hidden: false }).select();
      navigator.clipboard.writeText(text).then(
        () => say("set-help", "Copied.", "good"),
        () => say("set-help", "The text is selected, ready to be copied."),
      );
    },
  });
  if (last.words) say("set-help", failure(last), "bad");
}

function download() {
  const href = URL.createObjectURL(new Blob([layout.svg], { type: "image/svg+xml" }));
  element("a", { href, download: "board.svg" }).click();
  URL.revokeObjectURL(href);
}

project.addEventListener("open", () => {
  dropPendingEdits();
  history = { done: [], undone: [] };
});
byId("undo").onclick = undo;
byId("redo").onclick = redo;
byId("copy").onclick = copy;
byId("download").onclick = download;
byId("empty").onclick = () => startAgain("empty", {});
byId("generate").onclick = () =>
  startAgain("generate", { seed: randomSeed(), grade: byId("wanted-grade").value || null });
byId("paste").onclick = async () => {
  if (await answerTo("pasting")) startAgain("paste", { text: byId("pasted").value });
};
byId("clue-form").onsubmit = (event) => {
  event.preventDefault();
  if (board.chosen) {
    change("clue", { row: board.chosen.at[0], column: board.chosen.at[1], tokens: [byId("clue").value] });
  }
  byId("set-board").focus();
};
byId("set-view").onkeydown = (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.target.matches("input, textarea")) return;
  if (event.key.toLowerCase() === "z") (event.shiftKey ? redo : undo)();
  if (event.key === "y") redo();
};

export const set = { refresh, cancel };
