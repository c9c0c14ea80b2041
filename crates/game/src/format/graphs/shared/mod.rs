//! What the readers and writers of graph files share.

pub mod attributes;
pub mod builder;
pub mod export;
pub mod keys;
pub mod numbered;
pub mod options;
pub mod parallel;
pub mod parsed;
pub mod xml;
