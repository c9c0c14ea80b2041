//! Flat multigraphs with `u32` ids, and the small tools that every solver needs.

use std::collections::VecDeque;

/// Stands for "no vertex" or "no edge" in flat arrays.
pub(crate) const NONE: u32 = u32::MAX;

/// An undirected multigraph. Loops and parallel edges are kept.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Graph {
    pub vertex_count: usize,
    pub ends: Vec<[u32; 2]>,
}

/// One end's view of an edge.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Arc {
    pub to: u32,
    pub edge: u32,
}

/// The edges at each vertex, in edge order. A loop appears twice.
#[derive(Clone, Debug)]
pub(crate) struct Adjacency {
    starts: Vec<u32>,
    arcs: Vec<Arc>,
}

impl Adjacency {
    pub fn new(graph: &Graph) -> Adjacency {
        let mut starts = vec![0u32; graph.vertex_count + 1];
        for &vertex in graph.ends.as_flattened() {
            starts[vertex as usize] += 1;
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut arcs = vec![Arc::default(); total as usize];
        for (edge, &[u, v]) in graph.ends.iter().enumerate().rev() {
            for (from, to) in [(u, v), (v, u)] {
                starts[from as usize] -= 1;
                arcs[starts[from as usize] as usize] = Arc { to, edge: edge as u32 };
            }
        }
        Adjacency { starts, arcs }
    }

    pub fn at(&self, vertex: u32) -> &[Arc] {
        &self.arcs[self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize]
    }
}

/// How many steps each of `count` vertices is from the `starts`, or `NONE`, by breadth-first search.
pub(crate) fn distances<Next: Iterator<Item = u32>>(
    count: usize,
    starts: impl IntoIterator<Item = u32>,
    next: impl Fn(u32) -> Next,
) -> Vec<u32> {
    let mut steps = vec![NONE; count];
    let is_new = |&start: &u32| std::mem::replace(&mut steps[start as usize], 0) == NONE;
    let mut queue: VecDeque<u32> = starts.into_iter().filter(is_new).collect();
    while let Some(from) = queue.pop_front() {
        for to in next(from) {
            if steps[to as usize] == NONE {
                steps[to as usize] = steps[from as usize] + 1;
                queue.push_back(to);
            }
        }
    }
    steps
}

/// Disjoint sets of `0..count`, by size and with path halving.
#[derive(Clone, Debug)]
pub(crate) struct UnionFind {
    /// An element's parent, or minus the size of the set for a root.
    links: Vec<i32>,
}

impl UnionFind {
    pub fn new(count: usize) -> UnionFind {
        UnionFind { links: vec![-1; count] }
    }

    pub fn find(&mut self, mut element: u32) -> u32 {
        loop {
            let parent = self.links[element as usize];
            if parent < 0 {
                return element;
            }
            let grandparent = self.links[parent as usize];
            if grandparent < 0 {
                return parent as u32;
            }
            self.links[element as usize] = grandparent;
            element = grandparent as u32;
        }
    }

    pub fn joined(&mut self, a: u32, b: u32) -> bool {
        self.find(a) == self.find(b)
    }

    /// Whether all these elements are in one set.
    pub fn are_joined(&mut self, mut elements: impl Iterator<Item = u32>) -> bool {
        elements.next().is_none_or(|first| elements.all(|other| self.joined(first, other)))
    }

    /// Merges two sets, and says whether they were apart.
    pub fn join(&mut self, a: u32, b: u32) -> bool {
        let (mut large, mut small) = (self.find(a) as usize, self.find(b) as usize);
        if large == small {
            return false;
        }
        if self.links[large] > self.links[small] {
            std::mem::swap(&mut large, &mut small);
        }
        self.links[large] += self.links[small];
        self.links[small] = large as i32;
        true
    }
}
