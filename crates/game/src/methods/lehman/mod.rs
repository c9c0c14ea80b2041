//! Lehman's solution of the (1,1) edge game, by the union of graphic matroids, and its extension to a winner
//! with several moves a turn. `docs/lehman.md` explains both.

mod analysis;
mod clump_test;
mod criteria;
mod eliminate;
mod exchange;
mod flow;
mod forest;
mod history;
mod link_cut;
mod orientation;
mod packing;
mod proof;
mod reverse_exchange;
mod rooted_forests;
mod split;
mod strategy;
mod two_forests;
mod weak_spot;

pub use analysis::Analysis;
pub use proof::ForestProof;
pub use rooted_forests::two_rooted_forests;
pub use strategy::ForestStrategy;
pub use two_forests::Extent;
pub use weak_spot::WeakSpots;

use forest::Forest;
use packing::Packing;
