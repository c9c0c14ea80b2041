//! Greedy best-first search, for spare moves on a large named board: extend one side's crossing from the left
//! shore, always at its foremost point. A move takes amortised logarithmic time.

use std::collections::BinaryHeap;

use super::layout::{node_count, number};
use crate::model::{Item, LatticeBoard, Point, Position, Shore, Side, Strip};

/// It holds while the game goes forward, and not past an undo.
#[derive(Clone, Debug)]
pub struct BestFirstCrossing {
    strip: Strip,
    height: i32,
    reached: Vec<bool>,
    /// Edges that leave what is reached, by how far they lead and how near the middle.
    frontier: BinaryHeap<([i32; 2], Point, Item)>,
}

impl BestFirstCrossing {
    pub fn new(position: &Position, lattice: LatticeBoard, side: Side) -> BestFirstCrossing {
        let (strip, height) = (lattice.strip(side), lattice.height(side));
        let mut reached = vec![false; node_count(lattice, side)];
        reached[Shore::Left as usize] = true;
        let mut crossing = BestFirstCrossing { strip, height, reached, frontier: BinaryHeap::new() };
        for point in (0..height).flat_map(|y| [[-1, y], [0, y]]) {
            crossing.widen(position, point);
        }
        crossing
    }

    /// The next edge to take, unless every way on is blocked.
    pub fn next(&mut self, position: &Position) -> Option<Item> {
        loop {
            let &(_, point, item) = self.frontier.peek()?;
            let (node, owner) = (number(self.strip, point) as usize, position.owner(item));
            if !self.reached[node] && owner.is_none() {
                return Some(item);
            }
            self.frontier.pop();
            if owner == Some(self.strip.attacker) && !std::mem::replace(&mut self.reached[node], true) {
                self.widen(position, point);
            }
        }
    }

    fn widen(&mut self, position: &Position, point: Point) {
        debug_assert!(self.reached[number(self.strip, point) as usize]);
        let exits = position.board().exits(self.strip, point);
        let onward = exits.filter(|(dart, _)| !self.reached[number(self.strip, dart.head) as usize]);
        let rank = |[x, y]: Point| [x, -(y - self.height / 2).abs()];
        self.frontier.extend(onward.map(|(dart, item)| (rank(dart.head), dart.head, item)));
    }
}
