//! A line on the terminal that says how long work is going.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use shannon_game::Stopwatch;

/// Work that ends sooner shows nothing.
const FIRST_REPORT: Duration = Duration::from_secs(1);
const REPORTS_A_SECOND: u8 = 4;

/// The line is wiped when this is dropped. Nothing is written unless standard error is a terminal.
#[derive(Default)]
pub struct Progress {
    stopwatch: Stopwatch,
    line: Mutex<Option<ProgressBar>>,
}

impl Progress {
    /// Shows what the work is, the seconds so far, and `state`.
    pub fn show(&self, work: &str, state: impl FnOnce() -> String) {
        let spent = self.stopwatch.elapsed();
        if spent >= FIRST_REPORT {
            let mut line = self.line();
            let line = line.get_or_insert_with(|| {
                ProgressBar::with_draw_target(None, ProgressDrawTarget::stderr_with_hz(REPORTS_A_SECOND))
                    .with_style(ProgressStyle::with_template("{msg}").expect("the template is valid"))
                    .with_finish(ProgressFinish::AndClear)
            });
            if !line.is_hidden() {
                line.set_message(format!("{work}: {} s, {}", spent.as_secs(), state()));
            }
        }
    }

    /// Wipes the line, and counts the seconds from now.
    pub fn restart(&self) {
        *self.line() = None;
        self.stopwatch.restart(None);
    }

    fn line(&self) -> MutexGuard<'_, Option<ProgressBar>> {
        self.line.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
