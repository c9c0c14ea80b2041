//! Counts the biased games on large graphs that are decided in a short time, and times the forest criteria.
//!
//! Start it with `cargo bench --bench large`; add `-- --help` for the options.

#[path = "../common/mod.rs"]
mod common;
mod games;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::Parser;
use fastrand::Rng;
use serde::Deserialize;
use tempfile::TempDir;

use common::families::Family;
use common::report::{Table, figure, hardware};
use common::timing::{Run, Usage};
use games::Game;

const SHANNON: &str = env!("CARGO_BIN_EXE_shannon");
const FAMILIES: [Family; 4] = [Family::Random, Family::Regular, Family::Triangular, Family::Cubic];
const LATTICES: [(&str, &str); 3] =
    [("tri:1002x1000", "1,2"), ("tri-tips:702x1400", "1,2"), ("honeycomb:1001x1000", "2,1")];

/// Solves biased games on large graphs, verifies every certificate, and prints Markdown tables.
#[derive(Parser)]
#[command(bin_name = "cargo bench --bench large --")]
struct Options {
    /// Also solve these games: JSON lines with file, source, target, p, q, first and, if it is known, winner
    #[arg(long, value_name = "FILE")]
    games: Option<PathBuf>,
    /// Where the files of those games are
    #[arg(long, value_name = "FOLDER", default_value = ".")]
    folder: PathBuf,
    /// Also solve games between random vertices of these graphs
    #[arg(long, value_name = "FILE", num_args = 1..)]
    networks: Vec<PathBuf>,
    /// The games on each network, and on each family of generated graphs
    #[arg(long, value_name = "N", default_value_t = 72)]
    count: usize,
    /// The edges of a generated graph
    #[arg(long, value_name = "N", default_value_t = 1000)]
    edges: u32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The time for each game, on the clock and with its certificate written
    #[arg(long, value_name = "SECONDS", default_value_t = 2.0)]
    time_limit: f64,
    #[arg(long, value_name = "N", default_value_t = 1)]
    threads: u16,
    /// How often each lattice is timed
    #[arg(long, value_name = "N", default_value_t = 3)]
    runs: usize,
    /// Passed by `cargo bench`, but not by `cargo test --all-targets`.
    #[arg(long, hide = true)]
    bench: bool,
}

/// What is read of `solve --json` and `verify --json`.
#[derive(Deserialize)]
struct Report {
    winner: Option<String>,
    method: Option<String>,
    edges: Option<u64>,
}

fn main() -> Result<()> {
    let options = Options::parse();
    if !options.bench {
        return Ok(());
    }
    let (folder, rng) = (TempDir::new()?, &mut Rng::with_seed(options.seed));
    let certificate = folder.path().join("certificate");
    let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
    let mut sets = Vec::new();
    if let Some(path) = &options.games {
        sets.push((name(path), Game::listed(path, &options.folder)?));
    }
    for path in &options.networks {
        sets.push((name(path), Game::on_network(path, options.count, rng)?));
    }
    for family in FAMILIES {
        let games = (0..options.count).map(|_| Game::generated(family, options.edges, folder.path(), rng));
        sets.push((family.name(), games.collect::<Result<_>>()?));
    }
    let mut table = Table::new(["Games", "Decided", "For Maker", "By search", "Mean, s", "Slowest, s"]);
    for (name, games) in sets.into_iter().filter(|(_, games)| !games.is_empty()) {
        eprintln!("{name}");
        table.push([name].into_iter().chain(decide(&games, &options, &certificate)?));
    }
    println!("{}\n\n{table}", hardware());
    let mut table = Table::new(["Game", "Winner", "Seconds", "That / the (1,1) game", "Peak bytes an edge"]);
    for (board, bias) in LATTICES.into_iter().filter(|_| options.runs > 0) {
        table.push(time_lattice(board, bias, options.runs, &certificate)?);
    }
    println!("{table}");
    Ok(())
}

fn shannon(verb: &str, position: &[String]) -> Command {
    let mut command = Command::new(SHANNON);
    command.args([verb, "--json"]).args(position);
    command
}

fn check(position: &[String], certificate: &Path, answer: &Report) -> Result<()> {
    let verdict: Report = Run::of(shannon("verify", position).arg(certificate))?.succeeded()?.json()?;
    ensure!(verdict.winner == answer.winner, "the certificate of {position:?} proves another winner");
    Ok(())
}

/// The counts, and the times of the games that are decided.
fn decide(games: &[Game], options: &Options, certificate: &Path) -> Result<[String; 5]> {
    let (mut times, mut for_maker, mut by_search) = (Vec::new(), 0, 0);
    for game in games {
        let (position, start) = (game.arguments(), Instant::now());
        let limits =
            [format!("--time-limit={}", options.time_limit), format!("--threads={}", options.threads)];
        let answer: Report =
            Run::of(shannon("solve", &position).args(limits).arg("--certificate").arg(certificate))?
                .json()?;
        let (seconds, Some(winner)) = (start.elapsed().as_secs_f64(), &answer.winner) else { continue };
        check(&position, certificate, &answer)?;
        ensure!(game.winner.as_ref().is_none_or(|known| known == winner), "{position:?} has another winner");
        if seconds <= options.time_limit {
            times.push(seconds);
            for_maker += usize::from(winner == "maker");
            by_search += usize::from(answer.method.as_deref() == Some("search"));
        }
    }
    let (mean, most) =
        (times.iter().sum::<f64>() / times.len() as f64, times.iter().copied().fold(0.0, f64::max));
    let decided = format!("{} of {}", times.len(), games.len());
    Ok([decided, for_maker.to_string(), by_search.to_string(), figure(mean), figure(most)])
}

/// The biased game with its certificate, against the (1,1) game without one.
fn time_lattice(board: &str, bias: &str, runs: usize, certificate: &Path) -> Result<[String; 5]> {
    let position = [board.to_owned(), format!("--bias={bias}")];
    let (mut plain, mut biased, mut last) = (Vec::new(), Vec::new(), None);
    for _ in 0..runs {
        plain.push(Run::of(&mut shannon("solve", &position[..1]))?.succeeded()?.usage);
        let run = Run::of(shannon("solve", &position).arg("--certificate").arg(certificate))?.succeeded()?;
        biased.push(run.usage);
        last = Some(run.json::<Report>()?);
    }
    let (answer, plain, biased) = (last.expect("it has run"), Usage::over(&plain), Usage::over(&biased));
    check(&position, certificate, &answer)?;
    let bytes = biased.peak_bytes / answer.edges.unwrap_or(1);
    let (game, winner) = (format!("`{board}` ({bias})"), answer.winner.unwrap_or_default());
    Ok([game, winner, figure(biased.seconds), figure(biased.seconds / plain.seconds), bytes.to_string()])
}
