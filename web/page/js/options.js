// The options that can change in the course of a game: who plays, and what is shown.

import { button, input, part, select } from "./dom.js";
import { SIDES } from "./match.js";
import { changeSettings, settings } from "./settings.js";

/** @import { View } from "./api.js" */
/** @import { Table } from "./table.js" */

/** @param {Table} table */
export function wireOptions(table) {
  part("players").onchange = () => {
    const engine = SIDES.filter((side) => select(`seat-${side}`).value === "engine");
    changeSettings({ seconds: Number(select("seconds").value) });
    const level = select("level").value;
    // A lesson's tasks are for its own seats.
    const isSame = level === table.latest.level && engine.join() === table.latest.engine.join();
    table.show({ ...table.latest, engine, level, exercise: isSame ? table.latest.exercise : undefined });
  };
  part("display").onchange = () => {
    const [dual, verdict] = [input("show-dual").checked, input("show-verdict").checked];
    changeSettings({ labels: select("labels").value, dual, verdict });
    table.refresh();
  };
  button("theme").onclick = () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const other = system === "dark" ? "light" : "dark";
    changeSettings({ theme: settings.theme === other ? "auto" : other });
    showTheme();
  };
  showTheme();
}

function showTheme() {
  document.documentElement.dataset["theme"] = settings.theme;
}

/**
 * @param {Table} table
 * @param {View} view
 */
export function showOptions({ match }, view) {
  for (const side of SIDES) select(`seat-${side}`).value = match.engine.includes(side) ? "engine" : "person";
  select("level").value = match.level;
  select("seconds").value = String(settings.seconds);
  select("labels").value = settings.labels;
  input("show-verdict").checked = settings.verdict;
  input("show-dual").checked = settings.dual;
  input("show-dual").disabled = !view.overlays.includes("dual");
}
