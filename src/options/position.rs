//! The BOARD argument, which is a name, a graph file or a saved game, and the options that set up a position on it.

use std::path::{Path, PathBuf};

use clap::Args;
use shannon_game::network::Link;
use shannon_game::{Board, BoardName, BySide, Claim, Error, ErrorKind, Game, Position, Rules, Setup, Side};

use super::file::{FileOptions, named, read, read_with, title};
use super::hints::{hinted, one_of};
use crate::exit::{Failure, Result};
use crate::output::warn;

#[derive(Args)]
#[command(next_help_heading = "Board")]
pub struct PositionOptions {
    /// A graph file, a saved game, a link to HexWorld, - for standard input, or bridgit:N, gale:N, square:MxN, tri:MxN,
    /// tri-tips:MxN, honeycomb:MxN, hex:N, hex:WxH, box:NxK, LATTICE-ball:R or percolation:LATTICE. A LATTICE is square,
    /// tri or honeycomb, and its M or N may be inf
    #[arg(help_heading = None::<&str>)]
    board: PathBuf,
    /// A terminal that Maker starts from, by label or id; repeat for a set
    #[arg(short, long, value_name = "NAME", allow_negative_numbers = true)]
    source: Vec<String>,
    /// A terminal that Maker must reach; repeat for a set
    #[arg(short, long, value_name = "NAME", allow_negative_numbers = true)]
    target: Vec<String>,
    /// In place of those, a site that Maker must join to all the others; repeat for each
    #[arg(long, value_name = "NAME", allow_negative_numbers = true, conflicts_with_all = ["source", "target"])]
    connect: Vec<String>,
    /// Maker must join all the vertices
    #[arg(long, conflicts_with_all = ["source", "target", "connect"])]
    connect_all: bool,
    /// What the players claim [default: edges, but vertices in Hex]
    #[arg(long, value_name = "edges|vertices", value_parser = one_of(Claim::ALL, Claim::as_str), hide_possible_values = true)]
    claim: Option<Claim>,
    #[command(flatten)]
    reading: FileOptions,
    /// Take a saved game as it stood after so many moves
    #[arg(long, value_name = "MOVES", help_heading = "Position")]
    after: Option<usize>,
    /// Moves in a turn of Maker and of Breaker [default: 1,1]
    #[arg(long, value_name = "P,Q", value_parser = Rules::parse_bias, help_heading = "Position")]
    bias: Option<(u32, u32)>,
    /// Who moves now: maker or breaker [default: maker]
    #[arg(long, value_name = "SIDE", value_parser = hinted::<Side>("maker breaker"), hide_possible_values = true, help_heading = "Position")]
    first: Option<Side>,
    /// The moves that this side has left, in the middle of a turn [default: a whole turn]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), help_heading = "Position")]
    moves_left: Option<u32>,
    /// The response game: the first player takes from 1 edge up to their bias and passes; the other
    /// answers with R moves for each, or with Rk moves to a turn of k edges
    #[arg(long, value_name = "R|R1,R2,…", value_parser = Rules::parse_response, help_heading = "Position")]
    response: Option<std::vec::Vec<u32>>,
    /// The secure game, on tri or honeycomb: Breaker starts and may take blue edges, and Maker must keep every position
    /// secure
    #[arg(long, help_heading = "Position")]
    secure: bool,
    /// Hex's swap rule: the second player may take over the first stone
    #[arg(long, help_heading = "Position")]
    swap: bool,
    /// Items that Maker already has, comma-separated: names such as e3, or U--V for an edge
    #[arg(long, value_name = "ITEMS", help_heading = "Position")]
    maker: Vec<String>,
    /// Items that Breaker already has
    #[arg(long, value_name = "ITEMS", help_heading = "Position")]
    breaker: Vec<String>,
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

impl PositionOptions {
    pub fn setup(&self) -> Setup {
        let mut setup = Setup::default();
        (setup.claim, setup.sources, setup.targets) = (self.claim, self.source.clone(), self.target.clone());
        (setup.connect, setup.connect_all) = (self.connect.clone(), self.connect_all);
        (setup.bias, setup.first, setup.moves_left) = (self.bias, self.first, self.moves_left);
        (setup.response, setup.secure, setup.swap) = (self.response.clone(), self.secure, self.swap);
        setup.claimed = BySide([self.maker.clone(), self.breaker.clone()]);
        setup
    }

