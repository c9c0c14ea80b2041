//! Rigid components, here called blocks: the largest sets of k clumps that hold 2k - 3 edges, one short of two
//! spanning trees. Each edge is in one, and two share at most one clump. The pebble game grows each block from
//! one of its edges, in O(nm) time at worst for all of them.

use super::pebbles::PebbleGame;
use crate::base::{Adjacency, Graph};

/// Gives `take` the clumps of each block.
pub fn each_block(pebbles: &mut PebbleGame, vertex_count: usize, mut take: impl FnMut(&[u32])) {
    let graph = Graph { vertex_count, ends: pebbles.edges() };
    if graph.ends.is_empty() {
        return;
    }
    let adjacency = Adjacency::new(&graph);
    let (mut is_placed, mut block) = (vec![false; graph.ends.len()], Vec::with_capacity(vertex_count));
    for (edge, &ends) in graph.ends.iter().enumerate() {
        if is_placed[edge] {
            continue;
        }
        // With three free pebbles on the edge, its block is whatever cannot get a fourth.
        block.extend(pebbles.gather(ends).expect("every clump is contracted"));
        block.iter().for_each(|&clump| pebbles.set_pinned(clump, true));
        let mut next = 1;
        while next < block.len() {
            // A block hangs together without any one clump, so the busiest so far waits at the front, unsearched.
            if adjacency.at(block[next]).len() > adjacency.at(block[0]).len() {
                block.swap(0, next);
            }
            for arc in adjacency.at(block[next]) {
                if is_placed[arc.edge as usize] || (!pebbles.is_pinned(arc.to) && pebbles.can_free(arc.to)) {
                    continue;
                }
                is_placed[arc.edge as usize] = true;
                if !pebbles.is_pinned(arc.to) {
                    let known = block.len();
                    block.extend(&pebbles.reached);
                    block[known..].iter().for_each(|&clump| pebbles.set_pinned(clump, true));
                }
            }
            next += 1;
        }
        debug_assert_eq!(block.iter().map(|&clump| pebbles.free(clump)).sum::<usize>(), 3);
        take(&block);
        block.drain(..).for_each(|clump| pebbles.set_pinned(clump, false));
    }
}
