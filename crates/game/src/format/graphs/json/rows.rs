//! A bare list of lists: pairs, pairs with weights, or a matrix. It is read as the table that it is.

use serde_json::value::RawValue;

use super::scan::{self, Piece};
use super::value::spell;
use crate::base::{Result, Text, bail};
use crate::format::Format;
use crate::format::graphs::shared::{Parsed, ReadOptions};
use crate::format::graphs::table::CellTable;

/// Reads on from after the opening bracket.
pub(super) fn read(text: &mut Text, options: &ReadOptions) -> Result<Parsed> {
    let limits = text.limits();
    let (mut cells, mut lines, mut widest) = (CellTable::new(limits, true), Vec::new(), 0);
    scan::each(text, b']', |text| {
        scan::value(text, 1, |piece| {
            lines.push(piece.line);
            limits.check_rows(0, lines.len() as u64 - 1)?;
            add_row(piece, lines.len() - 1, &mut cells).map(|width| widest = width.max(widest))
        })?;
        text.made_progress();
        Ok(())
    })?;
    // Pairs have no header, unless it is in the usual words.
    let header = options.header.or((widest <= 2 && !cells.has_header()).then_some(false));
    let options = ReadOptions { header, ..options.clone() };
    cells.read(Format::Json, &options).map_err(|error| error.map_line(|row| lines.get(row - 1).copied()))
}

/// Returns the row's width.
fn add_row(piece: &Piece, row: usize, cells: &mut CellTable) -> Result<usize> {
    let values: Vec<Option<&RawValue>> = piece.parse()?;
    for (column, &value) in values.iter().enumerate() {
        match value {
            Some(value) if column > 1 && value.get().starts_with('{') => {
                cells.put(row, column, value.get())?
            }
            Some(value) if column < 2 && value.get() == "\"\"" => {
                bail!("an end of the edge is empty");
            }
            Some(value) => cells.put(row, column, &spell(value)?)?,
            None if column < 2 => bail!("an end of the edge is null"),
            None => {}
        }
    }
    Ok(values.len())
}
