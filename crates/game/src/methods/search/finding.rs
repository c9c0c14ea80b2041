//! The result of a search, by either engine.

use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;

use super::limits::{Halt, MOST_ITEMS};
use crate::base::counted;
use crate::model::{Board, BySide, Item, Move, Position, Side, Vertex};

#[derive(Clone, Debug)]
pub enum Finding {
    Win(Win),
    /// No reply is known to beat `turn`, which may be empty.
    Unfinished {
        halt: Halt,
        turn: Vec<Item>,
    },
}

#[derive(Clone, Debug)]
pub struct Win {
    pub winner: Side,
    /// The winner needs no other free items than these.
    pub carrier: Vec<Item>,
    /// What a winner who is to move must claim in this turn. Any further moves are free.
    pub turn: Vec<Item>,
    /// In a response game, the moves after which that winner must pass, if that is before the turn's end.
    pub pass_after: Option<u32>,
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
    pub const TOO_LARGE: Finding = Finding::Unfinished { halt: Halt::TooLarge, turn: Vec::new() };

    pub fn winner(&self) -> Option<Side> {
        if let Finding::Win(win) = self { Some(win.winner) } else { None }
    }
}

/// What the search of one position has looked at.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tried {
    /// How many free items can still matter.
    pub live: usize,
    /// For each side, the most items in a minor that was searched for its win.
    pub largest_minors: BySide<usize>,
    pub is_won_on_minor: bool,
    /// Among many sites, the pair that Breaker wins, or else how many pairs there were to try.
    pub pair: Option<[u32; 2]>,
    pub pairs: usize,
}

impl Tried {
    /// What was searched, and why that ended.
    pub fn explain(&self, items: &str, halt: Halt) -> String {
        let sides = Side::BOTH.into_iter().filter(|&side| self.largest_minors[side] > 0);
        let sizes: Vec<_> =
            sides.map(|side| format!("{} {items} for {side}", self.largest_minors[side])).collect();
        let minors = (!sizes.is_empty()).then(|| format!("minors of up to {}", sizes.join(" and ")));
        let whole = match self.pairs {
            0 => (self.live <= MOST_ITEMS).then(|| "the whole board".into()),
            pairs => Some(format!("{} of sites", counted(pairs, "pair"))),
        };
        let searched = whole.into_iter().chain(minors).collect::<Vec<_>>().join(" and of ");
        let search =
            if searched.is_empty() { "the search".into() } else { format!("the search of {searched}") };
        match halt {
            Halt::Stopped => format!("{search} was stopped before it ended"),
            Halt::OutOfMemory => {
                format!("the memory limit is too small for {search} to hold even one line of play")
            }
            Halt::ProofTooLarge => {
                format!("{search} reached its memory limit, as it cannot forget the proof for a certificate")
            }
            Halt::TooLarge if self.pairs > 0 => {
                format!("{search} found none that Breaker separates, and Maker's wins on pairs do not add up")
            }
            Halt::TooLarge => format!(
                "{search} found no win; {} free {items} can still matter, and one search takes {MOST_ITEMS}",
                self.live
            ),
        }
    }
}

impl Win {
    /// The moves of the winning turn, filled up with any items where it must end in a pass.
    pub fn moves(&self, position: &Position) -> Vec<Move> {
        let others = position.free_items().filter(|item| !self.turn.contains(item));
        let length = self.pass_after.map_or(self.turn.len(), |moves| moves as usize);
        let claims = self.turn.iter().copied().chain(others).take(length).map(Move::Claim);
        claims.chain(self.pass_after.map(|_| Move::Pass)).collect()
    }

    pub fn explain(&self, board: &Board, tried: &Tried) -> String {
        let (loser, count, [_, items]) = (self.winner.opponent(), self.carrier.len(), board.nouns());
        let pair = tried.pair.map(|pair| pair.map(|site| board.vertex_name(Vertex(site))));
        let pair = pair.map(|[source, target]| format!("Breaker separates {source} from {target}: "));
        let search = match tried.is_won_on_minor {
            false => format!(
                "a search of all of {loser}'s defences found a win that needs {count} of the free {items}"
            ),
            true => format!(
                "a search of a minor found a win that needs {count} of the free {items}, even if {loser} is given \
                 all the others"
            ),
        };
        pair.unwrap_or_default() + &search
    }

    pub fn write(&self, board: &Board, out: &mut dyn Write) -> io::Result<()> {
        let missing = "the search kept no proof: ask for one with Solver::with_certificate";
        self.proof.as_ref().ok_or_else(|| io::Error::other(missing))?.write(self, board, out)
    }
}
