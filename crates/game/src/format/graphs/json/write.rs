//! Writing a board as NetworkX node-link JSON.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;

use crate::model::{Board, Claim, Vertex};

#[derive(Serialize)]
struct NodeLink<'a, N, E> {
    directed: bool,
    multigraph: bool,
    graph: JsonSetup<'a>,
    nodes: N,
    edges: E,
}

#[derive(Serialize)]
struct JsonSetup<'a> {
    sources: Vec<Cow<'a, str>>,
    targets: Vec<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    connect: Vec<Cow<'a, str>>,
    claim: Claim,
}

#[derive(Serialize)]
struct JsonNode<'a> {
    id: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    key: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    x: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    y: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    longitude: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    latitude: Option<f64>,
}

#[derive(Serialize)]
#[serde(bound = "K: Display")]
struct JsonEdge<'a, K> {
    source: Cow<'a, str>,
    target: Cow<'a, str>,
    #[serde(serialize_with = "as_text")]
    key: K,
}

fn as_text<S: Serializer>(key: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(key)
}

/// A list that is made while it is written.
struct Lazy<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Lazy<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// Writes the board as a stream, without a copy of it.
pub(crate) fn write_node_link(board: &Board, mut out: impl Write) -> io::Result<()> {
    let id = |vertex: Vertex| board.vertex_id(vertex);
    let node = |vertex| {
        let (x, y) = board.place(vertex).map(|[x, y]| (x, y)).unzip();
        let (longitude, latitude) = board.location(vertex).map(|[east, north]| (east, north)).unzip();
        let key = board.names_items_by_id().then(|| id(vertex));
        JsonNode { id: id(vertex), key, label: board.label(vertex), x, y, longitude, latitude }
    };
    let edge = |edge: u32| {
        let [source, target] = board.graph().ends[edge as usize].map(Vertex).map(id);
        JsonEdge { source, target, key: board.edge_name(edge) }
    };
    let (sources, targets) = (board.sources().map(id).collect(), board.targets().map(id).collect());
    let object = NodeLink {
        directed: false,
        multigraph: true,
        graph: JsonSetup { sources, targets, connect: board.sites().map(id).collect(), claim: board.claim() },
        nodes: Lazy(|| board.vertices().map(node)),
        edges: Lazy(|| (0..board.edge_count() as u32).map(edge)),
    };
    object.serialize(&mut serde_json::Serializer::with_formatter(&mut out, ObjectPerLine::default()))?;
    out.write_all(b"\n")
}

/// Compact JSON, but with each node and edge on its own line, so that errors and diffs can point at it.
#[derive(Default)]
struct ObjectPerLine {
    in_array: bool,
}

impl Formatter for ObjectPerLine {
    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.in_array = true;
        out.write_all(b"[")
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.in_array = false;
        out.write_all(b"]")
    }

    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(if self.in_array { b"\n{" } else { b"{" })
    }
}
