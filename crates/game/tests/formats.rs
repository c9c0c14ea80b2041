//! Reading and writing graph files.

#[path = "formats/dialects.rs"]
mod dialects;
#[path = "formats/dot.rs"]
mod dot;
#[path = "formats/edge_lists.rs"]
mod edge_lists;
#[path = "formats/front_end.rs"]
mod front_end;
#[path = "formats/names.rs"]
mod names;
#[path = "formats/numbered.rs"]
mod numbered;
#[path = "formats/structured.rs"]
mod structured;
#[path = "formats/workbooks.rs"]
mod workbooks;
#[path = "formats/writing.rs"]
mod writing;

use std::io::Write;
use std::path::PathBuf;

use serde_json::Value;
use shannon_game::{
    Board, Choice, DoubtKind, ErrorKind, Format, Game, Parallel, Position, Reader, Reading, Rules,
};

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/samples/graphs").join(name)).unwrap()
}

fn expectations() -> Vec<Value> {
    serde_json::Deserializer::from_slice(&sample("expected.jsonl")).into_iter().map(Result::unwrap).collect()
}

#[track_caller]
fn read(bytes: impl AsRef<[u8]>) -> Reading {
    let shown = String::from_utf8_lossy(&bytes.as_ref()[..bytes.as_ref().len().min(300)]);
    Reader::new().read(bytes.as_ref()).unwrap_or_else(|error| panic!("{shown:?}: {error}"))
}

/// The edges by the names of their ends, as in "a~b b~c".
fn edges(board: &Board) -> String {
    let edge = |item| board.ends(item).map(|end| board.vertex_name(end)).join("~");
    board.items().map(edge).collect::<Vec<_>>().join(" ")
}

fn item_names(board: &Board) -> String {
    board.items().map(|item| board.item_name(item).to_string()).collect::<Vec<_>>().join(" ")
}

fn choosing(choice: Choice) -> Reader {
    let (option, value) = choice.option();
    Reader::new().with_option(option, &value).unwrap()
}

/// Checks that a file is refused with a doubt, which offers a choice that gives these edges.
#[track_caller]
fn assert_doubts(bytes: impl AsRef<[u8]>, kind: DoubtKind, line: usize, choice: Choice, expected: &str) {
    let (bytes, shown) = (bytes.as_ref(), String::from_utf8_lossy(bytes.as_ref()));
    let error = Reader::new().read(bytes).map(|reading| edges(reading.board())).expect_err(&shown);
    let is_offered =
        error.doubt().is_some_and(|doubt| doubt.kind() == kind && doubt.choices().contains(&choice));
    assert!(
        is_offered && error.line() == Some(line) && !error.message().contains(" --"),
        "{shown:?}: {error:?}"
    );
    assert_eq!(
        choosing(choice).read(bytes).map(|reading| edges(reading.board())),
        Ok(expected.into()),
        "{shown:?}"
    );
}

/// Checks the edges, and that some note holds `note`, or that there is none if that is empty.
#[track_caller]
fn assert_reads(text: &str, expected: &str, note: &str) {
    let reading = read(text);
    assert_eq!(edges(reading.board()), expected, "{text:?}");
    let notes = notes_of(&reading);
    assert!(notes.contains(note) && notes.is_empty() == note.is_empty(), "{text:?}: {notes:?}");
}

#[track_caller]
fn assert_refuses(bytes: impl AsRef<[u8]>, cause: &str, line: Option<usize>) {
    let shown = String::from_utf8_lossy(&bytes.as_ref()[..bytes.as_ref().len().min(300)]);
    match Reader::new().read(bytes.as_ref()) {
        Ok(reading) => panic!("{shown:?} was read as {}", edges(reading.board())),
        Err(error) => assert!(error.message().contains(cause) && error.line() == line, "{shown:?}: {error}"),
    }
}

