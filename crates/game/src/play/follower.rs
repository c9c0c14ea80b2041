//! Moves by a winning strategy: what it owes, or else a move toward the end of the game.

use super::boundary::Boundary;
use super::endless::{self, Frontier};
use super::heuristics::Heuristics;
use crate::methods::search::SearchLimits;
use crate::methods::theorems::brackets::BestFirstCrossing;
use crate::methods::theorems::{Theorem, WinningStrategy};
use crate::model::{BySide, Game, Item, Mark, Position, Side, Turn};

/// Up to this many edges, a move may take linear time, which buys the choice among all winning moves.
const SMALL_BOARD: usize = 5000;

pub fn is_small(position: &Position) -> bool {
    position.board().edge_count() <= SMALL_BOARD && !position.board().is_infinite()
}

/// All that a player keeps in step with a game. It starts afresh after an undo, or in another game.
#[derive(Clone, Debug, Default)]
pub struct Follower {
    /// How far the game has been followed.
    mark: Option<Mark>,
    pub strategy: Option<WinningStrategy>,
    limits: SearchLimits,
    boundary: Option<Boundary>,
    frontier: Option<Frontier>,
    /// The last item that was claimed.
    pub focus: Option<Item>,
    /// For each side, once it has been looked for. Only a named board has one.
    crossings: BySide<Option<Option<BestFirstCrossing>>>,
}

impl Follower {
    pub fn catch_up(&mut self, game: &Game, limits: &SearchLimits) {
        let position = game.position();
        self.strategy.iter_mut().for_each(|it| it.limit(limits));
        if let Some(mut moves) = self.mark.and_then(|mark| game.moves_since(mark)) {
            self.strategy.take_if(|it| !moves.all(|(side, item)| it.follow(position, side, item)));
        } else {
            *self = Follower::default();
        }
        (self.mark, self.focus, self.limits) = (Some(game.mark()), game.last_item(), limits.clone());
    }

    /// Whether it has followed this game up to some move.
    pub fn is_following(&self, game: &Game) -> bool {
        self.mark.is_some_and(|mark| game.moves_since(mark).is_some())
    }

    /// Takes up the strategy for a long strip, if the whole game has kept to it.
    pub fn resume(&mut self, game: &Game) {
        let mut moves = game.moves().filter_map(|(side, made)| Some((side, made.item()?))).peekable();
        self.strategy = moves.peek().and_then(|_| Theorem::strategy_on_long_strip(game.start()));
        self.strategy.iter_mut().for_each(|it| it.limit(&self.limits));
        self.strategy.take_if(|it| !moves.all(|(side, item)| it.follow(game.position(), side, item)));
    }

    /// The next move of `turn`, for either side, if the strategy still tells who wins.
    pub fn next(&mut self, position: &Position, turn: Turn) -> Option<Item> {
        let (strategy, side) = (self.strategy.as_mut()?, turn.side);
        strategy.limit(&self.limits);
        let is_winning = strategy.winner() == side;
        // Nothing falls due until the loser's turn is over.
        if is_winning || turn.moves_left >= position.rules().bias(side) {
            let owed = strategy.owed(position);
            if let Some(&item) = owed.first() {
                return (is_winning && owed.len() <= turn.moves_left as usize).then_some(item);
            }
        }
        let is_small = is_small(position);
        match strategy {
            WinningStrategy::Tiles(tiles) if is_winning => tiles.next(turn),
            WinningStrategy::Tiles(tiles) if !is_small => {
                tiles.resist().or_else(|| self.unguided(position, side))
            }
            _ if position.board().is_infinite() && is_winning => self.on_frontier(position),
            _ if position.board().is_infinite() => self.unguided(position, side),
            // Turns may be long here, so not even the loser can study a large board for each move.
            WinningStrategy::Brackets(_) | WinningStrategy::Peeling(_) if !is_small => {
                self.unguided(position, side)
            }
            _ if !is_winning => Some(Heuristics::new(position).resist(side)),
            _ if is_small => Heuristics::new(position).finish(side, |_| true),
            WinningStrategy::Forests(forests) if side == Side::Maker => forests.next_on_path(),
            _ => self.on_boundary(position),
        }
    }

    /// A sensible move on a board of any size, in time that does not grow with it.
    pub fn unguided(&mut self, position: &Position, side: Side) -> Option<Item> {
        match position.board().is_infinite() {
            true => endless::by_currents(position, self.focus, side).or_else(|| self.on_frontier(position)),
            false => self.on_crossing(position, side).or_else(|| self.on_boundary(position)),
        }
    }

    fn on_frontier(&mut self, position: &Position) -> Option<Item> {
        let board = position.board().infinite()?;
        self.frontier.get_or_insert_with(|| Frontier::new(board)).next(position)
    }

    fn on_crossing(&mut self, position: &Position, side: Side) -> Option<Item> {
        let start = || Some(BestFirstCrossing::new(position, position.board().lattice()?, side));
        self.crossings[side].get_or_insert_with(start).as_mut()?.next(position)
    }

    fn on_boundary(&mut self, position: &Position) -> Option<Item> {
        self.boundary.get_or_insert_with(|| Boundary::new(position)).next(position)
    }
}
