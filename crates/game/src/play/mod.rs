//! Players, and the heuristics that choose where theory does not.

mod flood;
pub mod guide;
mod path;
mod player;
mod swap;
mod thought;

pub use player::{Player, Strategy};
