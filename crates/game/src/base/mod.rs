//! What every layer uses, and what knows nothing of games: errors, graphs, names, bit sets and bounded text input.

mod bitset;
mod doubt;
mod error;
mod graph;
mod keywords;
mod limits;
mod names;
mod note;
mod plural;
mod printable;
mod processor;
mod sparse_sets;
pub(crate) mod spelling;
mod text;

pub(crate) use bitset::Set;
pub use doubt::{Choice, Doubt, DoubtKind};
pub use error::{Error, ErrorKind, Result};
pub(crate) use error::{bail, error, quote};
pub(crate) use graph::{Adjacency, Arc, Graph, NONE, UnionFind, distances};
pub(crate) use keywords::keywords;
pub(crate) use limits::{Limits, MIB, check_size, too_many};
pub use limits::{MAX_EDGES, MAX_VERTICES};
pub(crate) use names::{Names, leading_number};
pub use note::Note;
pub use plural::count;
pub(crate) use plural::counted;
pub(crate) use printable::sets_direction;
pub use printable::{is_steering, printable};
pub(crate) use processor::{run_with_avx2, with_avx2};
pub(crate) use sparse_sets::SparseSets;
pub(crate) use spelling::{essence, usual};
pub use text::Encoding;
pub(crate) use text::{LONGEST_LINE, Source, Text, carried, check_depth, read_whole, trim};
