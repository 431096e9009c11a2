// Starts the page, and switches between its tabs.

import { setUpAnalyse } from "./analyse.js";
import { drawnProblem } from "./blocks.js";
import { byId } from "./dom.js";
import { setUpPlan } from "./plan.js";
import { setUpRecord } from "./record.js";
import { ask } from "./server.js";

const TABS = ["record", "analyse", "plan"];

function start(setup) {
  const onOpen = { plan: setUpPlan(setup) };

  function open(wanted) {
    for (const name of TABS) {
      byId(`${name}-tab`).setAttribute("aria-selected", name === wanted);
      byId(`${name}-tab`).tabIndex = name === wanted ? 0 : -1;
      byId(`${name}-panel`).hidden = name !== wanted;
    }
    history.replaceState(null, "", `#${wanted}`);
    onOpen[wanted]?.();
  }

  TABS.forEach((name, at) => {
    byId(`${name}-tab`).addEventListener("click", () => open(name));
    byId(`${name}-tab`).addEventListener("keydown", (event) => {
      const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
      if (to === undefined || event.altKey) return;
      event.preventDefault();
      const next = TABS.at(to % TABS.length);
      open(next);
      byId(`${next}-tab`).focus();
    });
  });
  const analyse = setUpAnalyse(setup, () => open("analyse"));
  setUpRecord(setup, analyse);
  const openLinked = () => open(TABS.find((name) => location.hash === `#${name}`) ?? TABS[0]);
  addEventListener("hashchange", openLinked);
  openLinked();
}

ask("setup", { method: "GET" }).then(start, (problem) =>
  byId("start-problem").append(drawnProblem(problem)),
);
