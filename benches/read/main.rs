//! Times the reading of a large edge list in several dialects, beside another build of `shannon`.
//!
//! Start it with `cargo bench --bench read -- --baseline PATH`.

#[path = "../common/mod.rs"]
mod common;

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use clap::Parser;
use serde_json::Value;
use tempfile::TempDir;

use common::families::Family;
use common::report::{Table, figure, hardware};
use common::timing::{Run, Usage};

/// Each dialect's name, its header, and how it writes an edge.
type Dialect = (&'static str, &'static str, fn(u32, u32) -> String);

const DIALECTS: [Dialect; 4] = [
    ("Plain numbers", "", |u, v| format!("{u} {v}")),
    ("CSV with weights", "source,target,weight\n", |u, v| format!("{u},{v},{}.5", u % 9)),
    ("Words", "", |u, v| format!("Node{u} Node{v}")),
    ("CSV with quotes", "from,to\n", |u, v| format!("\"Town {u}\",\"Town {v}\"")),
];

#[derive(Parser)]
struct Options {
    /// The `shannon` to compare with [default: this one, which shows the noise]
    #[arg(long, value_name = "PATH")]
    baseline: Option<PathBuf>,
    /// The size of the graph, roughly
    #[arg(long, default_value_t = 2_000_000)]
    edges: u32,
    /// The seed of the graph
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many runs to take the median of
    #[arg(long, default_value_t = 11, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Cargo passes this. `cargo test --all-targets` runs the program too, but without it.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let options = Options::parse();
    if !options.bench {
        return Ok(());
    }
    let ours = Path::new(env!("CARGO_BIN_EXE_shannon"));
    let (programs, folder) = ([ours, options.baseline.as_deref().unwrap_or(ours)], TempDir::new()?);
    let (graph, file) =
        (Family::Random.generate(options.edges, options.seed), folder.path().join("graph.txt"));
    let mut table = Table::new(["Dialect", "Seconds", "Baseline", "Ratio"]);
    for (name, header, row) in DIALECTS {
        let mut out = BufWriter::new(File::create(&file)?);
        write!(out, "{header}")?;
        graph.edges.iter().try_for_each(|&[u, v]| writeln!(out, "{}", row(u, v)))?;
        out.flush()?;
        let mut usages = [Vec::new(), Vec::new()];
        for _ in 0..options.runs {
            for (program, usages) in programs.iter().zip(&mut usages) {
                usages.push(read(program, &file, &row(graph.terminals[0], graph.terminals[1]))?);
            }
        }
        let [ours, baseline] = usages.map(|usages| Usage::over(&usages).seconds);
        table.push([name.into(), figure(ours), figure(baseline), figure(ours / baseline)]);
    }
    println!("{}. Medians of {} runs, in CPU seconds.\n\n{table}", hardware(), options.runs);
    Ok(())
}

/// `verify` reads the board, and then at once rejects an empty certificate. `pair` is a row with the terminals.
fn read(program: &Path, file: &Path, pair: &str) -> Result<Usage> {
    let mut names = pair.split(if pair.contains(',') { ',' } else { ' ' }).map(|name| name.trim_matches('"'));
    let mut command = Command::new(program);
    command.arg("verify").arg(file).args(["-", "--json"]);
    command.args(["-s", "-t"].into_iter().flat_map(|flag| [flag, names.next().unwrap_or_default()]));
    let run = Run::of(&mut command)?;
    ensure!(run.json::<Value>()?["valid"] == false, "{command:?} did not get as far as the certificate");
    Ok(run.usage)
}
