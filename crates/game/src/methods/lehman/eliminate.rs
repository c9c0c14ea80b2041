//! Nearly largest forests in linear time, by vertex elimination: Henneberg's construction in reverse.
//!
//! With k forests, a vertex v with k edges can give one to each. For each further edge, v is bypassed: va is
//! stretched into an edge ab, and vb is set aside. Whichever forest later gets ab takes va and vb in its place, and
//! each other forest takes one edge. All stay forests whatever we choose, so the choices affect only how many fit.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::black_box;
use std::ops::Range;

use super::Forest;
use crate::base::{Graph, NONE, distances};
use crate::model::{SOURCE, TARGET};

/// A bypass is chosen among the edges to so many neighbours.
const SAMPLED_NEIGHBOURS: usize = 5;
/// How many of a vertex's edges we look at when judging a bypass.
const SAMPLED_EDGES: usize = 10;

/// One end of an edge. `twin` is the slot of its other end, so that an edge is removed in constant time.
#[derive(Clone, Copy, Default)]
struct HalfEdge {
    to: u32,
    twin: u32,
    /// Twice the edge, plus which of its ends this is.
    end: u32,
}

/// A vertex's halves fill the slots `start..start + degree`. Degrees never grow, so no list moves.
#[derive(Clone, Copy, Default)]
struct Span {
    start: u32,
    degree: u32,
}

struct Remainder {
    forests: usize,
    spans: Vec<Span>,
    halves: Vec<HalfEdge>,
    /// Stacks of vertices by degree. An entry is stale if the degree has dropped since. The last holds all
    /// the vertices of high degree.
    by_degree: Vec<Vec<u32>>,
    /// How far each vertex is from the terminals. With two forests it is not worth its time, and is empty.
    depths: Vec<u32>,
    /// The vertices that need a bypass, by least degree, greatest depth and latest change.
    deepest: BinaryHeap<(Reverse<u32>, u32, u32, u32)>,
    changes: u32,
}

pub struct Elimination {
    /// The forest of each edge.
    pub packing: Vec<Forest>,
    /// Which end of each packed edge is the parent of the other.
    pub parents: Vec<u8>,
    /// The vertices that were removed with some edge, in order. Neighbours tend to be close in it.
    pub order: Vec<u32>,
}

/// Packs a graph that has no loops.
pub fn eliminate(graph: &Graph, forests: usize) -> Elimination {
    let mut remainder = Remainder::new(graph, forests);
    // Each removed vertex lists its ends of edges, with those of the bypasses first, and then their number.
    let mut steps = Vec::with_capacity(graph.vertex_count + graph.ends.len());
    let mut order = Vec::with_capacity(graph.vertex_count);
    while let Some(vertex) = remainder.least_vertex() {
        remainder.remove(vertex, &mut steps);
        order.push(vertex);
    }
    drop(remainder);
    let (mut packing, mut parents) = (vec![Forest::NONE; graph.ends.len()], vec![0; graph.ends.len()]);
    let mut has_vertex = vec![false; forests];
    let edge_and_side = |end: u32| (end as usize / 2, end as u8 & 1);
    while let Some(count) = steps.pop() {
        let start = steps.len() - count as usize;
        let (bypasses, others) = steps[start..].split_at(2 * (count as usize).saturating_sub(forests));
        has_vertex.fill(false);
        for bypass in bypasses.chunks_exact(2) {
            let [(a, a_side), (b, b_side)] = [bypass[0], bypass[1]].map(edge_and_side);
            // A second bypass in one forest could close a cycle, so it is given up.
            let forest = std::mem::replace(&mut packing[a], Forest::NONE);
            if has_vertex.get_mut(forest.index()).is_some_and(|has| !std::mem::replace(has, true)) {
                (packing[a], packing[b]) = (forest, forest);
                // The vertex is the parent on just one of the two edges.
                parents[b] = b_side ^ u8::from(parents[a] == a_side);
            }
        }
        let mut lacking = Forest::all(forests).filter(|forest| !has_vertex[forest.index()]);
        for (edge, side) in bypasses.iter().chain(others).copied().map(edge_and_side) {
            if packing[edge] == Forest::NONE {
                (packing[edge], parents[edge]) = (lacking.next().unwrap_or(Forest::NONE), side ^ 1);
            }
        }
        steps.truncate(start);
    }
    Elimination { packing, parents, order }
}

