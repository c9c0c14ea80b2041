//! `play` through a pipe, its saved games, and `review`.

use serde_json::json;

use crate::{BRIDGE, Desk};

#[test]
fn a_person_plays_the_engine_with_typos_hints_and_undos() {
    let desk = Desk::new().with_file("g.txt", BRIDGE);
    let run = desk.pipe("play g.txt", "undo\ne9\nhelp\nhint\na--b\ne3\nundo\nquit\n");
    run.expect(
        0,
        &[
            "no move to take back",
            "no edge \"e9\"",
            "save [FILE]",
            "wins.",
            "Breaker plays",
            "already has e3",
            "Took back Maker's e3",
        ],
    );
    assert!(!run.out.contains("Saved"));
}

#[test]
fn two_people_play_and_the_review_finds_the_blunder() {
    let desk = Desk::new().with_file("g.txt", "s a\na t\na t\n");
    desk.pipe("play g.txt --human both", "e2\ne1\nsave lost.game\nquit\n")
        .expect(0, &["Breaker wins", "Saved the game in lost.game"]);
    let review = desk.run("review lost.game --json").json();
    let moves = json!([
        {"side": "maker", "item": "e2", "verdict": "blunder", "winning": ["e1"], "refutation": ["e1"], "ignored_threat": ["e1"]},
        {"side": "breaker", "item": "e1", "verdict": "keeps"},
    ]);
    assert_eq!((&review["moves"], &review["blunders"]), (&moves, &json!({"maker": 1, "breaker": 0})));
    desk.run("review lost.game").expect(0, &["BLUNDER: e1 would have won", "Maker: 1 blunder in 1 move"]);
    desk.run("review g.txt").expect(2, &["g.txt", "not a saved game"]);
}

#[test]
fn two_engines_play_and_the_starter_wins() {
    let desk = Desk::new();
    desk.run("play bridgit:6 --human none --first breaker --save end.game").expect(0, &["Breaker wins"]);
    assert_eq!(desk.run("review end.game --json").json()["blunders"], json!({"maker": 0, "breaker": 0}));
    assert_eq!(desk.run("solve end.game --json").json()["method"], "finished");
}

#[test]
fn the_end_of_input_saves_the_game_without_overwriting() {
    let desk = Desk::new().with_file("shannon-1.game", "mine").with_file("notes.txt", "mine");
    desk.pipe("play bridgit:3", "c3\nsave notes.txt\n")
        .expect(0, &["is not a saved game", "Saved the game in shannon-2.game"]);
    assert_eq!([desk.read("shannon-1.game"), desk.read("notes.txt")], ["mine", "mine"]);
    desk.pipe("play shannon-2.game", "undo\nquit\nn\n").expect(0, &["Took back Maker's c3"]);
    desk.run("moves shannon-2.game --maker c3 --bias 1,1 --first maker").expect(0, &["Maker wins with"]);
    for option in ["--bias 2,1", "--first breaker", "--breaker c3", "-s x2y2"] {
        desk.run(&format!("solve shannon-2.game {option}")).expect(2, &["contradicts the saved game"]);
    }
}

#[test]
fn a_saved_game_is_replaced_only_when_asked() {
    let desk = Desk::new();
    desk.pipe("play bridgit:3 --save m.game", "c3\nquit\n").expect(0, &["Saved the game in m.game"]);
    let saved = desk.read("m.game");
    desk.pipe("play bridgit:3 --save m.game", "quit\n").expect(2, &["holds a saved game"]);
    desk.pipe("play m.game", "undo\n").expect(0, &["Saved the game in shannon-1.game"]);
    assert_eq!(desk.read("m.game"), saved);
    desk.pipe("play m.game", "undo\nquit\ncancel\na1\nquit\ny\n").expect(0, &["Saved the game in m.game"]);
    desk.run("solve m.game --maker x1y1--x2y1").expect(0, &["Maker has 1 edge"]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_saves_the_game() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;

    let desk = Desk::new();
    let mut child =
        desk.command("play bridgit:3").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut keyboard, mut screen) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    keyboard.write_all(b"c3\n").unwrap();
    assert!(screen.any(|line| line.unwrap().contains("Breaker plays")));
    crate::interrupt(&child);
    assert!(screen.any(|line| line.unwrap().contains("Saved the game in shannon-1.game")));
    assert!(child.wait().unwrap().success());
    assert!(desk.read("shannon-1.game").contains("move maker c3"));
}

#[test]
fn lattices_are_drawn_with_coordinates() {
    let board = "
      a b c
      □   □
3   ■ · ● │ ■   3
2     ○ ║ ○     2
1   ■═══● · ■   1
      □   □
      a b c
";
    Desk::new().run("play bridgit:2 --maker a1,b2 --breaker c3").expect(0, &[board]);
}

#[test]
fn a_review_flags_moves_out_of_turn() {
    let record = "shannon-record 1\nboard bridgit:3\nmove maker a1\nmove maker c1\nmove maker e1\nend\n";
    let desk = Desk::new().with_file("g.game", record);
    desk.run("review g.game").expect(0, &["c1  OUT OF TURN", "2 out of turn", "won, but moved out of turn"]);
    let report = desk.run("review g.game --json").json();
    assert!(report["out_of_turn"]["maker"] == 2 && report["moves"][1]["out_of_turn"] == true);
    assert!(report["moves"][0]["out_of_turn"].is_null());
}

#[test]
fn saving_over_another_game_takes_another_name() {
    let record = "shannon-record 1\nboard bridgit:3\nmove maker a1\nend\n";
    let desk = Desk::new().with_file("g.game", record);
    desk.pipe("play bridgit:3", "c3\nsave g.game\nquit\n").expect(0, &["holds another game", "in g-2.game"]);
    assert!(desk.read("g.game") == record && desk.read("g-2.game").contains("move maker c3"));
}

#[test]
fn the_engine_says_when_its_move_is_unproved() {
    let play = |board| Desk::new().pipe(&format!("play {board} --human breaker --time-limit 0"), "").out;
    assert!(play("hex:11").contains("unproved") && !play("bridgit:4").contains("unproved"));
}

#[test]
fn a_hint_needs_no_certificate() {
    for board in ["hex:3 --bias 2,2", "hex:3 --swap"] {
        Desk::new().pipe(&format!("play {board} --human both"), "hint\n").expect(0, &["Hint: "]);
    }
}
