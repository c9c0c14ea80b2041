//! A line on the terminal that says how long work is going.
//!
//! This uses `console` and not `indicatif`, which fills the row: the echo of Ctrl-C then wraps, and the line is not wiped.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, Once, PoisonError};

use console::Term;
use shannon_game::Stopwatch;

use crate::output::warn;

const REPORTS_A_SECOND: u64 = 4;

/// The line is wiped when this is dropped. Nothing is written unless standard error is a terminal.
#[derive(Default)]
pub struct Progress {
    stopwatch: Stopwatch,
    /// The number of the last report, or 0 if there is no line.
    shown: AtomicU64,
    /// How far the whole job has come, if it has steps.
    step: Mutex<Option<String>>,
}

impl Progress {
    /// Shows what the work is, the seconds so far, and `state`, once a second has passed.
    pub fn show(&self, work: &str, state: impl FnOnce() -> String) {
        let seconds = self.stopwatch.elapsed().as_secs_f64();
        let report = (seconds * REPORTS_A_SECOND as f64) as u64;
        if seconds >= 1.0 && self.shown.swap(report, Relaxed) != report {
            let step = self.step.lock().unwrap_or_else(PoisonError::into_inner).clone();
            let parts: Vec<_> = step.into_iter().chain(Some(state()).filter(|it| !it.is_empty())).collect();
            replace_line(&format!("{work}: {} s, {}", seconds as u64, parts.join(", ")));
        }
    }

    /// Shows a step, which stays in the line until the next.
    pub fn show_step(&self, work: &str, step: String) {
        *self.step.lock().unwrap_or_else(PoisonError::into_inner) = Some(step);
        self.show(work, String::new);
    }

    /// Wipes the line, and counts the seconds from now.
    pub fn restart(&self) {
        if self.shown.swap(0, Relaxed) > 0 {
            replace_line("");
        }
        *self.step.lock().unwrap_or_else(PoisonError::into_inner) = None;
        self.stopwatch.restart(None);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.restart();
    }
}

/// Says once, on a terminal, that a search will run to its end.
pub fn note_no_limit() {
    static SAID: Once = Once::new();
    SAID.call_once(|| {
        if Term::stderr().is_term() {
            warn("note: this search has no time limit; Ctrl-C stops it, and --time-limit SECONDS sets one");
        }
    });
}

fn replace_line(text: &str) {
    let terminal = Term::stderr();
    if terminal.is_term() {
        _ = terminal.clear_line().and_then(|()| terminal.write_str(text));
    }
}
