//! A random graph, written in each format and dialect as other programs do, reads back as itself.

use fastrand::Rng;
use serde_json::json;
use shannon_game::{Board, Reader};

use super::workbooks::{ods, xlsx};

struct Graph {
    names: Vec<String>,
    edges: Vec<[usize; 2]>,
}

impl Graph {
    /// A connected graph. Each edge starts at its lower end, so that no row is the mirror of another.
    fn random(random: &mut Rng, is_simple: bool) -> Graph {
        let name: fn(usize) -> String = [
            |at: usize| (at + 100).to_string(),
            |at: usize| format!("n{at}"),
            |at: usize| format!("{}é & <{}>", char::from(b'A' + at as u8), at % 3),
            |at: usize| format!("#{at}, \"x\"; y"),
        ][random.usize(..4)];
        let mut names: Vec<String> = (0..random.usize(5..14)).map(name).collect();
        random.shuffle(&mut names);
        let mut edges: Vec<[usize; 2]> = (1..names.len()).map(|high| [random.usize(..high), high]).collect();
        for _ in 0..random.usize(3..12) {
            let [u, v] = [(); 2].map(|()| random.usize(..names.len()));
            if !is_simple || (u != v && !edges.contains(&[u.min(v), u.max(v)])) {
                edges.push([u.min(v), u.max(v)]);
            }
        }
        random.shuffle(&mut edges);
        Graph { names, edges }
    }

    fn rows(&self, spell: impl Fn(&str) -> String, row: impl Fn(usize, &str, &str) -> String) -> String {
        let row = |(at, [u, v]): (usize, &[usize; 2])| {
            row(at, &spell(&self.names[*u]), &spell(&self.names[*v])) + "\n"
        };
        self.edges.iter().enumerate().map(row).collect()
    }

    fn nodes(&self, node: impl Fn(usize, &str) -> String) -> String {
        self.names.iter().enumerate().map(|(at, name)| node(at + 1, name) + "\n").collect()
    }

    fn numbered(&self, edge: impl Fn(usize, usize) -> String) -> String {
        self.edges.iter().map(|[u, v]| edge(u + 1, v + 1) + "\n").collect()
    }

    #[track_caller]
    fn assert_is(&self, file_name: &str, bytes: &[u8], name: impl Fn(usize) -> String) {
        let text = String::from_utf8_lossy(bytes);
        let reading = Reader::new()
            .with_file_name(file_name)
            .read(bytes)
            .unwrap_or_else(|error| panic!("{error}\n{text}"));
        let board: &Board = reading.board();
        let mut found: Vec<_> = board
            .items()
            .map(|edge| board.ends(edge).map(|end| board.vertex_name(end).into_owned()))
            .collect();
        let mut wanted: Vec<_> = self.edges.iter().map(|ends| ends.map(&name)).collect();
        for edges in [&mut found, &mut wanted] {
            edges.iter_mut().for_each(|ends| ends.sort());
            edges.sort();
        }
        assert_eq!((board.vertex_count(), found), (self.names.len(), wanted), "{text}");
    }
}

fn quoted(name: &str) -> String {
    if name.chars().all(|c| c.is_ascii_alphanumeric()) {
        name.into()
    } else {
        format!("\"{}\"", name.replace('"', "\"\""))
    }
}

fn escaped(name: &str) -> String {
    name.chars()
        .map(|c| if c.is_ascii_alphanumeric() { c.into() } else { format!("&#{};", u32::from(c)) })
        .collect()
}

#[test]
fn tables_in_every_dialect() {
    let mut random = Rng::with_seed(1);
    for _ in 0..150 {
        let graph = Graph::random(&mut random, false);
        let rows = |row: fn(usize, &str, &str) -> String| graph.rows(quoted, row);
        // A bar stands for the separator.
        let tables = [
            rows(|_, u, v| format!("{u}|{v}")),
            rows(|at, u, v| format!("{u}|{v}|{at}.5")),
            "Source|Target\n".to_owned() + &rows(|_, u, v| format!("{u}|{v}")),
            "Roads\n\nto|km|from\n".to_owned() + &rows(|at, u, v| format!("{v}|{at}|{u}")),
            "\"\"|u|v|weight\n".to_owned() + &rows(|at, u, v| format!("{at}|{u}|{v}|2")),
            "name|bus0|bus1|type\n".to_owned() + &rows(|at, u, v| format!("{at}|{u}|{v}|cable")),
            "# id|source|target\n".to_owned() + &rows(|at, u, v| format!("{at}|{u}|{v}")),
            "\"from\"|\"to\"\n".to_owned() + &rows(|at, u, v| format!("\"{}\"|{u}|{v}", at + 1)),
            "from|to\n".to_owned() + &rows(|_, u, v| format!("{u}|{v}\n{v}|{u}")),
        ];
        let has_loops = graph.edges.iter().any(|[u, v]| u == v);
        for table in &tables[..tables.len() - usize::from(has_loops)] {
            for separator in [",", ", ", ";", "\t", "|", " ", "  "] {
                let text = table.replace('|', separator).replace('\n', ["\n", "\r\n"][random.usize(..2)]);
                graph.assert_is("", text.as_bytes(), |at| graph.names[at].clone());
            }
        }
        let markdown = "| a | b |\n|---|---|\n".to_owned() + &rows(|_, u, v| format!("| {u} | {v} |"));
        let sheet = "from\tto\n".to_owned() + &graph.rows(|name| name.into(), |_, u, v| format!("{u}\t{v}"));
        for bytes in [
            markdown.into(),
            rows(|_, u, v| format!("{u} {v} {{'w': 1, 'x': 'a b'}}")).into(),
            xlsx(&[&sheet]),
            ods(&[&sheet]),
        ] {
            graph.assert_is("", &bytes, |at| graph.names[at].clone());
        }
    }
}

