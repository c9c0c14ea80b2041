//! Times each command whose job is near-linear, at one size and at ten times that size.
//!
//! Start it with `cargo bench --bench growth`.

#[path = "../common/mod.rs"]
mod common;
mod games;
mod jobs;
mod shapes;
mod trial;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;

use common::report::{Table, figure, hardware};
use jobs::{Jobs, Size};
use trial::Trial;

/// The most that ten times the input may cost.
const LIMIT: f64 = 25.0;

#[derive(Parser)]
struct Options {
    /// The smaller size
    #[arg(long, default_value_t = 10_000)]
    edges: usize,
    /// Only the rows whose name, or whose table's first heading, holds this text
    #[arg(long, value_name = "TEXT", default_value = "")]
    only: String,
    /// The build to time [default: this one]
    #[arg(long, value_name = "PATH", default_value = env!("CARGO_BIN_EXE_shannon"), hide_default_value = true)]
    program: PathBuf,
    /// How many runs of a quick job to take the median of
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Cargo passes this. `cargo test --all-targets` runs the program too, but without it.
    #[arg(long, hide = true)]
    bench: bool,
}

/// The growth of each job of a row, under its heading.
type Growths = Vec<(&'static str, f64)>;

fn main() -> Result<()> {
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let mut options = Options::parse();
    options.program = options.program.canonicalize()?;
    let mut idle = Trial::new(&options.program, 21)?;
    idle.time("start", "--version")?;
    let start_up = idle.times[0].1;
    println!(
        "{}. A cell is the CPU time at ten times {} edges, over that at so many.",
        hardware(),
        options.edges
    );
    println!(
        "Times are medians of up to {} runs, less {} ms of start-up.\n",
        options.runs,
        figure(1e3 * start_up)
    );
    let mut all = Vec::new();
    for (title, rows) in jobs::tables() {
        let rows = rows
            .into_iter()
            .filter(|(name, _)| title.contains(&options.only) || name.contains(&options.only));
        let rows =
            rows.map(|(name, jobs)| growths(&options, &name, &jobs, start_up).map(|found| (name, found)));
        let rows: Vec<_> = rows.collect::<Result<_>>()?;
        if !rows.is_empty() {
            println!("{}", table(title, &rows));
        }
        all.extend(rows.iter().flat_map(|(_, found)| found).map(|&(_, growth)| growth));
    }
    let above = all.iter().filter(|&&growth| growth > LIMIT).count();
    println!("{above} of {} jobs grow by more than {LIMIT}.", all.len());
    Ok(())
}

/// Runs a row at both sizes, and tells the times on standard error.
fn growths(options: &Options, name: &str, jobs: &Jobs, start_up: f64) -> Result<Growths> {
    let times = |scale| -> Result<_> {
        let mut trial = Trial::new(&options.program, options.runs)?;
        jobs(&mut trial, Size { smaller: options.edges, scale })?;
        Ok(trial.times)
    };
    let growth = |((heading, small), (_, large)): ((&'static str, f64), (_, f64))| {
        eprintln!("{name}: {heading}: {} s, then {} s", figure(small), figure(large));
        // Much less than the start-up cannot be told from its noise.
        let [small, large] = [small, large].map(|seconds| (seconds - start_up).max(start_up / 2.0));
        (heading, large / small)
    };
    Ok(times(1)?.into_iter().zip(times(10)?).map(growth).collect())
}

/// The first row has every job.
fn table(title: &str, rows: &[(String, Growths)]) -> Table {
    let headings = || rows[0].1.iter().map(|&(heading, _)| heading);
    let mut table = Table::new([title].into_iter().chain(headings()));
    for (name, growths) in rows {
        let cell = |heading| match growths.iter().find(|&&(own, _)| own == heading) {
            Some(&(_, growth)) if growth > LIMIT => format!("**{growth:.0}**"),
            Some((_, growth)) => format!("{growth:.0}"),
            None => String::new(),
        };
        table.push([name.clone()].into_iter().chain(headings().map(cell)));
    }
    table
}
