//! The edge sets behind a win, and their certificate.

use std::io::{self, Write};

use crate::base::counted;
use crate::methods::certificate;
use crate::methods::words::after;
use crate::model::{Board, Item, Side};

/// Maker's spanning subgraphs or Breaker's forests, which win for a side that moves second.
#[derive(Clone, Debug)]
pub struct ForestProof {
    pub winner: Side,
    /// The moves that the winner must make first, in file order.
    pub opening: Vec<Item>,
    /// Disjoint, and each in file order. Breaker's are his forests. Maker's make a graph that stays connected
    /// without any one of them, so that two are two trees.
    pub lists: Vec<Vec<Item>>,
}

impl ForestProof {
    /// The proof of a game that is over after the `opening`, where nothing is left to show.
    pub fn finished(winner: Side, opening: Vec<Item>) -> ForestProof {
        ForestProof { winner, opening, lists: vec![Vec::new(); 2] }
    }

    /// The list that holds an item.
    pub fn list_of(&self, item: Item) -> Option<usize> {
        self.lists.iter().position(|list| list.binary_search(&item).is_ok())
    }

    pub fn write(&self, board: &Board, out: &mut dyn Write) -> io::Result<()> {
        let kind = match (self.winner, self.lists.len()) {
            (Side::Maker, 2) => "two-trees",
            (Side::Breaker, 2) => "two-forests",
            (Side::Maker, _) => "spanning",
            (Side::Breaker, _) => "forests",
        };
        certificate::write(out, board, self.winner, kind, |out| {
            certificate::write_items(out, board, "opening", &self.opening)?;
            self.lists.iter().enumerate().try_for_each(|(index, list)| {
                let keyword = match self.lists.len() {
                    2 => ["one", "two"][index].into(),
                    _ => format!("colour {}", index + 1),
                };
                certificate::write_items(out, board, &keyword, list)
            })
        })
    }

    /// Why the winner wins, in a sentence or two.
    pub fn explain(&self, board: &Board) -> String {
        let (after, count) = (after(board, &self.opening), self.lists.iter().map(Vec::len).sum());
        let (edges, lists) = (counted(count, "edge"), self.lists.len());
        match (self.winner, count, lists) {
            (Side::Maker, 0, _) => format!("{after}Maker has joined the terminals"),
            (Side::Breaker, 0, _) => format!("{after}Breaker has separated the terminals"),
            (Side::Maker, _, 2) => format!(
                "{after}two disjoint trees of {} each span the terminals; \
                 when Breaker cuts one, Maker mends it from the other",
                counted(count / 2, "edge")
            ),
            (Side::Maker, ..) => format!(
                "{after}{edges} in {lists} colours hold the terminals together, even without any one colour; \
                 when Breaker cuts an edge, Maker restores that with at most {}",
                counted(lists - 1, "move")
            ),
            (Side::Breaker, _, 2) => format!(
                "{after}the vertices fall into parts, with the terminals apart and {edges} between the parts, \
                 in two forests; Breaker can keep both from joining the terminals"
            ),
            (Side::Breaker, ..) => format!(
                "{after}the vertices fall into parts, with the terminals apart and {edges} between the parts, in \
                 {lists} forests; when Maker claims an edge of one, Breaker cuts at most one edge of each other, so \
                 that none joins the terminals"
            ),
        }
    }
}