fn written(board: &Board, format: Format) -> String {
    let mut bytes = Vec::new();
    board.write(format, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn json(board: &Board) -> String {
    written(board, Format::Json)
}

const FORMATS: [Format; 15] = [
    Format::Matrix,
    Format::AdjacencyList,
    Format::Gexf,
    Format::EdgeList,
    Format::Csv,
    Format::Tsv,
    Format::Gml,
    Format::GraphMl,
    Format::Json,
    Format::Dot,
    Format::Graph6,
    Format::Sparse6,
    Format::Dimacs,
    Format::MatrixMarket,
    Format::Pajek,
];

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn samples_read_as_expected_with_or_without_their_names() {
    for expected in expectations() {
        let file = expected["file"].as_str().unwrap();
        for reader in [Reader::new(), Reader::new().with_file_name(file)] {
            let result = reader.read(&sample(file)[..]);
            if let Some(line) = expected["line"].as_u64() {
                assert_eq!(result.unwrap_err().line(), Some(line as usize), "{file}");
                continue;
            }
            let reading = result.unwrap();
            let board = reading.board();
            assert_eq!(expected["vertices"], board.vertex_count(), "{file}");
            let vertex = |name: &Value| board.vertex(name.as_str().unwrap()).unwrap();
            let list = expected["edge_list"].as_array().unwrap();
            let mut wanted: Vec<_> = list.iter().map(|edge| [vertex(&edge[0]), vertex(&edge[1])]).collect();
            let mut found: Vec<_> = board.items().map(|item| board.ends(item)).collect();
            for edges in [&mut wanted, &mut found] {
                edges.iter_mut().for_each(|ends| ends.sort());
                edges.sort();
            }
            assert_eq!(found, wanted, "{file}");
            assert!(expected["other_reading"].is_null() || !reading.notes().is_empty(), "{file}");
            assert_eq!(expected["directed"] == true, notes_of(&reading).contains("direction"), "{file}");
        }
    }
}

#[test]
fn options_parse_and_list_their_names() {
    let game = Game::new(Position::new(Board::named("hex:2").unwrap(), Rules::default()).unwrap());
    for &format in Format::ALL {
        assert_eq!(format.to_string().parse(), Ok(format));
        assert_eq!(
            game.write(format, std::io::sink()).is_ok(),
            Format::WRITABLE.contains(&format),
            "{format}"
        );
    }
    assert_eq!("GV".parse(), Ok(Format::Dot));
    assert!("tgf".parse::<Format>().unwrap_err().message().contains("gml, graphml, gexf, json, dot"));
    assert_eq!("fold".parse(), Ok(Parallel::Fold));
    assert!("no".parse::<Parallel>().unwrap_err().message().ends_with("auto, keep, fold, merge"));
}

#[test]
fn an_option_that_the_format_has_no_use_for_is_inapplicable() {
    let kind = |reader: Reader, text: &str| reader.read(text.as_bytes()).unwrap_err().kind();
    for text in ["graph { a -- b }", r#"{"edges":[]}"#, "(;GM[11])"] {
        assert_eq!(kind(choosing(Choice::Columns([1, 2])), text), ErrorKind::Inapplicable, "{text}");
    }
    assert_eq!(kind(Reader::new().with_parallel(Parallel::Fold), "(;GM[11])"), ErrorKind::Inapplicable);
}

#[test]
fn other_formats_are_refused_by_name() {
    for (text, name) in [
        ("&DI?AO?\n", "digraph6"),
        ("1 Oban\n2 Mull\n#\n1 2\n", "TGF"),
        ("nodedef>name VARCHAR,label VARCHAR\na,b\n", "GDF"),
        ("PK\x03\x04\x14\0", "workbook"),
        ("[(0, 1), (1, 2)]\n", "Python"),
    ] {
        assert_refuses(text, name, None);
    }
    assert_refuses("<?xml version='1.0'?>\n<svg/>", "svg", Some(2));
    assert_reads("graph theory {}\ntheory proof {}\n", "graph~theory theory~proof", "");
    assert_reads("Graphs\na b\nb c\n", "a~b b~c", "title");
    assert_reads("c a\np q 1 2\nq c 1 2\n", "c~a p~q q~c", "extra columns");
}

#[test]
fn content_beats_the_extension_and_the_option_beats_both() {
    let format =
        |name: &str, text: &str| Reader::new().with_file_name(name).read(text.as_bytes()).map(|r| r.format());
    assert_eq!(format("roads.csv", "graph [ node [ id 1 ] ]"), Ok(Format::Gml));
    assert!(format("roads.DOT.gz", "a b\n").unwrap_err().message().contains("DOT"));
    assert!(format("roads.json", "a b\n").unwrap_err().message().contains("node-link"));
    let forced = Reader::new().with_file_name("roads.net").with_format(Format::EdgeList);
    assert_eq!(edges(forced.read(&b"graph [\n"[..]).unwrap().board()), "graph~[");
}

/// The rows that stay, found by comparing every two.
fn kept_rows(rows: &[[u32; 2]], parallel: Parallel) -> Vec<[u32; 2]> {
    let mut kept: Vec<([u32; 2], bool)> = Vec::new();
    for &[u, v] in rows {
        let absorbs = |(row, is_paired): &&mut ([u32; 2], bool)| match parallel {
            Parallel::Keep => false,
            Parallel::Merge => *row == [u, v] || *row == [v, u],
            _ => u != v && *row == [v, u] && !is_paired,
        };
        match kept.iter_mut().find(absorbs) {
            Some((_, is_paired)) => *is_paired = true,
            None => kept.push(([u, v], false)),
        }
    }
    if parallel == Parallel::Auto && kept.iter().any(|&([u, v], is_paired)| u != v && !is_paired) {
        return rows.to_vec();
    }
    kept.into_iter().map(|(row, _)| row).collect()
}

#[test]
fn repeated_rows_follow_the_option_and_never_vanish_silently() {
    let mut random = fastrand::Rng::with_seed(2);
    for round in 0..300 {
        let vertices = random.u32(2..40);
        let mut rows: Vec<[u32; 2]> =
            (0..random.usize(1..60)).map(|_| [(); 2].map(|()| random.u32(..vertices))).collect();
        if round % 2 == 0 {
            rows.extend(rows.clone().iter().skip(round % 4 / 2).map(|&[u, v]| [v, u]));
            random.shuffle(&mut rows);
        }
        let text: String = rows.iter().map(|[u, v]| format!("n{u} n{v}\n")).collect();
        for parallel in [Parallel::Auto, Parallel::Keep, Parallel::Fold, Parallel::Merge] {
            let reading = Reader::new().with_parallel(parallel).read(text.as_bytes()).unwrap();
            let kept: Vec<String> =
                kept_rows(&rows, parallel).iter().map(|[u, v]| format!("n{u}~n{v}")).collect();
            assert_eq!(edges(reading.board()), kept.join(" "), "{parallel:?} {text:?}");
            let notes = notes_of(&reading);
            assert!(kept.len() == rows.len() || notes.contains("folded") || notes.contains("merged"));
            if parallel == Parallel::Auto && kept.len() == rows.len() {
                assert_eq!(notes.contains("kept"), kept_rows(&rows, Parallel::Merge).len() < rows.len());
            }
        }
    }
    let reading = Reader::new().with_parallel(Parallel::Fold).read(&b"a b\nb a\nb c\n"[..]).unwrap();
    assert!(reading.notes()[0].to_string().ends_with("kept 1 row without a mirror"));
}

#[test]
fn damaged_files_never_panic_and_what_is_read_survives_json() {
    let mut files: Vec<Vec<u8>> =
        expectations().iter().map(|row| sample(row["file"].as_str().unwrap())).collect();
    for folder in ["graphs-2", "graphs-3"] {
        let rows = sample(&format!("../{folder}/expected.jsonl"));
        let rows = serde_json::Deserializer::from_slice(&rows).into_iter::<Value>().map(Result::unwrap);
        files.extend(rows.map(|row| sample(&format!("../{folder}/{}", row["file"].as_str().unwrap()))));
    }
    files.push(json(&Board::named("bridgit:2").unwrap()).into());
    files.push("sep=;\n;\"from\";to;note\n1;a;b;\"x\ny\"\n2;b;é;'z'\n".into());
    files.push(r#"{"nodes":[{"name":"é","x":NaN},{"name":"b"}],"links":[{"source":0,"target":1}]}"#.into());
    for format in [Format::Dot, Format::GraphMl, Format::Sparse6, Format::Graph6, Format::EdgeList] {
        files.push(written(&Board::named("hex:2").unwrap(), format).into());
    }
    files.push("%%MatrixMarket matrix array real skew-symmetric\n3 3\n1\n0\n2\n".into());
    files.push("*Vertices 3 1\n1 \"é\" 0 1\n*Matrix\n1 0\n*Edgeslist\n1 2 3\n".into());
    files.push("p max 3 2\nn 1 s\nn 3 t\na 1 2 5\na 2 3 1\n".into());
    files.push("strict digraph { subgraph x {a:p [label=<<b>é</b>>]} -> \"b\" + \"c\", d [key=1] }".into());
    let splinters: Vec<&str> =
        "\"|'|\\|\n|\r|\t| |,|;|#|[|]|{|}|(|)|<|>|&|:|é|\u{A0}|\u{FEFF}|“|”|0|-1|NaN|1e999|\
        99999999999999999999|source|target|id|edge [|<node id='a'>|&#0;|sep=|--|->|/*|//|+|=|~|~~|subgraph|*Matrix|*Arcslist|e 1|%"
            .split('|')
            .collect();
    let mut random = fastrand::Rng::with_seed(3);
    let mut accepted = 0;
    for _ in 0..30_000 {
        let mut bytes = random.choice(&files).unwrap().clone();
        for _ in 0..random.usize(1..5) {
            let at = random.usize(..=bytes.len());
            let span = at..(at + random.usize(..12)).min(bytes.len());
            let patch = match random.u8(..8) {
                0 => vec![random.u8(..)],
                1 => bytes[span.clone()].repeat(3),
                2 => Vec::new(),
                3 => {
                    bytes.truncate(at);
                    continue;
                }
                _ => random.choice(&splinters).unwrap().as_bytes().to_vec(),
            };
            bytes.splice(if random.bool() { span } else { at..at }, patch);
        }
        let reader = match FORMATS.get(random.usize(..40)) {
            Some(&format) => Reader::new().with_format(format),
            None => Reader::new(),
        };
        let result = reader.read(&bytes[..]).or_else(|error| match error.doubt() {
            Some(doubt) => choosing(*random.choice(doubt.choices()).unwrap()).read(&bytes[..]),
            None => Err(error),
        });
        if let Ok(reading) = result {
            let written = json(reading.board());
            assert_eq!(json(read(&written).board()), written);
            accepted += 1;
        }
    }
    assert!(accepted > 1000);
}

fn notes_of(reading: &shannon_game::Reading) -> String {
    reading.notes().iter().map(|note| format!("{note}\n")).collect()
}
