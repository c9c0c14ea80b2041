//! Infinite boards, balls, the secure game and response vectors.

use serde_json::{Value, json};

use crate::Desk;

#[test]
fn solve_cites_a_rule_or_is_undecided() {
    let desk = Desk::new();
    let answer = desk.run("solve percolation:tri --bias 2,2 --json").json();
    let turn = json!(["x0y0--x1y1", "x1y1--x2y2"]);
    assert_eq!(
        [&answer["winner"], &answer["method"], &answer["turn"]],
        [&json!("maker"), &json!("theorem"), &turn]
    );
    assert_eq!([&answer["vertices"], &answer["edges"]], [&Value::Null; 2]);
    desk.run("solve percolation:tri --bias 2,2 --first breaker").expect(3, &["undecided"]);
    desk.run("solve percolation:tri --bias 2,2 --breaker x1y1--x0y0").expect(3, &["undecided"]);
    desk.run("solve percolation:tri --bias 9,6 --first breaker")
        .expect(0, &["Winner: Breaker", "within this turn"]);
    desk.run("solve tri:40xinf --bias 3,5").expect(0, &["Winner: Maker", "·10^56", "a written argument"]);
}

#[test]
fn what_needs_a_whole_board_is_refused() {
    let desk = Desk::new();
    for board in ["percolation:honeycomb", "tri:infx3"] {
        for (command, cause) in [
            ("moves {}", "finite board"),
            ("census {}", "finite board"),
            ("convert {} --to json", "finite board"),
            ("solve {} --claim vertices", "finite board"),
            ("solve {} --method lehman", "finite board"),
            ("solve {} --certificate proof", "no certificate"),
            ("solve {} -s x1y1", "its own terminals"),
            ("solve {} --bias 1,1000001", "limit"),
            ("draw {} --overlay winning -o -", "finite board"),
            ("draw {} --overlay trees -o -", "finite board"),
            ("engine {} --strategy lehman", "finite board"),
            ("threshold {} --maker x1y1--x3y1,x1y1--x2y1", "no edge"),
        ] {
            desk.run(&command.replace("{}", board)).expect(2, &[cause]);
        }
        desk.pipe(&format!("verify {board} -"), "shannon-certificate 1\n").expect(1, &["infinite board"]);
    }
}

#[test]
fn two_engines_stop_and_their_game_is_reviewed_drawn_and_resumed() {
    let desk = Desk::new();
    desk.run("play percolation:square --human none")
        .expect(0, &["stop after 1000 moves", "Stopped after 1000"]);
    desk.run("play percolation:square --bias 4,2 --human none --max-moves 300 --save run")
        .expect(0, &["Stopped after 300"]);
    assert_eq!(desk.run("review run --json").json()["blunders"], json!({ "maker": 0, "breaker": 0 }));
    let last = desk.read("run").lines().rev().nth(1).unwrap().split(' ').nth(2).unwrap().to_string();
    let picture = desk.run("draw run -o -").out;
    assert!(
        picture
            .lines()
            .any(|line| line.contains(&format!("\"{last}\"")) && line.contains("class=\"breaker\""))
    );
    desk.run("play run --human none --max-moves 6 --save run").expect(0, &["Stopped after 6"]);
    assert_eq!(desk.read("run").matches("\nmove ").count(), 306);
    desk.run("play percolation:square --max-moves 5").expect(2, &["--human none"]);
}

#[test]
fn gtp_plays_far_from_the_origin() {
    let commands = "play w x1000001y-7--x1000000y-7\ngenmove b\nshowboard\nplay w x1000000y-7--x1000000y-6\nundo\nfinal_score\n";
    let run = Desk::new().pipe("engine percolation:square --first breaker", commands);
    run.expect(0, &["= x1000000y-7--x1000000y-6", "1000000", "? illegal move", "? cannot score"]);
}

#[test]
fn the_secure_game_names_the_condition_that_a_move_breaks() {
    let desk = Desk::new();
    let moves = "c3\nb4\nb4\nb4\nb4\nundo\nundo\nb4\nb4\nquit\nn\n";
    desk.pipe("play tri:7x3 --secure --human both", moves).expect(0, &["Maker, 2 moves left", "it is red"]);
    desk.pipe("play tri:7x3 --secure --human both", "c3\nm1\n").expect(0, &["Breaker wins", "not secure"]);
    let run = desk.pipe(
        "engine tri:7x2 --secure",
        "play w m1\nplay w e1\ngenmove b\nplay w l2\ngenmove b\ngenmove b\nplay w k3\n",
    );
    assert!(run.err.contains("Maker's turn") && run.err.contains("condition 2"), "{}", run.err);
    for (options, cause) in [
        ("--bias 2,2", "its own turns"),
        ("--first maker", "Breaker starts"),
        ("--method search", "its theorem"),
    ] {
        desk.run(&format!("solve tri:7x3 --secure {options}")).expect(2, &[cause]);
    }
    desk.run("solve square:4x4 --secure").expect(2, &["needs a board tri"]);
}

#[test]
fn a_response_vector_is_searched_certified_and_played() {
    let desk = Desk::new();
    assert_eq!(desk.run("solve tri:5x6 --response 2,5 --certificate proof --json").json()["winner"], "maker");
    desk.run("verify tri:5x6 proof --response 2,5").expect(0, &["Maker wins"]);
    desk.run("verify tri:5x6 proof --response 5,5").expect(1, &["Rejected"]);
    desk.run("solve tri:5x6 --response 2,5 --bias 3,5").expect(2, &["2 numbers", "3 moves"]);
    desk.run("solve tri:5x6 --response 0,5").expect(2, &["from 1 up"]);
    let after_one = "box:3x2 --response 1,2 --maker e1 --moves-left 1";
    assert_eq!(desk.run(&format!("moves {after_one} --json")).json()["winning"], json!(["pass"]));
    desk.pipe(&format!("engine {after_one}"), "genmove b\n").expect(0, &["= pass"]);
}
