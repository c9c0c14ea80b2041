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
    /// The moves that every game starts with.
    pub given: usize,
    random_moves: RangeInclusive<usize>,
    /// Whether the agent must be known to win.
    pub is_winnable: bool,
}

impl Starts {
    pub fn new(start: &Game, random_moves: RangeInclusive<usize>, is_winnable: bool) -> Result<Starts> {
        let free = start.position().free_items().count();
        if *random_moves.end() >= free {
            return Err(Failure::new(format_args!("random_moves: every game ends within {free} moves")));
        }
        Ok(Starts { given: start.moves().len(), random_moves, is_winnable })
    }

    pub fn is_random(&self) -> bool {
        *self.random_moves.end() > 0
    }

    /// Takes a game back to the start, and makes random moves that do not end it. `fate` gives the agent of a
    /// position, and the winner if that is known.
    pub fn draw(
        &self,
        game: &mut Game,
        rng: &mut Rng,
        call: &Call,
        fate: impl Fn(&Position) -> Result<(Side, Option<Side>)>,
    ) -> Result<()> {
        let mut failures = 0;
        while failures < MOST_FAILURES && !call.is_off() {
            game.rewind_to(self.given)?;
            self.play_random_moves(game, rng)?;
            failures += match game.winner() {
                Some(_) => 1,
                None if !self.is_winnable => return Ok(()),
                None => match fate(game.position())? {
                    (agent, Some(winner)) if winner == agent => return Ok(()),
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

    fn play_random_moves(&self, game: &mut Game, rng: &mut Rng) -> Result<()> {
        if self.is_random() {
            let mut free: Vec<_> = game.position().free_items().collect();
            for _ in 0..rng.u32(*self.random_moves.start() as u32..=*self.random_moves.end() as u32) {
                if game.winner().is_none() {
                    game.play(free.swap_remove(rng.u32(..free.len() as u32) as usize))?;
                }
            }
        }
        Ok(())
    }
}