#[test]
fn matrices_and_lists_of_neighbours() {
    let mut random = Rng::with_seed(2);
    for _ in 0..150 {
        let graph = Graph::random(&mut random, true);
        let (all, name) = (0..graph.names.len(), |at: usize| graph.names[at].clone());
        let is_edge = |u: usize, v: usize| graph.edges.contains(&[u.min(v), u.max(v)]);
        let entries =
            |u: usize| all.clone().map(|v| u8::from(is_edge(u, v)).to_string()).collect::<Vec<_>>().join("|");
        let top = graph.names.iter().map(|name| quoted(name)).collect::<Vec<_>>().join("|") + "\n";
        let (bare, left) = (
            graph.nodes(|u, _| entries(u - 1)),
            graph.nodes(|u, name| format!("{}|{}", quoted(name), entries(u - 1))),
        );
        for separator in [",", ";", "\t", " "] {
            graph.assert_is("", bare.replace('|', separator).as_bytes(), |at| at.to_string());
            for table in
                [format!("\"\"|{top}{left}"), format!("{top}{left}"), format!("{top}{bare}"), left.clone()]
            {
                graph.assert_is("", table.replace('|', separator).as_bytes(), name);
            }
        }
        for both_ways in [false, true] {
            let neighbours = |u: usize| all.clone().filter(move |&v| is_edge(u, v) && (both_ways || u < v));
            let list = graph
                .nodes(|u, own| neighbours(u - 1).fold(quoted(own), |row, v| row + " " + &quoted(&name(v))));
            graph.assert_is("a.adjlist", list.as_bytes(), name);
        }
    }
}

#[test]
fn formats_that_declare_their_vertices() {
    let mut random = Rng::with_seed(3);
    for _ in 0..150 {
        let graph = Graph::random(&mut random, false);
        let name = |at: usize| graph.names[at].clone();
        let nodes = |node: fn(usize, &str) -> String| graph.nodes(|at, name| node(at, &escaped(name)));
        let xml = graph.numbered(|u, v| format!("<edge source='{u}' target='{v}'/>"));
        let pairs: Vec<_> = graph.edges.iter().map(|ends| ends.map(name)).collect();
        let links = || graph.edges.iter().map(|[u, v]| json!({"source": u, "target": v}));
        let named =
            || graph.names.iter().enumerate().map(|(id, name)| json!({"id": id.to_string(), "name": name}));
        let wrapped = |data| json!({"data": data});
        for text in [
            format!("graph [\n{}{}]", nodes(|at, name| format!("node [ id {at} label \"{name}\" ]")), graph.numbered(|u, v| format!("edge [ source {u} target {v} ]"))),
            format!("<graphml><key id='d' attr.name='label'/><graph>{}{xml}</graph></graphml>", nodes(|at, name| format!("<node id='{at}'><data key='d'>{name}</data></node>"))),
            format!("<?xml version='1.0'?><gexf><graph><nodes>{}</nodes><edges>{xml}</edges></graph></gexf>", nodes(|at, name| format!("<node id='{at}' label='{name}'/>"))),
            format!("graph {{\n{}{}}}", nodes(|at, name| format!("{at} [label=\"{name}\"]")), graph.numbered(|u, v| format!("{u} -- {v}"))),
            format!("Roads\n*Vertices {}\n{}*Edges\n{}", graph.names.len(), nodes(|at, name| format!("{at} \"{name}\"")), graph.numbered(|u, v| format!("{u} {v}"))),
            json!({"nodes": Vec::from_iter(named()), "links": Vec::from_iter(links())}).to_string(),
            json!({"elements": {"nodes": Vec::from_iter(named().map(wrapped)), "edges": Vec::from_iter(links().map(wrapped))}}).to_string(),
            json!(Vec::from_iter(links().chain(named()).map(wrapped))).to_string(),
            json!(Vec::from_iter(pairs.iter().map(|[u, v]| json!({"from": u, "to": v})))).to_string(),
            serde_json::to_string_pretty(&pairs).unwrap(),
            json!(Vec::from_iter(pairs.iter().map(|[u, v]| json!([u, v, {"weight": 2}])))).to_string(),
        ] {
            graph.assert_is("", text.as_bytes(), name);
        }
    }
}
