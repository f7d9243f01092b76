// The view Play: make moves, and ask for help in stages. A move is an atom, or `not` and an atom.

import { Board, cellAt, cross, note, outline } from "./board.js";
import { byId, element, failure, reasons, say } from "./dom.js";
import { project } from "./project.js";
import { Channel } from "./server.js";

/** Keys that are less than this many milliseconds apart make one value, such as 12. */
const KEY_GAP = 800;
const STAGES = ["Nudge", "Show the step", "Unfold it"];
const channels = { position: new Channel(), hint: new Channel() };
const board = new Board(byId("play-board"), {
  choose: describePlace,
  click: (place, crosses) => (crosses ? crossOut : cycle)(place),
  key: onKey,
});

/** The server's list of open moves: `places`, `givens`, `words`, and the bare board. Null while it is not known. */
let game = null;
/** The moves in the order in which they were made, and the earlier such lists. */
let [moves, earlier] = [[], []];
/** The hint for these moves, and how many of its stages have been shown. */
let [hint, stage] = [null, 0];
let typed = { place: null, text: "", time: 0 };

const not = (atom) => `not ${atom}`;
const atomOf = (move) => move.replace(/^not /, "");
const valueOf = (atom) => atom.match(/"?([^,("]*)"?\)$/)?.[1];
const placeOf = (move) => game.places.find((place) => place.atoms.includes(atomOf(move)));
const madeAt = (place) => place.atoms.findLast((atom) => moves.includes(atom));
const isCrossedOut = (place) => place.atoms.every((atom) => moves.includes(not(atom)));
const elsewhere = (place) => moves.filter((move) => !place.atoms.includes(atomOf(move)));
const ask = (channel, question, handlers) =>
  project.ask(channels[channel], question, { moves: [...game.givens, ...moves] }, handlers);

function cancel() {
  for (const channel of Object.values(channels)) channel.cancel();
}

async function refresh() {
  cancel();
  game = null;
  earlier = [];
  board.places = [];
  byId("play-board").classList.add("stale");
  forgetHint();
  say("play-verdict", "Working…", "busy");
  let last = await project.ask(channels.position, "describe", {}, {
    description({ title, about }) {
      byId("play-title").textContent = title;
      byId("about").textContent = about;
    },
  });
  let openMoves = null;
  if (last.kind === "end") {
    last = await project.ask(channels.position, "moves", {}, { moves: (record) => (openMoves = record) });
  }
  if (last.words) say("play-verdict", failure(last), "bad");
  if (last.kind === "end") start(openMoves);
}

/** Set the board up, with the moves that this tab has made on the same board before. */
function start(openMoves) {
  game = openMoves;
  const saved = project.recall("game");
  const isSame = saved?.svg === game.svg &&
    saved.moves.every((move) => atomOf(move) in game.words || move in game.words);
  moves = isSame ? saved.moves : [];
  board.places = game.places;
  byId("keys").hidden = !game.places.length;
  byId("move-form").hidden = game.places.length > 0;
  byId("open-moves").replaceChildren(
    ...(game.places.length ? [] : Object.keys(game.words)).map((value) => element("option", { value })),
  );
  showPosition();
}

function make(changed) {
  earlier.push(moves);
  moves = changed;
  showPosition();
}

function undo() {
  if (!earlier.length) return;
  moves = earlier.pop();
  showPosition();
}

async function showPosition() {
  project.remember("game", { svg: game.svg, moves });
  forgetHint();
  decorate();
  describePlace(board.chosen);
  const last = await ask("position", "position", {
    picture: ({ svg }) => board.show(svg, moves.join(" ") || "The rules draw nothing. Your moves will be listed here."),
    verdict({ is_solved, words }) {
      say("play-verdict", words, is_solved ? "good" : "doubt");
      byId("play-board").classList.toggle("solved", is_solved);
    },
  });
  if (last.words) say("play-verdict", failure(last), "bad");
}

function forgetHint() {
  channels.hint.cancel();
  [hint, stage] = [null, 0];
  say("play-verdict", "");
  byId("play-account").replaceChildren();
  byId("play-board").classList.remove("solved");
  showButtons();
}

function showButtons() {
  const stages = hint?.chain ? 3 : 2;
  byId("hint").textContent = STAGES[Math.min(stage, stages - 1)];
  byId("hint").disabled = !game || stage >= stages;
  byId("check").disabled = !game;
  byId("take-back").disabled = !game || !earlier.length;
  byId("restart").disabled = !game || !moves.length;
}

/** Draw the crosses and the ruled-out values, and some further shapes. */
function decorate(more = []) {
  const signs = game.places.filter((place) => !madeAt(place)).flatMap((place) => {
    const values = place.atoms.filter((atom) => moves.includes(not(atom))).map(valueOf);
    if (!values.length) return [];
    return isCrossedOut(place) ? cross(place) : note(place, values.join(" "));
  });
  board.decorate([...more, ...signs]);
}

