//! A k-d tree that finds the nearest vertex of another clump. It remembers which subtrees lie within one clump, and
//! passes over them, so that all pairs can be candidates without being listed.

use super::measure::{Point, squared_distance};

struct Node {
    vertex: u32,
    point: Point,
    /// The corners of a box around its subtree.
    bounds: [Point; 2],
    /// Whether its whole subtree is known to share a clump.
    is_uniform: bool,
}

/// Each slice has its root in the middle, and the subtrees on either side.
pub struct KdTree(Vec<Node>);

/// A search from one vertex.
pub struct Query<C, A> {
    pub point: Point,
    pub clump: u32,
    /// A vertex's clump. Clumps may only grow from one query to the next.
    pub clump_of: C,
    pub is_allowed: A,
    /// The nearest vertex so far, with the square of its distance.
    pub best: Option<(f64, u32)>,
}

impl KdTree {
    pub fn new(points: impl Iterator<Item = (u32, Point)>) -> KdTree {
        let node = |(vertex, point)| Node { vertex, point, bounds: [point; 2], is_uniform: false };
        let mut nodes: Vec<Node> = points.map(node).collect();
        arrange(&mut nodes);
        KdTree(nodes)
    }

    pub fn nearest(
        &mut self,
        mut query: Query<impl FnMut(u32) -> u32, impl Fn(u32) -> bool>,
    ) -> Option<(f64, u32)> {
        query.visit(&mut self.0);
        query.best
    }
}

fn arrange(nodes: &mut [Node]) {
    let Some(first) = nodes.first() else { return };
    let corner = |pick: fn(f64, f64) -> f64| {
        [0, 1, 2].map(|axis| nodes.iter().map(|node| node.point[axis]).fold(first.point[axis], pick))
    };
    let bounds @ [low, high] = [corner(f64::min), corner(f64::max)];
    let axis = (0..3).max_by(|&a, &b| (high[a] - low[a]).total_cmp(&(high[b] - low[b]))).unwrap_or(0);
    let order = |a: &Node, b: &Node| a.point[axis].total_cmp(&b.point[axis]).then(a.vertex.cmp(&b.vertex));
    let (before, root, after) = nodes.select_nth_unstable_by(nodes.len() / 2, order);
    root.bounds = bounds;
    arrange(before);
    arrange(after);
}

impl<C: FnMut(u32) -> u32, A: Fn(u32) -> bool> Query<C, A> {
    fn visit(&mut self, nodes: &mut [Node]) {
        let (before, rest) = nodes.split_at_mut(nodes.len() / 2);
        let Some((root, after)) = rest.split_first_mut() else { return };
        let clump = (self.clump_of)(root.vertex);
        if root.is_uniform && clump == self.clump {
            return;
        }
        let distance = squared_distance(self.point, root.point);
        if clump != self.clump && self.is_nearer(distance) && (self.is_allowed)(root.vertex) {
            self.best = Some((distance, root.vertex));
        }
        let mut sides = [before, after].map(|side| (self.distance_to(side), side));
        if sides[1].0 < sides[0].0 {
            sides.swap(0, 1);
        }
        root.is_uniform = true;
        for (distance, side) in sides {
            if self.is_nearer(distance) {
                self.visit(side);
            }
            let is_alike = |child: &Node| child.is_uniform && (self.clump_of)(child.vertex) == clump;
            root.is_uniform &= side.get(side.len() / 2).is_none_or(is_alike);
        }
    }

    fn is_nearer(&self, distance: f64) -> bool {
        self.best.is_none_or(|(least, _)| distance < least)
    }

    /// The square of the distance to the box around a subtree.
    fn distance_to(&self, nodes: &[Node]) -> f64 {
        let Some(&Node { bounds: [low, high], .. }) = nodes.get(nodes.len() / 2) else {
            return f64::INFINITY;
        };
        squared_distance(self.point, [0, 1, 2].map(|axis| self.point[axis].clamp(low[axis], high[axis])))
    }
}
