//! What a solver says about a position.

use std::io::{self, BufWriter, Write};

use super::Method;
use crate::methods::search::Finding;
use crate::methods::theorems::Theorem;
use crate::methods::{certificate, lehman};
use crate::model::{Claim, Move, Outcome, Position, Side};

/// What an answer rests on.
#[derive(Clone, Debug)]
pub(crate) enum Basis {
    Finished(Side),
    Lehman(lehman::ForestProof),
    Theorem(Theorem),
    /// This side is yet to choose whether to swap.
    Swap(Side),
    Search(Finding),
    Unknown,
}

/// Who wins a position, how that is known, and why.
#[derive(Clone, Debug)]
pub struct Answer {
    pub(super) position: Position,
    pub(super) basis: Basis,
    pub(super) outcome: Option<Outcome>,
    pub(super) winning_move: Option<Move>,
    pub(super) positions: u64,
}

impl Answer {
    /// The side that wins with best play, or `None` if that is undecided.
    pub fn winner(&self) -> Option<Side> {
        match &self.basis {
            Basis::Finished(winner) | Basis::Swap(winner) => Some(*winner),
            Basis::Lehman(proof) => Some(proof.winner),
            Basis::Theorem(theorem) => Some(theorem.winner),
            Basis::Search(finding) => finding.winner(),
            Basis::Unknown => None,
        }
    }

    /// In the (1,1) edge game, who wins for either starter. In other games, `None`.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The method that was used, or `None` if there was none to try.
    pub fn method(&self) -> Option<Method> {
        match self.basis {
            Basis::Finished(_) => Some(Method::Finished),
            Basis::Lehman(_) => Some(Method::Lehman),
            Basis::Theorem(_) | Basis::Swap(_) => Some(Method::Theorem),
            Basis::Search(Finding::TooLarge(_)) | Basis::Unknown => None,
            Basis::Search(_) => Some(Method::Search),
        }
    }

    /// A winning move, if the side to move has one and the method names it. Which one may change between versions.
    pub fn winning_move(&self) -> Option<Move> {
        self.winning_move
    }

    /// How many positions a search looked at. On one thread the count repeats, but it may change between versions.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// Why the winner wins, or why that is undecided, in words for people.
    pub fn reason(&self) -> String {
        let board = self.position.board();
        match &self.basis {
            Basis::Finished(winner) => lehman::ForestProof::finished(*winner).explain(board),
            Basis::Lehman(proof) => proof.explain(board),
            Basis::Theorem(theorem) => theorem.explain(&self.position),
            Basis::Swap(side) => format!("{side} swaps if the first stone wins, and plays on if it loses"),
            Basis::Search(finding) => finding.explain(board.claim()),
            Basis::Unknown => {
                "the first player loses with whole turns, and no method covers passes here".into()
            }
        }
    }

    /// Writes a certificate that [`Position::verify`] accepts. It is an error if the answer is undecided,
    /// or came from strategy stealing or a search without [`Solver::with_certificate`](super::Solver::with_certificate).
    pub fn write_certificate(&self, out: impl Write) -> io::Result<()> {
        let (board, mut out) = (self.position.board(), BufWriter::with_capacity(1 << 16, out));
        match &self.basis {
            Basis::Finished(winner) if board.claim() == Claim::Vertices => {
                certificate::write(&mut out, board, *winner, "forks", |out| writeln!(out, "won"))?;
            }
            Basis::Finished(winner) => lehman::ForestProof::finished(*winner).write(board, &mut out)?,
            Basis::Lehman(proof) => proof.write(board, &mut out)?,
            Basis::Theorem(theorem) => theorem.write(&self.position, &mut out)?,
            Basis::Swap(_) => return Err(io::Error::other("the swap rule has no certificate")),
            Basis::Search(Finding::Win(win)) => win.write(board, &mut out)?,
            Basis::Search(_) | Basis::Unknown => {
                return Err(io::Error::other("an undecided position has no certificate"));
            }
        }
        out.flush()
    }
}
