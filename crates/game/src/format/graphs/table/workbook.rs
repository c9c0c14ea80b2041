//! Workbooks of Excel and LibreOffice. calamine reads them, and the first sheet with a table goes to the table reader.

use std::io::{self, Cursor, Read};

use calamine::{Data, Ods, Reader as _, Sheet, SheetType, SheetVisible, Sheets, Xlsx};
use zip::ZipArchive;

use super::cells::{CellTable, MOST_BYTES, SheetContent};
use super::values::UNCOMPUTED;
use crate::base::{Error, Limits, Result, Source, Text, bail, error, quote, too_many};
use crate::format::Format;
use crate::format::graphs::shared::xml::{self, Tag, XmlEvent};
use crate::format::graphs::shared::{Parsed, ReadOptions};

/// How a zip archive starts.
pub(crate) const ZIP_MAGIC: &[u8] = b"PK\x03\x04";
/// calamine holds all the shared strings of an xlsx file, and all the sheets of an ods file as rectangles.
const MOST_CELLS: u64 = 10_000_000;

pub(crate) fn read_workbook(mut source: Source, options: &ReadOptions) -> Result<(Format, Parsed)> {
    let limits = source.limits.with_bytes_up_to(MOST_BYTES);
    source.limits = limits;
    let bytes = source.into_bytes()?;
    let format = check(&bytes, limits)?;
    let mut book = match format {
        Format::Xlsx => Sheets::Xlsx(Xlsx::new(Cursor::new(&bytes[..])).map_err(damaged)?),
        _ => Sheets::Ods(Ods::new(Cursor::new(&bytes[..])).map_err(damaged)?),
    };
    let is_shown =
        |sheet: &&Sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible;
    let names =
        Vec::from_iter(book.sheets_metadata().iter().filter(is_shown).map(|sheet| sheet.name.clone()));
    // Notes and lists of nodes give way to a later sheet that is more surely a graph.
    let mut best: Option<(SheetContent, &String, CellTable)> = None;
    for name in &names {
        let cells = cells_of(&mut book, name, limits)?;
        let (content, so_far) =
            (cells.content(options), best.as_ref().map_or(SheetContent::Nothing, |best| best.0));
        if content > so_far && (so_far < SheetContent::Records || content == SheetContent::NamedEdges) {
            best = Some((content, name, cells));
            if content >= SheetContent::Table {
                break;
            }
        }
    }
    let (_, name, cells) = best.ok_or_else(|| error!("no sheet of the workbook holds a table"))?;
    let sheet = format!("the sheet {}", quote(name));
    let mut parsed = cells.read(format, options).map_err(|error| error.within(&sheet))?;
    if names.len() > 1 {
        parsed.notes.insert(0, format!("read {sheet}, the first that holds a table of edges").into());
    }
    Ok((format, parsed))
}

fn cells_of(book: &mut Sheets<Cursor<&[u8]>>, sheet: &str, limits: Limits) -> Result<CellTable> {
    let mut cells = CellTable::new(limits, false);
    if let Sheets::Xlsx(book) = book {
        let mut stream = book.worksheet_cells_reader(sheet).map_err(damaged)?;
        while let Some(cell) = stream.next_cell_with_formula_metadata().map_err(damaged)? {
            let value = match Data::from(cell.value) {
                Data::Empty if cell.formula.is_some() => UNCOMPUTED.into(),
                value => shown(&value),
            };
            cells.put(cell.pos.0 as usize, cell.pos.1 as usize, &value)?;
        }
    } else if let Sheets::Ods(book) = book {
        let range = book.worksheet_range(sheet).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            cells.put(top as usize + row, left as usize + column, &shown(value))?;
        }
    }
    Ok(cells)
}

/// A date is stored as a number, which could pass for another vertex.
fn shown(value: &Data) -> String {
    let Data::DateTime(date) = value else { return value.to_string() };
    let (year, month, day, hour, minute, second, _) = date.to_ymd_hms_milli();
    let day = format!("{year}-{month:02}-{day:02}");
    if [hour, minute, second] == [0; 3] { day } else { format!("{day} {hour:02}:{minute:02}:{second:02}") }
}

