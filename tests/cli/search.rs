//! Search and its limits, on every command that may search.

use serde_json::json;

use crate::Desk;

/// Far beyond any search.
const HARD: &str = "tri:9x6 --bias 2,3";

#[test]
fn a_biased_game_is_solved_and_its_proof_verified() {
    let desk = Desk::new();
    let answer = desk.run("solve square:5x4 --bias 2,2 --method search --certificate proof --json").json();
    assert_eq!([&answer["winner"], &answer["method"]], ["maker", "search"]);
    assert!(answer["outcome"].is_null());
    let moves = desk.run("moves square:5x4 --bias 2,2 --threads 1 --json").json();
    assert!(moves["winning"].as_array().unwrap().contains(&answer["move"]));
    let verdict = desk.run("verify square:5x4 proof --bias 2,2 --json").json();
    assert_eq!([&verdict["winner"], &verdict["basis"]], ["maker", "proof"]);
    desk.run("verify square:5x4 proof --bias 2,3").expect(1, &[]);
}

#[test]
fn a_limit_leaves_the_answer_undecided() {
    let desk = Desk::new();
    let run = desk.run(&format!("solve {HARD} --time-limit 0.05 --certificate proof"));
    run.expect(3, &["Winner: undecided", "stopped"]);
    assert!(run.err.contains("no certificate") && !desk.path("proof").exists());
    desk.run(&format!("solve {HARD} --memory-limit 2M --certificate proof")).expect(3, &["memory limit"]);
    desk.run("solve hex:11 --certificate proof --time-limit 0")
        .expect(3, &["Maker wins by a theorem", "no certificate"]);
    desk.run(&format!("moves {HARD} --time-limit 0.05")).expect(3, &["Undecided for Maker"]);
    for method in ["auto", "search"] {
        desk.run(&format!("solve tri:700x700 --bias 30,40 --method {method}"))
            .expect(3, &["one search takes 512"]);
    }
}

#[test]
fn a_turn_may_be_under_way_and_its_winning_moves_are_named() {
    let desk = Desk::new().with_file("path", "s a\na b\nb t\n");
    let answer = desk.run("solve path --bias 3,2 --certificate proof --json").json();
    assert_eq!((&answer["turn"], &answer["move"]), (&json!(["e1", "e2", "e3"]), &json!("e1")));
    desk.run("solve path --bias 3,2").expect(0, &["within this turn", "Turn:   e1 (s -- a), e2"]);
    let answer = desk.run("solve path --bias 3,2 --moves-left 2 --json").json();
    assert_eq!((&answer["winner"], &answer["turn"]), (&json!("breaker"), &json!(null)));
    desk.run("verify path proof --bias 3,2 --moves-left 2").expect(1, &["one move more"]);
    desk.run("solve path --bias 3,2 --moves-left 4").expect(2, &["--moves-left", "a whole turn is 3"]);

    let record = desk.run("convert path --bias 3,2 --moves-left 2 --to record").out;
    let desk = desk.with_file("game", &record);
    desk.run("solve game --moves-left 2 --first maker").expect(0, &["with 2 moves left", "Winner: Breaker"]);
    desk.run("solve game --moves-left 1").expect(2, &["--moves-left", "contradicts"]);
}

#[test]
fn threshold_gives_the_bounds_for_each_p() {
    let desk = Desk::new();
    let rows = [(1, json!(1), json!(2)), (2, json!(null), json!(null))];
    let rows = rows.map(|(p, up_to, from)| json!({"p": p, "maker_up_to": up_to, "breaker_from": from}));
    assert_eq!(desk.run("threshold tri:4x3 --p 1..2 --json").json(), json!({ "rows": rows }));
    desk.run("threshold tri:4x3 --p 1..2").expect(0, &["Breaker wins at q ≥ 2", "Maker wins at every q"]);
    desk.run("threshold tri:40x30 --p 2 --time-limit 0").expect(3, &["q ≤ 2; q = 3..7 is undecided"]);
    for (options, cause) in [
        ("--p 3..1", "backward"),
        ("--p 0..1", "at least one"),
        ("--p 1..99999", "limit"),
        ("--bias 2,2", "give --p"),
    ] {
        desk.run(&format!("threshold tri:4x3 {options}")).expect(2, &[cause]);
    }
}

#[test]
fn bad_limits_are_refused() {
    let desk = Desk::new();
    for (option, hint) in [
        ("--time-limit -1", "seconds"),
        ("--time-limit nan", "seconds"),
        ("--time-limit 5m", "seconds"),
        ("--memory-limit 512", "with its unit"),
        ("--memory-limit lots", "such as 500M"),
        ("--threads 0", "1..=1024"),
    ] {
        desk.run(&format!("solve bridgit:2 {option}")).expect(2, &[hint]);
    }
    for option in [
        "--time-limit 1e300",
        "--memory-limit 1.5GiB",
        "--memory-limit .5G",
        "--memory-limit '64 mb'",
        "--memory-limit 9999999999T",
    ] {
        desk.run(&format!("solve tri:4x3 --bias 2,3 {option}")).expect(0, &["Winner"]);
    }
}

#[test]
fn a_hard_game_is_played_and_reviewed_within_the_limits() {
    let desk = Desk::new();
    desk.run(&format!("play {HARD} --human none --time-limit 0.01 --save game")).expect(0, &["wins"]);
    let run = desk.run("review game --time-limit 0.2 --json");
    assert_eq!((run.code, run.json()["moves"][0]["verdict"].as_str()), (3, Some("undecided")));
    assert_eq!(run.json()["moves"].as_array().unwrap().last().unwrap()["verdict"], "keeps");
    let run =
        desk.pipe(&format!("engine {HARD} --strategy search --time-limit 0.01"), "genmove b\ngenmove b\n");
    assert_eq!(run.out.lines().filter(|line| line.len() > 2 && line.starts_with("= ")).count(), 2);
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_leaves_the_answer_undecided() {
    use std::process::Stdio;
    use std::{fs, thread, time::Duration};

    let desk = Desk::new();
    let mut command = desk.command(&format!("solve {HARD} --threads 1 --time-limit 600 --json"));
    let child = command.stdout(Stdio::piped()).spawn().unwrap();
    // The search has begun once the program has had 30 ticks of the processor.
    let stat = || fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
    while stat().split(' ').nth(13).unwrap().parse::<u64>().unwrap() < 30 {
        thread::sleep(Duration::from_millis(5));
    }
    crate::interrupt(&child);
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(3));
    assert!(String::from_utf8(output.stdout).unwrap().contains("\"winner\":null"));
}
