//! Union-find by size. An operation takes logarithmic time at worst.

/// Disjoint sets of vertices. Each entry is a vertex's parent, or minus its set's size at a root.
#[derive(Clone)]
pub struct Sets(Vec<i32>);

impl Sets {
    pub fn new(count: usize) -> Sets {
        Sets(vec![-1; count])
    }

    pub fn root(&mut self, vertex: u32) -> usize {
        let mut root = vertex as usize;
        while self.0[root] >= 0 {
            root = self.0[root] as usize;
        }
        if root != vertex as usize {
            self.0[vertex as usize] = root as i32;
        }
        root
    }

    pub fn together(&mut self, [u, v]: [u32; 2]) -> bool {
        self.root(u) == self.root(v)
    }

    /// Merges the sets of two vertices, and says whether they were apart.
    pub fn join(&mut self, [u, v]: [u32; 2]) -> bool {
        let (a, b) = (self.root(u), self.root(v));
        if a != b {
            let (larger, smaller) = if self.0[a] <= self.0[b] { (a, b) } else { (b, a) };
            self.0[larger] += self.0[smaller];
            self.0[smaller] = larger as i32;
        }
        a != b
    }
}
