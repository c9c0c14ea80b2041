//! The order in which a graph is taken apart: in short runs of a depth-first search, and those at random.
//!
//! Each edge that goes frees a pebble. Within a run, the next step finds that pebble nearby. The random order spreads
//! the free pebbles evenly, and hits a large rigid part before many searches have crossed it.

use fastrand::Rng;

use crate::base::{Adjacency, Graph, NONE};

const RUN: usize = 32;

/// The numbers below `count`, in runs.
pub fn scattered(count: usize) -> impl Iterator<Item = u32> {
    let mut later: Vec<usize> = (RUN..count).step_by(RUN).collect();
    Rng::with_seed(1).shuffle(&mut later);
    [0].into_iter().chain(later).flat_map(move |start| start as u32..count.min(start + RUN) as u32)
}

/// The graph, without its loops, in depth-first order, and each vertex's new number.
pub fn depth_first(graph: &Graph) -> (Graph, Vec<u32>) {
    let (adjacency, mut numbers) = (Adjacency::new(graph), vec![NONE; graph.vertex_count]);
    let mut ordered = Graph { vertex_count: 0, ends: Vec::with_capacity(graph.ends.len()) };
    let mut stack: Vec<u32> = (0..graph.vertex_count as u32).rev().collect();
    while let Some(vertex) = stack.pop() {
        if numbers[vertex as usize] != NONE {
            continue;
        }
        let number = ordered.vertex_count as u32;
        ordered.vertex_count += 1;
        numbers[vertex as usize] = number;
        for arc in adjacency.at(vertex).iter().filter(|arc| arc.to != vertex) {
            match numbers[arc.to as usize] {
                NONE => stack.push(arc.to),
                earlier => ordered.ends.push([number, earlier]),
            }
        }
    }
    (ordered, numbers)
}
