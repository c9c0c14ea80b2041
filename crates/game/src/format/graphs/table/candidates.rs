//! A table of links that may be added: their two ends and their cost.

use super::rows::TableRow;
use super::sample::{self, Sample};
use super::values::{is_number, unguarded};
use super::words::{is_among, pairs};
use crate::base::{Result, Text, bail, error, quote};
use crate::model::Board;
use crate::network::Link;

/// What the third column may be called, the likeliest first.
const COSTS: [&str; 3] = ["cost costs", "price", "weight length distance km"];

pub(crate) fn read_candidates(text: &mut Text, board: &Board) -> Result<Vec<Link>> {
    let (lines, is_whole) = sample::lines(text)?;
    let mut splitter = sample::splitter(&lines);
    let sample = Sample::of(&lines, is_whole, &mut splitter);
    let header = sample.rows.iter().find_map(|row| Some((row, ends_in(row, board)?)));
    let (columns, width) = match (header, sample.rows.first()) {
        (Some((row, [source, target])), _) => {
            ([source, target, cost_in(row).map_err(|error| error.at_line(row.line))?], row.width)
        }
        (_, Some(row)) if row.texts().any(|heading| is_among(heading, COSTS[0])) => {
            return Err(error!("no columns are headed source and target").at_line(row.line));
        }
        _ => ([0, 1, 2].map(|column| sample.margin + column), sample.margin + 3),
    };
    // Sorting or joining files leaves links above the header, and the header among the links.
    let is_header_or_title = |row: &TableRow| {
        header.is_some_and(|(header, _)| {
            row.texts().eq(header.texts()) || row.line < header.line && row.filled() < 3
        })
    };
    let (mut links, limits) = (Vec::new(), text.limits());
    splitter.has_comments = false;
    splitter.each_row(text, |row| {
        let is_comment = row.comment.is_some() && board.vertex(row.field(columns[0])).is_err();
        if row.line <= sample.declaration
            || is_header_or_title(row)
            || is_comment
            || row.is_rule()
            || row.filled() == 0
        {
            return Ok(links.len());
        } else if row.fields.len() > width {
            // Otherwise a cost of 1,5 among commas would pass for 1.
            bail!("the row has {} fields, but the table has {width} columns", row.fields.len());
        }
        links.push(link(row, columns, board)?);
        limits.check_rows(0, links.len() as u64).map(|()| links.len())
    })?;
    Ok(links)
}

/// The columns of the ends, if this row is a header.
fn ends_in(row: &TableRow, board: &Board) -> Option<[usize; 2]> {
    let columns = pairs(row.texts()).first()?.columns;
    let is_link = row.texts().any(is_number) && columns.iter().all(|&at| board.vertex(row.field(at)).is_ok());
    (!is_link).then_some(columns)
}

fn cost_in(header: &TableRow) -> Result<usize> {
    let is_called = |heading: &str, words| heading.split([' ', '_', '(']).any(|word| is_among(word, words));
    let called =
        |words| (0..header.fields.len()).filter(|&at| is_called(header.field(at), words)).collect::<Vec<_>>();
    match COSTS.into_iter().map(called).find(|columns| !columns.is_empty()).as_deref() {
        Some(&[column]) => Ok(column),
        Some(&[one, other, ..]) => {
            let [one, other] = [one, other].map(|at| quote(header.field(at)));
            bail!("both {one} and {other} may be the cost; keep one of these columns")
        }
        _ => bail!("no column is headed cost; the columns are source, target and cost"),
    }
}

fn link(row: &TableRow, columns: [usize; 3], board: &Board) -> Result<Link> {
    let field = |index: usize| {
        let missing = || error!("the row has no {}", ["source", "target", "cost"][index]);
        Some(row.field(columns[index])).filter(|field| !field.is_empty()).ok_or_else(missing)
    };
    let end = |index| field(index).and_then(|name| board.vertex(unguarded(name).unwrap_or(name)));
    Link { ends: [end(0)?, end(1)?], cost: cost(field(2)?)? }.checked(board)
}

/// A comma is a decimal mark, unless it may stand between thousands.
fn cost(field: &str) -> Result<f64> {
    let is_grouped = field
        .split_once(',')
        .is_some_and(|(whole, rest)| rest.len() == 3 && whole.len() <= 3 && whole != "0");
    if is_grouped && is_number(field) {
        bail!(
            "the comma in the cost {} may mark decimals or thousands; write a point, or nothing",
            quote(field)
        );
    }
    let number = field.parse().or_else(|_| field.replace(',', ".").parse());
    number.map_err(|_| error!("the cost {} is not a number", quote(field)))
}
