//! Exact search for any bias.

pub mod abdada;
pub mod carriers;
pub mod edges;
pub mod eviction;
pub mod memory;
pub mod patterns;
pub mod ply;
pub mod proof;
pub mod subgame;
pub mod techniques;
#[cfg(test)]
mod tests;
pub mod transpositions;
pub mod turns;
pub mod vertices;
pub mod worker;
