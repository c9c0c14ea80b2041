//! The second step: from the first rows to the layout of the table, or to a doubt.

use super::header::Head;
use super::rows::{Row, Splitter};
use super::sample::{Sample, column, counts, linked, width};
use super::words::{IDS, WEIGHTS, is_among, is_measure, pairs};
use crate::doubt::{Choice, DoubtKind};
use crate::error::{Error, Result, quote};
use crate::format::adjacency::{self, Matrix};
use crate::format::collector::{ARROWS, is_number};
use crate::format::{Format, Reader, is_integer};

pub enum Layout<'a> {
    /// One edge a row, with its ends in these columns.
    Edges(Head<'a>, [usize; 2]),
    Matrix(Matrix),
}

/// Decides the layout, unless two layouts fit and give different graphs.
pub fn decide<'a>(sample: &'a Sample, splitter: &mut Splitter, reader: &Reader) -> Result<Layout<'a>> {
    let are_edges = reader.columns.is_some() || reader.format == Some(Format::EdgeList) || sample.is_konect();
    if !are_edges && let Some(matrix) = Matrix::find(sample, reader)? {
        return Ok(Layout::Matrix(matrix));
    }
    let head = Head::find(sample, splitter, reader)?;
    let named = named_ends(&head);
    let ends = match &reader.columns {
        Some(columns) => columns.find(&head.headings, &head.top(), width(head.body).max(head.headings.len())),
        None if named.is_empty()
            && !are_edges
            && let Some(doubt) = adjacency::doubt(&head, sample.margin) =>
        {
            Err(doubt)
        }
        None => choose_ends(&head, sample.margin, named),
    };
    let ends = ends.map_err(|error| error.among_columns(&head.top()))?;
    Ok(Layout::Edges(head, ends))
}

/// The pairs of columns that the header names. After a strong pair, `start,end` and the like only describe it.
fn named_ends(head: &Head) -> Vec<[usize; 2]> {
    let pairs = pairs(head.headings.iter().map(String::as_str));
    let strong = pairs.iter().position(|pair| pair.is_strong).unwrap_or(pairs.len());
    pairs
        .iter()
        .enumerate()
        .filter(|&(at, pair)| at <= strong || pair.is_strong)
        .map(|(_, pair)| pair.columns)
        .collect()
}

/// The one pair of columns that could hold the ends: the named one, or else the first two after any index.
fn choose_ends(head: &Head, margin: usize, mut named: Vec<[usize; 2]>) -> Result<[usize; 2]> {
    let (body, last) = (head.body, width(head.body).max(1));
    let is_linked = |pair: &[usize; 2]| linked(body, *pair) > 0;
    let has_index = head.headings.len() > margin + 2
        && (is_among(head.heading(margin), " unnamed0 index row")
            || (is_among(head.heading(margin), IDS)
                && counts(body, margin)
                && is_linked(&[margin + 1, margin + 2])));
    let start = margin + usize::from(has_index);
    let first_two = [start, start + 1];
    let has_rival = named.iter().flatten().all(|&at| at > start + 1)
        && is_linked(&first_two)
        && !(column(body, start).all(is_number) && named.iter().any(is_linked));
    let is_headed = head.headings.len() >= last && !is_number(head.heading(last - 1));
    match named[..] {
        _ if body.is_empty() => return Ok(first_two),
        [] if body.iter().all(|row| ARROWS.contains(&row.field(start + 1)) && row.width > start + 2) => {
            return Ok([start, start + 2]);
        }
        [] if stand_apart(head, first_two) && (is_headed || !is_shifted(body, start)) => {
            return Ok(first_two);
        }
        [only] if !has_rival && (is_headed || !is_shifted(body, start)) => return Ok(only),
        [first, ref rest @ ..]
            if !has_rival && !rest.is_empty() && is_linked(&first) && !rest.iter().any(is_linked) =>
        {
            return Ok(first);
        }
        _ => {}
    }
    let near = margin..last.min(margin + 8);
    let others = near.clone().flat_map(|left| (left + 1..near.end).map(move |right| [left, right]));
    for pair in [first_two].into_iter().chain(others.clone().filter(is_linked)).chain(others.rev().take(1)) {
        named.extend((named.len() < 4 && !named.contains(&pair)).then_some(pair));
    }
    let top = head.row.unwrap_or(&body[0]);
    let message =
        format!("it is not clear which two columns hold the ends of an edge: {}", quote(top.text.trim()));
    Err(Error::doubtful(
        DoubtKind::Columns,
        message,
        named.into_iter().map(Choice::columns).collect::<Vec<_>>(),
    )
    .at_line(top.line))
}

/// Whether two columns that no heading calls ends could be ends, and no other column with a heading could.
fn stand_apart(head: &Head, ends: [usize; 2]) -> bool {
    let (body, are_linked) = (head.body, linked(head.body, ends) > 0);
    let all = |at: usize, test: fn(&str) -> bool| column(body, at).all(test);
    let has_fractions = |at: usize| {
        column(body, at).any(|value| value.parse::<f64>().is_ok_and(|value| value.fract() != 0.0))
    };
    let is_quantity = |&at: &usize| {
        is_among(head.heading(at), WEIGHTS) || (!are_linked && width(body) > ends[1] + 1 && has_fractions(at))
    };
    let is_aside = |at: usize| {
        let is_like =
            |&end: &usize| linked(body, [end, at]) > 0 || (all(end, is_integer) && all(at, is_integer));
        is_measure(head.heading(at))
            || is_number(head.heading(at))
            || (!ends.iter().any(is_like) && (all(at, is_number) || are_linked))
    };
    !ends.iter().any(is_quantity)
        && (ends[1] + 1..width(body).min(head.headings.len()).min(100)).all(is_aside)
}

/// Whether the third column may be an end: the first may number or name the rows, or the second be a verb.
fn is_shifted(rows: &[Row], start: usize) -> bool {
    // A path with weights has its rows numbered too.
    let is_path = rows.windows(2).all(|two| two[0].field(start + 1) == two[1].field(start));
    let is_numbered = rows.len() > 1 && counts(rows, start) && column(rows, start + 2).all(is_integer);
    let has_verb = !column(rows, start + 2).any(is_number) && linked(rows, [start, start + 2]) > 0;
    let are_next_linked = 2 * linked(rows, [start + 1, start + 2]) > rows.len();
    rows.iter().all(|row| row.fields.len() > start + 2)
        && if are_next_linked {
            is_numbered || linked(rows, [start, start + 1]) == 0
        } else {
            (is_numbered && !is_path) || (has_verb && linked(rows, [start, start + 1]) == 0)
        }
}
