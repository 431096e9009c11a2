// Making elements. Strings always become text, and never markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function button(action, attributes, ...children) {
  const made = element("button", { type: "button", ...attributes }, ...children);
  made.addEventListener("click", action);
  return made;
}

export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/** A bar with a mark to compare it with; both run from 0 to 1. */
export function bar(className, length, mark) {
  const made = element("div", { class: className });
  made.style.setProperty("--length", `${100 * length}%`);
  made.style.setProperty("--mark", `${100 * mark}%`);
  return made;
}

/** Unchanged text is left alone, so that a live region does not repeat itself. */
export function say(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

export const counted = (number, noun) =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export function download(blob, name) {
  const address = URL.createObjectURL(blob);
  element("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}
