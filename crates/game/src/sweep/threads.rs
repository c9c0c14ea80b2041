//! A sweep's workers on this machine: a thread for each task.

use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::cell::Cell;
use super::scheduler::Workers;
use super::task::{Attempt, Task};
use crate::base::{Error, Result, error};
use crate::solve::{Answer, Solver, Stopwatch};

const LONGEST_WAIT: Duration = Duration::from_millis(100);

type Keep = Arc<dyn Fn(Cell, &Answer) -> Result<()> + Send + Sync>;
type Ended = (Task, thread::Result<Result<Option<Attempt>>>);

/// Workers on threads. Dropping them stops their tasks.
pub struct Threads {
    solver: Solver,
    cores: usize,
    bytes: usize,
    time_limit: Option<Duration>,
    keep: Option<Keep>,
    running: BTreeMap<Cell, (Stopwatch, JoinHandle<()>)>,
    ended: (Sender<Ended>, Receiver<Ended>),
}

impl Threads {
    /// So many cores share so many bytes. The time limit is for each task.
    pub fn new(solver: Solver, cores: usize, bytes: usize, time_limit: Option<Duration>) -> Threads {
        let (running, ended) = (BTreeMap::new(), mpsc::channel());
        Threads { solver, cores: cores.max(1), bytes, time_limit, keep: None, running, ended }
    }

    /// Has `keep` store the certificate of each solved cell. It goes first, so that no row is ever without one.
    pub fn with_certificates(
        mut self,
        keep: impl Fn(Cell, &Answer) -> Result<()> + Send + Sync + 'static,
    ) -> Threads {
        self.keep = Some(Arc::new(keep));
        self
    }
}

impl<E: From<Error>> Workers<E> for Threads {
    fn capacity(&mut self) -> std::result::Result<usize, E> {
        Ok(self.cores)
    }

    fn start(&mut self, task: Task, cores: usize) -> std::result::Result<usize, E> {
        let solver = self.solver.clone().with_certificate(self.keep.is_some()).with_threads(cores);
        let solver = solver.with_memory_limit(self.bytes / self.cores * cores);
        let (stopwatch, keep, sender) = (Stopwatch::new(), self.keep.clone(), self.ended.0.clone());
        stopwatch.restart(self.time_limit);
        let timed = stopwatch.clone();
        let work = AssertUnwindSafe(move || {
            let Some((attempt, answer)) = task.run_timed(solver, &timed)? else { return Ok(None) };
            keep.zip(answer).map_or(Ok(()), |(keep, answer)| keep(task.cell, &answer)).map(|()| Some(attempt))
        });
        let thread =
            thread::Builder::new().spawn(move || drop(sender.send((task, panic::catch_unwind(work)))));
        let thread =
            thread.map_err(|error| error!(TooLarge, "cannot start a thread, so use fewer: {error}"))?;
        self.running.insert(task.cell, (stopwatch, thread));
        Ok(cores)
    }

    fn call_off(&mut self, cell: Cell) -> std::result::Result<(), E> {
        self.running[&cell].0.cancel_when(|| true);
        Ok(())
    }

    fn wait(&mut self) -> std::result::Result<Option<(Task, Option<Attempt>)>, E> {
        let Ok((task, result)) = self.ended.1.recv_timeout(LONGEST_WAIT) else { return Ok(None) };
        self.running.remove(&task.cell);
        Ok(Some((task, result.unwrap_or_else(|cause| panic::resume_unwind(cause))?)))
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        self.running.values().for_each(|(stopwatch, _)| stopwatch.cancel_when(|| true));
        std::mem::take(&mut self.running).into_values().for_each(|(_, thread)| _ = thread.join());
    }
}
