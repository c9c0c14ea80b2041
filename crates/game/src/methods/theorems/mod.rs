//! Which theorem settles a position, if any: a win in one turn, brackets, peeling, a forest criterion, the mirror
//! pairing or strategy stealing.

pub mod brackets;
pub mod pairing;
mod peeling;
mod strategy;

use std::io::{self, Write};

use super::certificate;
use super::lehman::{ForestProof, ForestStrategy};
use super::paths::fewest_to_win;
use super::words::{after, listed};
use crate::model::{Claim, Family, Item, LatticeBoard, Position, Side};
use brackets::{Bound, Strip};
use pairing::Pairing;
pub use strategy::WinningStrategy;

#[derive(Clone, Debug)]
enum Argument {
    OneTurn,
    Brackets(Strip),
    Peeling,
    Forests(ForestProof),
    Mirror,
    Stealing,
}

/// A theorem whose hypotheses an unfinished position meets.
#[derive(Clone, Debug)]
pub struct Theorem {
    pub winner: Side,
    /// What the winner must take in this turn, in file order. Any other moves are free.
    pub opening: Vec<Item>,
    argument: Argument,
}

impl Theorem {
    /// The side to move has the moves left for a whole path, or a whole cut.
    pub fn by_one_turn(position: &Position) -> Option<Theorem> {
        let mut opening = fewest_to_win(position, position.to_move(), position.moves_left())?;
        opening.sort_unstable();
        Some(Theorem { winner: position.to_move(), opening, argument: Argument::OneTurn })
    }

    /// Brackets or peeling, in the edge game.
    pub fn by_brackets(position: &Position) -> Option<Theorem> {
        if let Some(theorem) = position.is_fresh().then(|| Theorem::on_empty_board(position)).flatten() {
            return Some(theorem);
        }
        let mut strategy = WinningStrategy::by_theorem(position)?;
        let argument = match &strategy {
            WinningStrategy::Brackets(brackets) => Argument::Brackets(brackets.strip),
            _ => Argument::Peeling,
        };
        let opening = strategy.owed(position).iter().copied().collect();
        Some(Theorem { winner: strategy.winner(), opening, argument })
    }

    /// The bounds for a named board with every item free. They need no look at the edges, so that the largest
    /// boards are answered at once.
    pub fn on_empty_board(position: &Position) -> Option<Theorem> {
        let theorem = |winner, argument| Theorem { winner, opening: Vec::new(), argument };
        if let Some(strip) = Strip::of(position).filter(|strip| !strip.bound.has_notches()) {
            return Some(theorem(strip.bound.defender, Argument::Brackets(strip)));
        }
        let LatticeBoard { family, m, .. } = position.board().lattice()?;
        let (defender, least_m) = match family {
            Family::Tri => (Side::Breaker, 4),
            Family::TriTips => (Side::Breaker, 3),
            Family::Honeycomb => (Side::Maker, 4),
            Family::Square => return None,
        };
        let bias = |side| position.rules().bias(side);
        (m >= least_m && bias(defender.opponent()) == 1 && bias(defender) >= 3)
            .then(|| theorem(defender, Argument::Peeling))
    }

    pub fn by_forests(position: &Position) -> Option<Theorem> {
        let proof = ForestProof::by_criterion(position)?;
        Some(Theorem {
            winner: proof.winner,
            opening: proof.opening.clone(),
            argument: Argument::Forests(proof),
        })
    }

    pub fn by_mirror(position: &Position) -> Option<Theorem> {
        position.board().hex()?;
        let pairing = Side::BOTH.into_iter().find_map(|side| Pairing::of(position, side))?;
        Some(Theorem {
            winner: pairing.side(),
            opening: Vec::from_iter(pairing.owed()),
            argument: Argument::Mirror,
        })
    }

    /// `bridgit:N` and `hex:N` are the same game for both sides, so with equal turns the second player cannot have a win.
    pub fn by_stealing(position: &Position) -> Option<Theorem> {
        let (board, rules, winner) = (position.board(), position.rules(), position.to_move());
        let is_symmetric = board.is_bridgit() || board.hex().is_some_and(|hex| hex.width == hex.height);
        let is_fair = rules.response().is_none() && rules.biases().0 == [position.moves_left(); 2];
        let theorem = Theorem { winner, opening: Vec::new(), argument: Argument::Stealing };
        (is_symmetric && is_fair && position.is_fresh()).then_some(theorem)
    }

    /// The winner by a theorem that has no certificate, with the words that say so.
    pub fn uncertified(position: &Position) -> Option<(Side, &'static str)> {
        let theorem = Theorem::by_mirror(position).or_else(|| Theorem::by_stealing(position))?;
        Some((theorem.winner, theorem.lack_of_certificate()?))
    }

