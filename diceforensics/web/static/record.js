// The Record tab.

import { csvOf } from "./csv.js";
import { setUpDiceForms } from "./dice-forms.js";
import { button, byId, counted, download, element, onSubmit, say } from "./dom.js";
import { weigh } from "./evidence.js";
import { crowding, drawHistogram } from "./histogram.js";
import { recall, remember } from "./preferences.js";
import { showStorageProblems } from "./storage-problems.js";
import { Store } from "./store.js";
import { typedRolls } from "./typing.js";

const FILE_NAME = "recorded-rolls.csv";
const LATEST_SHOWN = 20;
const BUTTONS_ACROSS = { 2: 2, 3: 3, 4: 2, 6: 3, 8: 4, 11: 4, 12: 4, 16: 4 };

export function setUpRecord(setup, analyse) {
  const kinds = new Map(setup.kinds.map((kind) => [kind.label, kind]));
  const store = new Store(kinds);
  const tolerance = byId("record-tolerance");
  const noun = (die) => (kinds.get(die.die).dice > 1 ? "throw" : "roll");
  const rolled = () => store.contents().dice.filter((die) => die.rolls.length);
  let wantedKey = recall("die");
  let chosen;
  let adding = false;

  function draw() {
    const { dice, unreadable } = store.contents();
    const before = chosen;
    chosen = dice.find((die) => die.key === wantedKey) ?? dice[0];
    showStorageProblems(store.hasUnsaved, unreadable);
    byId("new-die").hidden = Boolean(chosen) && !adding;
    byId("table").hidden = !byId("new-die").hidden;
    byId("cancel-new").hidden = !chosen;
    if (!chosen) return;
    wantedKey = chosen.key;
    if (chosen.key !== before?.key) drawPad(kinds.get(chosen.die));
    byId("chosen-die").replaceChildren(
      ...dice.map(({ key, name, die }) => element("option", { value: key }, `${name} (${die})`)),
    );
    byId("chosen-die").value = chosen.key;
    const [last, ...earlier] = chosen.rolls.slice(-LATEST_SHOWN).reverse();
    byId("latest").replaceChildren(
      ...(last ? ["Latest: ", element("strong", {}, last), ` ${earlier.join(" ")}`] : []),
    );
    say(byId("total"), counted(chosen.rolls.length, noun(chosen)));
    byId("undo").setAttribute("aria-disabled", !last);
    const withRolls = dice.filter((die) => die.rolls.length).length;
    byId("export").disabled = byId("analyse-recorded").disabled = !withRolls;
    drawHistogram(kinds.get(chosen.die), chosen.rolls);
    weigh(chosen, Number(tolerance.value), withRolls);
  }

  function drawPad(kind) {
    const pad = byId("pad");
    pad.className = crowding(kind);
    pad.style.setProperty("--across", BUTTONS_ACROSS[kind.faces.length] ?? 5);
    pad.replaceChildren(...kind.faces.map((face) => button(() => add([face]), {}, face)));
    say(byId("typing-hint"), `${kind.hint} Keep to the order thrown. Type u to undo.`);
    say(byId("typing-problem"), "");
    byId("typed").value = "";
  }

  function change(edit, done) {
    store.update(chosen.key, edit);
    say(byId("typing-problem"), "");
    draw();
    if (chosen) say(byId("recorded"), `${done()}. ${byId("total").textContent}.`);
  }

  function add(rolls) {
    if (chosen.rolls.length + rolls.length > setup.maxRolls) {
      const most = counted(setup.maxRolls, noun(chosen));
      say(byId("typing-problem"), `Not recorded: one die holds up to ${most}. Start a new die.`);
      return false;
    }
    const which = rolls.length > 6 ? counted(rolls.length, noun(chosen)) : rolls.join(" ");
    change(
      (die) => ({ rolls: die.rolls.concat(rolls) }),
      () => `Recorded ${which}`,
    );
    return true;
  }

  function undo() {
    let undone;
    change(
      (die) => {
        undone = die.rolls.at(-1);
        return { rolls: die.rolls.slice(0, -1) };
      },
      () => (undone ? `Undid ${undone}` : "Nothing to undo"),
    );
  }

  function enter() {
    const line = byId("typed").value.trim();
    if (["u", "undo"].includes(line.toLowerCase())) {
      undo();
    } else {
      const { rolls, refusal } = typedRolls(line, kinds.get(chosen.die));
      if (refusal) say(byId("typing-problem"), refusal);
      if (refusal || !rolls.length || !add(rolls)) return byId("typed").select();
    }
    byId("typed").value = "";
  }

  function choose(key) {
    wantedKey = key;
    adding = false;
    remember("die", key);
    draw();
  }

  function setAdding(on) {
    adding = on;
    draw();
  }

  /** Another tab changed the rolls. */
  function follow() {
    // If it took this die away, further taps must not quietly go to a different one.
    if (chosen && !store.contents().dice.some((die) => die.key === chosen.key)) {
      adding = true;
      say(byId("new-problem"), `${chosen.name} was deleted or changed in another tab.`);
    }
    draw();
  }

  setUpDiceForms(store, kinds, { chosen: () => chosen, choose, setAdding, draw });
  byId("chosen-die").addEventListener("change", (event) => choose(event.target.value));
  byId("undo").addEventListener("click", undo);
  onSubmit(byId("typing"), enter);
  byId("export").addEventListener("click", () => download(csvOf(rolled()), FILE_NAME));
  byId("analyse-recorded").addEventListener("click", () => analyse(csvOf(rolled()), FILE_NAME));
  tolerance.value = recall("tolerance");
  if (!tolerance.value) tolerance.selectedIndex = 0;
  tolerance.addEventListener("change", () => {
    remember("tolerance", tolerance.value);
    draw();
  });
  addEventListener("storage", follow);
  addEventListener("pageshow", (event) => event.persisted && follow());
  addEventListener("beforeunload", (event) => store.hasUnsaved && event.preventDefault());
  say(byId("origin"), location.host);
  draw();
}
