//! The library's player, timed afresh for each move.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use pyo3::prelude::*;
use shannon_game as lib;
use shannon_game::{Level, Move, Side, Stopwatch, Strategy};

use crate::background::{self, Call};
use crate::board::index;
use crate::error::Result;
use crate::game::Game;
use crate::solver::Solver;

/// How an engine plays, whatever its seed.
#[derive(Clone)]
pub struct Style {
    strategy: Strategy,
    slip_rate: f64,
    level: Level,
    is_varied: bool,
    solver: Solver,
}

impl Style {
    pub fn is_random(&self) -> bool {
        self.slip_rate >= 1.0
    }
}

pub struct Engine {
    player: lib::Player,
    stopwatch: Stopwatch,
    time_limit: Option<Duration>,
}

impl Engine {
    pub fn new(style: &Style, seed: u64) -> Engine {
        let (solver, stopwatch) = style.solver.timed();
        let player = lib::Player::new().with_strategy(style.strategy).with_solver(solver).with_seed(seed);
        let player =
            player.with_slip_rate(style.slip_rate).with_level(style.level).with_variety(style.is_varied);
        Engine { player, stopwatch, time_limit: style.solver.time_limit() }
    }

    pub fn choose(&mut self, game: &lib::Game, side: Side, call: &Call) -> Result<Move> {
        call.start(&self.stopwatch, self.time_limit);
        Ok(self.player.choose(game, side)?)
    }
}

#[pyclass(frozen)]
pub struct Player {
    pub style: Style,
    /// After Ctrl-C the last move may still be thought about, and the next one waits for that.
    engine: Arc<Mutex<Engine>>,
}

#[pymethods]
impl Player {
    #[new]
    fn new(
        strategy: &str,
        seed: u64,
        slip_rate: f64,
        level: &str,
        is_varied: bool,
        solver: &Solver,
    ) -> Result<Player> {
        let style = Style {
            strategy: strategy.parse()?,
            slip_rate,
            level: level.parse()?,
            is_varied,
            solver: solver.clone(),
        };
        Ok(Player { engine: Mutex::new(Engine::new(&style, seed)).into(), style })
    }

    /// The move, and whether it is proved.
    fn choose(&self, py: Python<'_>, game: &Game) -> Result<(usize, bool)> {
        let (engine, game) = (self.engine.clone(), game.inner.clone());
        background::run(py, move |call| {
            let mut engine = engine.lock().unwrap_or_else(PoisonError::into_inner);
            let made = engine.choose(&game, game.position().to_move(), &call)?;
            Ok((index(made), engine.player.is_proved()))
        })
    }
}
