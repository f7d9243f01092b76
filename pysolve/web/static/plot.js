// Plot an optimisation's cost and bound against time.

import { shape } from "./dom.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [520, 150, 70, 465, 16, 124];

/** Draw the steps of both lines up to `now`. Of several priorities, the highest that is not settled is drawn. */
export function plot(points, now) {
  const level = levelToDraw(points);
  const values = points.flatMap(({ cost, bound }) => [cost?.[level], bound?.[level]]).filter(Number.isFinite);
  const [low, high] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  const x = (seconds) => LEFT + ((RIGHT - LEFT) * seconds) / now;
  const y = (value) => BOTTOM - ((BOTTOM - TOP) * (value - low)) / (high - low || 1);

  function line(name, labelShift) {
    const known = points.filter((point) => point[name]);
    if (!known.length) return null;
    const steps = known.map((point, at) =>
      `${at ? "H" : "M"}${x(point.seconds)}${at ? "V" : " "}${y(point[name][level])}`
    );
    const label = shape("text", { x: RIGHT + 6, y: y(known.at(-1)[name][level]) + labelShift }, name);
    return shape("g", { class: name }, shape("path", { d: `${steps.join("")}H${RIGHT}` }), label);
  }

  const label = (x, y, anchor, words) => shape("text", { x, y, "text-anchor": anchor, class: "axis" }, String(words));
  const hasLevels = (points.at(-1).cost ?? points.at(-1).bound).length > 1;
  return shape(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "Cost and bound against time" },
    shape("path", { d: `M${LEFT} ${TOP}V${BOTTOM + 5}H${RIGHT}`, class: "axis" }),
    high > low && label(LEFT - 6, TOP + 5, "end", short(high)),
    label(LEFT - 6, BOTTOM + 4, "end", short(low)),
    label(RIGHT, HEIGHT - 6, "end", `${now.toFixed(1)} s`),
    hasLevels && label(LEFT, HEIGHT - 6, "start", `number ${level + 1} of the cost`),
    line("bound", 11),
    line("cost", -1),
  );
}

function levelToDraw(points) {
  const { cost, bound } = points.at(-1);
  const open = cost && bound ? cost.findIndex((value, at) => value !== bound[at]) : 0;
  return open < 0 ? cost.length - 1 : open;
}

const short = (number) => (Math.abs(number) < 1e7 ? number : number.toExponential(2));
