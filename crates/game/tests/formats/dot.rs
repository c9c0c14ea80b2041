//! DOT. The expected edges are those that Graphviz finds.

use super::{assert_reads, assert_refuses, edges, json, read};

#[test]
fn chains_lists_and_subgraphs_make_edges() {
    for (text, expected) in [
        ("graph{a--b--c}", "a~b b~c"),
        ("GRAPH \"my roads\"\n{ Node [a=b] a:p:n -- b:s; -1.5---2 }", "a~b -1.5~-2"),
        (r#"graph "the \"A\" roads" { a -- b }"#, "a~b"),
        ("graph <A roads>\n{ a -- b }", "a~b"),
        ("graph \"{A}\" { a -- b }", "a~b"),
        ("graph { a, b -- c, d }", "a~c a~d b~c b~d"),
        ("graph { {a b a} -- {c {d}} }", "a~c a~d b~c b~d"),
        ("graph { x -- {a -- b} }", "a~b x~a x~b"),
        ("graph { a -- {} -- b; c -- d }", "c~d"),
        ("graph { subgraph s {a} c -- subgraph s {b} }", "c~a c~b"),
        ("graph { { subgraph s {a} } c -- subgraph s {b} }", "c~b"),
        ("# 1 \"x\"\ngraph { a /* -- x */ -- // y\n b [label=\"p -- q\"] [k=v; l=w,] }", "a~b"),
        (r#"graph { "a" + "b" -- "q\"r" -- "C:\\" -- <<i>x</i>> }"#, r#"ab~q"r q"r~C:\\ C:\\~<i>x</i>"#),
        ("graph { \"a\\\nb\" -- \"node\"\u{A0}--\u{A0}é\u{A0}}", "ab~node node~é"),
    ] {
        assert_reads(text, expected, "");
    }
}

#[test]
fn repeated_edges_stay_unless_the_file_makes_them_one() {
    assert_reads("graph { a -- b; b -- a }", "a~b b~a", "kept 1 parallel edge");
    assert_reads("strict graph { a -- b; b -- a; a -- a }", "a~b a~a", "merged away 1 repeated edge");
    assert_reads("strict digraph { a -> b; b -> a; a -> b; b -> c }", "a~b b~c", "strict");
    assert_reads("digraph { a -> b; b -> a }", "a~b", "folded");
    assert_reads("graph { a -- b [key=0]; b -- a [key=0]; a -- b [key=1] }", "a~b a~b", "the key");
    assert_reads("graph { a -- b [weight=2] }", "a~b", "weights");
}

#[test]
fn labels_and_places_are_kept() {
    let text = r#"graph { node [label=x]; a -- b -- c -- d; a [label="R&amp;D\nLab" pos="1,2.5!"]
        b [label="\N"] c [label=<<b>C</b>>] a [color=red] }"#;
    let board = read(text).into_board();
    assert_eq!(edges(&board), "R&D Lab~b b~c c~d");
    assert!(json(&board).contains(r#""x":1.0,"y":2.5"#));
}

#[test]
fn no_terminal_is_dropped() {
    let board =
        read("graph { a, b [shannon_terminal=Source] c [shannon_terminal=target] a -- c }").into_board();
    assert_eq!((board.sources().len(), board.targets().len()), (2, 1));
    assert_refuses("graph { a [shannon_terminal=sink] }", "write source, target or site", None);
    assert_refuses("graph { node [shannon_terminal=source] a }", "not as a default", Some(1));
}

#[test]
fn faults_are_placed() {
    for (text, cause, line) in [
        ("graph {\na -> b }", "with --, not ->", 2),
        ("graph {\nx-1 -- y }", "\"x-1\" is not a name", 2),
        ("graph {\n2a -- y }", "\"2a\" is not a name", 2),
        ("graph {\na – b }", "straight quotes", 2),
        ("graph {\nnode -- b }", "keyword", 2),
        ("graph {\na -- edge }", "keyword edge", 2),
        ("graph {\na [color=red\nb -- c }", "expected \"=\"", 3),
        ("graph {\n\"a -- b }\n", "never closed", 2),
        ("graph {\n/* a -- b }\n", "never closed", 2),
        ("graph {\n{ a -- b\n", "before the {", 2),
        ("graph { a }\ngraph { b }", "more than one graph", 2),
        ("graph { a }\nb -- c", "nothing after", 2),
    ] {
        assert_refuses(text, cause, Some(line));
    }
}

#[test]
fn a_product_of_subgraphs_is_refused_before_it_is_built() {
    let nodes: String = (0..5001).map(|node| format!("{node} ")).collect();
    assert_refuses(format!("graph {{\n{{{nodes}}} -- {{{nodes}}} }}"), "too many edges", Some(2));
}

#[test]
fn a_token_may_straddle_two_blocks() {
    for padding in (1 << 18) - 40..(1 << 18) {
        let text = format!("graph {{{}ab--\"c\\\"\"/* x */+\"d\"// y\n}}", " ".repeat(padding));
        assert_eq!(edges(read(text).board()), "ab~c\"d");
    }
}
