//! Outcomes of the (1,1) edge game for all pairs of terminals at once: a [`Table`] for one board, and
//! a [`Census`] over a stream of graphs.
//!
//! ```
//! use shannon_game::census::{Census, Table};
//! use shannon_game::{Board, Outcome};
//!
//! let board = Board::from_edges([("a", "b"), ("a", "b"), ("b", "c"), ("c", "d")])?;
//! let table = Table::of(&board)?;
//! assert_eq!(table.outcome(board.vertex("a")?, board.vertex("c")?), Outcome::First);
//! assert_eq!(table.totals().count(Outcome::Breaker), 2);
//!
//! // A path and a triangle, in graph6.
//! let report = Census::new().run("BW\nBw\n".as_bytes(), |_, _| true)?;
//! assert_eq!((report.totals().graphs(), report.totals().count(Outcome::First)), (2, 5));
//! # Ok::<(), shannon_game::Error>(())
//! ```
//!
//! A *clump* is a largest set of vertices that two disjoint trees span, and Maker wins within one. Whoever
//! starts wins if one more edge would put the terminals in a clump, which is when they share a *block*.

mod stream;
mod table;

use std::ops::AddAssign;

use crate::model::Outcome;
pub use stream::{Census, Filter, Report};
pub use table::Table;

/// Counts of graphs, and of unordered pairs of terminals. Those of separate runs add up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    graphs: u64,
    /// By [`Outcome`].
    counts: [u64; 3],
}

impl Totals {
    /// The number of graphs.
    pub fn graphs(&self) -> u64 {
        self.graphs
    }

    /// The number of pairs.
    pub fn pairs(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The number of pairs with this outcome.
    pub fn count(&self, outcome: Outcome) -> u64 {
        self.counts[outcome as usize]
    }
}

impl AddAssign for Totals {
    fn add_assign(&mut self, other: Totals) {
        self.graphs += other.graphs;
        self.counts = [0, 1, 2].map(|outcome| self.counts[outcome] + other.counts[outcome]);
    }
}
