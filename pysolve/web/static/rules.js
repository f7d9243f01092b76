// The view Rules: the texts beside their answer.

import { Board } from "./board.js";
import { byId, element, failure, picture, randomSeed, reasons, say } from "./dom.js";
import { Editors } from "./editors.js";
import { plot } from "./plot.js";
import { project } from "./project.js";
import { Channel } from "./server.js";

/** The milliseconds without a key after which the texts are solved. */
const TYPING_PAUSE = 250;
/** The seconds of search after which its progress is plotted. */
const WORTH_A_PLOT = 0.5;
const channels = { search: new Channel(), lint: new Channel(), drawing: new Channel(), aside: new Channel() };
const editors = new Editors(onInput);
const board = new Board(byId("rules-picture"), { click: (place) => askWhy(place.atoms[0]) });

let typingTimer, plotTimer;
/** What is known of the texts as they stand. Every edit starts it afresh. */
let known = nothingKnown();

function nothingKnown() {
  return {
    solutions: [],
    at: 0,
    shown: null,
    isComplete: false,
    progress: [],
    warnings: [],
    findings: [],
    isWhyShown: false,
  };
}

const switchedOff = () => project.recall("switched off") ?? [];
const ask = (channel, question, fields, handlers) =>
  project.ask(channels[channel], question, { without: switchedOff(), ...fields }, handlers);

function cancel() {
  clearTimeout(typingTimer);
  clearInterval(plotTimer);
  for (const channel of Object.values(channels)) channel.cancel();
  byId("stop").hidden = true;
}

/** End all work, and take the old answer off the page. */
function forget() {
  cancel();
  known = nothingKnown();
  editors.update();
  editors.clearMarks();
  say("rules-verdict", "Working…", "busy");
  say("count", "");
  byId("rules-picture").classList.add("stale");
  byId("plot").hidden = true;
  byId("rules-account").replaceChildren();
  byId("tables").replaceChildren();
  showStepper();
}

function onInput(name, text) {
  project.edit(name, text, "rules");
  forget();
  typingTimer = setTimeout(refresh, TYPING_PAUSE);
}

async function refresh() {
  forget();
  if (!succeeded(await project.ask(channels.search, "describe", {}, { description: showDescription }))) return;
  project.ask(channels.lint, "lint", {}, { findings: ({ findings }) => showFindings(findings) });
  const result = await search();
  if (result && !result.is_counted && !result.is_complete && result.status !== "unsatisfiable") await count();
}

/** Say whether a request ran to its end. If it failed, show why. */
function succeeded(last) {
  if (last.kind === "limit") say("rules-verdict", `${last.words} ${bestSoFar()}`, "doubt");
  if (last.kind === "error") {
    say("rules-verdict", failure(last), "bad");
    editors.mark("error", [last]);
    editors.reveal([last]);
  }
  return last.kind === "end";
}

const bestSoFar =
  () => (known.progress.length ? `${known.progress.at(-1).words}. Not proved optimal.` : "No answer yet.");

function showDescription(description) {
  const { switches } = description;
  project.addImpliedTexts(description);
  project.remember("switched off", switchedOff().filter((name) => Object.hasOwn(switches, name)));
  editors.update();
  editors.mark("off", switchedOff().flatMap((name) => switches[name]));
  showSwitches(Object.keys(switches));
}

/** Show a switch for each name. The same names keep their switches, and so their focus and a click that has begun. */
function showSwitches(names) {
  const inputs = () => [...byId("switches").querySelectorAll("input")];
  if (String(inputs().map(({ name }) => name)) !== String(names)) {
    byId("switches").replaceChildren(...names.map(ruleSwitch));
  }
  for (const input of inputs()) input.checked = !switchedOff().includes(input.name);
}

function ruleSwitch(name) {
  const input = element("input", { type: "checkbox", role: "switch", name });
  input.onchange = () => {
    const others = switchedOff().filter((each) => each !== name);
    project.remember("switched off", input.checked ? others : [...others, name]);
    refresh();
  };
  return element("label", {}, input, name);
}

