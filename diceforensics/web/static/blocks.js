// Draws the blocks and problems that the server sends.

import { bar, button, element } from "./dom.js";
import { reveal } from "./fields.js";

const FLAG_OR_COMMAND = /(--[a-z][a-z-]+|`(?:diceforensics|analyse|plan|watch|evidence)\b[^`]*`)/;

/** A flag in a sentence leads to the field of `form` that stands for it. */
function sentence(text, form) {
  return text.split(FLAG_OR_COMMAND).map((piece, position) => {
    if (position % 2 === 0) return piece;
    if (piece.startsWith("`")) return element("code", {}, piece.slice(1, -1));
    const field = form?.elements.namedItem(piece.slice(2));
    return field ? button(() => reveal(field), { class: "flag" }, piece) : piece;
  });
}

const paragraph = (text, form, attributes = {}) =>
  element("p", attributes, ...sentence(text, form));

function table({ header, rows, align, note }, form) {
  const row = (cells, tag) => {
    const content = (cell) => (cell.kind === "Bar" ? bar("bar", cell.length, cell.mark) : cell);
    const made = cells.map((cell, at) => element(tag, { class: align[at] }, content(cell)));
    return element("tr", {}, ...made);
  };
  const head = element("thead", {}, row(header, "th"));
  const body = element("tbody", {}, ...rows.map((cells) => row(cells, "td")));
  const scrolls = { class: "scroll", tabindex: 0, role: "group", "aria-label": header.join(", ") };
  return [
    ...(rows.length ? [element("div", scrolls, element("table", {}, head, body))] : []),
    ...(note ? [paragraph(note, form, { class: "aside" })] : []),
  ];
}

const DRAW = {
  Heading: ({ text, level }) => element(`h${level + 2}`, {}, text),
  Paragraph: ({ text, aside }, form) => paragraph(text, form, aside ? { class: "aside" } : {}),
  Callout: ({ title, subtitle, paragraphs, tone }, form) =>
    element(
      "div",
      { class: `callout ${tone}` },
      element("p", {}, element("strong", {}, title), " ", subtitle),
      ...paragraphs.map((text) => paragraph(text, form)),
    ),
  Bullets: ({ items }, form) =>
    element("ul", {}, ...items.map((text) => element("li", {}, ...sentence(text, form)))),
  Facts: ({ pairs }, form) =>
    element(
      "dl",
      {},
      ...pairs.flatMap(([label, value]) => [
        element("dt", {}, label),
        element("dd", {}, ...sentence(value, form)),
      ]),
    ),
  Table: table,
  Figure: ({ svg, caption, alt }) =>
    element(
      "figure",
      {},
      element("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt }),
      element("figcaption", {}, caption),
    ),
  Fold: ({ title, blocks }, form) =>
    element("details", {}, element("summary", {}, title), ...drawn(blocks, form)),
};

export const drawn = (blocks, form) => blocks.flatMap((block) => DRAW[block.kind](block, form));

/** Replaces what `target` shows. Folds that were open stay open. */
export function show(target, nodes) {
  const titles = () => [...target.querySelectorAll("summary")];
  const open = titles().flatMap((title) => (title.parentNode.open ? [title.textContent] : []));
  target.replaceChildren(...nodes);
  for (const title of titles()) title.parentNode.open = open.includes(title.textContent);
}

/** With `choose`, the problem's choices are offered as buttons. */
export function drawnProblem({ message, fix = [], choices = [] }, form, choose) {
  const offered = (choose ? choices : []).map(({ reading, flags, fields }) =>
    button(() => choose(fields), {}, reading, " ", element("code", {}, flags)),
  );
  return element(
    "div",
    { class: "problem" },
    element("p", {}, element("strong", {}, ...sentence(message, form))),
    ...fix.map((line) => paragraph(line, form)),
    ...offered,
  );
}
