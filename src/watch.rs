//! A solver that keeps to a time limit, heeds Ctrl-C and shows its progress.

use std::sync::{Arc, Once};
use std::time::Duration;

use shannon_game::{Annotation, Game, Grade, Solver, Stopwatch};

use crate::interrupt;
use crate::progress::{Progress, note_no_limit};

/// What the searches are for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    /// The command deals with Ctrl-C.
    Plays,
    /// Ctrl-C stops only the search once that has begun, so that the command can still answer.
    Answers,
    /// The same, with a note that nothing else will stop it.
    Unlimited,
}

pub struct Watch {
    solver: Solver,
    limit: Option<Duration>,
    stopwatch: Stopwatch,
    progress: Arc<Progress>,
}

impl Watch {
    pub fn new(solver: Solver, limit: Option<Duration>, manner: Manner) -> Watch {
        let (stopwatch, progress, first_call) = (Stopwatch::new(), Arc::<Progress>::default(), Once::new());
        stopwatch.cancel_when(interrupt::has_come);
        let (time, line) = (stopwatch.clone(), progress.clone());
        let solver = solver.with_stop(move |search| {
            if manner != Manner::Plays {
                first_call.call_once(interrupt::catch_once);
            }
            if manner == Manner::Unlimited {
                note_no_limit();
            }
            let (millions, mebibytes) = (search.positions() as f64 / 1e6, search.bytes() >> 20);
            line.show("Searching", || format!("{millions:.1} million positions, {mebibytes} MiB"));
            time.is_up()
        });
        Watch { solver, limit, stopwatch, progress }
    }

    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    /// Whether the time is up, or Ctrl-C has come.
    pub fn is_up(&self) -> bool {
        self.stopwatch.is_up()
    }

    /// Gives the whole time limit again, from now.
    pub fn restart(&self) {
        self.stopwatch.restart(self.limit);
    }

    /// Gives `work` the whole time limit, from now.
    pub fn time<T>(&self, work: impl FnOnce(&Solver) -> T) -> T {
        self.time_within(None, work)
    }

    /// The same, with another limit if there is one.
    pub fn time_within<T>(&self, limit: Option<Duration>, work: impl FnOnce(&Solver) -> T) -> T {
        self.stopwatch.restart(limit.or(self.limit));
        self.show_progress(|| work(&self.solver))
    }

    /// Shows the progress of `work`, and wipes the line after it.
    pub fn show_progress<T>(&self, work: impl FnOnce() -> T) -> T {
        self.progress.restart();
        let result = work();
        self.progress.restart();
        result
    }

    /// Grades a game within the time limit.
    pub fn review(&self, game: &Game, grace: Duration) -> shannon_game::Result<Vec<Grade>> {
        self.share_time(game, grace, Grade::Undecided, self.solver.review(game))
    }

    /// The same with what each move has overlooked, which takes longer.
    pub fn annotate(&self, game: &Game, grace: Duration) -> shannon_game::Result<Vec<Annotation>> {
        self.share_time(game, grace, Annotation::UNDECIDED, self.solver.annotate(game))
    }

    /// Each move gets a share of the time that is left: twice an even one, since later moves are easier.
    /// What takes no search goes on for the `grace`, and the rest is `undecided`.
    fn share_time<T: Clone>(
        &self,
        game: &Game,
        grace: Duration,
        undecided: T,
        mut results: impl Iterator<Item = shannon_game::Result<T>>,
    ) -> shannon_game::Result<Vec<T>> {
        let (whole, moves) = (Stopwatch::new(), game.moves().len());
        let next = |moves_left: usize| {
            let left = self.limit.map(|limit| limit.saturating_sub(whole.elapsed()));
            self.stopwatch.restart(left.map(|left| left.mul_f64(2.0 / (moves_left + 1) as f64)));
            self.progress.show_step("Reviewing", format!("move {} of {moves}", moves + 1 - moves_left));
            let is_late = self.limit.is_some_and(|limit| whole.elapsed() > limit + grace);
            if is_late || interrupt::has_come() { Some(Ok(undecided.clone())) } else { results.next() }
        };
        self.show_progress(|| (1..=moves).rev().map_while(next).collect())
    }
}
