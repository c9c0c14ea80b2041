// The text of a record, as the engine writes it: lines that set the game up, the moves, and the end.

/** @import { Side } from "./api.js" */
/** @import { Graph } from "./graph.js" */

/** @typedef {{ side: Side, item: string }} Move A pass has the item "pass", which no board has. */
/** @typedef {{ head: string[], moves: Move[], tail: string }} GameRecord */

/** The line that ends the moves. */
const TAIL = /^(end|graph)$/m;

/** @param {unknown} text */
export const isRecord = (text) => typeof text === "string" && TAIL.test(text);

/**
 * Each vertex and edge gets a line. In a JSON string a quote is escaped, so no label can match.
 * @param {Graph} graph
 */
export const graphTail = (graph) => `graph\n${JSON.stringify(graph).replace(/\{"(id|source)":/g, "\n$&")}\n`;

/**
 * @param {string} text
 * @returns {GameRecord}
 */
export function parseRecord(text) {
  const end = text.search(TAIL);
  if (end < 0) throw new Error("that is no saved game");
  /** @type {GameRecord} */
  const record = { head: [], moves: [], tail: text.slice(end) };
  for (const line of text.slice(0, end).trimEnd().split("\n")) {
    const [keyword, side, item = "pass"] = line.split(" ");
    if ((keyword === "move" || keyword === "pass") && (side === "maker" || side === "breaker")) {
      record.moves.push({ side, item });
    } else {
      record.head.push(line);
    }
  }
  return record;
}

/**
 * @param {GameRecord} record
 * @param {number} [length] How many of the moves to write.
 */
export function writeRecord({ head, moves, tail }, length = moves.length) {
  const line = (/** @type {Move} */ { side, item }) =>
    item === "pass" ? `pass ${side}` : `move ${side} ${item}`;
  return [...head, ...moves.slice(0, length).map(line), tail].join("\n");
}

/**
 * What follows a keyword, such as "bridgit:5" for "board".
 * @param {GameRecord} record
 * @param {string} keyword
 */
export function setting({ head }, keyword) {
  return head.find((line) => line.startsWith(`${keyword} `))?.slice(keyword.length + 1);
}

/** @param {GameRecord} record */
export function title(record) {
  const [bias = "1,1", response] = [setting(record, "bias"), setting(record, "response")];
  const details = [
    bias !== "1,1" && `bias ${bias}`,
    response && `response ${response}`,
    setting(record, "rule")?.replace("secure", "secure game").replace("swap", "swap rule"),
  ];
  return [setting(record, "board") ?? "Your graph", ...details.filter(Boolean)].join(" · ");
}
