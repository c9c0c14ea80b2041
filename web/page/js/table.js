// Runs a match: asks the engine about each position, and lets it move. One request is under way at a time, and whatever
// the user does next cancels it. The match changes only together with its view, so a failed request changes nothing.

import * as api from "./api.js";
import { games, keep } from "./keeping.js";
import { cutAt, earliest, isPuzzle, shownRecord, withMove } from "./match.js";
import { complain, dismiss, dismissError } from "./notice.js";
import { writeRecord } from "./record.js";
import { SEARCHED, overlays, settings } from "./settings.js";

/** @import { Rectangle, View } from "./api.js" */
/** @import { Match } from "./match.js" */

/** The engine takes at least this long, so that the eye can follow. */
const PACE_MS = 450;
const PACE_WITHIN_TURN_MS = 200;
/** Two engines on an endless board pause after so many moves. */
const LONGEST_RUN = 200;
export const LONG_SEARCH_SECONDS = 60;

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
  /** How many games have been opened. */
  opened = 0;
  /** @type {Match | null} What a request under way is to show. */
  #coming = null;
  /** @type {Rectangle | undefined} The part of an endless board that is asked for. */
  #window;
  #isPaused = false;
  #request = new AbortController();
  #panning = new AbortController();

  /** @param {Match} match */
  constructor(match) {
    super();
    this.match = match;
  }

  /** The match that the next step starts from, so that quick steps add up. */
  get latest() {
    return this.#coming ?? this.match;
  }

  get isOver() {
    return this.view?.method === "finished";
  }

  get isEnginesTurn() {
    return this.view !== null && !this.isOver && this.match.engine.includes(this.view.to_move);
  }

  get isUsersTurn() {
    return this.view !== null && !this.isOver && !this.isEnginesTurn && !this.#isAnswered;
  }

  get isAtEnd() {
    return this.match.at === this.match.record.moves.length;
  }

  /** Whether the turn that a puzzle asks for is over. */
  get #isAnswered() {
    const { match, view } = this;
    const solver = isPuzzle(match) && match.at > earliest(match) && match.record.moves[earliest(match)]?.side;
    return Boolean(solver) && (solver !== view?.to_move || view?.task?.outcome !== "open");
  }

  /**
   * Shows another game.
   * @param {Match} match
   */
  open(match) {
    if (!games.mayLeave()) return;
    dismiss();
    this.#window = undefined;
    this.show(match);
  }

  /**
   * Shows a change of this one.
   * @param {Match} match
   */
  show(match) {
    dismissError();
    this.#isPaused = false;
    this.#load(match);
  }

  /** @param {number} at */
  goTo(at) {
    const match = this.latest;
    if (at !== match.at && at >= earliest(match) && at <= match.record.moves.length)
      this.show({ ...match, at });
  }

  refresh() {
    // Stop holds the engine back, but not the searches that a new choice of overlay needs.
    if (!this.isEnginesTurn) this.#isPaused = false;
    this.#load(this.latest);
  }

  /**
   * Makes the user's move, if the engine accepts it.
   * @param {string} item
   */
  play(item) {
    if (!this.view || !this.isUsersTurn || this.activity === "loading") return;
    const [before, side] = [this.match, this.view.to_move];
    void this.#run(async (signal) => {
      // The seats stay as they are, so the swap always exchanges the pieces.
      const view = await this.#look(before, signal, { play: item.replace(/^swap-sides$/i, "swap") });
      dismissError();
      this.#isPaused = false;
      const move = { side, item: view.has_passed ? "pass" : (view.last ?? item) };
      // A pass may have cancelled the one before it.
      this.#adopt(view.at > before.at ? withMove(before, move) : cutAt(before, view.at), view);
      await this.#carryOn(signal);
    });
  }

  askHint() {
    if (!this.isUsersTurn || this.activity === "loading") return;
    const wasSearching = this.activity === "searching";
    void this.#run(async (signal) => {
      this.#turnTo("hinting");
      const { exercise } = this.match;
      this.hint = await api.move({ ...this.#question(), exercise, level: "perfect", seed: 0 }, signal);
      if (wasSearching) await this.#search(settings.seconds, signal);
    });
  }

  /** Cancels what is under way. The engine then waits to be told to go on. */
  stop() {
    if (this.activity === "idle" || !this.view) return;
    this.#isPaused = true;
    this.#request.abort();
    this.#coming = null;
    this.#turnTo("idle");
  }

  /** Lets the engine move in the position that is shown. */
  resume() {
    this.#isPaused = false;
    void this.#run(async (signal) => {
      await this.#engineMove(signal);
      await this.#carryOn(signal);
    });
  }

  /** @param {number} seconds */
  search(seconds) {
    void this.#run((signal) => this.#search(seconds, signal));
  }

  /**
   * Fetches another part of an endless board, beside whatever is under way.
   * @param {Rectangle} window
   */
  async pan(window) {
    this.#window = window;
    this.#panning.abort();
    const { signal } = (this.#panning = new AbortController());
    const seen = await this.#look(this.match, signal).catch(complain);
    if (!seen || !this.view) return;
    this.view = { ...this.view, svg: seen.svg, captions: seen.captions };
    this.#turnTo(this.activity);
  }

  /** @param {Match} match */
  #load(match) {
    const isAnother = match.id !== this.match.id;
    void this.#run(async (signal) => {
      this.#coming = match;
      const view = await this.#look(match, signal);
      this.opened += Number(isAnother);
      this.#adopt(match, view);
      await this.#carryOn(signal);
    });
  }

  /** @param {(signal: AbortSignal) => Promise<void>} task */
  async #run(task) {
    this.#request.abort();
    const { signal } = (this.#request = new AbortController());
    this.#coming = null;
    this.#turnTo("loading");
    await task(signal).catch(complain);
    if (signal.aborted) return;
    this.#coming = null;
    this.#turnTo("idle");
  }

  /** @param {AbortSignal} signal */
  async #carryOn(signal) {
    for (let run = 0; this.isEnginesTurn && this.isAtEnd && !this.#isPaused; run++) {
      if (run === LONGEST_RUN && this.view?.is_endless) this.#isPaused = true;
      else await this.#engineMove(signal);
    }
    const { match, view } = this;
    if (!view?.stopped || this.#isPaused) return;
    if (isPuzzle(match)) {
      if (this.#isAnswered && !view.says.winner) await this.#search(LONG_SEARCH_SECONDS, signal);
    } else if (SEARCHED.includes(settings.why) || (settings.verdict && !view.says.winner)) {
      await this.#search(settings.seconds, signal);
    }
  }

  /** @param {AbortSignal} signal */
  async #engineMove(signal) {
    const { match } = this;
    const side = this.view?.to_move ?? "maker";
    const pace = match.record.moves[match.at - 1]?.side === side ? PACE_WITHIN_TURN_MS : PACE_MS;
    const seed = Math.floor(Math.random() * 2 ** 32);
    this.#turnTo("thinking");
    const [{ move, reason }] = await Promise.all([
      api.move({ ...this.#question(), level: match.level, seed }, signal),
      new Promise((resolve) => setTimeout(resolve, pace)),
    ]);
    const next = withMove(match, { side, item: move }, reason);
    this.#adopt(next, await this.#look(next, signal));
  }

  /**
   * @param {number} seconds
   * @param {AbortSignal} signal
   */
  async #search(seconds, signal) {
    this.#turnTo("searching");
    const { hint } = this;
    this.#adopt(this.match, await this.#look(this.match, signal, { seconds }));
    this.hint = hint;
  }

  /**
   * What the engine can tell, by default without a search.
   * @param {Match} match
   * @param {AbortSignal} signal
   * @param {{ play?: string, seconds?: number }} [more] One more move as the user named it, or the time to search.
   * @returns {Promise<View>}
   */
  async #look(match, signal, more) {
    const { record, at, winners, engine } = match;
    const exercise = isPuzzle(match) ? { puzzle: earliest(match) } : match.exercise;
    const picture = { overlays: overlays(isPuzzle(match)), screen: true, window: this.#window };
    const question = { record: writeRecord(record), at, winners, engine, exercise, ...picture };
    const view = await api.view({ ...question, ...more }, signal);
    if (!view.is_endless || picture.window === this.#window) return view;
    // The user has panned in the meantime.
    const { svg, captions } = await this.#look(match, signal, { ...more, seconds: 0 });
    return { ...view, svg, captions };
  }

  #question() {
    return { record: shownRecord(this.match), overlays: overlays(false), seconds: settings.seconds };
  }

  /**
   * @param {Match} match
   * @param {View} view
   */
  #adopt(match, view) {
    const result = view.method === "finished" ? (view.says.winner ?? undefined) : match.result;
    this.#panning.abort();
    this.match = keep({ ...match, winners: view.winners, result, goal: view.goal });
    [this.view, this.hint, this.#coming] = [view, null, null];
  }

  /** @param {Activity} activity */
  #turnTo(activity) {
    this.activity = activity;
    this.dispatchEvent(new Event("change"));
  }
}
