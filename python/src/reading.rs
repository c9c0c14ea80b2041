//! Reading a board or a game from a file or from text.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::PathBuf;
use std::str::FromStr;

use pyo3::prelude::*;
use shannon_game as lib;
use shannon_game::{Columns, Reader};

use crate::background;
use crate::board::Board;
use crate::error::{self, Failure, Result};
use crate::game::Game;

/// The board, the game if there was one, and the notes on how it was read.
type Reading = (Board, Option<Game>, Vec<String>);

/// The keywords that say how to read a file.
#[derive(FromPyObject)]
pub struct Options {
    format: Option<String>,
    parallel: Option<String>,
    columns: Option<(String, String)>,
    header: Option<bool>,
    exact_names: bool,
    encoding: Option<String>,
}

impl Options {
    fn reader(self) -> lib::Result<Reader> {
        let reader = Reader::new().with_exact_names(self.exact_names);
        let reader = self.header.into_iter().fold(reader, Reader::with_header);
        let columns = self.columns.map(|(first, second)| Columns::new(first, second));
        let reader = columns.into_iter().fold(reader, Reader::with_columns);
        let reader = parsed(self.format)?.into_iter().fold(reader, Reader::with_format);
        let reader = parsed(self.parallel)?.into_iter().fold(reader, Reader::with_parallel);
        Ok(parsed(self.encoding)?.into_iter().fold(reader, Reader::with_encoding))
    }
}

fn parsed<T: FromStr>(text: Option<String>) -> std::result::Result<Option<T>, T::Err> {
    text.as_deref().map(str::parse).transpose()
}

fn read(reader: Reader, input: impl Read) -> lib::Result<Reading> {
    let reading = reader.read(input)?;
    let (game, notes) = (reading.game().cloned(), reading.notes().iter().map(error::advice).collect());
    let board = Board::new(reading.into_board());
    Ok((board.clone(), game.map(|game| Game::of(board, game)), notes))
}

#[pyfunction]
pub fn read_file(py: Python<'_>, path: PathBuf, options: Options) -> Result<Reading> {
    let reader = options.reader()?.with_file_name(&path.to_string_lossy());
    background::run(py, move |_| {
        let place = path.display();
        // Opening a folder succeeds on some systems.
        let file = if path.is_dir() { Err(ErrorKind::IsADirectory.into()) } else { File::open(&path) }
            .map_err(|error| Failure::of_system(error.kind(), format_args!("{place}: {error}")))?;
        read(reader, file).map_err(|error| Failure::of(format_args!("{place}: {error}"), &error))
    })
}

#[pyfunction]
pub fn read_text(py: Python<'_>, text: String, options: Options) -> Result<Reading> {
    let reader = options.reader()?;
    background::run(py, move |_| {
        read(reader, text.as_bytes()).map_err(|error| Failure::of(error.message(), &error))
    })
}
