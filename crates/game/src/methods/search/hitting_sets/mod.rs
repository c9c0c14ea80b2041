//! Exact search for any bias.

pub mod cover;
pub mod crew;
pub mod edges;
pub mod field;
pub mod forget;
pub mod frame;
pub mod memory;
pub mod patterns;
pub mod proof;
pub mod table;
pub mod techniques;
#[cfg(test)]
mod tests;
pub mod turns;
pub mod vertices;
pub mod worker;
