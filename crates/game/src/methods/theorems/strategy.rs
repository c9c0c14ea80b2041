//! One interface to every winning strategy: follow a move, and say what is owed.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::brackets::{Bound, BracketStrategy};
use super::ownership::{Groups, Ownership};
use super::pairing::Pairing;
use super::peeling::Peeling;
use super::strips::TileStrategy;
use crate::methods::lehman::ForestStrategy;
use crate::methods::search::SearchLimits;
use crate::model::{Item, Position, Side};

/// A strategy that is kept in step with a game. Most answer each of the loser's edges with a few of the winner's.
#[derive(Clone, Debug)]
pub enum WinningStrategy {
    /// The side, and the items that it takes in this turn. They end the game, or the next turn is planned afresh.
    ThisTurn(Side, BTreeSet<Item>),
    Forests(ForestStrategy),
    Pairing(Pairing),
    Brackets(BracketStrategy<'static>),
    Peeling(Peeling),
    Ownership(Ownership),
    /// It owes nothing, but names each of the winner's moves.
    Tiles(Box<TileStrategy>),
}

impl WinningStrategy {
    pub fn winner(&self) -> Side {
        match self {
            Self::ThisTurn(winner, _) => *winner,
            Self::Forests(forests) => forests.winner(),
            Self::Pairing(pairing) => pairing.side(),
            Self::Brackets(brackets) => brackets.strip.defender(),
            Self::Peeling(peeling) => peeling.defender,
            Self::Ownership(ownership) => ownership.groups.winner(),
            Self::Tiles(tiles) => tiles.winner,
        }
    }

    /// Bounds the searches of a strategy that makes any.
    pub fn limit(&mut self, limits: &SearchLimits) {
        if let Self::Tiles(tiles) = self {
            tiles.limits = limits.clone();
        }
    }

    /// Takes note of a move, and returns false if it spoils the strategy. `position` may be further on.
    pub fn follow(&mut self, position: &Position, side: Side, item: Item) -> bool {
        match self {
            Self::ThisTurn(winner, owed) => {
                owed.remove(&item);
                side == *winner
            }
            Self::Forests(forests) => forests.follow(side, item),
            Self::Pairing(pairing) => pairing.follow(position, side, item),
            Self::Brackets(brackets) => brackets.follow(position, side, item),
            Self::Peeling(peeling) => peeling.follow(position, side, item),
            Self::Ownership(ownership) => ownership.follow(position, side, item),
            Self::Tiles(tiles) => tiles.follow(side, item),
        }
    }

    /// The edges that the winner must take before the loser's next turn. Any other moves are free.
    pub fn owed(&mut self, position: &Position) -> Cow<'_, BTreeSet<Item>> {
        match self {
            Self::ThisTurn(_, owed) => Cow::Borrowed(owed),
            Self::Forests(forests) => Cow::Borrowed(forests.owed()),
            Self::Pairing(pairing) => Cow::Owned(pairing.owed().into_iter().collect()),
            Self::Brackets(brackets) => Cow::Borrowed(brackets.owed(position)),
            Self::Peeling(peeling) => Cow::Borrowed(&peeling.owed),
            Self::Ownership(ownership) => Cow::Borrowed(&ownership.owed),
            Self::Tiles(_) => Cow::Owned(BTreeSet::new()),
        }
    }

    /// Brackets or peeling, if one of them holds an unfinished position.
    pub fn by_theorem(position: &Position) -> Option<Self> {
        let (board, rules) = (position.board(), position.rules());
        let by_bound = |bound: Bound| {
            let strip = Bound::strip(board, bound.defender, rules)?;
            Self::by_brackets(position, BracketStrategy::new(bound.brackets(), strip, position))
        };
        let by_peeling = || Self::by_peeling(Some(position).filter(|_| !board.is_infinite())?);
        Bound::met_by(position).and_then(by_bound).or_else(by_peeling)
    }

    pub(super) fn by_brackets(position: &Position, brackets: BracketStrategy<'static>) -> Option<Self> {
        (!brackets.is_crossed()).then_some(Self::Brackets(brackets))?.if_in_time(position)
    }

    pub(super) fn by_ownership(position: &Position, groups: Groups) -> Option<Self> {
        Self::Ownership(Ownership::of(position, groups)?).if_in_time(position)
    }

    /// The empty board is tried first, so that all positions of a game get the same groups.
    pub(super) fn by_peeling(position: &Position) -> Option<Self> {
        let since_empty = (!position.is_fresh()).then(|| Self::peeling_since(&position.emptied(), position));
        since_empty.flatten().or_else(|| Self::peeling_since(position, position))
    }

    /// Peels an `earlier` position. Only that shows what is owed for an edge that is not yet answered.
    pub fn peeling_since(earlier: &Position, position: &Position) -> Option<Self> {
        let mut peeling = Self::Peeling(Side::BOTH.into_iter().find_map(|side| Peeling::of(earlier, side))?);
        let mut moves = earlier.free_items().filter_map(|item| Some((position.owner(item)?, item)));
        moves
            .all(|(side, item)| peeling.follow(position, side, item))
            .then_some(peeling)?
            .if_in_time(position)
    }

    fn if_in_time(mut self, position: &Position) -> Option<Self> {
        self.is_in_time(position).then_some(self)
    }

    /// Whether the winner can take what is owed before the loser's next move.
    pub fn is_in_time(&mut self, position: &Position) -> bool {
        let moves = position.moves_now(self.winner());
        self.owed(position).len() <= moves as usize
    }
}
