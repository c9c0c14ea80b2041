//! Whatever is written reads back with the same edges, and whatever else changes is said.

use std::collections::BTreeSet;
use std::io::ErrorKind;

use fastrand::Rng;
use serde_json::json;
use shannon_game::{Board, Format};

use super::{edges, json, read, sample, written};

const LISTS: [Format; 3] = [Format::EdgeList, Format::Csv, Format::Tsv];

/// A multigraph whose names are what readers, spreadsheets and markup take for something else.
fn awkward_board(random: &mut Rng) -> Board {
    let pieces: Vec<&str> =
        "s·t·a·1·2·3·-1·source·target·from·to·graph·node·p·e·NA·A·0·.0·é·e\u{301}· ·\t·\n·\u{1}·\u{A0}·\u{FFFF}·\
        \"·'·“·”·\\·\\N·,·;·|·#· # ·%·//·{·}·{}·(·)·[·<·>·&·&amp;·--·->·=·+·@·:·*Vertices·sep=·shannon-record"
            .split('·')
            .collect();
    let name = |random: &mut Rng| -> String {
        (0..[0, 1, 1, 1, 1, 2, 2, 3, 5][random.usize(..9)])
            .map(|_| *random.choice(&pieces).unwrap())
            .collect()
    };
    let mut ids = Vec::from_iter((0..random.usize(1..9)).map(|_| name(random)).collect::<BTreeSet<_>>());
    random.shuffle(&mut ids);
    let nodes: Vec<_> = ids
        .iter()
        .map(|id| match random.u8(..6) {
            0 => json!({"id": id, "label": name(random)}),
            1 => json!({"id": id, "x": random.f64() - 0.5, "y": 1e-9}),
            _ => json!({"id": id}),
        })
        .collect();
    let has_keys = random.bool();
    let edges: Vec<_> = (0..random.usize(1..9))
        .map(|edge| {
            let key = has_keys.then(|| format!("<\"&amp;{edge}\\"));
            json!({"source": random.choice(&ids), "target": random.choice(&ids), "key": key})
        })
        .collect();
    let claim = ["edges", "vertices"][usize::from(random.u8(..4) == 0)];
    let graph = json!({"sources": ids[..1], "targets": ids[1..ids.len().min(3)], "claim": claim});
    read(json!({"multigraph": true, "graph": graph, "nodes": nodes, "edges": edges}).to_string()).into_board()
}

/// The ends of each edge by their places in file order, the lower first.
fn shape(board: &Board) -> Vec<[usize; 2]> {
    let board = board.clone().with_claim(Default::default());
    let ends = board.items().map(|edge| board.ends(edge).map(|end| end.index()));
    ends.map(|[u, v]| [u.min(v), u.max(v)]).collect()
}

#[test]
fn dot_and_graphml_keep_the_whole_board() {
    let (mut random, mut unchanged) = (Rng::with_seed(5), 0);
    let named = ["bridgit:3", "hex:3", "honeycomb:4x2"].map(|name| Board::named(name).unwrap());
    for board in named.into_iter().chain((0..2000).map(|_| awkward_board(&mut random))) {
        for format in [Format::Dot, Format::GraphMl] {
            let text = written(&board, format);
            let reading = read(&text);
            let back = reading.board();
            assert_eq!((reading.format(), shape(back)), (format, shape(&board)), "{text}");
            assert!(back.sources().eq(board.sources()) && back.targets().eq(board.targets()), "{text}");
            assert_eq!((back.vertex_count(), back.claim()), (board.vertex_count(), board.claim()));
            if board.lost_in(format).is_empty() {
                // DOT repeats some ids as labels.
                let mut data = [back, &board].map(|board| json(board).parse::<serde_json::Value>().unwrap());
                for node in data.iter_mut().flat_map(|data| data["nodes"].as_array_mut().unwrap()) {
                    node["label"] = node.get("label").unwrap_or(&node["id"]).clone();
                }
                assert_eq!(data[0], data[1], "{text}");
                unchanged += 1;
            }
        }
    }
    assert!(unchanged > 1000);
}

