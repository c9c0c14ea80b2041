// Runs a match: asks the server about each position, and lets the engine move. One request is under way at
// a time, and whatever the user does next cancels it.

import * as api from "./api.js";
import { cutAt, shownRecord, withMove } from "./match.js";
import { complain, dismissError } from "./notice.js";
import { writeRecord } from "./record.js";
import { overlays, settings } from "./settings.js";
import { keep } from "./storage.js";

/** @import { View } from "./api.js" */
/** @import { Match } from "./match.js" */

/** The engine takes at least this long, so that the eye can follow. */
const PACE_MS = 450;
const PACE_WITHIN_TURN_MS = 200;

/** @typedef {"idle" | "loading" | "thinking" | "searching" | "hinting"} Activity */

/** Sends a "change" event whenever there is something new to show. */
export class Table extends EventTarget {
  /** @type {Match} */
  match;
  /** @type {View | null} */
  view = null;
  /** @type {Activity} */
  activity = "loading";
  /** @type {{ move: string, reason: string } | null} */
  hint = null;
  /** @type {number[]} The moves that are seen to have thrown a win away. */
  blunders = [];
  #isPaused = false;
  /** Whether `view` is of the position that `match` shows. */
  #isCurrent = false;
  #request = new AbortController();

  /** @param {Match} match */
  constructor(match) {
    super();
    this.match = match;
  }

  get isOver() {
    return this.view?.method === "finished";
  }

  get isEnginesTurn() {
    return this.view !== null && !this.isOver && this.match.engine.includes(this.view.to_move);
  }

  get isUsersTurn() {
    return this.#isCurrent && !this.isOver && !this.isEnginesTurn;
  }

  get isAtEnd() {
    return this.match.at === this.match.record.moves.length;
  }

  /** @param {Match} match */
  show(match) {
    dismissError();
    this.#isPaused = false;
    this.#adopt(match);
    this.refresh();
  }

  /** @param {number} at */
  goTo(at) {
    if (at !== this.match.at && at >= 0 && at <= this.match.record.moves.length)
      this.show({ ...this.match, at });
  }

  refresh() {
    // Stop holds the engine back, but not the searches that a new choice of overlay needs.
    if (!this.isEnginesTurn) this.#isPaused = false;
    void this.#run(async (signal) => this.#carryOn(await this.#look(this.match, signal), signal));
  }

  /**
   * Makes the user's move, if the server accepts it.
   * @param {string} item
   */
  play(item) {
    // The last request failed, but the server may be back.
    if (!this.#isCurrent && this.activity === "idle") return this.refresh();
    if (!this.view || !this.isUsersTurn || this.activity === "loading") return;
    const [before, side] = [this.match, this.view.to_move];
    void this.#run(async (signal) => {
      const view = await this.#look(before, signal, { play: item });
      dismissError();
      this.#isPaused = false;
      const move = { side, item: view.has_passed ? "pass" : (view.last ?? item) };
      // A pass may have cancelled the one before it.
      this.#adopt(view.at > before.at ? withMove(before, move) : cutAt(before, view.at));
      await this.#carryOn(view, signal);
    });
  }

  askHint() {
    if (!this.isUsersTurn) return;
    const wasSearching = this.activity === "searching";
    void this.#run(async (signal) => {
      this.#turnTo("hinting");
      this.hint = await api.move({ ...this.#question(), level: "perfect", seed: 0 }, signal);
      if (wasSearching) await this.#search(settings.seconds, signal);
    });
  }

  /** Cancels a search. The engine then waits to be told to go on. */
  stop() {
    if (this.activity === "idle" || this.activity === "loading") return;
    this.#isPaused = true;
    this.#request.abort();
    this.#turnTo("idle");
  }

  /** Lets the engine move in the position that is shown. */
  resume() {
    if (!this.#isCurrent || !this.isEnginesTurn) return this.refresh();
    this.#isPaused = false;
    void this.#run(async (signal) => this.#carryOn(await this.#engineMove(signal), signal));
  }

  /** @param {number} seconds */
  search(seconds) {
    if (this.#isCurrent) void this.#run((signal) => this.#search(seconds, signal));
  }

  /** @param {(signal: AbortSignal) => Promise<void>} task */
  async #run(task) {
    this.#request.abort();
    const { signal } = (this.#request = new AbortController());
    this.#turnTo("loading");
    await task(signal).catch(complain);
    if (!signal.aborted) this.#turnTo("idle");
  }

  /**
   * @param {View} view
   * @param {AbortSignal} signal
   */
  async #carryOn(view, signal) {
    this.#see(view);
    while (this.isEnginesTurn && this.isAtEnd && !this.#isPaused) this.#see(await this.#engineMove(signal));
    const isWanted = settings.verdict || settings.why === "winning";
    if (this.view?.stopped && isWanted && !this.#isPaused) await this.#search(settings.seconds, signal);
  }

  /** @param {AbortSignal} signal */
  async #engineMove(signal) {
    const { match } = this;
    const side = this.view?.to_move ?? "maker";
    const pace = match.record.moves[match.at - 1]?.side === side ? PACE_WITHIN_TURN_MS : PACE_MS;
    this.#turnTo("thinking");
    const [{ move, reason }] = await Promise.all([
      api.move(
        { ...this.#question(), level: match.level, seed: Math.floor(Math.random() * 2 ** 32) },
        signal,
      ),
      new Promise((resolve) => setTimeout(resolve, pace)),
    ]);
    const next = withMove(match, { side, item: move }, reason);
    const view = await this.#look(next, signal);
    this.#adopt(next);
    return view;
  }

  /**
   * @param {number} seconds
   * @param {AbortSignal} signal
   */
  async #search(seconds, signal) {
    this.#turnTo("searching");
    this.#see(await this.#look(this.match, signal, { seconds }));
  }

  /**
   * What the server can tell, by default without a search.
   * @param {Match} match
   * @param {AbortSignal} signal
   * @param {{ play?: string, seconds?: number }} [more] One more move as the user named it, or the time to search.
   */
  async #look({ record, at, winners }, signal, more) {
    const question = { record: writeRecord(record), at, winners, overlays: overlays(), ...more };
    const view = await api.view(question, signal);
    signal.throwIfAborted();
    return view;
  }

  #question() {
    return { record: shownRecord(this.match), overlays: overlays(), seconds: settings.seconds };
  }

  /** @param {Match} match */
  #adopt(match) {
    if (match.record !== this.match.record) this.blunders = [];
    this.match = match;
    this.hint = null;
    this.#isCurrent = false;
    keep(match);
  }

  /** @param {View} view */
  #see(view) {
    this.view = view;
    this.#isCurrent = true;
    this.match.winners = view.winners;
    this.blunders = view.blunders;
  }

  /** @param {Activity} activity */
  #turnTo(activity) {
    this.activity = activity;
    this.dispatchEvent(new Event("change"));
  }
}
