//! A session of play: showing the board, and taking moves and commands.

use std::env;
use std::io::{self, IsTerminal, Write, stdout};
use std::path::Path;
use std::time::{Duration, Instant};

use shannon_game::files::Saved;
use shannon_game::{BySide, Diagram, Game, Move, Player, Side, explain};

use super::keyboard::Keyboard;
use super::saving::Saving;
use crate::clock::Clock;
use crate::commands::review;
use crate::exit::{Failure, Result};
use crate::interrupt;
use crate::output::{self, printable, warn};
use crate::watch::Watch;

const COMMANDS: &str = "  hint         suggest a move, and say whether it wins
  pass         end your turn early, as the first player of a response game, or in Hex
  undo         take back your last move
  board        show the board
  review       grade the moves so far
  save [FILE]  save the game; `shannon play FILE` resumes it
  help         show this
  quit         leave";

/// How the session ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// By `quit`, or at the end of a game between engines.
    Meant,
    /// By Ctrl-C, the end of the input or a failure.
    Abrupt,
}

pub struct Session {
    game: Game,
    engine: Player,
    watch: Watch,
    humans: Vec<Side>,
    saving: Saving,
    keyboard: Keyboard,
    /// Whether the position has changed since the board was shown.
    is_stale: bool,
    clocks: BySide<Clock>,
    /// The clocks before each move, if there is a person to take it back.
    earlier_clocks: Vec<BySide<Clock>>,
    /// The `--time-limit`, which holds whatever the clock allows.
    longest: Option<Duration>,
    /// When the side to move began to think.
    since: Instant,
}

impl Session {
    pub fn new(game: Game, engine: Player, watch: Watch, humans: Vec<Side>, saving: Saving) -> Session {
        let (keyboard, clocks, since) = (Keyboard::listen(), BySide::default(), Instant::now());
        Session {
            game,
            engine,
            watch,
            humans,
            saving,
            keyboard,
            is_stale: true,
            clocks,
            earlier_clocks: Vec::new(),
            longest: None,
            since,
        }
    }

    pub fn with_clock(self, clock: Option<Clock>, longest: Option<Duration>) -> Session {
        Session { clocks: BySide([clock.unwrap_or_default(); 2]), longest, ..self }
    }

    /// Two engines stop once they have made `max_moves`.
    pub fn run(&mut self, title: &str, max_moves: Option<usize>) -> Result<Ending> {
        output::position(&mut stdout(), title, self.game.position())?;
        if !self.humans.is_empty() {
            writeln!(stdout(), "{} Type help for more.", explain::how_to_move(self.game.position()))?;
        }
        let limit = max_moves.map(|moves| {
            (self.game.moves().len().saturating_add(moves), explain::count(moves, "move", "moves"))
        });
        limit.iter().try_for_each(|(_, moves)| writeln!(stdout(), "The engines stop after {moves}."))?;
        while !interrupt::has_come() {
            let side = self.game.position().to_move();
            if let Some((_, moves)) = limit
                .as_ref()
                .filter(|(last, _)| self.game.moves().len() >= *last && self.game.winner().is_none())
            {
                self.show_state()?;
                writeln!(stdout(), "Stopped after {moves}, and the game is not over.")?;
                return Ok(Ending::Meant);
            }
            if self.game.winner().is_none() && !self.humans.contains(&side) {
                let allowed = self.clocks[side].time_for(self.game.position(), self.longest);
                let item = self.watch.time_within(allowed, |_| self.engine.choose(&self.game, side))?;
                self.play(item)?;
                writeln!(stdout(), "{side} plays {}.", explain::item(self.game.position().board(), item))?;
                if !self.engine.is_proved() && self.game.winner().is_none() {
                    writeln!(stdout(), "That move is unproved, and may be a mistake.")?;
                }
                continue;
            }
            if std::mem::take(&mut self.is_stale) {
                self.show_state()?;
            }
            if self.humans.is_empty() {
                return Ok(Ending::Meant);
            }
            let Some(line) = self.keyboard.ask(&(self.times() + &self.prompt()))? else { break };
            let is_quit = ["quit", "exit"].contains(&line.to_lowercase().as_str());
            match if is_quit { self.confirm_leaving() } else { self.obey(&line).map(|()| None) } {
                Ok(Some(ending)) => return Ok(ending),
                Err(Failure::Message(message)) => {
                    writeln!(stdout(), "Sorry, {}.", printable(message.trim_end_matches('.')))?
                }
                other => drop(other?),
            }
        }
        Ok(Ending::Abrupt)
    }

