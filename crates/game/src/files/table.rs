//! The table's file: locked against other sweeps, appended to, and otherwise replaced whole.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::lock::Lock;
use super::{Certificates, OutputFile, in_file};
use crate::base::{Limits, Result, count};
use crate::sweep::{Loaded, MOST_BYTES, Region, Sweep, Table};

/// Rows reach the system at once, which is enough for `kill -9`. This bounds what a power cut takes.
const SYNC_INTERVAL: Duration = Duration::from_secs(1);

/// A sweep's table on disk. It is locked until this is dropped.
pub struct TableFile {
    path: PathBuf,
    output: OutputFile,
    _lock: Option<Lock>,
    synced: Instant,
    warn: Box<dyn Fn(String) + Send + Sync>,
}

impl TableFile {
    /// Locks and reads the file, which need not exist. Its contents are left as they are.
    /// `warn` gets notes and warnings to show the user, now and later.
    pub fn open(path: &Path, warn: impl Fn(String) + Send + Sync + 'static) -> Result<(TableFile, Table)> {
        let output = OutputFile::of(path, None)?;
        let refusal = |reason| output.failure(io::Error::other(reason));
        let target =
            output.target().ok_or_else(|| refusal("a sweep needs an ordinary file, to resume from"))?;
        let lock = match Lock::try_for(target) {
            Ok(lock) => Some(lock),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                return Err(refusal("another sweep is writing it; give each shard a file of its own"));
            }
            // Some cluster file systems have no locks, and a sweep is still of use there.
            Err(error) => {
                warn(format!("{} cannot be locked ({error}): run one sweep on it at a time", path.display()));
                None
            }
        };
        let table = load(path, &contents_if_any(path)?, &warn)?;
        let (synced, warn) = (Instant::now(), Box::new(warn));
        Ok((TableFile { path: path.into(), output, _lock: lock, synced, warn }, table))
    }

    /// Reads a table that another sweep may still be writing.
    pub fn read(path: &Path, warn: impl Fn(String)) -> Result<Table> {
        load(path, &contents(path)?, &warn)
    }

    /// Plans what `table` leaves to do, missing certificates included, and readies the file for new rows.
    pub fn resume(
        &mut self,
        table: &Table,
        region: &Region,
        time_limit: Option<Duration>,
        certificates: Option<&Certificates>,
    ) -> Result<Sweep> {
        let mut sweep =
            Sweep::new(region, table.clone(), time_limit).map_err(|error| in_file(&self.path, error))?;
        for cell in certificates.into_iter().flat_map(|kept| kept.missing(region, table)) {
            sweep.solve_again(cell);
        }
        self.replace(table)?;
        Ok(sweep)
    }

    /// Ends a sweep, whole or stopped: sorts the file, and warns of certificates that are still missing.
    pub fn finish(
        mut self,
        table: &Table,
        region: &Region,
        certificates: Option<&Certificates>,
    ) -> Result<()> {
        self.replace(table)?;
        let missing = certificates.map(|kept| kept.missing(region, table)).unwrap_or_default();
        if let Some(cell) = missing.first() {
            let cells = count(missing.len(), "solved cell has", "solved cells have");
            (self.warn)(format!("{cells} no certificate yet, such as {cell}"));
        }
        Ok(())
    }

    /// Makes the file hold just `table`, in order. At every moment the path has a whole table.
    pub fn replace(&mut self, table: &Table) -> Result<()> {
        let text = table.to_csv();
        let old = contents_if_any(&self.path)?;
        if old == text.as_bytes() {
            return Ok(());
        }
        let extras = extras(&old, table).join(", ");
        if !extras.is_empty() {
            let copy = self.output.keep_copy()?.display().to_string();
            (self.warn)(format!("a sweep does not keep {extras}, so the file as it was is now {copy}"));
        }
        self.output.write(|out| out.write_all(text.as_bytes()))
    }

    /// Adds the lines of [`Sweep::take_rows`].
    pub fn append(&mut self, rows: &str) -> Result<()> {
        if rows.is_empty() {
            return Ok(());
        }
        let advised = |error| format!("{error}; its rows are safe, and the same command resumes");
        self.try_append(rows).map_err(|error| self.output.failure(io::Error::other(advised(error))))
    }

    /// The file is open only for this, as Windows renames nothing over an open file.
    fn try_append(&mut self, rows: &str) -> io::Result<()> {
        let mut file = File::options().append(true).open(&self.path)?;
        file.write_all(rows.as_bytes())?;
        if self.synced.elapsed() >= SYNC_INTERVAL {
            self.synced = Instant::now();
            file.sync_data()?;
        }
        Ok(())
    }
}

fn contents(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes));
    let length = read.map_err(|error| in_file(path, error.into()))?;
    let limits = Limits::default().with_bytes_up_to(MOST_BYTES);
    limits.check_bytes(length as u64).map_err(|error| in_file(path, error))?;
    Ok(bytes)
}

fn contents_if_any(path: &Path) -> Result<Vec<u8>> {
    if path.exists() { contents(path) } else { Ok(Vec::new()) }
}

fn load(path: &Path, bytes: &[u8], warn: &dyn Fn(String)) -> Result<Table> {
    let loaded = Table::from_csv(bytes).map_err(|error| in_file(path, error))?;
    if loaded.was_torn {
        warn(format!("{}: the last line was cut short, and is left out", path.display()));
    }
    Ok(loaded.table)
}

/// Describes what a file holds besides the cells of `table`. People may add to it even while a sweep runs.
fn extras(bytes: &[u8], table: &Table) -> Vec<String> {
    let Ok(Loaded { table: old, mut extras, .. }) = Table::from_csv(bytes) else {
        return vec!["what another program wrote meanwhile".into()];
    };
    if !old.is_within(table) {
        extras.push("rows that were added meanwhile".into());
    }
    extras
}
