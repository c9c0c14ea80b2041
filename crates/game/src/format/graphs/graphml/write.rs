//! Writing a board as GraphML.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Write};

use quick_xml::escape::escape;

use crate::base::Names;
use crate::format::graphs::shared::export::{self, distinct, one_line};
use crate::format::graphs::shared::{ITEM, TERMINAL};
use crate::model::Board;

pub(crate) fn ids(board: &Board) -> Names {
    distinct(board, |vertex| one_line(board.vertex_id(vertex)))
}

pub(crate) fn write(board: &Board, out: &mut impl Write) -> io::Result<()> {
    let (ids, has_names) = (ids(board), export::has_edge_names(board));
    let id = |vertex: u32| escape(ids.get(vertex));
    let label = |vertex| export::written_label(board, &ids, vertex);
    let has_places = board.vertices().any(|vertex| board.place(vertex).is_some());
    let has_locations = board.vertices().any(|vertex| board.location(vertex).is_some());
    let keys = [
        ("label", "node", "string", board.vertices().any(|vertex| label(vertex).is_some())),
        ("x", "node", "double", has_places),
        ("y", "node", "double", has_places),
        ("longitude", "node", "double", has_locations),
        ("latitude", "node", "double", has_locations),
        (TERMINAL, "node", "string", board.goal().next().is_some()),
        (ITEM, "edge", "string", has_names),
    ];
    let graph_keys = export::graph_attributes(board).map(|[name, _]| (name, "graph", "string", true));

    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, r#"<graphml xmlns="http://graphml.graphdrawing.org/xmlns">"#)?;
    for (name, owner, kind, _) in graph_keys.chain(keys).filter(|&(.., is_used)| is_used) {
        writeln!(out, r#"  <key id="{name}" for="{owner}" attr.name="{name}" attr.type="{kind}"/>"#)?;
    }
    writeln!(out, r#"  <graph edgedefault="undirected">"#)?;
    for [name, value] in export::graph_attributes(board) {
        writeln!(out, r#"    <data key="{name}">{value}</data>"#)?;
    }
    for vertex in board.vertices() {
        write!(out, r#"    <node id="{}">"#, id(vertex.0))?;
        data("label", label(vertex).map(escape), out)?;
        data("x", board.place(vertex).map(|[x, _]| x), out)?;
        data("y", board.place(vertex).map(|[_, y]| y), out)?;
        data("longitude", board.location(vertex).map(|[east, _]| east), out)?;
        data("latitude", board.location(vertex).map(|[_, north]| north), out)?;
        data(TERMINAL, export::side(board, vertex), out)?;
        writeln!(out, "</node>")?;
    }
    for (edge, &[u, v]) in (0..).zip(&board.graph().ends) {
        write!(out, r#"    <edge source="{}" target="{}">"#, id(u), id(v))?;
        let name = has_names.then(|| Cow::from(board.edge_name(edge).to_string()));
        data(ITEM, name.map(one_line).map(escape), out)?;
        writeln!(out, "</edge>")?;
    }
    writeln!(out, "  </graph>\n</graphml>")
}

fn data(key: &str, value: Option<impl Display>, out: &mut impl Write) -> io::Result<()> {
    value.map_or(Ok(()), |value| write!(out, r#"<data key="{key}">{value}</data>"#))
}
