//! Boards, and the indices by which Python knows their vertices and moves.

use std::sync::Arc;

use pyo3::prelude::*;
use shannon_game as lib;
use shannon_game::{Claim, Item, Move, Vertex};

use crate::background;
use crate::error::{Failure, Result};

#[pyclass(frozen)]
#[derive(Clone)]
pub struct Board {
    pub inner: Arc<lib::Board>,
    /// By index, since only a board can give out an item.
    items: Arc<[Option<Item>]>,
}

impl Board {
    pub fn new(board: lib::Board) -> Board {
        let mut items = Vec::new();
        for item in board.items() {
            items.resize(item.index(), None);
            items.push(Some(item));
        }
        Board { inner: board.into(), items: items.into() }
    }

    pub fn item(&self, index: usize) -> Result<Item> {
        if let Some(item) = self.items.get(index).copied().flatten() {
            return Ok(item);
        }
        let name = self.inner.vertex_name(self.vertex(index)?);
        Err(Failure::new(format_args!("{name} is a terminal, which nobody can claim")))
    }

    pub fn move_at(&self, at: usize) -> Result<Move> {
        let other =
            [Move::Pass, Move::SwapPieces, Move::SwapSides].into_iter().find(|&other| index(other) == at);
        other.map_or_else(|| self.item(at).map(Move::Claim), Ok)
    }

    fn vertex(&self, index: usize) -> Result<Vertex> {
        self.inner.vertices().nth(index).ok_or_else(|| Failure::new("that is not on this board"))
    }
}

/// A claim has the index of its item, and the other moves lie beyond any board.
pub fn index(made: Move) -> usize {
    match made {
        Move::Claim(item) => item.index(),
        Move::SwapPieces => usize::MAX,
        Move::SwapSides => usize::MAX - 1,
        _ => usize::MAX - 2,
    }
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
        lib::BoardName::is_meant_by(text)
    }

    fn arranged(&self, claim: &str, sources: Vec<usize>, targets: Vec<usize>) -> Result<Board> {
        let vertices: Vec<_> = self.inner.vertices().collect();
        let [sources, targets] =
            [sources, targets].map(|side| side.into_iter().map(|index| vertices[index]).collect::<Vec<_>>());
        let board = lib::Board::clone(&self.inner).with_claim(claim.parse()?);
        Ok(Board::new(board.with_terminals(&sources, &targets)?))
    }

    fn name(&self) -> Option<String> {
        self.inner.name().map(|name| name.to_string())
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
        Ok(self.inner.item_name(self.move_at(index)?).to_string())
    }
}
