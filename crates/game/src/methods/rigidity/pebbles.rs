//! The pebble game of Jacobs and Hendrickson.
//!
//! Each vertex has two pebbles, and each edge is held by a pebble of one of its ends, from which it points
//! away. Turning a path round moves a free pebble from its end to its start. So a set of k vertices that no
//! edge leaves holds 2k edges, less one for each of its free pebbles. An edge costs a few searches,
//! each of them linear at worst.

use crate::base::{Graph, NONE, UnionFind};

#[derive(Clone, Copy)]
struct Node {
    /// Where each pebble's edge points, or `NONE` for a free pebble.
    out: [u32; 2],
    /// The last search that came here, or `PINNED`.
    stamp: u64,
    /// The vertex that it came from, or `NONE` at its start, and by which pebble.
    from: u32,
    by: u8,
    /// The last pinned set that it was shown to lie outside.
    outside: u32,
}

const PINNED: u64 = u64::MAX;

pub struct PebbleGame {
    nodes: Vec<Node>,
    /// What the last search reached.
    reached: Vec<u32>,
    stamp: u64,
    /// The number of the latest pinned set.
    set: u32,
}

impl PebbleGame {
    fn new(count: usize) -> PebbleGame {
        let nodes = vec![Node { out: [NONE; 2], stamp: 0, from: NONE, by: 0, outside: 0 }; count];
        PebbleGame { nodes, reached: Vec::with_capacity(count), stamp: 0, set: 1 }
    }

    /// The game in which each edge is held by its first end. The edges must fit into two forests.
    pub fn holding(graph: &Graph) -> PebbleGame {
        let mut pebbles = PebbleGame::new(graph.vertex_count);
        graph.ends.iter().for_each(|&[tail, head]| pebbles.cover(tail, head));
        pebbles
    }

    /// As many edges as fit into two forests, each from the end that holds it.
    pub fn pack(graph: &Graph) -> Graph {
        let mut pebbles = PebbleGame::new(graph.vertex_count);
        let mut spanned = UnionFind::new(graph.vertex_count);
        for &[u, v] in &graph.ends {
            if !spanned.joined(u, v)
                && let Err(stuck) = pebbles.offer([u, v])
            {
                stuck.iter().for_each(|&vertex| _ = spanned.join(u, vertex));
            }
        }
        pebbles.edges()
    }

    /// Takes an edge if it fits. If not, it returns k vertices that hold its ends and 2k - 2 edges.
    pub fn offer(&mut self, [u, v]: [u32; 2]) -> Result<(), &[u32]> {
        if !self.gather(&[u, v]) {
            return Err(&self.reached);
        }
        let (tail, head) = if self.free(u) == 2 { (u, v) } else { (v, u) };
        self.cover(tail, head);
        Ok(())
    }

    pub fn vertex_count(&self) -> usize {
        self.nodes.len()
    }

    /// Each edge, from the end that holds it.
    pub fn edges(&self) -> Graph {
        let mut ends = Vec::with_capacity(2 * self.nodes.len());
        for (tail, node) in (0..).zip(&self.nodes) {
            ends.extend(node.out.into_iter().filter(|&head| head != NONE).map(|head| [tail, head]));
        }
        Graph { vertex_count: self.nodes.len(), ends }
    }

    /// Starts a pinned set, which no search enters: one vertex with two free pebbles, or two with three.
    pub fn pin_with_pebbles(&mut self, starts: &[u32], pinned: &mut Vec<u32>) {
        self.set += 1;
        assert!(self.gather(starts), "the edges fit into two forests, and no clump holds two starts");
        starts.iter().for_each(|&start| self.nodes[start as usize].stamp = PINNED);
        pinned.extend(starts);
    }

    /// Pins a vertex and all that it reaches, unless it has a free pebble or can get one. Says whether it is pinned.
    pub fn pin_if_stuck(&mut self, vertex: u32, pinned: &mut Vec<u32>) -> bool {
        if self.is_pinned(vertex) || self.is_loose(vertex) {
            return self.is_pinned(vertex);
        }
        let Some(end) = self.search(&[vertex]) else {
            self.reached.iter().for_each(|&stuck| self.nodes[stuck as usize].stamp = PINNED);
            pinned.extend(&self.reached);
            return true;
        };
        // No edge leaves the finished set, so the whole path is outside it, and later searches can stop there.
        let mut on_path = end;
        while let Some(node) = self.nodes.get_mut(on_path as usize) {
            (node.outside, on_path) = (self.set, node.from);
        }
        if self.free(end) > 0 {
            self.reverse_path_to(end);
        }
        false
    }

    pub fn is_pinned(&self, vertex: u32) -> bool {
        self.nodes[vertex as usize].stamp == PINNED
    }

    pub fn unpin(&mut self, vertex: u32) {
        self.nodes[vertex as usize].stamp = 0;
    }

    /// Removes an edge, which frees its pebble.
    pub fn remove(&mut self, [u, v]: [u32; 2]) {
        let (tail, head) = if self.nodes[u as usize].out.contains(&v) { (u, v) } else { (v, u) };
        let out = &mut self.nodes[tail as usize].out;
        debug_assert!(out.contains(&head));
        out[usize::from(out[0] != head)] = NONE;
    }

    /// Tries to gather one more free pebble on some vertices than there are of them.
    fn gather(&mut self, starts: &[u32]) -> bool {
        let free: usize = starts.iter().map(|&start| self.free(start)).sum();
        (free..=starts.len()).all(|_| self.search(starts).inspect(|&end| self.reverse_path_to(end)).is_some())
    }

    fn free(&self, vertex: u32) -> usize {
        self.nodes[vertex as usize].out.iter().filter(|&&head| head == NONE).count()
    }

    /// Spends a free pebble of `tail` on an edge to `head`.
    fn cover(&mut self, tail: u32, head: u32) {
        debug_assert!(self.free(tail) > 0);
        let out = &mut self.nodes[tail as usize].out;
        out[usize::from(out[0] != NONE)] = head;
    }

    /// Whether a vertex that is not pinned has a free pebble, or is known to be able to get one.
    fn is_loose(&self, vertex: u32) -> bool {
        self.free(vertex) > 0 || self.nodes[vertex as usize].outside == self.set
    }

    /// The nearest loose vertex that `starts` lead to.
    fn search(&mut self, starts: &[u32]) -> Option<u32> {
        self.stamp += 1;
        self.reached.clear();
        starts.iter().for_each(|&start| self.reach(start, NONE, 0));
        let mut next = 0;
        while let Some(&tail) = self.reached.get(next) {
            next += 1;
            for (by, head) in (0..).zip(self.nodes[tail as usize].out).filter(|&(_, head)| head != NONE) {
                if self.nodes[head as usize].stamp < self.stamp {
                    self.reach(head, tail, by);
                    if self.is_loose(head) {
                        return Some(head);
                    }
                }
            }
        }
        None
    }

    fn reach(&mut self, vertex: u32, from: u32, by: u8) {
        let node = &mut self.nodes[vertex as usize];
        *node = Node { stamp: self.stamp, from, by, ..*node };
        self.reached.push(vertex);
    }

    fn reverse_path_to(&mut self, mut end: u32) {
        while let Node { from, by, .. } = self.nodes[end as usize]
            && from != NONE
        {
            self.cover(end, from);
            self.nodes[from as usize].out[usize::from(by)] = NONE;
            end = from;
        }
    }
}
