//! Graph files are read right, or refused with the option that settles the doubt.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use crate::Desk;

fn sample(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("crates/game/tests/samples").join(name)
}

fn expectations(folder: &str) -> Vec<Value> {
    let rows = fs::read_to_string(sample(folder).join("expected.jsonl")).unwrap();
    rows.lines().map(|row| row.parse().unwrap()).collect()
}

/// A desk that holds these samples, under their own names.
fn desk_with(names: &[&str]) -> Desk {
    let desk = Desk::new();
    for name in names.iter().map(|name| sample(name)) {
        fs::copy(&name, desk.0.path().join(name.file_name().unwrap())).unwrap();
    }
    desk
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn words(list: &Value) -> Vec<&str> {
    list.as_array().into_iter().flatten().map(text).collect()
}

fn sorted(mut edges: Vec<Vec<&str>>) -> Vec<Vec<&str>> {
    edges.iter_mut().for_each(|ends| ends.sort_unstable());
    edges.sort();
    edges
}

#[test]
fn awkward_files_give_their_graph_or_name_the_cause() {
    // The samples that may be refused, with the cause and any option that then reads them.
    let refusals = HashMap::from([
        ("cubic_neighbours.txt", ("adjacency list", Some("--format adjlist"))),
        ("bracket_neighbours.txt", ("adjacency list", Some("--format adjlist"))),
        ("python_pairs.txt", ("list of pairs", None)),
        ("own_entity.graphml", ("entity \"h\"", None)),
        ("interaction_table.csv", ("--columns", None)),
    ]);
    for expected in expectations("graphs-2") {
        let (file, mut option) = (text(&expected["file"]), "");
        let desk = desk_with(&[&format!("graphs-2/{file}")]);
        if let Some(&(cause, remedy)) = refusals.get(file) {
            desk.run(&format!("census {file}")).expect(2, &[cause, remedy.unwrap_or_default()]);
            let Some(remedy) = remedy else { continue };
            option = remedy;
        }
        let position = format!("{file} {option} -s {} -t {}", expected["source"], expected["target"]);
        let answer = desk.run(&format!("solve {position} --json --certificate proof")).json();
        assert!(
            ["vertices", "edges", "outcome"].iter().all(|key| answer[key] == expected[key]),
            "{file}: {answer}"
        );
        desk.run(&format!("verify {position} proof")).expect(0, &["Valid"]);

        let graph = desk.run(&format!("convert {position} --to json")).json();
        let ends = graph["edges"]
            .as_array()
            .unwrap()
            .iter()
            .map(|edge| vec![text(&edge["source"]), text(&edge["target"])]);
        let wanted = expected["edge_list"].as_array().unwrap().iter().map(words);
        assert_eq!(sorted(ends.collect()), sorted(wanted.collect()), "{file}");
    }
}

#[test]
fn files_that_invite_a_guess_are_read_right_or_refused() {
    for expected in expectations("graphs-3") {
        let file = text(&expected["file"]);
        let desk = desk_with(&[&format!("graphs-3/{file}")]);
        let (command, remedy) = (words(&expected["command"]).join(" "), words(&expected["settled_by"]));
        let mut run = desk.run(&format!("{command} {file} --json"));
        if expected["refusal"] == "must" || (expected["refusal"] == "may" && run.code != 0) {
            run.expect(2, &["line ", remedy.first().unwrap_or(&"")]);
            run = desk.run(&format!("{command} {file} --json {}", remedy.join(" ")));
        }
        for (key, value) in expected["expect"].as_object().into_iter().flatten() {
            assert_eq!(&run.json()[key], value, "{file}: {key}");
        }
    }
}

#[test]
fn certificates_of_version_1_mean_what_they_meant() {
    let desk = desk_with(&[
        "graphs-3/edge_ids.graphml",
        "graphs-3/streets.graphml",
        "certificates/1-own-edge-ids.txt",
        "certificates/1-mirrored-arcs.txt",
    ]);
    desk.run("verify edge_ids.graphml 1-own-edge-ids.txt").expect(0, &["Maker wins"]);
    let streets = "verify streets.graphml 1-mirrored-arcs.txt --first breaker";
    desk.run(streets).expect(1, &["Rejected"]);
    desk.run(&format!("{streets} --parallel keep")).expect(0, &["Maker wins"]);

    // Under the file's own ids, the same words name other edges.
    let renumbered = desk.read("1-own-edge-ids.txt").replace("certificate 1", "certificate 2");
    desk.pipe("verify edge_ids.graphml -", renumbered).expect(1, &["Rejected"]);
}

#[test]
fn certificates_of_version_2_have_the_ids_of_the_file() {
    let desk = desk_with(&["certificates/2-named-edges.csv", "certificates/2-two-trees.txt"]);
    desk.run("verify 2-named-edges.csv 2-two-trees.txt --first breaker").expect(0, &["Maker wins"]);
    desk.run("solve 2-named-edges.csv --first breaker --certificate proof").expect(0, &[]);
    assert!(
        desk.read("proof").starts_with("shannon-certificate 2\n") && desk.read("proof").contains("south")
    );
    desk.run("solve bridgit:2 --certificate plain").expect(0, &[]);
    assert!(desk.read("plain").starts_with("shannon-certificate 1\n"));
}

#[test]
fn the_ids_of_a_record_are_ids() {
    let desk = desk_with(&["records/1-labels.game"]);
    desk.run("solve 1-labels.game").expect(0, &["Maker must join 1 to 4", "Maker has 1 edge", "e1 (1 -- 2)"]);
    let by_ends = desk.read("1-labels.game").replace("graph\n{", "move maker 0--1\ngraph\n{");
    desk.pipe("solve -", by_ends).expect(0, &["the game is over"]);
}

#[test]
fn a_census_lists_the_names_that_find_its_vertices() {
    let desk = desk_with(&["graphs/same_label.gml", "graphs-3/labels_from_one.gml"]);
    desk.run("census same_label.gml --pairs")
        .expect(0, &["West,\"Relay (id 1)\",first", "West,East,breaker"]);
    for file in ["same_label.gml", "labels_from_one.gml"] {
        let rows = desk.run(&format!("census {file} --pairs --json")).out;
        for pair in rows.lines().take(6).map(|row| row.parse::<Value>().unwrap()) {
            let by_name = format!("-s {} -t {}", pair["source"], pair["target"]);
            let by_id = format!("-s id:{} -t id:{}", pair["source_id"], pair["target_id"]);
            for terminals in [by_name, by_id] {
                assert_eq!(
                    desk.run(&format!("solve {file} {terminals} --json")).json()["outcome"],
                    pair["outcome"]
                );
            }
        }
    }
}

#[test]
fn a_claimed_item_may_have_a_comma_in_its_name() {
    let desk = Desk::new().with_file("a.csv", "from;to\ns;Portland, ME\nPortland, ME;t\n");
    desk.run("solve a.csv --maker 's--Portland, ME, e2'").expect(0, &["the game is over"]);
    desk.run("solve a.csv --claim vertices --breaker 'Portland, ME'").expect(0, &["Winner: Breaker"]);
    desk.run("solve a.csv --maker e1,e9,e2").expect(2, &["no edge \"e9\""]);
}

#[test]
fn convert_says_what_it_drops_and_writes_what_reads_back() {
    let desk = Desk::new().with_file("a.csv", "from,to,km\ns,NA,1\nna,t,2\n");
    let run = desk.run("convert a.csv --exact-names --to csv");
    assert!(run.err.contains("does not hold: km") && run.out.starts_with("# Every name is exact.\n"));
    assert_eq!(desk.pipe("solve - --json", run.out).json()["vertices"], 4);
    desk.run("convert a.csv --exact-names -s NA --to csv").expect(2, &["cannot hold the terminals"]);
}
