//! One module for each command: its options, and what it does with them.

pub mod audit;
pub mod census;
pub mod completions;
pub mod convert;
pub mod critical;
pub mod draw;
pub mod engine;
pub mod moves;
pub mod play;
pub mod puzzles;
pub mod referee;
pub mod reinforce;
pub mod review;
pub mod serve;
pub mod solve;
pub mod sweep;
pub mod threshold;
pub mod verify;
