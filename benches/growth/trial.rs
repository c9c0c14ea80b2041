//! Times the commands of one row of a table, at one size.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use tempfile::TempDir;

use crate::common::timing::{Run, Usage};

/// A job is not run again once it has taken so many seconds.
const ENOUGH: f64 = 0.2;

pub struct Trial<'a> {
    program: &'a Path,
    runs: u32,
    folder: TempDir,
    /// The CPU seconds of each job so far, under its heading.
    pub times: Vec<(&'static str, f64)>,
}

impl Trial<'_> {
    pub fn new(program: &Path, runs: u32) -> Result<Trial<'_>> {
        Ok(Trial { program, runs, folder: TempDir::new()?, times: Vec::new() })
    }

    /// Puts a file where the commands run.
    pub fn write(&self, name: &str, text: &str) -> Result<()> {
        Ok(fs::write(self.folder.path().join(name), text)?)
    }

    pub fn read(&self, name: &str) -> Result<String> {
        Ok(fs::read_to_string(self.folder.path().join(name))?)
    }

    /// Runs a command once. As in a shell, its last words may be `< FILE` or `> FILE`.
    fn run(&self, line: &str) -> Result<Usage> {
        let (line, output) = line.split_once(" > ").map_or((line, None), |(line, name)| (line, Some(name)));
        let (line, input) = line.split_once(" < ").map_or((line, None), |(line, name)| (line, Some(name)));
        let mut command = Command::new(self.program);
        command.args(line.split_whitespace()).current_dir(&self.folder);
        let run = match input {
            Some(name) => Run::with_input(&mut command, File::open(self.folder.path().join(name))?.into()),
            None => Run::of(&mut command),
        };
        let run = run?.succeeded()?;
        if let Some(name) = output {
            fs::copy(run.stream("stdout"), self.folder.path().join(name))?;
        }
        Ok(run.usage)
    }

    /// Notes the median time of a command. `$run` stands for the number of the run, for an output that must be new.
    pub fn time(&mut self, heading: &'static str, line: &str) -> Result<()> {
        let mut runs: Vec<Usage> = Vec::new();
        while runs.len() < self.runs as usize && runs.iter().map(|run| run.seconds).sum::<f64>() < ENOUGH {
            runs.push(self.run(&line.replace("$run", &runs.len().to_string()))?);
        }
        self.times.push((heading, Usage::over(&runs).seconds));
        Ok(())
    }
}
