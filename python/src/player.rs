//! The library's player, timed afresh for each move.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use pyo3::prelude::*;
use shannon_game as lib;
use shannon_game::Stopwatch;

use crate::background;
use crate::board::index;
use crate::error::Result;
use crate::game::Game;
use crate::solver::Solver;

#[pyclass(frozen)]
pub struct Player {
    /// After Ctrl-C the last move may still be thought about, and the next one waits for that.
    inner: Arc<Mutex<lib::Player>>,
    stopwatch: Option<Stopwatch>,
    time_limit: Option<Duration>,
}

#[pymethods]
impl Player {
    #[new]
    fn new(strategy: &str, seed: u64, slip_rate: f64, solver: Option<&Solver>) -> Result<Player> {
        let player =
            lib::Player::new().with_strategy(strategy.parse()?).with_seed(seed).with_slip_rate(slip_rate);
        let time_limit = solver.and_then(Solver::time_limit);
        let (solver, stopwatch) = solver.map(Solver::timed).unzip();
        Ok(Player {
            inner: Mutex::new(solver.into_iter().fold(player, lib::Player::with_solver)).into(),
            stopwatch,
            time_limit,
        })
    }

    /// The move, and whether it is proved.
    fn choose(&self, py: Python<'_>, game: &Game) -> Result<(usize, bool)> {
        let (player, game) = (self.inner.clone(), game.inner.clone());
        let (stopwatch, limit) = (self.stopwatch.clone(), self.time_limit);
        background::run(py, move |call| {
            let mut player = player.lock().unwrap_or_else(PoisonError::into_inner);
            stopwatch.inspect(|stopwatch| call.start(stopwatch, limit));
            Ok(player
                .choose(&game, game.position().to_move())
                .map(|made| (index(made), player.is_proved()))?)
        })
    }
}
