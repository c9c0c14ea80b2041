//! A table as CSV. `docs/sweeps.md` describes the format.

use std::collections::BTreeSet;
use std::fmt::Write;

use csv::{ReaderBuilder, StringRecord, Trim};

use super::cell::{Cell, TRENDS, Trend};
use super::table::{MONOTONICITY, Row, Table};
use crate::base::{Error, MIB, Result, bail, error, quote, read_whole};

/// The version is a column because spreadsheets keep those. It is the last, to show that a row is whole.
const COLUMNS: [&str; 11] =
    ["board", "m", "n", "p", "q", "first", "winner", "method", "follows_from", "time_limit", "sweep_version"];
const FOLLOWS_FROM: usize = 8;
const TIME_LIMIT: usize = 9;
const VERSION: u32 = 1;
/// Far more than the largest sweep writes.
pub(crate) const MOST_BYTES: u64 = 256 * MIB;
/// How many added columns are named to the user.
const MOST_EXTRA_COLUMNS: usize = 20;
/// How far down the header is looked for.
const MOST_TITLE_LINES: usize = 20;

/// A table, and what else was in its file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Loaded {
    /// The rows.
    pub table: Table,
    /// Whether the last line was cut short while it was written. It is not in the table.
    pub was_torn: bool,
    /// Descriptions of what people added, such as titles and columns. [`Table::to_csv`] does not write it back.
    pub extras: Vec<String>,
}

impl Table {
    /// The header, and a row for each cell in order. A sweep's new rows can be appended to it.
    pub fn to_csv(&self) -> String {
        let mut text = COLUMNS.join(",") + "\n";
        self.rows.iter().for_each(|(&cell, &row)| write_row(&mut text, cell, row));
        text
    }

    /// Reads a table as a sweep, a killed sweep or a spreadsheet left it. No bytes make an empty table.
    pub fn from_csv(bytes: &[u8]) -> Result<Loaded> {
        let whole = &bytes[..whole_length(bytes)];
        let mut loaded = Loaded { was_torn: whole.len() < bytes.len(), ..Loaded::default() };
        if whole.is_empty() {
            return Ok(loaded);
        }
        let text = read_whole(whole, MOST_BYTES, |_| Ok(()))
            .map_err(|error| error.within("it cannot be read as a sweep table"))?;
        let header = Header::find(&text)?;
        let mut extra_lines = 0;
        // The columns that hold something which a table does not.
        let is_added = |place: &usize| !header.places.contains(place) && !header.names[*place].is_empty();
        let mut unused: BTreeSet<usize> = (0..header.names.len()).filter(is_added).collect();
        let mut reader = reader(&text, header.delimiter);
        for record in reader.records() {
            let record = record.map_err(|error| Error::new(error.to_string()))?;
            // The reader's place is ahead of the empty lines that it passes over.
            let place = record.position().expect("a record that was read has a place");
            let line = place.line() as usize
                + text[place.byte() as usize..].bytes().take_while(|&b| b == b'\n').count();
            if record.iter().all(str::is_empty) || places(&record) == Some(header.places) {
                continue;
            }
            let fields = header.places.map(|place| record.get(place).unwrap_or_default());
            if line < header.line || is_remark(fields) {
                extra_lines += 1;
                continue;
            }
            let (cell, row) = parse_row(fields).map_err(|error| error.at_line(line))?;
            loaded.table.insert(cell, row).map_err(|error| error.at_line(line))?;
            let is_unused = |place: usize| match header.places.iter().position(|&ours| ours == place) {
                Some(FOLLOWS_FROM) => !matches!(row, Row::Follows(..)) && !is_missing(&record[place]),
                Some(TIME_LIMIT) => !matches!(row, Row::Undecided(_)) && !is_missing(&record[place]),
                column => column.is_none(),
            };
            let filled = (0..record.len()).filter(|&place| !record[place].is_empty());
            unused.extend(filled.filter(|&place| is_unused(place)));
        }
        loaded.extras.extend(unused.into_iter().take(MOST_EXTRA_COLUMNS).map(|place| {
            let name = header.names.get(place).filter(|name| !name.is_empty());
            format!("column {}", name.map_or_else(|| (place + 1).to_string(), quote))
        }));
        match extra_lines {
            0 => {}
            1 => loaded.extras.push("a line that is not a row".into()),
            _ => loaded.extras.push(format!("{extra_lines} lines that are not rows")),
        }
        Ok(loaded)
    }
}

pub(super) fn write_row(text: &mut String, cell: Cell, row: Row) {
    let Cell { trend, m, n, p, q, first } = cell;
    let (source, seconds) = match row {
        Row::Follows(_, source) => (source.to_string(), String::new()),
        Row::Undecided(Some(seconds)) => (String::new(), seconds.to_string()),
        _ => Default::default(),
    };
    let (board, first) = (trend.name(), first.as_str());
    let (winner, method) = (row.winner().map_or("", |side| side.as_str()), row.method().unwrap_or_default());
    let _ = writeln!(text, "{board},{m},{n},{p},{q},{first},{winner},{method},{source},{seconds},{VERSION}");
}

