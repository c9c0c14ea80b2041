//! `shannon play`: a game in the terminal.

mod keyboard;
mod saving;
mod table;

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::{SystemTime, UNIX_EPOCH};

use shannon_game::Side;
use shannon_game::files::OtherGame;

use crate::exit::{Failure, Result, Status};
use crate::options::{PlayerOptions, PositionOptions, hinted};
use saving::Saving;
use table::{Ending, Table};

#[derive(clap::Args)]
pub struct Options {
    /// The side that people play: maker, breaker, both or none [default: the side to move]
    #[arg(long, value_name = "SIDE", value_parser = hinted::<Humans>("maker breaker both none"), hide_possible_values = true)]
    human: Option<Humans>,
    /// How well the engine plays
    #[arg(long, value_enum, default_value_t)]
    level: Level,
    /// Save the game here when it is left
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    position: PositionOptions,
    #[command(flatten)]
    player: PlayerOptions,
}

#[derive(Clone)]
struct Humans(Vec<Side>);

impl FromStr for Humans {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        Ok(Humans(match text {
            "both" => vec![Side::Maker, Side::Breaker],
            "none" => Vec::new(),
            side => vec![side.parse().or(Err("write maker, breaker, both or none"))?],
        }))
    }
}

#[derive(Clone, Copy, Default, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Every other move is random
    Easy,
    /// One move in four is random
    Medium,
    /// One move in ten is random
    Hard,
    /// No random moves. It says when a move is unproved, as the search ran out of time
    #[default]
    Perfect,
}

impl Level {
    pub fn slip_rate(self) -> f64 {
        match self {
            Level::Easy => 0.5,
            Level::Medium => 0.25,
            Level::Hard => 0.1,
            Level::Perfect => 0.0,
        }
    }
}

pub fn run(options: &Options) -> Result {
    let game = options.position.load_for_play()?;
    let fresh_seed = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_nanos() as u64);
    let (engine, watch) = options.player.player(&game, fresh_seed)?;
    let engine = engine.with_slip_rate(options.level.slip_rate());
    let humans = options.human.clone().map_or_else(|| vec![game.position().to_move()], |humans| humans.0);
    let other_game = if humans.is_empty() { OtherGame::MovesAside } else { OtherGame::Stays };
    let saving = Saving::new(&game, other_game, options.save.as_deref(), options.position.board.file())?;
    if !humans.is_empty() {
        check_not_another_game(options)?;
    }

    let mut table = Table::new(game, engine, watch, humans, saving);
    let ending = table.run(&options.position.board.title());
    // The game is kept even if the output has failed.
    table.leave(*ending.as_ref().unwrap_or(&Ending::Abrupt))?;
    ending.map(|_| Status::Answered)
}

/// Someone who repeats a command with `--save` in order to resume must not lose the game by it.
fn check_not_another_game(options: &Options) -> Result<()> {
    let real = |path: Option<&Path>| {
        path?.canonicalize().ok().filter(|path| path.metadata().is_ok_and(|file| file.len() > 0))
    };
    match (&options.save, real(options.save.as_deref())) {
        (Some(path), Some(old)) if Some(&old) != real(options.position.board.file()).as_ref() => {
            Err(Failure::at(
                path.display(),
                "it holds a saved game: give it as the BOARD to resume it, or save under another name",
            ))
        }
        _ => Ok(()),
    }
}
