//! Time limits and cancellation, for every front end.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Times one question after another, and tells a search when to stop. Clones share the time.
#[derive(Clone)]
pub struct Stopwatch(Arc<Mutex<State>>);

struct State {
    clock: Box<dyn Fn() -> Duration + Send>,
    is_cancelled: Box<dyn Fn() -> bool + Send>,
    started: Duration,
    limit: Option<Duration>,
    has_stopped: bool,
}

impl Default for Stopwatch {
    fn default() -> Stopwatch {
        Stopwatch::new()
    }
}

impl Stopwatch {
    /// A stopwatch on the system's clock. It runs from now, with no limit.
    pub fn new() -> Stopwatch {
        let origin = Instant::now();
        Stopwatch::with_clock(move || origin.elapsed())
    }

    /// The same on a clock that tells the time since any fixed moment, for hosts that have no system clock.
    pub fn with_clock(clock: impl Fn() -> Duration + Send + 'static) -> Stopwatch {
        let (started, clock, is_cancelled) = (clock(), Box::new(clock), Box::new(|| false));
        Stopwatch(Mutex::new(State { clock, is_cancelled, started, limit: None, has_stopped: false }).into())
    }

    /// Starts again from now, with this limit.
    pub fn restart(&self, limit: Option<Duration>) {
        let mut state = self.state();
        (state.started, state.limit, state.has_stopped) = ((state.clock)(), limit, false);
    }

    /// Has the time be up whenever `is_cancelled` holds, as after Ctrl-C. This replaces any earlier condition.
    pub fn cancel_when(&self, is_cancelled: impl Fn() -> bool + Send + 'static) {
        self.state().is_cancelled = Box::new(is_cancelled);
    }

    /// The time since the start.
    pub fn elapsed(&self) -> Duration {
        let state = self.state();
        (state.clock)().saturating_sub(state.started)
    }

    /// Whether the condition of [`Stopwatch::cancel_when`] holds.
    pub fn is_cancelled(&self) -> bool {
        (self.state().is_cancelled)()
    }

    /// Whether work should stop now.
    pub fn is_up(&self) -> bool {
        let limit = self.state().limit;
        let is_up = self.is_cancelled() || limit.is_some_and(|limit| self.elapsed() >= limit);
        self.state().has_stopped |= is_up;
        is_up
    }

    /// Whether it has told any work to stop since the start, so that more time might tell more.
    pub fn has_stopped(&self) -> bool {
        self.state().has_stopped
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
