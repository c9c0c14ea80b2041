//! How much a call may ask for.

use std::time::Duration;

use shannon_game::{ErrorKind, Format, Game, Reader, Result, Solver, Stopwatch};

/// The most bytes in a file or a record.
pub const MOST_BYTES: usize = 4 << 20;
/// Edges, and also vertices. A browser draws no more than this with ease.
const BOARD_SIZE: usize = 20_000;
const SEARCH_SECONDS: f64 = 60.0;
const SEARCH_BYTES: usize = 512 << 20;

pub fn reader() -> Reader {
    Reader::new().with_size_limit(BOARD_SIZE).with_byte_limit(MOST_BYTES)
}

pub fn replay(record: &str) -> Result<Game> {
    let reading = reader().with_format(Format::Record).read(record.as_bytes())?;
    reading.game().cloned().ok_or_else(|| ErrorKind::Invalid.because("that is no record"))
}

/// A solver that has so many seconds from now.
pub fn solver(seconds: f64, stopwatch: &Stopwatch) -> Result<Solver> {
    if !(0.0..=SEARCH_SECONDS).contains(&seconds) {
        return Err(
            ErrorKind::Invalid.because(format!("a search may take from 0 to {SEARCH_SECONDS} seconds"))
        );
    }
    stopwatch.restart(Some(Duration::from_secs_f64(seconds)));
    Ok(Solver::new().with_memory_limit(SEARCH_BYTES).with_stopwatch(stopwatch))
}
