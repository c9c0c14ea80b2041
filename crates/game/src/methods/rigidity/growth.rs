//! Two forests that grow an edge at a time, for the greedy algorithm in their matroid.

use super::pebbles::PebbleGame;
use crate::base::{Graph, UnionFind};

pub struct Growth {
    pebbles: PebbleGame,
    /// Sets that two trees are known to span.
    spanned: UnionFind,
    /// The vertices that failed searches have reached since those sets were contracted.
    wasted: usize,
}

impl Growth {
    /// Starts from edges that fit into two forests, of which at most two start at any vertex.
    pub fn holding(graph: &Graph) -> Growth {
        Growth { pebbles: PebbleGame::holding(graph), spanned: UnionFind::new(graph.vertex_count), wasted: 0 }
    }

    /// The same number for vertices that are known to share a clump.
    pub fn clump(&mut self, vertex: u32) -> u32 {
        self.spanned.find(vertex)
    }

    /// Adds an edge if it fits. If not, its ends are from now on known to share a clump.
    pub fn offer(&mut self, ends: [u32; 2]) -> bool {
        let [u, v] = ends.map(|end| self.clump(end));
        if u == v {
            return false;
        }
        // Searches would cross a large clump again and again, so it is contracted once they have cost as much.
        if self.wasted > self.pebbles.vertex_count() {
            let mut graph = self.pebbles.edges();
            graph.ends.retain_mut(|ends| {
                *ends = ends.map(|end| self.spanned.find(end));
                ends[0] != ends[1]
            });
            (self.pebbles, self.wasted) = (PebbleGame::holding(&graph), 0);
        }
        let Err(stuck) = self.pebbles.offer([u, v]) else { return true };
        stuck.iter().for_each(|&vertex| _ = self.spanned.join(u, vertex));
        self.wasted += stuck.len();
        false
    }
}
