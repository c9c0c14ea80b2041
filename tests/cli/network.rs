use serde_json::json;

use crate::Desk;

/// A square with a leaf.
const KITE: &str = "a b\nb c\nc d\nd a\nd leaf\n";

fn desk() -> Desk {
    Desk::new().with_file("kite.txt", KITE)
}

#[test]
fn sites_are_all_joined_where_targets_are_alternatives() {
    let desk = desk();
    assert_eq!(desk.run("solve kite.txt -s a -t b -t leaf --json").json()["outcome"], "first");
    assert_eq!(
        desk.run("solve kite.txt --connect a --connect b --connect leaf --json").json()["outcome"],
        "breaker"
    );
    desk.run("solve kite.txt --connect-all --first breaker --certificate proof")
        .expect(0, &["join all 5 vertices", "the bridge e5 (d -- leaf)", "Move:   e5"]);
    desk.run("verify kite.txt proof --connect-all --first breaker").expect(0, &["Breaker wins"]);
    desk.run("verify kite.txt proof --connect a --connect b --connect c --first breaker").expect(1, &[]);
    desk.pipe("solve - --connect-all", "a b\nb c\nx y\n").expect(0, &["no path joins a to x"]);
    desk.run("solve kite.txt --connect-all --bias 3,1 --json").expect(0, &["\"maker\""]);
}

#[test]
fn a_goal_that_cannot_be_meant_is_refused() {
    let desk = desk();
    desk.run("solve kite.txt").expect(2, &["--connect-all"]);
    desk.run("solve kite.txt --connect a --connect a").expect(2, &["--connect: ", "two or more"]);
    desk.run("solve kite.txt --connect a --connect lea").expect(2, &["--connect: ", "leaf"]);
    desk.run("solve kite.txt --connect-all -s a").expect(2, &["cannot be used with"]);
    desk.run("solve kite.txt --connect-all --claim vertices").expect(2, &["the vertex game"]);
    desk.run("solve kite.txt --connect-all --method search").expect(2, &["a source and a target"]);
    desk.run("solve percolation:tri --connect-all").expect(2, &["infinite"]);
    desk.run("critical kite.txt --bias 2,1").expect(2, &["(1,1)"]);
}

#[test]
fn a_game_on_sites_is_played_saved_and_reviewed() {
    let desk = desk();
    desk.run("play kite.txt --connect-all --human none --save game").expect(0, &["Breaker"]);
    assert_eq!(desk.run("review game --json").json()["blunders"], json!({"maker": 0, "breaker": 0}));
    desk.run("solve game --connect-all").expect(0, &["the game is over"]);
    desk.run("solve game -s a -t b").expect(2, &["contradicts the saved game"]);
    desk.run("solve game --connect a --connect b --connect c").expect(2, &["contradicts the saved game"]);
    desk.pipe("engine kite.txt --connect-all", "genmove w\nfinal_score\n").expect(0, &["= e5", "= W"]);
}

#[test]
fn a_reinforced_graph_is_written_and_is_safe() {
    let desk = desk();
    let found = desk.run("reinforce kite.txt -o safe.json --json").json();
    assert_eq!(
        (found["links"].as_array().unwrap().len(), &found["cost"], &found["cheapest"]),
        (3, &json!(3.0), &json!(true))
    );
    let critical = desk.run("critical safe.json --json").json();
    assert_eq!((&critical["outcome"], critical["critical"].as_array().unwrap().len()), (&json!("maker"), 8));
    desk.run("reinforce safe.json").expect(0, &["No link is needed"]);
    desk.run("reinforce kite.txt -o kite.txt").expect(2, &["it exists"]);
    desk.run("reinforce kite.txt -o safe.gml").expect(2, &["graphml"]);
    assert_eq!(desk.read("kite.txt"), KITE);
}

#[test]
fn candidates_may_not_suffice_or_be_faulty() {
    let desk = desk()
        .with_file("few.csv", "source,target,cost\na,b,2.5\n")
        .with_file("bad.csv", "source,target,cost\na,c,1\na,x,1\n");
    let run = |goal: &str| desk.run(&format!("reinforce kite.txt --candidates few.csv --json {goal}")).json();
    assert_eq!(run("-s a -t b"), json!({"links": [["a", "b"]], "cost": 2.5, "cheapest": true}));
    assert_eq!(run("-o never.json"), json!({"links": null, "cost": null, "cheapest": false}));
    assert!(!desk.path("never.json").exists());
    desk.run("reinforce kite.txt --candidates bad.csv").expect(2, &["bad.csv: line 3", "\"x\""]);
}

#[test]
fn a_graph_with_no_terminals_takes_the_overlays_of_a_network() {
    let desk = Desk::new().with_file("graph.txt", "a b\na b\nb c\nc d\nd b\n");
    let has = |overlay: &str, class: &str| {
        desk.run(&format!("draw graph.txt -o - --overlay {overlay}")).out.matches(class).count()
    };
    assert_eq!([has("names", "s-tint"), has("clumps", "s-tint"), has("blocks", "s-tint")], [0, 1, 2]);
    assert_eq!([has("critical", "s-breaker"), has("links", "s-one"), has("links", "s-breaker")], [1, 1, 0]);
}
