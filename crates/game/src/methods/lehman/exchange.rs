//! Matroid partition by augmenting paths, as in Roskind and Tarjan, but from many spare edges at once.
//!
//! An edge *displaces* the edges of its cycle in a forest: it can take the place of any of them. An
//! augmenting path is a chain of displacements from a spare edge to one that joins two trees.
//!
//! Each edge is credited to the first edge that displaces it, so no cycle holds an edge credited to a later
//! one. That makes any set of disjoint chains valid together: one pass augments once for each spare edge,
//! and takes near-linear time, since a reached edge is contracted in its forest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::black_box;

use super::Forest;
use super::forest::{Node, RootedForest};
use crate::base::{Adjacency, Graph, NONE, UnionFind, distances};
use crate::model::TARGET;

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
    forests: Vec<Vec<Node>>,
    /// The trees of each forest, by root, as augmenting paths have joined them.
    trees: Vec<UnionFind>,
    visits: Vec<Visit>,
}

impl ExchangeGraph {
    pub fn new(graph: &Graph, packing: &[Forest], forests: usize) -> ExchangeGraph {
        let rooted = |forest| RootedForest::new(graph, packing, forest).nodes;
        ExchangeGraph::of_rooted(graph, Forest::all(forests).map(rooted).collect())
    }

    pub fn of_rooted(graph: &Graph, forests: Vec<Vec<Node>>) -> ExchangeGraph {
        let trees = vec![UnionFind::new(graph.vertex_count); forests.len()];
        ExchangeGraph { forests, trees, visits: Vec::with_capacity(graph.ends.len()) }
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
            if !placed[visit.origin as usize] {
                placed[visit.origin as usize] = self.expand(packing, next as u32);
            }
            next += 1;
        }
        placed.into_iter().filter(|&placed| placed).count()
    }

    /// The same for one spare edge after another, best first: toward the nearest place where two trees meet.
    ///
    /// Where such places lie close together, a breadth-first search surrounds them all from one spare edge.
    /// These searches stay narrow, and leave room for each other.
    pub fn augment_narrowly(&mut self, graph: &Graph, packing: &mut [Forest], spares: &[u32]) -> usize {
        let (steps, mut queue) = (self.steps_to_gaps(graph), BinaryHeap::new());
        let mut place = |edge: u32| {
            let mut queued = self.visits.len();
            self.visits.push(Visit { edge, ends: graph.ends[edge as usize], from: NONE, origin: 0 });
            queue.clear();
            loop {
                let nearness = |visit: &Visit| {
                    Reverse(steps[visit.ends[0] as usize].saturating_add(steps[visit.ends[1] as usize]))
                };
                queue.extend(self.visits[queued..].iter().map(nearness).zip(queued as u32..));
                queued = self.visits.len();
                match queue.pop() {
                    Some((_, index)) if self.expand(packing, index) => return true,
                    Some(_) => {}
                    None => return false,
                }
            }
        };
        spares.iter().filter(|&&edge| place(edge)).count()
    }

    /// How far each vertex is from an edge that joins two trees of some forest.
    fn steps_to_gaps(&self, graph: &Graph) -> Vec<u32> {
        let adjacency = Adjacency::new(graph);
        let is_gap =
            |ends: &&[u32; 2]| Forest::all(self.forests.len()).any(|forest| self.is_apart(forest, **ends));
        let gaps = graph.ends.iter().filter(is_gap).flatten().copied();
        // A terminal is next to much of the graph, but few chains can pass through it.
        let next = |from: u32| adjacency.at(from).iter().take_while(move |_| from > TARGET).map(|arc| arc.to);
        distances(graph.vertex_count, gaps, next)
    }

    /// Ends a chain with a visited edge, if that joins two trees of some forest. Else visits what it displaces.
    fn expand(&mut self, packing: &mut [Forest], index: u32) -> bool {
        let visit = self.visits[index as usize];
        let own = packing[visit.edge as usize];
        let others = Forest::all(self.forests.len()).filter(|&other| other != own);
        let joined = others.clone().find(|&forest| self.joins_trees(forest, visit.ends));
        match joined {
            Some(forest) => self.shift(packing, index, forest),
            None => others.for_each(|forest| self.visit_cycle(forest, index, visit)),
        }
        joined.is_some()
    }

    /// Reads the nodes that these visits will look at first. With no branch on what is read, the cache
    /// misses overlap.
    fn load(&self, packing: &[Forest], visits: &[Visit]) {
        let mut reached = [(&self.forests[0], [0; 2]); BATCH];
        for (reached, visit) in reached.iter_mut().zip(visits) {
            *reached =
                (&self.forests[packing[visit.edge as usize].next(self.forests.len()).index()], visit.ends);
        }
        for _ in 0..2 {
            for (nodes, ends) in &mut reached[..visits.len()] {
                *ends = [nodes[ends[0] as usize].parent, nodes[ends[1] as usize].parent];
            }
        }
        black_box(&reached);
    }

    fn roots(&self, forest: Forest, ends: [u32; 2]) -> [u32; 2] {
        ends.map(|end| self.forests[forest.index()][end as usize].root)
    }

    /// Whether two vertices were in different trees when the search began.
    fn is_apart(&self, forest: Forest, ends: [u32; 2]) -> bool {
        let [a, b] = self.roots(forest, ends);
        a != b
    }

    /// Whether an edge joins two trees of a forest. If so, they count as one from now on.
    fn joins_trees(&mut self, forest: Forest, ends: [u32; 2]) -> bool {
        let [a, b] = self.roots(forest, ends);
        a != b && self.trees[forest.index()].join(a, b)
    }

    /// Moves the visited edge into a forest, and each edge of its chain into the place so freed.
    fn shift(&self, packing: &mut [Forest], mut index: u32, mut forest: Forest) {
        while let Some(visit) = self.visits.get(index as usize) {
            forest = std::mem::replace(&mut packing[visit.edge as usize], forest);
            index = visit.from;
        }
        debug_assert_eq!(forest, Forest::NONE, "a chain starts at a spare edge");
    }

    /// Visits the new edges of the cycle that a visited edge closes in a forest.
    fn visit_cycle(&mut self, forest: Forest, from: u32, visit: Visit) {
        if self.is_apart(forest, visit.ends) {
            // This pass has joined the two trees. The cycle is left to the next.
            return;
        }
        let nodes = &mut self.forests[forest.index()];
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
