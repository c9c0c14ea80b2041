//! Graph files, with a module for each format. A reader turns text into a [`Parsed`] graph, and a writer takes a board.
//! `shared` has what several formats use, and `losses` says what each writer leaves out.

mod dimacs;
mod dot;
mod gexf;
mod gml;
mod graph6;
mod graphml;
mod json;
mod losses;
mod matrix_market;
mod pajek;
mod shared;
mod table;

use std::io::{self, Write};

use super::{Format, names_of, no_columns, unsupported};
use crate::base::{Result, Text, error};
use crate::model::Board;
pub(super) use graph6::{LONGEST_GRAPH6, decode_graph6, graph6_codes, looks_like_graph6};
pub(super) use json::{read_node_link, write_node_link};
pub(super) use losses::losses;
pub(super) use matrix_market::is_matrix_market_banner;
use shared::Parsed;
pub(crate) use shared::one_line;
pub use shared::{Columns, Parallel};
pub(super) use shared::{ReadOptions, SIDES};
pub(crate) use table::edge_list_field;
pub(super) use table::{EXACT_BANNER, PLAIN_BANNER, ZIP_MAGIC, read_candidates, read_workbook};

/// Reads a graph in `format`, and returns the format that it has: a table may turn out to be a matrix.
pub(super) fn read(text: &mut Text, format: Format, options: &ReadOptions) -> Result<(Format, Parsed)> {
    let parsed = match format {
        Format::EdgeList | Format::Csv | Format::Tsv | Format::Matrix | Format::AdjacencyList => {
            return table::read(text, None, format, options);
        }
        Format::Json => json::read(text, options),
        Format::Xlsx | Format::Ods => Err(error!("the file is not a workbook, which is a zip archive")),
        _ if options.columns.is_some() => Err(no_columns(format)),
        Format::Gml => gml::read(text),
        Format::GraphMl => graphml::read(text),
        Format::Gexf => gexf::read(text),
        Format::Dot => dot::read(text),
        Format::Graph6 | Format::Sparse6 => graph6::read(text),
        Format::Dimacs => dimacs::read(text),
        Format::MatrixMarket => matrix_market::read(text),
        Format::Pajek => pajek::read(text),
        Format::Record | Format::Sgf | Format::HexWorld => unreachable!("a game is no graph file"),
    }?;
    Ok((format, parsed))
}

pub(super) fn write(board: &Board, format: Format, out: &mut impl Write) -> io::Result<()> {
    match format {
        Format::EdgeList | Format::Csv | Format::Tsv => table::write(board, format, out),
        Format::GraphMl => graphml::write(board, out),
        Format::Json => write_node_link(board, out),
        Format::Dot => dot::write(board, out),
        Format::Graph6 => graph6::write_dense(board, out),
        Format::Sparse6 => graph6::write_sparse(board, out),
        _ => {
            let others = names_of(Format::WRITABLE.iter().filter(|other| !other.holds_game()));
            Err(unsupported(format!("a board cannot be written as {format}, only as one of {others}")))
        }
    }
}
