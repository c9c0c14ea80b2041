//! Two forests as an orientation, which is how the pebble game of Lee and Streinu sees them.
//!
//! Each vertex has two slots, one for its parent in each forest. A slot without an arc holds a *pebble*, so the
//! pebbles are the roots. The source is a root of both forests, and keeps its pebbles.

use super::Forest;
use super::forest::{Node, RootedForest};
use crate::base::{Arc, Graph, NONE};
use crate::model::{SOURCE, TARGET};

/// What a slot without an arc holds.
pub const PEBBLE: Arc = Arc { to: NONE, edge: NONE };

pub struct Orientation {
    /// The slots of vertex v are 2v and 2v + 1.
    pub slots: Vec<Arc>,
}

impl Orientation {
    /// Two forests, given which end of each edge is the parent.
    pub fn with_parents(graph: &Graph, packing: &[Forest], parents: Vec<u8>) -> Orientation {
        let mut orientation = Orientation { slots: vec![PEBBLE; 2 * graph.vertex_count] };
        for (((edge, ends), &forest), parent) in (0..).zip(&graph.ends).zip(packing).zip(parents) {
            if forest != Forest::NONE {
                let [to, from] = [ends[parent as usize], ends[parent as usize ^ 1]];
                orientation.slots[2 * from as usize + forest.index()] = Arc { to, edge };
            }
        }
        orientation.root_at_source();
        orientation
    }

    /// The same where that is not known.
    pub fn of(graph: &Graph, packing: &[Forest]) -> Orientation {
        let mut orientation = Orientation { slots: vec![PEBBLE; 2 * graph.vertex_count] };
        for forest in Forest::all(2) {
            let nodes = RootedForest::new(graph, packing, forest).nodes;
            for (vertex, node) in nodes.into_iter().enumerate().filter(|(_, node)| node.edge != NONE) {
                orientation.slots[2 * vertex + forest.index()] = Arc { to: node.parent, edge: node.edge };
            }
        }
        orientation.root_at_source();
        orientation
    }

    fn root_at_source(&mut self) {
        for forest in 0..2 {
            let (mut vertex, mut back) = (SOURCE, PEBBLE);
            while vertex != NONE {
                let Arc { to, edge } = std::mem::replace(&mut self.slots[2 * vertex as usize + forest], back);
                (vertex, back) = (to, Arc { to: vertex, edge });
            }
        }
    }

    pub fn vertex_count(&self) -> usize {
        self.slots.len() / 2
    }

    pub fn at(&self, vertex: u32) -> [Arc; 2] {
        [self.slots[2 * vertex as usize], self.slots[2 * vertex as usize + 1]]
    }

    /// The slots that hold pebbles, in order. The first two are the source's.
    pub fn pebbles(&self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.slots).filter(|(_, arc)| arc.to == NONE).map(|(slot, _)| slot)
    }

    /// The forest of each of so many edges.
    pub fn packing(&self, edge_count: usize) -> Vec<Forest> {
        let mut packing = vec![Forest::NONE; edge_count];
        for (slot, arc) in self.slots.iter().enumerate().filter(|(_, arc)| arc.to != NONE) {
            packing[arc.edge as usize] = Forest(slot as u16 & 1);
        }
        packing
    }

    /// Each vertex's place in its tree of a forest. Ranks count down from the roots, and 0 is none yet.
    pub fn nodes(&self, forest: Forest) -> Vec<Node> {
        let node = |vertex: u32| match self.at(vertex)[forest.index()] {
            Arc { to: NONE, .. } => Node { parent: vertex, edge: NONE, rank: NONE, root: vertex },
            Arc { to, edge } => Node { parent: to, edge, rank: 0, root: NONE },
        };
        let (mut nodes, mut path) = (Vec::from_iter((0..self.vertex_count() as u32).map(node)), Vec::new());
        for mut vertex in 0..nodes.len() {
            while nodes[vertex].rank == 0 {
                path.push(vertex);
                vertex = nodes[vertex].parent as usize;
            }
            let Node { rank, root, .. } = nodes[vertex];
            for (below, depth) in path.drain(..).rev().zip(1..) {
                (nodes[below].rank, nodes[below].root) = (rank - depth, root);
            }
        }
        nodes
    }

    /// The edges that some `poles` reach. They form two trees on the smallest set of vertices that holds the source
    /// and the poles and has two. The paths from the target, which is a pole, come first. The error is the first pole
    /// that reaches a pebble that is not the source's.
    pub fn clump(&self, poles: impl Iterator<Item = u32>) -> Result<Vec<u32>, u32> {
        let is_reached = self.reached_from(poles)?;
        let (mut edges, mut is_listed) = (Vec::new(), vec![false; self.slots.len()]);
        let on_path = |forest| {
            let above = move |&slot: &usize| (slot > 1).then(|| 2 * self.slots[slot].to as usize + forest);
            std::iter::successors(Some(2 * TARGET as usize + forest), above).take_while(|&slot| slot > 1)
        };
        for slot in (0..2).flat_map(on_path).chain((2..self.slots.len()).filter(|slot| is_reached[slot / 2]))
        {
            if !std::mem::replace(&mut is_listed[slot], true) {
                edges.push(self.slots[slot].edge);
            }
        }
        Ok(edges)
    }

    fn reached_from(&self, poles: impl Iterator<Item = u32>) -> Result<Vec<bool>, u32> {
        let mut is_reached = vec![false; self.vertex_count()];
        is_reached[SOURCE as usize] = true;
        // The queue grows without a branch, so that the cache misses overlap.
        let (mut queue, mut next, mut length) = (vec![0; self.vertex_count()], 0, 0);
        for pole in poles {
            queue[length] = pole;
            length += usize::from(!std::mem::replace(&mut is_reached[pole as usize], true));
            while next < length {
                for Arc { to, .. } in self.at(queue[next]) {
                    queue[length] = to;
                    length +=
                        usize::from(!std::mem::replace(is_reached.get_mut(to as usize).ok_or(pole)?, true));
                }
                next += 1;
            }
        }
        Ok(is_reached)
    }
}

/// The slots whose arcs enter each vertex, in linked lists that end with `NONE`.
#[derive(Default)]
pub struct Entering {
    pub first: Vec<u32>,
    pub next: Vec<u32>,
}

impl Entering {
    pub fn list(&mut self, orientation: &Orientation) {
        self.first.clear();
        self.first.resize(orientation.vertex_count(), NONE);
        let link = |(slot, arc): (u32, &Arc)| {
            self.first.get_mut(arc.to as usize).map_or(NONE, |first| std::mem::replace(first, slot))
        };
        self.next.clear();
        self.next.extend((0..).zip(&orientation.slots).map(link));
    }
}
