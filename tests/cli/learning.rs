//! Retrying, reviewing, the fastest win, varied play and puzzles.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::Desk;

const GAME: &str = include_str!("../../examples/lost.sgf");

fn desk() -> Desk {
    Desk::new().with_file("lost.sgf", GAME)
}

#[test]
fn every_command_takes_a_game_after_so_many_moves() {
    let desk = desk().with_file("short.sgf", "(;FF[4]GM[11]SZ[3];B[a1];W[a2])");
    for command in [
        "solve GAME --json",
        "moves GAME",
        "review GAME",
        "convert GAME --to record",
        "draw GAME -o -",
        "threshold GAME --json",
        "puzzles GAME",
    ] {
        let [rewound, short] =
            ["lost.sgf --after 2", "short.sgf"].map(|game| desk.run(&command.replace("GAME", game)));
        assert_eq!((rewound.code, rewound.out), (0, short.out), "{command}");
        desk.run(&command.replace("GAME", "lost.sgf --after 10"))
            .expect(2, &["--after: the game has 9 moves"]);
    }
    desk.run("solve lost.sgf --after 2 --certificate proof").expect(0, &["Winner: Maker"]);
    desk.run("verify lost.sgf --after 2 proof").expect(0, &[]);
    desk.pipe("engine lost.sgf --after 1", "play w a2\nplay b a1\n").expect(0, &["= \n\n? illegal move"]);
    desk.run("solve hex:3 --after 1").expect(2, &["--after", "not a saved game"]);
}

#[test]
fn a_retry_leaves_the_lost_game_as_it_was() {
    let desk = desk();
    let retry = desk.pipe("play lost.sgf --after 1", "b2\nsave\nquit\n");
    retry.expect(0, &["Breaker> ", "Saved the game in lost-2.sgf"]);
    assert_eq!(desk.read("lost.sgf"), GAME);
    assert_eq!(desk.run("review lost-2.sgf --json").json()["moves"][1]["verdict"], "keeps");
}

#[test]
fn a_review_says_what_each_side_overlooked() {
    let desk = desk();
    desk.run("review lost.sgf")
        .expect(0, &["; Breaker refutes it with b2", "misses a win at once with", "1 missed win"]);
    let moves = &desk.run("review lost.sgf --json").json()["moves"];
    assert_eq!(moves[0]["refutation"], json!(["b2"]));
    assert!(moves[6]["missed_win"].is_array() && moves[6]["verdict"] == "keeps", "{moves}");

    let doomed = "shannon-record 1\nboard hex:2x3\nmove maker a1\nmove breaker b1\nmove maker b2\nend\n";
    desk.pipe("review -", doomed)
        .expect(0, &["already lost; ignores the threat of a2", "0 blunders", "1 ignored threat"]);
}

#[test]
fn annotated_sgf_replaces_only_an_earlier_review() {
    let desk = desk().with_file("other.sgf", GAME);
    for _ in 0..2 {
        desk.run("review lost.sgf --sgf notes.sgf").expect(0, &["BLUNDER"]);
    }
    assert_eq!(desk.run("review notes.sgf").out, desk.run("review lost.sgf").out);
    desk.run("review lost.sgf --sgf other.sgf").expect(2, &["other.sgf", "it exists"]);
    desk.run("review notes.sgf --sgf ./notes.sgf").expect(2, &["under review"]);
    desk.pipe("review - --sgf new.sgf", "shannon-record 1\nboard bridgit:2\nend\n")
        .expect(2, &["--sgf", "Hex"]);
    assert!(desk.read("other.sgf") == GAME && !desk.path("new.sgf").exists());
}