/** Say in words what is at the chosen place, for those who do not see the picture. */
function describePlace(place) {
  if (!place) {
    say("play-place", game.places.length ? "Click the board, or go to it with Tab." : "");
    return;
  }
  let state = "Open";
  if (madeAt(place)) state = "Made";
  else if (isCrossedOut(place)) state = "Crossed out";
  const atom = madeAt(place) ?? place.atoms[0];
  say("play-place", `${state}: ${game.words[atom] ?? atom}`);
}

/** Make the place's next move, or after the last one clear it. */
function cycle(place) {
  const next = place.atoms[place.atoms.indexOf(madeAt(place)) + 1];
  make(next ? [...elsewhere(place), next] : elsewhere(place));
}

function crossOut(place) {
  make(isCrossedOut(place) ? elsewhere(place) : [...elsewhere(place), ...place.atoms.map(not)]);
}

function onKey(place, event) {
  // Shift and a digit's key rule that digit out, unless the keyboard needs Shift to type the digit.
  const rulesOut = event.shiftKey && /^Digit\d$/.test(event.code) && !/\d/.test(event.key);
  const key = rulesOut ? event.code.at(-1) : event.key;
  const before = typed.place === place && event.timeStamp - typed.time < KEY_GAP ? typed.text : "";
  const withValue = (text) => place.atoms.length > 1 && place.atoms.find((atom) => valueOf(atom) === text);
  const atom = withValue(before + key) || withValue(key);
  if (atom) {
    typed = { place, text: valueOf(atom), time: event.timeStamp };
    const others = moves.filter((move) => atomOf(move) !== atom);
    if (!rulesOut) make([...elsewhere(place), atom]);
    else make(moves.includes(not(atom)) ? others : [...others, not(atom)]);
  } else if (key === " " || key === "Enter") cycle(place);
  else if (key === "x") crossOut(place);
  else if (key === "Delete" || key === "Backspace") make(elsewhere(place));
  else return;
  event.preventDefault();
}

/** Fetch the hint for these moves, unless it is here. Return whether there is one, and say why if there is not. */
async function fetchHint() {
  if (!hint) {
    say("play-verdict", "Thinking…", "busy");
    const last = await ask("hint", "hint", { hint: (record) => (hint = record) });
    if (last.words) say("play-verdict", failure(last), "bad");
    if (last.kind !== "end") return false;
  }
  if (!hint.is_solvable) say("play-verdict", "This board has no solution. Set says why.", "bad");
  return hint.is_solvable;
}

async function nextStage() {
  if (!(await fetchHint())) return;
  stage += 1;
  if (!hint.move && !hint.mistake) {
    stage = STAGES.length;
    say("play-verdict", hint.step.headline);
  } else if (stage === 1) showNudge();
  else showStep(stage === 2 ? hint.step : hint.chain);
  showButtons();
}

function showNudge() {
  if (hint.mistake) {
    say("play-verdict", "One of your moves is wrong.", "bad");
    return;
  }
  const { words, cells } = hint.nudge;
  const places = cells.length
    ? cells.map(([row, column]) => cellAt(row, column))
    : [placeOf(hint.move)].filter(Boolean);
  decorate(places.map((place) => outline(place, "look")));
  say("play-verdict", places.length ? "Look at what is yellow." : "Think of this rule.");
  byId("play-account").replaceChildren(
    ...(words ? [element("p", {}, words[0].toUpperCase() + words.slice(1) + ".")] : []),
  );
}

function showStep({ headline, details, svg }) {
  const { move, mistake } = hint;
  channels.position.cancel(); // Its picture would replace this one.
  if (svg) board.show(svg);
  decorate(mistake && placeOf(mistake) ? [outline(placeOf(mistake), "wrong")] : []);
  const button = element("button", { type: "button" }, mistake ? "Take it back" : "Make this move");
  button.onclick = () => {
    const isTakenBack = (each) =>
      each === mistake || (mistake.startsWith("not ") && placeOf(each) && placeOf(each) === placeOf(mistake));
    make(mistake ? moves.filter((each) => !isTakenBack(each)) : [...moves, move]);
    byId("hint").focus();
  };
  say("play-verdict", mistake ? "This move is wrong." : "", "bad");
  byId("play-account").replaceChildren(element("b", {}, headline), reasons(details), button);
}

async function check() {
  if (!(await fetchHint())) return;
  if (hint.mistake) {
    stage = 2;
    showStep(hint.step);
    showButtons();
  } else say("play-verdict", "No mistake so far.", "good");
}

byId("hint").onclick = nextStage;
byId("check").onclick = check;
byId("take-back").onclick = undo;
byId("restart").onclick = () => make([]);
byId("move-form").onsubmit = (event) => {
  event.preventDefault();
  if (!game) return;
  const move = byId("move").value.trim();
  if (!Object.hasOwn(game.words, atomOf(move))) say("play-verdict", "That is no move here.", "bad");
  else make([...moves.filter((each) => atomOf(each) !== atomOf(move)), move]);
};
byId("play-view").onkeydown = (event) => {
  if (event.defaultPrevented || event.target.matches("input")) return;
  const hasCommand = event.ctrlKey || event.metaKey;
  if (hasCommand && event.key === "z") undo();
  if (!hasCommand && event.key === "h") byId("hint").click();
  if (!hasCommand && event.key === "c") byId("check").click();
};

export const play = { refresh, cancel };
