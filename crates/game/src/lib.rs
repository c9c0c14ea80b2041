//! The Shannon switching game and other connection games on graphs. Maker claims edges to join two terminals;
//! Breaker claims edges to cut them apart.
//!
//! # Who wins
//!
//! A [`Board`] and [`Rules`] make a [`Position`]. A [`Solver`] says who wins it:
//!
//! ```
//! use shannon_game::{Board, Outcome, Position, Rules, Side, Solver};
//!
//! // A square with one diagonal. The vertices called s and t are the terminals.
//! let board = Board::from_edges([("s", "a"), ("s", "b"), ("a", "b"), ("a", "t"), ("b", "t")])?;
//! let position = Position::new(board, Rules::default())?;
//! let answer = Solver::new().solve(&position)?;
//! assert_eq!(answer.outcome(), Some(Outcome::First));
//! assert_eq!(answer.winner(), Some(Side::Maker));
//!
//! // The answer need not be trusted: its certificate goes to a checker that shares no code with the solver.
//! let mut certificate = Vec::new();
//! answer.write_certificate(&mut certificate)?;
//! assert_eq!(position.verify(certificate.as_slice())?.winner(), Side::Maker);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Your own graphs
//!
//! A [`Reader`] reads graph files, and a [`Setup`] holds the options that make a position of one.
//! Each [`Error`] has a kind, and a message that is fit to show.
//!
//! ```
//! use shannon_game::{ErrorKind, Reader, Setup, Solver};
//!
//! let file = "from,to\nOslo,Bonn\nOslo,Bonn\nBonn,Rome\n";
//! let board = Reader::new().read(file.as_bytes())?.into_board();
//! let mut setup = Setup::default();
//! assert_eq!(setup.position(board.clone()).unwrap_err().kind(), ErrorKind::NoTerminals);
//!
//! (setup.sources, setup.targets) = (vec!["Oslo".into()], vec!["Rome".into()]);
//! let position = setup.position(board)?;
//! assert_eq!(Solver::new().moves(&position)?.winning(), [position.parse_move("Bonn--Rome")?]);
//! # Ok::<(), shannon_game::Error>(())
//! ```
//!
//! # Playing
//!
//! A [`Game`] is a start and its [`Move`]s. A [`Player`] chooses moves, [`Solver::review`] grades them, and a
//! [`Picture`] shows the game.
//!
//! ```
//! use shannon_game::{Board, Game, Grade, Overlay, Picture, Player, Position, Rules, Side, Solver};
//!
//! let board = Board::from_edges([("s", "a"), ("s", "a"), ("a", "t")])?;
//! let mut game = Game::new(Position::new(board, Rules::default())?);
//! // Only the bridge a--t would have won.
//! game.play(game.position().item("s--a")?)?;
//! let mut player = Player::new();
//! while game.winner().is_none() {
//!     game.play(player.choose(&game, game.position().to_move())?)?;
//! }
//! assert_eq!(game.winner(), Some(Side::Breaker));
//! assert!(matches!(Solver::new().review(&game).next(), Some(Ok(Grade::Blunder(_)))));
//! assert!(Picture::of_game(&game).with_overlay(Overlay::Result).svg()?.starts_with("<svg"));
//! # Ok::<(), shannon_game::Error>(())
//! ```
//!
//! # Biased games and Hex
//!
//! With several moves a turn, a theorem may settle a board of any size. Otherwise the game and its minors are
//! searched, as Hex is. That takes exponential time, so give the solver a [`Stopwatch`]: it answers `None` rather than guess.
//!
//! ```
//! use std::time::Duration;
//! use shannon_game::{Board, Method, Position, Rules, Side, Solver, Stopwatch};
//!
//! let stopwatch = Stopwatch::new();
//! let solver = Solver::new().with_stopwatch(&stopwatch);
//! let hex = Position::new(Board::named("hex:4")?, Rules::default())?;
//! assert_eq!(solver.solve(&hex)?.winner(), Some(Side::Maker));
//!
//! stopwatch.restart(Some(Duration::from_millis(10)));
//! let biased = |name, p, q| Position::new(Board::named(name)?, Rules::default().with_bias(p, q)?);
//! assert_eq!(solver.solve(&biased("tri:1000x6", 5, 5)?)?.method(), Some(Method::Theorem));
//! assert_eq!(solver.solve(&biased("tri:9x6", 2, 3)?)?.winner(), None);
//! # Ok::<(), shannon_game::Error>(())
//! ```
//!
//! # Infinite boards
//!
//! The same types play the percolation game and infinite strips. Their edges are found by name.
//!
//! ```
//! use shannon_game::{Board, Game, Player, Position, Rules, Side};
//!
//! let rules = Rules::default().with_bias(1, 2)?;
//! let mut game = Game::new(Position::new(Board::named("percolation:square")?, rules)?);
//! game.play(game.position().item("x0y0--x1y0")?)?;
//! let mut player = Player::new();
//! while game.winner().is_none() {
//!     game.play(player.choose(&game, game.position().to_move())?)?;
//! }
//! assert_eq!(game.winner(), Some(Side::Breaker));
//! # Ok::<(), shannon_game::Error>(())
//! ```
//!
//! # Beyond one position
//!
//! | Module | Job |
//! |---|---|
//! | [`census`] | Outcomes for all pairs of terminals, in one graph or a stream |
//! | [`network`] | Critical edges, and the links that make a network safe |
//! | [`sweep`] | Tables of winners over ranges of size and bias |
//! | [`puzzles`] | Random positions with exact labels, to train and grade agents |
//! | [`explain`] | Sentences about positions and moves |
//! | [`gtp`] | The framing of the Go Text Protocol |
//! | [`files`] | Saved games and other outputs that no crash can spoil |

#![cfg_attr(not(feature = "files"), allow(dead_code, reason = "only saving writes a game back"))]

// Unit tests share the references of the other tests, which know this crate by its name.
#[cfg(test)]
extern crate self as shannon_game;

mod base;
pub mod census;
pub mod explain;
#[cfg(feature = "files")]
pub mod files;
mod format;
mod methods;
mod model;
pub mod network;
mod picture;
mod play;
pub mod puzzles;
mod solve;
pub mod sweep;

pub use base::{
    Choice, Doubt, DoubtKind, Encoding, Error, ErrorKind, MAX_EDGES, MAX_VERTICES, Note, Result, is_steering,
    printable,
};
pub use explain::Overlay;
pub use format::{Columns, Format, Parallel, Reader, Reading, gtp};
pub use methods::certificate::Verdict;
pub use methods::search::{Candidate, Outlook, Progress, set_hex_weights};
#[cfg(feature = "training")]
pub use methods::search::{hex_training, training};
pub use methods::theorems::brackets::{Audit, Component, Flaw, Security};
pub use model::{
    Board, BoardName, Brackets, BySide, Claim, Game, Item, Move, Outcome, Position, Rules, Setup, Side,
    Vertex,
};
pub use picture::{Caption, Diagram, Picture, PictureFormat, Screen};
pub use play::{Level, Player, Strategy};
pub use solve::{Annotation, Answer, Grade, Method, Moves, Solver, Stopwatch, Threshold};
