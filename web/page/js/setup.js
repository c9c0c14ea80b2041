// The dialog for a new game. The server draws its preview, and so also checks it.

import * as api from "./api.js";
import { button, choose, chosen, dialog, find, input, part, radios, select, write } from "./dom.js";
import { hasTerminals } from "./graph.js";
import { SIDES, unpack } from "./match.js";
import { isCancelled } from "./notice.js";
import { parsePicture } from "./picture.js";
import { capital, cause } from "./words.js";

/** @import { Graph } from "./graph.js" */
/** @import { Match } from "./match.js" */

/** @type {Record<string, [number, number]>} Columns and rows that make a good first game. */
const SIZES = {
  bridgit: [5, 5],
  square: [6, 4],
  tri: [7, 4],
  "tri-tips": [6, 5],
  honeycomb: [5, 6],
  hex: [7, 7],
};

export class Setup {
  #form = find("setup-form", HTMLFormElement);
  #ownGraph;
  #request = new AbortController();

  /**
   * @param {() => Graph} ownGraph
   * @param {(match: Match) => void} start
   */
  constructor(ownGraph, start) {
    this.#ownGraph = ownGraph;
    this.#form.oninput = ({ target }) => {
      if (radios("family").some((radio) => radio === target)) resetSize();
      void this.#preview();
    };
    this.#form.onsubmit = async (event) => {
      event.preventDefault();
      const record = await this.#preview();
      if (!record) return;
      const people = select("people").value;
      const engine = SIDES.filter((side) => people !== side && people !== "both");
      dialog("setup").close();
      start(unpack({ record, engine, level: select("setup-level").value }));
    };
    button("new").onclick = () => this.open();
  }

  /** @param {string} [family] */
  open(family) {
    const graph = this.#ownGraph();
    input("family-own").disabled = !hasTerminals(graph);
    if (family) choose("family", family);
    if (family === "own") select("claim").value = graph.graph.claim;
    if (chosen("family") === "own" && !hasTerminals(graph)) {
      choose("family", "bridgit");
      resetSize();
    }
    dialog("setup").showModal();
    if (family) button("start").focus();
    void this.#preview();
  }

  /** @param {AbortSignal} signal */
  #newGame(signal) {
    const [family, graph] = [chosen("family"), this.#ownGraph()];
    const number = (/** @type {string} */ id) => input(id).valueAsNumber;
    const size = family === "bridgit" ? number("columns") : `${number("columns")}x${number("rows")}`;
    const setup = {
      bias: `${number("bias-maker")},${number("bias-breaker")}`,
      first: select("first").value,
      ...(family === "own" && { claim: select("claim").value }),
      ...(family === "hex" && input("swap-rule").checked && { rule: "swap" }),
      ...(family !== "hex" && input("response").value && { response: String(number("response")) }),
    };
    return api.newGame(family === "own" ? graph : `${family}:${size}`, setup, signal);
  }

  /** @returns {Promise<string | undefined>} The record, if the server accepts it. */
  async #preview() {
    const family = chosen("family");
    for (const field of this.#form.querySelectorAll("[data-families]")) {
      const applies = field.getAttribute("data-families")?.split(" ").includes(family);
      field.toggleAttribute("hidden", !applies);
      field.querySelector("input")?.toggleAttribute("disabled", !applies);
    }
    write("columns-label", family === "bridgit" ? "Size" : "Columns");
    select("setup-level").disabled = select("people").value === "both";
    this.#request.abort();
    this.#request = new AbortController();
    if (this.#form.querySelector(":invalid")) return undefined;
    try {
      const { signal } = this.#request;
      const { record } = await this.#newGame(signal);
      const view = await api.view({ record }, signal);
      part("preview").replaceChildren(parsePicture(view.svg));
      const isOver = view.method === "finished";
      const fact = view.winner === "maker" ? "the terminals touch" : "no path joins the terminals";
      write("setup-error", isOver ? `There is nothing to play for: ${fact}.` : "");
      return isOver ? undefined : record;
    } catch (error) {
      if (isCancelled(error)) return undefined;
      part("preview").replaceChildren();
      write("setup-error", capital(cause(error)));
      return undefined;
    }
  }
}

function resetSize() {
  [input("columns").valueAsNumber, input("rows").valueAsNumber] = SIZES[chosen("family")] ?? [5, 5];
}
