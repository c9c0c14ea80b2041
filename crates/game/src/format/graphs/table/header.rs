//! Telling titles, a header and a line of counts from the first edge.

use super::rows::{Splitter, TableRow};
use super::sample::{MOST_TITLES, Sample, are_distinct, column, counts, linked, occurs, width};
use super::values::{is_number, is_text};
use super::words::{has_end_words, is_among, is_measure, pairs};
use crate::base::{Choice, DoubtKind, Error, Result, quote};
use crate::format::graphs::shared::{Parsed, ReadOptions};
use crate::format::is_integer;

const COUNTS: &str = "the counts of vertices and edges";

/// The rows of a sample, divided where the edges start.
pub struct Head<'a> {
    pub titles: &'a [TableRow<'a>],
    /// The header, unless there is none or it is a comment.
    pub row: Option<&'a TableRow<'a>>,
    pub headings: Vec<String>,
    pub body: &'a [TableRow<'a>],
}

impl<'a> Head<'a> {
    pub fn find(sample: &'a Sample, splitter: &mut Splitter, options: &ReadOptions) -> Result<Head<'a>> {
        let (rows, ends) = (&sample.rows[..], [sample.margin, sample.margin + 1]);
        let top = || rows.iter().enumerate().take(MOST_TITLES);
        let first = count_titles(rows, ends, options.header != Some(false));
        let is_wanted =
            |row: &TableRow| options.columns.as_ref().is_some_and(|wanted| wanted.are_among(row.texts()));
        let sure = top().position(|(_, row)| is_wanted(row)).or(sample.ruled);
        let named = top().position(|(at, row)| at >= first && names_ends(row, &rows[at + 1..], at == first));
        let at = match (options.header, sure, named) {
            (Some(false), ..) => None,
            (None, None, Some(at)) => {
                let is_edge = |above: &TableRow| {
                    has_vertex(above, &rows[at + 1..], ends) || above.texts().all(is_integer)
                };
                let has_weight = rows[at].filled() == 3 && is_number(rows[at].field(ends[1] + 1));
                if has_weight || linked(&rows[first..at], ends) > 0 || rows[first..at].iter().any(is_edge) {
                    let what = if at > first { "a header under titles" } else { "a header" };
                    return Err(doubt(what, &rows[at]));
                }
                Some(at)
            }
            (_, Some(at), _) | (_, _, Some(at)) => Some(at),
            (Some(true), ..) => rows.get(first).and(Some(first)),
            _ => rows.get(first).filter(|row| heads_values(row, &rows[first + 1..], ends)).and(Some(first)),
        };
        let (row, body) = (at.map(|at| &rows[at]), &rows[at.map_or(first, |at| at + 1)..]);
        let mut comments = sample.comments.iter().rev();
        let mut headings: Vec<String> = match row {
            Some(row) => row.texts().map(String::from).collect(),
            None => comments.find_map(|row| commented(row, body, splitter, &is_wanted)).unwrap_or_default(),
        };
        headings.splice(..0, row.is_some_and(|row| has_row_names(row, body)).then(String::new));
        Ok(Head { titles: &rows[..at.unwrap_or(first)], row, headings, body })
    }

    pub fn heading(&self, column: usize) -> &str {
        self.headings.get(column).map_or("", String::as_str)
    }

    pub fn headings(&self) -> impl Iterator<Item = &str> + Clone {
        self.headings.iter().map(String::as_str)
    }

    /// Whether the rows may start with an index that has no heading.
    pub fn may_lack_index(&self) -> bool {
        let is_wider = |row: &TableRow| row.width == self.headings.len() + 1 && is_integer(row.field(0));
        self.row.is_some()
            && self.body.len() > 1
            && self.body.iter().all(is_wider)
            && are_distinct(self.body, 0)
    }

    /// What a user knows the columns by: their headings, or else their first values.
    pub fn top(&self) -> Vec<String> {
        let values = self.body.first().filter(|row| row.fields.len() > self.headings.len());
        values.map_or(self.headings.clone(), |row| row.texts().map(String::from).collect())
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
        let recurs = |vertex: u32| rest.as_flattened().contains(&vertex);
        let used = ids.len() - (0..own).filter(|&vertex| !recurs(vertex)).count();
        let is_apart = used + own as usize == ids.len();
        // A list that gives each edge from both ends may count it once.
        let is_mirrored = || rest.contains(&[rest[0][1], rest[0][0]]);
        let are_edges = |m: usize| m == rest.len() || (m.saturating_mul(2) == rest.len() && is_mirrored());
        // A last row may give the terminals.
        let are_counts = |n, m| {
            (n >= used && are_edges(m)) || (n == used && used < ids.len() && m > 2 && m == rest.len() - 1)
        };
        match row.texts().skip(ends[0]).map(|text| text.parse().ok()).collect::<Vec<_>>()[..] {
            // As an edge it would stand apart, or leave a gap in the numbering.
            [Some(n), Some(m)] if [n, m] == [used, rest.len()] && (is_apart || (m > n + 1 && !recurs(1))) => {
                parsed.drop_counts(row.line)
            }
            [Some(n), Some(m), ..] if are_counts(n, m) || (is_apart && are_counts(m, n)) => {
                return Err(doubt(COUNTS, row));
            }
            [Some(n), Some(other), Some(m)] if n == other && are_counts(n, m) => {
                return Err(doubt(COUNTS, row));
            }
            // As an edge, the header of pandas would double another.
            _ if ["0,1", "0,1,2", "0\t1", "0\t1\t2"].contains(&row.text) && rest.contains(&[0, 1]) => {
                return Err(doubt("a header", row));
            }
            _ if is_apart && self.headings.is_empty() && !is_like_edges(row, below, ends) => {
                return Err(doubt("a header", row));
            }
            _ => {}
        }
        Ok(())
    }
}

fn doubt(what: &str, row: &TableRow) -> Error {
    let message = format!("the row {} may be {what}, or an edge", quote(row.text.trim()));
    Error::doubtful(DoubtKind::Header, message, [true, false].map(Choice::Header)).at_line(row.line)
}

fn has_vertex(row: &TableRow, below: &[TableRow], ends: [usize; 2]) -> bool {
    ends.iter().any(|&end| occurs(row.field(end), below, ends))
}

/// Short rows are titles, unless they are edges that have lost an end. So are `Directed graph` and `Edges: 7`.
fn count_titles(rows: &[TableRow], ends: [usize; 2], has_captions: bool) -> usize {
    let is_count =
        |row: &TableRow| is_among(row.field(0), "nodes vertices edges") && is_integer(row.field(1));
    let is_kind = |row: &TableRow| is_among(row.text, "directedgraph undirectedgraph");
    let is_caption = |row: &TableRow| has_captions && (is_count(row) || is_kind(row));
    let short =
        rows.iter().take(MOST_TITLES).position(|row| row.filled() > 1 && !is_caption(row)).unwrap_or(0);
    let is_vertex = |word: &str| occurs(word.trim_start_matches('#'), &rows[short..], ends);
    let is_edge = |row: &TableRow| match row.text.split_whitespace().collect::<Vec<_>>()[..] {
        _ if is_caption(row) => is_vertex(row.field(0)),
        [word] if is_integer(word) => false,
        [first, second] if is_vertex(first) || is_vertex(second) => true,
        _ => has_vertex(row, &rows[short..], ends),
    };
    rows[..short].iter().position(is_edge).unwrap_or(short)
}

/// Whether a name below differs from this one only in a last number or letter, as `n7` does from `n12`.
fn is_in_series(name: &str, below: &[TableRow], ends: [usize; 2]) -> bool {
    fn stem(name: &str) -> &str {
        let without_letter =
            name.strip_suffix(char::is_alphabetic).filter(|stem| !stem.ends_with(char::is_alphabetic));
        without_letter.unwrap_or(name.trim_end_matches(|c: char| c.is_ascii_digit()))
    }
    let is_alike = |other: &str| stem(other) == stem(name) && is_number(other) == is_number(name);
    stem(name) != name && ends.iter().any(|&end| column(below, end).any(is_alike))
}

/// Whether a row that shares no name with the others is an edge all the same.
fn is_like_edges(row: &TableRow, below: &[TableRow], ends: [usize; 2]) -> bool {
    let names = ends.map(|end| row.field(end));
    let is_letter = |name: &str| name.chars().count() == 1 && is_text(name);
    let has_letters = ends.iter().any(|&end| column(below, end).any(is_letter));
    let is_usual =
        |name| (is_letter(name) && has_letters) || is_number(name) || is_in_series(name, below, ends);
    names.into_iter().all(is_usual)
        && pairs(row.texts()).is_empty()
        && names != ["x", "y"]
        && (names != ["0", "1"] || column(below, ends[0]).all(is_number))
}

/// Whether a row names the columns of the ends, unlike the title "Roads from Oban to Mull" or the edge `v1 v2`.
fn names_ends(row: &TableRow, below: &[TableRow], is_first: bool) -> bool {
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
fn heads_values(row: &TableRow, below: &[TableRow], ends: [usize; 2]) -> bool {
    let has_numbers = |at: usize| column(below, at).next().is_some() && column(below, at).all(is_number);
    let heads_numbers = |at: usize| is_text(row.field(at)) && has_numbers(at);
    let is_new = !has_vertex(row, below, ends);
    let is_heading = |at: usize| heads_numbers(at) && (is_new || is_measure(row.field(at)));
    // R and pandas put row names under an empty heading.
    (row.field(ends[0]).is_empty() && row.filled() > 1 && (has_numbers(ends[0]) || row.filled() > 2))
        || (row.texts().filter(|text| is_text(text)).count() > 2
            && (0..row.fields.len().min(100)).any(is_heading))
        || ends.iter().all(|&end| heads_numbers(end) && row.field(end).len() > 1)
}

/// R's `write.table` and pandas' `to_string` give the row names no heading, so every row is one field longer than the header.
fn has_row_names(header: &TableRow, rows: &[TableRow]) -> bool {
    let are_quoted = rows.iter().all(|row| row.fields[0].is_quoted && is_integer(row.field(0)));
    let are_linked = linked(rows, [1, 2]) > 0 && (are_quoted || column(rows, 2).all(is_text));
    let is_indented = header.text.starts_with(' ') && !rows.iter().all(|row| row.text.starts_with(' '));
    let signs =
        [are_quoted, counts(rows, 0), are_linked, is_indented].into_iter().filter(|&sign| sign).count();
    signs > 1 && rows.iter().all(|row| row.width == header.width + 1)
}

/// The headings in a comment such as `# source target`.
fn commented(
    comment: &TableRow,
    body: &[TableRow],
    splitter: &mut Splitter,
    is_wanted: &dyn Fn(&TableRow) -> bool,
) -> Option<Vec<String>> {
    let line = format!("{}\n", comment.comment?.rsplit(['#', '%', ':']).next()?);
    let row = splitter.row(&line);
    let names_ends = pairs(row.texts()).iter().any(|pair| pair.columns[0].abs_diff(pair.columns[1]) == 1);
    let is_header = is_wanted(&row) || names_ends || row.texts().skip(2).any(is_measure);
    (is_header && width(body) == row.fields.len()).then(|| row.texts().map(String::from).collect())
}
