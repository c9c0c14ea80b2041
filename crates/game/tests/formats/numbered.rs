//! The formats that number their vertices: graph6, sparse6, DIMACS, Matrix Market and Pajek.

use fastrand::Rng;
use shannon_game::{Format, Parallel, Reader};

use super::{assert_reads, assert_refuses, edges, json, read, written};

#[test]
fn graph6_and_sparse6_read_and_write_as_nauty_does() {
    for (code, format, expected) in [
        ("DQc", Format::Graph6, "0~2 1~3 0~4 3~4"),
        (":Fa@x^", Format::Sparse6, "0~1 0~2 1~2 5~6"),
        // Padding with ones alone would add a loop.
        (":CoJ", Format::Sparse6, "0~2 1~2"),
        (":AF", Format::Sparse6, "0~0"),
        (":Ab", Format::Sparse6, "0~1 0~1"),
        ("?", Format::Graph6, ""),
        (":~B?x", Format::Sparse6, ""),
    ] {
        assert_reads(code, expected, "");
        assert_eq!(written(read(code).board(), format), format!("{code}\n"));
    }
    assert_eq!(read(":~B?x").board().vertex_count(), 12345);
    assert_eq!(read(":~~???~??").board().vertex_count(), 258_048);
    assert_reads(">>sparse6<<\n:Ab\n\n", "0~1 0~1", "");
    // 28 vertices and these first bits spell the start of JSON.
    assert_reads(&format!("[{{{}", "?".repeat(62)), "0~1 0~2 1~2 0~3", "");
}

#[test]
fn a_line_of_graph6_may_be_longer_than_a_row() {
    let board = read("p edge 4000 1\ne 3999 4000").into_board();
    assert_eq!(edges(read(written(&board, Format::Graph6)).board()), "3998~3999");
}

#[test]
fn faults_in_graph6_are_placed() {
    for (text, cause, line) in [
        (">>graph6<<FhC", "7 vertices need 4 data bytes, found 2", 1),
        (">>graph6<<DQc?", "too long", 1),
        (">>graph6<<DQd", "should be zeros", 1),
        (">>graph6<<D c", "no character ' '", 1),
        (">>graph6<<~?", "within the number", 1),
        ("DQc\n\nDQc", "more than one graph", 3),
        (":Fa@x^~~", "beyond the 7", 1),
        (":Ab\n;b", "incremental", 2),
        (":~~~~~~~~", "too many vertices", 1),
    ] {
        assert_refuses(text, cause, Some(line));
    }
}

#[test]
fn a_header_cannot_ask_for_memory_that_its_edges_do_not_need() {
    for (count, cause) in [("40000000", "without an edge"), ("4000000000000000000000", "50 million")] {
        assert_refuses(format!("p edge {count} 1\ne 1 2"), cause, Some(1));
        assert_refuses(format!("*Vertices {count}\n39999999 x"), cause, Some(1));
        let matrix = format!("%%MatrixMarket matrix coordinate pattern general\n{count} {count} 0");
        assert_refuses(matrix, cause, Some(2));
    }
    assert_refuses(":~~?A????", "without an edge", Some(1));
}

