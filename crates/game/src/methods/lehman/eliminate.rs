//! A nearly largest pair of forests in linear time, by vertex elimination: Henneberg's construction in reverse.
//!
//! A vertex with two edges can give one to each forest. A vertex v with edges to a, b and c is bypassed:
//! va is stretched into an edge ab. Whichever forest later gets ab takes va and vb in its place, and the
//! other takes vc. Both stay forests whatever we choose, so the choices affect only how many edges fit.

use std::cmp::Reverse;
use std::hint::black_box;

use super::Forest;
use crate::base::{Graph, NONE};

/// Vertices of this degree or more are taken in any order.
const TOP_DEGREE: usize = 8;
/// How many of a vertex's edges we look at when judging a bypass.
const SAMPLED_EDGES: usize = 10;

/// One end of an edge. `twin` is the slot of its other end, so that an edge is removed in constant time.
#[derive(Clone, Copy, Default)]
struct HalfEdge {
    to: u32,
    twin: u32,
    edge: u32,
}

/// A vertex's halves fill the slots `start..start + degree`. Degrees never grow, so no list moves.
#[derive(Clone, Copy, Default)]
struct Span {
    start: u32,
    degree: u32,
}

struct Remainder {
    spans: Vec<Span>,
    halves: Vec<HalfEdge>,
    /// Stacks of vertices by degree. An entry is stale if the degree has dropped since.
    by_degree: [Vec<u32>; TOP_DEGREE + 1],
}

/// The forest of each edge. The graph has no loops.
pub fn eliminate(graph: &Graph) -> Vec<Forest> {
    let mut remainder = Remainder::new(graph);
    let mut steps = Vec::with_capacity(graph.vertex_count);
    while let Some(vertex) = remainder.least_vertex() {
        steps.push(remainder.remove(vertex));
    }
    let mut packing = vec![Forest::Neither; graph.ends.len()];
    for &[va, vb, vc] in steps.iter().rev() {
        let stretched = packing[va as usize];
        let chosen = match stretched {
            Forest::Neither => [(va, Forest::One), (vb, Forest::Two), (NONE, Forest::Neither)],
            _ => [(va, stretched), (vb, stretched), (vc, stretched.other())],
        };
        for (edge, forest) in chosen.into_iter().filter(|&(edge, _)| edge != NONE) {
            packing[edge as usize] = forest;
        }
    }
    packing
}

impl Remainder {
    fn new(graph: &Graph) -> Remainder {
        let mut spans = vec![Span::default(); graph.vertex_count];
        for &end in graph.ends.as_flattened() {
            spans[end as usize].degree += 1;
        }
        let mut by_degree: [Vec<u32>; TOP_DEGREE + 1] = Default::default();
        let mut start = 0;
        for (vertex, span) in spans.iter_mut().enumerate() {
            by_degree[TOP_DEGREE.min(span.degree as usize)].push(vertex as u32);
            (*span, start) = (Span { start, degree: 0 }, start + span.degree);
        }
        let mut halves = vec![HalfEdge::default(); start as usize];
        for (edge, &[u, v]) in (0..).zip(&graph.ends) {
            let [at_u, at_v] = [u, v].map(|end| {
                let span = &mut spans[end as usize];
                span.degree += 1;
                span.start + span.degree - 1
            });
            halves[at_u as usize] = HalfEdge { to: v, twin: at_v, edge };
            halves[at_v as usize] = HalfEdge { to: u, twin: at_u, edge };
        }
        Remainder { spans, halves, by_degree }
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
        for degree in 1..=TOP_DEGREE {
            while let Some(vertex) = self.by_degree[degree].pop() {
                if self.degree(vertex).min(TOP_DEGREE) == degree {
                    return Some(vertex);
                }
            }
        }
        None
    }

    /// Removes a vertex, and returns its edges `[va, vb, vc]`. Only if there are three does va live on.
    fn remove(&mut self, vertex: u32) -> [u32; 3] {
        // Loading all the neighbours at once lets their cache misses overlap.
        let load = |half: &HalfEdge| self.spans[half.to as usize].degree ^ self.halves[half.twin as usize].to;
        black_box(self.halves_at(vertex).iter().fold(0, |sum, half| sum ^ load(half)));
        if self.degree(vertex) > 3 {
            self.keep_three(vertex);
        }
        let start = self.spans[vertex as usize].start as usize;
        let mut edges = [NONE; 3];
        if let Some(c) = self.best_bypass(vertex) {
            let slots = [1, 2, 3].map(|step| start + (c + step) % 3);
            edges = slots.map(|slot| self.halves[slot].edge);
            let (a, b) = (self.halves[slots[0]], self.halves[slots[1]]);
            self.halves[a.twin as usize] = HalfEdge { edge: a.edge, ..b };
            self.halves[b.twin as usize] = a;
            self.detach(slots[2]);
        } else {
            for slot in start..start + self.degree(vertex) {
                edges[slot - start] = self.halves[slot].edge;
                self.detach(slot);
            }
        }
        self.spans[vertex as usize].degree = 0;
        edges
    }

    /// Gives up all but three edges, keeping those to the poorest neighbours, who need them most.
    fn keep_three(&mut self, vertex: u32) {
        let Span { start, degree } = self.spans[vertex as usize];
        let slots = start as usize..(start + degree) as usize;
        let spans = &self.spans;
        self.halves[slots.clone()]
            .select_nth_unstable_by_key(2, |half| (spans[half.to as usize].degree, half.to));
        for slot in slots.clone() {
            let twin = self.halves[slot].twin;
            self.halves[twin as usize].twin = slot as u32;
        }
        for slot in slots.skip(3) {
            self.detach(slot);
        }
        self.spans[vertex as usize].degree = 3;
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
        if (span.degree as usize) < TOP_DEGREE {
            self.by_degree[span.degree as usize].push(to);
        }
    }

    /// Which of three edges to leave out of the bypass, so that the new edge is least likely to be wasted.
    fn best_bypass(&self, vertex: u32) -> Option<usize> {
        let &[a, b, c] = self.halves_at(vertex) else { return None };
        let choices = [[b.to, c.to, a.to], [a.to, c.to, b.to], [a.to, b.to, c.to]];
        (0..3).filter(|&choice| choices[choice][0] != choices[choice][1]).min_by_key(|&choice| {
            let [a, b, left_out] = choices[choice];
            (self.closeness(a, b), Reverse(self.degree(left_out)))
        })
    }

    /// Grows with the edges and the common neighbours of two vertices.
    fn closeness(&self, a: u32, b: u32) -> usize {
        let (fewer, more) = if self.degree(a) <= self.degree(b) { (a, b) } else { (b, a) };
        let sample = |vertex| self.halves_at(vertex).iter().take(SAMPLED_EDGES).map(|half| half.to);
        let weigh = |to| if to == more { 100 } else { sample(more).filter(|&other| other == to).count() };
        sample(fewer).map(weigh).sum()
    }
}
