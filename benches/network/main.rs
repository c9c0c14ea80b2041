//! Times `--connect-all`, `critical` and `reinforce` against one solve of a pair, and `reinforce` on real networks
//! against `census --pairs`.
//!
//! Start it with `cargo bench --bench network -- --networks FILE...`.

#[path = "../common/mod.rs"]
mod common;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use serde_json::Value;
use tempfile::TempDir;

use common::families::Family;
use common::report::{Table, figure, hardware};
use common::timing::{Run, Usage};

#[derive(Parser)]
struct Options {
    /// The size of the generated graphs
    #[arg(long, default_value_t = 200_000)]
    edges: u32,
    /// The seed of the generated graphs
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Real networks to reinforce
    #[arg(long, value_name = "FILE", num_args = 1..)]
    networks: Vec<PathBuf>,
    /// How many runs to take the median of
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Cargo passes this. `cargo test --all-targets` runs the program too, but without it.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    if std::env::args().any(|argument| argument == "--bench") {
        let options = Options::parse();
        println!("{}. CPU times are medians of {} runs.\n", hardware(), options.runs);
        println!("{}\n{}", generated(&options)?, real(&options)?);
    }
    Ok(())
}

fn shannon(job: &str, file: &Path) -> Result<Run> {
    Run::of(Command::new(env!("CARGO_BIN_EXE_shannon")).args(job.split(' ')).arg(file))?.succeeded()
}

/// Runs the jobs by turns.
fn side_by_side<const N: usize>(jobs: [&str; N], file: &Path, runs: u32) -> Result<[Usage; N]> {
    let mut usages = [(); N].map(|()| Vec::new());
    for _ in 0..runs {
        for (job, usages) in jobs.iter().zip(&mut usages) {
            usages.push(shannon(job, file)?.usage);
        }
    }
    Ok(usages.map(|runs| Usage::over(&runs)))
}

fn generated(options: &Options) -> Result<Table> {
    let headings =
        ["Family", "Whole", "A pair, s", "--connect-all", "critical, pair", "critical, whole", "reinforce"];
    let (mut table, folder) = (Table::new(headings), TempDir::new()?);
    let file = folder.path().join("graph");
    for family in Family::value_variants() {
        // A graph in pieces would be settled at a glance.
        let graph = family.generate(options.edges, options.seed).within_terminals_piece();
        graph.write(File::create(&file)?)?;
        let pair = format!("-s {} -t {}", graph.terminals[0], graph.terminals[1]);
        let jobs = [
            &format!("solve {pair}"),
            "solve --connect-all",
            &format!("critical {pair}"),
            "critical",
            "reinforce",
        ];
        let [solve, others @ ..] = side_by_side(jobs, &file, options.runs)?;
        let outcome = shannon("solve --connect-all --json", &file)?.json::<Value>()?["outcome"].take();
        let first = [family.name(), outcome.as_str().unwrap_or_default().into(), figure(solve.seconds)];
        table.push(first.into_iter().chain(others.map(|usage| figure(usage.seconds / solve.seconds))));
    }
    Ok(table)
}

fn real(options: &Options) -> Result<Table> {
    let headings =
        ["Network", "Links", "census --pairs, s", "reinforce, whole", "reinforce, pair", "Peak MB"];
    let mut table = Table::new(headings);
    for file in &options.networks {
        let jobs = ["census --pairs", "reinforce --connect-all", "reinforce -s v1 -t v7"];
        let [census, whole, pair] = side_by_side(jobs, file, options.runs)?;
        let links = fs::read_to_string(shannon(jobs[1], file)?.stream("stdout"))?.matches(" -- ").count();
        let name = file.file_name().unwrap_or_default().display().to_string();
        let peak = whole.peak_bytes.max(pair.peak_bytes) as f64 / 1e6;
        let figures = [census.seconds, whole.seconds / census.seconds, pair.seconds / census.seconds, peak];
        table.push([name, links.to_string()].into_iter().chain(figures.map(figure)));
    }
    Ok(table)
}