    /// Why neither brackets nor peeling hold a position.
    pub fn refusal(position: &Position) -> String {
        const PEELING: &str = "peeling needs an attacker with one move a turn, and vertices of low degree";
        let fault = if position.is_fresh() { "Breaker starts" } else { "this position is not secure" };
        match (position.board().lattice(), Strip::of(position)) {
            (_, Some(strip)) => format!("{}, but {fault}", strip.bound.statement()),
            (Some(lattice), None) => {
                let [maker, breaker] = Side::BOTH.map(|side| Bound::of(lattice.family, side).statement());
                format!("{maker}; {breaker}; {PEELING}")
            }
            (None, None) => format!("brackets need a named board with its own terminals, and {PEELING}"),
        }
    }

    /// Whether it gives moves, and not just the winner.
    pub fn has_strategy(&self) -> bool {
        !matches!(self.argument, Argument::Stealing)
    }

    /// Why it has no certificate, if it has none.
    pub fn lack_of_certificate(&self) -> Option<&'static str> {
        match self.argument {
            Argument::Stealing => Some("strategy stealing has no certificate"),
            Argument::Mirror => Some("the mirror pairing has no certificate"),
            _ => None,
        }
    }

    /// The winner's strategy from `position`, for which the theorem was found.
    pub fn strategy(&self, position: &Position) -> Option<WinningStrategy> {
        match &self.argument {
            Argument::OneTurn => {
                Some(WinningStrategy::OneTurn(self.winner, self.opening.iter().copied().collect()))
            }
            Argument::Brackets(_) | Argument::Peeling => WinningStrategy::by_theorem(position),
            Argument::Forests(proof) => Some(WinningStrategy::Forests(ForestStrategy::new(position, proof))),
            Argument::Mirror => Pairing::of(position, self.winner).map(WinningStrategy::Pairing),
            Argument::Stealing => None,
        }
    }

    /// The theorem with its conditions and source, and how the position meets them.
    pub fn explain(&self, position: &Position) -> String {
        let (board, winner, loser) = (position.board(), self.winner, self.winner.opponent());
        let (opening, after) = (listed(board, &self.opening), after(board, &self.opening));
        let effect = if winner == Side::Maker { "joins" } else { "separates" };
        match &self.argument {
            Argument::OneTurn => {
                format!("{winner} wins within this turn: taking {opening} {effect} the terminals")
            }
            Argument::Brackets(strip) => match (strip.bound.citation(), opening.is_empty()) {
                (theorem, false) => format!("{theorem}; taking {opening} makes this position secure"),
                (theorem, true) if position.is_fresh() => theorem,
                (theorem, true) => {
                    format!("{theorem}; this position is secure, so the same strategy wins it whoever moves")
                }
            },
            Argument::Peeling => {
                let defence = match winner {
                    Side::Maker => "hold a short cycle together",
                    Side::Breaker => "seal a vertex of low degree",
                };
                format!(
                    "by peeling, which needs {loser} to have one move a turn: {after}{winner} can {defence} \
                     when {loser} takes one of its edges, and peeling these off one by one {effect} the terminals"
                )
            }
            Argument::Forests(proof) => proof.explain(board),
            Argument::Mirror => format!(
                "by the mirror pairing: {winner} has the shorter way across, and {after}wins by answering each \
                 stone with its mirror image"
            ),
            Argument::Stealing => format!(
                "whoever starts wins {} if p = q (strategy stealing: the board is the same for both sides, and \
                 extra moves never hurt)",
                if board.claim() == Claim::Edges { "bridgit:N" } else { "hex:N" }
            ),
        }
    }

    pub fn write(&self, position: &Position, out: &mut dyn Write) -> io::Result<()> {
        let board = position.board();
        let opening = |out: &mut dyn Write| certificate::write_items(out, board, "opening", &self.opening);
        match &self.argument {
            Argument::OneTurn => certificate::write_finish(out, board, self.winner, &self.opening),
            Argument::Brackets(strip) => certificate::write(out, board, self.winner, "brackets", |out| {
                opening(out)?;
                strip.write(board, out)
            }),
            Argument::Peeling => {
                let Some(WinningStrategy::Peeling(peeling)) = WinningStrategy::by_peeling(position) else {
                    return Err(io::Error::other("peeling does not bear out its bound"));
                };
                certificate::write(out, board, self.winner, "peeling", |out| {
                    opening(out)?;
                    peeling.write(position, out)
                })
            }
            Argument::Forests(proof) => proof.write(board, out),
            Argument::Mirror | Argument::Stealing => Err(io::Error::new(
                io::ErrorKind::Unsupported,
                self.lack_of_certificate().unwrap_or_default(),
            )),
        }
    }
}
