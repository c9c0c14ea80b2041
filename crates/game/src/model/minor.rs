//! What is left to play for: the board with Maker's edges contracted and Breaker's deleted.

use super::board::Item;
use super::position::Position;
use crate::base::{Graph, NONE};

/// The vertex that stands for all sources.
pub const SOURCE: u32 = 0;
/// The vertex that stands for all targets.
pub const TARGET: u32 = 1;

/// A loopless multigraph of free edges, with no isolated vertices but perhaps the terminals.
#[derive(Clone, Debug)]
pub struct Minor {
    pub graph: Graph,
    /// The item behind each edge, in file order.
    pub items: Vec<Item>,
}

impl Minor {
    /// The minor of a position in which Maker has not yet joined the terminals.
    pub fn of(position: &Position) -> Minor {
        let board = position.board();
        let mut components = position.maker_components();
        let mut numbers = vec![NONE; board.vertex_count()];
        for (side, number) in board.terminals().iter().zip([SOURCE, TARGET]) {
            numbers[components.find(side[0]) as usize] = number;
        }
        // Room for the two extra edges between the terminals.
        let mut graph = Graph { vertex_count: 2, ends: Vec::with_capacity(board.edge_count() + 2) };
        let mut items = Vec::with_capacity(board.edge_count());
        for item in position.free_items() {
            let roots = board.ends(item).map(|end| components.find(end.0));
            if roots[0] != roots[1] {
                items.push(item);
                graph.ends.push(roots.map(|root| {
                    let number = &mut numbers[root as usize];
                    if *number == NONE {
                        *number = graph.vertex_count as u32;
                        graph.vertex_count += 1;
                    }
                    *number
                }));
            }
        }
        Minor { graph, items }
    }
}
