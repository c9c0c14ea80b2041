//! Which theorem settles a position, if any: brackets, peeling or strategy stealing.

pub mod brackets;
pub mod pairing;
mod peeling;
mod strategy;

use std::io::{self, Write};

use super::certificate;
use crate::model::{Family, Item, LatticeBoard, Position, Side};
use brackets::{Bound, Strip};
pub use strategy::WinningStrategy;

pub const NO_CERTIFICATE: &str = "strategy stealing has no certificate";

#[derive(Clone, Copy, Debug)]
enum Argument {
    Brackets(Strip),
    Peeling,
    Stealing,
}

/// A theorem whose hypotheses a position meets.
#[derive(Clone, Debug)]
pub struct Theorem {
    pub winner: Side,
    /// What the winner must take in this turn, in file order. Any other moves are free.
    pub opening: Vec<Item>,
    argument: Argument,
}

impl Theorem {
    /// A theorem that comes with a strategy, for an unfinished position.
    pub fn of(position: &Position) -> Option<Theorem> {
        if let Some((winner, argument)) = position.is_fresh().then(|| on_empty_board(position)).flatten() {
            return Some(Theorem { winner, opening: Vec::new(), argument });
        }
        let mut strategy = WinningStrategy::by_theorem(position)?;
        let argument = match &strategy {
            WinningStrategy::Brackets(brackets) => Argument::Brackets(brackets.strip),
            _ => Argument::Peeling,
        };
        let opening = strategy.owed(position).iter().copied().collect();
        Some(Theorem { winner: strategy.winner(), opening, argument })
    }

    /// Bridg-it is the same game for both sides, so with equal turns the second player cannot have a win.
    pub fn by_stealing(position: &Position) -> Option<Theorem> {
        let (rules, winner) = (position.rules(), position.to_move());
        position.board().lattice()?.bridgit_size()?;
        let is_fair = rules.response().is_none() && rules.biases().0 == [position.moves_left(); 2];
        let theorem = Theorem { winner, opening: Vec::new(), argument: Argument::Stealing };
        (is_fair && position.is_fresh()).then_some(theorem)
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

    /// Whether it gives moves and a certificate, and not just the winner.
    pub fn has_strategy(&self) -> bool {
        !matches!(self.argument, Argument::Stealing)
    }

    /// The theorem with its conditions and source, and how the position meets them.
    pub fn explain(&self, position: &Position) -> String {
        let (winner, loser) = (self.winner, self.winner.opponent());
        let names: Vec<_> =
            self.opening.iter().take(8).map(|&item| position.board().item_name(item).to_string()).collect();
        let opening = match self.opening.len() - names.len() {
            0 => names.join(", "),
            more => format!("{} and {more} more", names.join(", ")),
        };
        match self.argument {
            Argument::Brackets(strip) => match (strip.bound.citation(), opening.is_empty()) {
                (theorem, false) => format!("{theorem}; taking {opening} makes this position secure"),
                (theorem, true) if position.is_fresh() => theorem,
                (theorem, true) => {
                    format!("{theorem}; this position is secure, so the same strategy wins it whoever moves")
                }
            },
            Argument::Peeling => {
                let after = if opening.is_empty() { opening } else { format!("after {opening}, ") };
                let (defence, effect) = match winner {
                    Side::Maker => ("hold a short cycle together", "joins"),
                    Side::Breaker => ("seal a vertex of low degree", "separates"),
                };
                format!(
                    "by peeling, which needs {loser} to have one move a turn: {after}{winner} can {defence} \
                     when {loser} takes one of its edges, and peeling these off one by one {effect} the terminals"
                )
            }
            Argument::Stealing => "whoever starts wins bridgit:N if p = q (strategy stealing: the board is \
                                   the same for both sides, and extra edges never hurt)"
                .into(),
        }
    }

    pub fn write(&self, position: &Position, out: &mut dyn Write) -> io::Result<()> {
        let board = position.board();
        let opening = |out: &mut dyn Write| certificate::write_items(out, board, "opening", &self.opening);
        match self.argument {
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
            Argument::Stealing => Err(io::Error::new(io::ErrorKind::Unsupported, NO_CERTIFICATE)),
        }
    }
}

/// The bounds that need no look at the edges, so that the largest boards are answered at once.
fn on_empty_board(position: &Position) -> Option<(Side, Argument)> {
    if let Some(strip) = Strip::of(position).filter(|strip| !strip.bound.has_notches()) {
        return Some((strip.bound.defender, Argument::Brackets(strip)));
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
        .then_some((defender, Argument::Peeling))
}
