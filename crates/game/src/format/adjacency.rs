//! Tables that are not one edge a row: adjacency matrices, and rows that give a vertex and then its neighbours.

use hashbrown::HashSet;

use super::collector::{Collector, is_number};
use super::edge_list::{Head, Row, Sample, Splitter, column, counts, has_end_words, linked};
use super::text::Text;
use super::{Format, Parsed, Reader, counted, is_integer, is_one_of};
use crate::doubt::{Choice, DoubtKind};
use crate::error::{Error, Result, quote};
use crate::graph::check_size;
use crate::names::Names;

/// Where the entries of an adjacency matrix are, and what its vertices are called.
pub(super) struct Matrix {
    first_line: usize,
    first_column: usize,
    size: usize,
    /// The labels of the columns, if they name the vertices.
    labels: Option<Vec<String>>,
    /// Whether the rows have labels that do, in the column before the entries.
    has_row_labels: bool,
}

/// How much a square of numbers looks like an adjacency matrix.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Little,
    Doubtful,
    Sure,
}

/// The value of an entry. An empty one is no edge.
fn entry(field: &str) -> Option<f64> {
    match field {
        "0" | "" => Some(0.0),
        _ if is_number(field) => field.replace(',', ".").parse().ok(),
        _ => is_one_of(field, &["true", "false"]).then(|| f64::from(field.eq_ignore_ascii_case("true"))),
    }
}

fn is_binary(field: &str) -> bool {
    matches!(entry(field), Some(0.0 | 1.0))
}

impl Matrix {
    /// The matrix that the table surely is, or that it was said to be.
    pub fn find(sample: &Sample, reader: &Reader) -> Result<Option<Matrix>> {
        let rows = &sample.rows[sample.rows.iter().take_while(|row| row.filled() < 2).count()..];
        // Of equally likely ways, the last wins.
        let ways = [[false, false], [true, false], [false, true], [true, true]].into_iter();
        let ways = ways.filter(|&[has_top, _]| reader.header.is_none_or(|has_header| has_header == has_top));
        let best =
            ways.filter_map(|labels| Matrix::fit(rows, sample, labels)).max_by_key(|&(likeness, _)| likeness);
        let line = rows.first().map_or(1, |row| row.line);
        match (best, reader.format == Some(Format::Matrix)) {
            (Some((Likeness::Sure, matrix)), _) | (Some((_, matrix)), true) => Ok(Some(matrix)),
            (None, true) => {
                Err(Error::new("the table is no adjacency matrix, which is a square of numbers")
                    .at_line(line))
            }
            (Some((Likeness::Doubtful, _)), _) => {
                let choices = [Choice::Matrix, Choice::columns([sample.margin, sample.margin + 1])];
                let doubt = Error::doubtful(
                    DoubtKind::Shape,
                    "the rows may be an adjacency matrix, or edges",
                    choices,
                );
                Err(doubt.at_line(line).among_columns(&rows[0].texts().map(String::from).collect::<Vec<_>>()))
            }
            _ => Ok(None),
        }
    }

