// The running evidence, which the server works out. It catches up after the server was down.

import { drawn, drawnProblem, show } from "./blocks.js";
import { byId, element, say } from "./dom.js";
import { ask, latestOnly } from "./server.js";

const RETRY_MS = 1500;
const PATIENCE_MS = 30_000;
const WAITING = {
  message: "The server cannot be reached.",
  fix: ["Go on recording, and leave this tab open. The evidence catches up when it is back."],
};

let question;
let shownKey;
let retry;

/** Asks again about this die, one of `dice` that have rolls. */
export function weigh({ key, die, rolls }, tolerance, dice) {
  question = { die, rolls, tolerance, dice };
  if (key !== shownKey) {
    byId("evidence").replaceChildren();
    advise("");
  }
  shownKey = key;
  byId("evidence").setAttribute("aria-busy", "true");
  refresh();
}

const refresh = latestOnly(async (isStale) => {
  clearTimeout(retry);
  let answer;
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    answer = await ask("evidence", { body: JSON.stringify(question), signal });
  } catch (problem) {
    if (!isStale()) showProblem(problem);
    return;
  }
  if (!isStale()) showAnswer(answer);
});

function showProblem(problem) {
  const target = byId("evidence-problem");
  const made = drawnProblem(problem.unreachable ? WAITING : problem);
  if (target.textContent !== made.textContent) target.replaceChildren(made);
  // What was shown is about other rolls.
  byId("evidence").replaceChildren();
  advise(problem.unreachable ? "Waiting for the server" : "");
  if (problem.unreachable) retry = setTimeout(refresh, RETRY_MS);
}

function showAnswer({ result, blocks, caption }) {
  const [die] = result.dice;
  const [lead, ...rest] = drawn(blocks);
  const figure = die.path.rolls.length > 1 ? [pathFigure(die, caption)] : [];
  byId("evidence-problem").replaceChildren();
  show(byId("evidence"), [lead, ...figure, ...rest]);
  byId("evidence").setAttribute("aria-busy", "false");
  advise(die.headline, blocks[0].tone);
}

function advise(text, tone = "") {
  say(byId("advice"), text);
  byId("advice").className = tone;
}

function svg(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

function pathFigure({ path, n, log10_needed: needed }, caption) {
  const top = Math.max(needed, ...path.log10);
  const bottom = Math.min(-0.5, ...path.log10);
  const y = (log) => 10 + (80 * (top - log)) / (top - bottom);
  const level = (log, name) => svg("path", { class: name, d: `M0 ${y(log)}H100` });
  const points = path.rolls.map((roll, at) => `${(100 * roll) / n},${y(path.log10[at])}`);
  const drawing = svg("svg", {
    class: "path",
    viewBox: "0 0 100 100",
    preserveAspectRatio: "none",
    "aria-hidden": "true",
  });
  drawing.append(
    level(0, "even"),
    level(needed, "needed"),
    svg("polyline", { class: "course", points: [`0,${y(0)}`, ...points].join(" ") }),
  );
  return element("figure", {}, drawing, element("figcaption", {}, caption));
}
