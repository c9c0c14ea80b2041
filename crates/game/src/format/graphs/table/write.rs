//! Writing a board as an edge list, so that no name becomes a formula, a comment or a header.

use std::borrow::Cow;
use std::io::{self, Write};

use super::collector::raise_doubt;
use super::values::is_formula;
use crate::base::Names;
use crate::format::Format;
use crate::format::graphs::shared::export::{check_terminals, distinct, one_line};
use crate::model::Board;

/// Other programs skip these as comments. The first tells ours not to look for a header, a count or a title, and
/// both say that every name is as it is written.
pub const PLAIN_BANNER: &str = "# Every row is an edge.\n";
pub const EXACT_BANNER: &str = "# Every name is exact.";

/// Labels where there are any, as an edge list has only one name for a vertex.
pub fn names(board: &Board) -> Names {
    distinct(board, |vertex| {
        Some(one_line(board.vertex_name(vertex))).filter(|name| !name.is_empty()).unwrap_or("_".into())
    })
}

pub fn write(board: &Board, format: Format, out: &mut impl Write) -> io::Result<()> {
    let names = names(board);
    check_terminals(board, &names, format)?;
    let separator = match format {
        Format::Csv => ',',
        Format::Tsv => '\t',
        _ => ' ',
    };
    if format == Format::EdgeList {
        out.write_all(PLAIN_BANNER.as_bytes())?;
    } else {
        if raise_doubt(&names) {
            writeln!(out, "{EXACT_BANNER}")?;
        }
        let mut headings = ["source", "target"].map(String::from);
        while headings.iter().any(|heading| names.find(heading).is_some()) {
            headings.iter_mut().for_each(|heading| heading.push('_'));
        }
        writeln!(out, "{}{separator}{}", headings[0], headings[1])?;
    }
    // Parallel edges all point one way, or they could be folded as mirrors.
    for &[u, v] in &board.graph().ends {
        let [u, v] = [u.min(v), u.max(v)].map(|end| edge_list_field(names.get(end)));
        writeln!(out, "{u}{separator}{v}")?;
    }
    Ok(())
}

/// A name as a field of any table. A `'` before a formula keeps a spreadsheet from running it.
pub(crate) fn edge_list_field(name: &str) -> Cow<'_, str> {
    let is_plain = |c: char| c.is_alphanumeric() || "_.-:".contains(c);
    match is_formula(name) {
        false if name.chars().all(is_plain) => name.into(),
        is_formula => {
            format!("\"{}{}\"", if is_formula { "'" } else { "" }, name.replace('"', "\"\"")).into()
        }
    }
}
