// A game as the page holds it: a record, the place in it that is shown, and who plays.

import { parseRecord, writeRecord } from "./record.js";
import { newId } from "./shelf.js";

/** @import { Side } from "./api.js" */
/** @import { GameRecord, Move } from "./record.js" */

/** @type {Side[]} */
export const SIDES = ["maker", "breaker"];
const LEVELS = ["easy", "medium", "hard", "perfect"];

/**
 * @typedef {object} Match
 * @property {string} id
 * @property {GameRecord} record
 * @property {number} at How many of the moves are on the board.
 * @property {Side[]} engine
 * @property {string} level
 * @property {Record<number, string>} reasons The engine's, by the index of its move.
 * @property {Record<number, Side>} winners The verdicts seen so far, by the number of moves made.
 * @property {Side} [result] Who has won, if the record ends the game.
 * @property {string} [goal] What Maker must join.
 * @property {Exercise} [exercise]
 */

/**
 * A step of a lesson, or without one a puzzle. Its task starts after `since` moves.
 * @typedef {{ since: number, lesson?: string, step?: number }} Exercise
 */

/**
 * What a link holds.
 * @typedef {{ record: string, at?: number, engine?: Side[], level?: string }} Packed
 */

/** @typedef {Packed & Partial<Omit<Match, keyof Packed>>} Stored */

/** @type {(side: Side) => Side} */
export const opponent = (side) => (side === "maker" ? "breaker" : "maker");

/**
 * Falls back on a default for anything but the record.
 * @param {Stored} packed
 * @returns {Match}
 */
export function unpack({
  record: text,
  at = NaN,
  engine,
  level = "",
  id,
  reasons,
  winners,
  result,
  exercise,
}) {
  const record = parseRecord(text);
  return {
    id: id ?? newId(),
    record,
    at: Number.isInteger(at) && at >= 0 && at < record.moves.length ? at : record.moves.length,
    engine: Array.isArray(engine) ? SIDES.filter((side) => engine.includes(side)) : [],
    level: LEVELS.includes(level) ? level : "perfect",
    reasons: reasons ?? {},
    winners: winners ?? {},
    result,
    exercise,
  };
}

/**
 * @param {Match} match
 * @returns {Packed}
 */
export const pack = ({ record, at, engine, level }) => ({ record: writeRecord(record), at, engine, level });

/**
 * The record up to the position that is shown.
 * @param {Match} match
 */
export const shownRecord = (match) => writeRecord(match.record, match.at);

/**
 * @template T
 * @param {Record<number, T>} notes
 * @param {number} end
 */
const before = (notes, end) => Object.fromEntries(Object.entries(notes).filter(([at]) => Number(at) < end));

/**
 * Keeps only the first moves.
 * @param {Match} match
 * @param {number} at
 * @returns {Match}
 */
export function cutAt({ record, reasons, winners, ...rest }, at) {
  const kept = { ...record, moves: record.moves.slice(0, at) };
  return {
    ...rest,
    result: undefined,
    record: kept,
    at,
    reasons: before(reasons, at),
    winners: before(winners, at + 1),
  };
}

/**
 * Makes a move in the position that is shown, in place of any that followed it.
 * @param {Match} match
 * @param {Move} move
 * @param {string} [reason]
 */
export function withMove(match, move, reason) {
  const next = cutAt(match, match.at);
  next.record.moves.push(move);
  if (reason) next.reasons[match.at] = reason;
  return { ...next, at: match.at + 1 };
}

/**
 * The places before each move that people made; between engines, before every move.
 * @param {Match} match
 */
function stops(match) {
  const { record, engine } = match;
  const stops = record.moves.flatMap(({ side }, at) =>
    engine.length === 2 || !engine.includes(side) ? [at] : [],
  );
  return stops.filter((at) => at >= earliest(match));
}

/** @param {Match} match */
export const earliest = ({ exercise }) => exercise?.since ?? 0;

/** @param {Match} match */
export const isPuzzle = ({ exercise }) => Boolean(exercise && !exercise.lesson);

/**
 * Who plays, in words. A saved record has them as a comment.
 * @param {Match} match
 */
export function players({ engine, level }) {
  return `Maker: ${SIDES.map((side) => (engine.includes(side) ? `the ${level} engine` : "a person")).join("; Breaker: ")}`;
}

/**
 * The seats that such a comment names. Without one, people play both sides.
 * @param {string} text
 */
export function seatsIn(text) {
  const seats =
    text.match(/^# Maker: (?:a person|the (\w+) engine); Breaker: (?:a person|the (\w+) engine)/m) ?? [];
  return { engine: SIDES.filter((_, index) => seats[index + 1]), level: seats[1] ?? seats[2] };
}

/** @param {Match} match */
export const undone = (match) => stops(match).findLast((at) => at < match.at) ?? match.at;

/** @param {Match} match */
export const redone = (match) => stops(match).find((at) => at > match.at) ?? match.record.moves.length;
