//! A stream of puzzles, each in JSON.

use std::sync::{Arc, Mutex, PoisonError};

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
}

#[pymethods]
impl Puzzles {
    #[new]
    fn new(start: &Game, seed: u64, side: Option<&str>, solver: &Solver) -> Result<Puzzles> {
        let ((timed, stopwatch), side) = (solver.timed(), side.map(str::parse).transpose()?);
        let puzzles = lib::Puzzles::new(start.inner.position().clone(), seed)?.with_solver(timed);
        let puzzles = side.into_iter().fold(puzzles, lib::Puzzles::with_side);
        Ok(Puzzles { inner: Mutex::new(puzzles).into(), stopwatch })
    }

    /// The next puzzle, unless no more are found.
    fn draw(&self, py: Python<'_>, has_prompt: bool) -> Result<Option<String>> {
        let (puzzles, stopwatch) = (self.inner.clone(), self.stopwatch.clone());
        background::run(py, move |call| {
            let mut puzzles = puzzles.lock().unwrap_or_else(PoisonError::into_inner);
            call.start(&stopwatch, None);
            let puzzle = puzzles.next_unless(|| call.is_off());
            let line = puzzle.transpose()?.map(|puzzle| serde_json::to_string(&puzzle.fields(has_prompt)));
            line.transpose().map_err(Failure::new)
        })
    }
}
