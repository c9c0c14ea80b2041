//! The options that several commands share, and the library values that they describe.

mod board;
mod file;
mod hints;
mod player;
mod position;
mod remedy;
mod solver;

pub use board::{Opened, saved_game};
pub use file::{FileOptions, TextOptions, named, read_with, show_notes, title};
pub use hints::{hinted, one_of};
pub use player::PlayerOptions;
pub use position::PositionOptions;
pub use solver::{SolverOptions, threads};
