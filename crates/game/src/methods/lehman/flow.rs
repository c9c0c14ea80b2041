//! Fits spare edges into an orientation, as a maximum flow from the spare edges to the pebbles.
//!
//! Reversing a path to a pebble frees a slot at its start. Unlike a chain of displacements, such a path gets in
//! no other's way, however long the cycles of the forests are. But it ignores the forests, so
//! [`split`](super::split) must find them again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::clump_test::ClumpTest;
use super::orientation::{Entering, Orientation};
use crate::base::{Arc, Graph, NONE};

/// A search adds this to the distance of all that it has seen, since its pebble is gone and its path reversed.
const DETOUR: u32 = 2;

/// A vertex that a search has seen.
#[derive(Clone, Copy)]
struct Visit {
    vertex: u32,
    distance: u32,
    /// The step that led here, or `NONE` at the start. Step 2i + j is along arc j of visit i.
    from: u32,
}

struct Flow<'a> {
    orientation: &'a mut Orientation,
    /// About how far each vertex is from a pebble. `NONE` if it reaches none, or the present search has seen it.
    distances: Vec<u32>,
    visits: Vec<Visit>,
    /// The visits still to be looked at: a distance in the high half, and the visit's index in the low.
    nearest: BinaryHeap<Reverse<u64>>,
}

/// Gives slots to the spare edges that can have one, but for those within a small clump. Returns how many.
pub fn fit_by_flow(orientation: &mut Orientation, graph: &Graph, spares: &[u32]) -> usize {
    let count = orientation.vertex_count();
    let (visits, nearest, mut entering, mut queue) = Default::default();
    let mut flow = Flow { orientation, distances: vec![0; count], visits, nearest };
    let mut open: Vec<_> = spares.iter().map(|&edge| (0, graph.ends[edge as usize], edge)).collect();
    let (mut test, mut fitted) = (ClumpTest::new(count), 0);
    while !open.is_empty() {
        flow.measure(&mut entering, &mut queue);
        open.iter_mut().for_each(|(distance, ends, _)| *distance = flow.distance(*ends));
        open.retain(|&(distance, ..)| distance != NONE);
        open.sort_unstable_by_key(|&(distance, [end, _], _)| {
            Reverse(u64::from(distance) << 32 | u64::from(end))
        });
        // The distances grow stale. They are measured again once the searches have cost as much as that does.
        let mut visits = 0;
        while visits <= count / 2
            && let Some((_, ends, edge)) = open.pop()
        {
            if flow.distance(ends) != NONE && !test.is_within_clump(flow.orientation, ends) {
                fitted += usize::from(flow.fit(edge, ends));
                visits += flow.visits.len();
            }
        }
    }
    fitted
}

impl Flow<'_> {
    fn distance(&self, [u, v]: [u32; 2]) -> u32 {
        self.distances[u as usize].min(self.distances[v as usize])
    }

    /// Finds the true distances, by a breadth-first search back from the pebbles.
    fn measure(&mut self, entering: &mut Entering, queue: &mut Vec<u32>) {
        entering.list(self.orientation);
        self.distances.fill(NONE);
        queue.clear();
        queue.extend(self.orientation.pebbles().skip(2).map(|slot| slot / 2));
        queue.iter().for_each(|&vertex| self.distances[vertex as usize] = 0);
        let mut next = 0;
        while let Some(&vertex) = queue.get(next) {
            let mut slot = entering.first[vertex as usize];
            while slot != NONE {
                if self.distances[slot as usize / 2] == NONE {
                    self.distances[slot as usize / 2] = self.distances[vertex as usize] + 1;
                    queue.push(slot / 2);
                }
                slot = entering.next[slot as usize];
            }
            next += 1;
        }
    }

    /// Searches from an edge for a pebble, best first. If there is none, all that it saw stays out of reach.
    fn fit(&mut self, edge: u32, ends: [u32; 2]) -> bool {
        self.visits.clear();
        self.nearest.clear();
        ends.into_iter().for_each(|end| self.see(end, NONE));
        while let Some(Reverse(key)) = self.nearest.pop() {
            let index = key as u32;
            for (from, arc) in (2 * index..).zip(self.orientation.at(self.visits[index as usize].vertex)) {
                if arc.to == NONE {
                    self.reverse(from, edge, ends);
                    for visit in &self.visits {
                        self.distances[visit.vertex as usize] =
                            visit.distance.saturating_add(DETOUR).min(NONE - 1);
                    }
                    return true;
                }
                self.see(arc.to, from);
            }
        }
        false
    }

    fn see(&mut self, vertex: u32, from: u32) {
        let distance = std::mem::replace(&mut self.distances[vertex as usize], NONE);
        if distance != NONE {
            self.nearest.push(Reverse(u64::from(distance) << 32 | self.visits.len() as u64));
            self.visits.push(Visit { vertex, distance, from });
        }
    }

    /// Reverses the path whose last step finds a pebble, and puts the edge in the slot so freed.
    fn reverse(&mut self, mut step: u32, edge: u32, [u, v]: [u32; 2]) {
        let slot = |step: u32| (2 * self.visits[step as usize / 2].vertex + step % 2) as usize;
        let slots = &mut self.orientation.slots;
        loop {
            let Visit { vertex, from, .. } = self.visits[step as usize / 2];
            if from == NONE {
                slots[slot(step)] = Arc { to: if vertex == u { v } else { u }, edge };
                return;
            }
            slots[slot(step)] = Arc { to: slot(from) as u32 / 2, edge: slots[slot(from)].edge };
            step = from;
        }
    }
}