/** Show lint's findings, and the warnings at lines that have no finding. A warning without a line stands apart. */
function showFindings(findings = known.findings) {
  known.findings = findings;
  const placed = known.warnings.map((words) => {
    const file = project.documents.find(({ name }) => words.startsWith(`${name}:`))?.name;
    const [, line, rest] = words.slice(file?.length).match(/^:(\d+):? *(.*)/s) ?? [];
    return line ? { file, line: Number(line), words: rest } : { file: project.documents.at(-1).name, words };
  });
  const isNew = ({ file, line }) => !findings.some((each) => each.file === file && each.line === line);
  editors.mark("finding", [...findings, ...placed.filter(isNew)]);
}

function warn(...warnings) {
  known.warnings = [...new Set([...known.warnings, ...warnings])];
  showFindings();
}

/** Answer the puzzle's question. Return the result, unless the search was cut short. */
async function search() {
  let result = null;
  const started = performance.now();
  byId("stop").hidden = false;
  plotTimer = setInterval(() => showPlot((performance.now() - started) / 1000), 250);
  const last = await ask("search", "solve", {}, {
    warning: ({ words }) => warn(words),
    progress(point) {
      known.progress.push(point);
      say("rules-verdict", `${point.words}…`, "busy");
    },
    best: (solution) => showSolution(solution),
    solution: addSolution,
    explanation: showExplanation,
    result(record) {
      result = record;
      known.isComplete = record.is_complete;
      say("rules-verdict", record.words, record.status === "unsatisfiable" ? "bad" : "");
      warn(...record.warnings);
      showStepper();
    },
  });
  if (last.kind === "cancelled") return null;
  clearInterval(plotTimer);
  byId("stop").hidden = true;
  showPlot((performance.now() - started) / 1000);
  if (result && last.kind !== "end") say("count", `The explanation is unfinished. ${failure(last)}`, "doubt");
  else if (!succeeded(last)) return null;
  if (!known.shown && result.status !== "unsatisfiable") byId("rules-picture").hidden = true;
  return result;
}

async function count() {
  say("count", "Counting…", "busy");
  byId("stop").hidden = false;
  const last = await ask("search", "count", {}, { result: ({ words }) => say("count", words) });
  if (last.kind === "cancelled") return;
  byId("stop").hidden = true;
  if (last.kind !== "end") say("count", `Not counted. ${failure(last)}`);
}

function stop() {
  const isAnswered = !byId("rules-verdict").classList.contains("busy");
  channels.search.cancel();
  clearInterval(plotTimer);
  byId("stop").hidden = true;
  if (isAnswered) say("count", "Stopped.");
  else say("rules-verdict", `Stopped. ${bestSoFar()}`, "doubt");
}

function showPlot(seconds) {
  if (!known.progress.length || seconds < WORTH_A_PLOT) return;
  byId("plot").hidden = false;
  byId("plot").replaceChildren(plot(known.progress, Math.max(seconds, known.progress.at(-1).seconds)));
}

function showExplanation({ headline, details, lines, svg }) {
  editors.mark("clash", lines);
  editors.reveal(lines);
  board.places = [];
  showPicture(svg);
  showAccount(element("b", {}, headline), reasons(details, (line) => editors.linked(line)));
}

function showPicture(svg) {
  byId("rules-picture").hidden = !svg;
  board.show(svg);
}

function showAccount(...parts) {
  byId("rules-account").replaceChildren(...parts.filter(Boolean));
}

/** Add a solution unless it is known, and return its number. The first is shown at once. */
function addSolution(solution) {
  const key = `${solution.atoms} ${solution.values}`;
  if (!known.solutions.some((each) => each.key === key)) known.solutions.push({ ...solution, key });
  if (known.solutions.length === 1) goTo(0);
  return known.solutions.findIndex((each) => each.key === key);
}

function goTo(at) {
  if (at !== known.at && known.isWhyShown) { // That answer is about the solution that is being left.
    channels.aside.cancel();
    known.isWhyShown = false;
    showAccount();
  }
  known.at = at;
  showSolution(known.solutions[at]);
  showStepper();
}