    /// The matrix with labels above it, at its left, both or neither, if the rows have that shape.
    fn fit(rows: &[Row], sample: &Sample, [has_top, has_left]: [bool; 2]) -> Option<(Likeness, Matrix)> {
        let (top, body, margin) = (rows.first()?, &rows[usize::from(has_top)..], sample.margin);
        let left: Vec<&str> = body.iter().map(|row| row.field(margin)).collect();
        let first_column = margin + usize::from(has_left);
        let widest = body.iter().map(|row| row.fields.len()).max()?.checked_sub(first_column)?;
        let has_corner =
            has_left && top.fields.len() > margin + if sample.is_whole { body.len() } else { widest };
        let labels: Vec<&str> = top.texts().skip(margin + usize::from(has_corner)).collect();
        let size = if has_top { labels.len() } else { widest };
        let [tops, lefts] = [&labels, &left].map(|labels| labels.iter().copied().collect::<HashSet<&str>>());
        let are_labels = |labels: &[&str], distinct: &HashSet<&str>| {
            distinct.len() == labels.len() && !distinct.contains("")
        };
        let is_square =
            widest <= size && if sample.is_whole { body.len() == size } else { body.len() < size };
        let is_full = |row: &Row| row.width >= first_column + size;
        if !is_square
            || size < 2
            || (has_top && !are_labels(&labels, &tops))
            || (has_left && !are_labels(&left, &lefts))
            || !body.iter().all(|row| row.texts().skip(first_column).all(|field| entry(field).is_some()))
        {
            return None;
        }
        let has_same_labels = has_top && has_left && lefts.is_subset(&tops);
        let value = |i: usize, j: usize| entry(body[i].field(first_column + j));
        let has_no_loops = (0..body.len()).all(|i| value(i, i) == Some(0.0));
        let is_symmetric = (0..body.len()).all(|i| (0..i).all(|j| value(i, j) == value(j, i)));
        let is_of_bits = body.iter().all(|row| row.texts().skip(first_column).all(is_binary));
        let [top_counts, left_counts] = [
            (0..2).any(|start| labels.iter().zip(start..).all(|(label, at)| label.parse() == Ok(at))),
            counts(body, margin),
        ];
        // Numbers that do not count are more likely entries or ends than labels.
        let has_odd_labels = (has_top
            && labels.iter().all(|label| is_number(label))
            && !top_counts
            && !has_same_labels)
            || (has_left && left.iter().all(|label| is_number(label)) && !left_counts && !has_same_labels);
        let has_empty_corner = has_corner && top.field(margin).is_empty();
        let likeness = if has_same_labels
            && !labels.iter().any(|label| is_number(label))
            && (has_empty_corner || (size > 2 && body.iter().any(|row| row.width > first_column + 1)))
        {
            Likeness::Sure
        } else if size < 3
            || (has_odd_labels && !(is_symmetric && is_of_bits && size > 3))
            || (has_top && has_end_words(top))
            || !(has_same_labels || body.iter().all(is_full))
        {
            Likeness::Little
        } else if (is_symmetric
            && (is_of_bits || has_no_loops)
            && (size > 3 || has_no_loops && (is_of_bits || has_top || has_left)))
            || (has_same_labels && size > 3)
        {
            Likeness::Sure
        } else if has_no_loops || is_of_bits || (is_symmetric && size > 3) {
            Likeness::Doubtful
        } else {
            Likeness::Little
        };
        // pandas numbers the rows, and R the columns, of a matrix that has names only on the other side.
        let has_row_labels =
            has_left && (has_same_labels || !has_top || !left_counts || labels[0].ends_with('1'));
        let labels = (has_top && (has_same_labels || !has_row_labels))
            .then(|| labels.into_iter().map(String::from).collect());
        Some((likeness, Matrix { first_line: body[0].line, first_column, size, labels, has_row_labels }))
    }

    /// Each entry other than zero is an arc. Without labels the vertices are 0, 1, ….
    pub fn read(self, text: &mut Text, mut splitter: Splitter) -> Result<Parsed> {
        let Matrix { first_line, first_column, size, .. } = self;
        let (mut parsed, mut seen, mut has_weights) = (Parsed::default(), Names::default(), false);
        let ids = &mut parsed.listing.ids;
        *ids = self.labels.iter().flatten().map(String::as_str).collect();
        splitter.each_row(text, |row| {
            if row.line < first_line
                || row.is_rule()
                || (row.comment.is_some() && row.width < first_column + size)
            {
                return Ok(seen.len());
            }
            let count = seen.len();
            let label =
                if self.has_row_labels { row.field(first_column - 1).into() } else { count.to_string() };
            let is_new = seen.intern(&label) as usize == count;
            let tail = match (&self.labels, self.has_row_labels) {
                (Some(_), false) => count as u32,
                _ => ids.intern(&label),
            };
            if !is_new || tail as usize >= size || row.fields.len() > first_column + size {
                return Err(Error::new(format!("the row does not fit a matrix of {size} by {size}")));
            }
            for (head, field) in (0..).zip(row.texts().skip(first_column)) {
                let value = entry(field)
                    .ok_or_else(|| Error::new(format!("expected a number, found {}", quote(field))))?;
                has_weights |= value != 0.0 && value != 1.0;
                parsed.ends.extend((value != 0.0).then_some([tail, head]));
            }
            check_size(0, parsed.ends.len() as u64).map(|()| seen.len())
        })?;
        if seen.len() < size {
            let message = format!(
                "the matrix has {size} columns, but only {}; is it cut short?",
                counted(seen.len(), "row")
            );
            return Err(Error::new(message).at_line(first_line));
        }
        parsed.notes.push(format!("read the table as an adjacency matrix of {size} by {size}"));
        parsed
            .notes
            .extend(has_weights.then(|| "ignored the weights: an entry other than zero is one edge".into()));
        parsed.take_as_matrix();
        Ok(parsed)
    }
}

