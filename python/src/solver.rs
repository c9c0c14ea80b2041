//! The solver, with its time limit and Ctrl-C.

use std::path::PathBuf;
use std::time::Duration;

use pyo3::prelude::*;
use shannon_game as lib;
use shannon_game::files::{Kind, OutputFile};
use shannon_game::sweep::{Task, Threads};
use shannon_game::{Annotation, Grade, Method, Move, Outcome, Picture, Side, Stopwatch};

use crate::background::{self, Call};
use crate::board::index;
use crate::error::{Failure, Result, written};
use crate::game::Game;
use crate::network::{Row, links};

/// The winner, the outcome, the method, a winning turn, the fewest turns, the reason and the certificate.
type Answer = (Word, Word, Word, Vec<usize>, Option<u32>, String, Option<String>);
/// A move's verdict, the winning moves if it is a blunder, its refutation, a missed win and an ignored threat.
type Note = (&'static str, Vec<usize>, Vec<usize>, Vec<usize>, Vec<usize>);
/// An attempt in JSON, with its certificate: plain data that can come from another machine.
pub type Report = (String, Option<String>);
/// p, and the bounds on q.
type Threshold = (u32, Option<u32>, Option<u32>);
type Word = Option<&'static str>;

#[pyclass(frozen)]
#[derive(Clone)]
pub struct Solver {
    inner: lib::Solver,
    time_limit: Option<Duration>,
    needs_certificate: bool,
    bytes: usize,
    threads: usize,
}

impl Solver {
    /// The library's solver on a stopwatch of its own.
    pub fn timed(&self) -> (lib::Solver, Stopwatch) {
        let stopwatch = Stopwatch::new();
        (self.inner.clone().with_stopwatch(&stopwatch), stopwatch)
    }

    /// The library's solver, whose clock starts now.
    pub fn started(&self, call: &Call) -> lib::Solver {
        let (solver, stopwatch) = self.timed();
        call.start(&stopwatch, self.time_limit);
        solver
    }

    /// Does `work` in the background, with a solver whose clock starts then.
    fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        game: &Game,
        work: impl FnOnce(lib::Solver, &Stopwatch, &lib::Game) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let ((solver, stopwatch), limit, game) = (self.timed(), self.time_limit, game.inner.clone());
        background::run(py, move |call| {
            call.start(&stopwatch, limit);
            work(solver, &stopwatch, &game)
        })
    }

    /// Workers for a sweep, which share this solver's threads and memory.
    pub fn workers(&self) -> Threads {
        Threads::new(self.inner.clone(), self.threads, self.bytes, self.time_limit)
    }

    pub fn time_limit(&self) -> Option<Duration> {
        self.time_limit
    }
}

fn indices<T: Copy + Into<Move>>(moves: &[T]) -> Vec<usize> {
    moves.iter().map(|&made| index(made.into())).collect()
}

/// The moves that would have won, in place of a blunder.
pub fn better_moves(grade: &Grade) -> &[Move] {
    if let Grade::Blunder(winning) = grade { winning } else { &[] }
}

