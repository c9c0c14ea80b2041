// The question that a file with two readings raises, with a button for each answer.

import { button, dialog, html, part, select, write } from "./dom.js";
import { capital } from "./words.js";

/** @import { Choice, Doubt, DoubtError } from "./api.js" */

/** @type {Record<string, string>} */
const QUESTIONS = {
  columns: "Which columns hold the ends of an edge?",
  shape: "What do the rows hold?",
  header: "Is this row an edge?",
  names: "Are the names right as they are written?",
  zero: "Is a row with a zero an edge?",
  multiplicity: "Is each row one edge?",
  encoding: "Which encoding has the file?",
};

/** @type {Record<string, string>} */
const ANSWERS = {
  "header=true": "No, pass over it",
  "header=false": "Yes, it is an edge",
  "exact_names=true": "Yes, take every name as it is written",
  "format=matrix": "An adjacency matrix",
  "format=adjlist": "A vertex and then its neighbours",
  "parallel=keep": "Yes, each row is one edge",
};

/** @type {Record<string, string>} */
const ENCODINGS = {
  "windows-1252": "Western European",
  "windows-1250": "Central European",
  "windows-1251": "Cyrillic",
  ibm866: "Cyrillic, from DOS",
  "windows-1253": "Greek",
  "windows-1254": "Turkish",
  "windows-1255": "Hebrew",
  "windows-1256": "Arabic",
  "windows-1257": "Baltic",
  macintosh: "Western European, from an old Mac",
  shift_jis: "Japanese",
  gbk: "Simplified Chinese",
  big5: "Traditional Chinese",
  "euc-kr": "Korean",
  "utf-8": "Unicode",
  "utf-16le": "Unicode, from Windows",
  "utf-16be": "Unicode, big-endian",
};

/** @param {string} label */
const encodingName = (label) => `${ENCODINGS[label] ?? "Other"} (${label})`;

/**
 * @param {Doubt} doubt
 * @param {number} number From 1.
 */
function columnName({ columns }, number) {
  const first = columns[number - 1];
  return first ? `“${first.slice(0, 30)}” (column ${number})` : `column ${number}`;
}

/**
 * @param {Choice} choice
 * @param {Doubt} doubt
 */
function answer({ option, value }, doubt) {
  if (option === "encoding") return encodingName(value);
  if (option !== "columns") return ANSWERS[`${option}=${value}`] ?? value;
  const [first, second] = value.split(",").map((number) => columnName(doubt, Number(number)));
  return doubt.kind === "columns"
    ? `${first} and ${second}`
    : `Each row is an edge, from ${first} to ${second}`;
}

/**
 * Offers every column or encoding, in case the likely ones are wrong.
 * @param {Doubt} doubt
 * @returns {() => Choice} What is chosen there.
 */
function offerOthers(doubt) {
  const isEncoding = doubt.kind === "encoding";
  const values = isEncoding ? Object.keys(ENCODINGS) : doubt.columns.map((_, index) => String(index + 1));
  const name = (/** @type {string} */ value) =>
    isEncoding ? encodingName(value) : columnName(doubt, Number(value));
  const [first, second] = [select("doubt-first"), select("doubt-second")];
  for (const list of [first, second]) {
    list.replaceChildren(...values.map((value) => html("option", { value }, [name(value)])));
  }
  first.ariaLabel = isEncoding ? "Encoding" : "First end";
  [second.selectedIndex, second.hidden] = [1, isEncoding];
  part("doubt-other").hidden = values.length < 3;
  return () =>
    isEncoding
      ? { option: "encoding", value: first.value }
      : { option: "columns", value: `${first.value},${second.value}` };
}

/**
 * @param {string} fileName
 * @param {DoubtError} error
 * @returns {Promise<Choice | undefined>} Nothing, if the user gives up.
 */
export function ask(fileName, { message, doubt }) {
  const box = dialog("doubt");
  write("doubt-title", QUESTIONS[doubt.kind] ?? "How is the file meant?");
  write("doubt-cause", `${fileName}: ${capital(message)}.`);
  return new Promise((resolve) => {
    /** @type {Choice | undefined} */
    let chosen;
    const choose = (/** @type {Choice} */ choice) => {
      chosen = choice;
      box.close();
    };
    const buttons = doubt.choices.map((choice) => {
      const entry = html("button", { type: "button" }, [answer(choice, doubt)]);
      entry.onclick = () => choose(choice);
      return entry;
    });
    part("doubt-choices").replaceChildren(...buttons);
    const other = offerOthers(doubt);
    button("doubt-use").onclick = () => choose(other());
    button("doubt-cancel").onclick = () => box.close();
    box.onclose = () => resolve(chosen);
    box.showModal();
  });
}
