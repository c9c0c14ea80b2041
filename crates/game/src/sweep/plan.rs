//! Which cell to try next: iterative deepening over all cells, in effort.
//!
//! Nobody knows beforehand which cells are easy. So all are tried without search, then with a short search,
//! and so on with ever more effort, the smallest boards first. Each win settles all that follows from it.

use std::collections::BTreeSet;
use std::mem;
use std::time::Duration;

use super::cell::Cell;
use super::region::Region;
use super::stored::write_row;
use super::table::{Row, Table};
use super::task::{Attempt, Task};
use crate::base::{Result, bail};

/// The positions in a cell's first search, and how many times more each further one gets.
const FIRST_EFFORT: u64 = 2000;
const GROWTH: u64 = 32;
/// A small part of what a search gets through, so that the short searches add little to the time limit.
const SHORT_POSITIONS_A_SECOND: f64 = 40_000.0;

/// The plan for filling in a [`Region`] of a [`Table`].
#[derive(Clone, Debug)]
pub struct Sweep {
    table: Table,
    seconds: Option<f64>,
    /// The cells of the region that have no winner.
    open: BTreeSet<Cell>,
    /// The tasks that are not yet handed out, by effort and then by edges.
    queue: BTreeSet<(u64, u64, Cell)>,
    /// The cells whose try without search is queued or out. All else waits for them.
    before_search: BTreeSet<Cell>,
    /// Solved cells that are solved again for their certificates.
    uncertified: BTreeSet<Cell>,
    new_rows: String,
}

impl Sweep {
    /// Plans the cells of `region` that `table` leaves open, but not those that have already had
    /// `time_limit`, which is for each cell. The caller keeps the time.
    pub fn new(region: &Region, table: Table, time_limit: Option<Duration>) -> Result<Sweep> {
        table.check_family(region.trend)?;
        let seconds = time_limit.map(|limit| limit.as_nanos() as f64 / 1e9);
        let open: BTreeSet<_> = region.cells().filter(|&cell| table.winner(cell).is_none()).collect();
        let has_had_time = |cell: &Cell| match (table.rows.get(cell), seconds) {
            (Some(&Row::Undecided(Some(tried))), Some(seconds)) => tried >= seconds,
            _ => false,
        };
        let before_search: BTreeSet<_> = open.iter().copied().filter(|cell| !has_had_time(cell)).collect();
        let queue = before_search.iter().map(|&cell| entry(cell, 0)).collect();
        let (uncertified, new_rows) = Default::default();
        let mut sweep = Sweep { table, seconds, open, queue, before_search, uncertified, new_rows };
        if sweep.before_search.is_empty() {
            sweep.infer(|_| true);
        }
        Ok(sweep)
    }

    /// Plans a solved cell once more, because its certificate is wanted. Its row stands meanwhile.
    pub(crate) fn solve_again(&mut self, cell: Cell) {
        if matches!(self.table.rows.get(&cell), Some(Row::Solved(..))) && self.uncertified.insert(cell) {
            self.before_search.insert(cell);
            self.queue.insert(entry(cell, 0));
        }
    }

    /// The easiest task that is left. With `None`, the sweep is over unless tasks are still out.
    pub fn next_task(&mut self) -> Option<Task> {
        while let Some(&(effort, _, cell)) = self.queue.first() {
            if effort > 0 && !self.before_search.is_empty() {
                break;
            }
            self.queue.pop_first();
            if self.needs(cell) {
                return Some(Task { cell, effort });
            }
        }
        None
    }

    /// Whether work on `cell` is still of use. It stops being so when the cell follows from another.
    pub(super) fn needs(&self, cell: Cell) -> bool {
        self.open.contains(&cell) || self.uncertified.contains(&cell)
    }

    /// Queues a task again that was called off.
    pub(super) fn put_back(&mut self, task: Task) {
        self.queue.insert(entry(task.cell, task.effort));
    }

    /// Takes in how a task came out. It is an error if that contradicts the table.
    pub fn record(&mut self, Task { cell, effort }: Task, attempt: Attempt) -> Result<()> {
        match attempt {
            Attempt::Won(winner, method) => {
                self.add(cell, Row::Solved(winner, method))?;
                if self.uncertified.remove(&cell) {
                    self.table.rows.insert(cell, Row::Solved(winner, method));
                }
                if self.before_search.is_empty() {
                    self.infer(|other| cell.carries_over(winner, other));
                }
            }
            Attempt::NeedsEffort if effort == u64::MAX => {
                bail!("{cell} cannot need more effort: it had all there is");
            }
            Attempt::NeedsEffort => drop(self.queue.insert(entry(cell, self.effort_after(effort)))),
            Attempt::NeedsTime => self.add(cell, Row::Undecided(self.seconds))?,
            Attempt::OutOfReach => self.add(cell, Row::Undecided(None))?,
        }
        if self.before_search.remove(&cell) && self.before_search.is_empty() {
            self.infer(|_| true);
        }
        Ok(())
    }

    /// The lines to append to the table's CSV since the last call. No cell gets two lines with a winner.
    pub fn take_rows(&mut self) -> String {
        mem::take(&mut self.new_rows)
    }

    /// How many cells of the region have no winner.
    pub fn undecided(&self) -> usize {
        self.open.len()
    }

    /// All that is known so far, inside the region and outside it.
    pub fn table(&self) -> &Table {
        &self.table
    }

    fn effort_after(&self, effort: u64) -> u64 {
        let next = effort.saturating_mul(GROWTH).max(FIRST_EFFORT);
        let is_short = self.seconds.is_none_or(|seconds| next as f64 <= seconds * SHORT_POSITIONS_A_SECOND);
        if is_short { next } else { u64::MAX }
    }

    fn add(&mut self, cell: Cell, row: Row) -> Result<()> {
        let was_open = self.table.winner(cell).is_none();
        if self.table.insert(cell, row)? && was_open {
            write_row(&mut self.new_rows, cell, row);
        }
        if row.winner().is_some() {
            self.open.remove(&cell);
        }
        debug_assert!(row.winner().is_none_or(|winner| self.table.winner(cell) == Some(winner)));
        Ok(())
    }

    /// Settles the open cells that follow from the table, among those that `may_follow`.
    fn infer(&mut self, may_follow: impl Fn(&Cell) -> bool) {
        self.open.retain(|&cell| {
            let follows = may_follow(&cell) && self.table.infer(cell);
            if follows {
                write_row(&mut self.new_rows, cell, self.table.rows[&cell]);
            }
            !follows
        });
    }
}

fn entry(cell: Cell, effort: u64) -> (u64, u64, Cell) {
    (effort, cell.edge_count(), cell)
}
