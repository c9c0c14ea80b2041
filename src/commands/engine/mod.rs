//! `shannon engine`: a player that speaks GTP.

mod analysis;
mod history;

use std::fmt::Display;
use std::io::{self, Read, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use shannon_game::files::{OtherGame, Saver};
use shannon_game::gtp::{self, Reply};
use shannon_game::{Board, BySide, Diagram, Game, Move, Player, Position, Reader, Side};

use crate::clock::{Clock, Period};
use crate::exit::{Failure, Result, Status};
use crate::options::{PlayerOptions, PositionOptions, saved_game};
use crate::output::{printable, remark};
use crate::watch::Watch;
use history::History;

/// Each command, with its arguments.
const COMMANDS: [(&str, &str); 24] = [
    ("boardsize", " N, or W H"),
    ("clear_board", ""),
    ("dfpn-solve-state", " [SIDE]"),
    ("final_score", ""),
    ("genmove", " SIDE"),
    ("hexgui-analyze_commands", ""),
    ("known_command", " NAME"),
    ("komi", " NUMBER"),
    ("list_commands", ""),
    ("loadsgf", " FILE [MOVE]"),
    ("name", ""),
    ("play", " SIDE ITEM"),
    ("protocol_version", ""),
    ("quit", ""),
    ("reg_genmove", " SIDE"),
    ("shannon-main-line", " [SIDE]"),
    ("shannon-proved", ""),
    ("shannon-save", " FILE"),
    ("shannon-win-rates", " [SIDE]"),
    ("showboard", ""),
    ("time_left", " SIDE SECONDS MOVES"),
    ("time_settings", " SECONDS OVERTIME MOVES"),
    ("undo", ""),
    ("version", ""),
];

#[derive(clap::Args)]
#[command(mut_arg("board", |board| board.required(false).default_value("hex:11")))]
pub struct Options {
    #[command(flatten)]
    position: PositionOptions,
    #[command(flatten)]
    player: PlayerOptions,
}

pub fn run(options: &Options) -> Result {
    serve(options, io::stdin().lock(), io::stdout().lock())
}

pub fn serve(options: &Options, input: impl Read, output: impl Write) -> Result {
    let game = options.position.load_for_play()?;
    let (player, watch) = options.player.player(&game, false)?;
    let mut engine = Engine {
        saver: Saver::new(&game, OtherGame::MovesAside),
        start: game.start().clone(),
        history: History::new(game),
        clocks: BySide([options.player.clock.unwrap_or_default(); 2]),
        longest: options.player.solver.time_limit(),
        player,
        watch,
    };
    gtp::serve(input, output, |words| engine.answer(words))?;
    Ok(Status::Answered)
}

struct Engine {
    /// Where a new game starts. It has the rules of the command line, whatever game was loaded.
    start: Position,
    history: History,
    saver: Saver,
    clocks: BySide<Clock>,
    /// The `--time-limit`, which holds whatever the clock allows.
    longest: Option<Duration>,
    player: Player,
    watch: Watch,
}

const DONE: Reply = Ok(String::new());

/// Controllers compare an error with the standard's words, so its cause goes to standard error.
fn refusal(words: &str, cause: impl Display) -> String {
    remark(format_args!("{words}: {cause}"));
    words.into()
}

impl Engine {
    /// Carries out a command. One that fails changes nothing.
    fn answer(&mut self, words: &[&str]) -> Reply {
        let usage = |name| COMMANDS.into_iter().find(|&(known, _)| known == name);
        match *words {
            ["protocol_version"] => Ok("2".into()),
            ["name"] => Ok("shannon".into()),
            ["version"] => Ok(env!("CARGO_PKG_VERSION").into()),
            ["known_command", name] => Ok(usage(name).is_some().to_string()),
            ["list_commands"] => Ok(COMMANDS.map(|(name, _)| name).join("\n")),
            ["quit"] => DONE,
            // GTP requires the command; no connection game has a use for the number.
            ["komi", number] if number.parse::<f64>().is_ok() => DONE,
            ["hexgui-analyze_commands"] => Ok(analysis::MENU.join("\n")),
            ["dfpn-solve-state", ref colour @ ..] if colour.len() < 2 => {
                self.solved_state(self.mover(colour)?)
            }
            ["shannon-win-rates", ref colour @ ..] if colour.len() < 2 => self.win_rates(self.mover(colour)?),
            ["shannon-main-line", ref colour @ ..] if colour.len() < 2 => self.main_line(self.mover(colour)?),
            ["boardsize", size] => self.boardsize(number(size)?, number(size)?),
            ["boardsize", width, height] => self.boardsize(number(width)?, number(height)?),
            ["clear_board"] => self.begin(Game::new(self.start.clone())),
            ["play", colour, ref item @ ..] if !item.is_empty() => self.play(side(colour)?, &item.join(" ")),
            ["genmove", colour] => self.genmove(side(colour)?, true),
            ["reg_genmove", colour] => self.genmove(side(colour)?, false),
            ["undo"] => self.history.undo().then(String::new).ok_or_else(|| "cannot undo".into()),
            ["showboard"] => {
                let shown = self.history.shown().map_err(|error| error.to_string())?;
                let last = self.history.game().moves().next_back().map(|(_, made)| made);
                Ok(format!("\n{}", Diagram::new(&shown).with_marked(last)))
            }
            ["final_score"] => match self.history.winner() {
                Some(Side::Maker) => Ok("B+".into()),
                Some(Side::Breaker) => Ok("W+".into()),
                None => Err(refusal("cannot score", "the game is not over")),
            },
            ["time_settings", main, overtime, moves] => {
                self.clocks = BySide([Clock::new(seconds(main)?, period(overtime, moves)?); 2]);
                DONE
            }
            ["time_left", colour, left, moves] => {
                self.clocks[side(colour)?].set(period(left, moves)?);
                DONE
            }
            ["loadsgf", ref path @ ..] if !path.is_empty() => self.load(path),
            ["shannon-proved"] => Ok(self.player.is_proved().to_string()),
            ["shannon-save", ref path @ ..] if !path.is_empty() => self.save(Path::new(&path.join(" "))),
            _ => Err(match words.first().and_then(|name| usage(name)) {
                Some((name, arguments)) => refusal("syntax error", format_args!("write {name}{arguments}")),
                None => "unknown command".into(),
            }),
        }
    }

    /// The side that is named, or else the one to move.
    fn mover(&self, colour: &[&str]) -> Parsed<Side> {
        colour.first().map_or(Ok(self.history.game().position().to_move()), |colour| side(colour))
    }

    fn begin(&mut self, game: Game) -> Reply {
        self.saver = Saver::new(&game, OtherGame::MovesAside);
        self.history = History::new(game);
        self.clocks.0.iter_mut().for_each(Clock::restart);
        DONE
    }

    /// Starts a game of Hex anew. Any other board is fixed, though a client may confirm the size of Bridg-it.
    fn boardsize(&mut self, width: u32, height: u32) -> Reply {
        let start = &self.start;
        if start.board().name().is_some_and(|name| format!("bridgit:{width}").parse() == Ok(name))
            && width == height
        {
            return self.begin(Game::new(start.clone()));
        }
        start.board().name().filter(|name| name.is_hex()).ok_or("unacceptable size")?;
        let position = Board::named(&format!("hex:{width}x{height}"))
            .and_then(|board| Position::new(board, start.rules()));
        self.start = position.map_err(|error| refusal("unacceptable size", error))?;
        self.begin(Game::new(self.start.clone()))
    }

    fn play(&mut self, side: Side, name: &str) -> Reply {
        let (game, word) = (self.history.game(), name.to_lowercase());
        let played = match find_move(game.position(), name) {
            Ok(made) => self.history.play(side, made),
            Err(_) if word == "resign" || word == "forfeit" => {
                self.history.resign(side);
                Ok(())
            }
            Err(error) => Err(error),
        };
        played.map(|()| String::new()).map_err(|error| refusal("illegal move", error))
    }

    fn genmove(&mut self, side: Side, is_played: bool) -> Reply {
        let (started, unswapped) = (Instant::now(), self.history.unswapped_for(side));
        let (game, clock) = (unswapped.as_ref().unwrap_or(self.history.game()), &mut self.clocks[side]);
        if game.winner().is_some() {
            return Ok("resign".into());
        }
        let allowed = clock.time_for(game.position(), self.longest);
        let item = self.watch.time_within(allowed, |_| self.player.choose(game, side));
        let item = item.map_err(|error| printable(&error.to_string()).into_owned())?;
        let name = printable(&game.position().board().item_name(item).to_string()).into_owned();
        if is_played {
            self.history.play(side, item).map_err(|error| refusal("illegal move", error))?;
            clock.spend(started.elapsed());
        }
        if !self.player.is_proved() && self.history.game().winner().is_none() {
            remark(format_args!("note: {name} is unproved, and may be a mistake"));
        }
        Ok(name)
    }

    /// A last word that is a number names the move to stop before.
    fn load(&mut self, words: &[&str]) -> Reply {
        let (before, path) = match words {
            [path @ .., last] if !path.is_empty() && !Path::new(&words.join(" ")).exists() => {
                last.parse::<usize>().map_or((None, words), |before| (Some(before), path))
            }
            path => (None, path),
        };
        let failure = |cause: &dyn Display| refusal("cannot load file", cause);
        let path = path.join(" ");
        // A pipe could be the controller's own.
        if !Path::new(&path).is_file() || path == "-" {
            return Err(failure(&format_args!("{path} is no file")));
        }
        let game = saved_game(Path::new(&path), Reader::new()).map_err(|error| match error {
            Failure::Message(message) => failure(&message),
            Failure::ClosedPipe => failure(&path),
        })?;
        self.player.check(game.start()).map_err(|error| failure(&error))?;
        if let Ok(start) = Position::new(game.start().board().clone(), self.start.rules()) {
            self.start = start;
        }
        self.begin(game)?;
        before.into_iter().for_each(|before| self.history.rewind_to(before.saturating_sub(1)));
        DONE
    }

    fn save(&mut self, path: &Path) -> Reply {
        let saved = self
            .saver
            .save(self.history.game(), path)
            .map_err(|error| printable(&error.to_string()).into_owned())?;
        saved.note.iter().for_each(|note| remark(format_args!("note: {note}")));
        Ok(printable(&saved.path.display().to_string()).into())
    }
}

/// Finds a move by its name, or by that name as a reply spells it.
pub fn find_move(position: &Position, name: &str) -> shannon_game::Result<Move> {
    let board = position.board();
    let spelt_so = || board.items().find(|&item| printable(&board.item_name(item).to_string()) == name);
    position
        .parse_move(name)
        .or_else(|error| name.contains("\\u{").then(spelt_so).flatten().map(Move::Claim).ok_or(error))
}

type Parsed<T> = std::result::Result<T, String>;

fn side(word: &str) -> Parsed<Side> {
    match &*word.to_lowercase() {
        "b" => Ok(Side::Maker),
        "w" => Ok(Side::Breaker),
        word => word.parse().map_err(|error| refusal("syntax error", error)),
    }
}

fn number(word: &str) -> Parsed<u32> {
    word.parse().map_err(|_| refusal("syntax error", format_args!("{word:?} is no whole number")))
}

/// The standard has whole seconds, but some controllers send fractions, or less than none.
fn seconds(word: &str) -> Parsed<f64> {
    let seconds = word.parse::<f64>().ok().filter(|seconds| seconds.abs() <= f64::from(u32::MAX));
    seconds.ok_or_else(|| refusal("syntax error", format_args!("{word:?} is no number of seconds")))
}

fn period(time: &str, moves: &str) -> Parsed<Period> {
    Ok(Period { seconds: seconds(time)?, moves: number(moves)? })
}
