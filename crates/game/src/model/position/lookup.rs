//! Finding items and moves by the names that users type and that records hold.

use super::Position;
use crate::base::{Result, error, quote};
use crate::model::{Board, Claim, Item, Move, Vertex};

type FindVertex = fn(&Board, &str) -> Result<Vertex>;

impl Position {
    /// Finds an item by its name, or as `U--V`: the first free edge between two vertices.
    pub fn item(&self, name: &str) -> Result<Item> {
        self.item_by(name, Board::vertex)
    }

    /// Finds an item as records name it: an id goes before a label.
    pub(crate) fn stored_item(&self, name: &str) -> Result<Item> {
        let vertex = || self.board.stored_vertex(name).ok().map(|vertex| Item::at(vertex.0));
        let is_vertex = self.board.claim() == Claim::Vertices;
        let found = self.board.stored_item(name).or_else(|| is_vertex.then(vertex).flatten());
        found.map_or_else(|| self.item_by(name, Board::stored_vertex), Ok)
    }

    /// Finds a move by its name: an item as for [`Position::item`], or else `pass`, or in Hex `swap`,
    /// `swap-pieces` or `swap-sides`.
    pub fn parse_move(&self, name: &str) -> Result<Move> {
        self.claim_or_other(self.item(name), name)
    }

    /// Finds a move as records name it.
    pub(crate) fn stored_move(&self, name: &str) -> Result<Move> {
        self.claim_or_other(self.stored_item(name), name)
    }

    fn claim_or_other(&self, item: Result<Item>, name: &str) -> Result<Move> {
        let other = || Move::called(name).filter(|other| !other.is_swap() || self.board.hex().is_some());
        item.map(Move::Claim).or_else(|error| other().ok_or(error))
    }

    fn item_by(&self, name: &str, vertex: FindVertex) -> Result<Item> {
        let mut error = match self.board.item(name) {
            Ok(item) => return Ok(item),
            Err(error) if self.board.claim() == Claim::Edges && self.board.plane().is_none() => error,
            Err(error) => return Err(error),
        };
        // A vertex's own name may hold dashes, so try every way to split.
        for split in (0..name.len()).filter(|&at| name.as_bytes()[at..].starts_with(b"--")) {
            match self.free_edge_between(name[..split].trim(), name[split + 2..].trim(), vertex) {
                Ok(item) => return Ok(item),
                Err(closer) => error = closer,
            }
        }
        Err(error)
    }

    fn free_edge_between(&self, from: &str, to: &str, vertex: FindVertex) -> Result<Item> {
        let (u, v) = (vertex(&self.board, from)?, vertex(&self.board, to)?);
        let mut lists = [(u, v), (v, u)].map(|(near, far)| (self.board.adjacency().at(near.0), far.0));
        lists.sort_by_key(|(arcs, _)| arcs.len());
        let (arcs, far) = lists[0];
        let between = || arcs.iter().filter(|arc| arc.to == far).map(|arc| Item::at(arc.edge));
        between().find(|&item| self.owner(item).is_none() || self.rules.is_secure()).ok_or_else(|| {
            let kind = if between().next().is_some() { "free edge" } else { "edge" };
            error!(UnknownName, "no {kind} joins {} and {}", quote(from), quote(to))
        })
    }
}
