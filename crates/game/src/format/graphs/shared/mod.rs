//! What the readers and writers of graph files share.

mod attributes;
mod builder;
pub(super) mod export;
mod keys;
pub(super) mod numbered;
mod options;
mod parallel;
mod parsed;
pub(super) mod xml;

pub(crate) use attributes::*;
pub(crate) use builder::GraphBuilder;
pub(crate) use export::one_line;
pub use options::Columns;
pub(crate) use options::ReadOptions;
pub use parallel::Parallel;
pub(crate) use parsed::{Parsed, Repeats};

/// Text that was copied from a web page has these for blanks.
pub(super) const NO_BREAK_SPACE: &str = "\u{A0}";
pub(super) const DIRECTION_IGNORED: &str = "ignored the direction of the edges";
pub(super) const SECOND_GRAPH: &str = "the file holds more than one graph";
pub(super) const OPEN_QUOTE: &str = "a quotation mark is never closed";