impl Remainder {
    fn new(graph: &Graph, forests: usize) -> Remainder {
        let mut spans = vec![Span::default(); graph.vertex_count];
        for &end in graph.ends.as_flattened() {
            spans[end as usize].degree += 1;
        }
        let mut by_degree = vec![Vec::new(); 4 * forests + 1];
        let mut start = 0;
        for (vertex, span) in spans.iter_mut().enumerate() {
            by_degree[(4 * forests).min(span.degree as usize)].push(vertex as u32);
            (*span, start) = (Span { start, degree: 0 }, start + span.degree);
        }
        let mut halves = vec![HalfEdge::default(); start as usize];
        for (edge, &[u, v]) in (0..).zip(&graph.ends) {
            let [at_u, at_v] = [u, v].map(|end| {
                let span = &mut spans[end as usize];
                span.degree += 1;
                span.start + span.degree - 1
            });
            halves[at_u as usize] = HalfEdge { to: v, twin: at_v, end: 2 * edge };
            halves[at_v as usize] = HalfEdge { to: u, twin: at_u, end: 2 * edge + 1 };
        }
        let (depths, deepest, changes) = Default::default();
        let mut remainder = Remainder { forests, spans, halves, by_degree, depths, deepest, changes };
        if forests > 2 {
            let next = |vertex| remainder.halves_at(vertex).iter().map(|half| half.to);
            remainder.depths = distances(graph.vertex_count, [SOURCE, TARGET], next);
        }
        remainder
    }

    fn degree(&self, vertex: u32) -> usize {
        self.spans[vertex as usize].degree as usize
    }

    fn halves_at(&self, vertex: u32) -> &[HalfEdge] {
        let Span { start, degree } = self.spans[vertex as usize];
        &self.halves[start as usize..(start + degree) as usize]
    }

    /// A vertex of least degree. The latest comes first, which keeps the work in one place.
    fn least_vertex(&mut self) -> Option<u32> {
        let top = self.by_degree.len() - 1;
        for degree in 1..=top {
            if degree == self.forests + 1
                && !self.depths.is_empty()
                && let Some(vertex) = self.deepest_vertex()
            {
                return Some(vertex);
            }
            while let Some(vertex) = self.by_degree[degree].pop() {
                if self.degree(vertex).min(top) == degree {
                    return Some(vertex);
                }
            }
        }
        None
    }

    /// Bad bypasses leave gaps among the last vertices. Near the terminals, many chains can reach those at once.
    fn deepest_vertex(&mut self) -> Option<u32> {
        for degree in self.forests + 1..2 * self.forests {
            for vertex in self.by_degree[degree].drain(..) {
                if self.spans[vertex as usize].degree as usize == degree {
                    self.changes += 1;
                    self.deepest.push((
                        Reverse(degree as u32),
                        self.depths[vertex as usize],
                        self.changes,
                        vertex,
                    ));
                }
            }
        }
        let mut entries = std::iter::from_fn(|| self.deepest.pop());
        entries
            .find(|&(Reverse(degree), .., vertex)| self.spans[vertex as usize].degree == degree)
            .map(|entry| entry.3)
    }

