//! Reading and writing files. A [`Reader`] detects the format and the encoding, and hands the text to `graphs` for a
//! board or to `records` for a game. `stream` cuts many graphs into batches, `rewrite` edits a resumed game in its
//! own text, and `gtp` frames the Go Text Protocol.
//!
//! To add a format: give it a variant of [`Format`] and a name, a module in `graphs` or `records`, and its signs in
//! `detect`. The compiler then shows where to call its `read`.

mod charset;
mod detect;
mod graphs;
pub mod gtp;
mod reader;
mod records;
mod rewrite;
mod stream;

use std::fmt;
use std::io::{self, BufWriter, Write};

use crate::base::{Error, error, keywords};
use crate::model::{Board, Game};
use crate::solve::Annotation;
pub use graphs::{Columns, Parallel};
pub(crate) use graphs::{edge_list_field, one_line};
pub use reader::{Reader, Reading};
pub(crate) use records::REVIEW_MARK;
pub(crate) use stream::Batch;

/// A format of graphs or of games. [`Format::ALL`] can be read, and [`Format::WRITABLE`] also written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// One edge a row, its ends separated by blanks, a tab, a comma, a semicolon or a bar.
    /// It is written with blanks.
    EdgeList,
    /// An edge list that is written with commas and a header. It is read as any edge list is.
    Csv,
    /// The same with tabs.
    Tsv,
    /// The Graph Modelling Language.
    Gml,
    /// GraphML.
    GraphMl,
    /// Node-link JSON, as in NetworkX and d3. Cytoscape's JSON and a bare list of edges are read too.
    Json,
    /// The language of Graphviz.
    Dot,
    /// nauty's format for simple graphs. Either of its names reads both it and sparse6.
    Graph6,
    /// nauty's format for sparse graphs, which may have loops and parallel edges.
    Sparse6,
    /// The formats of the DIMACS challenges.
    Dimacs,
    /// An adjacency matrix in the Matrix Market format.
    MatrixMarket,
    /// A network of Pajek.
    Pajek,
    /// A saved game, as [`Game::write`] makes it.
    Record,
    /// A game of Hex in the Smart Game Format.
    Sgf,
    /// A table that is an adjacency matrix, with or without labels.
    Matrix,
    /// A table with a vertex and then its neighbours on each row.
    AdjacencyList,
    /// Gephi's XML format.
    Gexf,
    /// A workbook of Excel. Its first sheet that holds a table is read.
    Xlsx,
    /// The same from LibreOffice.
    Ods,
    /// A link to a game on HexWorld's board. The link itself holds the game, and nothing is fetched.
    HexWorld,
}

keywords!(Format, "a format", {
    EdgeList: "edgelist" | "edges",
    Csv: "csv",
    Tsv: "tsv",
    Matrix: "matrix",
    AdjacencyList: "adjlist",
    Xlsx: "xlsx",
    Ods: "ods",
    Gml: "gml",
    GraphMl: "graphml",
    Gexf: "gexf",
    Json: "json" | "cyjs",
    Dot: "dot" | "gv",
    Graph6: "graph6" | "g6",
    Sparse6: "sparse6" | "s6",
    Dimacs: "dimacs" | "col",
    MatrixMarket: "mtx" | "matrixmarket" | "matrix-market",
    Pajek: "pajek" | "net",
    Record: "record",
    Sgf: "sgf",
    HexWorld: "hexworld",
});

impl Format {
    /// The formats of [`Game::write`]. Those that do not [hold a game](Format::holds_game) are those of [`Board::write`].
    pub const WRITABLE: &[Format] = {
        use Format::*;
        &[Json, GraphMl, Dot, EdgeList, Csv, Tsv, Graph6, Sparse6, Record, Sgf]
    };

    /// Whether files of this format hold a game, and not just a board.
    pub fn holds_game(self) -> bool {
        matches!(self, Format::Record | Format::Sgf | Format::HexWorld)
    }

    /// Whether `text` is a link that a [`Reader`] can read as it stands.
    pub fn is_link(text: &str) -> bool {
        records::is_link(text)
    }
}

impl Board {
    /// Writes the board with all its edges. `out` needs no buffer.
    ///
    /// [`Format::Json`] reads back as the same board; [`Board::lost_in`] says what the others leave out.
    /// A format that has no writer, or that would drop an edge or change a terminal, fails with [`io::ErrorKind::Unsupported`]
    /// before anything is written.
    pub fn write(&self, format: Format, out: impl Write) -> io::Result<()> {
        self.check_finite(format.as_str()).map_err(|error| unsupported(error.message()))?;
        buffered(out, |out| graphs::write(self, format, out))
    }

    /// What [`Board::write`] leaves out or renames in this format, in short sentences to show the user.
    pub fn lost_in(&self, format: Format) -> Vec<String> {
        graphs::losses(self, format)
    }
}

impl Game {
    /// Writes the game as a [`Format::Record`] or, if it is Hex, as [`Format::Sgf`]. A [`Reader`] replays both.
    /// In a format of graph files it writes the board alone, as [`Board::write`] does.
    pub fn write(&self, format: Format, out: impl Write) -> io::Result<()> {
        match format {
            Format::Record => buffered(out, |out| records::write_record(self, out)),
            Format::Sgf => buffered(out, |out| records::write_sgf(self, out)),
            _ => self.start().board().write(format, out),
        }
    }

    /// Writes a game of Hex as SGF, with the [annotation](crate::Solver::annotate) of each move as its comment.
    /// A variation has the win that a move has missed, or the refutation of the blunder before it.
    pub fn write_annotated(&self, annotations: &[Annotation], out: impl Write) -> io::Result<()> {
        buffered(out, |out| records::write_annotated(self, annotations, out))
    }
}

fn buffered<W: Write>(out: W, write: impl FnOnce(&mut BufWriter<W>) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    write(&mut out).and_then(|()| out.flush())
}

fn names_of<'a>(formats: impl IntoIterator<Item = &'a Format>) -> String {
    Vec::from_iter(formats.into_iter().map(|format| format.as_str())).join(", ")
}

/// The refusal to write what a format cannot hold.
fn unsupported(reason: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, reason.into())
}

fn no_columns(format: impl fmt::Display) -> Error {
    error!(Inapplicable, "the file is {format}, which has no columns")
}

fn is_one_of(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

fn starts_with(text: &str, start: &str) -> bool {
    text.get(..start.len()).is_some_and(|found| found.eq_ignore_ascii_case(start))
}

fn is_integer(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A test, for each byte in turn, of whether it is `mark` and not escaped by a backslash.
fn unescaped_mark(mark: u8) -> impl FnMut(u8) -> bool {
    let mut is_escaped = false;
    move |byte| {
        let is_mark = byte == mark && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_mark
    }
}
