//! The game as a controller sees it. Whatever `play` accepted is one step for `undo`, even if it is no move of the
//! game: a resignation, or a stone after the end.

use shannon_game::{Game, Item, Position, Result, Side};

enum Step {
    Move,
    Pass(Side),
    Resignation(Side),
    /// A stone after the end of the game, or a pass that changes nothing.
    Extra(Side, Option<Item>),
}

pub struct History {
    game: Game,
    /// The steps since the game was begun or loaded.
    steps: Vec<Step>,
}

impl History {
    pub fn new(game: Game) -> History {
        History { game, steps: Vec::new() }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The position with the stones after the end.
    pub fn shown(&self) -> Result<Position> {
        let mut extras = self.steps.iter().filter_map(|step| match *step {
            Step::Extra(side, item) => Some((side, item?)),
            _ => None,
        });
        extras.try_fold(self.game.position().clone(), |position, (side, item)| {
            position.with_claimed(side, item)
        })
    }

    pub fn winner(&self) -> Option<Side> {
        self.game.winner().or(match self.steps.last() {
            Some(Step::Resignation(side)) => Some(side.opponent()),
            _ => None,
        })
    }

    pub fn play(&mut self, side: Side, item: Item) -> Result<()> {
        if self.game.winner().is_some() {
            self.shown()?.with_claimed(side, item)?;
            self.steps.push(Step::Extra(side, Some(item)));
            return Ok(());
        }
        let mut game = self.unswapped_for(side);
        game.as_mut().unwrap_or(&mut self.game).play_as(side, item)?;
        game.into_iter().for_each(|game| self.game = game);
        self.steps.push(Step::Move);
        Ok(())
    }

    /// Benzene says `swap-pieces` for `swap-sides`, which shows when the same colour moves again.
    /// This is the game as that move finds it.
    pub fn unswapped_for(&self, side: Side) -> Option<Game> {
        let is_after_swap = matches!(self.steps.last(), Some(Step::Move));
        self.game.moves().next_back().filter(|&last| is_after_swap && last == (side, Item::SWAP))?;
        let mut game = self.game.clone();
        game.undo();
        game.play_as(side, Item::SWAP_SIDES).ok().map(|()| game)
    }

    /// In Hex a side may pass out of turn, as it may move out of turn.
    pub fn may_pass(&self, side: Side) -> bool {
        let position = self.game.position();
        side == position.to_move() || self.game.winner().is_some() || position.board().hex_size().is_some()
    }

    pub fn pass(&mut self, side: Side) -> Result<()> {
        if let Some(game) = self.unswapped_for(side) {
            self.game = game;
        }
        if self.game.winner().is_some() || side != self.game.position().to_move() {
            self.steps.push(Step::Extra(side, None));
            return Ok(());
        }
        self.game.pass().map(|()| self.steps.push(Step::Pass(side)))
    }

    pub fn resign(&mut self, side: Side) {
        self.steps.push(Step::Resignation(side));
    }

    /// Keeps only the first moves and passes of a game that has just been loaded.
    pub fn rewind_to(&mut self, kept: usize) {
        let mut copy = History::new(self.game.clone());
        let length = std::iter::from_fn(|| copy.undo().then_some(())).count();
        (kept..length).for_each(|_| _ = self.undo());
    }

    /// Says whether there was anything to take back.
    pub fn undo(&mut self) -> bool {
        match self.steps.pop() {
            Some(Step::Move) => _ = self.game.undo(),
            // A second pass in a row has cancelled the first, which comes back.
            Some(Step::Pass(side)) if self.game.position().to_move() != side => {
                _ = self.game.undo_pass() || self.game.pass().is_ok()
            }
            Some(_) => {}
            None => return self.game.undo_pass() || self.game.undo().is_some(),
        }
        true
    }
}
