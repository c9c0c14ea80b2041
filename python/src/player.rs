//! The library's player, timed afresh for each move.

use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use shannon_game::{self as lib};

use crate::background;
use crate::error::Result;
use crate::game::Game;
use crate::solver::{Solver, Watch};

#[pyclass(frozen)]
pub struct Player {
    /// After Ctrl-C the last move may still be thought about, and the next one waits for that.
    inner: Arc<Mutex<lib::Player>>,
    watch: Option<Watch>,
}

#[pymethods]
impl Player {
    #[new]
    fn new(strategy: &str, seed: u64, slip_rate: f64, solver: Option<&Solver>) -> Result<Player> {
        let player =
            lib::Player::new().with_strategy(strategy.parse()?).with_seed(seed).with_slip_rate(slip_rate);
        let (solver, watch) = solver.map(Solver::watched).unzip();
        Ok(Player {
            inner: Mutex::new(solver.into_iter().fold(player, lib::Player::with_solver)).into(),
            watch,
        })
    }

    /// The move, and whether it is proved.
    fn choose(&self, py: Python<'_>, game: &Game) -> Result<(usize, bool)> {
        let (player, watch, game) = (self.inner.clone(), self.watch.clone(), game.inner.clone());
        background::run(py, move |call| {
            let mut player = player.lock().unwrap_or_else(PoisonError::into_inner);
            watch.inspect(|watch| watch.restart(&call));
            Ok(player
                .choose(&game, game.position().to_move())
                .map(|item| (item.index(), player.is_proved()))?)
        })
    }
}
