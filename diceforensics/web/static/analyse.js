// The Analyse tab.

import { drawn, drawnProblem, show } from "./blocks.js";
import { byId, download, element, onSubmit, say } from "./dom.js";
import { clear, filledIn, fillIn, sized } from "./fields.js";
import { ask, latestOnly, Problem } from "./server.js";

const form = byId("analyse-options");
const readingFields = [...byId("reading-options").elements];
/** Fields that were changed since the last reading, and so are meant for the next one. */
const prepared = new Set();

/** What is to be read: `title`, `fields` that say what it is, and `body()` for its bytes. */
let input;
/** The request that the verdict on show answers, so that the PDF says the same. */
let answered;

function reset(status) {
  answered = undefined;
  byId("pdf").hidden = true;
  byId("analysis").replaceChildren();
  byId("analyse-problem").replaceChildren();
  say(byId("analyse-status"), status);
}

function showProblem(problem) {
  const choose = (fields) => {
    // Counts replace the input, and with it whatever was settled about its layout.
    if (fields.counts) clear(readingFields);
    fillIn(form, fields);
    start();
  };
  say(byId("analyse-status"), "");
  byId("analyse-problem").replaceChildren(drawnProblem(problem, form, choose));
}

const refresh = latestOnly(async (isStale) => {
  const { fields, body } = input;
  const query = filledIn(form);
  const flags = [...query].map(([name, value]) =>
    form.elements.namedItem(name).type === "checkbox" ? `--${name}` : `--${name} ${value}`,
  );
  byId("in-force").hidden = !flags.length;
  show(byId("in-force"), drawn([{ kind: "Paragraph", text: `With ${flags.join(" ")}` }], form));
  for (const [name, value] of Object.entries(fields)) query.set(name, value);
  try {
    const request = { query, body: await body };
    const answer = await ask(`analyse?${sized(query)}`, { body: request.body });
    if (isStale()) return;
    answered = { ...request, name: fields.name ?? fields.example ?? "counts" };
    show(byId("analysis"), drawn(answer.blocks, form));
    say(byId("analyse-status"), "");
    say(byId("analyse-verdict"), answer.result.headline);
    byId("pdf").hidden = false;
  } catch (problem) {
    if (!isStale()) showProblem(problem);
  } finally {
    if (!isStale()) byId("outcome").scrollIntoView();
  }
});

function start() {
  prepared.clear();
  reset("Working…");
  say(byId("analyse-verdict"), "");
  say(byId("analysed"), input.title);
  byId("outcome").focus();
  refresh();
}

function take(next) {
  // What settled one file could silently misread the next.
  clear(readingFields.filter((field) => !prepared.has(field)));
  input = next;
  start();
}

/** The bytes are copied, so that a file saved again meanwhile cannot change the PDF. */
async function bytesOf(blob, name, setup) {
  if (blob.size > setup.maxUpload) {
    const limit = `${setup.maxUpload / 1e6} MB`;
    throw new Problem({
      cause: `${name} is larger than the page's limit of ${limit}.`,
      fix: [setup.tooLarge],
    });
  }
  return blob.arrayBuffer().catch(() => {
    throw new Problem({ cause: `${name} cannot be opened.`, fix: ["Choose a file, not a folder."] });
  });
}

function refused(problem) {
  const body = Promise.reject(problem);
  body.catch(() => {});
  return body;
}

async function savePdf() {
  const asked = answered;
  if (byId("pdf").getAttribute("aria-disabled") === "true") return;
  byId("pdf").setAttribute("aria-disabled", "true");
  byId("analyse-problem").replaceChildren();
  say(byId("analyse-status"), "Making the PDF…");
  try {
    const pdf = await ask(`report?${asked.query}`, { body: asked.body, as: "blob" });
    download(pdf, `${asked.name.replace(/\.\w+$/, "")}-report.pdf`);
    if (answered === asked) say(byId("analyse-status"), "The PDF is ready.");
  } catch (problem) {
    if (answered === asked) showProblem(problem);
  } finally {
    byId("pdf").removeAttribute("aria-disabled");
  }
}

function acceptDrops(takeFiles) {
  const hasFiles = (event) => event.dataTransfer?.types.includes("Files");
  // Anywhere on the page: left to itself, the browser would leave the page to show the file.
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    byId("drop").classList.add("over");
  });
  addEventListener("dragleave", () => byId("drop").classList.remove("over"));
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    byId("drop").classList.remove("over");
    takeFiles([...event.dataTransfer.files]);
  });
}

/** Returns the function that analyses rolls from the Record tab. */
export function setUpAnalyse(setup, openTab) {
  function takeBlob(blob, name, fields = {}) {
    const body = bytesOf(blob, name, setup);
    // Its failure is shown when its turn comes.
    body.catch(() => {});
    openTab();
    take({ title: name, fields: { name, ...fields }, body });
  }

  function takeFiles(files) {
    if (files.length === 1) return takeBlob(files[0], files[0].name);
    const cause = "The page reads one file at a time.";
    const fix = ["Drop one, or give them all to `diceforensics analyse`."];
    openTab();
    take({ title: "Several files", fields: {}, body: refused(new Problem({ cause, fix })) });
  }

  form.elements.layout.append(...setup.layouts.map((name) => element("option", {}, name)));
  form.addEventListener("input", ({ target }) => prepared.add(target));
  acceptDrops(takeFiles);
  byId("file").addEventListener("change", ({ target }) => {
    if (target.files.length) takeFiles([...target.files]);
    // So that the same file can be chosen again after it was corrected.
    target.value = "";
  });
  onSubmit(byId("pasting"), () => takeBlob(new Blob([byId("pasted").value]), "Pasted text"));
  for (const example of byId("examples").elements) {
    example.addEventListener("click", () =>
      take({ title: example.textContent, fields: { example: example.value } }),
    );
  }
  onSubmit(form, () => {
    if (!input && form.elements.counts.value) input = { title: "Counts", fields: {} };
    if (input) start();
    else reset("Choose a file, paste rolls or try published data first.");
  });
  byId("pdf").addEventListener("click", savePdf);
  return (blob, name) => takeBlob(blob, name, { watched: "on" });
}