#[test]
fn dimacs_has_edges_arcs_and_terminals() {
    assert_reads("c----\np col 3 2\nn 1 7\ne 1 2\ne 1 2", "1~2 1~2", "kept 1 parallel");
    assert_reads("p edge 3 4\ne 1 2\ne 2 3", "1~2 2~3", "declares 4 edges, but the file has 2");
    assert_reads("p tw 3 2\n1 2\n2 3", "1~2 2~3", "");
    let flow = "p max 3 2\nn 3 s\nn 1 t\na 1 2 5\na 2 3 1";
    assert_reads(flow, "1~2 2~3", "direction");
    assert!(json(read(flow).board()).contains(r#""sources":["3"],"targets":["1"]"#));
    for (text, cause, line) in [
        ("p edge 3 3\ne 1 2\ne 2 3", "cut short", 1),
        ("p edge 3 1\ne 0 2", "no vertex \"0\"", 2),
        ("p edge 3 1\ne 1 4", "no vertex \"4\"", 2),
        ("p edge 3 1\ne 1", "end of the line", 2),
        ("p edge 3 1\ne 1 2 e 2 3", "found \"e\"", 2),
        ("p edge 3 1\n1 2", "starts with", 2),
        ("p cnf 3 1\n1 -2 0", "not a graph", 1),
        ("p edge 3 0\np edge 3 0", "more than one", 2),
    ] {
        assert_refuses(text, cause, Some(line));
    }
}

#[test]
fn matrix_market_has_every_kind_of_square_matrix() {
    let matrix = |rest: &str| format!("%%MatrixMarket matrix {rest}");
    for (text, expected, note) in [
        ("coordinate pattern symmetric\n3 3 2\n2 1\n3 3", "2~1 3~3", ""),
        ("coordinate integer general\n3 3 2\n1 2 1\n2 3 1", "1~2 2~3", "direction"),
        ("coordinate real symmetric\n3 3 2\n2 1 0.0\n3 1 1D0", "3~1", "1 stored zero"),
        ("COORDINATE complex hermitian\n%\n2 2 1\n2 1 0 -1", "2~1", "weights"),
        ("array real general\n2 2\n0\n1\n1\n0", "2~1", "folded"),
        ("array real symmetric\n3 3\n0\n0\n1\n1\n0\n0", "3~1 2~2", ""),
        ("array real skew-symmetric\n3 3\n1\n0\n1", "2~1 3~2", ""),
    ] {
        assert_reads(&matrix(text), expected, note);
    }
    for (text, cause, line) in [
        ("coordinate real lopsided\n2 2 0", "\"lopsided\"", 1),
        ("coordinate real general\n2 3 0", "square", 2),
        ("coordinate real general\n2 2 2\n1 2 1", "cut short", 2),
        ("coordinate real general\n2 2 1\n1 2 1\n2 1 1", "too many", 4),
        ("coordinate real general\n2 2 1\n1 2", "expected a number", 3),
        ("array real general\n2 2\n0 1\n1 0", "followed by", 3),
    ] {
        assert_refuses(matrix(text), cause, Some(line));
    }
}

#[test]
fn pajek_has_pairs_lists_and_matrices() {
    for (text, expected, note) in [
        (
            "*Network of graph [1]\n% x\n*vertices 3\n2 \"a &#34;b\"c\" .5 .5\n*Arcs\n*Edges\n1 2 1 c Red",
            "1~a \"b\"c",
            "",
        ),
        ("*Vertices 2\n*Edges\n1 2\n2 1", "1~2 2~1", "kept 1 parallel"),
        ("*Vertices 2\n*Arcs\n1 2 3\n2 1", "1~2", "folded"),
        ("*Vertices 3\n*Edgeslist\n1 2 3\n2\n3 3", "1~2 1~3 3~3", ""),
        ("Roads\n/* of 1990 */\n*Description \"x\"\n*Vertices 3\n*Edgeslist\n1 -2 3", "1~2 1~3", ""),
        ("*Vertices 2\n*Matrix\n0 1\n1 0", "1~2", "folded"),
        ("*Vertices 3 1\n*Matrix\n0 1", "1~3", ""),
        ("*Vertices 2\n*Edges\n1 2\n*Partition p\n*Vertices 2\n1\n2", "1~2", "skipped 1 object"),
    ] {
        assert_reads(text, expected, note);
    }
    for (text, cause, line) in [
        ("*Vertices 2\n*Edges\n1 3", "no vertex \"3\"", 3),
        ("*Vertices 3\n1 a\n1 2", "listed twice", 3),
        ("*Vertices 2\n1 \"a b", "never closed", 2),
        ("*Vertices 2\n*Edges 1 2", "own line", 2),
        ("*Vertices 2\n*Matrix\n0 1\n*Edges", "only 2 entries", 2),
        ("*Vertices 2\n*Events", "cannot be read", 2),
        ("*Vertices 2\n*Vertices 2", "more than one", 2),
    ] {
        assert_refuses(text, cause, Some(line));
    }
}

#[test]
fn random_multigraphs_come_back_from_the_formats_that_have_no_writer() {
    let mut random = Rng::with_seed(4);
    for _ in 0..200 {
        let (n, m) = (random.u32(1..30), random.usize(..40));
        let pairs: Vec<[u32; 2]> = (0..m).map(|_| [(); 2].map(|()| random.u32(1..=n))).collect();
        let rows = |row: fn(u32, u32) -> String| pairs.iter().map(|&[u, v]| row(u, v)).collect::<String>();
        let nodes: String = (1..=n).map(|id| format!("node [ id {id} ]\n")).collect();
        let bare = rows(|u, v| format!("{u} {v}\n"));
        for text in [
            format!("p edge {n} {m}\n{}", rows(|u, v| format!("e {u} {v}\n"))),
            format!("%%MatrixMarket matrix coordinate pattern general\n{n} {n} {m}\n{bare}"),
            format!("*Vertices {n}\n*Edges\n{bare}"),
            format!("graph [\n{nodes}{}]", rows(|u, v| format!("edge [ source {u} target {v} ]\n"))),
        ] {
            let board =
                Reader::new().with_parallel(Parallel::Keep).read(text.as_bytes()).unwrap().into_board();
            assert_eq!(edges(&board), rows(|u, v| format!("{u}~{v} ")).trim_end());
            assert_eq!(board.vertex_count(), n as usize);
        }
    }
}

#[test]
fn near_misses_are_not_read_as_edge_lists() {
    assert_reads("p edge 3 2 c path\ne 1 2\ne 2 3\n", "1~2 2~3", "");
    assert_reads("* Vertices 3\n* Edges\n1 2\n", "1~2", "");
    assert_refuses("*Vertices 2\n1 s\n2 t\n", "cut short", Some(3));
    assert_refuses("*Vertices 3\n*Edges\n1 2 1 2 3 1\n", "more numbers", Some(3));
    assert_refuses("e 1 2\ne 2 3\ne 1 3\n", "p edge", Some(1));
    assert_refuses("4 6\n0 1  0 2  0 3  1 2  1 3  2 3\n", "nauty", Some(1));
    assert_refuses("3 2  0 2 1 1 2 2\n3 3  0 1 1 0 2 1 1 2 1\n", "nauty", Some(1));
}
