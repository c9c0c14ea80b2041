//! The board of the box game: a path of bundles, each of equally many parallel edges.

use std::fmt;

use crate::base::{Graph, Result, bail, check_size};

/// Its vertices are `s`, `1`, `2`, … and `t`, and its edges come bundle by bundle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BoxBoard {
    pub count: u32,
    pub size: u32,
}

impl BoxBoard {
    pub fn new(count: u64, size: u64) -> Result<BoxBoard> {
        if count == 0 || size == 0 {
            bail!("box:NxK needs N ≥ 1 and K ≥ 1");
        }
        check_size(0, count.saturating_mul(size))
            .map(|()| BoxBoard { count: count as u32, size: size as u32 })
    }

    pub fn terminals(self) -> [Vec<u32>; 2] {
        [vec![0], vec![self.count]]
    }

    pub fn graph(self) -> Graph {
        let ends = (0..self.count).flat_map(|at| std::iter::repeat_n([at, at + 1], self.size as usize));
        Graph { vertex_count: self.count as usize + 1, ends: ends.collect() }
    }

    pub fn id(self, vertex: u32) -> String {
        match vertex {
            0 => "s".into(),
            _ if vertex == self.count => "t".into(),
            _ => vertex.to_string(),
        }
    }

    pub fn vertex_with_id(self, id: &str) -> Option<u32> {
        let candidates = [Some(0), Some(self.count), id.parse().ok().filter(|&vertex| vertex < self.count)];
        candidates.into_iter().flatten().find(|&vertex| self.id(vertex) == id)
    }
}

impl fmt::Display for BoxBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "box:{}x{}", self.count, self.size)
    }
}
