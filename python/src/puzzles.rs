//! A stream of puzzles, each in JSON.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use pyo3::prelude::*;
use shannon_game::{Stopwatch, puzzles as lib};

use crate::background;
use crate::error::{Failure, Result};
use crate::game::Game;
use crate::solver::Solver;

#[pyclass(frozen)]
pub struct Puzzles {
    inner: Arc<Mutex<lib::Puzzles>>,
    stopwatch: Stopwatch,
    time_limit: Option<Duration>,
}

#[pymethods]
impl Puzzles {
    #[new]
    fn new(start: &Game, seed: u64, side: Option<&str>, solver: &Solver) -> Result<Puzzles> {
        let ((timed, stopwatch), side) = (solver.timed(), side.map(str::parse).transpose()?);
        let puzzles = lib::Puzzles::new(start.inner.position().clone(), seed)?.with_solver(timed);
        let puzzles = side.into_iter().fold(puzzles, lib::Puzzles::with_side);
        Ok(Puzzles { inner: Mutex::new(puzzles).into(), stopwatch, time_limit: solver.time_limit() })
    }

    /// The next puzzle, unless no more are found. The time limit is for each draw.
    fn draw(&self, py: Python<'_>, has_prompt: bool) -> Result<Option<String>> {
        let (puzzles, stopwatch, limit) = (self.inner.clone(), self.stopwatch.clone(), self.time_limit);
        background::run(py, move |call| {
            let puzzle = puzzles.lock().unwrap_or_else(PoisonError::into_inner).next_unless(|| {
                call.start(&stopwatch, limit);
                call.is_off()
            });
            let line = puzzle.transpose()?.map(|puzzle| serde_json::to_string(&puzzle.fields(has_prompt)));
            line.transpose().map_err(Failure::new)
        })
    }
}
