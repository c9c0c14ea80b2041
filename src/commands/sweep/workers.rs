//! Runs a sweep's tasks on all cores, and stores each result as it comes.

use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};
use std::{iter, thread};

use shannon_game::files::{Certificates, TableFile};
use shannon_game::sweep::{Attempt, Cell, Sweep, Task};

use crate::exit::{Failure, Result};
use crate::interrupt;
use crate::options::SolverOptions;
use crate::progress::Progress;

const BETWEEN_REPORTS: Duration = Duration::from_millis(250);

pub struct Workers<'a> {
    pub options: &'a SolverOptions,
    pub certificates: Option<&'a Certificates>,
}

/// A task that is out. Dropping it calls the task off.
struct Job {
    cores: usize,
    is_called_off: Arc<AtomicBool>,
}

impl Drop for Job {
    fn drop(&mut self) {
        self.is_called_off.store(true, Relaxed);
    }
}

impl Workers<'_> {
    /// Works until no task is left, or until Ctrl-C.
    pub fn run(&self, sweep: &mut Sweep, file: &mut TableFile) -> Result<()> {
        let (sender, results) = mpsc::channel();
        thread::scope(|scope| {
            let (mut jobs, progress) = (BTreeMap::<Cell, Job>::new(), Progress::default());
            loop {
                file.append(&sweep.take_rows())?;
                let free = self.options.threads() - jobs.values().map(|job| job.cores).sum::<usize>();
                let wanted = if interrupt::has_come() { 0 } else { free };
                let tasks: Vec<_> = iter::from_fn(|| sweep.next_task()).take(wanted).collect();
                for &task in &tasks {
                    // Only when tasks run short does one get several cores.
                    let (cores, is_called_off) = (free / tasks.len(), Arc::<AtomicBool>::default());
                    jobs.insert(task.cell(), Job { cores, is_called_off: is_called_off.clone() });
                    let sender = sender.clone();
                    let work = AssertUnwindSafe(move || self.attempt(task, cores, is_called_off));
                    thread::Builder::new()
                        .spawn_scoped(scope, move || drop(sender.send((task, panic::catch_unwind(work)))))
                        .map_err(|error| Failure::at("cannot start a thread, so lower --threads", error))?;
                }
                let Some(cell) = jobs.keys().next() else { return Ok(()) };
                progress.show("Sweeping", || format!("{} undecided, at {cell}", sweep.undecided()));
                let Ok((task, result)) = results.recv_timeout(BETWEEN_REPORTS) else { continue };
                jobs.remove(&task.cell());
                if let Some(attempt) = result.unwrap_or_else(|cause| panic::resume_unwind(cause))? {
                    sweep.record(task, attempt)?;
                }
                for (_, job) in jobs.iter().filter(|&(&cell, _)| !sweep.needs(cell)) {
                    job.is_called_off.store(true, Relaxed);
                }
            }
        })
    }

    /// Gives `None` for a task that was broken off, which says nothing about its time limit.
    fn attempt(&self, task: Task, cores: usize, is_called_off: Arc<AtomicBool>) -> Result<Option<Attempt>> {
        let solver = self.options.solver().with_certificate(self.certificates.is_some()).with_threads(cores);
        let solver = solver.with_memory_limit(self.options.memory_limit() / self.options.threads() * cores);
        let (started, limit) = (Instant::now(), self.options.time_limit());
        let is_broken_off = move || is_called_off.load(Relaxed) || interrupt::has_come();
        let was_broken_off = is_broken_off.clone();
        let (attempt, answer) = task
            .run(solver, move || is_broken_off() || limit.is_some_and(|limit| started.elapsed() >= limit))?;
        // The certificate goes first, so that no row is ever without one.
        if let Some((certificates, answer)) = self.certificates.zip(answer) {
            certificates.write(task.cell(), |out| answer.write_certificate(out))?;
        }
        Ok((attempt != Attempt::NeedsTime || !was_broken_off()).then_some(attempt))
    }
}
