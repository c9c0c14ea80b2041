//! Reading a board or a game from a file or from text.

use std::io::Read;
use std::path::PathBuf;

use pyo3::prelude::*;
use shannon_game::{self as lib, Columns, Reader};

use crate::background;
use crate::board::Board;
use crate::error::{Failure, Result, advice, open};
use crate::game::Game;

/// The board, the game if there was one, and the notes on how it was read.
type Reading = (Board, Option<Game>, Vec<String>);
/// The reader's options by name.
type Options = Vec<(String, String)>;

fn reader(options: Options) -> lib::Result<Reader> {
    options.iter().try_fold(Reader::new(), |reader, (option, value)| reader.with_option(option, value))
}

fn read(reader: Reader, input: impl Read) -> lib::Result<Reading> {
    let reading = reader.read(input)?;
    let (game, notes) = (reading.game().cloned().map(Game::of), reading.notes().iter().map(advice).collect());
    Ok((Board(reading.into_board().into()), game, notes))
}

/// The columns come apart, as a heading may hold a comma.
#[pyfunction]
pub fn read_file(
    py: Python<'_>,
    path: PathBuf,
    options: Options,
    columns: Option<[String; 2]>,
) -> Result<Reading> {
    let reader = reader(options)?.with_file_name(&path.to_string_lossy());
    let reader =
        columns.map(|[from, to]| Columns::new(from, to)).into_iter().fold(reader, Reader::with_columns);
    background::run(py, move |_| {
        read(reader, open(&path)?)
            .map_err(|error| Failure::of(format_args!("{}: {error}", path.display()), &error))
    })
}

#[pyfunction]
pub fn read_text(py: Python<'_>, text: String, options: Options) -> Result<Reading> {
    let reader = reader(options)?;
    background::run(py, move |_| {
        read(reader, text.as_bytes()).map_err(|error| Failure::of(error.message(), &error))
    })
}
