//! How much a request may ask for, and reading within that.

use std::time::Duration;

use shannon_game::{Format, Game, Reader, Reading};

use super::refusal::{Refusal, Result};

pub const BODY_BYTES: usize = 4 << 20;
/// Edges, and also vertices. A browser draws no more than this with ease.
const BOARD_SIZE: usize = 20_000;
const SEARCH_SECONDS: f64 = 60.0;
pub const SEARCH_BYTES: usize = 512 << 20;
pub const SEARCHES: usize = 3;

pub fn search_time(seconds: f64) -> Result<Duration> {
    match (0.0..=SEARCH_SECONDS).contains(&seconds) {
        true => Ok(Duration::from_secs_f64(seconds)),
        false => Err(Refusal::bad(format_args!("a search may take from 0 to {SEARCH_SECONDS} seconds"))),
    }
}

pub fn read(reader: Reader, file: &[u8]) -> Result<Reading> {
    Ok(reader.with_size_limit(BOARD_SIZE).with_byte_limit(BODY_BYTES).read(file)?)
}

pub fn replay(record: &str) -> Result<Game> {
    let reading = read(Reader::new().with_format(Format::Record), record.as_bytes())?;
    reading.game().cloned().ok_or_else(|| Refusal::bad("that is no record"))
}
