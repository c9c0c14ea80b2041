//! The options that several commands share, and the library values that they describe.

mod file;
mod hints;
mod player;
mod position;
mod range;
mod remedy;
mod solver;

pub use file::{FileOptions, TextOptions, named, read_with, saved_game, show_notes, title};
pub use hints::{hinted, one_of};
pub use player::PlayerOptions;
pub use position::{Opened, PositionOptions, rewind};
pub use range::parse_range;
pub use solver::{SolverOptions, parse_seconds, threads};
