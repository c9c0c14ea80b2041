//! The pebble game of Jacobs and Hendrickson, with the clumps that it finds contracted.
//!
//! Each vertex has two pebbles, and each edge is held by a pebble of one of its ends, from which it points
//! away. Turning a path round moves a free pebble from its end to its start. So a set of k vertices that no
//! edge leaves holds 2k edges, less one for each of its free pebbles. An edge costs a few searches,
//! so a graph takes O(nm) time at worst.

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
}

const PINNED: u64 = u64::MAX;

pub struct PebbleGame {
    nodes: Vec<Node>,
    /// A clump is known by its root, and only roots hold edges.
    pub clumps: UnionFind,
    /// What the last search reached.
    pub reached: Vec<u32>,
    stamp: u64,
}

impl PebbleGame {
    /// Contracts every clump, and holds the edges between them.
    pub fn new(graph: &Graph) -> PebbleGame {
        let count = graph.vertex_count;
        let mut pebbles = PebbleGame {
            nodes: vec![Node { out: [NONE; 2], stamp: 0, from: NONE, by: 0 }; count],
            clumps: UnionFind::new(count),
            reached: Vec::with_capacity(count),
            stamp: 0,
        };
        for &ends in &graph.ends {
            if let Some([u, v]) = pebbles.gather(ends) {
                let (tail, head) = if pebbles.free(u) == 2 { (u, v) } else { (v, u) };
                pebbles.cover(tail, head);
            }
        }
        // An edge that completed a clump has not shown that yet.
        for ends in pebbles.edges() {
            pebbles.gather(ends);
        }
        pebbles
    }

    /// The edges between clumps.
    pub fn edges(&mut self) -> Vec<[u32; 2]> {
        let mut edges = Vec::with_capacity(2 * self.nodes.len());
        for (tail, node) in (0..).zip(&self.nodes) {
            let heads = node.out.into_iter().filter(|&head| head != NONE);
            edges.extend(heads.map(|head| [tail, self.clumps.find(head)]));
        }
        edges
    }

    /// Gathers three free pebbles on the clumps of two vertices, and returns those. If that fails, all that
    /// they reach holds 2k - 2 edges, so two trees span it and it becomes one clump.
    pub fn gather(&mut self, ends: [u32; 2]) -> Option<[u32; 2]> {
        let [u, v] = ends.map(|end| self.clumps.find(end));
        if u == v {
            return None;
        }
        while self.free(u) + self.free(v) < 3 {
            if !self.find_pebble(&[u, v]) {
                debug_assert_eq!(self.free(u) + self.free(v), 2, "k clumps hold at most 2k - 2 edges");
                for &vertex in &self.reached {
                    self.nodes[vertex as usize].out = [NONE; 2];
                    self.clumps.join(u, vertex);
                }
                return None;
            }
        }
        Some([u, v])
    }

    /// Whether a clump has a free pebble, or can get one from a clump that is not pinned.
    pub fn can_free(&mut self, clump: u32) -> bool {
        self.free(clump) > 0 || self.find_pebble(&[clump])
    }

    pub fn is_pinned(&self, clump: u32) -> bool {
        self.nodes[clump as usize].stamp == PINNED
    }

    pub fn set_pinned(&mut self, clump: u32, is_pinned: bool) {
        self.nodes[clump as usize].stamp = if is_pinned { PINNED } else { 0 };
    }

    pub fn free(&self, clump: u32) -> usize {
        self.nodes[clump as usize].out.iter().filter(|&&head| head == NONE).count()
    }

    /// Spends a free pebble of `tail` on an edge to `head`.
    fn cover(&mut self, tail: u32, head: u32) {
        debug_assert!(self.free(tail) > 0);
        let out = &mut self.nodes[tail as usize].out;
        out[usize::from(out[0] != NONE)] = head;
    }

    /// Brings the nearest free pebble from elsewhere to one of `starts`, if there is one.
    fn find_pebble(&mut self, starts: &[u32]) -> bool {
        self.stamp += 1;
        self.reached.clear();
        starts.iter().for_each(|&start| self.reach(start, NONE, 0));
        let mut next = 0;
        while let Some(&tail) = self.reached.get(next) {
            next += 1;
            for (by, head) in (0..).zip(self.nodes[tail as usize].out).filter(|&(_, head)| head != NONE) {
                let head = self.clumps.find(head);
                if self.nodes[head as usize].stamp < self.stamp {
                    self.reach(head, tail, by);
                    if self.free(head) > 0 {
                        self.reverse_path_to(head);
                        return true;
                    }
                }
            }
        }
        false
    }

    fn reach(&mut self, clump: u32, from: u32, by: u8) {
        let node = &mut self.nodes[clump as usize];
        *node = Node { stamp: self.stamp, from, by, ..*node };
        self.reached.push(clump);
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
