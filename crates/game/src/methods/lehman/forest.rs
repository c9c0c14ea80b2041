//! One forest of a packing: its number, and its rooted trees in linear time.
//!
//! Leaves are removed one by one. A leaf's last edge is the XOR of all that it had and lost, so no adjacency
//! lists are needed.

use crate::base::{Graph, NONE};

/// The forest that holds an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forest(pub u16);

impl Forest {
    pub const NONE: Forest = Forest(u16::MAX);

    pub fn all(count: usize) -> impl DoubleEndedIterator<Item = Forest> + Clone {
        (0..count as u16).map(Forest)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The next of `count` forests in a ring.
    pub fn next(self, count: usize) -> Forest {
        Forest(if self.index() + 1 < count { self.0 + 1 } else { 0 })
    }
}

/// A vertex's place in its tree.
#[derive(Clone, Copy, Default)]
pub struct Node {
    /// The parent, or the vertex itself at a root.
    pub parent: u32,
    /// The edge to the parent, or `NONE` at a root.
    pub edge: u32,
    /// Lower than the parent's, such as the vertex's place in [`RootedForest::order`].
    pub rank: u32,
    pub root: u32,
}

pub struct RootedForest {
    pub nodes: Vec<Node>,
    /// Every vertex, children before parents.
    pub order: Vec<u32>,
}

impl RootedForest {
    pub fn new(graph: &Graph, packing: &[Forest], forest: Forest) -> RootedForest {
        // Until a vertex is removed, `rank` counts its edges.
        let mut nodes = vec![Node::default(); graph.vertex_count];
        for ((edge, &[u, v]), _) in (0..).zip(&graph.ends).zip(packing).filter(|&(_, &has)| has == forest) {
            for (end, other) in [(u, v), (v, u)] {
                let node = &mut nodes[end as usize];
                node.parent ^= other;
                node.edge ^= edge;
                node.rank += 1;
            }
        }
        let mut order = Vec::with_capacity(nodes.len());
        order.extend((0..nodes.len() as u32).filter(|&vertex| nodes[vertex as usize].rank <= 1));
        for rank in 0..nodes.len() {
            let vertex = order[rank];
            let node = &mut nodes[vertex as usize];
            if std::mem::replace(&mut node.rank, rank as u32) == 0 {
                debug_assert_eq!((node.parent, node.edge), (0, 0), "a root has lost each edge once");
                (node.parent, node.edge) = (vertex, NONE);
                continue;
            }
            let Node { parent, edge, .. } = *node;
            let above = &mut nodes[parent as usize];
            above.parent ^= vertex;
            above.edge ^= edge;
            above.rank -= 1;
            if above.rank == 1 {
                order.push(parent);
            }
        }
        for &vertex in order.iter().rev() {
            let Node { parent, .. } = nodes[vertex as usize];
            nodes[vertex as usize].root = if parent == vertex { vertex } else { nodes[parent as usize].root };
        }
        RootedForest { nodes, order }
    }
}