    /// Saves the game, and says where, if `--save` asks for that or people would lose moves.
    pub fn leave(&mut self, ending: Ending) -> Result<()> {
        let is_at_risk = ending == Ending::Abrupt && (!self.humans.is_empty() || interrupt::has_come());
        if self.saving.has_home() || (is_at_risk && !self.saving.is_current(&self.game)) {
            let saved = self.saving.rescue(&self.game)?;
            tell_of(&saved).unwrap_or_else(|_| warn(place(&saved)));
        }
        Ok(())
    }

    /// The time that each side has left, if the game is timed.
    fn times(&self) -> String {
        let mover = self.game.position().to_move();
        let shown = |side: Side| {
            let running = if side == mover { self.since.elapsed().as_secs_f64() } else { 0.0 };
            let seconds = (self.clocks[side].seconds_left()? - running).ceil() as u64;
            Some(format!("{side} {}:{:02}", seconds / 60, seconds % 60))
        };
        match Side::BOTH.map(shown) {
            [Some(makers), Some(breakers)] if self.game.winner().is_none() => {
                format!("[{makers}, {breakers}] ")
            }
            _ => String::new(),
        }
    }

    fn prompt(&self) -> String {
        let position = self.game.position();
        let (side, left) = (position.to_move(), position.moves_left());
        let rules = position.rules();
        match rules.bias(side) {
            _ if self.game.winner().is_some() => "Game over> ".into(),
            1 if position.may_swap() => format!("{side}, move or swap> "),
            1 => format!("{side}> "),
            _ if (rules.response().is_some() || rules.is_secure()) && side != rules.first() => {
                format!("{side}, {} left> ", explain::count(left as usize, "move", "moves"))
            }
            bias if rules.response().is_some() && left < bias => {
                format!("{side}, move {} of {bias}, or pass> ", bias - left + 1)
            }
            bias => format!("{side}, move {} of {bias}> ", bias - left + 1),
        }
    }

