// The counts of one die, drawn at once and without the server.

import { bar, byId, element } from "./dom.js";

const MOST_LABELS = 20;

/** The class that sizes the pad and the histogram for this many faces. */
export const crowding = ({ faces }) =>
  faces.length > MOST_LABELS ? "many crowd" : faces.length > 8 ? "many" : "";

export function drawHistogram(kind, rolls) {
  const counts = new Map(kind.faces.map((face) => [face, 0]));
  for (const roll of rolls) counts.set(roll, counts.get(roll) + 1);
  const fair = kind.fair.map((chance) => chance * rolls.length);
  const top = Math.max(1, ...counts.values(), ...fair);
  const crowded = counts.size > MOST_LABELS;
  const countsFit = !crowded && counts.size * String(Math.round(top)).length <= 40;
  const columns = [...counts].map(([face, count], at) =>
    element(
      "div",
      { title: `${face}: ${count}` },
      element("span", { class: "count" }, countsFit ? count : ""),
      bar("column", count / top, fair[at] / top),
      element("span", { class: "face" }, !crowded || at % 10 === 9 ? face : ""),
    ),
  );
  const target = byId("histogram");
  const spoken = [...counts].map(([face, count]) => `${face}: ${count}`).join(", ");
  target.className = crowding(kind);
  target.setAttribute("aria-label", `Count of each ${kind.outcome}. ${spoken}`);
  target.replaceChildren(...columns);
}
