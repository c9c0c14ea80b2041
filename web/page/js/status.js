// What is above and below the board: whose move it is, and the buttons that steer the game.

import { button, part, write } from "./dom.js";
import { cutAt, redone, undone } from "./match.js";
import { setting, title } from "./record.js";
import { settings } from "./settings.js";
import { capital, count } from "./words.js";

/** @import { View } from "./api.js" */
/** @import { Table } from "./table.js" */

/** @param {Table} table */
export function wireStatus(table) {
  button("undo").onclick = () => table.goTo(undone(table.match));
  button("redo").onclick = () => table.goTo(redone(table.match));
  button("hint").onclick = () => table.askHint();
  button("pass").onclick = () => table.play("pass");
  button("swap").onclick = () => table.play("swap");
  button("stop").onclick = () => table.stop();
  button("resume").onclick = () => table.resume();
  button("again").onclick = () => table.show(rematch(table));
}

/** @param {Table} table */
function rematch({ match }) {
  return { ...cutAt(match, 0), id: crypto.randomUUID() };
}

/**
 * @param {Table} table
 * @param {View} view
 */
export function showStatus(table, view) {
  const { match, activity, isUsersTurn, isOver } = table;
  const side = (isOver && view.winner) || view.to_move;
  part("game").dataset["side"] = side;
  part("game").classList.toggle("users-turn", isUsersTurn);
  const turns = [setting(match.record, "bias") ?? "1,1", setting(match.record, "response") ?? "1"];
  part("game").classList.toggle("long-turns", turns.join() !== "1,1,1");
  write("headline", headline(table, view));
  write("task", task(table, view));
  write("game-title", title(match.record) + (match.engine.length > 0 ? ` · ${match.level}` : ""));
  write("remark", remark(table));
  button("undo").disabled = undone(match) === match.at;
  button("redo").disabled = table.isAtEnd;
  button("hint").disabled = !isUsersTurn;
  button("hint").hidden = isOver || match.engine.length === 2;
  button("pass").hidden = !(isUsersTurn && view.may_pass);
  button("swap").hidden = !(isUsersTurn && view.may_swap);
  button("stop").hidden = activity === "idle";
  button("resume").hidden = !(table.isEnginesTurn && activity === "idle");
  button("again").hidden = !isOver;
}

/**
 * @param {Table} table
 * @param {View} view
 */
function headline({ match, activity, isOver, isUsersTurn }, view) {
  const [side, isAlone] = [capital(view.to_move), match.engine.length === 1];
  if (isOver && view.winner) {
    return isAlone && !match.engine.includes(view.winner) ? "You win!" : `${capital(view.winner)} wins`;
  }
  const left = view.moves_left > 1 ? `, ${count(view.moves_left, "move")} left` : "";
  if (activity === "thinking") return `${side} is thinking…`;
  return (isUsersTurn && isAlone ? "Your move" : `${side} to move`) + left;
}

/**
 * @param {Table} table
 * @param {View} view
 */
function task({ match, isOver }, view) {
  if (isOver)
    return view.winner === "maker" ? `Maker has joined ${view.goal}.` : "Breaker has cut every way across.";
  const isAlone = match.engine.length === 1;
  const isMaker = isAlone ? match.engine[0] === "breaker" : view.to_move === "maker";
  const [who, claims] = isMaker
    ? ["Maker", `to join ${view.goal}`]
    : ["Breaker", `to stop Maker joining ${view.goal}`];
  return isAlone
    ? `You are ${who}: claim ${view.items} ${claims}.`
    : `${who} claims ${view.items} ${claims}.`;
}

/**
 * The recent moves that the remark speaks of.
 * @param {Table} table
 */
export function mentioned(table) {
  const words = remark(table).split(/[,;.]?(?: |$)/);
  const recent = table.match.record.moves.slice(0, table.match.at).slice(-4);
  return recent.map(({ item }) => item).filter((item) => words.includes(item));
}

/**
 * The hint, or else what there is to say about the last turn.
 * @param {Table} table
 */
function remark({ match, hint, blunders }) {
  if (hint) return `Hint: ${hint.reason}`;
  // The reasons would give a hidden verdict away.
  if (!settings.verdict && settings.why === "none") return "";
  const moves = match.record.moves.slice(0, match.at);
  const start = moves.findLastIndex(({ side }) => side !== moves.at(-1)?.side) + 1;
  const sentences = moves.flatMap(({ item }, index) => {
    const isNews = index >= start || (index === start - 1 && start in match.reasons);
    const reason = index >= start ? match.reasons[index] : undefined;
    const blunder =
      isNews && settings.verdict && blunders.includes(index) ? `${item} threw the win away.` : "";
    return [reason, blunder].filter(Boolean);
  });
  return sentences.slice(-3).join(" ");
}
