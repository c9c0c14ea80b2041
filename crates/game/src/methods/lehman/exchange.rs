//! Breadth-first search for augmenting paths, from many spare edges at once.
//!
//! An edge *displaces* the edges of its cycle in a forest: it can take the place of any of them. An
//! augmenting path is a chain of displacements from a spare edge to one that joins two trees.
//!
//! Each edge is credited to the first edge that displaces it, so no cycle holds an edge credited to a later
//! one. That makes any set of disjoint chains valid together: one pass augments once for each spare edge.

use std::hint::black_box;

use super::Colour;
use super::forest::{Forest, Node};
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

/// Searches on the forests as they were when it began. A reached edge is contracted in its forest, so
/// all searches of one `Exchange` together take near-linear time.
pub struct Exchange {
    forests: [Vec<Node>; 2],
    /// The trees of each forest, by root, as augmenting paths have joined them.
    trees: [UnionFind; 2],
    visits: Vec<Visit>,
}

impl Exchange {
    pub fn new(graph: &Graph, colours: &[Colour]) -> Exchange {
        Exchange {
            forests: Colour::FORESTS.map(|colour| Forest::new(graph, colours, colour).nodes),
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
    pub fn augment(&mut self, graph: &Graph, colours: &mut [Colour], spares: &[u32]) -> usize {
        let mut next = self.visits.len();
        let starts = (0..).zip(spares);
        self.visits.extend(starts.map(|(origin, &edge)| Visit {
            edge,
            ends: graph.ends[edge as usize],
            from: NONE,
            origin,
        }));
        let mut placed = vec![false; spares.len()];
        let mut loaded = next;
        while let Some(&visit) = self.visits.get(next) {
            if next == loaded {
                loaded = self.visits.len().min(next + BATCH);
                self.load(colours, &self.visits[next..loaded]);
            }
            let index = next as u32;
            next += 1;
            if placed[visit.origin as usize] {
                continue;
            }
            let colour = colours[visit.edge as usize];
            let elsewhere = || Colour::FORESTS.into_iter().filter(move |&other| other != colour);
            if let Some(colour) = elsewhere().find(|&colour| self.joins_trees(colour, visit.ends)) {
                self.shift(colours, index, colour);
                placed[visit.origin as usize] = true;
            } else {
                elsewhere().for_each(|colour| self.visit_cycle(colour, index, visit));
            }
        }
        placed.into_iter().filter(|&placed| placed).count()
    }

    /// Reads the nodes that these visits will look at first. With no branch on what is read, the cache
    /// misses overlap.
    fn load(&self, colours: &[Colour], visits: &[Visit]) {
        let mut reached = [(&self.forests[0], [0; 2]); BATCH];
        for (reached, visit) in reached.iter_mut().zip(visits) {
            *reached = (&self.forests[colours[visit.edge as usize].other() as usize], visit.ends);
        }
        for _ in 0..2 {
            for (nodes, ends) in &mut reached[..visits.len()] {
                *ends = [nodes[ends[0] as usize].parent, nodes[ends[1] as usize].parent];
            }
        }
        black_box(&reached);
    }

    fn roots(&self, colour: Colour, ends: [u32; 2]) -> [u32; 2] {
        ends.map(|end| self.forests[colour as usize][end as usize].root)
    }

    /// Whether an edge joins two trees of a forest. If so, they count as one from now on.
    fn joins_trees(&mut self, colour: Colour, ends: [u32; 2]) -> bool {
        let [a, b] = self.roots(colour, ends);
        a != b && self.trees[colour as usize].join(a, b)
    }

    /// Moves the visited edge into a forest, and each edge of its chain into the place so freed.
    fn shift(&self, colours: &mut [Colour], mut index: u32, mut colour: Colour) {
        while let Some(visit) = self.visits.get(index as usize) {
            colour = std::mem::replace(&mut colours[visit.edge as usize], colour);
            index = visit.from;
        }
    }

    /// Visits the new edges of the cycle that a visited edge closes in a forest.
    fn visit_cycle(&mut self, colour: Colour, from: u32, visit: Visit) {
        let [a, b] = self.roots(colour, visit.ends);
        if a != b {
            // This pass has joined the two trees. The cycle is left to the next.
            return;
        }
        let nodes = &mut self.forests[colour as usize];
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
