//! Random starting positions.

use std::ops::RangeInclusive;

use fastrand::Rng;
use shannon_game::{Game, Position, Side};

use crate::background::Call;
use crate::error::{Failure, Result};

/// A start is given up after so many draws. One that is undecided counts as many.
const MOST_FAILURES: usize = 10_000;
const UNDECIDED_FAILURES: usize = 250;

pub struct Starts {
    random_moves: RangeInclusive<usize>,
    /// Whether the agent must be known to win.
    pub is_winnable: bool,
}

impl Starts {
    pub fn new(start: &Position, random_moves: RangeInclusive<usize>, is_winnable: bool) -> Result<Starts> {
        let free = start.free_items().count();
        if *random_moves.end() >= free {
            return Err(Failure::new(format_args!("random_moves: every game ends within {free} moves")));
        }
        Ok(Starts { random_moves, is_winnable })
    }

    pub fn is_random(&self) -> bool {
        *self.random_moves.end() > 0
    }

    /// A game that goes on after its random moves. `fate` gives the agent, and the winner if that is known.
    pub fn draw(
        &self,
        start: &Game,
        rng: &mut Rng,
        call: &Call,
        fate: impl Fn(&Position) -> Result<(Side, Option<Side>)>,
    ) -> Result<Game> {
        let mut failures = 0;
        while failures < MOST_FAILURES && !call.is_off() {
            let game = self.after_random_moves(start, rng)?;
            failures += match game.winner() {
                Some(_) => 1,
                None if !self.is_winnable => return Ok(game),
                None => match fate(game.position())? {
                    (agent, Some(winner)) if winner == agent => return Ok(game),
                    _ if !self.is_random() => {
                        return Err(Failure::new("winnable: the agent is not known to win this position"));
                    }
                    (_, Some(_)) => 1,
                    (_, None) => UNDECIDED_FAILURES,
                },
            };
        }
        let wanted = if self.is_winnable { "the agent is known to win" } else { "is not over" };
        Err(Failure::new(format_args!("random_moves: found no start that {wanted}")))
    }

    fn after_random_moves(&self, start: &Game, rng: &mut Rng) -> Result<Game> {
        let mut game = start.clone();
        if self.is_random() {
            let mut free: Vec<_> = start.position().free_items().collect();
            for _ in 0..rng.u32(*self.random_moves.start() as u32..=*self.random_moves.end() as u32) {
                if game.winner().is_none() {
                    game.play(free.swap_remove(rng.u32(..free.len() as u32) as usize))?;
                }
            }
        }
        Ok(game)
    }
}
