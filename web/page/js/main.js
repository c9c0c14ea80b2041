// Puts the page together, and switches between the game and the editor.

import * as api from "./api.js";
import { Board } from "./board.js";
import { button, dialog, part } from "./dom.js";
import { Editor } from "./editor.js";
import { rescaled } from "./graph.js";
import { lastMatch } from "./keeping.js";
import { unpack } from "./match.js";
import { showMoves, wireMoves } from "./moves.js";
import { complain, dismissError, notify } from "./notice.js";
import { followLink, wireOpening } from "./opening.js";
import { showOptions, wireOptions } from "./options.js";
import { writeRecord } from "./record.js";
import { settings } from "./settings.js";
import { Setup } from "./setup.js";
import { download, wireSharing } from "./sharing.js";
import { newId } from "./shelf.js";
import { wireShortcuts } from "./shortcuts.js";
import { mentioned, showStatus, wireStatus } from "./status.js";
import { load, store } from "./storage.js";
import { Table } from "./table.js";
import { Tutor } from "./tutor.js";
import { showWhy, wireWhy } from "./why.js";

/** @import { Drawing } from "./keeping.js" */
/** @import { Match } from "./match.js" */
/** @import { Doors } from "./opening.js" */

const FIRST_GAME = "shannon-record 1\nboard bridgit:5\nbias 1,1\nfirst maker\nend\n";

const table = new Table(lastMatch() ?? unpack({ record: FIRST_GAME, engine: ["breaker"], level: "easy" }));
const board = new Board({ claim: (name) => table.play(name), pan: (window) => void table.pan(window) });
const editor = new Editor();
const tutor = new Tutor(table, play);
const setup = new Setup(() => editor.graph, play);
/** @type {Doors} */
const doors = { play, edit, learn: (lesson, step) => tutor.start(lesson, step) };

/** @param {boolean} isShown */
function showEditor(isShown) {
  if (part("editor").hidden === isShown) scrollTo(0, 0);
  part("editor").hidden = !isShown;
  part("game").hidden = button("share").disabled = isShown;
  store("sessionStorage", "1.editing", isShown);
  if (isShown) editor.fit();
}

/** @param {Match} match */
function play(match) {
  showEditor(false);
  table.open(match);
  part("board").focus({ preventScroll: true });
}

/**
 * @param {Drawing} drawing
 * @param {string[]} notes
 */
function edit(drawing, notes) {
  dismissError();
  showEditor(true);
  editor.load(drawing, notes);
}

async function editBoard() {
  const { graph } = await api.open(new Blob([writeRecord(table.match.record, 0)]), "");
  if (graph) edit({ id: newId(), graph: rescaled(graph) }, []);
  else notify("An endless board cannot be copied.");
}

table.addEventListener("change", () => {
  const { view, activity } = table;
  part("game").dataset["activity"] = activity;
  // What is on the screen stays until the next position has come.
  if (!view || activity === "loading") return;
  tutor.show();
  for (const show of [showStatus, showWhy, showMoves, showOptions]) show(table, view);
  // Hex has its coordinates round the board.
  const named =
    settings.labels === "none" && view.items !== "cells" && !view.is_endless ? mentioned(table) : [];
  board.show(view, { game: table.opened, hint: table.hint?.move, named });
});

for (const wire of [wireStatus, wireWhy, wireMoves, wireOptions, wireSharing]) wire(table);
wireOpening(doors);
wireShortcuts();

button("help").onclick = () => dialog("helping").showModal();
button("edit").onclick = () => showEditor(true);
button("editor-close").onclick = () => showEditor(false);
button("editor-play").onclick = () => setup.open("own");
button("editor-save").onclick = () => download(new Blob([JSON.stringify(editor.graph)]), "graph.json");
button("editor-take").onclick = () => editBoard().catch(complain);
for (const box of document.querySelectorAll("dialog")) {
  box.querySelector(".close")?.addEventListener("click", () => box.close());
}

showEditor(load("sessionStorage", "1.editing") === true);
if (table.match.exercise) await tutor.load().catch(complain);
if (!(await followLink(doors).catch(complain))) table.refresh();
