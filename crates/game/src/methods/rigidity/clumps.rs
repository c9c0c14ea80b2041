//! Clumps: the largest sets of vertices that two disjoint trees span. A largest packing of two forests has the same
//! clumps as its graph, and holds every edge between them. The pebble game grows each from one of its vertices.

use super::order::{depth_first, scattered};
use super::pebbles::PebbleGame;
use crate::base::{Adjacency, Graph, NONE};
use crate::methods::lehman::two_rooted_forests;

/// Up to so many vertices, the pebble game packs the forests sooner than Lehman's method does.
const SMALL: usize = 16;

/// Returns each vertex's clump, and the graph between the clumps. At most two of its edges start at any one.
pub fn contract_clumps(graph: &Graph) -> (Vec<u32>, Graph) {
    if graph.vertex_count <= SMALL {
        return contract_packed(PebbleGame::pack(graph));
    }
    let (ordered, numbers) = depth_first(graph);
    let (clumps, between) = contract_packed(two_rooted_forests(ordered));
    (numbers.into_iter().map(|number| clumps[number as usize]).collect(), between)
}

/// The same for a largest packing, of whose edges at most two start at any vertex.
fn contract_packed(mut packed: Graph) -> (Vec<u32>, Graph) {
    let count = packed.vertex_count;
    // Two spanning trees make one clump.
    if packed.ends.len() + 2 == 2 * count {
        return (vec![0; count], Graph { vertex_count: 1, ends: Vec::new() });
    }
    let (adjacency, mut pebbles) = (Adjacency::new(&packed), PebbleGame::holding(&packed));
    let (mut clumps, mut clump, mut found) = (vec![NONE; count], Vec::with_capacity(count), 0);
    for start in scattered(count) {
        if pebbles.is_pinned(start) {
            continue;
        }
        // With two free pebbles on a vertex, its clump is whatever cannot get a third.
        pebbles.pin_with_pebbles(&[start], &mut clump);
        while let Some(vertex) = clump.pop() {
            clumps[vertex as usize] = found;
            for arc in adjacency.at(vertex) {
                if !pebbles.pin_if_stuck(arc.to, &mut clump) {
                    pebbles.remove([arc.to, vertex]);
                }
            }
        }
        found += 1;
    }
    // A clump of k vertices has 2k pebbles, and all but two of them hold its own edges.
    packed.ends.retain_mut(|ends| {
        *ends = ends.map(|end| clumps[end as usize]);
        ends[0] != ends[1]
    });
    (clumps, Graph { vertex_count: found as usize, ends: packed.ends })
}
