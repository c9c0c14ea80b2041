//! Tables and totals of a census, as text or JSON.

use std::io::{self, Write};

use shannon_game::census::{Table, Totals};
use shannon_game::{Board, Outcome, Vertex};

use crate::output::{json, printable};

/// The most vertices of a graph whose table is shown as a matrix.
pub const MOST_COLUMNS: usize = 60;

pub fn totals(out: &mut dyn Write, totals: Totals, as_json: bool) -> io::Result<()> {
    let (graphs, pairs) = (totals.graphs(), totals.pairs());
    let [maker, first, breaker] =
        [Outcome::Maker, Outcome::First, Outcome::Breaker].map(|outcome| totals.count(outcome));
    if as_json {
        return writeln!(
            out,
            r#"{{"graphs":{graphs},"pairs":{pairs},"maker":{maker},"first":{first},"breaker":{breaker}}}"#
        );
    }
    let width = graphs.max(pairs).to_string().len();
    writeln!(out, "Graphs:  {graphs:width$}")?;
    writeln!(out, "Pairs:   {pairs:width$}")?;
    writeln!(out, "Maker:   {maker:width$}  Maker wins, whoever starts")?;
    writeln!(out, "First:   {first:width$}  whoever starts wins")?;
    writeln!(out, "Breaker: {breaker:width$}  Breaker wins, whoever starts")
}

/// A row and a column for each vertex. Names come last, where their widths disturb nothing.
pub fn matrix(out: &mut dyn Write, board: &Board, table: &Table) -> io::Result<()> {
    let width = 1 + board.vertex_count().to_string().len();
    // Where the vertices are called 0, 1, …, other numbers beside them would mislead.
    let first =
        usize::from(!board.vertices().all(|vertex| board.vertex_name(vertex) == vertex.index().to_string()));
    let numbers: String =
        board.vertices().map(|vertex| format!("{:width$}", first + vertex.index())).collect();
    writeln!(out, "{:width$}{numbers}", "")?;
    for row in board.vertices() {
        write!(out, "{:width$}", first + row.index())?;
        for column in board.vertices() {
            let letter = match table.outcome(row, column) {
                _ if row == column => "-",
                Outcome::Maker => "M",
                Outcome::First => "F",
                Outcome::Breaker => "B",
            };
            write!(out, "{letter:>width$}")?;
        }
        writeln!(out, "  {}", printable(&board.vertex_name(row)))?;
    }
    writeln!(out)
}

/// Pairs come by name, and also by id if that differs anywhere.
pub fn json_pairs(out: &mut dyn Write, board: &Board, table: &Table) -> io::Result<()> {
    let names: Vec<_> = board.vertices().map(|vertex| json(board.vertex_name(vertex))).collect();
    let ids: Vec<_> = board.vertices().map(|vertex| json(board.vertex_id(vertex))).collect();
    let has_labels = names != ids;
    table.pairs().try_for_each(|(pair, outcome)| {
        let ([u, v], outcome) = (pair.map(Vertex::index), outcome.as_str());
        write!(out, r#"{{"source":{},"target":{},"outcome":"{outcome}""#, names[u], names[v])?;
        if has_labels {
            write!(out, r#","source_id":{},"target_id":{}"#, ids[u], ids[v])?;
        }
        writeln!(out, "}}")
    })
}
