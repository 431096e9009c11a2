// The Plan tab.

import { drawn, drawnProblem, show } from "./blocks.js";
import { button, byId, element, onSubmit, say } from "./dom.js";
import { filledIn, sized } from "./fields.js";
import { ask, latestOnly } from "./server.js";

// The slowest comes last.
const PARTS = ["rolls", "cards", "games"];
const form = byId("plan-options");

function setBusy(part, busy) {
  for (const id of [`plan-${part}`, `key-${part}`]) byId(id).setAttribute("aria-busy", busy);
}

async function answerTo(part, query) {
  try {
    const { blocks, key } = await ask(`plan/${part}?${query}`);
    return { nodes: drawn(blocks, form), key };
  } catch (problem) {
    const made = drawnProblem(problem, form);
    if (problem.unreachable) made.append(button(update, {}, "Try again"));
    return { nodes: [made] };
  }
}

const refresh = latestOnly(async (isStale) => {
  const query = sized(filledIn(form));
  for (const part of PARTS) {
    const { nodes, key } = await answerTo(part, query);
    if (isStale()) return;
    show(byId(`plan-${part}`), nodes);
    const figure = key ? [element("strong", {}, key[0]), ` ${key[1]}`] : [];
    byId(`key-${part}`).replaceChildren(...figure);
    setBusy(part, false);
  }
  const leads = PARTS.map((part) => byId(`plan-${part}`).firstChild);
  say(byId("plan-status"), (leads.find((lead) => lead.matches(".problem")) ?? leads[0]).innerText);
});

function update() {
  const percent = `${Math.round(100 * byId("bias").value)}%`;
  say(byId("bias-shown"), percent);
  byId("bias").setAttribute("aria-valuetext", percent);
  for (const part of PARTS) setBusy(part, true);
  refresh();
}

/** Returns the function to call when the tab is opened. */
export function setUpPlan({ kinds, planned }) {
  const offered = kinds.filter(({ label }) => planned.includes(label));
  form.elements.die.append(
    ...offered.map(({ label, title }) => element("option", { value: label }, title)),
  );
  form.addEventListener("input", update);
  onSubmit(form, update);
  byId("plan-rolls").append(element("p", { class: "aside" }, "Working…"));
  return () => byId("plan-rolls").hasAttribute("aria-busy") || update();
}
