// The games and drawings that the browser keeps. Each tab has its own copy for a reload, and all tabs share a shelf.
// Every entry has a key to itself, and only the user removes one.

import { notify } from "./notice.js";
import { forget, load, localKeys, store } from "./storage.js";

/** @typedef {{ id: string, time?: number }} Entry `time` is that of its last change. */

export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** @template {Entry} T */
export class Shelf {
  #kind;
  #format;
  /** The entry as this tab last read or wrote it. */
  #seen = { id: "", content: "" };
  /** Whether this tab has work that the shelf could not take. */
  isBehind = false;

  /**
   * @param {string} kind
   * @param {object} format
   * @param {(entry: T) => string} format.content What another tab must not overwrite.
   * @param {(entry: any) => boolean} format.isSound
   * @param {() => any[]} format.older What version 1 stored. It stays in place, as a copy might not fit.
   * @param {(id: string) => void} format.removeOlder
   */
  constructor(kind, format) {
    this.#kind = kind;
    this.#format = format;
    addEventListener("beforeunload", (event) => this.isBehind && event.preventDefault());
  }

  /** @returns {T[]} The latest comes first. */
  all() {
    const own = localKeys(`2.${this.#kind}.`).map((key) => load("localStorage", key));
    const entries = [...own, ...this.#format.older()].filter(this.#format.isSound);
    const newest = [...Map.groupBy(entries, ({ id }) => id).values()].map(([first]) => first);
    return newest.sort((a, b) => (b.time ?? 0) - (a.time ?? 0));
  }

  /**
   * @param {string | undefined} id
   * @returns {T | undefined}
   */
  get(id) {
    const own = load("localStorage", `2.${this.#kind}.${id}`);
    return this.#format.isSound(own)
      ? own
      : this.#format.older().find((it) => this.#format.isSound(it) && it.id === id);
  }

  /** Whether the tab may go on to another entry. If that would lose its present one, the user is asked. */
  mayLeave() {
    return (
      !this.isBehind ||
      confirm(`The browser has no room to keep your present ${this.#kind}. Replace it all the same?`)
    );
  }

  /** @param {string} id */
  remove(id) {
    forget("localStorage", `2.${this.#kind}.${id}`);
    this.#format.removeOlder(id);
  }

  /** @returns {T | undefined} This tab's entry from before a reload, or else the latest. */
  last() {
    const own = load("sessionStorage", `1.${this.#kind}`);
    return this.#format.isSound(own) ? own : this.all()[0];
  }

  /**
   * @param {T} entry
   * @param {boolean} isWork Whether it is worth a place on the shelf.
   * @returns {string} Its id, which is a new one if another tab has changed it in another way.
   */
  keep(entry, isWork) {
    const [content, stored] = [this.#format.content(entry), this.get(entry.id)];
    if (entry.id !== this.#seen.id) this.#seen = { id: entry.id, content };
    const storedContent = stored && this.#format.content(stored);
    const isChangedElsewhere = stored && ![content, this.#seen.content].includes(storedContent ?? "");
    const isStale = isChangedElsewhere && content === this.#seen.content;
    const id = isChangedElsewhere && !isStale ? newId() : entry.id;
    const kept = { ...entry, id, time: storedContent === content ? stored?.time : Date.now() };

    const isShelved =
      !isWork || isStale || store("localStorage", `2.${this.#kind}.${id}`, kept) || storedContent === content;
    if (isShelved) this.#seen = { id, content };
    // Without its own copy, the tab comes back to the latest entry.
    if (!store("sessionStorage", `1.${this.#kind}`, kept) && isShelved)
      forget("sessionStorage", `1.${this.#kind}`);
    if (!isShelved && !this.isBehind) {
      notify(
        `The browser has no room to keep this ${this.#kind}. Save it as a file, or remove others under Open.`,
      );
    }
    this.isBehind = !isShelved;
    return isShelved ? id : entry.id;
  }
}
