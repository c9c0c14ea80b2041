//! Matroid partition by augmenting paths, as in Roskind and Tarjan, but from many spare edges at once.
//!
//! An edge *displaces* the edges of its cycle in a forest: it can take the place of any of them. An
//! augmenting path is a chain of displacements from a spare edge to one that joins two trees.
//!
//! Each edge is credited to the first edge that displaces it, so no cycle holds an edge credited to a later
//! one. That makes any set of disjoint chains valid together: one pass augments once for each spare edge,
//! and takes near-linear time, since a reached edge is contracted in its forest.

use std::hint::black_box;

use super::Forest;
use super::forest::{Node, RootedForest};
use crate::base::{Graph, NONE, UnionFind};

/// So many visits are loaded into the cache at a time.
const BATCH: usize = 64;

/// An edge that a search has reached.
#[derive(Clone, Copy)]
struct Visit {
    edge: u32,
    ends: [u32; 2],
    /// The visit that displaces this edge, or `NONE` for a spare edge.
    from: u32,
    /// Which spare edge the chain starts from.
    origin: u32,
}

/// Breadth-first search among the displacements, in the forests as they were when it began.
pub struct ExchangeGraph {
    forests: [Vec<Node>; 2],
    /// The trees of each forest, by root, as augmenting paths have joined them.
    trees: [UnionFind; 2],
    visits: Vec<Visit>,
}

impl ExchangeGraph {
    pub fn new(graph: &Graph, packing: &[Forest]) -> ExchangeGraph {
        ExchangeGraph {
            forests: Forest::BOTH.map(|forest| RootedForest::new(graph, packing, forest).nodes),
            trees: [(); 2].map(|()| UnionFind::new(graph.vertex_count)),
            visits: Vec::with_capacity(graph.ends.len()),
        }
    }

    /// Every edge reached so far, spare ones included.
    pub fn reached(&self) -> impl Iterator<Item = u32> {
        self.visits.iter().map(|visit| visit.edge)
    }

    /// Searches from the spare edges, past nothing reached before, and returns how many now fit.
    /// If none does, then none can.
    pub fn augment(&mut self, graph: &Graph, packing: &mut [Forest], spares: &[u32]) -> usize {
        let mut next = self.visits.len();
        let start = |(origin, &edge)| Visit { edge, ends: graph.ends[edge as usize], from: NONE, origin };
        self.visits.extend((0..).zip(spares).map(start));
        let mut placed = vec![false; spares.len()];
        let mut loaded = next;
        while let Some(&visit) = self.visits.get(next) {
            if next == loaded {
                loaded = self.visits.len().min(next + BATCH);
                self.load(packing, &self.visits[next..loaded]);
            }
            let index = next as u32;
            next += 1;
            if placed[visit.origin as usize] {
                continue;
            }
            let forest = packing[visit.edge as usize];
            let elsewhere = || Forest::BOTH.into_iter().filter(move |&other| other != forest);
            if let Some(forest) = elsewhere().find(|&forest| self.joins_trees(forest, visit.ends)) {
                self.shift(packing, index, forest);
                placed[visit.origin as usize] = true;
            } else {
                elsewhere().for_each(|forest| self.visit_cycle(forest, index, visit));
            }
        }
        placed.into_iter().filter(|&placed| placed).count()
    }

    /// Reads the nodes that these visits will look at first. With no branch on what is read, the cache
    /// misses overlap.
    fn load(&self, packing: &[Forest], visits: &[Visit]) {
        let mut reached = [(&self.forests[0], [0; 2]); BATCH];
        for (reached, visit) in reached.iter_mut().zip(visits) {
            *reached = (&self.forests[packing[visit.edge as usize].other() as usize], visit.ends);
        }
        for _ in 0..2 {
            for (nodes, ends) in &mut reached[..visits.len()] {
                *ends = [nodes[ends[0] as usize].parent, nodes[ends[1] as usize].parent];
            }
        }
        black_box(&reached);
    }

    fn roots(&self, forest: Forest, ends: [u32; 2]) -> [u32; 2] {
        ends.map(|end| self.forests[forest as usize][end as usize].root)
    }

    /// Whether an edge joins two trees of a forest. If so, they count as one from now on.
    fn joins_trees(&mut self, forest: Forest, ends: [u32; 2]) -> bool {
        let [a, b] = self.roots(forest, ends);
        a != b && self.trees[forest as usize].join(a, b)
    }

    /// Moves the visited edge into a forest, and each edge of its chain into the place so freed.
    fn shift(&self, packing: &mut [Forest], mut index: u32, mut forest: Forest) {
        while let Some(visit) = self.visits.get(index as usize) {
            forest = std::mem::replace(&mut packing[visit.edge as usize], forest);
            index = visit.from;
        }
        debug_assert_eq!(forest, Forest::Neither, "a chain starts at a spare edge");
    }

    /// Visits the new edges of the cycle that a visited edge closes in a forest.
    fn visit_cycle(&mut self, forest: Forest, from: u32, visit: Visit) {
        let [a, b] = self.roots(forest, visit.ends);
        if a != b {
            // This pass has joined the two trees. The cycle is left to the next.
            return;
        }
        let nodes = &mut self.forests[forest as usize];
        let [mut low, mut high] = visit.ends.map(|end| top(nodes, end));
        while low != high {
            if nodes[low as usize].rank > nodes[high as usize].rank {
                std::mem::swap(&mut low, &mut high);
            }
            let node = &mut nodes[low as usize];
            let (edge, parent) = (std::mem::replace(&mut node.edge, NONE), node.parent);
            self.visits.push(Visit { edge, ends: [low, parent], from, origin: visit.origin });
            low = top(nodes, parent);
        }
    }
}

/// The highest ancestor that reached edges lead to. Above such an edge, `parent` skips ahead.
fn top(nodes: &mut [Node], start: u32) -> u32 {
    let mut top = start;
    while nodes[top as usize].edge == NONE && nodes[top as usize].parent != top {
        top = nodes[top as usize].parent;
    }
    let mut vertex = start;
    while vertex != top {
        vertex = std::mem::replace(&mut nodes[vertex as usize].parent, top);
    }
    top
}