#[test]
fn edge_lists_keep_every_edge_and_say_when_a_name_changes() {
    let mut random = Rng::with_seed(6);
    for board in (0..4000).map(|_| awkward_board(&mut random)) {
        for format in LISTS {
            if let Err(error) = board.write(format, std::io::sink()) {
                let is_called_so = |vertex| {
                    ["s", "t"].contains(&board.vertex_name(vertex).trim_matches(|c: char| !c.is_alphabetic()))
                };
                assert!(error.to_string().contains("terminals") && board.vertices().any(is_called_so));
                continue;
            }
            let (text, losses) = (written(&board, format), board.lost_in(format).concat());
            let back = read(&text).into_board();
            assert_eq!(back.edge_count(), board.edge_count(), "{text}");
            let new_ends = back.items().flat_map(|edge| back.ends(edge));
            let old_ends =
                shape(&board).into_flattened().into_iter().map(|end| board.vertices().nth(end).unwrap());
            let matches: BTreeSet<_> = old_ends.zip(new_ends).collect();
            let touched: BTreeSet<_> = matches.iter().map(|&(old, _)| old).collect();
            assert_eq!([matches.len(), touched.len()], [back.vertex_count(); 2], "{text}");
            assert_eq!(touched.len() < board.vertex_count(), losses.contains("without an edge"));
            let keeps_names =
                matches.iter().all(|&(old, new)| board.vertex_name(old) == back.vertex_name(new));
            assert!(keeps_names || losses.contains("changed"), "{text}");
        }
    }
}

#[test]
fn no_cell_of_a_table_is_a_formula() {
    let board = Board::from_edges([("=1+1", "@a"), ("+b", "-c"), ("-7", "'=d")]).unwrap();
    let text = written(&board, Format::Csv);
    assert_eq!(text, "source,target\n\"'=1+1\",\"'@a\"\n\"'+b\",\"'-c\"\n-7,\"''=d\"\n");
    assert_eq!(edges(read(text).board()), edges(&board));
}

#[test]
fn graph6_and_sparse6_keep_every_edge_or_refuse() {
    let mut random = Rng::with_seed(7);
    for _ in 0..3000 {
        let (n, m) =
            (*random.choice(&[1, 2, 3, 4, 8, 9, 16, 17, 32, 62, 63, 64, 70]).unwrap(), random.usize(..9));
        let rows: String = (0..m).map(|_| format!("{} {}\n", random.u32(1..=n), random.u32(1..=n))).collect();
        let board = read(format!("*Vertices {n}\n*Edges\n{rows}")).into_board();
        let mut expected = shape(&board);
        expected.sort_by_key(|&[low, high]| [high, low]);
        let is_simple =
            expected.iter().all(|[u, v]| u != v) && expected.windows(2).all(|two| two[0] != two[1]);
        for format in [Format::Graph6, Format::Sparse6] {
            let mut bytes = Vec::new();
            let result = board.write(format, &mut bytes).map_err(|error| error.kind());
            if format == Format::Graph6 && !is_simple {
                assert_eq!((result, bytes.len()), (Err(ErrorKind::Unsupported), 0));
            } else {
                let back = read(bytes).into_board();
                assert_eq!((back.vertex_count(), &shape(&back)), (n as usize, &expected));
            }
        }
    }
}

#[test]
fn lost_terminals_are_named_as_the_new_file_has_them() {
    let board = read("a s\ns t\n").into_board();
    assert_eq!(board.lost_in(Format::Csv), [""; 0]);
    assert!(board.lost_in(Format::Graph6).concat().contains("-s 1 -t 2"));
    let with_terminals = |board: Board| {
        let [a, t] = ["a", "t"].map(|name| [board.vertex(name).unwrap()]);
        board.with_terminals(&a, &t).unwrap()
    };
    let error = with_terminals(board).write(Format::Csv, std::io::sink()).unwrap_err();
    assert!(error.kind() == ErrorKind::Unsupported && error.to_string().contains("vertex s would become"));
    let board = with_terminals(read("a b\nb t\n").into_board());
    assert!(board.lost_in(Format::Csv).concat().contains(r#"-s "a" -t "t""#));
    assert!(Board::named("hex:2").unwrap().lost_in(Format::Sparse6).concat().contains("claim vertices"));
}

#[test]
fn what_was_written_before_still_reads() {
    let hex = json(&Board::named("hex:2").unwrap());
    for file in ["../written/1-hex.dot", "../written/1-hex.graphml"] {
        assert_eq!(json(read(sample(file)).board()), hex);
    }
    assert_eq!(edges(read(sample("../written/1-list.txt")).board()), "source~target target~=x");
}
