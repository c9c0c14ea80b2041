// Ways into the page: a file that is chosen or dropped, a link, or a recent game.

import * as api from "./api.js";
import { button, dialog, input, part } from "./dom.js";
import { ask } from "./doubt.js";
import { isPlaced, laidOut, rescaled } from "./graph.js";
import { fromFragment, holdsGame, lessonIn } from "./link.js";
import { cutAt, seatsIn, unpack } from "./match.js";
import { complain, notify } from "./notice.js";
import { showRecent } from "./recent.js";
import { graphTail, parseRecord, writeRecord } from "./record.js";
import { newId } from "./shelf.js";
import { capital, cause } from "./words.js";

/** @import { Drawing } from "./keeping.js" */
/** @import { Match } from "./match.js" */

/**
 * @typedef {object} Doors
 * @property {(match: Match) => void} play
 * @property {(drawing: Drawing, notes: string[]) => void} edit
 * @property {(lesson: string, step: number) => Promise<void>} learn
 */

/** The engine's limit. A server may hang up on a much larger file before it can say why. */
const MOST_MIB = 4;
/** The comment that names the players lies within so many bytes of a record's start. */
const HEAD_BYTES = 200;

/** @param {Doors} doors */
export function wireOpening(doors) {
  // Files open in the order in which they came, however long each takes to read.
  let opening = Promise.resolve();
  const openFirst = (/** @type {FileList | null | undefined} */ files) => {
    const file = files?.[0];
    if (!file) return;
    dialog("opening").close();
    opening = opening
      .then(() => openFile(file, doors))
      .catch((error) => notify(`${file.name}: ${cause(error)}`, true));
  };
  button("open").onclick = () => {
    showRecent(doors);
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
  onhashchange = () => followLink(doors).catch(complain);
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
  if (record === null) {
    if (graph) doors.edit({ id: newId(), name: file.name, graph: rescaled(await laidOut(graph)) }, sentences);
    return;
  }
  doors.play(unpack({ record, ...seatsIn(await file.slice(0, HEAD_BYTES).text()) }));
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
 * A saved game's graph gets its places now, so that the engine need not lay it out after every move.
 * @param {Blob} file
 * @param {string} name
 * @param {Record<string, string>} [options]
 */
async function read(file, name, options) {
  const opened = await api.open(file, name, options);
  if (opened.record === null || !opened.graph || isPlaced(opened.graph)) return opened;
  const tail = graphTail(await laidOut(opened.graph));
  return { ...opened, record: writeRecord({ ...parseRecord(opened.record), tail }) };
}

/**
 * Opens what the address holds, and takes it out, so that a reload shows the moves made since.
 * @param {Doors} doors
 * @returns {Promise<boolean>} Whether it held anything.
 */
export async function followLink(doors) {
  const { lesson, step } = lessonIn(location.hash);
  if (lesson) await doors.learn(lesson, step);
  else if (holdsGame(location.hash)) doors.play(await linkedMatch());
  else return false;
  history.replaceState(null, "", location.href.replace(/#.*/, ""));
  return true;
}

async function linkedMatch() {
  const linked = await fromFragment(location.hash);
  const { record } = await read(new Blob([linked.record]), "").catch((error) => {
    // Nobody sees the lines of a link's record.
    throw new Error(`this link does not open: ${cause(error).replace(/line \d+: /, "")}`);
  });
  if (record === null) throw new Error("this link holds no game");
  const match = unpack({ ...linked, record });
  return linked.puzzle ? { ...cutAt(match, match.at), engine: [], exercise: { since: match.at } } : match;
}
