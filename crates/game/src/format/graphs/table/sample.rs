//! The first rows of a table, from which its separator and its layout are worked out.

use hashbrown::HashSet;

use super::rows::{BLANK, Field, Splitter, TableRow};
use super::values::is_text;
use super::words::has_end_words;
use crate::base::{Result, Text};
use crate::format::starts_with;

/// The most blocks of text to search for the first rows, past long comments.
const MOST_BLOCKS: usize = 16;
const MOST_ROWS: usize = 1000;
/// The most rows above a header.
pub const MOST_TITLES: usize = 20;

#[derive(Default)]
pub struct Sample<'a> {
    pub rows: Vec<TableRow<'a>>,
    pub comments: Vec<TableRow<'a>>,
    pub separator: u8,
    /// The line `sep=;`, or 0.
    pub declaration: usize,
    /// Which row stands over a rule, as a header in Markdown does.
    pub ruled: Option<usize>,
    /// Whether there are no more rows.
    pub is_whole: bool,
    /// How many columns at the left are empty.
    pub margin: usize,
}

/// The first lines of a text, which stay unread, and whether they are all.
pub fn lines(text: &mut Text) -> Result<(String, bool)> {
    let has_enough =
        |lines: &str| lines.lines().filter(|line| !line.starts_with(['#', '%'])).nth(100).is_some();
    for _ in 0..MOST_BLOCKS {
        if has_enough(text.lines()?) || !text.extend()? {
            break;
        }
    }
    Ok((text.lines()?.into(), text.is_whole()))
}

impl<'a> Sample<'a> {
    pub fn of(mut lines: &'a str, is_whole: bool, splitter: &mut Splitter) -> Sample<'a> {
        let (mut sample, mut row) = (Sample::default(), TableRow { line: 1, ..TableRow::default() });
        while sample.rows.len() < MOST_ROWS
            && let Some(height) = splitter.split(lines, &mut row)
        {
            if row.is_rule() {
                let first = sample.rows.iter().position(|above| above.filled() > 1);
                let above = first.filter(|&at| at + 1 == sample.rows.len() && row.text.contains(['|', '+']));
                sample.ruled = sample.ruled.or(above);
            } else if row.comment.is_some() && sample.comments.len() < MOST_ROWS {
                sample.comments.push(row.clone());
            } else if sample.rows.is_empty() && declared_separator(row.text).is_some() {
                sample.declaration = row.line;
            } else if row.comment.is_none() && row.filled() > 0 {
                sample.rows.push(row.clone());
            }
            (lines, row.line) = (&lines[row.text.len() + 1..], row.line + height);
        }
        let indent = |row: &TableRow| row.texts().take_while(|text| text.is_empty()).count();
        sample.margin = sample.rows.iter().filter(|row| row.filled() > 1).map(indent).min().unwrap_or(0);
        sample.comments.retain(|comment| sample.rows.first().is_none_or(|first| comment.line < first.line));
        Sample { is_whole: is_whole && lines.is_empty(), separator: splitter.separator, ..sample }
    }

    /// Whether a line at the top starts with one of these words, as SNAP and KONECT describe their graphs.
    pub fn says(&self, words: &[&str]) -> bool {
        let title = self.rows.first().map(|row| row.text).filter(|text| starts_with(text, "directed graph"));
        let lines = self.comments.iter().filter_map(|row| row.comment).chain(title);
        let mut lines = lines.map(|line| line.trim().replace('\t', " ") + " ");
        lines.any(|line| words.iter().any(|word| starts_with(&line, word)))
    }

    /// KONECT has no header, and its ends in the first two columns.
    pub fn is_konect(&self) -> bool {
        self.says(&["sym ", "asym ", "bip "])
    }
}

pub fn column<'a>(rows: &'a [TableRow], column: usize) -> impl Iterator<Item = &'a str> + Clone {
    rows.iter().map(move |row| row.field(column)).filter(|field| !field.is_empty())
}

pub fn occurs(name: &str, rows: &[TableRow], ends: [usize; 2]) -> bool {
    ends.iter().any(|&end| column(rows, end).any(|other| other == name))
}

pub fn width(rows: &[TableRow]) -> usize {
    rows.iter().map(|row| row.fields.len()).max().unwrap_or(0)
}

/// How many rows have a name in one of two columns that also occurs in the other, as the ends of edges do.
pub fn linked(rows: &[TableRow], columns: [usize; 2]) -> usize {
    let [left, right] = columns.map(|at| column(rows, at).collect::<HashSet<_>>());
    rows.iter()
        .filter(|row| right.contains(row.field(columns[0])) || left.contains(row.field(columns[1])))
        .count()
}

