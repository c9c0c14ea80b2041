//! Tables that are adjacency matrices, with labels above, at the left, on both sides or on none.

use hashbrown::HashSet;

use super::rows::{Splitter, TableRow};
use super::sample::{Sample, counts, is_counter};
use super::values::{is_missing, is_number};
use super::words::has_end_words;
use crate::base::{Choice, DoubtKind, Error, Names, Result, Text, bail, counted, error, quote};
use crate::format::graphs::shared::{Parsed, ReadOptions};
use crate::format::{Format, is_one_of};

/// Where the entries of an adjacency matrix are, and what its vertices are called.
pub(crate) struct MatrixLayout {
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

/// The value of an entry. An empty, missing or infinite one is no edge.
fn entry(field: &str) -> Option<f64> {
    match field {
        "0" | "" => Some(0.0),
        _ if is_number(field) => field.replace(',', ".").parse().ok(),
        _ if is_missing(field) || is_one_of(field, &["inf", "infinity", "∞"]) => Some(0.0),
        _ => is_one_of(field, &["true", "false"]).then(|| f64::from(field.eq_ignore_ascii_case("true"))),
    }
}

pub(crate) fn is_binary(field: &str) -> bool {
    matches!(entry(field), Some(0.0 | 1.0))
}

/// The labels as a set, unless one is empty or repeated.
fn distinct<'a>(labels: &[&'a str]) -> Option<HashSet<&'a str>> {
    Some(HashSet::from_iter(labels.iter().copied()))
        .filter(|set| set.len() == labels.len() && !set.contains(""))
}

/// What the entries in the top left of a matrix are like.
struct Square {
    is_symmetric: bool,
    has_loops: bool,
    is_of_bits: bool,
}

impl Square {
    /// There is none if some entry is no number.
    fn of(rows: &[TableRow], first_column: usize) -> Option<Square> {
        let entries = || rows.iter().flat_map(|row| row.texts().skip(first_column));
        let value = |i: usize, j: usize| entry(rows[i].field(first_column + j));
        entries().all(|field| entry(field).is_some()).then(|| Square {
            is_symmetric: (0..rows.len()).all(|i| (0..i).all(|j| value(i, j) == value(j, i))),
            has_loops: (0..rows.len()).any(|i| value(i, i) != Some(0.0)),
            is_of_bits: entries().all(is_binary),
        })
    }

    /// Three rows of three numbers are often three edges with weights, so they need more signs.
    fn likeness(self, size: usize, has_labels: bool, has_odd_labels: bool) -> Likeness {
        let Square { is_symmetric, has_loops, is_of_bits } = self;
        let signs = [!has_loops, is_of_bits, size > 3, has_labels].into_iter().filter(|&sign| sign).count();
        if has_odd_labels && !(is_symmetric && is_of_bits && size > 3) {
            Likeness::Little
        } else if is_symmetric && signs > 1 && (is_of_bits || !has_loops) {
            Likeness::Sure
        } else if !has_loops || is_of_bits || (is_symmetric && size > 3) {
            Likeness::Doubtful
        } else {
            Likeness::Little
        }
    }
}

impl MatrixLayout {
    /// The matrix that the table surely is, or that it was said to be.
    pub fn find(sample: &Sample, options: &ReadOptions) -> Result<Option<MatrixLayout>> {
        let rows = &sample.rows[sample.rows.iter().take_while(|row| row.filled() < 2).count()..];
        // Of equally likely ways, the last wins.
        let ways = [[false, false], [true, false], [false, true], [true, true]].into_iter();
        let ways = ways.filter(|&[has_top, _]| options.header.is_none_or(|has_header| has_header == has_top));
        let best =
            ways.filter_map(|labels| Self::fit(rows, sample, labels)).max_by_key(|&(likeness, _)| likeness);
        let line = rows.first().map_or(1, |row| row.line);
        match (best, options.format == Some(Format::Matrix)) {
            (Some((Likeness::Sure, matrix)), _) | (Some((_, matrix)), true) => Ok(Some(matrix)),
            (None, true) => {
                Err(error!("the table is no adjacency matrix, which is a square of numbers").at_line(line))
            }
            (Some((Likeness::Doubtful, _)), _) => {
                let choices = [Choice::Matrix, Choice::columns([sample.margin, sample.margin + 1])];
                let message = "the rows may be an adjacency matrix, or edges";
                let doubt = Error::doubtful(DoubtKind::Shape, message, choices);
                Err(doubt.at_line(line).among_columns(&rows[0].texts().map(String::from).collect::<Vec<_>>()))
            }
            _ => Ok(None),
        }
    }

