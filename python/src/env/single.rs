//! An episode whose game Python holds, and may change between steps.

use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use shannon_game::{Grade, Side};

use super::arena::Arena;
use super::episode::Episode;
use crate::background::{self, Call};
use crate::error::{Failure, Result};
use crate::game::Game;
use crate::solver::better_moves;

/// The verdict with the winning actions, the side to move, and the winner.
type Step = (Option<(&'static str, Vec<usize>)>, &'static str, Option<&'static str>);

#[pyclass(name = "Episode")]
pub struct Single {
    arena: Py<Arena>,
    episode: Mutex<Episode>,
}

impl Single {
    fn episode(&mut self) -> &mut Episode {
        self.episode.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

#[pymethods]
impl Single {
    #[new]
    fn new(arena: Py<Arena>, seed: u64, opening: usize) -> Single {
        Single { arena, episode: Episode::new(seed, opening).into() }
    }

    #[staticmethod]
    fn begin(py: Python<'_>, arena: Py<Arena>, seed: u64) -> Result<(Single, Game)> {
        let (shared, is_quick) = (arena.clone_ref(py), arena.get().is_quick(1));
        let (episode, game) = background::run_unless(py, is_quick, move |call| {
            let mut game = shared.get().new_game();
            Ok((Episode::begin(shared.get(), &mut game, seed, &call)?, game))
        })?;
        let game = arena.get().start.continued_as(game);
        Ok((Single { arena, episode: episode.into() }, game))
    }

    /// The arguments that make it again.
    fn state(&mut self) -> (u64, usize) {
        (self.episode().seed, self.episode().opening)
    }

    fn next_seed(&mut self) -> u64 {
        self.episode().next_seed()
    }

    /// An illegal action and Ctrl-C leave the game as it was.
    fn step(&mut self, game: &mut Game, agent: &str, action: &Bound<'_, PyAny>) -> Result<Step> {
        let (py, agent) = (action.py(), agent.parse::<Side>()?);
        let shared = self.arena.clone_ref(py);
        let made = shared.get().move_meant_by(action)?;
        if game.inner.winner().is_none() && game.inner.position().to_move() != agent {
            return Err(Failure::new(format_args!("it is not {agent}'s move in env.game: call reset()")));
        }
        let grade;
        if shared.get().is_quick(1) {
            let game = Arc::make_mut(&mut game.inner);
            let before = game.moves().len();
            grade = self.episode().step(shared.get(), game, made, &Call::NEVER_OFF)?;
            py.check_signals().inspect_err(|_| drop(game.rewind_to(before)))?;
        } else {
            let (mut episode, mut copy) = (self.episode().fork(), game.inner.clone());
            (grade, *self.episode(), game.inner) = background::run(py, move |call| {
                Ok((episode.step(shared.get(), Arc::make_mut(&mut copy), made, &call)?, episode, copy))
            })?;
        }
        let plain = |grade: Grade| (grade.as_str(), self.arena.get().actions_of(better_moves(&grade)));
        Ok((
            grade.map(plain),
            game.inner.position().to_move().as_str(),
            game.inner.winner().map(Side::as_str),
        ))
    }
}
