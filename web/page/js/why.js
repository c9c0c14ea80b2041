// The verdict, and the key to the picture.

import { button, choose, html, part, radios, write } from "./dom.js";
import { isPuzzle } from "./match.js";
import { SEARCHED, WHYS, changeSettings, settings } from "./settings.js";
import { LONG_SEARCH_SECONDS } from "./table.js";

/** @import { View } from "./api.js" */
/** @import { Table } from "./table.js" */

/** @param {Table} table */
export function wireWhy(table) {
  for (const radio of radios("why")) {
    radio.onchange = () => {
      changeSettings({ why: radio.value });
      table.refresh();
    };
  }
  button("search-longer").onclick = () => table.search(LONG_SEARCH_SECONDS);
}

/**
 * @param {Table} table
 * @param {View} view
 */
export function showWhy({ match, activity, isEnginesTurn }, { says, stopped, overlays, key, absence }) {
  const isSearching = activity === "searching" || activity === "thinking";
  const isPending = !says.winner && isSearching && stopped;
  part("verdict-card").hidden = !settings.verdict || isPuzzle(match);
  part("verdict-card").dataset["side"] = says.winner ?? "";
  write("verdict", isPending ? "Searching…" : says.verdict);
  write("reason", isPending ? "" : says.reason);
  const isUnsettled = stopped && (!says.winner || SEARCHED.includes(settings.why));
  button("search-longer").hidden = !isUnsettled || isSearching || isEnginesTurn;

  part("why-card").hidden = isPuzzle(match) && key.length === 0;
  part("why-choice").hidden = isPuzzle(match);
  write("why-title", isPuzzle(match) ? "Key" : "Show why");
  choose("why", settings.why);
  // One that does not apply can still be chosen, to learn why not.
  for (const radio of radios("why")) {
    const applies = radio.value === "none" || WHYS[radio.value]?.some((name) => overlays.includes(name));
    radio.parentElement?.classList.toggle("absent", !applies);
  }
  const lines = [...(absence ? [{ mark: "", words: absence }] : []), ...key];
  const symbol = (/** @type {string} */ mark) => (mark ? [html("i", { class: `key ${mark}` })] : []);
  part("keys").replaceChildren(...lines.map(({ mark, words }) => html("li", {}, [...symbol(mark), words])));
}
