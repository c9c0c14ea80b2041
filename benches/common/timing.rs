//! The CPU time and peak memory of whole commands, and the time of calls.
//!
//! On Linux a child's peak memory is never below the peak of the process that started it,
//! so a benchmark must not load a big graph or a big answer itself.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::PathBuf;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use tempfile::TempDir;
use wait4::Wait4;

/// What one run of a command used.
#[derive(Clone, Copy)]
pub struct Usage {
    /// User and system time together.
    pub seconds: f64,
    pub peak_bytes: u64,
}

impl Usage {
    /// The median time and the highest peak of one or more runs.
    pub fn over(runs: &[Self]) -> Self {
        let mut times: Vec<f64> = runs.iter().map(|run| run.seconds).collect();
        times.sort_by(f64::total_cmp);
        Self {
            seconds: times[(times.len() - 1) / 2].midpoint(times[times.len() / 2]),
            peak_bytes: runs.iter().map(|run| run.peak_bytes).fold(0, u64::max),
        }
    }
}

/// A command that has ended.
pub struct Run {
    pub usage: Usage,
    command: String,
    status: ExitStatus,
    streams: TempDir,
}

impl Run {
    /// Runs a command to its end. Its output goes to files, where any amount fits without a reader.
    pub fn of(command: &mut Command) -> Result<Self> {
        Self::with_input(command, Stdio::null())
    }

    /// The same for a command that reads its standard input.
    pub fn with_input(command: &mut Command, input: Stdio) -> Result<Self> {
        let streams = TempDir::new()?;
        let mut child = command
            .stdin(input)
            .stdout(File::create(streams.path().join("stdout"))?)
            .stderr(File::create(streams.path().join("stderr"))?)
            .spawn()
            .with_context(|| format!("cannot start {command:?}"))?;
        let wait4::ResUse { status, rusage } = child.wait4()?;
        let usage = Usage { seconds: (rusage.utime + rusage.stime).as_secs_f64(), peak_bytes: rusage.maxrss };
        Ok(Self { usage, command: format!("{command:?}"), status, streams })
    }

    /// Turns a failed run into an error that quotes the last line of each stream.
    pub fn succeeded(self) -> Result<Self> {
        let last_line = |stream| {
            let text = fs::read_to_string(self.stream(stream)).unwrap_or_default();
            text.lines().last().map(|line| format!("\n  {line}")).unwrap_or_default()
        };
        let Self { command, status, .. } = &self;
        ensure!(
            status.success(),
            "{command} failed ({status}){}{}",
            last_line("stdout"),
            last_line("stderr")
        );
        Ok(self)
    }

    /// Reads the standard output as JSON.
    pub fn json<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_reader(BufReader::new(File::open(self.stream("stdout"))?))
            .with_context(|| format!("unexpected output from {}", self.command))
    }

    /// The file that holds `stdout` or `stderr`.
    pub fn stream(&self, name: &str) -> PathBuf {
        self.streams.path().join(name)
    }
}

/// Runs `work`, and adds the seconds that it took to `total`.
pub fn timed<T>(total: &mut f64, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    *total += start.elapsed().as_secs_f64();
    result
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
