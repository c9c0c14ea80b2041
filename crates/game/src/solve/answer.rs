//! What a solver says about a position.

use std::io::{self, BufWriter, Write};

use super::Method;
use super::plan::no_win_in_turn;
use super::threshold::nearest_wins;
use crate::base::counted;
use crate::methods::search::{Halt, Tried, Win};
use crate::methods::theorems::{Theorem, WinningStrategy};
use crate::methods::{certificate, lehman};
use crate::model::{BySide, Move, Outcome, Position, Side};

/// What an answer rests on.
#[derive(Clone, Debug)]
pub(crate) enum Basis {
    Finished(Side),
    Lehman(lehman::ForestProof),
    Theorem(Theorem),
    /// This side is yet to choose whether to swap.
    Swap(Side),
    Search(Win, Tried),
    /// The attacker wins this finite part of an infinite board.
    Window(Box<Answer>),
    /// Nothing settles a position on an infinite board.
    Open {
        has_tried_rules: bool,
    },
    /// The search has ended without a result.
    Undecided {
        halt: Halt,
        tried: Tried,
        has_tried_theorems: bool,
    },
}

impl Basis {
    pub fn winner(&self) -> Option<Side> {
        match self {
            Basis::Finished(winner) | Basis::Swap(winner) => Some(*winner),
            Basis::Lehman(proof) => Some(proof.winner),
            Basis::Theorem(theorem) => Some(theorem.winner),
            Basis::Search(win, _) => Some(win.winner),
            Basis::Window(window) => window.winner(),
            Basis::Open { .. } | Basis::Undecided { .. } => None,
        }
    }
}

/// Who wins a position, how that is known, and why.
#[derive(Clone, Debug)]
pub struct Answer {
    pub(super) position: Position,
    pub(super) basis: Basis,
    pub(super) outcome: Option<Outcome>,
    pub(super) turn: Vec<Move>,
    pub(super) positions: u64,
    /// What is known of the winner's fewest turns: a lower bound, and whether it is exact.
    pub(super) turns: Option<(u32, bool)>,
}

impl Answer {
    /// The side that wins with best play, or `None` if that is undecided.
    pub fn winner(&self) -> Option<Side> {
        self.basis.winner()
    }

    /// In the (1,1) edge game, who wins for either starter. In other games, `None`.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The method that was used, or `None` if none could settle the position, however long it ran.
    pub fn method(&self) -> Option<Method> {
        match self.basis {
            Basis::Finished(_) => Some(Method::Finished),
            Basis::Lehman(_) => Some(Method::Lehman),
            Basis::Theorem(_) | Basis::Swap(_) => Some(Method::Theorem),
            Basis::Undecided { halt: Halt::TooLarge, .. } | Basis::Open { .. } => None,
            Basis::Search(..) | Basis::Window(_) | Basis::Undecided { .. } => Some(Method::Search),
        }
    }

    /// A winning move, if the side to move has one and the method names it. Which one may change between versions.
    pub fn winning_move(&self) -> Option<Move> {
        self.turn.first().copied()
    }

    /// The moves of a winning turn, as far as they matter: any further ones are free, unless it ends with a pass.
    /// It starts with
    /// [`Answer::winning_move`], and is `None` where that is.
    pub fn turn(&self) -> Option<&[Move]> {
        Some(&self.turn[..]).filter(|turn| !turn.is_empty())
    }

    /// After [`Solver::fastest`](super::Solver::fastest), the fewest turns in which the winner forces the win, unless
    /// that is undecided. A turn under way counts as one.
    pub fn turns(&self) -> Option<u32> {
        self.turns.filter(|&(_, is_exact)| is_exact).map(|(turns, _)| turns)
    }

    /// The turns that the winner is known to need, even where [`Answer::turns`] is undecided.
    pub fn least_turns(&self) -> u32 {
        self.turns.map_or(0, |(turns, _)| turns)
    }