/// Tells which kind of workbook an archive is, and applies our limits to its parts before calamine takes memory.
fn check(bytes: &[u8], limits: Limits) -> Result<Format> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let format = match ["xl/workbook.xml", "content.xml"].map(|part| archive.index_for_name(part).is_some()) {
        [true, _] => Format::Xlsx,
        [_, true] => Format::Ods,
        _ => {
            bail!("the file is a zip archive, but no xlsx or ods workbook; unpack it first");
        }
    };
    if archive.decompressed_size().is_some_and(|size| size > limits.bytes.into()) {
        return Err(limits.too_many_bytes());
    }
    // The sizes that an archive states may be false.
    let (mut left, mut meter) = (limits.bytes + 1, SheetMeter { limits, ..SheetMeter::default() });
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let name = String::from_utf8_lossy(part.name_raw()).to_lowercase();
        let mut part = part.take(left);
        if name.ends_with(".xml") || name.ends_with(".rels") {
            let walked = Source::open(&mut part, limits).and_then(|source| walk(source, &mut meter));
            walked.map_err(|error| {
                if part.limit() == 0 {
                    limits.too_many_bytes()
                } else {
                    error.map_line(|_| None).within(&quote(&name))
                }
            })?;
        }
        io::copy(&mut part, &mut io::sink()).map_err(damaged)?;
        left = part.limit();
        if left == 0 {
            return Err(limits.too_many_bytes());
        }
    }
    Ok(format)
}

fn walk(source: Source, meter: &mut SheetMeter) -> Result<()> {
    let mut values = 0;
    meter.span = [0; 2];
    xml::walk(&mut Text::lossy(source)?, |step, _| {
        match step {
            XmlEvent::Open(tag) => meter.open(tag)?,
            XmlEvent::Text(text) => {
                values += usize::from(!text.trim().is_empty());
                meter.add_bytes(text.len() as u64)?;
            }
            _ => {}
        }
        Ok(values + meter.cells as usize)
    })
}

/// Measures the sheets of an ods file, in which a few bytes can repeat a cell or a row a million times.
#[derive(Default)]
struct SheetMeter {
    limits: Limits,
    /// The first row and column after the current cell, and how many of each it covers.
    next: [u64; 2],
    span: [u64; 2],
    is_filled: bool,
    has_note: bool,
    width: u64,
    /// The cells in the rectangles of the earlier sheets, and with this one.
    earlier: u64,
    cells: u64,
    bytes: u64,
}

impl SheetMeter {
    fn open(&mut self, tag: &Tag) -> Result<()> {
        let count = |name: &str| -> Result<u64> {
            let [count] = xml::attributes(tag, [name])?;
            Ok(count.and_then(|count| count.parse().ok()).unwrap_or(1).clamp(1, 1 << 24))
        };
        match tag.name().into_inner() {
            "table:table" => {
                let SheetMeter { limits, cells, bytes, .. } = *self;
                *self = SheetMeter { limits, earlier: cells, cells, bytes, ..SheetMeter::default() };
            }
            "table:table-row" => {
                self.span = [count("table:number-rows-repeated")?, 0];
                self.next = [self.next[0] + self.span[0], 0];
            }
            "table:table-cell" | "table:covered-table-cell" => {
                self.span[1] = count("table:number-columns-repeated")?;
                self.next[1] += self.span[1];
                let holds_value = |name: &str| name.starts_with("office:") || name == "table:formula";
                self.is_filled = tag.attributes().flatten().any(|attribute| holds_value(attribute.key.0));
                self.has_note = false;
                if self.is_filled && (self.next[0] > 1 << 20 || self.next[1] > 1 << 14) {
                    bail!(TooLarge, "a sheet has more rows or columns than Excel's");
                } else if self.is_filled {
                    self.width = self.width.max(self.next[1]);
                    self.cells = self.earlier.saturating_add(self.width.saturating_mul(self.next[0]));
                    self.add_bytes(tag.len() as u64)?;
                }
            }
            name if name.rsplit(':').next() == Some("si") => {
                self.cells += 1;
                self.add_bytes(0)?;
            }
            "office:annotation" | "draw:frame" | "draw:custom-shape" => self.has_note = true,
            "text:p" if !self.is_filled && !self.has_note && self.span[1] > 0 => {
                bail!("a cell has text but no type; open the file in a spreadsheet and save it");
            }
            "text:s" => self.add_bytes(count("text:c")?)?,
            _ => {}
        }
        Ok(())
    }

    /// Counts the text of the current cell, and applies the limits.
    fn add_bytes(&mut self, bytes: u64) -> Result<()> {
        let most = MOST_CELLS.min(self.limits.bytes / 4);
        if self.cells > most {
            return Err(too_many("cells", most));
        }
        let copies = if self.is_filled { self.span[0] * self.span[1] } else { 0 };
        self.bytes = self.bytes.saturating_add(bytes.saturating_mul(copies));
        self.limits.check_bytes(self.bytes)
    }
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::of_library("the workbook is damaged", cause)
}
