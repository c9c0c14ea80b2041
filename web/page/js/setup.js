// The dialog for a new game. The engine draws its preview, and so also checks it.

import * as api from "./api.js";
import { button, choose, chosen, dialog, find, input, part, radios, select, write } from "./dom.js";
import { hasTerminals } from "./graph.js";
import { SIDES, unpack } from "./match.js";
import { isCancelled } from "./notice.js";
import { parsePicture } from "./picture.js";
import { load, store } from "./storage.js";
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
  ball: [3, 3],
  secure: [9, 5],
  box: [6, 3],
};

/** @type {Record<string, [string, string]>} */
const SIZE_LABELS = { bridgit: ["Size", ""], ball: ["Radius", ""], box: ["Bundles", "Edges in each"] };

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
    this.#recall();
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
      store("localStorage", "1.setup", this.#answers());
      dialog("setup").close();
      start(unpack({ record, engine, level: select("setup-level").value }));
    };
    button("new").onclick = () => this.open();
  }

  get #fields() {
    return [...this.#form.elements].filter(
      (it) => it instanceof HTMLInputElement || it instanceof HTMLSelectElement,
    );
  }

  #answers() {
    const values = this.#fields
      .filter(({ type }) => type !== "radio")
      .map((field) => [field.id, field.type === "checkbox" ? input(field.id).checked : field.value]);
    return { ...Object.fromEntries(values), family: chosen("family") };
  }

  /** Fills the form as it was for the last game. */
  #recall() {
    const answers = load("localStorage", "1.setup") ?? {};
    if (radios("family").some(({ value }) => value === answers.family)) choose("family", answers.family);
    for (const field of this.#fields) {
      const answer = answers[field.id];
      if (typeof answer === "boolean") input(field.id).checked = answer;
      else if (typeof answer === "string") field.value = answer;
    }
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
    (family ? button("start") : radios("family").find(({ checked }) => checked))?.focus();
    void this.#preview();
  }

  /** @param {AbortSignal} signal */
  #newGame(signal) {
    const family = chosen("family");
    const setup = {
      ...(applies("bias-maker") && { bias: `${number("bias-maker")},${number("bias-breaker")}` }),
      ...(applies("first") && { first: select("first").value }),
      ...(applies("claim") && { claim: select("claim").value }),
      ...(applies("swap-rule") && input("swap-rule").checked && { rule: "swap" }),
      ...(applies("response") && input("response").value && { response: String(number("response")) }),
      ...(family === "secure" && { rule: "secure" }),
    };
    return api.newGame(family === "own" ? this.#ownGraph() : boardName(family), setup, signal);
  }

  /** @returns {Promise<string | undefined>} The record, if the engine accepts it. */
  async #preview() {
    const family = chosen("family");
    for (const field of this.#form.querySelectorAll("[data-families], [data-but]")) {
      const lists = (/** @type {string} */ name) => field.getAttribute(name)?.split(" ").includes(family);
      const isShown = lists("data-families") ?? !lists("data-but");
      field.toggleAttribute("hidden", !isShown);
      field.querySelector("input, select")?.toggleAttribute("disabled", !isShown);
    }
    const endless = applies("endless") && select("endless").value;
    if (endless) input(endless).disabled = true;
    const [columns, rows] = SIZE_LABELS[family] ?? ["Columns", "Rows"];
    write("columns-label", columns);
    write("rows-label", rows);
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

      write("setup-error", isOver ? `There is nothing to play for. ${view.says.reason}` : "");
      return isOver ? undefined : record;
    } catch (error) {
      if (isCancelled(error)) return undefined;
      part("preview").replaceChildren();
      write("setup-error", capital(cause(error)));
      return undefined;
    }
  }
}

/** @param {string} id */
const applies = (id) => part(id).matches(":enabled");
/** @param {string} id */
const number = (id) => input(id).valueAsNumber;

/** @param {string} family */
function boardName(family) {
  const [lattice, size] = [
    select("lattice").value,
    ["columns", "rows"].map((id) => (applies(id) ? number(id) : "inf")),
  ];
  if (family === "percolation") return `percolation:${lattice}`;
  if (family === "ball") return `${lattice}-ball:${size[0]}`;
  if (family === "bridgit") return `bridgit:${size[0]}`;
  return `${family === "secure" ? select("secure-lattice").value : family}:${size.join("x")}`;
}

function resetSize() {
  select("endless").value = "";
  [input("columns").valueAsNumber, input("rows").valueAsNumber] = SIZES[chosen("family")] ?? [5, 5];
}
