//! The solver, with a clock and an ear for Ctrl-C.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use shannon_game::sweep::{Attempt, Task};
use shannon_game::{self as lib, Grade, Item, Method, Outcome, Picture, Side};

use crate::background::{self, Call};
use crate::error::{Failure, Result, written};
use crate::game::Game;
use crate::sweep::Report;

/// The winner, the outcome, the method, a winning move, the reason and the certificate.
type Answer = (Word, Word, Word, Option<usize>, String, Option<String>);
type Word = Option<&'static str>;

#[pyclass(frozen)]
pub struct Solver {
    inner: lib::Solver,
    time_limit: Option<Duration>,
    needs_certificate: bool,
}

/// Stops a solver's search when its time is up, or when the call that it serves is off.
#[derive(Clone)]
pub struct Watch {
    limit: Option<Duration>,
    state: Arc<Mutex<(Instant, Call)>>,
}

impl Watch {
    /// Gives the whole time limit again, from now.
    pub fn restart(&self, call: &Call) {
        *self.state.lock().unwrap_or_else(PoisonError::into_inner) = (Instant::now(), call.clone());
    }

    fn should_stop(&self) -> bool {
        let (started, call) = &*self.state.lock().unwrap_or_else(PoisonError::into_inner);
        call.is_off() || self.limit.is_some_and(|limit| started.elapsed() >= limit)
    }
}

impl Solver {
    pub fn watched(&self) -> (lib::Solver, Watch) {
        let watch =
            Watch { limit: self.time_limit, state: Mutex::new((Instant::now(), Call::default())).into() };
        let shared = watch.clone();
        (self.inner.clone().with_stop(move |_| shared.should_stop()), watch)
    }

    /// Does `work` in the background, with a solver whose clock starts then.
    fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        game: &Game,
        work: impl FnOnce(lib::Solver, &lib::Game) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let ((solver, watch), game) = (self.watched(), game.inner.clone());
        background::run(py, move |call| {
            watch.restart(&call);
            work(solver, &game)
        })
    }

    pub fn time_limit(&self) -> Option<Duration> {
        self.time_limit
    }
}

fn indices(items: &[Item]) -> Vec<usize> {
    items.iter().map(|item| item.index()).collect()
}

fn certificate(answer: &lib::Answer, is_needed: bool) -> Result<Option<String>> {
    (is_needed && answer.winner().is_some()).then(|| written(|out| answer.write_certificate(out))).transpose()
}

#[pymethods]
impl Solver {
    #[new]
    fn new(
        method: &str,
        seconds: Option<f64>,
        bytes: usize,
        threads: usize,
        certificate: bool,
    ) -> Result<Solver> {
        if seconds.is_some_and(|seconds| seconds.is_nan() || seconds < 0.0) {
            return Err(Failure::new("time_limit: write a number of seconds, such as 60 or 0.5"));
        }
        let solver = lib::Solver::new().with_memory_limit(bytes).with_threads(threads);
        let solver = if method == "auto" { solver } else { solver.with_method(method.parse()?) };
        Ok(Solver {
            inner: solver.with_certificate(certificate),
            // What is too long for a clock is no limit.
            time_limit: seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
            needs_certificate: certificate,
        })
    }

    fn solve(&self, py: Python<'_>, game: &Game) -> Result<Answer> {
        let needs_certificate = self.needs_certificate;
        self.run(py, game, move |solver, game| {
            let answer = solver.solve(game.position())?;
            Ok((
                answer.winner().map(Side::as_str),
                answer.outcome().map(Outcome::as_str),
                answer.method().map(Method::as_str),
                answer.winning_move().map(Item::index),
                answer.reason(),
                certificate(&answer, needs_certificate)?,
            ))
        })
    }

    fn moves(&self, py: Python<'_>, game: &Game) -> Result<(Vec<usize>, Vec<usize>)> {
        self.run(py, game, |solver, game| {
            let moves = solver.moves(game.position())?;
            Ok((indices(moves.winning()), indices(moves.undecided())))
        })
    }

    /// Each move's verdict, with the winning moves if it is a blunder. The time limit is for each.
    fn review(&self, py: Python<'_>, game: &Game) -> Result<Vec<(&'static str, Vec<usize>)>> {
        let ((solver, watch), game) = (self.watched(), game.inner.clone());
        background::run(py, move |call| {
            watch.restart(&call);
            let grades =
                solver.review(&game).take_while(|_| !call.is_off()).inspect(|_| watch.restart(&call));
            let plain = |grade: Grade| match &grade {
                Grade::Blunder(winning) => (grade.as_str(), indices(winning)),
                _ => (grade.as_str(), Vec::new()),
            };
            grades.map(|grade| Ok(plain(grade?))).collect()
        })
    }

    fn svg(&self, py: Python<'_>, game: &Game, overlays: Vec<String>) -> Result<String> {
        self.run(py, game, move |solver, game| {
            let mut picture = Picture::of_game(game).with_solver(solver);
            for overlay in overlays {
                picture = picture.with_overlay(overlay.parse()?);
            }
            Ok(picture.svg()?)
        })
    }

    /// Tries a cell of a sweep. One that was called off has no report, as that says nothing about its time limit.
    fn attempt(&self, cell: &str, effort: u64, is_off: &Bound<'_, PyAny>) -> Result<Option<Report>> {
        let ((solver, watch), needs_certificate) = (self.watched(), self.needs_certificate);
        let task = Task::new(cell.parse()?, effort);
        let work = move |call: Call| {
            watch.restart(&call);
            let (attempt, answer) = task.run(solver, move || watch.should_stop())?;
            if attempt == Attempt::NeedsTime && call.is_off() {
                return Ok(None);
            }
            let proof = answer.map(|answer| certificate(&answer, needs_certificate)).transpose()?;
            Ok(Some(Report::new(attempt, proof.flatten())))
        };
        background::run_until(is_off.py(), || is_off.call0()?.is_truthy(), work)
    }
}