fn note(annotation: &Annotation) -> Note {
    let Annotation { grade, refutation, missed_win, ignored_threat, .. } = annotation;
    (
        grade.as_str(),
        indices(better_moves(grade)),
        indices(refutation),
        indices(missed_win),
        indices(ignored_threat),
    )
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
        nodes: Option<u64>,
        bytes: usize,
        threads: usize,
        certificate: bool,
    ) -> Result<Solver> {
        if seconds.is_some_and(|seconds| seconds.is_nan() || seconds < 0.0) {
            return Err(Failure::new("time_limit: write a number of seconds, such as 60 or 0.5"));
        }
        let solver = lib::Solver::new().with_memory_limit(bytes).with_threads(threads);
        let solver = nodes.into_iter().fold(solver, lib::Solver::with_node_limit);
        let method = (method != "auto").then(|| method.parse()).transpose();
        let method = method.map_err(|error| Failure::new(format_args!("{error}, or auto")))?;
        let solver = method.into_iter().fold(solver, lib::Solver::with_method);
        Ok(Solver {
            inner: solver.with_certificate(certificate),
            // What is too long for a clock is no limit.
            time_limit: seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
            needs_certificate: certificate,
            bytes,
            threads,
        })
    }

    fn with_short_node_limit(&self) -> Solver {
        Solver { inner: self.inner.clone().with_short_node_limit(), ..*self }
    }

    fn solve(&self, py: Python<'_>, game: &Game, fastest: bool) -> Result<Answer> {
        let needs_certificate = self.needs_certificate;
        self.run(py, game, move |solver, _, game| {
            let answer =
                if fastest { solver.fastest(game.position()) } else { solver.solve(game.position()) }?;
            Ok((
                answer.winner().map(Side::as_str),
                answer.outcome().map(Outcome::as_str),
                answer.method().map(Method::as_str),
                indices(answer.turn().unwrap_or_default()),
                answer.turns(),
                answer.reason(),
                certificate(&answer, needs_certificate)?,
            ))
        })
    }

    fn moves(&self, py: Python<'_>, game: &Game) -> Result<(Vec<usize>, Vec<usize>)> {
        self.run(py, game, |solver, _, game| {
            let moves = solver.moves(game.position())?;
            Ok((indices(moves.winning()), indices(moves.undecided())))
        })
    }

    fn thresholds(&self, py: Python<'_>, game: &Game, ps: (u32, u32)) -> Result<Vec<Threshold>> {
        self.run(py, game, move |solver, _, game| {
            let rows = solver.thresholds(game.position(), ps.0..=ps.1)?;
            Ok(rows.iter().map(|row| (row.p, row.maker_up_to, row.breaker_from)).collect())
        })
    }

    /// The limits are for each move. A file for the annotated game is refused before the work begins.
    fn review(&self, py: Python<'_>, game: &Game, sgf: Option<PathBuf>) -> Result<Vec<Note>> {
        let limit = self.time_limit;
        self.run(py, game, move |solver, stopwatch, game| {
            let open = |path: PathBuf| -> Result<OutputFile> {
                written(|out| game.write_annotated(&[], out))?;
                Ok(OutputFile::new(&path, Kind::Review)?)
            };
            let file = sgf.map(open).transpose()?;
            stopwatch.restart(limit);
            let annotations = solver.annotate(game).take_while(|_| !stopwatch.is_cancelled());
            let annotations =
                annotations.inspect(|_| stopwatch.restart(limit)).collect::<lib::Result<Vec<_>>>()?;
            if let Some(file) = file.filter(|_| !stopwatch.is_cancelled()) {
                file.write(|out| game.write_annotated(&annotations, out))?;
            }
            Ok(annotations.iter().map(note).collect())
        })
    }

    fn svg(
        &self,
        py: Python<'_>,
        game: &Game,
        overlays: Vec<String>,
        candidates: Option<Vec<Row>>,
    ) -> Result<String> {
        self.run(py, game, move |solver, _, game| {
            let candidates = candidates.map(|rows| links(game.position().board(), rows)).transpose()?;
            let picture = Picture::of_game(game).with_solver(solver);
            let mut picture = candidates.as_deref().into_iter().fold(picture, Picture::with_candidates);
            for overlay in overlays {
                picture = picture.with_overlay(overlay.parse()?);
            }
            Ok(picture.svg()?)
        })
    }

    /// Tries a cell of a sweep. One that was called off has no report, as that says nothing about its time limit.
    fn attempt(&self, cell: &str, effort: u64, is_off: &Bound<'_, PyAny>) -> Result<Option<Report>> {
        let (solver, limit, needs_certificate) =
            (self.inner.clone(), self.time_limit, self.needs_certificate);
        let (task, stopwatch) = (Task::new(cell.parse()?, effort), Stopwatch::new());
        let work = move |call: Call| {
            call.start(&stopwatch, limit);
            let Some((attempt, answer)) = task.run_timed(solver, &stopwatch)? else { return Ok(None) };
            let proof = answer.map(|answer| certificate(&answer, needs_certificate)).transpose()?;
            Ok(Some((serde_json::json!(attempt).to_string(), proof.flatten())))
        };
        background::run_until(is_off.py(), || is_off.call0()?.is_truthy(), work)
    }
}
