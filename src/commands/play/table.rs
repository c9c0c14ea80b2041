//! The conversation at the table: showing the board, and taking moves and commands.

use std::env;
use std::io::{self, IsTerminal, Write, stdout};
use std::path::Path;

use shannon_game::files::Saved;
use shannon_game::{Claim, Diagram, Game, Item, Method, Player, Side};

use super::keyboard::Keyboard;
use super::saving::Saving;
use crate::commands::review;
use crate::exit::{Failure, Result};
use crate::output::{printable, warn};
use crate::watch::Watch;
use crate::{describe, interrupt};

const COMMANDS: &str = "  hint         suggest a move, and say whether it wins
  pass         end your turn early, as the first player of a response game, or in Hex
  undo         take back your last move
  board        show the board
  review       grade the moves so far
  save [FILE]  save the game; `shannon play FILE` resumes it
  help         show this
  quit         leave";

/// How the table was left.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// By `quit`, or at the end of a game between engines.
    Meant,
    /// By Ctrl-C, the end of the input or a failure.
    Abrupt,
}

pub struct Table {
    game: Game,
    engine: Player,
    watch: Watch,
    humans: Vec<Side>,
    saving: Saving,
    keyboard: Keyboard,
    /// Whether the position has changed since the board was shown.
    is_stale: bool,
}

impl Table {
    pub fn new(game: Game, engine: Player, watch: Watch, humans: Vec<Side>, saving: Saving) -> Table {
        Table { game, engine, watch, humans, saving, keyboard: Keyboard::listen(), is_stale: true }
    }

