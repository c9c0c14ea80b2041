//! The crossing theorems, the response games and `audit`.

use serde_json::json;

use crate::Desk;

#[test]
fn a_theorem_is_cited_certified_and_verified_on_the_converted_board() {
    let desk = Desk::new();
    desk.run("solve tri:40x6 --bias 5,5").expect(0, &["Winner: Maker", "p ≥ q and N ≥ q+1", "Wallwork"]);
    assert_eq!(desk.run("solve tri:40x6 --bias 5,5 --certificate proof --json").json()["method"], "theorem");
    let json = desk.run("convert tri:40x6 --to json").out;
    let desk = desk.with_file("board.json", &json);
    let verdict = desk.run("verify board.json proof --bias 5,5 --json").json();
    assert_eq!((&verdict["winner"], &verdict["basis"]), (&json!("maker"), &json!("theorem")));
    assert_eq!(verdict["assumptions"].as_array().unwrap().len(), 2);
    desk.run("verify board.json proof --bias 6,6").expect(1, &["too narrow"]);
    desk.run("solve tri:40x6 --bias 6,6 --method theorem").expect(2, &["no theorem applies", "N ≥ q+1"]);

    desk.run("solve tri:9x9 --bias 1,3 --certificate peeled").expect(0, &["peeling"]);
    assert_eq!(desk.run("verify tri:9x9 peeled --bias 1,3 --json").json()["basis"], "proof");
    desk.run("solve bridgit:9 --bias 2,2 --method theorem --certificate none").expect(2, &["no certificate"]);
}

#[test]
fn each_assumption_names_a_claim_that_is_stated_in_lean() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/proofs/Statements.lean");
    let (desk, statements) = (Desk::new(), std::fs::read_to_string(path).unwrap());
    for (game, count) in [("tri:40x6 --bias 5,5", 2), ("box:2000x8 --bias 1,2", 1)] {
        desk.run(&format!("solve {game} --certificate proof")).expect(0, &[]);
        let verify = format!("verify {}", game.replacen(' ', " proof ", 1));
        let verdict = desk.run(&format!("{verify} --json")).json();
        let assumptions = verdict["assumptions"].as_array().unwrap();
        assert_eq!(assumptions.len(), count);
        for assumption in assumptions.iter().map(|assumption| assumption.as_str().unwrap()) {
            desk.run(&verify).expect(0, &[&format!("Trusts: {assumption}")]);
            let (_, theorem) = assumption.trim_end_matches(')').split_once("Lean as Crossing.").unwrap();
            let claim = theorem[..1].to_uppercase() + &theorem[1..];
            assert!(statements.contains(&format!("\ndef {claim} : Prop :=")), "{claim}");
        }
    }
}

#[test]
fn a_reason_says_if_it_has_only_a_written_proof() {
    for (game, argument, is_written) in [
        ("box:2000x8 --bias 1,2", "box game", false),
        ("tri:5x96 --bias 2,3", "blocks", false),
        ("tri:5x200 --bias 2,3 --breaker c3", "blocks", true),
        ("tri:5x200 --bias 2,3 --moves-left 1", "blocks", true),
        ("tri:5xinf --bias 2,3", "blocks", true),
    ] {
        let run = Desk::new().run(&format!("solve {game} --method theorem"));
        run.expect(0, &[argument]);
        assert_eq!(run.out.contains("(a written argument)"), is_written, "{game}");
    }
}

#[test]
fn the_audit_passes_and_the_papers_failures_can_be_replayed() {
    let desk = Desk::new();
    desk.run("audit").expect(0, &["Joins:  57 checked, 0 failed", "that is p+3", "The audit passed."]);
    let run = desk.run("audit --paper");
    run.expect(1, &["bracket 8 joins bracket D by its third edge", "a gate is missing"]);
    let replays = run.out.lines().filter_map(|line| line.strip_prefix("Replay: shannon "));
    let moves =
        run.out.lines().filter(|line| line.starts_with("Then:")).filter_map(|line| line.rsplit(' ').next());
    let replayed = replays.zip(moves).map(|(command, item)| desk.pipe(command, format!("{item}\nquit\nn\n")));
    assert_eq!(replayed.inspect(|run| run.expect(0, &[" plays "])).count(), 3);
}

#[test]
fn the_audit_reads_a_file() {
    let stars = "shannon-brackets 1\nlattice square\nbracket star N E S W\n";
    let desk = Desk::new().with_file("stars", stars).with_file("odd", "shannon-brackets 1\nlattice cubic\n");
    desk.run("audit stars").expect(1, &["bracket star joins bracket star", "Replay: shannon play square:"]);
    desk.pipe("audit -", format!("{stars}reply 3\n")).expect(0, &["q ≥ 3p"]);
    desk.run("audit odd").expect(2, &["odd: line 2", "not a lattice"]);
    desk.run("audit missing").expect(2, &["missing"]);
}

#[test]
fn a_response_game_is_played_saved_and_resumed() {
    let (desk, game) = (Desk::new(), "tri:9x5 --bias 3,3 --first breaker --response 1");
    let run = desk.pipe(&format!("play {game} --save saved"), "pass\ng3\ni5\npass\nquit\ny\n");
    run.expect(0, &["must make a move before passing", "move 2 of 3, or pass"]);
    assert_eq!(run.out.matches("Maker plays").count(), 2);
    desk.run("solve saved --bias 3,3 --response 1").expect(0, &["Winner: Maker", "this position is secure"]);
    desk.run("solve saved --response 4").expect(2, &["the response is 1"]);
    desk.run("review saved").expect(0, &["already lost", "keeps the win"]);

    let run = desk.pipe(&format!("engine {game}"), "play w g3\nplay w pass\nundo\nundo\nundo\nplay b pass\n");
    assert_eq!(run.out.matches("= ").count(), 4);
    run.expect(0, &["? cannot undo", "? illegal move"]);
    desk.pipe("engine tri:9x3 --bias 3,3 --strategy brackets", "").expect(2, &["does not apply"]);
}
