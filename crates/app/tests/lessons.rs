//! Lessons and puzzles, as a pupil goes through them.

use serde::Serialize;
use serde_json::{Value, json};
use shannon_app::{Call, EngineMove, View};
use shannon_game::Stopwatch;
use shannon_game::explain::{LESSONS, Step};

fn ask<C: Call<Reply: Serialize>>(question: Value) -> Value {
    json!(serde_json::from_value::<C>(question).unwrap().answer(&Stopwatch::new()).unwrap())
}

fn step(lesson: &str, index: usize) -> Step {
    LESSONS.iter().find(|it| it.name == lesson).unwrap().steps[index]
}

/// Plays a step until its task is settled. The pupil makes the moves that are given, and then follows the hints.
fn task_after(lesson: &str, index: usize, moves: &[&str]) -> Value {
    let (step, mut moves) = (step(lesson, index), moves.iter());
    let (mut record, overlays) = (step.record.to_string(), Vec::from_iter(step.overlay));
    let exercise = json!({ "lesson": lesson, "step": index });
    loop {
        let view = ask::<View>(json!({ "record": record, "exercise": exercise }));
        if view["task"]["outcome"] != "open" {
            return view["task"].clone();
        }
        let is_pupil = view["to_move"] == json!(step.pupil);
        let given = is_pupil.then(|| moves.next()).flatten();
        let question = json!({ "record": record, "overlays": overlays, "seconds": 0, "exercise": is_pupil.then_some(&exercise) });
        let hint = || ask::<EngineMove>(question)["move"].clone();
        let line = format!("\nmove {} {}", view["to_move"], given.map_or_else(hint, |name| json!(name)));
        let end = record.find("\nend\n").or(record.find("\ngraph\n")).unwrap();
        record.insert_str(end, &line.replace('"', ""));
    }
}

#[test]
fn every_step_shows_its_strategy_and_can_be_done() {
    for lesson in LESSONS {
        for (index, step) in lesson.steps.iter().enumerate() {
            let view = ask::<View>(json!({ "record": step.record }));
            assert!(step.overlay.is_none_or(|it| view["overlays"].as_array().unwrap().contains(&json!(it))));
            let task = task_after(lesson.name, index, &[]);
            assert!(task.is_null() || task["outcome"] == "done", "{} {index}: {task}", lesson.name);
        }
    }
}

#[test]
fn the_winners_are_those_that_the_texts_name() {
    for (lesson, winners) in [
        ("trees", "maker maker maker maker maker"),
        ("pairs", "maker maker maker maker"),
        ("brackets", "maker maker maker maker maker"),
        ("bias", "maker maker breaker maker maker"),
        ("percolation", "breaker breaker maker maker undecided"),
    ] {
        for (index, winner) in winners.split(' ').enumerate() {
            let view = ask::<View>(json!({ "record": step(lesson, index).record, "seconds": 60 }));
            assert_eq!(view["winner"].as_str().unwrap_or("undecided"), winner, "{lesson} {index}");
        }
    }
}

#[test]
fn another_move_than_the_one_asked_for_gets_a_nudge() {
    for (lesson, index, moves, nudge) in [
        ("brackets", 0, &["a1"][..], "touches a shore"),
        ("brackets", 1, &["b4"], "does not touch your component"),
        ("brackets", 1, &["o7"], "does not touch your component"),
        ("brackets", 2, &["h4"], "does not touch a shore"),
        ("pairs", 3, &["e5"], "needed a1, not e5"),
        ("trees", 4, &["b2", "b4", "b6", "f2", "f4", "f6"], "threw the win away"),
        ("bias", 0, &["b2"], "this turn is not enough"),
        ("percolation", 0, &["x5y5--x5y6"], "this turn is not enough"),
        ("percolation", 1, &["x5y5--x5y6"], "not an open edge"),
        ("percolation", 3, &["x50y5--x50y6", "x60y5--x60y6"], "no longer holds"),
    ] {
        let task = task_after(lesson, index, moves);
        assert!(
            task["outcome"] == "missed" && task["comment"].as_str().unwrap().contains(nudge),
            "{lesson} {index}: {task}"
        );
    }
}

#[test]
fn a_puzzle_is_judged_when_the_turn_is_lost_or_over() {
    for (moves, outcome) in [("", "open"), ("a1", "open"), ("a1 c1", "done"), ("b2", "missed")] {
        let lines: String = moves.split_whitespace().map(|name| format!("move maker {name}\n")).collect();
        let record =
            format!("shannon-record 1\nboard bridgit:2\nbias 2,2\ngiven breaker a3\nfirst maker\n{lines}end");
        let view = ask::<View>(json!({ "record": record, "exercise": { "puzzle": 0 }, "seconds": 60 }));
        assert_eq!(view["task"]["outcome"], outcome, "{moves}");
        assert_eq!(view["task"]["words"], "Find a winning turn for Maker.");
    }
}

#[test]
fn a_move_is_blamed_only_if_the_win_is_known_to_have_stood_before_it() {
    // The mistake is j6, which only a search shows.
    let moves = "o7 k7 g7 h6 c7 p6 i5 j4 n6 l6 k3 l2 j6 f6".split(' ').enumerate();
    let lines: String =
        moves.map(|(at, name)| format!("move {} {name}\n", ["maker", "breaker"][at / 2 % 2])).collect();
    let record = step("bias", 4).record.replace("end\n", &format!("{lines}end\n"));
    let task = &ask::<View>(json!({ "record": record, "exercise": { "lesson": "bias", "step": 4 } }))["task"];
    assert_eq!(task["comment"], "The win is gone: Breaker now wins with best play.");
}
