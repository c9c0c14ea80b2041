//! Each way to settle a game, with its proof.

pub mod certificate;
pub mod cuts;
pub mod flow;
pub mod lehman;
pub mod neural;
pub mod paths;
pub mod resistors;
pub mod rigidity;
pub mod search;
pub mod steiner;
pub mod theorems;
pub mod words;
