//! Telling titles, a header and a line of counts from the first edge.

use super::rows::{Row, Splitter};
use super::sample::{MOST_TITLES, Sample, column, counts, linked, width};
use super::words::{has_end_words, is_measure, pairs};
use crate::doubt::{Choice, DoubtKind};
use crate::error::{Error, Result, quote};
use crate::format::collector::{is_number, is_text};
use crate::format::{Parsed, Reader, is_integer};

/// The rows of a sample, divided where the edges start.
pub struct Head<'a> {
    pub titles: &'a [Row<'a>],
    /// The header, unless there is none or it is a comment.
    pub row: Option<&'a Row<'a>>,
    pub headings: Vec<String>,
    pub body: &'a [Row<'a>],
}

impl<'a> Head<'a> {
    pub fn find(sample: &'a Sample, splitter: &mut Splitter, reader: &Reader) -> Result<Head<'a>> {
        let (rows, ends) = (&sample.rows[..], [sample.margin, sample.margin + 1]);
        let top = || rows.iter().enumerate().take(MOST_TITLES);
        let has_vertex = |row: &Row, below| ends.iter().any(|&end| occurs(row.field(end), below, ends));
        // Short rows are titles, unless they are edges that have lost an end.
        let short = rows.iter().take(MOST_TITLES).position(|row| row.filled() > 1).unwrap_or(0);
        let has_lost_end = |row: &Row| match row.text.split_whitespace().collect::<Vec<_>>()[..] {
            [word] if is_integer(word) => false,
            [first, second] if [first, second].iter().any(|word| occurs(word, &rows[short..], ends)) => true,
            _ => has_vertex(row, &rows[short..]),
        };
        let first = rows[..short].iter().position(has_lost_end).unwrap_or(short);
        let is_wanted =
            |row: &Row| reader.columns.as_ref().is_some_and(|wanted| wanted.are_among(row.texts()));
        let sure =
            top().find(|(_, row)| is_wanted(row) || sample.rule == Some(row.line + 1) && row.filled() > 1);
        let named = top().skip(first).find(|&(at, row)| names_ends(row, &rows[at + 1..], at == first));
        let at = match (reader.header, sure.or(named)) {
            (Some(false), _) => None,
            (None, Some((at, row))) if sure.is_none() => {
                let is_edge =
                    |above: &Row| has_vertex(above, &rows[at + 1..]) || above.texts().all(is_integer);
                if linked(&rows[first..at], ends) > 0 || rows[first..at].iter().any(is_edge) {
                    return Err(doubt("a header under titles", row));
                }
                Some(at)
            }
            (_, Some((at, _))) => Some(at),
            (Some(true), None) => rows.get(first).and(Some(first)),
            (None, None) => {
                rows.get(first).filter(|row| heads_values(row, &rows[first + 1..], ends)).and(Some(first))
            }
        };
        let (row, body) = (at.map(|at| &rows[at]), &rows[at.map_or(first, |at| at + 1)..]);
        let headings = match row {
            Some(row) => has_row_names(row, body)
                .then_some("")
                .into_iter()
                .chain(row.texts())
                .map(String::from)
                .collect(),
            None => sample
                .comments
                .iter()
                .rev()
                .find_map(|row| commented(row, body, splitter, &is_wanted))
                .unwrap_or_default(),
        };
        Ok(Head { titles: &rows[..at.unwrap_or(first)], row, headings, body })
    }

    pub fn heading(&self, column: usize) -> &str {
        self.headings.get(column).map_or("", String::as_str)
    }

    /// What a user knows the columns by: their headings, or else their first values.
    pub fn top(&self) -> Vec<String> {
        let first = self.body.first().into_iter().flat_map(Row::texts).skip(self.headings.len());
        self.headings.iter().cloned().chain(first.map(String::from)).collect()
    }

    /// Only the whole list shows whether the first row was rightly taken for a header or for an edge.
    pub fn confirm(&self, ends: [usize; 2], parsed: &mut Parsed) -> Result<()> {
        let (ids, rest) = (&parsed.listing.ids, &parsed.ends[1..]);
        let (row, below) = match (self.row, self.body) {
            (Some(row), _)
                if row.filled() == 2 && row.texts().any(|word| is_text(word) && ids.find(word).is_some()) =>
            {
                return Err(doubt("a header", row));
            }
            (None, [row, below @ ..]) if !below.is_empty() && !rest.is_empty() => (row, below),
            _ => return Ok(()),
        };
        let own = parsed.ends[0][1] + 1;
        let used = ids.len() - (0..own).filter(|vertex| !rest.as_flattened().contains(vertex)).count();
        let is_apart = used + own as usize == ids.len();
        // A list that gives each edge from both ends may count it once.
        let is_mirrored = || rest.contains(&[rest[0][1], rest[0][0]]);
        let are_counts = |n: usize, m: usize| {
            n >= used && (m == rest.len() || (m.saturating_mul(2) == rest.len() && is_mirrored()))
        };
        match row.texts().skip(ends[0]).map(|text| text.parse().ok()).collect::<Vec<_>>()[..] {
            [Some(n), Some(m)] if [n, m] == [used, rest.len()] && is_apart => parsed.drop_counts(row.line),
            [Some(n), Some(m), ..] if are_counts(n, m) || (is_apart && are_counts(m, n)) => {
                return Err(doubt("the counts of vertices and edges", row));
            }
            [Some(n), Some(other), Some(m)] if n == other && are_counts(n, m) => {
                return Err(doubt("the size of a matrix", row));
            }
            _ if is_apart && self.headings.is_empty() && !is_like_edges(row, below, ends) => {
                return Err(doubt("a header", row));
            }
            _ => {}
        }
        Ok(())
    }
}

fn doubt(what: &str, row: &Row) -> Error {
    let message = format!("the row {} may be {what}, or an edge", quote(row.text.trim()));
    Error::doubtful(DoubtKind::Header, message, [true, false].map(Choice::Header)).at_line(row.line)
}

fn occurs(name: &str, rows: &[Row], ends: [usize; 2]) -> bool {
    ends.iter().any(|&end| column(rows, end).any(|other| other == name))
}

/// Whether a name below differs from this one only in a last number or letter, as `n7` does from `n12`.
fn is_in_series(name: &str, below: &[Row], ends: [usize; 2]) -> bool {
    fn stem(name: &str) -> &str {
        let without_letter =
            name.strip_suffix(char::is_alphabetic).filter(|stem| !stem.ends_with(char::is_alphabetic));
        without_letter.unwrap_or(name.trim_end_matches(|c: char| c.is_ascii_digit()))
    }
    let is_alike = |other: &str| stem(other) == stem(name) && is_number(other) == is_number(name);
    stem(name) != name && ends.iter().any(|&end| column(below, end).any(is_alike))
}

/// Whether a row that shares no name with the others is an edge all the same.
fn is_like_edges(row: &Row, below: &[Row], ends: [usize; 2]) -> bool {
    let names = ends.map(|end| row.field(end));
    let is_letter =
        |name: &str| name.chars().count() == 1 && is_text(name) && !column(below, ends[0]).all(is_number);
    let is_usual = |name: &str| {
        is_letter(name) || is_in_series(name, below, ends) || (is_number(name) && names != ["0", "1"])
    };
    names == ["s", "t"] || (names.into_iter().any(is_usual) && pairs(row.texts()).is_empty())
}

/// Whether a row names the columns of the ends, unlike the title "Roads from Oban to Mull" or the edge `v1 v2`.
fn names_ends(row: &Row, below: &[Row], is_first: bool) -> bool {
    let is_all_words = row.filled() > 2 && row.texts().all(|text| text.is_empty() || is_text(text));
    pairs(row.texts()).iter().any(|pair| {
        let is_new = |name: &str| {
            !occurs(name, below, pair.columns)
                && (name.len() == 1 || !is_in_series(name, below, pair.columns))
        };
        let are_new = !below.is_empty() && pair.columns.iter().all(|&at| is_new(row.field(at)));
        let fits = pair.columns.iter().all(|&at| at < width(below).max(2));
        fits && (has_end_words(row) || is_all_words || (is_first && are_new))
    })
}

/// Whether a row of unknown words shows itself to be a header by what is below it.
fn heads_values(row: &Row, below: &[Row], ends: [usize; 2]) -> bool {
    let has_numbers = |at: usize| column(below, at).next().is_some() && column(below, at).all(is_number);
    let heads_numbers = |at: usize| is_text(row.field(at)) && has_numbers(at);
    let is_new = !ends.iter().any(|&end| occurs(row.field(end), below, ends));
    let is_heading = |at: usize| heads_numbers(at) && (is_new || is_measure(row.field(at)));
    // R and pandas put row names under an empty heading.
    (row.field(ends[0]).is_empty() && row.filled() > 1 && (has_numbers(ends[0]) || row.filled() > 2))
        || (row.texts().filter(|text| is_text(text)).count() > 2
            && (0..row.fields.len().min(100)).any(is_heading))
        || ends.iter().all(|&end| heads_numbers(end) && row.field(end).len() > 1)
}

/// R's `write.table` gives the row names no heading, so every row is one field longer than the header.
fn has_row_names(header: &Row, rows: &[Row]) -> bool {
    let are_quoted = rows.iter().all(|row| row.fields[0].is_quoted && is_integer(row.field(0)));
    let are_linked = linked(rows, [1, 2]) > 0 && (are_quoted || column(rows, 2).all(is_text));
    let signs = [are_quoted, counts(rows, 0), are_linked].into_iter().filter(|&sign| sign).count();
    signs > 1 && rows.iter().all(|row| row.width == header.width + 1)
}

/// The headings in a comment such as `# source target`.
fn commented(
    comment: &Row,
    body: &[Row],
    splitter: &mut Splitter,
    is_wanted: &dyn Fn(&Row) -> bool,
) -> Option<Vec<String>> {
    let line = format!("{}\n", comment.comment?.trim_start_matches(['#', '%']));
    let row = splitter.row(&line);
    let names_ends = pairs(row.texts()).iter().any(|pair| pair.columns[0].abs_diff(pair.columns[1]) == 1);
    let is_header = is_wanted(&row) || names_ends || row.texts().skip(2).any(is_measure);
    (is_header && width(body) == row.fields.len()).then(|| row.texts().map(String::from).collect())
}