    /// Removes a vertex, and lists its step. Only the first edge of each bypass lives on.
    fn remove(&mut self, vertex: u32, steps: &mut Vec<u32>) {
        // Loading all the neighbours at once lets their cache misses overlap.
        let load = |half: &HalfEdge| self.spans[half.to as usize].degree ^ self.halves[half.twin as usize].to;
        black_box(self.halves_at(vertex).iter().fold(0, |sum, half| sum ^ load(half)));
        if self.degree(vertex) >= 2 * self.forests {
            self.keep(vertex, 2 * self.forests - 1);
        }
        let Span { start, degree } = std::mem::take(&mut self.spans[vertex as usize]);
        let (mut slots, mut bypasses) = (start as usize..(start + degree) as usize, 0);
        while self.forests + bypasses < degree as usize
            && let Some(pair) = self.best_bypass(slots.clone())
        {
            let [a, b] = pair.map(|slot| self.halves[slot]);
            self.halves[a.twin as usize] = HalfEdge { end: a.end ^ 1, ..b };
            self.halves[b.twin as usize] = a;
            steps.extend([a.end, b.end]);
            for slot in pair.into_iter().rev() {
                slots.end -= 1;
                if slot != slots.end {
                    self.put(slot, self.halves[slots.end]);
                }
            }
            bypasses += 1;
        }
        let others = slots.len().min(self.forests - bypasses);
        steps.extend(self.halves[slots.clone()][..others].iter().map(|half| half.end));
        steps.push((2 * bypasses + others) as u32);
        slots.for_each(|slot| self.detach(slot));
    }

    fn put(&mut self, slot: usize, half: HalfEdge) {
        self.halves[slot] = half;
        self.halves[half.twin as usize].twin = slot as u32;
    }

    /// Gives up all but `count` edges, keeping those to the poorest neighbours, who need them most.
    fn keep(&mut self, vertex: u32, count: usize) {
        let Span { start, degree } = self.spans[vertex as usize];
        let slots = start as usize..(start + degree) as usize;
        let spans = &self.spans;
        self.halves[slots.clone()]
            .select_nth_unstable_by_key(count - 1, |half| (spans[half.to as usize].degree, half.to));
        for slot in slots.clone() {
            self.put(slot, self.halves[slot]);
        }
        for slot in slots.skip(count) {
            self.detach(slot);
        }
        self.spans[vertex as usize].degree = count as u32;
    }

    /// Removes the far end of the edge in `slot`.
    fn detach(&mut self, slot: usize) {
        let HalfEdge { to, twin, .. } = self.halves[slot];
        debug_assert_eq!(self.halves[twin as usize].twin as usize, slot);
        let span = &mut self.spans[to as usize];
        span.degree -= 1;
        let last = self.halves[(span.start + span.degree) as usize];
        self.halves[twin as usize] = last;
        self.halves[last.twin as usize].twin = twin;
        if span.degree as usize + 1 < self.by_degree.len() {
            self.by_degree[span.degree as usize].push(to);
        }
    }

    /// Two slots, in order, whose edges make the bypass that is least likely to be wasted.
    fn best_bypass(&self, slots: Range<usize>) -> Option<[usize; 2]> {
        let (mut sample, mut count) = ([(0, NONE); SAMPLED_NEIGHBOURS], 0);
        for (slot, to) in slots.map(|slot| (slot, self.halves[slot].to)) {
            if count < SAMPLED_NEIGHBOURS && sample.iter().all(|&(_, seen)| seen != to) {
                (sample[count], count) = ((slot, to), count + 1);
            }
        }
        let mut best = (None, (usize::MAX, 0));
        for (index, &(second, b)) in sample[..count].iter().enumerate() {
            for &(first, a) in &sample[..index] {
                let waste = (self.closeness(a, b), self.degree(a) + self.degree(b));
                if waste < best.1 {
                    best = (Some([first, second]), waste);
                }
            }
        }
        best.0
    }

    /// Grows with the edges and the common neighbours of two vertices.
    fn closeness(&self, a: u32, b: u32) -> usize {
        let (fewer, more) = if self.degree(a) <= self.degree(b) { (a, b) } else { (b, a) };
        let sample = |vertex| self.halves_at(vertex).iter().take(SAMPLED_EDGES).map(|half| half.to);
        let weigh = |to| if to == more { 100 } else { sample(more).filter(|&other| other == to).count() };
        sample(fewer).map(weigh).sum()
    }
}
