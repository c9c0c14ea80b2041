//! What the writers of graph files share.

use std::borrow::Cow;
use std::io;

use super::attributes::{CLAIM, NAMES, SIDES, SITE};
use crate::base::{Names, is_steering, trim};
use crate::format::{Format, unsupported};
use crate::model::{Board, Claim, Vertex};

/// The text with blanks for the characters that steer a terminal or that XML cannot hold, and trimmed as readers will.
pub(crate) fn one_line(text: Cow<'_, str>) -> Cow<'_, str> {
    let is_unfit = |c: char| is_steering(c) || matches!(c, '\u{FFFE}' | '\u{FFFF}');
    if text.contains(is_unfit) || trim(&text).len() < text.len() {
        return String::from(trim(&text.replace(is_unfit, " "))).into();
    }
    text
}

pub(crate) fn label_or_id(board: &Board, vertex: Vertex) -> Cow<'_, str> {
    board.label(vertex).map_or_else(|| board.vertex_id(vertex), Cow::from)
}

/// The label to write beside an id: the vertex's own, or else its id if that had to be changed.
pub(crate) fn written_label<'a>(board: &'a Board, ids: &Names, vertex: Vertex) -> Option<Cow<'a, str>> {
    let name = one_line(label_or_id(board, vertex));
    (board.label(vertex).is_some() || name != ids.get(vertex.0)).then_some(name)
}

/// One name for each vertex: the `wanted` one, with the vertex's place in file order if others want it too.
pub(crate) fn distinct<'a>(board: &Board, wanted: impl Fn(Vertex) -> Cow<'a, str>) -> Names {
    let mut all = Names::default();
    let wishes: Vec<u32> = board.vertices().map(|vertex| all.intern(&wanted(vertex))).collect();
    if all.len() == wishes.len() {
        return all;
    }
    let mut demand = vec![0u32; all.len()];
    wishes.iter().for_each(|&wish| demand[wish as usize] += 1);
    let mut names = Names::default();
    for (number, wish) in (1..).zip(wishes) {
        let mut name = String::from(all.get(wish));
        while demand[wish as usize] > 1 && all.find(&name).or(names.find(&name)).is_some() {
            name += &format!("_v{number}");
        }
        names.intern(&name);
    }
    names
}

/// A table has no terminals but the vertices called `s` and `t`, which must not stand in for others.
pub(crate) fn check_terminals(board: &Board, names: &Names, format: Format) -> io::Result<()> {
    for ((side, name), role) in board.terminals().iter().zip(["s", "t"]).zip(SIDES) {
        let written = names.find(name).filter(|&vertex| !board.adjacency().at(vertex).is_empty());
        if written.is_some_and(|vertex| !side.is_empty() && side[..] != [vertex]) {
            return Err(unsupported(format!(
                "{format} cannot hold the terminals, and the vertex {name} would become the only {role}; \
                 json, graphml and dot keep them"
            )));
        }
    }
    Ok(())
}

/// Whether the edges have other names than e1, e2, ….
pub(crate) fn has_edge_names(board: &Board) -> bool {
    (0..board.edge_count() as u32).any(|edge| board.edge_name(edge).to_string() != format!("e{}", edge + 1))
}

/// `source` or `target` for a terminal, and `site` for a site.
pub(crate) fn side(board: &Board, vertex: Vertex) -> Option<&'static str> {
    let side = board.terminals().iter().position(|side| side.binary_search(&vertex.0).is_ok());
    side.map(|side| SIDES[side]).or(board.is_site(vertex.0).then_some(SITE))
}

pub(crate) fn graph_attributes(board: &Board) -> impl Iterator<Item = [&'static str; 2]> {
    let claim = (board.claim() == Claim::Vertices).then_some(CLAIM);
    claim.into_iter().chain(board.names_items_by_id().then_some(NAMES))
}
