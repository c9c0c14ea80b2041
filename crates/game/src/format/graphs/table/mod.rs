//! Tables, as a person, a script or a spreadsheet wrote them. `rows` splits them into fields, `layout` decides what
//! the columns mean, and `edges` reads them so. Where two readings give different graphs, the table is refused.

mod adjacency;
mod candidates;
mod cells;
mod collector;
mod edges;
mod header;
mod layout;
mod lookalike;
mod matrix;
mod rows;
mod sample;
mod values;
mod words;
mod workbook;
mod write;

use super::shared::{DIRECTION_IGNORED, Parsed, ReadOptions, Repeats};
use crate::base::{Result, Text, bail, counted, quote};
use crate::format::Format;
pub(crate) use candidates::read_candidates;
pub(super) use cells::CellTable;
use collector::Collector;
pub(super) use collector::{raise_doubt, settle_names};
use edges::EdgeReader;
use header::Head;
use layout::TableLayout;
use rows::{BLANK, Splitter, TableRow};
use sample::{Sample, column};
pub(crate) use workbook::{ZIP_MAGIC, read_workbook};
pub(crate) use write::{EXACT_BANNER, PLAIN_BANNER, edge_list_field, names, write};

/// Reads a table, which has `format` unless it turns out to be a matrix. Its separator is worked out if not given.
pub(crate) fn read(
    text: &mut Text,
    separator: Option<u8>,
    format: Format,
    options: &ReadOptions,
) -> Result<(Format, Parsed)> {
    let (lines, is_whole) = sample::lines(text)?;
    let is_plain = lines.starts_with(PLAIN_BANNER);
    let plain = is_plain.then(|| ReadOptions {
        header: Some(false),
        format: Some(Format::EdgeList),
        ..options.clone()
    });
    let options = plain.as_ref().unwrap_or(options);
    let mut splitter =
        separator.or(is_plain.then_some(BLANK)).map_or_else(|| sample::splitter(&lines), Splitter::new);
    let sample = Sample::of(&lines, is_whole, &mut splitter);
    let is_exact = options.exact_names || is_plain || lines.starts_with(EXACT_BANNER);
    let mut graph = Collector::new(is_exact, !options.exact_names, sample.says(&["bip "]), text.limits());
    if options.format.unwrap_or(format) == Format::AdjacencyList && options.columns.is_none() {
        return Ok((Format::AdjacencyList, adjacency::read(text, &sample, splitter, graph, options)?));
    }
    let (head, ends) = match layout::decide(&sample, &mut splitter, options)? {
        TableLayout::Edges(head, ends) => (head, ends),
        TableLayout::Matrix(matrix) => return Ok((Format::Matrix, matrix.read(text, splitter)?)),
    };
    let mut edges = EdgeReader::new(&sample, &head, ends, options);
    let above = head.row.or(head.titles.last()).map_or(sample.declaration, |row| row.line);
    splitter.has_comments = head.row.is_none() && !is_exact && separator.is_none();
    splitter.gives_numbers = ends == [0, 1] && edges.id.or(edges.multiplicity).or(edges.direction).is_none();
    splitter.each_row(text, |row| {
        (row.line > above).then(|| edges.take(row, &mut graph)).transpose().map(|_| graph.len())
    })?;
    let mut parsed = graph.finish()?;
    if parsed.ends.is_empty() {
        bail!("the file has no edges");
    } else if options.header.is_none() && sample.ruled.is_none() && !sample.is_konect() {
        head.confirm(ends, &mut parsed)?;
    }
    edges.doubt.map_or(Ok(()), |doubt| Err(doubt.among_columns(&head.top())))?;
    if parsed.marks.ids.are_distinct(parsed.ends.len()) {
        parsed.repeats = Repeats::Unannounced;
    }
    report(&head, ends, &[edges.id, edges.multiplicity], &mut parsed);
    Ok((format, parsed))
}

/// Notes the rows and the columns that were passed over. Those that are `used` were not.
fn report(head: &Head, ends: [usize; 2], used: &[Option<usize>], parsed: &mut Parsed) {
    let is_filled = |&at: &usize| column(head.body, at).any(|text| !["{}", "-", "--", "->"].contains(&text));
    let others = (0..sample::width(head.body)).filter(|at| !ends.contains(at) && !used.contains(&Some(*at)));
    let ignored = others.filter(is_filled).inspect(|&at| parsed.left_out.add(head.heading(at))).count();
    let skipped =
        |what, row: &TableRow| format!("skipped line {} as {what}: {}", row.line, quote(row.text.trim()));
    let notes = head.titles.iter().map(|row| Some(skipped("a title", row))).chain([
        head.row.map(|row| skipped("a header", row)),
        (ends != [0, 1]).then(|| format!("took the ends from columns {} and {}", ends[0] + 1, ends[1] + 1)),
        (ignored > 0)
            .then(|| format!("ignored weights and the like in {}", counted(ignored, "extra column"))),
        parsed.marks.has_arcs().then(|| DIRECTION_IGNORED.into()),
    ]);
    parsed.notes.splice(..0, notes.flatten().map(Into::into));
}
