//! Times `shannon solve` on Hex beside any solver that speaks GTP, on one thread each.
//!
//! Start it with `cargo bench --bench hex`; add `-- --help` for the options.

mod certificates;
#[path = "../common/mod.rs"]
mod common;
mod peer;
mod problem;

use std::path::PathBuf;
use std::thread;

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Parser, value_parser};
use serde::Deserialize;

use common::report::{Table, figure, hardware};
use common::timing::Run;
use peer::Peer;
use problem::{Colour, Problem};

/// Times the solving of Hex positions, each from scratch, and prints a Markdown table.
#[derive(Parser)]
#[command(bin_name = "cargo bench --bench hex --")]
struct Options {
    /// Solve every opening of the boards of these sizes
    #[arg(long, value_name = "N,..", value_delimiter = ',', default_value = "6,7")]
    #[arg(value_parser = value_parser!(u8).range(2..=19))]
    sizes: Vec<u8>,
    /// Also solve the positions in this file, which has lines such as
    /// {"size": 5, "black": ["c1"], "white": [], "to_move": "white"}, with the "winner" if it is known
    #[arg(long, value_name = "FILE")]
    positions: Option<PathBuf>,
    #[command(flatten)]
    peer: Peer,
    /// Deal the problems into so many lists, which are timed at once on a core each
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..))]
    jobs: u8,
    /// Compare solving with and without a certificate, and leave out the peer
    #[arg(long)]
    certificates: bool,
    /// Passed by `cargo bench`, but not by `cargo test --all-targets`.
    #[arg(long, hide = true)]
    bench: bool,
}

/// What one program made of a list of problems.
struct Tally {
    winners: Vec<Colour>,
    seconds: f64,
}

fn main() -> Result<()> {
    let options = Options::parse();
    if !options.bench {
        return Ok(());
    }
    let openings = |&size| (format!("Every opening of hex:{size}"), Problem::openings(size));
    let mut lists: Vec<_> = options.sizes.iter().map(openings).collect();
    if let Some(path) = &options.positions {
        lists.insert(0, ("Positions from the file".into(), Problem::read_all(path)?));
    }
    if options.certificates {
        return certificates::report(&lists, &options.sizes);
    }
    let mut table = Table::new(["Problems", "Count", "Black wins", "shannon", "Peer", "shannon / peer"]);
    for (name, problems) in lists {
        let row = measure(&options, &problems).with_context(|| name.clone())?;
        eprintln!("{name}: {}", row.join(", "));
        table.push([name].into_iter().chain(row));
    }
    println!("{}. Times are total CPU seconds.\n\n{table}", hardware());
    Ok(())
}

/// The cells of a row of the table.
fn measure(options: &Options, problems: &[Problem]) -> Result<[String; 5]> {
    let hand =
        |job: u8| problems.iter().skip(job.into()).step_by(options.jobs.into()).cloned().collect::<Vec<_>>();
    let tallies: Vec<(Tally, Option<Tally>)> = thread::scope(|scope| {
        let jobs: Vec<_> =
            (0..options.jobs).map(|job| scope.spawn(move || compare(&options.peer, &hand(job)))).collect();
        jobs.into_iter().map(|job| job.join().map_err(|_| anyhow!("a job panicked"))?).collect::<Result<_>>()
    })?;
    let winners = tallies.iter().flat_map(|(ours, _)| &ours.winners);
    let black_wins = winners.filter(|&&winner| winner == Colour::Black).count();
    let ours: f64 = tallies.iter().map(|(ours, _)| ours.seconds).sum();
    let theirs: Option<f64> = tallies.iter().map(|(_, theirs)| Some(theirs.as_ref()?.seconds)).sum();
    let [peer, ratio] = theirs.map(|theirs| [theirs, ours / theirs].map(figure)).unwrap_or_default();
    Ok([problems.len().to_string(), black_wins.to_string(), figure(ours), peer, ratio])
}

/// Runs both programs, and checks them against each other and against the known winners.
fn compare(peer: &Peer, problems: &[Problem]) -> Result<(Tally, Option<Tally>)> {
    let (ours, theirs) = (solve_all(problems)?, peer.solve_all(problems)?);
    for (index, (problem, &winner)) in problems.iter().zip(&ours.winners).enumerate() {
        let mut others = problem.winner.iter().chain(theirs.iter().map(|theirs| &theirs.winners[index]));
        ensure!(others.all(|&other| other == winner), "the winner of {problem:?} is disputed");
    }
    Ok((ours, theirs))
}

/// One process for each problem. Its whole time counts.
fn solve_all(problems: &[Problem]) -> Result<Tally> {
    #[derive(Deserialize)]
    struct Answer {
        winner: Colour,
    }
    let mut tally = Tally { winners: Vec::new(), seconds: 0.0 };
    for problem in problems {
        let run = Run::of(&mut problem.solving())?.succeeded()?;
        tally.winners.push(run.json::<Answer>()?.winner);
        tally.seconds += run.usage.seconds;
    }
    Ok(tally)
}
