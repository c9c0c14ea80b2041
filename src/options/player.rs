//! How the engine plays.

use std::time::{SystemTime, UNIX_EPOCH};

use clap::Args;
use shannon_game::{Game, Level, Player, Strategy};

use super::hints::one_of;
use super::solver::SolverOptions;
use crate::exit::Result;
use crate::watch::Watch;

#[derive(Args)]
#[command(next_help_heading = "Engine")]
pub struct PlayerOptions {
    /// How the engine picks its moves
    #[arg(long, value_parser = one_of(Strategy::ALL, Strategy::as_str), default_value_t)]
    strategy: Strategy,
    /// How well the engine plays: at random for one move in 2, in 4 or in 10, or for none
    #[arg(long, value_parser = one_of(Level::ALL, Level::as_str), default_value_t)]
    level: Level,
    /// Choose at random among the winning moves
    #[arg(long)]
    vary: bool,
    /// Seeds the engine's random moves, so that a game can be repeated
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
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
            .with_slip_rate(self.level.slip_rate())
            .with_variety(self.vary)
            .with_seed(self.seed.unwrap_or(default_seed));
        player.check(game.start())?;
        Ok((player, watch))
    }
}
