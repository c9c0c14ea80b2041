//! Wins within one turn: a short path for Maker, by breadth-first search, and a small cut for Breaker, by Ford and
//! Fulkerson's augmenting paths. Each path costs a few operations on sets for each vertex.

use super::multigraph::{Multigraph, SOURCE};
use crate::base::Set;
use crate::methods::search::hitting_sets::memory::heap_bytes;

/// The edges, other than the `joined`, of a path between two vertices that has at most `most` of them.
pub fn short_path<const W: usize>(
    graph: &Multigraph<W>,
    [start, goal]: [usize; 2],
    [usable, joined]: [Set<W>; 2],
    most: usize,
    paths: &mut Vec<Set<W>>,
) -> Option<Set<W>> {
    paths.resize(paths.len().max(graph.stars.len()), Set::EMPTY);
    paths[start] = Set::EMPTY;
    let reached = graph.breadth_first(start, [usable, joined], most, |from, edge, to| {
        paths[to] = paths[from] | Set::of(edge);
        to != goal
    });
    reached.has(goal).then(|| paths[goal] - joined)
}

/// Edge-disjoint paths from the source to the target.
#[derive(Clone, Debug, Default)]
pub struct EdgeFlow<const W: usize> {
    value: usize,
    /// The edges that carry flow, and those of them that carry it from their first end.
    full: Set<W>,
    forward: Set<W>,
    /// The edges whose first end each vertex is.
    firsts: Vec<Set<W>>,
    /// For each vertex, the path to it, and the edges of that path that it walks forward.
    paths: Vec<[Set<W>; 2]>,
    /// `None` until the flow is as large as it needs to be; then the cut that holds it back, if any.
    least_cut: Option<Option<Set<W>>>,
    /// The size of cut that it was found for.
    most: usize,
}

impl<const W: usize> EdgeFlow<W> {
    pub fn bytes(&self) -> usize {
        heap_bytes(&self.firsts) + heap_bytes(&self.paths)
    }

    pub fn reset(&mut self) {
        self.least_cut = None;
    }

    /// A cut of at most `most` edges that avoids the `joined`. The flow with nothing joined is found once,
    /// and is a head start for every later call with the same `most`.
    pub fn small_cut(&mut self, graph: &Multigraph<W>, joined: Set<W>, most: usize) -> Option<Set<W>> {
        if self.least_cut.is_none() || self.most != most {
            (self.value, self.full, self.forward, self.most) = (0, Set::EMPTY, Set::EMPTY, most);
            self.paths.resize(self.paths.len().max(graph.stars.len()), [Set::EMPTY; 2]);
            self.firsts.clear();
            self.firsts.resize(graph.stars.len(), Set::EMPTY);
            for (edge, ends) in graph.ends.iter().enumerate() {
                self.firsts[usize::from(ends[0])] |= Set::of(edge);
            }
            self.least_cut = Some(self.augment(graph, Set::EMPTY, most));
        }
        let least_cut = self.least_cut??;
        if !least_cut.meets(joined) {
            return Some(least_cut);
        }
        let before = (self.value, self.full, self.forward);
        let cut = self.augment(graph, joined, most);
        (self.value, self.full, self.forward) = before;
        cut
    }

    fn augment(&mut self, graph: &Multigraph<W>, joined: Set<W>, most: usize) -> Option<Set<W>> {
        while self.value <= most {
            let (full, forward) = (self.full - joined, self.forward);
            let (mut reached, mut boundary, mut blocked) = (Set::EMPTY, Set::EMPTY, Set::EMPTY);
            let mut vertex = SOURCE;
            while vertex != graph.target {
                reached |= Set::of(vertex);
                boundary ^= graph.stars[vertex];
                blocked |= (graph.stars[vertex] & full) - (self.firsts[vertex] ^ forward);
                let Some(edge) = (boundary - blocked).first() else {
                    debug_assert_eq!(boundary.len(), self.value, "the cut is as large as the flow");
                    return Some(boundary);
                };
                let [from, to] = graph.leaving(edge, reached);
                let [path, onward] = self.paths[from];
                self.paths[to] = [path | Set::of(edge), onward | Set::of(edge) & self.firsts[from]];
                vertex = to;
            }
            let [path, onward] = self.paths[vertex];
            (self.full, self.forward) = (self.full ^ path, (self.forward - path) | onward);
            self.value += 1;
        }
        None
    }
}
