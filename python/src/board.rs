//! Boards: by name, from files and from text.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use pyo3::prelude::*;
use shannon_game::{self as lib, Claim, Columns, Item, Reader, Vertex};

use crate::background;
use crate::error::{self, Failure, Result};
use crate::game::Game;

/// The board, the game if there was one, and the notes on how it was read.
type Reading = (Board, Option<Game>, Vec<String>);

#[pyclass(frozen)]
#[derive(Clone)]
pub struct Board {
    pub inner: Arc<lib::Board>,
    /// By index, since only a board can give out an item.
    items: Arc<[Option<Item>]>,
}

impl Board {
    fn new(board: lib::Board) -> Board {
        let mut items = Vec::new();
        for item in board.items() {
            items.resize(item.index(), None);
            items.push(Some(item));
        }
        Board { inner: board.into(), items: items.into() }
    }

    pub fn item(&self, index: usize) -> Result<Item> {
        let swap = || [Item::SWAP, Item::SWAP_SIDES].into_iter().find(|swap| swap.index() == index);
        if let Some(item) = self.items.get(index).copied().flatten().or_else(swap) {
            return Ok(item);
        }
        let name = self.inner.vertex_name(self.vertex(index)?);
        Err(Failure::new(format_args!("{name} is a terminal, which nobody can claim")))
    }

    fn vertex(&self, index: usize) -> Result<Vertex> {
        self.inner.vertices().nth(index).ok_or_else(|| Failure::new("that is not on this board"))
    }

    fn read(reader: Reader, input: impl Read) -> lib::Result<Reading> {
        let reading = reader.read(input)?;
        let (game, notes) = (reading.game().cloned(), reading.notes().iter().map(error::advice).collect());
        let board = Board::new(reading.into_board());
        Ok((board.clone(), game.map(|game| Game::of(board, game)), notes))
    }
}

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

fn edge(board: &lib::Board, item: Item) -> (usize, usize, String) {
    let [u, v] = board.ends(item).map(Vertex::index);
    (u, v, board.item_name(item).to_string())
}

#[pymethods]
impl Board {
    #[staticmethod]
    fn named(py: Python<'_>, name: String) -> Result<Board> {
        background::run(py, move |_| Ok(Board::new(lib::Board::named(&name)?)))
    }

    #[staticmethod]
    fn is_name(text: &str) -> bool {
        lib::Board::is_name(text)
    }

    #[staticmethod]
    fn from_file(py: Python<'_>, path: PathBuf, options: Options) -> Result<Reading> {
        let reader = options.reader()?.with_file_name(&path.to_string_lossy());
        background::run(py, move |_| {
            let place = path.display();
            // Opening a folder succeeds on some systems.
            let file = if path.is_dir() { Err(ErrorKind::IsADirectory.into()) } else { File::open(&path) }
                .map_err(|error| Failure::of_system(error.kind(), format_args!("{place}: {error}")))?;
            Board::read(reader, file).map_err(|error| Failure::of(format_args!("{place}: {error}"), &error))
        })
    }

    #[staticmethod]
    fn from_text(py: Python<'_>, text: String, options: Options) -> Result<Reading> {
        let reader = options.reader()?;
        background::run(py, move |_| {
            Board::read(reader, text.as_bytes()).map_err(|error| Failure::of(error.message(), &error))
        })
    }

    fn arranged(&self, claim: &str, sources: Vec<usize>, targets: Vec<usize>) -> Result<Board> {
        let vertices: Vec<_> = self.inner.vertices().collect();
        let [sources, targets] =
            [sources, targets].map(|side| side.into_iter().map(|index| vertices[index]).collect::<Vec<_>>());
        let board = lib::Board::clone(&self.inner).with_claim(claim.parse()?);
        Ok(Board::new(board.with_terminals(&sources, &targets)?))
    }

    fn name(&self) -> Option<String> {
        self.inner.name()
    }

    fn claim(&self) -> String {
        self.inner.claim().to_string()
    }

    fn size(&self) -> (usize, usize) {
        (self.inner.vertex_count(), self.inner.edge_count())
    }

    fn terminals(&self) -> (Vec<usize>, Vec<usize>) {
        (self.inner.sources().map(Vertex::index).collect(), self.inner.targets().map(Vertex::index).collect())
    }

    fn find_vertex(&self, name: &str) -> Result<usize> {
        Ok(self.inner.vertex(name)?.index())
    }

    fn vertex_names(&self) -> Vec<String> {
        self.inner.vertices().map(|vertex| self.inner.vertex_name(vertex).into()).collect()
    }

    /// The ends and the name of an item of the edge game.
    fn edge(&self, index: usize) -> Result<(usize, usize, String)> {
        Ok(edge(&self.inner, self.item(index)?))
    }

    /// The same for every edge, whatever the players claim.
    fn edges(&self) -> Vec<(usize, usize, String)> {
        let board = lib::Board::clone(&self.inner).with_claim(Claim::Edges);
        board.items().map(|item| edge(&board, item)).collect()
    }

    fn item_name(&self, index: usize) -> Result<String> {
        Ok(self.inner.item_name(self.item(index)?).to_string())
    }
}
