//! The loop that shares out a sweep's tasks among workers, wherever those run.

use std::collections::BTreeMap;
use std::iter;

use super::cell::Cell;
use super::plan::Sweep;
use super::task::{Attempt, Task};
use crate::base::Error;

/// Where the tasks of [`Sweep::run`] are done, such as [`Threads`](super::Threads) or a cluster. Its errors are `E`.
pub trait Workers<E> {
    /// How many cores there are now.
    fn capacity(&mut self) -> Result<usize, E>;

    /// Starts a task on at most so many cores, and says how many it takes.
    fn start(&mut self, task: Task, cores: usize) -> Result<usize, E>;

    /// Asks that the task on a cell end early.
    fn call_off(&mut self, cell: Cell) -> Result<(), E>;

    /// Waits a moment for a task to end. One that was called off has no attempt.
    fn wait(&mut self) -> Result<Option<(Task, Option<Attempt>)>, E>;
}

impl Sweep {
    /// Works until no task is left. `go_on` is called after each result, and a few times a second: it is to
    /// [take the new rows](Sweep::take_rows), and may end the work early.
    pub fn run<E: From<Error>>(
        &mut self,
        workers: &mut dyn Workers<E>,
        mut go_on: impl FnMut(&mut Sweep) -> Result<bool, E>,
    ) -> Result<(), E> {
        let mut cores = BTreeMap::new();
        while go_on(self)? {
            let free = workers.capacity()?.saturating_sub(cores.values().sum());
            let tasks: Vec<_> = iter::from_fn(|| self.next_task()).take(free).collect();
            for &task in &tasks {
                // Only when tasks run short does one get several cores.
                let earlier = cores.insert(task.cell, workers.start(task, free / tasks.len())?);
                debug_assert!(earlier.is_none(), "a cell has one task at a time");
            }
            if cores.is_empty() {
                break;
            }
            let Some((task, attempt)) = workers.wait()? else { continue };
            cores.remove(&task.cell);
            match attempt {
                Some(attempt) => self.record(task, attempt)?,
                None => self.put_back(task),
            }
            cores.keys().filter(|&&cell| !self.needs(cell)).try_for_each(|&cell| workers.call_off(cell))?;
        }
        Ok(())
    }
}
