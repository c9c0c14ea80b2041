//! Small sets of vertices that separate the terminals, by Menger's theorem.

use super::graph::Web;
use crate::base::Set;
use crate::methods::search::hitting_sets::memory::held;

/// Where a path or a search comes from when it enters a vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Entry {
    Source,
    From(usize),
}

/// Disjoint paths between the terminals. Each vertex has a way in and a way out, and room for one path.
#[derive(Clone, Debug, Default)]
pub struct Paths {
    entries: Vec<Option<Entry>>,
    /// How the search came to each vertex's way in, and from whose way in it came to each way out.
    came_in: Vec<Entry>,
    came_out: Vec<usize>,
}

impl Paths {
    pub fn bytes(&self) -> usize {
        held(&self.entries) + held(&self.came_in) + held(&self.came_out)
    }

    /// A cut of at most `most` vertices.
    pub fn small_cut<const W: usize>(&mut self, web: &Web<W>, most: usize) -> Option<Set<W>> {
        let count = web.neighbours.len();
        self.entries.clear();
        self.entries.resize(count, None);
        self.came_in.resize(count, Entry::Source);
        self.came_out.resize(count, 0);
        (0..=most).find_map(|_| self.add_path(web).err())
    }

    /// Reroutes the paths to make room for one more. If there is none, the error is a cut as large as they are many.
    fn add_path<const W: usize>(&mut self, web: &Web<W>) -> Result<(), Set<W>> {
        let (mut entered, mut left, mut waiting) = (web.shores[0], Set::EMPTY, web.shores[0]);
        waiting.into_iter().for_each(|vertex| self.came_in[vertex] = Entry::Source);
        while let Some(vertex) = waiting.first() {
            waiting -= Set::of(vertex);
            // A vertex that a path uses can only be left backward, along that path.
            let out = match self.entries[vertex] {
                None => vertex,
                Some(Entry::From(before)) => before,
                Some(Entry::Source) => continue,
            };
            if left.has(out) {
                continue;
            }
            left |= Set::of(out);
            self.came_out[out] = vertex;
            if web.shores[1].has(out) {
                self.reroute(out);
                return Ok(());
            }
            let new = (web.around(out) | Set::of(out)) - entered;
            new.into_iter().for_each(|next| self.came_in[next] = Entry::From(out));
            (entered, waiting) = (entered | new, waiting | new);
        }
        Err(entered - left)
    }

    fn reroute(&mut self, mut out: usize) {
        loop {
            let vertex = self.came_out[out];
            let entry = self.came_in[vertex];
            // Coming in from its own way out frees a vertex.
            self.entries[vertex] = (entry != Entry::From(vertex)).then_some(entry);
            let Entry::From(before) = entry else { return };
            out = before;
        }
    }
}
