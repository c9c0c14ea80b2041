//! The engine as an opponent whose moves follow from its seed and the game's history.
//!
//! A player remembers strategies and searches, and draws random numbers. So one that meets a game midway, after a
//! copy or an undo, first thinks again about each of its earlier moves.

use shannon_game::{Game, Move};

use crate::background::Call;
use crate::error::Result;
use crate::player::Engine;

pub struct Opponent {
    engine: Engine,
    /// The game as far as it has followed it.
    followed: Game,
}

impl Opponent {
    /// One that joins a game after its `opening` moves.
    pub fn new(engine: Engine, game: &Game, opening: usize) -> Result<Opponent> {
        let mut followed = game.clone();
        followed.rewind_to(opening)?;
        Ok(Opponent { engine, followed })
    }

    /// Whether the game has only gone on since its last move.
    pub fn can_follow(&self, game: &Game) -> bool {
        let mut history = game.history();
        self.followed.history().all(|step| history.next() == Some(step))
    }

    /// The next move of a game that it can follow, and in which it is to move.
    pub fn choose(&mut self, game: &Game, call: &Call) -> Result<Move> {
        for (side, made) in game.history().skip(self.followed.history().count()) {
            if side == game.position().to_move() {
                self.engine.choose(&self.followed, side, call)?;
            }
            self.followed.play_as(side, made)?;
        }
        let made = self.engine.choose(&self.followed, game.position().to_move(), call)?;
        self.followed.play(made)?;
        Ok(made)
    }
}