#[test]
fn the_fastest_win_is_given_or_undecided() {
    let desk = Desk::new();
    let answer = desk.run("solve hex:3 --fastest --json").json();
    assert_eq!((&answer["turns"], &answer["move"]), (&json!(3), &json!("b2")));
    desk.run("solve hex:3 --fastest").expect(0, &["Maker can force the win in 3 turns"]);
    desk.run("solve bridgit:9 --fastest --node-limit 100")
        .expect(3, &["Winner: whoever", "undecided; Maker needs at least"]);
    desk.run("solve bridgit:9 --fastest --time-limit 0 --json")
        .expect(3, &[r#""turns":null"#, r#""winner":"maker""#]);
}

#[test]
fn a_carrier_is_drawn_or_said_to_be_missing() {
    let desk = Desk::new();
    let plain = |board| desk.run(&format!("draw {board} -o -")).out;
    let found = desk.run("draw hex:4 --overlay carrier -o -");
    assert!(found.code == 0 && found.out.len() > plain("hex:4").len());
    let missing = desk.run("draw hex:9 --overlay carrier --node-limit 10 -o -");
    assert!(missing.code == 3 && missing.err.contains("no carrier") && missing.out == plain("hex:9"));
}

#[test]
fn an_engine_varies_and_wavers_when_asked_and_repeats_with_a_seed() {
    let desk = Desk::new();
    let openings =
        |options: &str| desk.pipe(&format!("engine hex:3 {options}"), "reg_genmove b\n".repeat(100)).out;
    let count = |options| openings(options).split_whitespace().collect::<HashSet<_>>().len() - 1;
    assert_eq!(["", "--vary --seed 1", "--level easy --seed 1"].map(count), [1, 5, 4]);
    assert!(
        openings("--vary --seed 2") == openings("--vary --seed 2")
            && openings("--vary") != openings("--vary")
    );
}

#[test]
fn a_node_limit_ends_each_search_and_gives_the_same_game_again() {
    let desk = Desk::new();
    for command in ["solve", "moves", "threshold --p 2"] {
        let bias = if command.contains("--p") { "" } else { "--bias 2,2" };
        desk.run(&format!("{command} square:8x6 {bias} --node-limit 100")).expect(3, &[]);
    }
    let sweep = "sweep tri --m 7 --n 4 --p 2 --q 3 --first maker --out table.csv --node-limit 100";
    desk.run(sweep).expect(3, &["undecided 1"]);
    let [first, second] = [0, 1].map(|_| desk.run("play hex:7 --human none --node-limit 20 --seed 1"));
    first.expect(0, &["unproved", " wins: "]);
    assert_eq!(first.out, second.out);
}

#[test]
fn each_puzzle_can_be_put_to_the_solver() {
    let desk = Desk::new();
    for board in ["bridgit:4", "hex:4", "bridgit:3 --bias 2,1 --first breaker"] {
        let run = desk.run(&format!("puzzles {board} --count 4 --seed 7 --prompt"));
        assert_eq!((run.code, run.out.lines().count()), (0, 4));
        for line in run.out.lines() {
            let puzzle: Value = serde_json::from_str(line).unwrap();
            let option =
                |side| puzzle[side].as_array().unwrap().iter().map(move |item| format!(" --{side} {item}"));
            let claims: String = option("maker").chain(option("breaker")).collect();
            let board = board.trim_end_matches(" --first breaker");
            let moves =
                desk.run(&format!("moves {board} --json --first {}{claims}", puzzle["to_move"])).json();
            assert_eq!(moves["winning"], puzzle["winning"]);
            assert!(puzzle["difficulty"].is_number() && puzzle["prompt"].is_string());
        }
    }
}

#[test]
fn too_few_puzzles_are_told_of() {
    let desk = Desk::new();
    let run = desk.run("puzzles hex:2 --count 1000 --json");
    assert!(
        run.code == 3 && run.err.contains(&format!("found {} puzzles", run.out.lines().count())),
        "{}",
        run.err
    );
    desk.run("puzzles percolation:square").expect(2, &["infinite"]);
}

#[test]
fn a_review_leaves_the_rest_of_a_long_game_undecided_once_its_time_is_up() {
    let desk = Desk::new();
    desk.run("play bridgit:150 --human none --strategy random --seed 1 --save long.game").expect(0, &[]);
    let review = desk.run("review long.game --time-limit 0 --json").json();
    let moves = review["moves"].as_array().unwrap();
    assert!(moves[0]["verdict"] != "undecided" && moves[moves.len() - 1]["verdict"] == "undecided");
}
