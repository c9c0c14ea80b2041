//! `shannon puzzles`: positions in which some moves win and some lose, one JSON object to a line.

use std::io::{self, Write};

use shannon_game::explain;
use shannon_game::puzzles::Puzzles;

use crate::exit::{Failure, Result, Status};
use crate::options::{PositionOptions, SolverOptions};
use crate::output::{json, warn};

#[derive(clap::Args)]
#[command(
    mut_arg("first", |first| first.help("Who is to move in each: maker or breaker [default: either]")),
    mut_arg("moves_left", |moves_left| moves_left.hide(true)),
    mut_arg("time_limit", |limit| limit.help("Stop after so long, with the puzzles found so far [default: none]")),
    mut_arg("node_limit", |limit| limit.help("Pass over a position that needs a larger search [default: about a second's]")),
    mut_arg("threads", |threads| threads.help("Search on so many threads [default: 1]")),
    after_help = "Try: shannon puzzles bridgit:4 --count 3 --seed 1"
)]
pub struct Options {
    /// How many to write
    #[arg(long, value_name = "N", default_value_t = 10)]
    count: usize,
    /// Equal seeds give equal puzzles
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Add each puzzle as a question in plain text, for a language model
    #[arg(long)]
    prompt: bool,
    /// Changes nothing, as the puzzles are always JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionOptions,
    #[command(flatten)]
    solver: SolverOptions,
}

pub fn run(options: &Options) -> Result {
    let setup = options.position.setup();
    if setup.moves_left.is_some() {
        return Err(Failure::at("--moves-left", "a puzzle starts with a whole turn"));
    }
    let watch = options.solver.watch_repeatably();
    let puzzles = Puzzles::new(options.position.load()?, options.seed)?.with_solver(watch.solver().clone());
    let mut puzzles = setup.first.into_iter().fold(puzzles, Puzzles::with_side);
    watch.restart();
    for found in 0..options.count {
        let Some(puzzle) = watch.show_progress(|| puzzles.next_unless(|| watch.is_up())) else {
            let cause =
                if watch.is_up() { "before the stop" } else { "and many further draws gave no new one" };
            warn(format_args!("note: found {}, {cause}", explain::count(found, "puzzle", "puzzles")));
            return Ok(Status::Undecided);
        };
        writeln!(io::stdout(), "{}", json(puzzle?.fields(options.prompt)))?;
    }
    Ok(Status::Answered)
}
