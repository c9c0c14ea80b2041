//! How a position is to be settled, and within which limits.

use std::num::NonZero;
use std::thread;
use std::time::Duration;

use clap::Args;
use shannon_game::{Method, Solver};

use crate::watch::{Manner, Watch};

const LEAST_MEMORY: u64 = 1 << 20;

#[derive(Args)]
#[command(next_help_heading = "Solver")]
pub struct SolverOptions {
    /// How to settle the position; a method that does not apply is an error
    #[arg(long, value_parser = ["auto", "lehman", "theorem", "search"], default_value = "auto")]
    method: String,
    /// Stop searching after so long [default: none; 10 in threshold; 20 in review; 1 for each move in play and engine]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
    /// Stop searching after so many positions, which gives the same result on any machine. There is then no default
    /// time limit, and one thread is the default
    #[arg(long, value_name = "N")]
    node_limit: Option<u64>,
    /// The most memory that a search may use, such as 500M or 8G
    #[arg(long, value_name = "SIZE", value_parser = parse_size, default_value = "1G")]
    memory_limit: usize,
    /// Search on so many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl SolverOptions {
    /// The solver, without its time limit.
    pub fn solver(&self) -> Solver {
        let solver = Solver::new().with_memory_limit(self.memory_limit).with_threads(self.threads());
        let solver = self.node_limit.into_iter().fold(solver, Solver::with_node_limit);
        let forced = Method::ALL.iter().find(|method| method.as_str() == self.method);
        forced.into_iter().copied().fold(solver, Solver::with_method)
    }

    pub fn time_limit(&self) -> Option<Duration> {
        self.time_limit
    }

    pub fn memory_limit(&self) -> usize {
        self.memory_limit
    }

    pub fn threads(&self) -> usize {
        threads(self.threads.or(self.node_limit.map(|_| 1)))
    }

    pub fn is_unlimited(&self) -> bool {
        self.time_limit.is_none() && self.node_limit.is_none()
    }

    /// A default time limit, unless a node limit takes its place.
    pub fn default_time(&self, default: Duration) -> Option<Duration> {
        self.node_limit.is_none().then_some(default)
    }

    /// For a command that answers one question. Ctrl-C leaves it undecided.
    pub fn watch(&self) -> Watch {
        let manner = if self.is_unlimited() { Manner::Unlimited } else { Manner::Answers };
        Watch::new(self.solver(), self.time_limit, manner)
    }

    /// The same for a question that is seldom answered in full.
    pub fn watch_within(&self, default: Duration) -> Watch {
        Watch::new(self.solver(), self.time_limit.or(self.default_time(default)), Manner::Answers)
    }

    /// For a player, who must move even if no limit is given.
    pub fn watch_for_moves(&self) -> Watch {
        Watch::new(
            self.solver(),
            self.time_limit.or(self.default_time(Duration::from_secs(1))),
            Manner::Plays,
        )
    }

    /// For many small questions, whose answers must repeat.
    pub fn watch_repeatably(&self) -> Watch {
        let solver = self.solver().with_threads(self.threads.map_or(1, usize::from));
        let solver = if self.node_limit.is_some() { solver } else { solver.with_short_node_limit() };
        Watch::new(solver, self.time_limit, Manner::Answers)
    }
}

/// As many as were asked for, or else one for each core.
pub fn threads(asked: Option<u16>) -> usize {
    asked.map_or_else(|| thread::available_parallelism().map_or(1, NonZero::get), usize::from)
}

pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    // Longer than anyone waits, and short enough to do sums with.
    const LONGEST: f64 = 1e12;
    let seconds = text.parse::<f64>().ok().filter(|seconds| *seconds >= 0.0);
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds.min(LONGEST)).ok());
    duration.ok_or("write a number of seconds, such as 60 or 0.5")
}

/// K, M, G and T are powers of 1024, with or without `B` or `iB`. A bare number counts bytes.
fn parse_size(text: &str) -> Result<usize, &'static str> {
    // The library wants a digit first, as in 0.5G.
    match parse_size::Config::new().with_binary().parse_size(format!("0{}", text.trim_start_matches('+'))) {
        Ok(..LEAST_MEMORY) => {
            Err("a search needs at least 1M; write a size with its unit, such as 500M or 8G")
        }
        Ok(bytes) => Ok(bytes.try_into().unwrap_or(usize::MAX)),
        Err(parse_size::Error::PosOverflow) => Ok(usize::MAX),
        Err(_) => Err("write a size such as 500M or 8G"),
    }
}