/// The doubt about rows whose ends no header names, if they look like something other than edges.
pub(super) fn doubt(head: &Head, margin: usize) -> Option<Error> {
    let (rows, first) = (head.body, head.body.first()?);
    let is_headed = rows.iter().all(|row| row.fields.len() <= head.headings.len());
    let widths: HashSet<usize> = rows.iter().map(|row| row.fields.len().saturating_sub(margin)).collect();
    let widest = widths.iter().copied().max()?;
    let are_integers = rows.iter().all(|row| row.texts().skip(margin).all(is_integer));
    let are_bits = |from: usize| rows.iter().all(|row| row.texts().skip(margin + from).all(is_binary));
    let (what, choice) = if (widest > 3 && are_bits(1)) || (widest > 2 && rows.len() > 2 && are_bits(0)) {
        ("a matrix that is not square, and so no adjacency matrix", None)
    } else if rows.iter().all(|row| head_and_list(row.text).is_some())
        || (!is_headed && are_neighbours(rows, margin))
    {
        ("an adjacency list: a vertex and then its neighbours", Some(Choice::AdjacencyList))
    } else if is_headed || !are_integers {
        return None;
    } else if widths.len() > 1 && first.field(margin).parse() == Ok(rows.len() - 1) && rows.len() > 3 {
        ("a METIS adjacency list", None)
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
fn are_neighbours(rows: &[Row], margin: usize) -> bool {
    let heads: HashSet<&str> = column(rows, margin).collect();
    let known: HashSet<&str> = column(rows, margin + 1).chain(column(rows, margin)).collect();
    let mut extras = rows.iter().flat_map(|row| row.texts().skip(margin + 2)).peekable();
    // A first row of two may hold the counts.
    let below = &rows[usize::from(rows[0].fields.len() == margin + 2)..];
    let is_ragged = below.iter().any(|row| row.fields.len() != below[0].fields.len());
    let has_repeats =
        |row: &Row| row.texts().skip(margin).collect::<HashSet<_>>().len() + margin < row.fields.len();
    heads.len() == rows.len()
        && extras.peek().is_some()
        && (is_ragged || (linked(rows, [margin, margin + 1]) > 0 && !rows.iter().any(has_repeats)))
        && extras.all(|extra| {
            known.contains(extra)
                || (is_ragged && is_integer(extra) && heads.iter().all(|head| is_integer(head)))
        })
}

/// The two parts of `a: b c` or `0 [1, 2]`.
fn head_and_list(row: &str) -> Option<(&str, &str)> {
    let row = row.trim().trim_matches(['{', '}', ',']);
    let after_colon =
        row.split_once(':').filter(|(_, list)| list.is_empty() || list.starts_with([' ', '\t', '[']));
    let in_brackets = || row.strip_suffix(']')?.split_once(" [");
    let (head, list) = after_colon
        .or_else(in_brackets)
        .filter(|(head, list)| !head.contains(['{', ',', '\t']) && !list.contains([':', '{']))?;
    let list = list.trim().trim_matches(['[', ']']);
    (!list.contains(['[', ']'])).then_some((head, list))
}

/// Each neighbour is an edge. A list that gives every edge from both ends is folded, as any list is.
pub(super) fn read_lists(
    text: &mut Text,
    mut splitter: Splitter,
    mut graph: Collector,
    reader: &Reader,
) -> Result<Parsed> {
    let (mut inner, mut is_header) = (Splitter::new(splitter.separator), reader.header == Some(true));
    let separator = splitter.separator as char;
    splitter.each_row(text, |row| {
        if row.comment.is_some() || std::mem::take(&mut is_header) {
            return Ok(graph.size());
        }
        let line = head_and_list(row.text).map(|(head, list)| format!("{head}{separator}{list}\n"));
        let unpacked = line.as_ref().map(|line| inner.row(line));
        let mut fields =
            unpacked.as_ref().unwrap_or(row).fields.iter().filter(|field| !field.text.is_empty());
        let Some(head) = fields.next() else { return Ok(graph.size()) };
        let head = graph.check(&head.text, !head.is_quoted)?;
        graph.add_vertex(head, row.line)?;
        for field in fields {
            if field.text.starts_with('{') && !field.is_quoted {
                return Err(Error::new(
                    "an adjacency list has no attributes; is this NetworkX's multiline format?",
                ));
            }
            graph.add([head, graph.check(&field.text, !field.is_quoted)?], false, row.line)?;
        }
        Ok(graph.size())
    })?;
    graph.finish()
}