    /// How many positions a search looked at. On one thread the count repeats, but it may change between versions.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// Why the winner wins, in words for people. For an undecided position it says what was tried, and takes a
    /// moment to find the nearest biases that are decided.
    pub fn reason(&self) -> String {
        let board = self.position.board();
        match &self.basis {
            Basis::Finished(winner) => self.position.ending(*winner),
            Basis::Window(window) => {
                let edges = counted(window.position.board().edge_count(), "edge");
                format!("a finite part of {edges} is enough, where {}", window.reason())
            }
            Basis::Open { has_tried_rules: false } => "a short search finds no win on a finite part".into(),
            Basis::Open { .. } => format!(
                "a short search finds no win on a finite part, and no rule holds this position: {}",
                Theorem::refusal(&self.position)
            ),
            Basis::Lehman(proof) => proof.explain(&self.position),
            Basis::Theorem(theorem) => theorem.explain(&self.position),
            Basis::Swap(side) => format!("{side} swaps if the first stone wins, and plays on if it loses"),
            Basis::Search(win, tried) => win.explain(board, tried),
            Basis::Undecided { halt, tried, has_tried_theorems } => {
                let search = tried.explain(board.nouns()[1], *halt);
                if let Some((winner, lack)) =
                    Theorem::uncertified(&self.position).filter(|_| *has_tried_theorems)
                {
                    return format!("{winner} wins by a theorem, but {lack}, and {search}");
                }
                let theorems = has_tried_theorems.then(|| failed_theorems(&self.position));
                format!(
                    "{}{search}{}",
                    theorems.unwrap_or_default(),
                    self.nearest_decided().unwrap_or_default()
                )
            }
        }
    }

    /// The reason for those who have not read the paper.
    pub(crate) fn plain_reason(&self) -> String {
        let Basis::Theorem(theorem) = &self.basis else { return self.reason() };
        theorem.explain_plainly(&self.position)
    }

    /// Where the graph is weak, if that is why Breaker wins.
    pub(crate) fn weak_spot(&self) -> Option<String> {
        if let Basis::Lehman(proof) = &self.basis { proof.weak_spot(&self.position) } else { None }
    }

    /// The winner's strategy, if the answer rests on a theorem.
    pub(super) fn strategy(&self) -> Option<WinningStrategy> {
        let Basis::Theorem(theorem) = &self.basis else { return None };
        theorem.strategy(&self.position).filter(|_| !self.position.rules().is_secure())
    }

    /// The nearest biases that a small part of the effort so far decides.
    fn nearest_decided(&self) -> Option<String> {
        const MOST_EFFORT: u64 = 2000;
        let (position, rules) = (&self.position, self.position.rules());
        let wins = rules
            .response()
            .is_none()
            .then(|| nearest_wins(position, MOST_EFFORT.min(self.positions / 100)))?;
        let says = |side: Side| {
            let biases: Vec<_> = wins[side].iter().map(|BySide([p, q])| format!("({p},{q})")).collect();
            (!biases.is_empty()).then(|| format!("{side} wins at {}", biases.join(" and ")))
        };
        let said: Vec<String> = Side::BOTH.into_iter().filter_map(says).collect();
        let turn =
            if position.moves_left() < rules.bias(position.to_move()) { ", with a whole turn" } else { "" };
        (!said.is_empty())
            .then(|| format!(". The nearest biases that a short look decides{turn}: {}", said.join("; ")))
    }

    /// Writes a certificate that [`Position::verify`] accepts. It is an error if the answer is undecided,
    /// or is for an infinite board or the secure game, or came from strategy stealing, the mirror pairing, the play on
    /// many blocks or a search without
    /// [`Solver::with_certificate`](super::Solver::with_certificate).
    pub fn write_certificate(&self, out: impl Write) -> io::Result<()> {
        let (board, mut out) = (self.position.board(), BufWriter::with_capacity(1 << 16, out));
        if let Some(game) = self.position.uncertifiable() {
            return Err(io::Error::other(format!("{game} has no certificate")));
        }
        match &self.basis {
            Basis::Finished(winner) => certificate::write_finish(&mut out, board, *winner, &[])?,
            Basis::Lehman(proof) => proof.write(board, &mut out)?,
            Basis::Theorem(theorem) => theorem.write(&self.position, &mut out)?,

            Basis::Search(win, _) => win.write(board, &mut out)?,
            _ => return Err(io::Error::other("an undecided position has no certificate")),
        }
        out.flush()
    }
}

/// What was tried before the search.
fn failed_theorems(position: &Position) -> String {
    let others = match lehman::ForestProof::side_with_more_forests(position) {
        Some(side) => format!("Lehman's method, {side}'s forest criterion and the other theorems fail"),
        None => "no other theorem applies".into(),
    };
    format!("{}, and {others}; ", no_win_in_turn(position))
}
