//! The game as a controller sees it. Whatever `play` accepted is one step for `undo`, even if it is no move of the
//! game: a resignation, or a stone after the end.

use std::collections::HashMap;

use shannon_game::{ErrorKind, Game, Item, Move, Position, Result, Side};

enum Step {
    Move,
    Pass(Side),
    Resignation(Side),
    /// A stone after the end of the game, or a pass that changes nothing.
    Extra(Option<Item>),
}

pub struct History {
    game: Game,
    /// The steps since the game was begun or loaded.
    steps: Vec<Step>,
    /// The stones after the end.
    extras: HashMap<Item, Side>,
}

impl History {
    pub fn new(game: Game) -> History {
        History { game, steps: Vec::new(), extras: HashMap::new() }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The position with the stones after the end.
    pub fn shown(&self) -> Result<Position> {
        let start = self.game.position().clone();
        self.extras.iter().try_fold(start, |position, (&item, &side)| position.with_claimed(side, item))
    }

    pub fn winner(&self) -> Option<Side> {
        self.game.winner().or(match self.steps.last() {
            Some(Step::Resignation(side)) => Some(side.opponent()),
            _ => None,
        })
    }

    pub fn play(&mut self, side: Side, made: Move) -> Result<()> {
        let mut game = self.unswapped_for(side);
        let game_now = game.as_mut().unwrap_or(&mut self.game);
        // In Hex a side may pass out of turn, as it may move out of turn.
        let is_hex = game_now.position().board().name().is_some_and(|name| name.is_hex());
        let step = match (made, game_now.winner()) {
            (Move::Claim(item), Some(_)) => {
                let position = game_now.position();
                if let Some(owner) = position.owner(item).or(self.extras.get(&item).copied()) {
                    let name = position.board().item_name(item);
                    return Err(ErrorKind::IllegalMove.because(format!("{owner} already has {name}")));
                }
                self.extras.insert(item, side);
                Step::Extra(Some(item))
            }
            (Move::Pass, Some(_)) => Step::Extra(None),
            (Move::Pass, _) if is_hex && side != game_now.position().to_move() => Step::Extra(None),
            (Move::Pass, _) => game_now.play_as(side, made).map(|()| Step::Pass(side))?,
            _ => game_now.play_as(side, made).map(|()| Step::Move)?,
        };
        game.into_iter().for_each(|game| self.game = game);
        self.steps.push(step);
        Ok(())
    }

    /// Benzene says `swap-pieces` for `swap-sides`, which shows when the same colour moves again.
    /// This is the game as that move finds it.
    pub fn unswapped_for(&self, side: Side) -> Option<Game> {
        let is_after_swap = matches!(self.steps.last(), Some(Step::Move));
        self.game.moves().next_back().filter(|&last| is_after_swap && last == (side, Move::SwapPieces))?;
        let mut game = self.game.clone();
        game.undo();
        game.play_as(side, Move::SwapSides).ok().map(|()| game)
    }

    pub fn resign(&mut self, side: Side) {
        self.steps.push(Step::Resignation(side));
    }

    /// Keeps only the first moves and passes of a game that has just been loaded.
    pub fn rewind_to(&mut self, kept: usize) {
        (kept..self.game.history().count()).for_each(|_| _ = self.game.undo());
    }

    /// Says whether there was anything to take back.
    pub fn undo(&mut self) -> bool {
        match self.steps.pop() {
            Some(Step::Move) => _ = self.game.undo(),
            Some(Step::Pass(side)) if self.game.history().next_back() == Some((side, Move::Pass)) => {
                _ = self.game.undo()
            }
            // A second pass in a row has cancelled the first, which comes back.
            Some(Step::Pass(side)) if self.game.position().to_move() != side => _ = self.game.pass(),
            Some(Step::Extra(Some(item))) => _ = self.extras.remove(&item),
            Some(_) => {}
            None => return self.game.undo().is_some(),
        }
        true
    }
}
