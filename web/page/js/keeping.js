// The two shelves, and how each reads what version 1 stored.

import { pack, unpack } from "./match.js";
import { isRecord } from "./record.js";
import { Shelf } from "./shelf.js";
import { forget, load, store } from "./storage.js";

/** @import { Graph } from "./graph.js" */
/** @import { Match, Stored } from "./match.js" */
/** @import { Entry } from "./shelf.js" */

/** @typedef {Entry & { graph: Graph, name?: string, isEdited?: boolean, replaces?: string }} Drawing */

/** @returns {any[]} */
const olderGames = () => [load("localStorage", "1.games")].flat();

/** @type {Shelf<Stored & Entry>} */
export const games = new Shelf("game", {
  content: ({ record }) => record,
  isSound: (game) => typeof game?.id === "string" && isRecord(game.record),
  older: olderGames,
  removeOlder(id) {
    const others = olderGames().filter((game) => game && game.id !== id);
    if (others.length > 0) store("localStorage", "1.games", others);
    else forget("localStorage", "1.games");
  },
});

/** The id of the one drawing of version 1. */
const OLDER_DRAWING = "1";

/** @type {Shelf<Drawing>} */
export const drawings = new Shelf("drawing", {
  content: ({ graph }) => JSON.stringify(graph),
  isSound: (it) =>
    [it?.graph?.nodes, it?.graph?.edges, it?.graph?.graph?.sources, it?.graph?.graph?.targets].every(
      Array.isArray,
    ),
  older: () => [{ id: OLDER_DRAWING, graph: load("localStorage", "1.graph"), isEdited: true }],
  removeOlder: (id) => id === OLDER_DRAWING && forget("localStorage", "1.graph"),
});

export function lastMatch() {
  // Version 1 kept the place in a lesson apart from its game.
  const [game, place] = [games.last(), load("sessionStorage", "1.lesson")];
  forget("sessionStorage", "1.lesson");
  return game && unpack({ exercise: place?.lesson && { ...place, since: 0 }, ...game });
}

/** @param {Match} match */
export function keep(match) {
  const { record, engine, exercise } = match;
  const isPlayed = record.moves.some(({ side }) => engine.length !== 1 || engine[0] !== side);
  return { ...match, id: games.keep({ ...match, ...pack(match) }, isPlayed && !exercise) };
}
