//! The two edge sets behind a win, and their certificate.

use std::io::{self, Write};

use crate::base::counted;
use crate::methods::certificate;
use crate::model::{Board, Item, Side};

/// Maker's two trees or Breaker's two forests, which win for a side that moves second.
#[derive(Clone, Debug)]
pub struct ForestProof {
    pub winner: Side,
    /// The move that the winner must make first, if any.
    pub opening: Option<Item>,
    pub forests: [Vec<Item>; 2],
}

impl ForestProof {
    /// The proof of a game that is over, where nothing is left to show.
    pub fn finished(winner: Side) -> ForestProof {
        ForestProof { winner, opening: None, forests: Default::default() }
    }

    pub fn write(&self, board: &Board, out: &mut dyn Write) -> io::Result<()> {
        let kind = if self.winner == Side::Maker { "two-trees" } else { "two-forests" };
        certificate::write(out, board, self.winner, kind, |out| {
            certificate::write_items(out, board, "opening", self.opening.as_slice())?;
            certificate::write_items(out, board, "one", &self.forests[0])?;
            certificate::write_items(out, board, "two", &self.forests[1])
        })
    }

    /// Why the winner wins, in a sentence or two.
    pub fn explain(&self, board: &Board) -> String {
        let after = self.opening.map(|item| format!("after {}, ", board.item_name(item))).unwrap_or_default();
        match (self.winner, self.forests[0].len() + self.forests[1].len()) {
            (Side::Maker, 0) => format!("{after}Maker has joined the terminals"),
            (Side::Breaker, 0) => format!("{after}Breaker has separated the terminals"),
            (Side::Maker, count) => format!(
                "{after}two disjoint trees of {} each span the terminals; \
                 when Breaker cuts one, Maker mends it from the other",
                counted(count / 2, "edge")
            ),
            (Side::Breaker, count) => format!(
                "{after}the vertices fall into parts, with the terminals apart and {} between the parts, \
                 in two forests; Breaker can keep both from joining the terminals",
                counted(count, "edge")
            ),
        }
    }
}
