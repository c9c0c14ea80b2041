//! Long calls. Each runs on a thread of its own, while the caller waits without the GIL and looks out for Ctrl-C.
//!
//! So Ctrl-C returns at once, even from work that never asks whether to stop, such as reading a file.
//! Such work is near-linear, and is left to end by itself.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use pyo3::prelude::*;
use shannon_game::Stopwatch;

use crate::error::Result;

const BETWEEN_LOOKS: Duration = Duration::from_millis(50);
/// What the command line's main thread has.
const STACK_BYTES: usize = 8 << 20;

/// Tells the work that its result is no longer wanted.
#[derive(Clone)]
pub struct Call(Option<Arc<AtomicBool>>);

impl Call {
    /// For work that is too short to be worth stopping.
    pub const NEVER_OFF: Call = Call(None);

    pub fn is_off(&self) -> bool {
        self.0.as_ref().is_some_and(|is_off| is_off.load(Relaxed))
    }

    /// Restarts a stopwatch, whose time is then also up once this call is off.
    pub fn start(&self, stopwatch: &Stopwatch, limit: Option<Duration>) {
        let call = self.clone();
        stopwatch.cancel_when(move || call.is_off());
        stopwatch.restart(limit);
    }
}

pub fn run<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(Call) -> Result<T> + Send + 'static,
) -> Result<T> {
    run_until(py, || Ok(false), work)
}

/// Starting a thread would take longer than work that `is_quick`.
pub fn run_unless<T: Send + 'static>(
    py: Python<'_>,
    is_quick: bool,
    work: impl FnOnce(Call) -> Result<T> + Send + 'static,
) -> Result<T> {
    if is_quick { work(Call::NEVER_OFF) } else { run(py, work) }
}

/// Once `is_off` says so, the work is told to stop, and is waited for.
pub fn run_until<T: Send + 'static>(
    py: Python<'_>,
    is_off: impl Fn() -> PyResult<bool>,
    work: impl FnOnce(Call) -> Result<T> + Send + 'static,
) -> Result<T> {
    let (is_called_off, (sender, mut receiver)) = (Arc::<AtomicBool>::default(), mpsc::channel());
    let call = Call(Some(is_called_off.clone()));
    let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || drop(sender.send(work(call))));
    let worker = worker.map_err(PyErr::from)?;
    loop {
        let receiver = &mut receiver;
        match py.detach(move || receiver.recv_timeout(BETWEEN_LOOKS)) {
            Ok(result) => return result,
            Err(RecvTimeoutError::Disconnected) => {
                panic::resume_unwind(worker.join().expect_err("only a panic sends no result"))
            }
            Err(RecvTimeoutError::Timeout) => {
                let look = py.check_signals().and_then(|()| is_off());
                is_called_off.fetch_or(!matches!(look, Ok(false)), Relaxed);
                look?;
            }
        }
    }
}
