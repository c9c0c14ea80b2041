//! Players, and the heuristics that choose where theory does not.

mod boundary;
mod heuristics;
mod level;
mod path;
mod player;
mod searcher;
mod swap;

pub use level::Level;
pub use player::{Player, Strategy};
