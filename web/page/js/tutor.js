// The card of a lesson or a puzzle. The engine has the lessons, and judges the pupil's moves.

import * as api from "./api.js";
import { button, dialog, html, part, write } from "./dom.js";
import { cutAt, earliest, opponent, unpack } from "./match.js";
import { complain } from "./notice.js";
import { changeSettings } from "./settings.js";
import { newId } from "./shelf.js";

/** @import { Lesson } from "./api.js" */
/** @import { Match } from "./match.js" */
/** @import { Table } from "./table.js" */

export class Tutor {
  #table;
  #play;
  /** @type {Lesson[]} */
  #lessons = [];

  /**
   * @param {Table} table
   * @param {(match: Match) => void} play
   */
  constructor(table, play) {
    this.#table = table;
    this.#play = play;
    button("learn").onclick = () => this.load().then(() => dialog("lessons").showModal(), complain);
    button("lesson-back").onclick = () => this.#turn(-1);
    button("lesson-next").onclick = () => this.#turn(1);
    button("lesson-retry").onclick = () => this.#turn(0);
    button("lesson-close").onclick = () => this.#leave();
  }

  async load() {
    if (this.#lessons.length > 0) return;
    this.#lessons = await api.lessons();
    const entries = this.#lessons.map(({ name, title, summary }) => {
      const entry = html("button", { type: "button" }, [title, html("small", {}, [summary])]);
      entry.onclick = () => {
        dialog("lessons").close();
        void this.start(name, 0);
      };
      return entry;
    });
    entries[0]?.setAttribute("autofocus", "");
    part("lesson-list").replaceChildren(...entries);
  }

  /**
   * @param {string} lesson
   * @param {number} index
   */
  async start(lesson, index) {
    await this.load();
    const step = this.#named(lesson)?.steps[index];
    if (!step)
      throw new Error(
        this.#named(lesson) ? "this link names no step of that lesson" : "this link names no lesson",
      );
    changeSettings({ why: step.overlay?.replace("forests", "trees") ?? "none" });
    const match = unpack({ record: step.record, engine: [opponent(step.pupil)] });
    this.#play({ ...match, exercise: { lesson, step: index, since: match.at } });
  }

  /** @param {string | undefined} name */
  #named(name) {
    return this.#lessons.find((lesson) => lesson.name === name);
  }

  /** @param {number} steps */
  #turn(steps) {
    const match = this.#table.latest;
    const { lesson, step = 0 } = match.exercise ?? {};
    if (lesson && this.#named(lesson)?.steps[step + steps]) void this.start(lesson, step + steps);
    else if (steps === 0) this.#play({ ...cutAt(match, earliest(match)), id: newId() });
    else this.#leave();
  }

  /** After a puzzle, the engine takes the other side. */
  #leave() {
    const { latest: match, view } = this.#table;
    const solver = match.record.moves[earliest(match)]?.side ?? view?.to_move ?? "maker";
    const engine = match.exercise?.lesson ? match.engine : [opponent(solver)];
    this.#table.show({ ...match, engine, exercise: undefined });
  }

  show() {
    const { match, view } = this.#table;
    const [lesson, step = 0] = [this.#named(match.exercise?.lesson), match.exercise?.step];
    const { words = "", outcome = "done", comment = "" } = view?.task ?? {};
    const wasHidden = part("lesson").hidden;
    part("lesson").hidden = !match.exercise;
    write("lesson-title", lesson?.title ?? "Puzzle");
    write("lesson-count", lesson ? `${step + 1} of ${lesson.steps.length}` : "");
    write("lesson-text", lesson?.steps[step]?.text ?? "");
    write("lesson-task", words);
    write("lesson-comment", comment);
    write("lesson-next", !lesson ? "Play on" : step + 1 < lesson.steps.length ? "Next" : "Finish");
    part("lesson").dataset["outcome"] = outcome;
    button("lesson-back").hidden = !lesson;
    button("lesson-back").disabled = step === 0;
    button("lesson-retry").hidden = outcome === "done" || !comment;
    button("lesson-next").classList.toggle("primary", outcome === "done");
    // On a phone this makes room for the board.
    if (wasHidden) part("lesson").scrollIntoView({ block: "start" });
  }
}
