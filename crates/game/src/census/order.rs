//! An order of work in which each step is near the last, so that free pebbles need not travel far.

use crate::base::{Adjacency, Graph, NONE};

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
