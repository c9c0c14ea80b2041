//! The clumps and blocks of a graph, by the pebble game of plane rigidity theory. `docs/census.md` explains them.

mod blocks;
mod clumps;
mod growth;
mod order;
mod pebbles;

pub use blocks::each_block;
pub use clumps::contract_clumps;
pub use growth::Growth;
pub use order::depth_first;

use crate::base::Graph;
use crate::model::{Item, Position, Side};

/// A graph with the clumps of a position: Breaker's edges are gone, and two copies stand for each edge of Maker's and
/// tie each set of terminals together.
pub fn graph_in_play(position: &Position) -> Graph {
    let board = position.board();
    let ends = |item: Item| board.graph().ends[item.index()];
    let ties = board.goal().flat_map(|set| set[1..].iter().map(|&vertex| [set[0], vertex]));
    let doubled = position.owned(Side::Maker).map(ends).chain(ties).flat_map(|ends| [ends; 2]);
    Graph {
        vertex_count: board.vertex_count(),
        ends: position.free_items().map(ends).chain(doubled).collect(),
    }
}
