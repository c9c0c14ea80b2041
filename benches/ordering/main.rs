//! Times the search on unfamiliar biased games, beside another build of `shannon`.
//!
//! Start it with `cargo bench --bench ordering -- --baseline PATH`; add `--help` for the options.

#[path = "../common/mod.rs"]
mod common;
mod games;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use fastrand::Rng;
use serde::Deserialize;
use tempfile::TempDir;

use common::report::{Table, figure, hardware};
use common::timing::Run;
use games::{FAMILIES, Game};

/// The least that the baseline takes for a game, in seconds. It takes at most 100 times as long.
const SHORTEST: f64 = 0.3;
/// The seconds for a timed run.
const TIME_LIMIT: f64 = 300.0;

/// Finds games that take the baseline from 0.3 to 30 seconds, times both builds on them, and prints a Markdown table.
#[derive(Parser)]
#[command(bin_name = "cargo bench --bench ordering --")]
struct Options {
    /// The `shannon` to compare with [default: this one, which shows the noise]
    #[arg(long, value_name = "PATH")]
    baseline: Option<PathBuf>,
    /// The games of each family
    #[arg(long, value_name = "N", default_value_t = 10)]
    games: u64,
    /// The seed of the games
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Keep the games here. Finding them takes most of the time, and those that are there are not found again
    #[arg(long, value_name = "FOLDER")]
    folder: Option<PathBuf>,
    /// Passed by `cargo bench`, but not by `cargo test --all-targets`.
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Deserialize)]
struct Answer {
    winner: Option<String>,
}

/// One run of `solve`, in seconds.
struct Solve {
    winner: Option<String>,
    cpu: f64,
    wall: f64,
}

/// The baseline, and this build on one thread and on two.
type Trial = [Solve; 3];

fn main() -> Result<()> {
    let options = Options::parse();
    if !options.bench {
        return Ok(());
    }
    let (ours, scratch) = (Path::new(env!("CARGO_BIN_EXE_shannon")), TempDir::new()?);
    let baseline = options.baseline.as_deref().unwrap_or(ours);
    let folder = options.folder.as_deref().unwrap_or(scratch.path());
    fs::create_dir_all(folder)?;
    let mut files = Vec::new();
    for (index, family) in (0..).zip(FAMILIES) {
        for number in 0..options.games {
            let file = folder.join(format!("{}-{}-{number}.txt", family.0, options.seed));
            if !file.exists() {
                let (mut rng, draft) = (
                    Rng::with_seed(options.seed << 32 | index << 16 | number),
                    scratch.path().join("draft.txt"),
                );
                let least = SHORTEST * 10f64.powf(rng.f64());
                while !harden(Game::random(family, &mut rng), least, baseline, &draft, &mut rng)? {}
                fs::copy(&draft, &file)?;
            }
            files.push(file);
        }
    }
    let mut trials = Vec::new();
    for file in &files {
        let run = |program, threads| solve(program, file, threads, TIME_LIMIT);
        let trial = [run(baseline, 1)?, run(ours, 1)?, run(ours, 2)?];
        let [theirs, alone, together] = &trial;
        eprintln!(
            "{}: {:.2} s, {:.2} s, {:.2} s on two threads",
            file.display(),
            theirs.cpu,
            alone.cpu,
            together.wall
        );
        ensure!(
            trial.iter().all(|run| run.winner.is_some() && run.winner == theirs.winner),
            "the runs disagree"
        );
        trials.push(trial);
    }
    let headings = [
        "Family",
        "Baseline, s",
        "Gain: geometric mean",
        "Of the sums",
        "Worst",
        "Best",
        "1 thread / 2",
        "Of the sums",
    ];
    let mut table = Table::new(headings);
    for ((name, _), trials) in FAMILIES.iter().zip(trials.chunks(options.games.max(1) as usize)) {
        table.push(row(name, trials));
    }
    table.push(row("All", &trials));
    println!("{}\n\n{table}", hardware());
    Ok(())
}

/// Weakens the winner until the baseline takes from `least` to ten times that. Says whether it came to that before
/// the other side won. The game is then in the file.
fn harden(mut game: Game, least: f64, baseline: &Path, file: &Path, rng: &mut Rng) -> Result<bool> {
    let mut first_winner = None;
    loop {
        fs::write(file, game.text())?;
        // A game that is hard from the start is mostly far too hard.
        let limit = least * if first_winner.is_some() { 10.0 } else { 0.5 };
        let Solve { winner: Some(winner), cpu, .. } = solve(baseline, file, 1, limit)? else {
            return Ok(false);
        };
        if cpu >= least {
            return Ok(true);
        }
        if *first_winner.get_or_insert(winner.clone()) != winner || !game.weaken(&winner, rng) {
            return Ok(false);
        }
    }
}

fn solve(program: &Path, file: &Path, threads: u32, seconds: f64) -> Result<Solve> {
    let text = fs::read_to_string(file)?;
    let options = text.lines().next().context("an empty game")?.split(' ').skip(1);
    let mut command = Command::new(program);
    command.args(["solve", "--json", "--method=search"]).arg(file).args(options);
    command.args([format!("--threads={threads}"), format!("--time-limit={seconds}")]);
    let start = Instant::now();
    let run = Run::of(&mut command)?;
    let wall = start.elapsed().as_secs_f64();
    Ok(Solve { winner: run.json::<Answer>()?.winner, cpu: run.usage.seconds, wall })
}

fn row(name: &str, trials: &[Trial]) -> Vec<String> {
    let gains: Vec<[f64; 2]> = trials.iter().map(|[theirs, ours, _]| [theirs.cpu, ours.cpu]).collect();
    let threads: Vec<[f64; 2]> =
        trials.iter().map(|[_, alone, together]| [alone.wall, together.wall]).collect();
    let sum = |pairs: &[[f64; 2]], side: usize| pairs.iter().map(|pair| pair[side]).sum::<f64>();
    let mean = |pairs: &[[f64; 2]]| {
        (pairs.iter().map(|[a, b]| (a / b).ln()).sum::<f64>() / pairs.len() as f64).exp()
    };
    let ratios = gains.iter().map(|[a, b]| a / b);
    let figures = [
        sum(&gains, 0),
        mean(&gains),
        sum(&gains, 0) / sum(&gains, 1),
        ratios.clone().fold(f64::INFINITY, f64::min),
        ratios.fold(0.0, f64::max),
        mean(&threads),
        sum(&threads, 0) / sum(&threads, 1),
    ];
    [name.to_owned()].into_iter().chain(figures.map(figure)).collect()
}
