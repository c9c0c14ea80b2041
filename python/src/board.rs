//! Boards, and the indices by which Python knows their vertices and moves.

use std::sync::Arc;

use pyo3::prelude::*;
use shannon_game as lib;
use shannon_game::{Claim, Item, Move, Vertex};

use crate::background;
use crate::error::Result;

#[pyclass(frozen)]
pub struct Board(pub Arc<lib::Board>);

/// The least index of a move that claims nothing.
pub const PASS: usize = usize::MAX - 2;

/// A claim has the index of its item, and the other moves lie beyond any board.
pub fn index(made: Move) -> usize {
    match made {
        Move::Claim(item) => item.index(),
        Move::SwapPieces => usize::MAX,
        Move::SwapSides => usize::MAX - 1,
        _ => PASS,
    }
}

/// The inverse of [`index`].
pub fn move_at(board: &lib::Board, at: usize) -> lib::Result<Move> {
    let other = [Move::Pass, Move::SwapPieces, Move::SwapSides].into_iter().find(|&other| index(other) == at);
    other.map_or_else(|| board.item_with_index(at).map(Move::Claim), Ok)
}

pub fn vertices(board: &lib::Board, indices: impl IntoIterator<Item = usize>) -> Vec<Vertex> {
    let all: Vec<_> = board.vertices().collect();
    indices.into_iter().map(|index| all[index]).collect()
}

fn edge(board: &lib::Board, item: Item) -> (usize, usize, String) {
    let [u, v] = board.ends(item).map(Vertex::index);
    (u, v, board.item_name(item).to_string())
}

#[pymethods]
impl Board {
    #[staticmethod]
    fn named(py: Python<'_>, name: String) -> Result<Board> {
        background::run(py, move |_| Ok(Board(lib::Board::named(&name)?.into())))
    }

    #[staticmethod]
    fn is_name(text: &str) -> bool {
        lib::BoardName::is_meant_by(text)
    }

    fn with_claim(&self, claim: &str) -> Result<Board> {
        Ok(Board(lib::Board::clone(&self.0).with_claim(claim.parse()?).into()))
    }

    fn with_terminals(&self, sources: Vec<usize>, targets: Vec<usize>) -> Result<Board> {
        let [sources, targets] = [sources, targets].map(|side| vertices(&self.0, side));
        Ok(Board(lib::Board::clone(&self.0).with_terminals(&sources, &targets)?.into()))
    }

    fn with_sites(&self, sites: Vec<usize>) -> Result<Board> {
        Ok(Board(lib::Board::clone(&self.0).with_sites(&vertices(&self.0, sites))?.into()))
    }

    fn or_all_sites(&self) -> Result<Board> {
        Ok(Board(lib::Board::clone(&self.0).or_all_sites()?.into()))
    }

    fn with_links(&self, links: Vec<[usize; 2]>) -> Result<Board> {
        let ends = vertices(&self.0, links.concat());
        Ok(Board(self.0.with_links(ends.as_chunks().0)?.into()))
    }

    fn sites(&self) -> Vec<usize> {
        self.0.sites().map(Vertex::index).collect()
    }

    fn name(&self) -> Option<String> {
        self.0.name().map(|name| name.to_string())
    }

    fn claim(&self) -> String {
        self.0.claim().to_string()
    }

    fn is_infinite(&self) -> bool {
        self.0.is_infinite()
    }

    fn size(&self) -> (usize, usize) {
        (self.0.vertex_count(), self.0.edge_count())
    }

    fn terminals(&self) -> (Vec<usize>, Vec<usize>) {
        (self.0.sources().map(Vertex::index).collect(), self.0.targets().map(Vertex::index).collect())
    }

    fn find_vertex(&self, name: &str) -> Result<usize> {
        Ok(self.0.vertex(name)?.index())
    }

    fn vertex_names(&self) -> Vec<String> {
        self.0.vertices().map(|vertex| self.0.vertex_name(vertex).into()).collect()
    }

    /// The ends and the name of an item of the edge game.
    fn edge(&self, index: usize) -> Result<(usize, usize, String)> {
        Ok(edge(&self.0, self.0.item_with_index(index)?))
    }

    /// The same for every edge, whatever the players claim.
    fn edges(&self) -> Vec<(usize, usize, String)> {
        let board = lib::Board::clone(&self.0).with_claim(Claim::Edges);
        board.items().map(|item| edge(&board, item)).collect()
    }

    /// Only the ends of those edges.
    fn ends(&self) -> Vec<[usize; 2]> {
        let board = lib::Board::clone(&self.0).with_claim(Claim::Edges);
        board.items().map(|edge| board.ends(edge).map(Vertex::index)).collect()
    }

    fn cells(&self) -> Option<Vec<[usize; 2]>> {
        self.0.cells()
    }

    fn item_name(&self, index: usize) -> Result<String> {
        Ok(self.0.item_name(move_at(&self.0, index)?).to_string())
    }
}
