//! Which theorem settles a position, if any: brackets, peeling or strategy stealing.

pub mod brackets;
pub mod pairing;
mod peeling;

use std::collections::BTreeSet;
use std::io::{self, Write};

use super::certificate;
use super::theorems::brackets::{Bound, Defence, Strip};
use super::theorems::peeling::Peeling;
use crate::model::{Family, Item, Lattice, Position, Side};

const SIDES: [Side; 2] = [Side::Maker, Side::Breaker];

/// A winning strategy that answers each of the attacker's edges with a few of the defender's.
#[derive(Clone, Debug)]
pub enum Guard {
    Brackets(Defence<'static>),
    Peeling(Peeling),
}

impl Guard {
    /// A strategy that holds an unfinished position.
    pub fn of(position: &Position) -> Option<Guard> {
        Guard::by_brackets(position).or_else(|| Guard::by_peeling(position))
    }

    fn by_brackets(position: &Position) -> Option<Guard> {
        let mut defence = Defence::new(Strip::of(position)?, position);
        (!defence.is_crossed()).then_some(Guard::Brackets(defence))?.holding(position)
    }

    /// The empty board is tried first, so that all positions of a game get the same groups.
    fn by_peeling(position: &Position) -> Option<Guard> {
        let since_empty = (!position.is_fresh()).then(|| Guard::peeling_since(&position.emptied(), position));
        since_empty.flatten().or_else(|| Guard::peeling_since(position, position))
    }

    /// Peels an `earlier` position. Only that shows what is owed for an edge that is not yet answered.
    pub fn peeling_since(earlier: &Position, position: &Position) -> Option<Guard> {
        let mut peeling = SIDES.into_iter().find_map(|side| Peeling::of(earlier, side))?;
        let mut moves = earlier.free_items().filter_map(|item| Some((position.owner(item)?, item)));
        moves
            .all(|(side, item)| peeling.follow(position, side, item))
            .then_some(Guard::Peeling(peeling))?
            .holding(position)
    }

    /// Keeps the strategy if the defender can pay what is owed before the attacker's next move.
    fn holding(mut self, position: &Position) -> Option<Guard> {
        let moves = if position.to_move() == self.defender() { position.moves_left() } else { 0 };
        (self.owed(position).len() <= moves as usize).then_some(self)
    }

    pub fn defender(&self) -> Side {
        match self {
            Guard::Brackets(defence) => defence.strip().bound.defender,
            Guard::Peeling(peeling) => peeling.defender(),
        }
    }

    /// Takes note of a move, and returns false if it spoils the strategy. `position` may be further on.
    pub fn follow(&mut self, position: &Position, side: Side, item: Item) -> bool {
        match self {
            Guard::Brackets(defence) => {
                defence.follow(position, side, item);
                !defence.is_crossed()
            }
            Guard::Peeling(peeling) => peeling.follow(position, side, item),
        }
    }

    /// The edges that the defender must take before the attacker's next turn.
    pub fn owed(&mut self, position: &Position) -> &BTreeSet<Item> {
        match self {
            Guard::Brackets(defence) => defence.owed(position),
            Guard::Peeling(peeling) => peeling.owed(),
        }
    }
}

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
        let mut guard = Guard::of(position)?;
        let argument = match &guard {
            Guard::Brackets(defence) => Argument::Brackets(defence.strip()),
            Guard::Peeling(_) => Argument::Peeling,
        };
        Some(Theorem {
            winner: guard.defender(),
            opening: guard.owed(position).iter().copied().collect(),
            argument,
        })
    }

    /// Bridg-it is the same game for both sides, so with equal turns the second player cannot have a win.
    pub fn by_stealing(position: &Position) -> Option<Theorem> {
        let (rules, winner) = (position.rules(), position.to_move());
        position.board().lattice()?.bridgit_size()?;
        let is_fair =
            rules.response().is_none() && SIDES.map(|side| rules.bias(side)) == [position.moves_left(); 2];
        (is_fair && position.is_fresh()).then_some(Theorem {
            winner,
            opening: Vec::new(),
            argument: Argument::Stealing,
        })
    }

    /// Why neither brackets nor peeling hold a position.
    pub fn refusal(position: &Position) -> String {
        const PEELING: &str = "peeling needs an attacker with one move a turn, and vertices of low degree";
        match (position.board().lattice(), Strip::of(position)) {
            (_, Some(strip)) if position.is_fresh() => {
                format!("{}, but Breaker starts", strip.bound.statement())
            }
            (_, Some(strip)) => format!("{}, but this position is not secure", strip.bound.statement()),
            (Some(lattice), None) => {
                let [maker, breaker] = SIDES.map(|side| Bound::of(lattice.family, side).statement());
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
            Argument::Brackets(strip) if !opening.is_empty() => {
                format!("{}; taking {opening} makes this position secure", strip.bound.citation())
            }
            Argument::Brackets(strip) if position.is_fresh() => strip.bound.citation(),
            Argument::Brackets(strip) => format!(
                "{}; this position is secure, so the same strategy wins it whoever moves",
                strip.bound.citation()
            ),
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
            Argument::Stealing => {
                "whoever starts wins bridgit:N if p = q (strategy stealing: the board is the \
                                   same for both sides, and extra edges never hurt)"
                    .into()
            }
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
                let Some(Guard::Peeling(peeling)) = Guard::by_peeling(position) else {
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

pub const NO_CERTIFICATE: &str = "strategy stealing has no certificate";

/// The bounds that need no look at the edges, so that the largest boards are answered at once.
fn on_empty_board(position: &Position) -> Option<(Side, Argument)> {
    if let Some(strip) = Strip::of(position).filter(|strip| !strip.bound.has_notches()) {
        return Some((strip.bound.defender, Argument::Brackets(strip)));
    }
    let Lattice { family, m, .. } = position.board().lattice()?;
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
