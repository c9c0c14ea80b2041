//! Connection games on graphs. Maker claims edges to join two terminals; Breaker claims edges to cut
//! them apart.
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
mod picture;
mod play;
mod solve;
pub mod sweep;

pub use base::{
    Choice, Doubt, DoubtKind, Encoding, Error, ErrorKind, MAX_EDGES, MAX_VERTICES, Note, Result, is_steering,
    printable,
};
pub use explain::Overlay;
pub use format::{Columns, Format, Parallel, Reader, Reading, gtp};
pub use methods::certificate::Verdict;
pub use methods::search::Progress;
pub use methods::theorems::brackets::{Audit, Brackets, Component, Flaw, Security};
pub use model::{
    Board, BoardName, BySide, Claim, Game, Item, Move, Outcome, Position, Rules, Setup, Side, Vertex,
};
pub use picture::{Diagram, Picture, PictureFormat};
pub use play::{Level, Player, Strategy};
pub use solve::{Answer, Grade, Method, Moves, Solver, Stopwatch};
