//! How the engine plays.

use clap::Args;
use shannon_game::{Game, Player, Strategy};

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
    /// Seeds the engine's random moves, so that a game can be repeated
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    pub solver: SolverOptions,
}

impl PlayerOptions {
    /// A player for the game, and the watch that times its moves. It is an error if the chosen strategy does not apply.
    pub fn player(&self, game: &Game, default_seed: u64) -> Result<(Player, Watch)> {
        let watch = self.solver.watch_for_moves();
        let player = Player::new()
            .with_solver(watch.solver().clone())
            .with_strategy(self.strategy)
            .with_seed(self.seed.unwrap_or(default_seed));
        player.check(game.start())?;
        Ok((player, watch))
    }
}
