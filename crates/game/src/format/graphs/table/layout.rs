//! Deciding from the first rows whether a table is a matrix or a list of edges, and which columns hold the ends.

use super::header::Head;
use super::lookalike;
use super::matrix::MatrixLayout;
use super::rows::{Splitter, TableRow};
use super::sample::{Sample, are_distinct, column, counts, linked, width};
use super::values::{ARROWS, is_number};
use super::words::{EndColumns, IDS, WEIGHTS, is_among, is_measure, pairs};
use crate::base::{Choice, DoubtKind, Error, Result, quote};
use crate::format::graphs::shared::ReadOptions;
use crate::format::{Format, is_integer};

pub enum TableLayout<'a> {
    /// One edge a row, with its ends in these columns.
    Edges(Head<'a>, [usize; 2]),
    Matrix(MatrixLayout),
}

/// Decides the layout, unless two layouts fit and give different graphs.
pub fn decide<'a>(
    sample: &'a Sample,
    splitter: &mut Splitter,
    options: &ReadOptions,
) -> Result<TableLayout<'a>> {
    let are_edges =
        options.columns.is_some() || options.format == Some(Format::EdgeList) || sample.is_konect();
    if !are_edges && let Some(matrix) = MatrixLayout::find(sample, options)? {
        return Ok(TableLayout::Matrix(matrix));
    }
    let head = Head::find(sample, splitter, options)?;
    let (named, top) = (named_ends(&head), head.top());
    let shape = (named.is_empty() && !are_edges).then(|| lookalike::doubt(&head, sample.margin)).flatten();
    let ends = match (&options.columns, shape) {
        (Some(columns), _) if !(head.may_lack_index() && columns.are_among(head.headings())) => {
            columns.find(&head.headings, &top, width(head.body).max(top.len()))
        }
        (_, Some(doubt)) => Err(doubt),
        _ => choose_ends(&head, sample.margin, &named),
    };
    Ok(TableLayout::Edges(head, ends.map_err(|error| error.among_columns(&top))?))
}

/// The pairs of columns that the header names. After a strong pair, `start,end` and the like only describe it.
fn named_ends(head: &Head) -> Vec<EndColumns> {
    let pairs = pairs(head.headings());
    let strong = pairs.iter().find(|pair| pair.is_strong).map_or(usize::MAX, |pair| pair.columns[0]);
    pairs.into_iter().filter(|pair| pair.is_strong || pair.columns[0] < strong).collect()
}

/// The one pair of columns that could hold the ends: the named one, or else the first two after any index.
fn choose_ends(head: &Head, margin: usize, named: &[EndColumns]) -> Result<[usize; 2]> {
    let (body, last) = (head.body, width(head.body).max(1));
    let is_linked = |pair: &EndColumns| linked(body, pair.columns) > 0;
    let stands_out =
        |first, rest: &[EndColumns]| rest.is_empty() || (is_linked(first) && !rest.iter().any(is_linked));
    let is_counter = is_among(head.heading(margin), IDS) && counts(body, margin);
    let is_index = is_among(head.heading(margin), " unnamed0 index row");
    let has_index = is_index || (is_counter && linked(body, [margin + 1, margin + 2]) > 0);
    let start = margin + usize::from(has_index && head.headings.len() > margin + 2);
    let is_headed = head.headings.len() >= last && !is_number(head.heading(last - 1));
    let is_in_place = is_headed || !(head.may_lack_index() || is_shifted(body, start));
    let has_arrow = |row: &TableRow| ARROWS.contains(&row.field(start + 1)) && row.width > start + 2;
    match named {
        _ if body.is_empty() => return Ok([start, start + 1]),
        [] if body.iter().all(has_arrow) => return Ok([start, start + 2]),
        [] if is_in_place && stand_apart(head, [start, start + 1]) => return Ok([start, start + 1]),
        [first, rest @ ..] if is_in_place && !has_rival(head, first, start) && stands_out(first, rest) => {
            return Ok(first.columns);
        }
        _ => {}
    }
    let near = margin..last.min(margin + 8);
    let others = near.clone().flat_map(|left| (left + 1..near.end).map(move |right| [left, right]));
    let likely = named.iter().map(|pair| pair.columns).chain([[start, start + 1]]);
    let likely = likely.chain(others.clone().filter(|&pair| linked(body, pair) > 0));
    let mut choices = Vec::new();
    for choice in likely.chain(others.filter(|&pair| pair == [start + 1, start + 2])).map(Choice::columns) {
        choices.extend((choices.len() < 4 && !choices.contains(&choice)).then_some(choice));
    }
    let top = head.row.unwrap_or(&body[0]);
    let message = format!("it is not clear which two columns hold the ends: {}", quote(top.text.trim()));
    Err(Error::doubtful(DoubtKind::Columns, message, choices).at_line(top.line))
}

/// Whether the first two columns could as well be the ends, while `goals1,goals2` or `from,to` hold quantities.
fn has_rival(head: &Head, pair: &EndColumns, start: usize) -> bool {
    let (body, [left, right]) = (head.body, pair.columns);
    let (are_numbers, is_linked) =
        (|at: usize| column(body, at).all(is_number), linked(body, pair.columns) > 0);
    let may_be_years = is_among(head.heading(left), "from") && !(is_linked && are_distinct(body, start));
    let is_prose = head.row.is_none() && !is_among(head.heading(start), IDS) && left.min(right) > start;
    let is_first_linked = linked(body, [start, start + 1]) > 0;
    let is_beyond = left.min(right) > start + 1;
    (is_prose && is_first_linked)
        || (is_beyond && are_numbers(left) && (may_be_years || !pair.is_strong))
        || (is_beyond && is_first_linked && !(are_numbers(start) && is_linked))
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
fn is_shifted(rows: &[TableRow], start: usize) -> bool {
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
