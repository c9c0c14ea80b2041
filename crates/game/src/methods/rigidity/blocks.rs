//! Rigid components, here called blocks: the largest sets of k clumps that hold 2k - 3 edges, one short of two
//! spanning trees. Each edge is in one, and two share at most one clump. The pebble game grows each block from
//! one of its edges, and then removes its edges, which no other block needs.

use super::order::scattered;
use super::pebbles::PebbleGame;
use crate::base::{Adjacency, Graph};

/// Gives `take` the clumps of each block, given the graph between the clumps.
pub fn each_block(graph: &Graph, mut take: impl FnMut(&[u32])) {
    if graph.ends.is_empty() {
        return;
    }
    let (adjacency, mut pebbles) = (Adjacency::new(graph), PebbleGame::holding(graph));
    let (mut is_placed, mut block) = (vec![false; graph.ends.len()], Vec::with_capacity(graph.vertex_count));
    for edge in scattered(graph.ends.len()) {
        if is_placed[edge as usize] {
            continue;
        }
        // With three free pebbles on the edge, its block is whatever cannot get a fourth.
        pebbles.pin_with_pebbles(&graph.ends[edge as usize], &mut block);
        let mut next = 1;
        while next < block.len() {
            // A block hangs together without any one clump, so the busiest so far waits at the front, unsearched.
            if adjacency.at(block[next]).len() > adjacency.at(block[0]).len() {
                block.swap(0, next);
            }
            for arc in adjacency.at(block[next]) {
                if !is_placed[arc.edge as usize] && pebbles.pin_if_stuck(arc.to, &mut block) {
                    is_placed[arc.edge as usize] = true;
                    pebbles.remove([block[next], arc.to]);
                }
            }
            next += 1;
        }
        take(&block);
        block.drain(..).for_each(|clump| pebbles.unpin(clump));
    }
}
