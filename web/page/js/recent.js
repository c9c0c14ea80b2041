// The lists of recent games and drawings.

import { dialog, html, part, svg } from "./dom.js";
import { drawings, games } from "./keeping.js";
import { players, unpack } from "./match.js";
import { setting, title } from "./record.js";
import { capital, count } from "./words.js";

/** @import { Doors } from "./opening.js" */
/** @import { Entry, Shelf } from "./shelf.js" */

/** @param {Doors} doors */
export function showRecent(doors) {
  list("recent", games, (game) => {
    const match = unpack(game);
    const state = `${match.result ? `${capital(match.result)} won after ` : ""}${count(match.record.moves.length, "move")}`;
    const goal = !setting(match.record, "board") && game.goal;
    const name = [title(match.record), goal || []].flat().join(" · ");
    return { name, details: [state, players(match)], open: () => doors.play(match) };
  });
  list("drawings", drawings, (drawing) => {
    const { nodes, edges } = drawing.graph;
    const size = `${count(nodes.length, "vertex", "vertices")}, ${count(edges.length, "edge")}`;
    return { name: drawing.name ?? "Your graph", details: [size], open: () => doors.edit(drawing, []) };
  });
}

/**
 * @template {Entry} T
 * @param {string} id
 * @param {Shelf<T>} shelf
 * @param {(entry: T) => { name: string, details: string[], open: () => void }} describe
 */
function list(id, shelf, describe) {
  const rows = shelf.all().map((entry) => {
    const { name, details, open } = describe(entry);
    const date =
      entry.time && new Date(entry.time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
    const lines = [[date, details[0]].filter(Boolean).join(" · "), ...details.slice(1)];
    const opener = html("button", { type: "button" }, [
      name,
      ...lines.map((line) => html("small", {}, [line])),
    ]);
    const remover = html(
      "button",
      { type: "button", class: "icon", "aria-label": "Remove", title: "Remove" },
      [svg("svg", {}, [svg("use", { href: "#i-close" })])],
    );
    const row = html("div", { class: "row" }, [opener, remover]);
    opener.onclick = () => {
      dialog("opening").close();
      open();
    };
    remover.onclick = () => {
      if (!confirm(`Remove “${name}” from this browser?`)) return;
      shelf.remove(entry.id);
      row.remove();
    };
    return row;
  });
  part(id).replaceChildren(...rows);
}