    /// Whether no option describes a position on the board.
    pub fn is_board_only(&self) -> bool {
        self.setup().is_board_only() && self.after.is_none()
    }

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

    /// The position that the options describe, or that a saved game has reached.
    pub fn load(&self) -> Result<Position> {
        self.position_of(self.open(usize::MAX)?.0)
    }

    /// The same for a question about a network.
    pub fn load_network(&self) -> Result<Position> {
        self.position_of(self.as_network(self.open(usize::MAX)?.0)?)
    }

    /// A board on which nothing is to be joined is taken as a whole.
    pub fn as_network(&self, opened: Opened) -> Result<Opened> {
        let Opened::Board(board) = opened else { return Ok(opened) };
        Ok(Opened::Board(board.or_all_sites().map_err(|error| self.failure(error))?.into()))
    }

    fn position_of(&self, opened: Opened) -> Result<Position> {
        match opened {
            Opened::Board(board) => self.set_up(*board),
            Opened::Game(game) => Ok(game.position().clone()),
        }
    }

    /// Reads a file of links that may be added to the board.
    pub fn candidates(&self, path: &Path, board: &Board) -> Result<Vec<Link>> {
        if self.is_standard_input() && path == Path::new("-") {
            return Err(Failure::at("--candidates", "standard input holds the board already"));
        }
        read_with(path, self.reading.reader(), |reader, input| reader.read_candidates(input, board))
    }

    /// The position with its history.
    pub fn load_game(&self) -> Result<Game> {
        self.game_of(self.open(usize::MAX)?.0)
    }

    /// The same, for a command that takes its moves from standard input.
    pub fn load_for_play(&self) -> Result<Game> {
        if self.is_standard_input() {
            return Err(Failure::Message(
                "the board cannot come from standard input, as the moves do".into(),
            ));
        }
        self.load_game()
    }

    /// A new game on a board that is already open, or the saved game.
    pub fn game_of(&self, opened: Opened) -> Result<Game> {
        match opened {
            Opened::Board(board) => self.set_up(*board).map(Game::new),
            Opened::Game(game) => Ok(*game),
        }
    }

    /// The board with its terminals or the saved game, unless it has more edges or vertices than `size`.
    /// With it come the file's attributes that a board does not hold.
    pub fn open(&self, size: usize) -> Result<(Opened, Vec<String>)> {
        let reader = self.reading.reader().with_size_limit(size);
        let (board, left_out) = match named(&self.board) {
            Some(name) => (reader.named_board(name)?, Vec::new()),
            None => {
                let reading = read(&self.board, reader)?;
                if let Some(mut game) = reading.game().cloned() {
                    rewind(&mut game, self.after)?;
                    self.setup().check_agrees(game.position()).map_err(|error| self.failure(error))?;
                    return Ok((Opened::Game(game.into()), Vec::new()));
                }
                let left_out = reading.left_out().into();
                (reading.into_board(), left_out)
            }
        };
        if self.after.is_some_and(|moves| moves > 0) {
            return Err(Failure::at("--after", "the game has 0 moves, as BOARD is not a saved game"));
        }
        let is_lattice = board.name().is_some_and(BoardName::is_lattice);
        let board = self.setup().board(board).map_err(|error| self.failure(error))?;
        if is_lattice && board.claim() == Claim::Edges && board.name().is_none() {
            let title = self.title();
            warn(format_args!(
                "note: {title} has no edges along its left and right sides, whichever the terminals are"
            ));
        }
        Ok((Opened::Board(board.into()), left_out))
    }

    fn set_up(&self, board: Board) -> Result<Position> {
        self.setup().position(board).map_err(|error| self.failure(error))
    }

    fn failure(&self, error: Error) -> Failure {
        match (error.option(), error.kind()) {
            (Some(option), _) => Failure::at(self.title(), format_args!("--{option}: {error}")),
            (_, ErrorKind::NoTerminals) => {
                let or_all = if self.source.is_empty() && self.target.is_empty() {
                    ", or give --connect-all"
                } else {
                    ""
                };
                Failure::at(self.title(), format_args!("{error} with -s NAME and -t NAME{or_all}"))
            }
            _ => Failure::at(self.title(), error),
        }
    }
}

/// Carries out `--after`.
pub fn rewind(game: &mut Game, after: Option<usize>) -> Result<()> {
    after.into_iter().try_for_each(|kept| game.rewind_to(kept)).map_err(|error| Failure::at("--after", error))
}
