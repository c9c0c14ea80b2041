//! Moves on an infinite board where no strategy names one. None takes longer as the game goes on.

use std::collections::BinaryHeap;

use fastrand::Rng;
use hashbrown::HashSet;

use super::heuristics::Heuristics;
use crate::model::{Dart, Infinite, Item, Point, Position, Side};

/// The edges near the last move, among which a random one is drawn, span so many coordinates each way.
const NEARBY: [i32; 2] = [8, 6];

/// The edge that matters most to both sides in a window around the action, if there is a small one.
pub fn by_currents(position: &Position, focus: Option<Item>, side: Side) -> Option<Item> {
    let mut windows = [3, 6, 12].into_iter().map_while(|margin| position.window(focus, margin));
    let window = windows.find(|window| window.winner_by_connection().is_none())?;
    position.board().counterpart(window.board(), Heuristics::new(&window).resist(side))
}

/// A random legal edge near the action.
pub fn nearby(position: &Position, focus: Option<Item>, rng: &mut Rng) -> Option<Item> {
    let view = position.view(focus, NEARBY)?;
    let edges = view.board().items().filter_map(|edge| position.board().counterpart(view.board(), edge));
    rng.choice(position.legal_among(edges).collect::<Vec<_>>())
}

/// Spare moves, in amortised logarithmic time. In the percolation game they are the open edges of Maker's cluster that
/// lead farthest, and in a strip the free edges nearest to its middle. It holds while the game goes forward.
#[derive(Clone, Debug)]
pub struct Frontier {
    board: Infinite,
    reached: HashSet<Point>,
    darts: BinaryHeap<(i64, Dart)>,
}

impl Frontier {
    pub fn new(board: Infinite) -> Frontier {
        let mut frontier = Frontier { board, reached: HashSet::new(), darts: BinaryHeap::new() };
        frontier.reach(board.home());
        frontier
    }

    /// A free edge. There is one as long as the game is on.
    pub fn next(&mut self, position: &Position) -> Option<Item> {
        let is_strip = self.board.strip().is_some();
        loop {
            let &(_, dart) = self.darts.peek()?;
            let edge = position.board().edge_at(dart.middle())?;
            let (owner, is_new) = (position.owner(edge), !self.reached.contains(&dart.head));
            if owner.is_none() && (is_new || is_strip) {
                return Some(edge);
            }
            self.darts.pop();
            if is_new && (is_strip || owner == Some(Side::Maker)) {
                self.reach(dart.head);
            }
        }
    }

    fn reach(&mut self, point: Point) {
        self.reached.insert(point);
        let sign = if self.board.strip().is_some() { -1 } else { 1 };
        let rank = |[x, y]: Point| sign * (i64::from(x).pow(2) + i64::from(y).pow(2));
        self.darts.extend(self.board.star(point).map(|dart| (rank(dart.head), dart)));
    }
}
