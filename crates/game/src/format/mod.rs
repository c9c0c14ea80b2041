//! Graph files. Each format has a file here that turns the shared [`Text`] into a [`Parsed`] graph.
//!
//! To add a format: write its `read`, give it a variant of [`Format`] and a line in `NAMES` and in
//! `Reader::read_opened`, and turn its refusal in `detect.rs` into that variant.

mod charset;
mod detect;
mod graphs;
pub mod gtp;
mod reader;
mod records;
#[cfg(feature = "files")]
mod rewrite;
mod stream;

use std::fmt;
use std::io::{self, BufWriter, Write};
use std::str::FromStr;

use crate::base::{Error, Result, quote};
use crate::model::{Board, Game};
pub(crate) use graphs::json::NodeLink;
use graphs::shared::export;
pub(crate) use graphs::shared::export::one_line;
pub use graphs::shared::options::Columns;
pub use graphs::shared::parallel::Parallel;
pub(crate) use graphs::table::field as edge_list_field;
use graphs::{dot, graph6, graphml, losses, table};
pub use reader::{Reader, Reading};
use records::{hexworld, record, sgf};
pub(crate) use stream::Batch;

/// A format of graph files.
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

impl Format {
    /// Whether files of this format hold a game, and not just a board.
    pub fn holds_game(self) -> bool {
        matches!(self, Format::Record | Format::Sgf | Format::HexWorld)
    }

    /// Whether `text` is a link that a [`Reader`] can read as it stands.
    pub fn is_link(text: &str) -> bool {
        hexworld::is_link(text)
    }
}

/// Each format's name, then its aliases.
const NAMES: [(Format, &[&str]); 20] = [
    (Format::EdgeList, &["edgelist", "edges"]),
    (Format::Csv, &["csv"]),
    (Format::Tsv, &["tsv"]),
    (Format::Matrix, &["matrix"]),
    (Format::AdjacencyList, &["adjlist"]),
    (Format::Xlsx, &["xlsx"]),
    (Format::Ods, &["ods"]),
    (Format::Gml, &["gml"]),
    (Format::GraphMl, &["graphml"]),
    (Format::Gexf, &["gexf"]),
    (Format::Json, &["json", "cyjs"]),
    (Format::Dot, &["dot", "gv"]),
    (Format::Graph6, &["graph6", "g6"]),
    (Format::Sparse6, &["sparse6", "s6"]),
    (Format::Dimacs, &["dimacs", "col"]),
    (Format::MatrixMarket, &["mtx", "matrixmarket", "matrix-market"]),
    (Format::Pajek, &["pajek", "net"]),
    (Format::Record, &["record"]),
    (Format::Sgf, &["sgf"]),
    (Format::HexWorld, &["hexworld"]),
];

fn format_names() -> String {
    NAMES.map(|(_, names)| names[0]).join(", ")
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Format> {
        let found = NAMES.iter().find(|(_, names)| is_one_of(name, names));
        found.map(|&(format, _)| format).ok_or_else(|| {
            Error::new(format!("unknown format {}; the formats are {}", quote(name), format_names()))
        })
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES.iter().find(|(format, _)| format == self).map_or("", |(_, names)| names[0]))
    }
}

impl Board {
    /// Writes the board with all its edges. `out` needs no buffer.
    ///
    /// [`Format::Json`] reads back as the same board; [`Board::lost_in`] says what the others leave out.
    /// A format that has no writer, or that would drop an edge or change a terminal, fails with [`io::ErrorKind::Unsupported`]
    /// before anything is written.
    pub fn write(&self, format: Format, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        match format {
            Format::EdgeList | Format::Csv | Format::Tsv => table::write(self, format, &mut out),
            Format::GraphMl => graphml::write(self, &mut out),
            Format::Json => NodeLink(self).write(&mut out),
            Format::Dot => dot::write(self, &mut out),
            Format::Graph6 => graph6::write_dense(self, &mut out),
            Format::Sparse6 => graph6::write_sparse(self, &mut out),
            _ => Err(export::refusal(format!(
                "a board cannot be written as {format}, only as edgelist, csv, tsv, graphml, json, dot, graph6 or sparse6"
            ))),
        }?;
        out.flush()
    }

    /// What [`Board::write`] leaves out or renames in this format, in short sentences to show the user.
    pub fn lost_in(&self, format: Format) -> Vec<String> {
        losses::of(self, format)
    }
}

impl Game {
    /// Writes the game as a [`Format::Record`] or, if it is Hex, as [`Format::Sgf`]. A [`Reader`] replays both.
    /// In a format of graph files it writes the board alone, as [`Board::write`] does.
    pub fn write(&self, format: Format, out: impl Write) -> io::Result<()> {
        match format {
            Format::Record => record::write(self, out),
            Format::Sgf => sgf::write(self, out),
            _ => self.start().board().write(format, out),
        }
    }
}

const DIRECTION_IGNORED: &str = "ignored the direction of the edges";

fn is_one_of(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

fn starts_with(text: &str, start: &str) -> bool {
    text.get(..start.len()).is_some_and(|found| found.eq_ignore_ascii_case(start))
}

fn is_integer(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// "1 row", "2 rows".
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