pub fn are_distinct(rows: &[TableRow], at: usize) -> bool {
    column(rows, at).collect::<HashSet<_>>().len() == rows.len()
}

/// Whether a column counts the rows.
pub fn counts(rows: &[TableRow], column: usize) -> bool {
    !rows.is_empty() && is_counter(rows.iter().map(|row| row.field(column)))
}

/// Whether the fields count from 0 or from 1.
pub fn is_counter<'a>(fields: impl Iterator<Item = &'a str> + Clone) -> bool {
    (0..2usize).any(|start| fields.clone().zip(start..).all(|(field, at)| field.parse() == Ok(at)))
}

/// Excel's first line `sep=;`.
fn declared_separator(line: &str) -> Option<u8> {
    let (&separator, rest) = line.trim_start_matches('"').strip_prefix("sep=")?.as_bytes().split_first()?;
    (b"\t;,|:^~ ".contains(&separator) && rest.iter().all(|byte| b"\" ,;\n".contains(byte)))
        .then_some(separator)
}

/// The splitter that finds a header, or else splits most rows. Blanks separate only where nothing else does.
pub fn splitter(text: &str) -> Splitter {
    let mut blanks = Splitter::new(BLANK);
    let is_row = |line: &&str| !line.trim().is_empty() && !line.trim_start().starts_with(['#', '%']);
    let lines: Vec<&str> = text.split_inclusive('\n').filter(is_row).take(MOST_ROWS).collect();
    if let Some(separator) = lines.first().and_then(|line| declared_separator(line)) {
        return Splitter::new(separator);
    }
    // Of equals the last wins, as it is the least likely inside a name.
    let candidates = b"|,;\t".map(Splitter::new).into_iter().map(|mut splitter| {
        let rows: Vec<TableRow> = lines.iter().map(|line| splitter.row(line)).collect();
        let has_header = rows.iter().take(MOST_TITLES).any(has_end_words);
        let split = rows.iter().filter(|row| row.filled() > 1).count();
        ((has_header, split, keep_quotes(&rows), linked(&rows, [0, 1]) > 0), splitter)
    });
    let best = candidates.max_by_key(|&(score, _)| score);
    let Some(((has_header, split, keeps_quotes, _), mut best)) = best else { return blanks };
    let mark = best.separator as char;
    let rows: Vec<TableRow> = lines.iter().map(|line| blanks.row(line)).collect();
    let spaced = rows.iter().filter(|row| is_spaced(row, mark)).count();
    let is_headed = |two: &[TableRow]| has_end_words(&two[0]) && two[0].width == two[1].width;
    // Blanks split wherever tabs do, so they must split more.
    let splits_more = if mark == '\t' { split < spaced && spaced == lines.len() } else { split <= spaced };
    let is_better = rows.windows(2).take(MOST_TITLES).any(is_headed) || (!keeps_quotes && keep_quotes(&rows));
    best.is_framed =
        mark == '|' && lines.iter().all(|line| !line.contains('|') || line.trim_start().starts_with('|'));
    if (split == 0 || splits_more || is_better) && !has_header { blanks } else { best }
}

/// Whether no row was split inside a quoted name.
fn keep_quotes(rows: &[TableRow]) -> bool {
    rows.iter().flat_map(|row| &row.fields).all(|field| field.is_quoted || !field.text.contains('"'))
}

/// Whether a row that was split at blanks is an edge in which `mark` separates nothing: `1 2 0,5` has a decimal
/// comma, and `0,0 0,1` has coordinates.
fn is_spaced(row: &TableRow, mark: char) -> bool {
    let [first, second, extras @ ..] = &row.fields[..] else { return false };
    let is_point =
        |name: &str| name.contains(mark) && name.split(mark).all(|part| part.parse::<i64>().is_ok());
    let is_tuple = |name: &str| name.starts_with('(') && name.ends_with(')') && !name.contains("),(");
    let is_whole = |end: &Field| !end.text.contains(mark) || end.is_quoted || is_tuple(&end.text);
    ((is_whole(first) && is_whole(second)) || (is_point(&first.text) && is_point(&second.text)))
        && extras.iter().all(|extra| !is_text(&extra.text) && !extra.text.starts_with(mark))
        && !(row.text.contains('\t') && (row.text.contains("\t\t") || row.text.trim().contains(' ')))
}
