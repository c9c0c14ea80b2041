//! The BOARD argument: a name, a graph file or a saved game, and its terminals.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use clap::Args;
use shannon_game::{Board, Claim, Game, Reader, Vertex};

use super::file::{FileOptions, named, read, title};
use super::hinted;
use crate::describe;
use crate::exit::{Failure, Result};
use crate::output::warn;

#[derive(Args)]
#[command(next_help_heading = "Board")]
pub struct BoardOptions {
    /// A graph file, a saved game, a link to HexWorld, - for standard input, or bridgit:N, square:MxN, tri:MxN, tri-tips:MxN,
    /// honeycomb:MxN, hex:N, hex:WxH
    #[arg(help_heading = None::<&str>)]
    board: PathBuf,
    /// A terminal that Maker starts from, by label or id; repeat for a set
    #[arg(short, long, value_name = "NAME", allow_negative_numbers = true)]
    source: Vec<String>,
    /// A terminal that Maker must reach; repeat for a set
    #[arg(short, long, value_name = "NAME", allow_negative_numbers = true)]
    target: Vec<String>,
    /// What the players claim [default: edges, but vertices in Hex]
    #[arg(long, value_name = "edges|vertices", value_parser = hinted::<Claim>("edges vertices"), hide_possible_values = true)]
    claim: Option<Claim>,
    #[command(flatten)]
    reading: FileOptions,
}

impl BoardOptions {
    /// The board's file, unless it is a named board or standard input.
    pub fn file(&self) -> Option<&Path> {
        Some(self.board.as_path()).filter(|_| named(&self.board).is_none() && !self.is_standard_input())
    }

    pub fn is_standard_input(&self) -> bool {
        self.board == Path::new("-")
    }

    /// What to call the board in messages.
    pub fn title(&self) -> String {
        title(&self.board)
    }

    /// The board with its terminals, or the game that the file holds.
    pub fn open(&self) -> Result<Opened> {
        self.open_with_losses().map(|(opened, _)| opened)
    }

    /// The same, unless the board has more edges or vertices than `size`.
    pub fn open_within(&self, size: usize) -> Result<Opened> {
        self.open_with(self.reading.reader().with_size_limit(size)).map(|(opened, _)| opened)
    }

    /// The board or the game, with the file's attributes that a board does not hold.
    pub fn open_with_losses(&self) -> Result<(Opened, Vec<String>)> {
        self.open_with(self.reading.reader())
    }

    fn open_with(&self, reader: Reader) -> Result<(Opened, Vec<String>)> {
        let mut left_out = Vec::new();
        let board = match named(&self.board) {
            Some(name) => reader.named_board(name)?,
            None => {
                let reading = read(&self.board, reader)?;
                if let Some(game) = reading.game() {
                    self.check_agrees(game.start().board())?;
                    return Ok((Opened::Game(game.clone().into()), left_out));
                }
                left_out = reading.left_out().into();
                reading.into_board()
            }
        };
        let board = self.claim.into_iter().fold(board, Board::with_claim);
        let [sources, targets] = self.terminals(&board)?;
        let is_bare_lattice = board.is_lattice() && board.hex_size().is_none();
        let board = board.with_terminals(&sources, &targets)?;
        if is_bare_lattice && board.name().is_none() {
            warn(format_args!(
                "note: {} has no edges along its left and right sides, whichever the terminals are",
                self.title()
            ));
        }
        Ok((Opened::Board(board.into()), left_out))
    }

    /// The sources and the targets that the options name, or else that the board declares. Each is sorted.
    fn terminals(&self, board: &Board) -> Result<[Vec<Vertex>; 2]> {
        let find = |option: &str, names: &[String], declared: Vec<Vertex>| -> Result<Vec<Vertex>> {
            let found =
                names.iter().map(|name| board.vertex(name)).collect::<shannon_game::Result<BTreeSet<_>>>();
            let found =
                found.map_err(|error| Failure::at(format_args!("{}: {option}", self.title()), error))?;
            Ok(if names.is_empty() { declared } else { found.into_iter().collect() })
        };
        Ok([
            find("--source", &self.source, board.sources().collect())?,
            find("--target", &self.target, board.targets().collect())?,
        ])
    }

    fn check_agrees(&self, saved: &Board) -> Result<()> {
        if self.claim.is_some_and(|claim| claim != saved.claim()) {
            return Err(self.contradiction("--claim", format_args!("the players claim {}", saved.claim())));
        }
        let [sources, targets] = self.terminals(saved)?;
        if saved.sources().eq(sources) && saved.targets().eq(targets) {
            return Ok(());
        }
        Err(self
            .contradiction("--source or --target", format_args!("Maker must join {}", describe::goal(saved))))
    }

    pub(super) fn contradiction(&self, option: &str, fact: impl Display) -> Failure {
        Failure::at(self.title(), format_args!("{option} contradicts the saved game, where {fact}"))
    }
}

/// What a BOARD argument turned out to be.
pub enum Opened {
    Board(Box<Board>),
    Game(Box<Game>),
}

impl Opened {
    pub fn board(&self) -> &Board {
        match self {
            Opened::Board(board) => board,
            Opened::Game(game) => game.start().board(),
        }
    }
}

/// Reads a file that must hold a game.
pub fn saved_game(path: &Path, reader: Reader) -> Result<Game> {
    let refusal = || {
        Failure::at(
            title(path),
            "this is a graph, not a saved game, which starts with \"shannon-record\" or is SGF",
        )
    };
    read(path, reader)?.game().cloned().ok_or_else(refusal)
}