function showStepper() {
  const { solutions: { length }, at, isComplete } = known;
  byId("which").textContent = length ? `${at + 1} of ${length}${isComplete ? "" : "+"}` : "–";
  byId("previous").disabled = !at;
  byId("next").disabled = !length || (isComplete && at === length - 1);
  byId("random").disabled = !length;
}

/** Draw a solution. While a search improves faster than pictures come, only the latest waits its turn. */
async function showSolution(solution) {
  known.shown = solution;
  if (channels.drawing.isBusy) return;
  const last = await ask("drawing", "draw", { atoms: solution.atoms }, { drawing: (it) => showDrawing(it, solution) });
  if (last.kind === "error") succeeded(last);
  if (last.kind === "end" && known.shown !== solution) showSolution(known.shown);
}

function showDrawing({ svg, places, tables }, { values }) {
  board.places = places;
  showPicture(svg);
  if (!svg) byId("atoms").open = true;
  byId("tables").replaceChildren(...tables.map(atomTable), element("p", { className: "code" }, values));
}

function atomTable({ caption, header, rows, more }) {
  const row = ({ atom, cells }) =>
    element("tr", {
      tabIndex: 0,
      title: `Why ${atom}?`,
      onclick: () => askWhy(atom),
      onkeydown: ({ key }) => key === "Enter" && askWhy(atom),
    }, cells.map((cell) => element("td", {}, cell)));
  return element(
    "table",
    {},
    element("caption", {}, caption),
    element("tr", {}, header.map((name) => element("th", {}, name))),
    rows.map(row),
    more && element("tr", {}, element("td", { colSpan: 99 }, `and ${more} more`)),
  );
}

/** Ask a question whose answer goes below the picture. Return the last record. */
async function askAside(waiting, question, fields, handlers) {
  known.isWhyShown = question === "why";
  showAccount(element("p", { className: "busy" }, waiting));
  const last = await ask("aside", question, fields, handlers);
  const isWaiting = byId("rules-account").querySelector(".busy");
  if (last.kind === "end" && isWaiting) showAccount();
  if (last.words && isWaiting) showAccount(element("p", { className: "bad" }, failure(last)));
  if (last.kind !== "cancelled") byId("rules-account").scrollIntoView({ block: "nearest" });
  return last;
}

async function next() {
  const { solutions, at } = known;
  if (at + 1 === solutions.length) {
    const last = await askAside("Looking for more…", "solve", { n: 2 * solutions.length + 8 }, {
      solution: addSolution,
      result: ({ is_complete }) => (known.isComplete = is_complete),
    });
    if (last.kind === "cancelled") return;
  }
  goTo(Math.min(at + 1, solutions.length - 1));
}

function random() {
  askAside("Drawing at random…", "sample", { seed: randomSeed() }, { solution: (it) => goTo(addSolution(it)) });
}

function askWhy(atom) {
  byId("atom").value = atom;
  askAside(`Why ${atom}?`, "why", { atom, atoms: known.shown?.atoms }, {
    why: ({ headline, details }) =>
      showAccount(element("b", {}, headline), element("pre", {}, editors.linked(details.join("\n").trim()))),
  });
}

function compare() {
  const row = (cells, at) => element("tr", {}, cells.map((cell) => element(at ? "td" : "th", {}, cell)));
  askAside("Running every engine…", "compare", {}, {
    comparison: ({ words, differs, rows, witness }) =>
      showAccount(
        element("p", { className: differs ? "bad" : "" }, element("b", {}, words)),
        element("table", {}, rows.map(row)),
        witness && element("p", {}, witness.words),
        witness?.svg && element("div", { className: "picture small" }, picture(witness.svg)),
        witness && element("p", { className: "code" }, witness.atoms.join(" ")),
      ),
  });
}

byId("stop").onclick = stop;
byId("previous").onclick = () => goTo(known.at - 1);
byId("next").onclick = next;
byId("random").onclick = random;
byId("compare").onclick = compare;
byId("why").onsubmit = (event) => {
  event.preventDefault();
  askWhy(byId("atom").value);
};

export const rules = { refresh, cancel };
