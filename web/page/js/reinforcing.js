// Adds the links that make the editor's graph safe.

import * as api from "./api.js";
import { button, input, write } from "./dom.js";
import { withLinks } from "./graph.js";
import { dismissError, notify } from "./notice.js";
import { capital, cause } from "./words.js";

/** @import { Graph } from "./graph.js" */

/** A table travels as a list of numbers, which must fit into one request beside the graph. */
const MOST_KIB = 512;

/**
 * @param {() => Graph} graph
 * @param {(graph: Graph) => void} change
 */
export function wireReinforcing(graph, change) {
  /** @param {File} [file] The candidates. */
  async function reinforce(file) {
    if (file && file.size > MOST_KIB << 10)
      throw new Error(`the page takes candidates of up to ${MOST_KIB} KiB; the command line takes more`);
    const before = graph();
    const { links, says } = await api.reinforce(
      before,
      file && [...new Uint8Array(await file.arrayBuffer())],
    );
    // The answer is for a graph that has been changed meanwhile.
    if (graph() !== before) return;
    dismissError();
    if (links?.length) change(withLinks(before, links));
    write("reinforced", says);
  }
  /** @param {File} [file] */
  const attempt = (file) =>
    reinforce(file).catch((error) =>
      notify(file ? `${file.name}: ${cause(error)}` : capital(cause(error)), true),
    );

  button("reinforce").onclick = () => attempt();
  button("choose-candidates").onclick = () => input("candidates").click();
  input("candidates").onchange = () => {
    const file = input("candidates").files?.[0];
    if (file) void attempt(file);
    input("candidates").value = "";
  };
}
