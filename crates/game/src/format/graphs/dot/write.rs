//! Writing a board as DOT.

use std::borrow::Cow;
use std::io::{self, Write};

use crate::base::Names;
use crate::format::graphs::shared::export::{self, distinct, one_line};
use crate::format::graphs::shared::{ITEM, TERMINAL};
use crate::model::Board;

/// DOT cannot spell an odd run of backslashes before a quote, be it the closing one, so that gets one more.
pub(crate) fn ids(board: &Board) -> Names {
    distinct(board, |vertex| {
        let id = one_line(board.vertex_id(vertex));
        if !id.contains('\\') {
            return id;
        }
        let evened = id.split('"').map(|part| {
            let run = part.len() - part.trim_end_matches('\\').len();
            format!("{part}{}", "\\".repeat(run % 2))
        });
        Cow::from(evened.collect::<Vec<_>>().join("\""))
    })
}

pub(crate) fn write(board: &Board, out: &mut impl Write) -> io::Result<()> {
    let ids = ids(board);
    let id = |vertex: u32| ids.get(vertex).replace('"', "\\\"");
    writeln!(out, "graph {{")?;
    for [name, value] in export::graph_attributes(board) {
        writeln!(out, "  {name}=\"{value}\";")?;
    }
    for vertex in board.vertices() {
        // Graphviz shows an id as a label, in which these characters have a meaning.
        let special_id = Some(ids.get(vertex.0)).filter(|id| id.contains(['\\', '&', '%']));
        let label = export::written_label(board, &ids, vertex).or(special_id.map(Cow::from));
        let attributes = [
            label.map(|label| format!("label=\"{}\"", escaped(&label))),
            board.place(vertex).map(|[x, y]| format!("pos=\"{x},{y}!\"")),
            board.location(vertex).map(|[east, north]| format!("longitude=\"{east}\", latitude=\"{north}\"")),
            export::side(board, vertex).map(|side| format!("{TERMINAL}=\"{side}\"")),
        ];
        write!(out, "  \"{}\"", id(vertex.0))?;
        end_statement(&attributes, out)?;
    }
    let has_names = export::has_edge_names(board);
    for (edge, &[u, v]) in (0..).zip(&board.graph().ends) {
        write!(out, "  \"{}\" -- \"{}\"", id(u), id(v))?;
        let item = has_names.then(|| format!("{ITEM}=\"{}\"", escaped(&board.edge_name(edge).to_string())));
        end_statement(&[item], out)?;
    }
    writeln!(out, "}}")
}

fn end_statement(attributes: &[Option<String>], out: &mut impl Write) -> io::Result<()> {
    match attributes.iter().flatten().map(String::as_str).collect::<Vec<_>>().join(", ") {
        list if list.is_empty() => writeln!(out, ";"),
        list => writeln!(out, " [{list}];"),
    }
}

fn escaped(label: &str) -> String {
    label.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}
