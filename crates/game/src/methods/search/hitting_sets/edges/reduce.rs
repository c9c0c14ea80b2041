//! Reduction to a minor: claimed edges go, and so do dead ones, which share no block with the terminals. Captures
//! are small pairing strategies. Blocks come from fundamental cycles, mostly in one pass over the edges. Each
//! round of stars costs another, and so does each edge that is tried for a short cycle.

use std::hint::select_unpredictable;

use super::multigraph::{Multigraph, SOURCE, TreeEdge};
use super::threats::short_path;
use crate::base::Set;
use crate::methods::search::hitting_sets::memory::heap_bytes;

/// A minor of a graph, still in that graph's numbers.
#[derive(Clone, Debug, Default)]
pub struct Reduction<const W: usize> {
    /// Maker's edges.
    joined: Set<W>,
    /// The free edges that lie on some path between the terminals.
    pub live: Set<W>,
    tree: Vec<TreeEdge>,
    /// The free edges on the tree's path to each vertex.
    paths: Vec<Set<W>>,
    cycles: Vec<Set<W>>,
    /// Each vertex's number in the minor.
    names: Vec<u16>,
    vertex_count: usize,
    target: usize,
    stars: Vec<Set<W>>,
}

impl<const W: usize> Reduction<W> {
    pub fn bytes(&self) -> usize {
        heap_bytes(&self.tree)
            + heap_bytes(&self.paths)
            + heap_bytes(&self.cycles)
            + heap_bytes(&self.names)
            + heap_bytes(&self.stars)
    }

    /// Contracts the `joined` edges, and keeps those of the `free` that can still matter.
    pub fn start(&mut self, graph: &Multigraph<W>, free: Set<W>, joined: Set<W>) {
        let Some(size) = self.find_live(graph, [free, joined], Set::EMPTY) else {
            (self.live, self.vertex_count, self.target) = (Set::EMPTY, 2, 1);
            return;
        };
        // Contracting a dead block is as good as deleting it.
        let (names, mut last) = (&mut self.names[..], 0);
        for arc in &self.tree[..size] {
            let is_new = self.live.has(arc.edge.into());
            last += u16::from(is_new);
            names[usize::from(arc.to)] = select_unpredictable(is_new, last, names[usize::from(arc.from)]);
        }
        (self.vertex_count, self.target) = (usize::from(last) + 1, names[graph.target].into());
    }

    /// Finds the free edges that share a block with one of `core`, or with an edge between the terminals.
    /// Two edges do if a chain of overlapping fundamental cycles links them. Returns the size of the
    /// spanning tree, if it reaches the target.
    pub fn find_live(
        &mut self,
        graph: &Multigraph<W>,
        [free, joined]: [Set<W>; 2],
        core: Set<W>,
    ) -> Option<usize> {
        let count = graph.stars.len();
        if self.paths.len() < count {
            self.paths.resize(count, Set::EMPTY);
            self.names.resize(count, 0);
            self.tree.resize(count, TreeEdge::default());
        }
        let (paths, tree) = (&mut self.paths[..count], &mut self.tree[..count]);
        let (mut size, mut chords, mut touched) = (0, free, graph.stars[SOURCE]);
        paths[SOURCE] = Set::EMPTY;
        let reached = graph.breadth_first(SOURCE, [free | joined, joined], usize::MAX, |from, edge, to| {
            paths[to] = paths[from] | Set::of(edge) & free;
            chords -= Set::of(edge);
            touched |= graph.stars[to];
            tree[size] = TreeEdge { from: from as u16, edge: edge as u16, to: to as u16 };
            size += 1;
            true
        });
        self.joined = joined;
        if !reached.has(graph.target) {
            return None;
        }
        // A pattern's core may have parts that the tree does not reach. The proof needs their blocks whole too.
        let cut_off = (free - touched).only_if(!core.is_subset(touched));
        let mut live = paths[graph.target] | core | cut_off;
        self.cycles.clear();
        for chord in chords & touched {
            let [u, v] = graph.ends(chord);
            let cycle = paths[u] ^ paths[v] | Set::of(chord);
            if cycle.meets(live) {
                live |= cycle;
            } else {
                self.cycles.push(cycle);
            }
        }
        loop {
            let before = live;
            self.cycles.iter().for_each(|&cycle| live |= cycle.only_if(cycle.meets(live)));
            if live == before {
                break;
            }
        }
        self.live = live;
        Some(size)
    }

    /// Against one move a turn, Breaker owns each inner vertex with at most `most` edges: when Maker takes
    /// one of them, he takes the others.
    pub fn capture_stars(&mut self, graph: &Multigraph<W>, most: usize, groups: &mut Vec<Set<W>>) {
        loop {
            self.stars.clear();
            self.stars.resize(self.vertex_count, Set::EMPTY);
            for edge in self.live {
                for end in graph.ends(edge) {
                    self.stars[usize::from(self.names[end])] |= Set::of(edge);
                }
            }
            let (mut free, mut before) = (self.live, Set::EMPTY);
            while std::mem::replace(&mut before, free) != free {
                for (vertex, &star) in self.stars.iter().enumerate().skip(1) {
                    if (1..=most).contains(&(star & free).len()) && vertex != self.target {
                        groups.push(star & free);
                        free -= star;
                    }
                }
            }
            if free == self.live {
                return;
            }
            self.start(graph, free, self.joined);
            if free == self.live {
                return;
            }
        }
    }

    /// Against one move a turn, Maker owns each cycle of at most `most` edges, in the same way.
    pub fn capture_cycles(&mut self, graph: &Multigraph<W>, most: usize, groups: &mut Vec<Set<W>>) {
        let mut untried = self.live;
        while let Some(edge) = untried.first() {
            untried -= Set::of(edge);
            let others = [(self.live - Set::of(edge)) | self.joined, self.joined];
            if let Some(path) = short_path(graph, graph.ends(edge), others, most - 1, &mut self.paths) {
                let cycle = path | Set::of(edge);
                debug_assert!(cycle.is_subset(self.live) && cycle.len() <= most);
                groups.push(cycle);
                self.start(graph, self.live - cycle, self.joined | cycle);
                untried = self.live;
            }
        }
    }

    /// Numbers the live edges afresh. `origins` gets their old numbers.
    #[inline(always)]
    pub fn write(&self, graph: &Multigraph<W>, minor: &mut Multigraph<W>, origins: &mut Vec<u16>) {
        let count = self.live.len();
        origins.resize(count, 0);
        minor.ends.resize(count, [0; 2]);
        for ((edge, origin), ends) in self.live.into_iter().zip(origins).zip(&mut minor.ends) {
            (*origin, *ends) = (edge as u16, graph.ends(edge).map(|end| self.names[end]));
        }
        minor.target = self.target;
        minor.index(self.vertex_count);
    }
}
