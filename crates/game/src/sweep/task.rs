//! One try at one cell. Tasks and attempts are plain data, so they can travel to other machines.

use std::sync::{Arc, OnceLock};

use super::cell::Cell;
use crate::base::{Error, Result};
use crate::model::Side;
use crate::solve::{Answer, Method, Plan, Solver, Stopwatch};

/// A cell, and how hard to try it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Task {
    pub(super) cell: Cell,
    pub(super) effort: u64,
}

/// How a task came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Attempt {
    /// This side wins, as this method shows.
    Won(Side, Method),
    /// The task's effort was not enough.
    NeedsEffort,
    /// The time limit was not enough.
    NeedsTime,
    /// More time would not help: memory ran out, or the board is too large to search and no minor is won.
    OutOfReach,
}

impl Task {
    /// Puts a task together again from its [`cell`](Task::cell) and [`effort`](Task::effort).
    pub fn new(cell: Cell, effort: u64) -> Task {
        Task { cell, effort }
    }

    /// The cell to settle.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// About how many positions the search may look at. With 0 there is no search.
    pub fn effort(&self) -> u64 {
        self.effort
    }

    /// Tries the cell, until `is_late` says that its time is up; that replaces the solver's stop callback.
    /// The answer, if there is one, can write the certificate.
    pub fn run(
        &self,
        solver: Solver,
        is_late: impl Fn() -> bool + Send + Sync + 'static,
    ) -> Result<(Attempt, Option<Answer>)> {
        let (position, effort) = (self.cell.position()?, self.effort);
        let in_cell = |error: Error| error.within(&self.cell.to_string());
        if effort == 0
            && matches!(solver.plan(&position, solver.purpose(), None).map_err(in_cell)?, Plan::Search(_))
        {
            return Ok((Attempt::NeedsEffort, None));
        }
        let lack = Arc::new(OnceLock::new());
        let noted = lack.clone();
        let solver = solver.with_stop(move |progress| {
            let lack = if is_late() {
                Some(Attempt::NeedsTime)
            } else {
                (progress.positions() >= effort).then_some(Attempt::NeedsEffort)
            };
            lack.map(|lack| noted.set(lack)).is_some()
        });
        let answer = solver.solve(&position).map_err(in_cell)?;
        Ok(match answer.winner().zip(answer.method()) {
            Some((winner, method)) => (Attempt::Won(winner, method), Some(answer)),
            None => (lack.get().copied().unwrap_or(Attempt::OutOfReach), None),
        })
    }

    /// The same within the stopwatch's time. A task that is cancelled gives nothing, as that says nothing of its limit.
    pub fn run_timed(
        &self,
        solver: Solver,
        stopwatch: &Stopwatch,
    ) -> Result<Option<(Attempt, Option<Answer>)>> {
        let timed = stopwatch.clone();
        let (attempt, answer) = self.run(solver, move || timed.is_up())?;
        Ok((attempt != Attempt::NeedsTime || !stopwatch.is_cancelled()).then_some((attempt, answer)))
    }
}
