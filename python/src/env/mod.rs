//! Environments for agents: one game at a time, or a batch.

mod arena;
mod batch;
mod episode;
mod observation;
mod opponent;
mod single;
mod starts;

pub use arena::Arena;
pub use batch::Batch;
pub use single::Single;
