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
        let mut ends = Vec::with_capacity(board.edge_count() + 2);
        let (mut items, mut count) = (Vec::with_capacity(board.edge_count()), 2);
        // A vertex without a number takes the next. This is written without a branch, as that cannot be foreseen.
        let mut number = |root: u32| {
            let number = &mut numbers[root as usize];
            *number = count.min(*number);
            count += u32::from(*number == count);
            *number
        };
        for item in position.free_items() {
            let [u, v] = board.ends(item);
            let [u, v] = [components.find(u.0), components.find(v.0)];
            if u != v {
                items.push(item);
                ends.push([number(u), number(v)]);
            }
        }
        Minor { graph: Graph { vertex_count: count as usize, ends }, items }
    }
}
