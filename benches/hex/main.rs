//! Times `shannon solve` on Hex beside another build of it, and beside any solver that speaks GTP, on one thread each.
//!
//! Start it with `cargo bench --bench hex`; add `-- --help` for the options.

mod certificates;
#[path = "../common/mod.rs"]
mod common;
mod peer;
mod problem;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Parser, value_parser};
use serde::Deserialize;

use common::report::{Table, figure, hardware};
use common::timing::{Run, median};
use peer::Peer;
use problem::{Colour, Problem, SHANNON};

/// A position on which both programs take less than this shows little but how fast they start.
const LEAST_SECONDS: f64 = 0.05;

/// Times the solving of Hex positions, each from scratch, and prints a Markdown table.
#[derive(Parser)]
#[command(bin_name = "cargo bench --bench hex --")]
struct Options {
    /// Solve every opening of the boards of these sizes
    #[arg(long, value_name = "N,..", value_delimiter = ',', default_value = "6,7", num_args = 0..)]
    #[arg(value_parser = value_parser!(u8).range(2..=19))]
    sizes: Vec<u8>,
    /// Also solve the positions in this file, which has lines such as
    /// {"size": 5, "black": ["c1"], "white": [], "to_move": "white"}, with the "winner" if it is known
    #[arg(long, value_name = "FILE")]
    positions: Option<PathBuf>,
    /// Also time this build of shannon
    #[arg(long, value_name = "PATH")]
    baseline: Option<PathBuf>,
    #[command(flatten)]
    peer: Peer,
    /// The longest that a program may take for a position
    #[arg(long, value_name = "SECONDS", default_value_t = 60)]
    time_limit: u32,
    /// Compare solving with and without a certificate, and leave out the other programs
    #[arg(long)]
    certificates: bool,
    /// Passed by `cargo bench`, but not by `cargo test --all-targets`.
    #[arg(long, hide = true)]
    bench: bool,
}

/// What one program made of one problem.
#[derive(Clone, Copy, Debug)]
struct Attempt {
    winner: Option<Colour>,
    seconds: f64,
}

fn main() -> Result<()> {
    let options = Options::parse();
    if !options.bench {
        return Ok(());
    }
    let mut by_size = BTreeMap::<u8, Vec<Problem>>::new();
    for problem in options.positions.as_deref().map(Problem::read_all).transpose()?.unwrap_or_default() {
        by_size.entry(problem.size).or_default().push(problem);
    }
    let given = by_size.into_iter().map(|(size, problems)| (format!("Positions of hex:{size}"), problems));
    let openings = |&size| (format!("Every opening of hex:{size}"), Problem::openings(size));
    let lists: Vec<_> = given.chain(options.sizes.iter().map(openings)).collect();
    if options.certificates {
        return certificates::report(&lists, &options.sizes);
    }
    let mut table = Table::new([
        "Problems",
        "Beside",
        "Solved, ours / theirs",
        "Ours",
        "Theirs",
        "In all",
        "Median",
        "Worst",
    ]);
    let mut peer = options.peer.start(options.time_limit)?;
    for (name, problems) in lists {
        let mut pairs = BTreeMap::<&str, Vec<[Attempt; 2]>>::new();
        for problem in &problems {
            let solve = |program: &Path| attempt(program, problem, options.time_limit);
            let ours = solve(SHANNON.as_ref())?;
            let baseline =
                options.baseline.as_deref().map(solve).transpose()?.map(|theirs| ("Baseline", theirs));
            let peers =
                peer.as_mut().map(|peer| peer.solve(problem)).transpose()?.map(|theirs| ("Peer", theirs));
            let mut others: Vec<_> = baseline.into_iter().chain(peers).collect();
            eprintln!("{name}: {ours:?}, {others:?}");
            let winners = others.iter().map(|(_, theirs)| theirs.winner).chain([ours.winner, problem.winner]);
            let winners: Vec<Colour> = winners.flatten().collect();
            ensure!(
                winners.iter().all(|&winner| winner == winners[0]),
                "the winner of {problem:?} is disputed"
            );
            if others.is_empty() {
                others.push(("Itself", solve(SHANNON.as_ref())?));
            }
            others
                .into_iter()
                .for_each(|(rival, theirs)| pairs.entry(rival).or_default().push([ours, theirs]));
        }
        for (rival, pairs) in pairs {
            table
                .push([format!("{name} ({})", pairs.len()), rival.into()].into_iter().chain(compare(&pairs)));
        }
    }
    println!("{}. Times are total seconds, and ratios are theirs / ours.\n\n{table}", hardware());
    Ok(())
}

/// The figures of a row. They leave out what neither program solves, and count a failure at the time that it took.
fn compare(pairs: &[[Attempt; 2]]) -> [String; 6] {
    let [ours, theirs] = [0, 1].map(|side| pairs.iter().filter(|pair| pair[side].winner.is_some()).count());
    let solved = pairs.iter().filter(|pair| pair.iter().any(|attempt| attempt.winner.is_some()));
    let times: Vec<[f64; 2]> = solved.map(|pair| pair.map(|attempt| attempt.seconds)).collect();
    let [our_sum, their_sum] = [0, 1].map(|side| times.iter().map(|times| times[side]).sum::<f64>());
    let telling = times.iter().filter(|[ours, theirs]| ours.max(*theirs) >= LEAST_SECONDS);
    let ratios: Vec<f64> = telling.map(|[ours, theirs]| theirs / ours).collect();
    let worst = ratios.iter().copied().reduce(f64::min);
    let [middle, worst] = worst.map(|worst| [median(ratios), worst].map(figure)).unwrap_or_default();
    [
        format!("{ours} / {theirs}"),
        figure(our_sum),
        figure(their_sum),
        figure(their_sum / our_sum),
        middle,
        worst,
    ]
}

/// One process for each problem. Its whole CPU time counts.
fn attempt(program: &Path, problem: &Problem, time_limit: u32) -> Result<Attempt> {
    #[derive(Deserialize)]
    struct Answer {
        winner: Option<Colour>,
    }
    let run = Run::of(problem.solving(program).args(["--time-limit", &time_limit.to_string()]))?;
    Ok(Attempt { winner: run.json::<Answer>()?.winner, seconds: run.usage.seconds })
}
