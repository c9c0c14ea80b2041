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

// Unit tests share the references of the other tests, which know this crate by its name.
#[cfg(test)]
extern crate self as shannon_game;

mod board;
mod brackets;
pub mod census;
mod certificate;
mod doubt;
mod error;
#[cfg(feature = "files")]
pub mod files;
mod format;
mod game;
mod graph;
mod guide;
mod lattice;
mod lehman;
mod limits;
mod minor;
mod names;
mod pairing;
mod peeling;
mod picture;
mod player;
mod position;
mod printable;
mod review;
mod rules;
mod search;
mod set;
mod solve;
mod spelling;
mod swap;
pub mod sweep;
mod theorem;
mod vertex;

pub use board::{Board, Claim, Item, Vertex};
pub use brackets::{Audit, Brackets, Component, Flaw, Security};
pub use certificate::Verdict;
pub use doubt::{Choice, Doubt, DoubtKind};
pub use error::{Error, Result};
pub use format::{Columns, Encoding, Format, Parallel, Reader, Reading};
pub use game::Game;
pub use limits::{MAX_EDGES, MAX_VERTICES};
pub use picture::{Diagram, Overlay, Picture};
pub use player::{Player, Strategy};
pub use position::Position;
pub use printable::{is_steering, printable};
pub use review::Grade;
pub use rules::{Outcome, Rules, Side};
pub use search::Progress;
pub use solve::{Answer, Method, Moves, Solver};
