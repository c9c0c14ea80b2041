//! Shortest paths and minimum cuts between the terminals: the fewest edges with which Maker or Breaker can win.
//!
//! Breadth-first search gives the paths, in linear time. Ford and Fulkerson's augmenting paths give the cuts, in
//! linear time for each edge of the cut.

use std::collections::VecDeque;

use crate::base::{Adjacency, Arc, NONE};
use crate::model::{Minor, Position, SOURCE, Side, TARGET};

/// What is left of an unfinished edge game.
pub struct Paths {
    pub minor: Minor,
    adjacency: Adjacency,
}

impl Paths {
    pub fn new(position: &Position) -> Paths {
        let minor = Minor::of(position);
        Paths { adjacency: Adjacency::new(&minor.graph), minor }
    }

    /// The fewest free edges that would win for `side`.
    pub fn moves_to_win(&self, side: Side) -> u32 {
        if side == Side::Maker { self.distances(SOURCE)[TARGET as usize] } else { self.maximum_flow().0 }
    }

    pub fn distances(&self, start: u32) -> Vec<u32> {
        let mut distances = vec![NONE; self.minor.graph.vertex_count];
        distances[start as usize] = 0;
        self.search(start, &[], |from, arc| distances[arc.to as usize] = distances[from as usize] + 1);
        distances
    }

    /// An edge is in some minimum cut if a maximum flow fills it and cannot be led around it.
    pub fn first_in_minimum_cut(&self, edges: &[u32]) -> Option<u32> {
        let (_, tails) = self.maximum_flow();
        edges.iter().copied().find(|&edge| {
            let ([u, v], tail) = (self.minor.graph.ends[edge as usize], tails[edge as usize]);
            tail != NONE && !self.search(tail, &tails, |_, _| {})[(u ^ v ^ tail) as usize]
        })
    }

    /// The flow's value, and the end from which it enters each edge.
    fn maximum_flow(&self) -> (u32, Vec<u32>) {
        let (mut value, mut tails) = (0, vec![NONE; self.minor.items.len()]);
        let mut came_by = vec![(NONE, NONE); self.minor.graph.vertex_count];
        while self.search(SOURCE, &tails, |from, arc| came_by[arc.to as usize] = (from, arc.edge))
            [TARGET as usize]
        {
            let mut vertex = TARGET;
            while vertex != SOURCE {
                let (from, edge) = came_by[vertex as usize];
                debug_assert!([NONE, vertex].contains(&tails[edge as usize]), "a path takes no full arc");
                tails[edge as usize] = if tails[edge as usize] == NONE { from } else { NONE };
                vertex = from;
            }
            value += 1;
        }
        (value, tails)
    }

    /// The vertices that can be reached without entering an edge at its tail. `found` gets the first arc to each.
    fn search(&self, start: u32, tails: &[u32], mut found: impl FnMut(u32, Arc)) -> Vec<bool> {
        let mut reached = vec![false; self.minor.graph.vertex_count];
        reached[start as usize] = true;
        let mut queue = VecDeque::from([start]);
        while let Some(from) = queue.pop_front() {
            for &arc in self.adjacency.at(from) {
                if tails.get(arc.edge as usize) != Some(&from)
                    && !std::mem::replace(&mut reached[arc.to as usize], true)
                {
                    found(from, arc);
                    queue.push_back(arc.to);
                }
            }
        }
        reached
    }
}
