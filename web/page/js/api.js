// The server's routes. All that the page knows of the rules comes through here.

/** @import { Graph } from "./graph.js" */

/** @typedef {"maker" | "breaker"} Side */

/**
 * @typedef {object} View
 * @property {string} goal
 * @property {string} items
 * @property {Side} to_move
 * @property {number} moves_left
 * @property {boolean} may_pass
 * @property {boolean} may_swap
 * @property {string | null} last
 * @property {number} at
 * @property {boolean} has_passed
 * @property {Side | null} winner
 * @property {string | null} method
 * @property {string} reason
 * @property {Record<number, Side>} winners
 * @property {number[]} blunders
 * @property {string[]} overlays
 * @property {boolean} stopped
 * @property {string} svg
 */

/** @typedef {{ record: string, play?: string, overlays?: string[], seconds?: number }} Question */

/** @typedef {{ option: string, value: string }} Choice A parameter of `open` that settles a doubt. */
/** @typedef {{ kind: string, choices: Choice[], columns: string[] }} Doubt */

/** The refusal of a file that has two readings. */
export class DoubtError extends Error {
  /**
   * @param {string} message
   * @param {Doubt} doubt
   */
  constructor(message, doubt) {
    super(message);
    this.doubt = doubt;
  }
}

/**
 * @param {string} route
 * @param {Blob} body
 * @param {AbortSignal | null} [signal]
 */
async function post(route, body, signal = null) {
  const response = await fetch(`api/1/${route}`, { method: "POST", body, signal }).catch(() => {
    signal?.throwIfAborted();
    throw new Error("the server does not answer: is shannon serve still running? Your game is kept");
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({ error: response.statusText }));
  throw refusal.doubt ? new DoubtError(refusal.error, refusal.doubt) : new Error(refusal.error);
}

/** @param {object} question */
const json = (question) => new Blob([JSON.stringify(question)], { type: "application/json" });

/**
 * @param {Blob} file
 * @param {string} name
 * @param {Record<string, string>} [options] How to read it.
 * @returns {Promise<{ graph: Graph, record: string | null, notes: string[] }>}
 */
export async function open(file, name, options = {}) {
  return (await post(`open?${new URLSearchParams({ ...options, name })}`, file)).json();
}

/**
 * @param {string | Graph} board A name, or a graph.
 * @param {Record<string, string>} setup
 * @param {AbortSignal} signal
 * @returns {Promise<{ record: string }>}
 */
export async function newGame(board, setup, signal) {
  return (await post("new", json({ board, setup }), signal)).json();
}

/**
 * @param {Graph} board
 * @returns {Promise<{ places: [number, number][] }>}
 */
export async function layout(board) {
  return (await post("layout", json({ board }))).json();
}

/**
 * @param {Question & { at?: number, winners?: Record<number, Side> }} question
 * @param {AbortSignal} [signal]
 * @returns {Promise<View>}
 */
export async function view(question, signal) {
  return (await post("view", json(question), signal)).json();
}

/**
 * @param {Question & { level: string, seed: number }} question
 * @param {AbortSignal} signal
 * @returns {Promise<{ move: string, reason: string }>}
 */
export async function move(question, signal) {
  return (await post("move", json(question), signal)).json();
}

/** @param {Question & { format: string }} question */
export async function draw(question) {
  return (await post("draw", json(question))).blob();
}