    fn obey(&mut self, line: &str) -> Result<()> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (word.to_lowercase().as_str(), rest.trim()) {
            ("", _) => {}
            ("help" | "?", "") => writeln!(
                stdout(),
                "{}\n{}\n{COMMANDS}",
                explain::rules(self.game.position()),
                explain::how_to_move(self.game.position())
            )?,
            ("board", "") => self.show_board()?,
            ("hint", "") => self.hint()?,
            ("undo", "") => self.undo()?,
            ("review", "") => {
                let annotations = self.watch.annotate(&self.game, review::TIME_LIMIT)?;
                if !interrupt::has_come() {
                    review::write_text(&mut stdout(), &self.game, &annotations)?;
                }
            }
            ("save", path) => {
                let path = Some(path.trim_matches(['"', '\''])).filter(|path| !path.is_empty());
                tell_of(&self.saving.save(&self.game, path.map(Path::new))?)?;
            }
            _ => match self.game.position().parse_move(line)? {
                Move::SwapSides => {
                    return Err(Failure::Message("each player keeps a colour here: type swap".into()));
                }
                made => self.play(made)?,
            },
        }
        Ok(())
    }

    fn play(&mut self, made: Move) -> Result<()> {
        let side = self.game.position().to_move();
        self.game.play(made)?;
        self.is_stale |= made != Move::Pass;
        if !self.humans.is_empty() {
            self.earlier_clocks.push(self.clocks);
        }
        self.clocks[side].spend(std::mem::replace(&mut self.since, Instant::now()).elapsed());
        if self.clocks[side].seconds_left().is_some_and(|seconds| seconds < 0.0) {
            self.clocks = BySide::default();
            writeln!(stdout(), "{side} has lost on time. The game goes on without the clock.")?;
        }
        Ok(())
    }

    fn hint(&self) -> Result<()> {
        let advice = self.watch.time(|solver| explain::hint(&self.game, solver, || self.watch.restart()))?;
        Ok(writeln!(stdout(), "Hint: {}", advice.reason)?)
    }

    /// Takes back the last move that a person made, and the engine's since.
    fn undo(&mut self) -> Result<()> {
        if self.game.history().next_back().is_some_and(|(_, made)| made == Move::Pass) {
            self.take_back();
            return Ok(writeln!(stdout(), "Took back the pass.")?);
        }
        let Some(since) = self
            .game
            .history()
            .rev()
            .position(|(side, made)| self.humans.contains(&side) && made != Move::Pass)
        else {
            return Err(Failure::Message("you have no move to take back".into()));
        };
        for (side, item) in (0..=since).filter_map(|_| self.take_back()).collect::<Vec<_>>() {
            writeln!(stdout(), "Took back {side}'s {}.", explain::item(self.game.position().board(), item))?;
        }
        self.is_stale = true;
        Ok(())
    }

    /// Takes back one move or pass, and sets the clocks to what they were before it.
    fn take_back(&mut self) -> Option<(Side, Move)> {
        if let Some(clocks) = self.earlier_clocks.pop() {
            (self.clocks, self.since) = (clocks, Instant::now());
        }
        self.game.undo()
    }

    /// Offers to save an unfinished game. An answer other than yes or no goes back to it.
    fn confirm_leaving(&mut self) -> Result<Option<Ending>> {
        if self.game.winner().is_some() || self.saving.has_home() || self.saving.is_current(&self.game) {
            return Ok(Some(Ending::Meant));
        }
        Ok(
            match self
                .keyboard
                .ask("Save the game first? [Y/n/cancel] ")?
                .map(|answer| answer.to_lowercase())
                .as_deref()
            {
                None => Some(Ending::Abrupt),
                Some("" | "y" | "yes") => self.obey("save").map(|()| Some(Ending::Meant))?,
                Some("n" | "no") => Some(Ending::Meant),
                Some(_) => None,
            },
        )
    }

    fn show_state(&self) -> io::Result<()> {
        if Diagram::new(self.game.position()).is_brief() {
            self.show_board()?;
        } else if self.game.moves().len() <= 1 {
            writeln!(stdout(), "The board is too large to show after each move: type board to see it.")?;
        }
        let Some(winner) = self.game.winner() else { return Ok(()) };
        let how = explain::ending(self.game.position()).unwrap_or_default();
        let next = if self.humans.is_empty() { "" } else { " You can review, undo, save or quit." };
        writeln!(stdout(), "{winner} wins: {how}.{next}")
    }

    fn show_board(&self) -> io::Result<()> {
        let is_coloured =
            stdout().is_terminal() && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let last = self.game.moves().next_back().map(|(_, made)| made);
        writeln!(
            stdout(),
            "\n{}",
            Diagram::new(self.game.position()).with_colour(is_coloured).with_marked(last)
        )
    }
}

fn tell_of(saved: &Saved) -> io::Result<()> {
    saved.note.iter().try_for_each(|note| writeln!(stdout(), "Note: {}.", printable(note)))?;
    writeln!(stdout(), "{}", printable(&place(saved)))
}

fn place(saved: &Saved) -> String {
    format!("Saved the game in {}", saved.path.display())
}
