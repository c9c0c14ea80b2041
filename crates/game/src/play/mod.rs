//! Players, and the heuristics that choose where theory does not.

mod boundary;
mod casual;
mod endless;
mod follower;
mod heuristics;
mod level;
mod player;
mod searcher;
mod strategy;
mod swap;
mod variety;

pub use level::Level;
pub use player::Player;
pub use strategy::Strategy;
