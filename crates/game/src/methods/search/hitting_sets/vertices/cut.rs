//! Small vertex cuts, by Menger's theorem: augmenting paths with each vertex split into a way in and a way out.
//! Each path costs a few operations on sets for each vertex.

use super::graph::VertexGraph;
use crate::base::Set;
use crate::methods::search::hitting_sets::memory::heap_bytes;

/// Where a path or a search comes from when it enters a vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Predecessor {
    Source,
    From(usize),
}

/// Paths between the terminals that share no vertex.
#[derive(Clone, Debug, Default)]
pub struct VertexFlow {
    predecessors: Vec<Option<Predecessor>>,
    /// How the search came to each vertex's way in, and from whose way in it came to each way out.
    came_in: Vec<Predecessor>,
    came_out: Vec<usize>,
}

impl VertexFlow {
    pub fn bytes(&self) -> usize {
        heap_bytes(&self.predecessors) + heap_bytes(&self.came_in) + heap_bytes(&self.came_out)
    }

    /// A cut of at most `most` vertices.
    pub fn small_cut<const W: usize>(&mut self, graph: &VertexGraph<W>, most: usize) -> Option<Set<W>> {
        let count = graph.neighbours.len();
        self.predecessors.clear();
        self.predecessors.resize(count, None);
        self.came_in.resize(count, Predecessor::Source);
        self.came_out.resize(count, 0);
        let (paths, cut) = (0..=most).find_map(|paths| Some((paths, self.add_path(graph).err()?)))?;
        debug_assert_eq!(cut.len(), paths, "the cut is as large as the flow");
        Some(cut)
    }

    /// Reroutes the paths to make room for one more. If there is no room, the error is a minimum cut.
    fn add_path<const W: usize>(&mut self, graph: &VertexGraph<W>) -> Result<(), Set<W>> {
        let (mut entered, mut left, mut waiting) = (graph.ends[0], Set::EMPTY, graph.ends[0]);
        waiting.into_iter().for_each(|vertex| self.came_in[vertex] = Predecessor::Source);
        while let Some(vertex) = waiting.first() {
            waiting -= Set::of(vertex);
            // A vertex that a path uses can only be left backward, along that path.
            let out = match self.predecessors[vertex] {
                None => vertex,
                Some(Predecessor::From(before)) => before,
                Some(Predecessor::Source) => continue,
            };
            if left.has(out) {
                continue;
            }
            left |= Set::of(out);
            self.came_out[out] = vertex;
            if graph.ends[1].has(out) {
                self.reroute(out);
                return Ok(());
            }
            let new = (graph.around(out) | Set::of(out)) - entered;
            new.into_iter().for_each(|next| self.came_in[next] = Predecessor::From(out));
            (entered, waiting) = (entered | new, waiting | new);
        }
        Err(entered - left)
    }

    fn reroute(&mut self, mut out: usize) {
        loop {
            let vertex = self.came_out[out];
            let predecessor = self.came_in[vertex];
            // Coming in from its own way out frees a vertex.
            self.predecessors[vertex] = (predecessor != Predecessor::From(vertex)).then_some(predecessor);
            let Predecessor::From(before) = predecessor else { return };
            out = before;
        }
    }
}
