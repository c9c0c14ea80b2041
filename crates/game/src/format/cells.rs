//! A table that comes as cells, from a sheet or from JSON. It is kept as lines of text, for the table reader.

use super::collector::is_missing;
use super::edge_list;
use super::export::one_line;
use super::source::Source;
use super::text::Text;
use super::{Encoding, Format, Parsed, Reader};
use crate::error::{Error, Result};

const MOST_BYTES: usize = 512 << 20;

#[derive(Default)]
pub(super) struct Cells {
    text: String,
    /// The row and the column of the last cell, unless there is none.
    last: Option<[usize; 2]>,
}

impl Cells {
    /// Cells come row by row, from the left, and are counted from 0.
    pub fn put(&mut self, row: usize, column: usize, value: &str) -> Result<()> {
        let value = one_line(value.into());
        if value.is_empty() {
            return Ok(());
        } else if self.last >= Some([row, column]) {
            return Err(Error::new("the cells are out of order").at_line(row + 1));
        }
        let [last_row, last_column] = self.last.replace([row, column]).unwrap_or_default();
        let gaps =
            [('\n', row - last_row), ('\t', if row == last_row { column - last_column } else { column })];
        if self.text.len() + gaps[0].1 + gaps[1].1 + value.len() > MOST_BYTES {
            return Err(Error::new(format!("the table is too large: the limit is {} MiB", MOST_BYTES >> 20)));
        }
        self.text.extend(gaps.into_iter().flat_map(|(gap, count)| std::iter::repeat_n(gap, count)));
        if value.starts_with(char::is_alphanumeric) || is_missing(&value) {
            self.text.push_str(&value);
        } else {
            self.text.extend(["\"", &value.replace('"', "\"\""), "\""]);
        }
        Ok(())
    }

    /// How many rows could be edges, counted up to 2. Those under Gephi's header for nodes are none.
    pub fn edge_rows(&self) -> usize {
        let rows = self.text.lines().map(str::trim_start).filter(|line| line.contains('\t'));
        let rows: Vec<String> = rows.take(2).map(str::to_lowercase).collect();
        let is_of_nodes = |row: &String| {
            row.split('\t').take(2).eq(["id", "label"]) && !row.contains("source") && !row.contains("from")
        };
        if rows.first().is_some_and(is_of_nodes) { 0 } else { rows.len() }
    }

    /// The line of an error is the number of its row.
    pub fn read(self, format: Format, reader: &Reader) -> Result<Parsed> {
        let mut bytes = self.text.as_bytes();
        let mut text = Text::new(Source::open(&mut bytes)?, Encoding::default())?;
        edge_list::read(&mut text, Some(b'\t'), format, reader).map(|(_, parsed)| parsed)
    }
}
