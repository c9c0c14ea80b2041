//! `shannon play`: a game in the terminal.

mod keyboard;
mod saving;
mod session;

use std::path::{Path, PathBuf};
use std::str::FromStr;

use shannon_game::Side;
use shannon_game::files::OtherGame;

use crate::exit::{Failure, Result, Status};
use crate::options::{PlayerOptions, PositionOptions, hinted};
use saving::Saving;
use session::{Ending, Session};

/// The moves after which two engines stop on an infinite board, where the defender never ends the game.
const MAX_MOVES: usize = 1000;

#[derive(clap::Args)]
pub struct Options {
    /// The side that people play: maker, breaker, both or none [default: the side to move]
    #[arg(long, value_name = "SIDE", value_parser = hinted::<Humans>("maker breaker both none"), hide_possible_values = true)]
    human: Option<Humans>,
    /// With --human none, stop after so many moves [default: 1000 on an infinite board, and else no limit]
    #[arg(long, value_name = "N")]
    max_moves: Option<usize>,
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
            "both" => Side::BOTH.into(),
            "none" => Vec::new(),
            side => vec![side.parse().or(Err("write maker, breaker, both or none"))?],
        }))
    }
}

pub fn run(options: &Options) -> Result {
    let game = options.position.load_for_play()?;
    let (engine, watch) = options.player.player(&game, true)?;
    let humans = options.human.clone().map_or_else(|| vec![game.position().to_move()], |humans| humans.0);
    let other_game = if humans.is_empty() { OtherGame::MovesAside } else { OtherGame::Stays };
    let saving = Saving::new(&game, other_game, options.save.as_deref(), options.position.file())?;
    if !humans.is_empty() && options.max_moves.is_some() {
        return Err(Failure::at("--max-moves", "it is for two engines, so add --human none"));
    } else if !humans.is_empty() {
        check_not_another_game(options)?;
    }

    let is_endless = humans.is_empty() && game.position().board().is_infinite();
    let max_moves = options.max_moves.or(is_endless.then_some(MAX_MOVES));
    let mut session = Session::new(game, engine, watch, humans, saving)
        .with_clock(options.player.clock, options.player.solver.time_limit());
    let ending = session.run(&options.position.title(), max_moves);
    // The game is kept even if the output has failed.
    session.leave(*ending.as_ref().unwrap_or(&Ending::Abrupt))?;
    ending.map(|_| Status::Answered)
}

/// Someone who repeats a command with `--save` in order to resume must not lose the game by it.
fn check_not_another_game(options: &Options) -> Result<()> {
    let real = |path: Option<&Path>| {
        path?.canonicalize().ok().filter(|path| path.metadata().is_ok_and(|file| file.len() > 0))
    };
    match (&options.save, real(options.save.as_deref())) {
        (Some(path), Some(old)) if Some(&old) != real(options.position.file()).as_ref() => Err(Failure::at(
            path.display(),
            "it holds a saved game: give it as the BOARD to resume it, or save under another name",
        )),
        _ => Ok(()),
    }
}
