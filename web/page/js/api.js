// The engine's calls. All that the page knows of the rules comes through here.

import { call } from "./transport.js";

/** @import { Graph } from "./graph.js" */

/** @typedef {"maker" | "breaker"} Side */

/**
 * @typedef {object} View
 * @property {string} items
 * @property {string} goal
 * @property {Side} to_move
 * @property {number} moves_left
 * @property {boolean} may_pass
 * @property {boolean} may_swap
 * @property {boolean} may_retake
 * @property {boolean} is_endless
 * @property {string | null} last
 * @property {number} at
 * @property {boolean} has_passed
 * @property {string | null} method
 * @property {Record<number, Side>} winners
 * @property {string[]} overlays
 * @property {boolean} stopped
 * @property {string} svg
 * @property {Caption[]} captions
 * @property {Rectangle} bounds
 * @property {Rectangle} focus
 * @property {{ mark: string, words: string }[]} key
 * @property {Commentary} says
 * @property {string | null} absence
 * @property {{ words: string, outcome: "open" | "done" | "missed", comment: string } | null} task
 */

/**
 * @typedef {object} Commentary
 * @property {string} headline
 * @property {string} thinking
 * @property {string} task
 * @property {Side | null} winner
 * @property {string} verdict
 * @property {string} reason
 * @property {Record<number, string>} blunders
 */

/** @typedef {[x: number, y: number, width: number, height: number]} Rectangle */
/** @typedef {{ text: string, at: [number, number], way?: [number, number], kind: string }} Caption */
/** @typedef {{ record: string, pupil: Side, overlay: string | null, text: string }} Step */
/** @typedef {{ name: string, title: string, summary: string, steps: Step[] }} Lesson */

/** @typedef {{ record: string, overlays?: string[], seconds?: number }} Question */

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

/** @type {typeof call} */
async function ask(route, question, more) {
  const response = await call(route, question, more);
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({ error: response.statusText }));
  throw refusal.doubt ? new DoubtError(refusal.error, refusal.doubt) : new Error(refusal.error);
}

/**
 * @param {Blob} file
 * @param {string} name
 * @param {Record<string, string>} [options] How to read it.
 * @returns {Promise<{ graph: Graph | null, record: string | null, notes: string[] }>}
 */
export async function open(file, name, options = {}) {
  return (await ask("open", { ...options, name }, { file })).json();
}

/**
 * @param {string | Graph} board A name, or a graph.
 * @param {Record<string, string>} setup
 * @param {AbortSignal} signal
 * @returns {Promise<{ record: string }>}
 */
export async function newGame(board, setup, signal) {
  return (await ask("new", { board, setup }, { signal })).json();
}

/**
 * @param {Graph} board
 * @returns {Promise<{ places: [number, number][] }>}
 */
export async function layout(board) {
  return (await ask("layout", { board })).json();
}

/**
 * @param {Graph} board
 * @param {number[]} [candidates] The bytes of a table of links.
 * @returns {Promise<{ links: [string, string][] | null, says: string }>}
 */
export async function reinforce(board, candidates) {
  return (await ask("reinforce", { board, candidates })).json();
}

/** @returns {Promise<Lesson[]>} */
export async function lessons() {
  return (await (await ask("lessons", {})).json()).lessons;
}

/**
 * @param {Question & Record<string, unknown>} question
 * @param {AbortSignal} [signal]
 * @returns {Promise<View>}
 */
export async function view(question, signal) {
  const view = await (await ask("view", question, { signal })).json();
  signal?.throwIfAborted();
  return view;
}

/**
 * @param {Question & { level: string, seed: number, exercise?: object }} question
 * @param {AbortSignal} signal
 * @returns {Promise<{ move: string, reason: string }>}
 */
export async function move(question, signal) {
  return (await ask("move", question, { signal })).json();
}

/** @param {Question & { format: "svg" | "tex" }} question */
export async function draw(question) {
  return (await ask("draw", question)).text();
}