    pub fn run(&mut self, title: &str) -> Result<Ending> {
        describe::position(&mut stdout(), title, self.game.position())?;
        if !self.humans.is_empty() {
            writeln!(stdout(), "{} Type help for more.", self.how_to_move())?;
        }
        while !interrupt::has_come() {
            let side = self.game.position().to_move();
            if self.game.winner().is_none() && !self.humans.contains(&side) {
                let item = self.watch.time(|_| self.engine.choose(&self.game, side))?;
                self.play(item)?;
                writeln!(stdout(), "{side} plays {}.", describe::item(self.game.position().board(), item))?;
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
            let Some(line) = self.keyboard.ask(&self.prompt())? else { break };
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

    fn prompt(&self) -> String {
        let position = self.game.position();
        let (side, left) = (position.to_move(), position.moves_left());
        let rules = position.rules();
        match rules.bias(side) {
            _ if self.game.winner().is_some() => "Game over> ".into(),
            1 if position.may_swap() => format!("{side}, move or swap> "),
            1 => format!("{side}> "),
            _ if rules.response().is_some() && side != rules.first() => {
                format!("{side}, {} left> ", describe::count(left as usize, "move", "moves"))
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
            ("help" | "?", "") => writeln!(stdout(), "{}\n{}\n{COMMANDS}", self.rules(), self.how_to_move())?,
            ("board", "") => self.show_board()?,
            ("hint", "") => self.hint()?,
            ("undo", "") => self.undo()?,
            ("pass", "") if self.game.position().item(line).is_err() => self.game.pass()?,
            ("review", "") => {
                let grades = self.watch.review(&self.game)?;
                if !interrupt::has_come() {
                    review::write_text(&mut stdout(), &self.game, &grades)?;
                }
            }
            ("save", path) => {
                let path = Some(path.trim_matches(['"', '\''])).filter(|path| !path.is_empty());
                tell_of(&self.saving.save(&self.game, path.map(Path::new))?)?;
            }
            _ => match self.game.position().item(line)? {
                Item::SWAP_SIDES => {
                    return Err(Failure::Message("each player keeps a colour here: type swap".into()));
                }
                item => self.play(item)?,
            },
        }
        Ok(())
    }

    fn play(&mut self, item: Item) -> Result<()> {
        self.game.play(item)?;
        self.is_stale = true;
        Ok(())
    }

    fn hint(&self) -> Result<()> {
        let position = self.game.position();
        let side = position.to_move();
        // What has no certificate names no move either.
        let answer = self.watch.time(|solver| solver.clone().with_certificate(true).solve(position))?;
        let item = match answer.winning_move().filter(|_| answer.method() == Some(Method::Search)) {
            Some(item) => item,
            None => self
                .watch
                .time(|solver| Player::new().with_solver(solver.clone()).choose(&self.game, side))?,
        };
        let item = describe::item(position.board(), item);
        match answer.winner() {
            Some(winner) if winner == side => writeln!(stdout(), "Hint: {item} wins.")?,
            Some(winner) => writeln!(stdout(), "Hint: try {item}, though {winner} wins with best play.")?,
            None => writeln!(stdout(), "Hint: try {item}. Who wins is undecided.")?,
        }
        Ok(())
    }

    /// Takes back the last move that a person made, and the engine's since.
    fn undo(&mut self) -> Result<()> {
        if self.game.undo_pass() {
            return Ok(writeln!(stdout(), "Took back the pass.")?);
        }
        let Some(since) = self.game.moves().rev().position(|(side, _)| self.humans.contains(&side)) else {
            return Err(Failure::Message("you have no move to take back".into()));
        };
        for (side, item) in (0..=since).filter_map(|_| self.game.undo()).collect::<Vec<_>>() {
            writeln!(stdout(), "Took back {side}'s {}.", describe::item(self.game.position().board(), item))?;
        }
        self.is_stale = true;
        Ok(())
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
        let board = self.game.position().board();
        if board.items().count() <= if board.is_lattice() { 2000 } else { 60 } {
            self.show_board()?;
        } else if self.game.moves().len() <= 1 {
            writeln!(stdout(), "The board is too large to show after each move: type board to see it.")?;
        }
        let Some(winner) = self.game.winner() else { return Ok(()) };
        let how = if winner == Side::Maker { "joined" } else { "cut apart" };
        let next = if self.humans.is_empty() { "" } else { " You can review, undo, save or quit." };
        writeln!(stdout(), "{winner} wins: the terminals are {how}.{next}")
    }

    fn show_board(&self) -> io::Result<()> {
        let is_coloured =
            stdout().is_terminal() && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let last = self.game.moves().next_back().map(|(_, item)| item);
        writeln!(
            stdout(),
            "\n{}",
            Diagram::new(self.game.position()).with_colour(is_coloured).with_marked(last)
        )
    }

    fn rules(&self) -> String {
        let board = self.game.position().board();
        let look = match board.claim() {
            _ if !board.is_lattice() => "",
            Claim::Edges => " Maker's terminals are ■ and her edges are double lines.",
            Claim::Vertices => " Maker is Black, shown as ●, and Breaker is White, shown as ○.",
        };
        let [_, items] = describe::item_nouns(board);
        format!(
            "Maker claims {items} to join {}. Breaker claims {items} to stop her.{look}",
            describe::goal(board)
        )
    }

    fn how_to_move(&self) -> String {
        let position = self.game.position();
        let board = position.board();
        let example = position.free_items().next().map(|item| format!(", such as {}", board.item_name(item)));
        let (what, or) = match board.claim() {
            _ if board.is_lattice() => ("column and row", ""),
            Claim::Edges => ("name", ", or its ends, as U--V"),
            Claim::Vertices => ("name", ", or its label"),
        };
        let [item, _] = describe::item_nouns(board);
        format!("To claim a free {item}, type its {what}{}{or}.", printable(&example.unwrap_or_default()))
    }
}

fn tell_of(saved: &Saved) -> io::Result<()> {
    saved.note.iter().try_for_each(|note| writeln!(stdout(), "Note: {}.", printable(note)))?;
    writeln!(stdout(), "{}", printable(&place(saved)))
}

fn place(saved: &Saved) -> String {
    format!("Saved the game in {}", saved.path.display())
}
