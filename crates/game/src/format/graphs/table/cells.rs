//! A table that comes as cells, from a sheet or from JSON. It is kept as lines of text, for the table reader.

use super::rows::{Splitter, TableRow};
use super::sample::{Sample, are_distinct, linked, occurs};
use super::values::{is_missing, is_number};
use super::words::{has_end_words, pairs};
use crate::base::{Encoding, Limits, MIB, Result, Source, Text, error};
use crate::format::Format;
use crate::format::graphs::shared::{Parsed, ReadOptions, one_line};

/// Cells and workbooks are held in memory, so their limit is lower than that of a stream.
pub const MOST_BYTES: u64 = 512 * MIB;

/// What a sheet holds, from the least to the most like a graph.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum SheetContent {
    Nothing,
    /// Perhaps a title and a date.
    OneRow,
    /// One row for each name, as in a list of nodes or a summary. A few graphs look so too.
    Records,
    Table,
    NamedEdges,
}

pub(crate) struct CellTable {
    limits: Limits,
    text: String,
    /// Whether a cell such as `NA` is surely a name.
    are_quoted: bool,
    /// The row and the column of the last cell, unless there is none.
    last: Option<[usize; 2]>,
}

impl CellTable {
    pub fn new(limits: Limits, are_quoted: bool) -> CellTable {
        let limits = limits.with_bytes_up_to(MOST_BYTES);
        CellTable { limits, text: String::new(), are_quoted, last: None }
    }

    /// Cells come row by row, from the left, and are counted from 0.
    pub fn put(&mut self, row: usize, column: usize, value: &str) -> Result<()> {
        let value = one_line(value.into());
        if value.is_empty() {
            return Ok(());
        } else if self.last >= Some([row, column]) {
            return Err(error!("the cells are out of order").at_line(row + 1));
        }
        let [last_row, last_column] = self.last.replace([row, column]).unwrap_or_default();
        let gaps =
            [('\n', row - last_row), ('\t', if row == last_row { column - last_column } else { column })];
        self.limits.check_bytes((self.text.len() + gaps[0].1 + gaps[1].1 + value.len()) as u64)?;
        self.text.extend(gaps.into_iter().flat_map(|(gap, count)| std::iter::repeat_n(gap, count)));
        let is_bare =
            if is_missing(&value) { !self.are_quoted } else { value.starts_with(char::is_alphanumeric) };
        if is_bare {
            self.text.push_str(&value);
        } else {
            self.text.extend(["\"", &value.replace('"', "\"\""), "\""]);
        }
        Ok(())
    }

    /// What the cells seem to hold.
    pub fn content(&self, options: &ReadOptions) -> SheetContent {
        let first = self.text.lines().filter(|line| !line.is_empty()).take(200);
        let lines: String = first
            .flat_map(|line| {
                [
                    line, "
",
                ]
            })
            .collect();
        let mut sample = Sample::of(&lines, false, &mut Splitter::new(b'\t'));
        sample.rows.retain(|row| row.filled() > 1);
        let (rows, ends) = (&sample.rows[..], [sample.margin, sample.margin + 1]);
        let names_ends = |row: &TableRow| match &options.columns {
            Some(columns) if columns.are_among(row.texts()) => true,
            _ => !pairs(row.texts()).is_empty() && row.texts().all(|text| !is_number(text)),
        };
        match rows {
            [] => SheetContent::Nothing,
            _ if rows.iter().take(20).any(names_ends) => SheetContent::NamedEdges,
            [_] => SheetContent::OneRow,
            [top, below @ ..] => {
                let is_matrix =
                    top.fields.len() > ends[1] + 1 && top.field(ends[1]) == below[0].field(ends[0]);
                let is_headed = !top.texts().any(|heading| occurs(heading, below, ends));
                let are_records =
                    are_distinct(below, ends[0]) && !is_matrix && (is_headed || linked(rows, ends) == 0);
                if are_records { SheetContent::Records } else { SheetContent::Table }
            }
        }
    }

    /// Whether the first row has words such as `source` and `target`.
    pub fn has_header(&self) -> bool {
        let first = format!("{}\n", self.text.lines().next().unwrap_or_default());
        has_end_words(&Splitter::new(b'\t').row(&first))
    }

    /// The line of an error is the number of its row.
    pub fn read(self, format: Format, options: &ReadOptions) -> Result<Parsed> {
        let mut bytes = self.text.as_bytes();
        let mut text = Text::new(Source::open(&mut bytes, self.limits)?, Encoding::default())?;
        super::read(&mut text, Some(b'\t'), format, options).map(|(_, parsed)| parsed)
    }
}