    /// The matrix with labels above it, at its left, both or neither, if the rows have that shape.
    fn fit(rows: &[TableRow], sample: &Sample, [has_top, has_left]: [bool; 2]) -> Option<(Likeness, Self)> {
        let (top, body, margin) = (rows.first()?, &rows[usize::from(has_top)..], sample.margin);
        let first_column = margin + usize::from(has_left);
        let widest = body.iter().map(|row| row.fields.len()).max()?.checked_sub(first_column)?;
        let has_corner =
            has_left && top.fields.len() > margin + if sample.is_whole { body.len() } else { widest };
        let above: Vec<&str> =
            top.texts().skip(margin + usize::from(has_corner)).filter(|_| has_top).collect();
        let left: Vec<&str> = body.iter().map(|row| row.field(margin)).filter(|_| has_left).collect();
        let size = if has_top { above.len() } else { widest };
        let is_square =
            widest <= size && if sample.is_whole { body.len() == size } else { body.len() < size };
        // A corner holds a word or nothing, and an empty one is no entry unless the whole diagonal is empty.
        let corner = top.field(margin);
        let has_wrong_corner = if has_top {
            has_corner && is_number(corner)
        } else {
            corner.is_empty() && !body.last()?.field(margin + body.len() - 1).is_empty()
        };
        let (above_set, left_set) = (distinct(&above)?, distinct(&left)?);
        if !is_square || size < 2 || has_wrong_corner {
            return None;
        }
        let has_same_labels = has_top && has_left && left_set.is_subset(&above_set);
        let are_numbers = |labels: &[&str]| !labels.is_empty() && labels.iter().all(|label| is_number(label));
        let is_full = body.iter().all(|row| row.width >= first_column + size);
        let square = Square::of(body, first_column);
        let left_counts = has_left && counts(body, margin);
        let above_counts = is_counter(above.iter().copied());
        // Numbers that do not count are more likely entries or ends than labels.
        let has_odd_labels = (are_numbers(&above) && !above_counts) || (are_numbers(&left) && !left_counts);
        let likeness = match square {
            // A bad entry in what is surely a matrix gets its own error.
            _ if has_same_labels && corner.is_empty() && !are_numbers(&above) => Likeness::Sure,
            None => return None,
            Some(_) if size < 3 || !(is_full || (has_same_labels && widest > 1 && !are_numbers(&above))) => {
                Likeness::Little
            }
            Some(_) if has_same_labels && (size > 3 || !are_numbers(&above)) => Likeness::Sure,
            Some(_) if has_top && has_end_words(top) => Likeness::Little,
            Some(square) => square.likeness(size, has_top || has_left, has_odd_labels && !has_same_labels),
        };
        // pandas numbers the rows, and R the columns, of a matrix that has names only on the other side.
        let has_row_labels =
            has_left && (has_same_labels || !has_top || !left_counts || above[0].ends_with('1'));
        let labels = (has_top && (has_same_labels || !has_row_labels))
            .then(|| above.into_iter().map(String::from).collect());
        Some((likeness, Self { first_line: body[0].line, first_column, size, labels, has_row_labels }))
    }

    /// Each entry other than zero is an arc. Without labels the vertices are 0, 1, ….
    pub fn read(self, text: &mut Text, mut splitter: Splitter) -> Result<Parsed> {
        let MatrixLayout { first_line, first_column, size, .. } = self;
        let (mut parsed, mut seen, mut has_weights) = (Parsed::default(), Names::default(), false);
        let (ids, limits) = (&mut parsed.listing.ids, text.limits());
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
                bail!("the row does not fit a matrix of {size} by {size}");
            }
            for (head, field) in (0..).zip(row.texts().skip(first_column)) {
                let value =
                    entry(field).ok_or_else(|| error!("expected a number, found {}", quote(field)))?;
                has_weights |= value != 0.0 && value != 1.0;
                parsed.ends.extend((value != 0.0).then_some([tail, head]));
            }
            limits.check_rows(0, parsed.ends.len() as u64).map(|()| seen.len())
        })?;
        if seen.len() < size {
            let rows = counted(seen.len(), "row");
            let message = format!("the matrix has {size} columns, but only {rows}; is it cut short?");
            return Err(Error::new(message).at_line(first_line));
        }
        parsed.note(format!("read the table as an adjacency matrix of {size} by {size}"));
        parsed
            .notes
            .extend(has_weights.then(|| "ignored the weights: an entry other than zero is one edge".into()));
        parsed.take_as_matrix();
        Ok(parsed)
    }
}
