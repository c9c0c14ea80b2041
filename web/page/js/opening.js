// Ways into the page: a file that is chosen or dropped, a link, or a recent game.

import * as api from "./api.js";
import { button, dialog, html, input, part } from "./dom.js";
import { ask } from "./doubt.js";
import { isPlaced, laidOut, rescaled } from "./graph.js";
import { fromFragment, holdsGame } from "./link.js";
import { opponent, unpack } from "./match.js";
import { complain, notify } from "./notice.js";
import { graphTail, parseRecord, title, writeRecord } from "./record.js";
import { recentMatches } from "./storage.js";
import { capital, cause, count } from "./words.js";

/** @import { Graph } from "./graph.js" */
/** @import { Match } from "./match.js" */

/** @typedef {{ play: (match: Match) => void, edit: (graph: Graph, notes: string[]) => void }} Doors */

/** The server's limit. It may hang up on a much larger file before it can say why. */
const MOST_MIB = 4;

/** @param {Doors} doors */
export function wireOpening(doors) {
  const openFirst = (/** @type {FileList | null | undefined} */ files) => {
    const file = files?.[0];
    if (!file) return;
    dialog("opening").close();
    openFile(file, doors).catch((error) => notify(`${file.name}: ${cause(error)}`, true));
  };
  button("open").onclick = () => {
    part("recent").replaceChildren(...recentMatches().map((match) => recentEntry(match, doors)));
    dialog("opening").showModal();
  };
  button("choose-file").onclick = button("editor-open").onclick = () => input("file").click();
  input("file").onchange = () => {
    openFirst(input("file").files);
    input("file").value = "";
  };
  document.ondragover = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    part("drop").hidden = false;
  };
  part("drop").ondragleave = () => (part("drop").hidden = true);
  document.ondrop = (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    part("drop").hidden = true;
    openFirst(event.dataTransfer.files);
  };
  onhashchange = () => linkedMatch().then((match) => match && doors.play(match), complain);
}

/**
 * @param {Match} match
 * @param {Doors} doors
 */
function recentEntry(match, doors) {
  const details = html("small", {}, [count(match.record.moves.length, "move")]);
  const entry = html("button", { type: "button" }, [title(match.record), details]);
  entry.onclick = () => {
    dialog("opening").close();
    doors.play(match);
  };
  return entry;
}

/**
 * @param {File} file
 * @param {Doors} doors
 */
async function openFile(file, doors) {
  if (file.size > MOST_MIB << 20) {
    throw new Error(`the page takes files of up to ${MOST_MIB} MiB; the command line takes larger ones`);
  }
  const opened = await readWithAnswers(file, {});
  if (!opened) return;
  const { graph, record, notes } = opened;
  const sentences = notes.map((note) => `${capital(note)}.`);
  if (record === null) return doors.edit(rescaled(await laidOut(graph)), sentences);
  const { to_move } = await api.view({ record });
  doors.play(unpack({ record, engine: [opponent(to_move)] }));
  if (notes.length > 0) notify(sentences.join(" "));
}

/**
 * Asks about each doubt that the file raises, until it reads or the user gives up.
 * @param {File} file
 * @param {Record<string, string>} options
 * @returns {Promise<Awaited<ReturnType<typeof read>> | undefined>}
 */
async function readWithAnswers(file, options) {
  try {
    return await read(file, file.name, options);
  } catch (error) {
    if (!(error instanceof api.DoubtError)) throw error;
    const choice = await ask(file.name, error);
    return choice && readWithAnswers(file, { ...options, [choice.option]: choice.value });
  }
}

/**
 * A saved game's graph gets its places now, so that the server need not lay it out after every move.
 * @param {Blob} file
 * @param {string} name
 * @param {Record<string, string>} [options]
 */
async function read(file, name, options) {
  const opened = await api.open(file, name, options);
  if (opened.record === null || isPlaced(opened.graph)) return opened;
  const tail = graphTail(await laidOut(opened.graph));
  return { ...opened, record: writeRecord({ ...parseRecord(opened.record), tail }) };
}

/** Takes the game out of the address, so that a reload shows the moves made since. */
export async function linkedMatch() {
  if (!holdsGame(location.hash)) return undefined;
  const packed = await fromFragment(location.hash);
  const { record } = await read(new Blob([packed.record]), "");
  if (record === null) throw new Error("this link holds no game");
  history.replaceState(null, "", location.pathname);
  return unpack({ ...packed, record });
}
