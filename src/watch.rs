//! Tells a search when to stop, and shows on a terminal how it is going.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use shannon_game::{Game, Grade, Progress, Solver};

use crate::interrupt;

/// A search that ends sooner shows no progress.
const FIRST_REPORT: Duration = Duration::from_millis(1500);
const BETWEEN_REPORTS: Duration = Duration::from_millis(250);

/// A solver with a stopwatch. Clones share the stopwatch.
#[derive(Clone)]
pub struct Watch {
    solver: Solver,
    limit: Option<Duration>,
    state: Arc<Mutex<State>>,
}

struct State {
    started: Instant,
    /// The time since the start at which to stop.
    allowed: Option<Duration>,
    /// The time since the start at which to report, if there is a terminal to report to.
    next_report: Option<Duration>,
    shown_width: usize,
    catches_interrupt: bool,
}

impl Watch {
    pub fn new(solver: Solver, limit: Option<Duration>) -> Watch {
        let state = Arc::new(Mutex::new(State::new(limit)));
        let shared = state.clone();
        Watch { solver: solver.with_stop(move |progress| lock(&shared).should_stop(progress)), limit, state }
    }

    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    /// Gives `work` the whole time limit, from now.
    pub fn time<T>(&self, work: impl FnOnce(&Solver) -> T) -> T {
        self.time_within(None, work)
    }

    /// The same, with another limit if there is one.
    pub fn time_within<T>(&self, limit: Option<Duration>, work: impl FnOnce(&Solver) -> T) -> T {
        let catches_interrupt = lock(&self.state).catches_interrupt;
        *lock(&self.state) = State { catches_interrupt, ..State::new(limit.or(self.limit)) };
        let result = work(&self.solver);
        lock(&self.state).show("");
        result
    }

    /// Once a search has begun, Ctrl-C will stop only the search, so that the command can still answer.
    pub fn catching_interrupt(self) -> Watch {
        lock(&self.state).catches_interrupt = true;
        self
    }

    /// Reviews a game within the time limit. Each move gets a share of what is left: twice an even one,
    /// since later moves are easier.
    pub fn review(&self, game: &Game) -> shannon_game::Result<Vec<Grade>> {
        self.time(|solver| {
            let mut grades = solver.review(game);
            let next = |moves_left: usize| {
                let spent = lock(&self.state).started.elapsed();
                let share =
                    |limit: Duration| limit.saturating_sub(spent).mul_f64(2.0 / (moves_left + 1) as f64);
                lock(&self.state).allowed = self.limit.map(|limit| spent + share(limit));
                if interrupt::has_come() { Some(Ok(Grade::Undecided)) } else { grades.next() }
            };
            (1..=game.moves().len()).rev().map_while(next).collect()
        })
    }
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

impl State {
    fn new(allowed: Option<Duration>) -> State {
        let next_report = io::stderr().is_terminal().then_some(FIRST_REPORT);
        State { started: Instant::now(), allowed, next_report, shown_width: 0, catches_interrupt: false }
    }

    fn should_stop(&mut self, progress: Progress) -> bool {
        if std::mem::take(&mut self.catches_interrupt) {
            interrupt::catch_once();
        }
        let spent = self.started.elapsed();
        if self.next_report.is_some_and(|due| spent >= due) {
            self.next_report = Some(spent + BETWEEN_REPORTS);
            let (millions, mebibytes) = (progress.positions() as f64 / 1e6, progress.bytes() >> 20);
            self.show(&format!(
                "Searching: {} s, {millions:.1} million positions, {mebibytes} MiB",
                spent.as_secs()
            ));
        }
        interrupt::has_come() || self.allowed.is_some_and(|allowed| spent >= allowed)
    }

    /// Replaces the line of progress.
    fn show(&mut self, line: &str) {
        let width = std::mem::replace(&mut self.shown_width, line.len());
        if width + line.len() > 0 {
            let _ = write!(io::stderr(), "\r{line:width$}\r");
        }
    }
}
