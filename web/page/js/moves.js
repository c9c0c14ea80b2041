// The list of moves, to step through, and the field for typing one.

import { button, find, html, input, part } from "./dom.js";
import { earliest } from "./match.js";
import { settings } from "./settings.js";
import { capital } from "./words.js";

/** @import { View } from "./api.js" */
/** @import { Table } from "./table.js" */

/** @param {Table} table */
export function wireMoves(table) {
  button("to-start").onclick = () => table.goTo(earliest(table.latest));
  button("back").onclick = () => table.goTo(table.latest.at - 1);
  button("forward").onclick = () => table.goTo(table.latest.at + 1);
  button("to-end").onclick = () => table.goTo(table.latest.record.moves.length);
  part("moves").onclick = ({ target }) => {
    const entry = target instanceof Element && target.closest("button");
    if (entry) table.goTo(Number(entry.value));
  };
  find("typed-form", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    const name = input("typed").value.trim();
    if (!name || !table.isUsersTurn) return;
    table.play(name);
    input("typed").value = "";
  };
}

/**
 * @param {Table} table
 * @param {View} view
 */
export function showMoves({ match, isAtEnd }, { says }) {
  const [list, { moves }] = [part("moves"), match.record];
  const entries = [...list.children];
  for (const [index, { side, item: name }] of moves.entries()) {
    const item = name.replace(/^swap-(pieces|sides)$/, "swap");
    const mark = settings.verdict && index in says.blunders ? ", a mistake" : "";
    const label = `${index + 1}. ${capital(side)}: ${item}${mark}`;
    if (entries[index]?.getAttribute("aria-label") === label) continue;
    const entry = html(
      "button",
      { class: side, value: index + 1, tabindex: -1, "aria-label": label, title: label },
      [html("small", {}, [String(index + 1)]), item + (mark && " ?")],
    );
    if (entries[index]) entries[index].replaceWith(entry);
    else list.append(entry);
  }
  for (const entry of entries.slice(moves.length)) entry.remove();

  const [before, current] = [list.querySelector("[aria-current]"), list.children[match.at - 1]];
  if (before !== current) {
    before?.removeAttribute("aria-current");
    current?.setAttribute("aria-current", "step");
    if (current instanceof HTMLElement) list.scrollTop = current.offsetTop - list.clientHeight / 2;
  }
  button("to-start").disabled = button("back").disabled = match.at <= earliest(match);
  button("to-end").disabled = button("forward").disabled = isAtEnd;
}
