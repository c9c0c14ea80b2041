//! `solve`, `moves`, `verify` and `convert`.

use std::fs;
use std::io::Read;
use std::process::Stdio;

use serde_json::json;

use crate::{BRIDGE, Desk};

#[test]
fn solve_answers_in_words_and_in_json() {
    let desk = Desk::new().with_file("g.txt", BRIDGE);
    desk.run("solve g.txt")
        .expect(0, &["4 vertices and 5 edges", "whoever starts, so Maker", "two disjoint trees", "Move:"]);
    let answer = desk.pipe("solve - --first cut --maker a--b --json", BRIDGE).json();
    let expected = json!({"winner": "maker", "outcome": "maker", "method": "lehman", "move": null, "turn": null, "vertices": 4, "edges": 5});
    assert_eq!(answer, expected);
    let finished = desk.run("solve g.txt --breaker e1,s--b --json").json();
    assert_eq!((&finished["winner"], &finished["method"]), (&json!("breaker"), &json!("finished")));
    assert_eq!(desk.run("solve g.txt -s s -s a -t t -t b --json").json()["outcome"], "maker");
}

#[test]
fn moves_lists_every_winning_move() {
    let desk = Desk::new().with_file("g.txt", "s a\na t\na t\nt x\n");
    assert_eq!(
        desk.run("moves g.txt --json").json(),
        json!({"to_move": "maker", "winning": ["e1"], "undecided": []})
    );
    desk.run("moves g.txt").expect(0, &["Maker wins with 1 of 4 moves", "e1 (s -- a)"]);
    assert_eq!(desk.run("moves g.txt --maker e1,e2 --json").json()["winning"], json!([]));
}

#[test]
fn a_certificate_proves_its_own_position_only() {
    let desk = Desk::new();
    desk.run("solve bridgit:4 --certificate proof.txt").expect(0, &[]);
    assert_eq!(
        desk.run("verify bridgit:4 proof.txt --json").json(),
        json!({"valid": true, "winner": "maker", "basis": "proof"})
    );
    desk.run("verify bridgit:4 proof.txt --first breaker")
        .expect(1, &["proof.txt: line 4", "the other side starts"]);
    let rejection = desk.run("verify square:6x4 proof.txt --json");
    assert_eq!(
        (rejection.code, &rejection.json()["valid"], &rejection.json()["line"]),
        (1, &json!(false), &json!(3))
    );

    let converted = desk.run("convert bridgit:4 --to json").out;
    desk.pipe("verify - proof.txt", converted).expect(0, &["proves that Maker wins"]);
}

#[test]
fn bad_input_names_its_cause_and_place() {
    let desk = Desk::new()
        .with_file("g.txt", BRIDGE)
        .with_file("towns.csv", "Leeds,York\nYork,Hull\n")
        .with_file("short.csv", "a,b\nb\n");
    for (arguments, fragments) in [
        ("solve missing.txt", &["missing.txt"][..]),
        ("solve short.csv", &["short.csv: line 2"]),
        ("solve towns.csv", &["no terminals", "-s NAME"]),
        ("solve towns.csv -s Leds -t Hull", &["did you mean \"Leeds\""]),
        ("solve g.txt -s a -t a", &["both a source and a target"]),
        ("solve g.txt --maker e1 --breaker e1", &["--breaker", "Maker already has e1"]),
        ("solve g.txt --maker s--t", &["no edge joins"]),
        ("solve g.txt --bias 0,1", &["from 1 up"]),
        ("solve g.txt --bias 2,2 --method lehman", &["does not apply"]),
        ("solve bridgit:999999999", &["too many edges"]),
        ("solve brigdit:5", &["bridgit:N"]),
        ("solve g.txt --certificate g.txt", &["is not a certificate"]),
        ("solve g.txt --certificate nowhere/proof.txt", &["cannot write nowhere/proof.txt"]),
        ("verify g.txt missing.txt", &["missing.txt"]),
    ] {
        desk.run(arguments).expect(2, fragments);
    }
    assert_eq!(desk.read("g.txt"), BRIDGE);
}

#[test]
fn a_failed_run_leaves_the_old_certificate_and_no_other_file() {
    let desk = Desk::new().with_file("proof.txt", "shannon-certificate 1");
    desk.run("solve bridgit:3 --maker z9 --certificate proof.txt").expect(2, &["z9"]);
    assert_eq!(desk.read("proof.txt"), "shannon-certificate 1");
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 1);
}

#[test]
fn labels_cannot_steer_the_terminal() {
    let graph = r#"{"nodes": [{"id": "s", "label": "\u001b[2J"}, {"id": "t"}], "edges": [{"source": "s", "target": "t"}]}"#;
    let desk = Desk::new().with_file("g.json", graph);
    for command in ["solve", "moves", "play"] {
        let run = desk.run(&format!("{command} g.json"));
        assert!(run.out.contains("[2J") && !run.out.contains('\x1b'), "{}", run.out);
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let desk = Desk::new();
    for arguments in ["moves bridgit:200", "convert bridgit:200 --to json"] {
        let mut child =
            desk.command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[test]
fn what_may_surprise_is_said() {
    let desk = Desk::new().with_file("g.game", "shannon-record 1\nboard bridgit:3\nend\n");
    assert!(desk.run("solve square:4x4 -s x1y1 -t x1y2").err.contains("no edges along its left and right"));
    assert_eq!(desk.run("solve square:4x4").err, "");
    assert!(desk.run("solve g.game --parallel keep").err.contains("the option changes nothing"));
    for format in ["gml", "nonsense"] {
        let run = desk.run(&format!("convert bridgit:3 --to {format}"));
        run.expect(2, &["can be written only as json"]);
        assert!(!run.err.contains("pajek"), "{}", run.err);
    }
}
