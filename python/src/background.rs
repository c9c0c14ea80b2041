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
#[derive(Clone, Default)]
pub struct Call(Arc<AtomicBool>);

impl Call {
    pub fn is_off(&self) -> bool {
        self.0.load(Relaxed)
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

/// Once `is_off` says so, the work is told to stop, and is waited for.
pub fn run_until<T: Send + 'static>(
    py: Python<'_>,
    is_off: impl Fn() -> PyResult<bool>,
    work: impl FnOnce(Call) -> Result<T> + Send + 'static,
) -> Result<T> {
    let (call, (sender, mut receiver)) = (Call::default(), mpsc::channel());
    let shared = call.clone();
    let worker =
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || drop(sender.send(work(shared))));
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
                call.0.fetch_or(!matches!(look, Ok(false)), Relaxed);
                look?;
            }
        }
    }
}
