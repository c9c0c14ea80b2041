//! Moves by a winning strategy: what it owes, or else a move toward the end of the game.

use super::boundary::Boundary;
use super::heuristics::Heuristics;
use crate::methods::theorems::WinningStrategy;
use crate::methods::theorems::brackets::BestFirstCrossing;
use crate::model::{BySide, Game, Item, Mark, Position, Side, Turn};

/// Up to this many edges, a move may take linear time, which buys the choice among all winning moves.
const SMALL_BOARD: usize = 5000;

pub fn is_small(position: &Position) -> bool {
    position.board().edge_count() <= SMALL_BOARD
}

/// All that a player keeps in step with a game. It starts afresh after an undo, or in another game.
#[derive(Clone, Debug, Default)]
pub struct Follower {
    /// How far the game has been followed.
    mark: Option<Mark>,
    pub strategy: Option<WinningStrategy>,
    boundary: Option<Boundary>,
    /// For each side, once it has been looked for. Only a named board has one.
    crossings: BySide<Option<Option<BestFirstCrossing>>>,
}

impl Follower {
    pub fn catch_up(&mut self, game: &Game) {
        let position = game.position();
        if let Some(mut moves) = self.mark.and_then(|mark| game.moves_since(mark)) {
            self.strategy.take_if(|it| !moves.all(|(side, item)| it.follow(position, side, item)));
        } else {
            *self = Follower::default();
        }
        self.mark = Some(game.mark());
    }

    /// The next move of `turn`, for either side, if the strategy still tells who wins.
    pub fn next(&mut self, position: &Position, turn: Turn) -> Option<Item> {
        let (strategy, side) = (self.strategy.as_mut()?, turn.side);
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
            // Turns may be long here, so not even the loser can study a large board for each move.
            WinningStrategy::Brackets(_) | WinningStrategy::Peeling(_) if !is_small => {
                self.on_crossing(position, side).or_else(|| self.on_boundary(position))
            }
            _ if !is_winning => Some(Heuristics::new(position).resist(side)),
            _ if is_small => Heuristics::new(position).finish(side, |_| true),
            WinningStrategy::Forests(forests) if side == Side::Maker => forests.next_on_path(),
            _ => self.on_boundary(position),
        }
    }

    fn on_crossing(&mut self, position: &Position, side: Side) -> Option<Item> {
        let start = || Some(BestFirstCrossing::new(position, position.board().lattice()?, side));
        self.crossings[side].get_or_insert_with(start).as_mut()?.next(position)
    }

    fn on_boundary(&mut self, position: &Position) -> Option<Item> {
        self.boundary.get_or_insert_with(|| Boundary::new(position)).next(position)
    }
}
