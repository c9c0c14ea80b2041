//! A sweep's plan and its files. Python brings the workers.

use std::io::Write;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError, mpsc};

use pyo3::prelude::*;
use shannon_game::files::{Certificates, TableFile};
use shannon_game::sweep::{self as lib, Region, Task};

use crate::error::{Failure, Result};
use crate::report::Report;
use crate::solver::Solver;

#[pyclass]
pub struct Sweep {
    region: Region,
    plan: lib::Sweep,
    /// Gone, and so unlocked, once the sweep is finished.
    file: Option<TableFile>,
    certificates: Option<Certificates>,
    notes: Mutex<mpsc::Receiver<String>>,
}

impl Sweep {
    fn store_rows(&mut self) -> Result<()> {
        let file = self.file.as_mut().ok_or_else(|| Failure::new("the sweep is finished"))?;
        Ok(file.append(&self.plan.take_rows())?)
    }
}

#[pymethods]
impl Sweep {
    #[new]
    #[expect(clippy::too_many_arguments, reason = "they are the arguments of Python's `sweep`")]
    fn new(
        py: Python<'_>,
        family: &str,
        ranges: [(u32, u32); 4],
        first: Option<&str>,
        shard: (u32, u32),
        out: PathBuf,
        certificates: Option<PathBuf>,
        solver: &Solver,
    ) -> Result<Sweep> {
        py.detach(|| {
            let (ranges, first) =
                (ranges.map(|(start, end)| start..=end), first.map(str::parse).transpose()?);
            let region = Region::new(family, ranges, first)?.with_shard(shard.0, shard.1)?;
            let (sender, notes) = mpsc::channel();
            let (mut file, table) = TableFile::open(&out, move |note| drop(sender.send(note)))?;
            let certificates = certificates.as_deref().map(Certificates::new).transpose()?;
            let plan = file.resume(&table, &region, solver.time_limit(), certificates.as_ref())?;
            let mut sweep = Sweep { region, plan, file: Some(file), certificates, notes: notes.into() };
            sweep.store_rows().map(|()| sweep)
        })
    }

    fn next_task(&mut self) -> Option<(String, u64)> {
        self.plan.next_task().map(|task| (task.cell().to_string(), task.effort()))
    }

    fn needs(&self, cell: &str) -> Result<bool> {
        Ok(self.plan.needs(cell.parse()?))
    }

    fn record(&mut self, py: Python<'_>, cell: &str, effort: u64, report: Report) -> Result<()> {
        py.detach(|| {
            let cell = cell.parse()?;
            // The certificate goes first, so that no row is ever without one.
            if let (Some(folder), Some(text)) = (&self.certificates, &report.1) {
                folder.write(cell, |out| out.write_all(text.as_bytes()))?;
            }
            self.plan.record(Task::new(cell, effort), report.attempt()?)?;
            self.store_rows()
        })
    }

    fn finish(&mut self, py: Python<'_>) -> Result<()> {
        let Some(file) = self.file.take() else { return Ok(()) };
        Ok(py.detach(|| file.finish(self.plan.table(), &self.region, self.certificates.as_ref()))?)
    }

    fn take_notes(&mut self) -> Vec<String> {
        self.notes.get_mut().unwrap_or_else(PoisonError::into_inner).try_iter().collect()
    }

    /// The names of the region's cells, then the whole table as CSV, then the region as SVG and as LaTeX.
    fn results(&self, py: Python<'_>) -> (Vec<String>, String, String, String) {
        let (table, region) = (self.plan.table(), &self.region);
        let cells = || region.cells().map(|cell| cell.to_string()).collect();
        py.detach(|| (cells(), table.to_csv(), table.to_svg(region), table.to_latex(region)))
    }
}
