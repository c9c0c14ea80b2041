//! A small multigraph whose edge sets are bit sets.

use crate::base::Set;

/// The source is always vertex 0.
pub const SOURCE: usize = 0;

/// A loopless multigraph with two terminals.
#[derive(Clone, Debug, Default)]
pub struct Multigraph<const W: usize> {
    pub ends: Vec<[u16; 2]>,
    /// The edges at each vertex.
    pub stars: Vec<Set<W>>,
    pub target: usize,
}

/// An edge of a spanning tree, leading away from the root.
#[derive(Clone, Copy, Debug, Default)]
pub struct TreeEdge {
    pub from: u16,
    pub edge: u16,
    pub to: u16,
}

impl<const W: usize> Multigraph<W> {
    /// Works out the stars, once the ends are in place.
    #[inline(always)]
    pub fn index(&mut self, vertex_count: usize) {
        self.stars.clear();
        self.stars.resize(vertex_count, Set::EMPTY);
        for (edge, ends) in self.ends.iter().enumerate() {
            for &end in ends {
                self.stars[usize::from(end)] ^= Set::of(edge);
            }
        }
    }

    pub fn edges(&self) -> Set<W> {
        Set::below(self.ends.len())
    }

    pub fn ends(&self, edge: usize) -> [usize; 2] {
        self.ends[edge].map(usize::from)
    }

    /// The ends of an edge, the one that is `reached` first.
    pub fn leaving(&self, edge: usize, reached: Set<W>) -> [usize; 2] {
        let [u, v] = self.ends(edge);
        let from = std::hint::select_unpredictable(reached.has(u), u, v);
        [from, u ^ v ^ from]
    }

    /// Grows a tree of shortest paths along the `usable` edges, of which the `joined` have no length.
    /// It ends at `radius`, or when `visit` returns false. Returns the vertices reached.
    #[inline(always)]
    pub fn breadth_first(
        &self,
        root: usize,
        [usable, joined]: [Set<W>; 2],
        mut radius: usize,
        mut visit: impl FnMut(usize, usize, usize) -> bool,
    ) -> Set<W> {
        let (mut reached, mut boundary, mut layer) = (Set::of(root), self.stars[root] & usable, Set::EMPTY);
        loop {
            let is_level = boundary.meets(joined);
            layer &= boundary;
            let steps_out = !is_level & layer.is_empty();
            layer |= boundary.only_if(steps_out & (radius > 0));
            radius = radius.saturating_sub(usize::from(steps_out));
            let Some(edge) = (boundary & joined | layer.only_if(!is_level)).first() else { return reached };
            let [from, to] = self.leaving(edge, reached);
            reached |= Set::of(to);
            boundary ^= self.stars[to] & usable;
            if !visit(from, edge, to) {
                return reached;
            }
        }
    }
}
