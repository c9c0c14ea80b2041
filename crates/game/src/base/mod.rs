//! What every layer uses, and what knows nothing of games: errors, graphs, names, bit sets and bounded text input.

mod bitset;
mod doubt;
mod encoding;
mod error;
mod graph;
mod limits;
mod names;
mod printable;
mod source;
pub(crate) mod spelling;
mod text;

pub(crate) use bitset::Set;
pub use doubt::{Choice, Doubt, DoubtKind};
pub use encoding::Encoding;
pub(crate) use error::quote;
pub use error::{Error, Result};
pub(crate) use graph::{Adjacency, Arc, Graph, NONE, UnionFind};
pub(crate) use limits::{Limits, MIB, check_size, too_many};
pub use limits::{MAX_EDGES, MAX_VERTICES};
pub(crate) use names::{Names, leading_number};
pub(crate) use printable::sets_direction;
pub use printable::{is_steering, printable};
pub(crate) use source::{Source, carried};
pub(crate) use spelling::{essence, usual};
pub(crate) use text::{LONGEST_LINE, Text, check_depth, trim};
