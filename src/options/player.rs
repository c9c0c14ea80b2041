//! How the engine plays.

use std::time::{SystemTime, UNIX_EPOCH};

use clap::Args;
use shannon_game::{Game, Level, Player, Strategy};

use super::hints::one_of;
use super::solver::{SolverOptions, parse_seconds};
use crate::clock::Clock;
use crate::exit::Result;
use crate::watch::Watch;

#[derive(Args)]
#[command(next_help_heading = "Engine")]
pub struct PlayerOptions {
    /// How the engine picks its moves
    #[arg(long, value_parser = one_of(Strategy::ALL, Strategy::as_str), default_value_t)]
    strategy: Strategy,
    /// How well the engine plays. In Hex the lower levels look less far ahead; elsewhere one move in 2, 4 or 10 is random
    #[arg(long, value_parser = one_of(Level::ALL, Level::as_str), default_value_t)]
    level: Level,
    /// Choose at random among the winning moves
    #[arg(long)]
    vary: bool,
    /// Seeds the engine's random moves, so that a game can be repeated
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Give each side so long for the game, and so much more for each move, as in 300 or 300+5
    #[arg(long, value_name = "SECONDS[+SECONDS]", value_parser = parse_clock)]
    pub clock: Option<Clock>,
    #[command(flatten)]
    pub solver: SolverOptions,
}

impl PlayerOptions {
    /// A player for the game, and the watch that times its moves. It is an error if the chosen strategy does not apply.
    /// Without `--seed`, its games differ if it `plays_people`, or with `--vary` or `--level`.
    pub fn player(&self, game: &Game, plays_people: bool) -> Result<(Player, Watch)> {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_nanos() as u64);
        let default_seed = if plays_people || self.vary || self.level != Level::Perfect { now } else { 0 };
        let watch = self.solver.watch_for_moves();
        let player = Player::new()
            .with_solver(watch.solver().clone())
            .with_strategy(self.strategy)
            .with_level(self.level)
            .with_variety(self.vary)
            .with_seed(self.seed.unwrap_or(default_seed));
        player.check(game.start())?;
        Ok((player, watch))
    }
}

fn parse_clock(text: &str) -> std::result::Result<Clock, &'static str> {
    let (main, increment) = text.split_once('+').unwrap_or((text, "0"));
    match [main, increment].map(|seconds| parse_seconds(seconds.trim())) {
        [Ok(main), Ok(increment)] if !main.is_zero() => Ok(Clock::with_increment(main, increment)),
        _ => Err("write the seconds for the game, such as 300, or with those for each move, such as 300+5"),
    }
}
