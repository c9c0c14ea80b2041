//! `census`, the formats of `convert`, and `completions`.

use serde_json::json;

use crate::{BRIDGE, Desk};

/// The connected graphs on four vertices.
const FOUR: &str = "CF\nCU\nCV\nC]\nC^\nC~\n";

#[test]
fn a_stream_gives_totals_and_may_be_empty() {
    let desk = Desk::new();
    let totals = json!({"graphs": 6, "pairs": 36, "maker": 6, "first": 20, "breaker": 10});
    assert_eq!(desk.pipe("census --json", FOUR).json(), totals);
    desk.pipe("census", FOUR).expect(0, &["Graphs:   6", "First:   20"]);
    assert_eq!(desk.pipe("census --json -s 0 -t 3", FOUR).json()["pairs"], 6);
    assert_eq!(desk.pipe("census --json", "").json()["graphs"], 0);
    assert_eq!(desk.pipe("census --json", ">>graph6<<").json()["graphs"], 0);
    assert_eq!(desk.pipe("census --json", ":Ab\n:Ab\n").json()["maker"], 2);
    assert_eq!(desk.pipe("census --json --parallel merge", ":Ab\n:Ab\n").json()["first"], 2);
}

#[test]
fn a_filter_writes_only_graphs() {
    let desk = Desk::new();
    let run = desk.pipe("census --filter maker --json", format!(">>graph6<<{FOUR}"));
    assert_eq!(run.out, "C~\n");
    assert!(run.err.contains("\"graphs\":6"));
    assert_eq!(desk.pipe("census --filter first --every", FOUR).out, "C^\n");
}

#[test]
fn one_graph_gives_a_table() {
    let desk = Desk::new().with_file("g.txt", "a =b\na =b\n=b c\nc d\n");
    desk.run("census g.txt").expect(0, &[" 1 - M F B  a\n", "Pairs:   6"]);
    desk.run("census g.txt --pairs").expect(0, &["source,target,outcome\na,\"'=b\",maker\na,c,first\n"]);
    desk.run("census g.txt --pairs --json")
        .expect(0, &["{\"source\":\"a\",\"target\":\"d\",\"outcome\":\"breaker\"}\n", "\"breaker\":2}\n"]);
    desk.pipe("census --pairs", "F?Bvo").expect(0, &["5,6,breaker"]);
    desk.pipe("census --pairs", "Ferries\nfrom,to\na,b\n").expect(0, &["a,b,first"]);
    // Labels go before ids.
    desk.pipe("census --pairs", "*Vertices 2\n1 0\n2 1\n*Edges\n1 2\n").expect(0, &["\n0,1,first"]);
    assert!(desk.run("census bridgit:9").err.contains("--pairs"));
}

#[test]
fn bad_input_to_a_census_is_named() {
    let desk = Desk::new();
    desk.pipe("census", "CF\nnot a graph\n").expect(2, &["line 2", "graph6"]);
    desk.pipe("census", "CF\nC\nCF\n").expect(2, &["line 2", "too short"]);
    desk.pipe("census -s 0 -t 4", FOUR).expect(2, &["line 1", "no vertex 4"]);
    desk.pipe("census", ":Fa@x^\n:Fa@x").expect(2, &["line 2", "cut short"]);
    desk.pipe("census", ":Fa@x^").expect(0, &[" 0 - "]);
    desk.pipe("census --pairs", FOUR).expect(2, &["one graph"]);
    desk.pipe("census --filter maker", BRIDGE).expect(2, &["needs a stream"]);
    desk.run("census hex:3").expect(2, &["edge game"]);
}

#[test]
fn convert_keeps_the_game_or_says_what_it_cannot() {
    let desk = Desk::new();
    for format in ["dot", "graphml"] {
        let converted = desk.run(&format!("convert bridgit:3 --to {format}"));
        assert_eq!(converted.err, "");
        assert_eq!(desk.pipe("moves -", converted.out).out.lines().count(), 14);
    }
    let converted = desk.pipe("convert - --to graph6", BRIDGE);
    assert!(converted.err.contains("-s 0 -t 3"));
    assert_eq!(desk.pipe("solve - -s 0 -t 3 --json", converted.out).json()["outcome"], "first");
    assert!(desk.pipe("convert - --to csv", "007 8\n").err.contains("spreadsheet"));
    assert!(desk.pipe("convert - --to edgelist", "North Pier,b\n").err.contains("NetworkX"));
    let refused = desk.pipe("convert - --to graph6", "s t\ns t\n");
    refused.expect(2, &["parallel edge", "sparse6"]);
    assert_eq!(refused.out, "");
}

#[test]
fn completions_know_the_commands_and_options() {
    let desk = Desk::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        desk.run(&format!("completions {shell}")).expect(0, &["census", "certificate"]);
    }
    desk.run("completions bash").expect(0, &["graph6 sparse6"]);
    desk.run("completions dos").expect(2, &["bash"]);
}