/// The length without an append that was cut short. Only a file in our own form can end in one.
fn whole_length(bytes: &[u8]) -> usize {
    let header = COLUMNS.join(",") + "\n";
    if !bytes.starts_with(header.as_bytes()) {
        return if header.as_bytes().starts_with(bytes) { 0 } else { bytes.len() };
    }
    // After a power cut, the part that never reached the disk may read as zeros.
    let end = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    let start = memchr::memrchr(b'\n', &bytes[..end]).map_or(0, |last| last + 1);
    let last = String::from_utf8_lossy(&bytes[start..end]);
    // Whatever else stands there may be somebody's remark.
    let is_ours = !last.contains(char::is_whitespace)
        && TRENDS.iter().any(|trend| match last.split_once(',') {
            Some((family, rest)) => {
                family == trend.name() && rest.chars().next().is_none_or(|c| c.is_ascii_digit())
            }
            None => trend.name().starts_with(&*last),
        });
    let is_cut = last.split(',').nth(COLUMNS.len() - 1).is_none_or(str::is_empty);
    if is_ours && is_cut { start } else { end }
}

struct Header {
    line: usize,
    delimiter: u8,
    names: StringRecord,
    /// Where each of [`COLUMNS`] is.
    places: [usize; COLUMNS.len()],
}

impl Header {
    fn find(text: &str) -> Result<Header> {
        let lines = (1..=MOST_TITLE_LINES).zip(text.lines());
        let mut guesses = lines.flat_map(|line| b",;\t|".map(|delimiter| (line, delimiter)));
        let header = guesses.find_map(|((line, text), delimiter)| {
            let names = reader(text, delimiter).records().next()?.ok()?;
            Some(Header { line, delimiter, places: places(&names)?, names })
        });
        header.ok_or_else(|| error!("it is not a sweep table, which has the columns {}", COLUMNS.join(",")))
    }
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .trim(Trim::All)
        .delimiter(delimiter)
        .from_reader(text.as_bytes())
}

/// Where the columns are, if this record names each of them once.
fn places(names: &StringRecord) -> Option<[usize; COLUMNS.len()]> {
    let mut places = [0; COLUMNS.len()];
    for (place, column) in places.iter_mut().zip(COLUMNS) {
        let mut found =
            (0..names.len()).filter(|&at| names[at].replace([' ', '-'], "_").eq_ignore_ascii_case(column));
        *place = found.next().filter(|_| found.next().is_none())?;
    }
    Some(places)
}

/// A footnote or a line of totals names no side, and does not start as a row does, whatever its delimiter.
fn is_remark([board, m, _, _, _, first, winner, ..]: [&str; COLUMNS.len()]) -> bool {
    let starts_row = |trend: &Trend| match board.strip_prefix(trend.name()).map(str::as_bytes) {
        Some([]) => number(m).is_some(),
        Some([b',' | b';' | b'\t' | b'|', b'0'..=b'9', ..]) => true,
        _ => false,
    };
    first.is_empty() && winner.is_empty() && !TRENDS.iter().any(starts_row)
}

/// Data frames have their own words for an empty field.
fn is_missing(field: &str) -> bool {
    ["na", "n/a", "#n/a", "nan", "null", "none"].iter().any(|word| word.eq_ignore_ascii_case(field))
}

fn parse_row(fields: [&str; COLUMNS.len()]) -> Result<(Cell, Row)> {
    let fields = fields.map(|field| if is_missing(field) { "" } else { field });
    let [board, m, n, p, q, first, winner, method, source, seconds, version] = fields;
    if version.is_empty() {
        bail!("the row has no sweep_version, so it may be cut short: complete or delete it");
    }
    let version = whole_number(version, "sweep_version")?;
    if version != VERSION {
        bail!("the row has version {version}, and this release reads version {VERSION}");
    }
    let numbers =
        [whole_number(m, "m")?, whole_number(n, "n")?, whole_number(p, "p")?, whole_number(q, "q")?];
    let cell = Cell::new(Trend::named(board)?, numbers, first.parse()?)?;
    let row = match (winner, method) {
        ("", "") if seconds.is_empty() => Row::Undecided(None),
        ("", "") => Row::Undecided(Some(
            number(seconds).ok_or_else(|| error!("time_limit is {}, not seconds", quote(seconds)))?,
        )),
        ("", _) | (_, "") => bail!("a row has both a winner and a method, or neither"),
        _ if method.eq_ignore_ascii_case(MONOTONICITY) => Row::Follows(winner.parse()?, source.parse()?),
        _ => Row::Solved(winner.parse()?, method.parse()?),
    };
    Ok((cell, row))
}

/// Spreadsheets may add decimals, after a point or a comma.
fn number(text: &str) -> Option<f64> {
    text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0)
}

fn whole_number(text: &str, column: &str) -> Result<u32> {
    // 1,000 and 1.000 may each be one or a thousand.
    let is_ambiguous = text.rsplit_once(['.', ',']).is_some_and(|(_, decimals)| decimals.len() == 3);
    let whole = number(text).filter(|&number| !is_ambiguous && f64::from(number as u32) == number);
    whole
        .map(|number| number as u32)
        .ok_or_else(|| error!("{column} is {}: write a whole number in plain digits", quote(text)))
}
