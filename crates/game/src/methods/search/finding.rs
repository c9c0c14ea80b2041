//! The result of a search, by either engine.

use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;

use super::limits::{Halt, MOST_ITEMS};
use crate::model::{Board, Claim, Item, Side};

#[derive(Clone, Debug)]
pub enum Finding {
    Win(Win),
    /// No reply is known to beat `turn`, which may be empty.
    Unfinished {
        halt: Halt,
        turn: Vec<Item>,
    },
    /// So many items still matter, which is more than [`MOST_ITEMS`].
    TooLarge(usize),
}

#[derive(Clone, Debug)]
pub struct Win {
    pub winner: Side,
    /// The winner needs no other free items than these.
    pub carrier: Vec<Item>,
    /// What a winner who is to move must claim in this turn. Any further moves are free.
    pub turn: Vec<Item>,
    /// The best try of a loser who is to move, if the engine names one.
    pub defence: Option<Item>,
    pub proof: Option<Arc<dyn SearchProof>>,
}

pub trait SearchProof: Send + Sync {
    /// Writes the certificate of the `win` that holds this proof.
    fn write(&self, win: &Win, board: &Board, out: &mut dyn Write) -> io::Result<()>;
}

impl fmt::Debug for dyn SearchProof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SearchProof").finish_non_exhaustive()
    }
}

impl Finding {
    pub fn winner(&self) -> Option<Side> {
        if let Finding::Win(win) = self { Some(win.winner) } else { None }
    }

    pub fn explain(&self, items: Claim) -> String {
        match self {
            Finding::Win(Win { winner, carrier, .. }) => {
                let (loser, count) = (winner.opponent(), carrier.len());
                format!(
                    "a search of all of {loser}'s defences found a win that needs {count} of the free {items}"
                )
            }
            Finding::Unfinished { halt: Halt::Stopped, .. } => {
                "the search was stopped before it ended".into()
            }
            Finding::Unfinished { halt: Halt::OutOfMemory, .. } => {
                "the memory limit is too small for the search to hold even one line of play".into()
            }
            Finding::Unfinished { halt: Halt::ProofTooLarge, .. } => {
                "the search reached its memory limit, as it cannot forget the proof for a certificate".into()
            }
            Finding::TooLarge(count) => {
                format!("{count} free {items} can still matter, and the limit for a search is {MOST_ITEMS}")
            }
        }
    }
}

impl Win {
    pub fn write(&self, board: &Board, out: &mut dyn Write) -> io::Result<()> {
        let missing = "the search kept no proof: ask for one with Solver::with_certificate";
        self.proof.as_ref().ok_or_else(|| io::Error::other(missing))?.write(self, board, out)
    }
}
