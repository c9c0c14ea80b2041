//! Recognising tables that hold a graph in another way, and would give nonsense if their rows were read as edges.

use hashbrown::HashSet;

use super::adjacency::head_and_list;
use super::header::Head;
use super::matrix::is_binary;
use super::rows::TableRow;
use super::sample::{column, linked};
use super::values::is_number;
use crate::base::{Choice, DoubtKind, Error};
use crate::format::is_integer;

/// The doubt about rows whose ends no header names, if they look like something other than edges.
pub(crate) fn doubt(head: &Head, margin: usize) -> Option<Error> {
    let (rows, first) = (head.body, head.body.first()?);
    let is_headed = rows.iter().all(|row| row.fields.len() <= head.headings.len());
    let widths: HashSet<usize> = rows.iter().map(|row| row.fields.len().saturating_sub(margin)).collect();
    let widest = widths.iter().copied().max()?;
    let are_integers = rows.iter().all(|row| row.texts().skip(margin).all(is_integer));
    let are_bits = |from: usize| rows.iter().all(|row| row.texts().skip(margin + from).all(is_binary));
    let is_triangle = rows.len() + head.titles.len() > 2
        && widths.len() > 1
        && rows
            .windows(2)
            .all(|two| two[1].fields.len() == two[0].fields.len() + 1 && two[1].texts().all(is_number));
    let has_matrix_labels =
        (0..3).all(|at| rows.get(at).is_some_and(|row| row.field(margin) == head.heading(margin + 1 + at)));
    let (what, choice) = if has_matrix_labels
        || (widest > 3 && are_bits(1))
        || (widest > 2 && rows.len() > 2 && are_bits(0))
    {
        ("a matrix that is no square of numbers, and so no adjacency matrix", None)
    } else if rows.iter().all(|row| head_and_list(row.text).is_some())
        || (!is_headed && are_neighbours(rows, margin))
    {
        ("an adjacency list: a vertex and then its neighbours", Some(Choice::AdjacencyList))
    } else if is_triangle {
        ("half a matrix", None)
    } else if is_headed || !are_integers {
        return None;
    } else if widths.len() > 1 && first.field(margin).parse() == Ok(rows.len() - 1) && rows.len() > 3 {
        ("a METIS adjacency list, or counts and then edges", Some(Choice::Header(true)))
    } else if widest > 5 || (widest > 3 && rows.len() < 3) || widths.len() > 2 {
        ("many edges each, as in a listing by nauty", None)
    } else {
        return None;
    };
    let choices: Vec<Choice> = choice.into_iter().chain([Choice::columns([margin, margin + 1])]).collect();
    Some(
        Error::doubtful(DoubtKind::Shape, format!("the rows may be edges, or {what}"), choices)
            .at_line(first.line),
    )
}

/// Whether each vertex has one row, and what follows the first two names are vertices too.
fn are_neighbours(rows: &[TableRow], margin: usize) -> bool {
    let heads: HashSet<&str> = column(rows, margin).collect();
    let known: HashSet<&str> = column(rows, margin + 1).chain(column(rows, margin)).collect();
    let mut extras = rows.iter().flat_map(|row| row.texts().skip(margin + 2)).peekable();
    // A first row of two may hold the counts.
    let below = &rows[usize::from(rows[0].fields.len() == margin + 2)..];
    let is_ragged = below.iter().any(|row| row.fields.len() != below[0].fields.len());
    let has_repeats =
        |row: &TableRow| row.texts().skip(margin).collect::<HashSet<_>>().len() + margin < row.fields.len();
    // Three numbers a row are mostly ends and a weight.
    let is_mirrored = |row: &TableRow| {
        let lists_it =
            |other: &TableRow| other.texts().skip(margin + 1).any(|name| name == row.field(margin));
        rows.iter().any(|other| other.field(margin) == row.field(margin + 2) && lists_it(other))
    };
    let may_be_weights =
        rows.iter().all(|row| row.fields.len() == margin + 3 && is_number(row.field(margin + 2)));
    heads.len() == rows.len()
        && (!may_be_weights || rows.iter().all(is_mirrored))
        && extras.peek().is_some()
        && (is_ragged || (linked(rows, [margin, margin + 1]) > 0 && !rows.iter().any(has_repeats)))
        && extras.all(|extra| {
            known.contains(extra)
                || (is_ragged && is_integer(extra) && heads.iter().all(|head| is_integer(head)))
        })
}
