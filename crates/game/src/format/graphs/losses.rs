//! What each written format leaves out or renames. None drops an edge.

use super::shared::export::{has_edge_names, label_or_id, one_line};
use super::{dot, graphml, table};
use crate::base::{self, Names, counted, quote};
use crate::format::Format;
use crate::model::{Board, Claim, Vertex};

/// The most terminals to list for a side.
const MOST_TERMINALS: usize = 12;

pub(crate) fn losses(board: &Board, format: Format) -> Vec<String> {
    let notes = match format {
        Format::Dot => in_described(board, &dot::ids(board)),
        Format::GraphMl => in_described(board, &graphml::ids(board)),
        Format::EdgeList | Format::Csv | Format::Tsv => in_edge_list(board, format),
        Format::Graph6 | Format::Sparse6 => in_packed(board, format),
        _ => Vec::new(),
    };
    let renames_edges = board.plane().is_some() && !format.holds_game();
    let edges = renames_edges
        .then(|| "in a file the edges are named e1, e2 and so on, which its certificates use too".into());
    notes.into_iter().chain([edges]).flatten().collect()
}

/// DOT and GraphML keep everything, but for a few characters.
fn in_described(board: &Board, ids: &Names) -> Vec<Option<String>> {
    let labels = board.vertices().filter_map(|vertex| board.label(vertex));
    vec![
        changed("id", board.vertices().map(|vertex| [board.vertex_id(vertex), ids.get(vertex.0).into()])),
        changed("label", labels.map(|label| [label.into(), one_line(label.into())])),
    ]
}

fn in_edge_list(board: &Board, format: Format) -> Vec<Option<String>> {
    let names = table::names(board);
    let count = board.vertices().filter(|vertex| board.adjacency().at(vertex.0).is_empty()).count();
    let has_labels = board.vertices().any(|vertex| label_or_id(board, vertex) != board.vertex_id(vertex));
    let is_default = |(side, name): (&Vec<u32>, &str)| side[..] == *names.find(name).as_slice();
    let keeps_terminals = !board.has_sites() && board.terminals().iter().zip(["s", "t"]).all(is_default);
    let mut notes = vec![
        (count > 0).then(|| {
            format!("{format} leaves out {} without an edge", base::count(count, "vertex", "vertices"))
        }),
        has_labels.then(|| format!("{format} has one name for a vertex, so labels replace ids")),
        changed(
            "name",
            board.vertices().map(|vertex| [board.vertex_name(vertex), names.get(vertex.0).into()]),
        ),
        misread_elsewhere(&names, format),
        (format != Format::EdgeList && table::raise_doubt(&names))
            .then(|| "a first comment says that the names are exact; have other programs skip it".into()),
        has_edge_names(board).then(|| format!("{format} has no names for edges: they become e1, e2, …")),
        terminals(board, format, |vertex| quote(names.get(vertex))).filter(|_| !keeps_terminals),
    ];
    notes.extend(beyond_the_graph(board, format));
    notes
}

/// Names that read back here, but that other programs would take for something else.
fn misread_elsewhere(names: &Names, format: Format) -> Option<String> {
    let mut names = names.iter();
    if format == Format::EdgeList {
        let name = quote(names.find(|name| table::edge_list_field(name) != *name)?);
        return Some(format!("quoted names such as {name}; NetworkX reads no quotes, so give it graphml"));
    }
    let is_altered = |name: &&str| {
        let is_like_a_value = name.starts_with(|c: char| c.is_ascii_digit())
            && name.chars().all(|c| c.is_ascii_digit() || "eE.-/:".contains(c));
        is_like_a_value && !name.parse::<u32>().is_ok_and(|number| number.to_string() == *name)
    };
    let name = quote(names.find(is_altered)?);
    Some(format!(
        "a spreadsheet may take names such as {name} for numbers or dates; import the columns as text"
    ))
}

fn in_packed(board: &Board, format: Format) -> Vec<Option<String>> {
    let is_numbered = |vertex: Vertex| board.vertex_name(vertex) == vertex.0.to_string();
    let is_in_order = board.graph().ends.is_sorted_by_key(|&[u, v]| [u.max(v), u.min(v)]);
    let mut notes = vec![
        (!board.vertices().all(is_numbered))
            .then(|| format!("{format} has no names: the vertices become 0, 1, … in file order")),
        (!is_in_order || has_edge_names(board))
            .then(|| format!("{format} has its own order of edges, so they become e1, e2, … in that order")),
        terminals(board, format, |vertex| vertex.to_string()),
    ];
    notes.extend(beyond_the_graph(board, format));
    notes
}

fn beyond_the_graph(board: &Board, format: Format) -> [Option<String>; 2] {
    [
        (board.claim() == Claim::Vertices).then(|| {
            format!("{format} cannot say that the players claim vertices, nor name them as items; set the claim when you read it")
        }),
        (board.vertices().any(|vertex| board.place(vertex).is_some()))
            .then(|| format!("{format} leaves out the coordinates")),
    ]
}

fn terminals(board: &Board, format: Format, name: impl Fn(u32) -> String) -> Option<String> {
    let mut options = Vec::from_iter(board.is_all_sites().then(|| "--connect-all".into()));
    let sites = board.sites().filter(|_| !board.is_all_sites()).map(|site| site.0).collect();
    for (flag, side) in ["-s", "-t", "--connect"].into_iter().zip(board.terminals().iter().chain([&sites])) {
        options.extend(side.iter().take(MOST_TERMINALS).map(|&vertex| format!("{flag} {}", name(vertex))));
        options.extend(
            (side.len() > MOST_TERMINALS).then(|| format!("and {} more", side.len() - MOST_TERMINALS)),
        );
    }
    (!options.is_empty()).then(|| format!("{format} cannot hold the terminals; give {}", options.join(" ")))
}

/// Counts the texts that differ from what is written for them.
fn changed<T: AsRef<str>>(noun: &str, texts: impl Iterator<Item = [T; 2]>) -> Option<String> {
    let mut changes = texts.filter(|[old, new]| old.as_ref() != new.as_ref());
    let [old, new] = changes.next()?.map(|text| quote(text.as_ref()));
    let count = counted(1 + changes.count(), noun);
    Some(format!("changed {count} that the format cannot hold or tell apart, such as {old} to {new}"))
}
