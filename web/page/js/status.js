// What is above and below the board: whose move it is, and the buttons that steer the game.

import { button, part, write } from "./dom.js";
import { cutAt, earliest, isPuzzle, redone, undone } from "./match.js";
import { title } from "./record.js";
import { settings } from "./settings.js";
import { newId } from "./shelf.js";

/** @import { View } from "./api.js" */
/** @import { Table } from "./table.js" */

/** @param {Table} table */
export function wireStatus(table) {
  button("undo").onclick = () => table.goTo(undone(table.latest));
  button("redo").onclick = () => table.goTo(redone(table.latest));
  button("hint").onclick = () => table.askHint();
  button("pass").onclick = () => table.play("pass");
  button("swap").onclick = () => table.play("swap");
  button("stop").onclick = () => table.stop();
  button("resume").onclick = () => table.resume();
  button("again").onclick = () => table.open({ ...cutAt(table.match, earliest(table.match)), id: newId() });
}

/**
 * @param {Table} table
 * @param {View} view
 */
export function showStatus(table, view) {
  const [{ match, activity, isUsersTurn, isOver }, { says }] = [table, view];
  part("game").dataset["side"] = (isOver && says.winner) || view.to_move;
  part("game").classList.toggle("users-turn", isUsersTurn);
  write("headline", activity === "thinking" ? says.thinking : says.headline);
  write("task", says.task);
  write("game-title", title(match.record) + (match.engine.length > 0 ? ` · ${match.level}` : ""));
  showRemark(remarks(table));
  button("undo").disabled = undone(match) === match.at;
  button("redo").disabled = table.isAtEnd;
  button("hint").disabled = !isUsersTurn || isPuzzle(match);
  button("pass").hidden = !(isUsersTurn && view.may_pass);
  button("swap").hidden = !(isUsersTurn && view.may_swap);
  button("resume").hidden = !(table.isEnginesTurn && activity === "idle");
  button("again").hidden = !isOver;
}

/**
 * The recent moves that the remark speaks of.
 * @param {Table} table
 */
export function mentioned(table) {
  const words = (part("remark").textContent ?? "").split(/[,;.]?(?: |$)/);
  const recent = table.match.record.moves.slice(0, table.match.at).slice(-4);
  return recent.map(({ item }) => item).filter((item) => words.includes(item));
}

/**
 * The hint, or else what there is to say about the last turn.
 * @param {Table} table
 */
function remarks({ match, hint, view }) {
  if (hint) return [`Hint: ${hint.reason}`];
  // The reasons would give a hidden verdict away.
  if (!settings.verdict && settings.why === "none") return [];
  const moves = match.record.moves.slice(0, match.at);
  const start = moves.findLastIndex(({ side }) => side !== moves.at(-1)?.side) + 1;
  const sentences = moves.flatMap((_, index) => {
    const isNews = index >= start || (index === start - 1 && start in match.reasons);
    return [index >= start && match.reasons[index], isNews && settings.verdict && view?.says.blunders[index]];
  });
  return sentences.flatMap((sentence) => sentence || []).slice(-3);
}

/**
 * Shows as many of the last sentences as fit.
 * @param {string[]} sentences
 */
function showRemark(sentences) {
  write("remark", sentences.join(" "));
  if (sentences.length > 1 && part("remark").scrollHeight > part("remark").clientHeight)
    showRemark(sentences.slice(1));
}
