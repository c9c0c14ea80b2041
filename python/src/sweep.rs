//! A sweep's plan and its files. The workers are threads, or a cluster that Python brings.

use std::io::Write;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError, mpsc};

use pyo3::prelude::*;
use shannon_game::files::{Certificates, TableFile};
use shannon_game::sweep::{self as lib, Attempt, Cell, Region, Task, Workers};

use crate::error::{Failure, Result};
use crate::solver::{Report, Solver};

#[pyclass]
pub struct Sweep {
    region: Region,
    plan: lib::Sweep,
    /// Gone, and so unlocked, once the sweep is finished.
    file: Option<TableFile>,
    certificates: Option<Arc<Certificates>>,
    notes: Mutex<mpsc::Receiver<String>>,
}

/// A `Cluster` of `_workers.py`, and the folder for the certificates that it sends.
struct Cluster<'a>(&'a Py<PyAny>, Option<&'a Certificates>);

impl Workers<Failure> for Cluster<'_> {
    fn capacity(&mut self) -> Result<usize> {
        Ok(Python::attach(|py| self.0.call_method0(py, "capacity")?.extract(py))?)
    }

    fn start(&mut self, task: Task, _: usize) -> Result<usize> {
        Python::attach(|py| self.0.call_method1(py, "start", (task.cell().to_string(), task.effort())))?;
        Ok(1)
    }

    fn call_off(&mut self, cell: Cell) -> Result<()> {
        Ok(Python::attach(|py| self.0.call_method1(py, "call_off", (cell.to_string(),)).map(drop))?)
    }

    fn wait(&mut self) -> Result<Option<(Task, Option<Attempt>)>> {
        let ended: Option<(String, u64, Option<Report>)> =
            Python::attach(|py| self.0.call_method0(py, "wait")?.extract(py))?;
        let Some((cell, effort, report)) = ended else { return Ok(None) };
        let cell = cell.parse()?;
        // The certificate goes first, so that no row is ever without one.
        if let (Some(folder), Some((_, Some(text)))) = (self.1, &report) {
            folder.write(cell, |out| out.write_all(text.as_bytes()))?;
        }
        let attempt = report.map(|(attempt, _)| serde_json::from_str(&attempt)).transpose();
        let attempt = attempt
            .map_err(|error| Failure::new(format_args!("does a worker run another version? {error}")))?;
        Ok(Some((Task::new(cell, effort), attempt)))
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
            let certificates = certificates.as_deref().map(Certificates::new).transpose()?.map(Arc::new);
            let plan = file.resume(&table, &region, solver.time_limit(), certificates.as_deref())?;
            Ok(Sweep { region, plan, file: Some(file), certificates, notes: notes.into() })
        })
    }

    /// Works on a cluster, or else on the solver's threads, until the sweep is over or Ctrl-C comes.
    fn run(&mut self, py: Python<'_>, solver: &Solver, cluster: Option<Py<PyAny>>) -> Result<()> {
        let file = self.file.as_mut().ok_or_else(|| Failure::new("the sweep is finished"))?;
        let go_on = |plan: &mut lib::Sweep| {
            file.append(&plan.take_rows())?;
            Ok(Python::attach(|py| py.check_signals()).map(|()| true)?)
        };
        py.detach(|| match (&cluster, self.certificates.clone()) {
            (Some(cluster), folder) => self.plan.run(&mut Cluster(cluster, folder.as_deref()), go_on),
            (None, None) => self.plan.run(&mut solver.workers(), go_on),
            (None, Some(folder)) => {
                let keep = move |cell, answer: &shannon_game::Answer| {
                    folder.write(cell, |out| answer.write_certificate(out))
                };
                self.plan.run(&mut solver.workers().with_certificates(keep), go_on)
            }
        })
    }

    fn finish(&mut self, py: Python<'_>) -> Result<()> {
        let Some(file) = self.file.take() else { return Ok(()) };
        Ok(py.detach(|| file.finish(self.plan.table(), &self.region, self.certificates.as_deref()))?)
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
