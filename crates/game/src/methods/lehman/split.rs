//! Splits an orientation into two forests, by Tarjan's construction of two edge-disjoint spanning trees.
//!
//! Let each pebble be an arc to one *sink*. By Edmonds's theorem, the arcs form two trees toward the sink exactly
//! if each vertex has two disjoint paths to it. A set of vertices with fewer ways out holds too many edges, and
//! gives some up.
//!
//! A depth-first search back from the sink takes one arc of each vertex. Semidominators, found as by Lengauer and
//! Tarjan, tell which forest that arc belongs to, and the other arc goes to the other forest.

use super::orientation::{Entering, Orientation, PEBBLE};
use crate::base::NONE;

/// The sink's number in preorder.
const SINK: u32 = 0;

/// Sorts the two arcs of each vertex into the slots of two forests.
pub fn split(orientation: &mut Orientation) {
    let Search { numbers, slots, .. } = Search::of(orientation);
    let number = |vertex: u32| numbers.get(vertex as usize).copied().unwrap_or(SINK);
    let mut nodes: Vec<Node> = (0..slots.len() as u32).map(Node::new).collect();
    let mut path = Vec::new();
    for own in (1..slots.len() as u32).rev() {
        // The vertices whose semidominator this is learn the least one on the tree path down to them.
        let mut waiting = nodes[own as usize].waiting;
        while waiting != NONE {
            let least = least_above(&mut nodes, waiting, own, &mut path).1;
            waiting = std::mem::replace(&mut nodes[waiting as usize].next, least);
        }
        let slot = slots[own as usize] as usize;
        let other = number(orientation.slots[slot ^ 1].to);
        let mut semi = if other <= own { other } else { least_above(&mut nodes, other, own, &mut path).0 };
        if semi >= own {
            // All ways out use the tree's arc, so the other arc lies in a set with an edge too many.
            (orientation.slots[slot ^ 1], semi) = (PEBBLE, SINK);
        }
        let next = if semi == SINK { own } else { std::mem::replace(&mut nodes[semi as usize].waiting, own) };
        let above = number(orientation.slots[slot].to);
        nodes[own as usize] = Node { above, least: (semi, own), semi, next, waiting: NONE };
    }
    let mut forests = vec![0u8; slots.len()];
    for (own, (node, slot)) in nodes.iter().zip(slots).enumerate().skip(1) {
        if nodes[node.next as usize].semi < node.semi {
            forests[own] = forests[node.next as usize] ^ 1;
        }
        let arcs = [slot, slot ^ 1].map(|slot| orientation.slots[slot as usize]);
        let slot = slot as usize & !1 | forests[own] as usize;
        [orientation.slots[slot], orientation.slots[slot ^ 1]] = arcs;
    }
}

/// A vertex, which like all that it names goes by its number in preorder.
#[derive(Clone, Copy)]
struct Node {
    /// The semidominator: the highest ancestor that the second arc leads to by way of later vertices.
    semi: u32,
    /// An ancestor, which is at first the parent.
    above: u32,
    /// The least semidominator from here to just below `above`, and whose it is.
    least: (u32, u32),
    /// The first of the vertices whose semidominator this is.
    waiting: u32,
    /// The next that waits. Afterwards, the vertex with the least semidominator from here to just below its own.
    next: u32,
}

impl Node {
    fn new(own: u32) -> Node {
        Node { semi: own, above: SINK, least: (own, own), waiting: NONE, next: own }
    }
}

/// The least semidominator among a vertex and its ancestors after `own`, and whose it is. The path is compressed.
fn least_above(nodes: &mut [Node], mut vertex: u32, own: u32, path: &mut Vec<u32>) -> (u32, u32) {
    while nodes[vertex as usize].above > own {
        path.push(vertex);
        vertex = nodes[vertex as usize].above;
    }
    let Node { above, mut least, .. } = nodes[vertex as usize];
    while let Some(vertex) = path.pop() {
        let node = &mut nodes[vertex as usize];
        least = least.min(node.least);
        (node.above, node.least) = (above, least);
    }
    least
}

/// A depth-first search against the arcs.
struct Search {
    entering: Entering,
    /// The number of each vertex in preorder.
    numbers: Vec<u32>,
    /// For each number, the slot whose arc the search came by.
    slots: Vec<u32>,
    stack: Vec<u32>,
}

impl Search {
    /// Searches from every pebble. Each set of vertices with no way out gives up an edge for one.
    fn of(orientation: &mut Orientation) -> Search {
        let count = orientation.vertex_count();
        let (entering, stack) = Default::default();
        let mut search =
            Search { entering, numbers: vec![NONE; count], slots: Vec::with_capacity(count + 1), stack };
        search.entering.list(orientation);
        search.slots.push(NONE);
        orientation.pebbles().for_each(|slot| _ = search.enter(slot));
        // As in Kosaraju's algorithm, a trial run finds starts that lie in those sets, and do not just lead to them.
        let reached = search.slots.len();
        let starts: Vec<u32> =
            (0..count as u32).map(|vertex| 2 * vertex).filter(|&slot| search.enter(slot)).collect();
        search.slots.drain(reached..).for_each(|slot| search.numbers[slot as usize / 2] = NONE);
        for slot in starts.into_iter().rev().filter(|&slot| search.enter(slot)) {
            orientation.slots[slot as usize] = PEBBLE;
        }
        search
    }

    /// Numbers the vertex of a slot and all that lead to it, and says whether it was new.
    fn enter(&mut self, mut slot: u32) -> bool {
        if self.numbers[slot as usize / 2] != NONE {
            return false;
        }
        loop {
            self.numbers[slot as usize / 2] = self.slots.len() as u32;
            self.slots.push(slot);
            slot = self.entering.first[slot as usize / 2];
            while slot == NONE || self.numbers[slot as usize / 2] != NONE {
                let next =
                    if slot == NONE { self.stack.pop() } else { Some(self.entering.next[slot as usize]) };
                let Some(next) = next else { return true };
                slot = next;
            }
            self.stack.push(self.entering.next[slot as usize]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Arc, UnionFind};

    /// Whether no n vertices hold more than 2 (n − 1) arcs, which is Nash-Williams's bound.
    fn is_sparse(slots: &[Arc]) -> bool {
        let is_within = |set: u32, slot: u32, to: u32| to != NONE && (1 << (slot / 2) | 1 << to) & !set == 0;
        let within =
            |set| (0..).zip(slots).filter(|&(slot, arc)| is_within(set, slot, arc.to)).count() as u32;
        (1..1u32 << (slots.len() / 2)).all(|set| within(set) <= 2 * (set.count_ones() - 1))
    }

    #[test]
    fn any_orientation_becomes_two_forests_and_a_sparse_one_loses_nothing() {
        let mut rng = fastrand::Rng::with_seed(1);
        for round in 0..30_000 {
            let vertices = rng.u32(2..if round % 8 == 0 { 120 } else { 9 });
            let reach = rng.u32(1..vertices);
            let arc = |slot: u32| match slot < 2 || rng.u32(..vertices) == 0 {
                true => PEBBLE,
                false => {
                    let step = rng.u32(1..=reach);
                    Arc {
                        to: (slot / 2 + if rng.bool() { step } else { vertices - step }) % vertices,
                        edge: slot,
                    }
                }
            };
            let before: Vec<Arc> = (0..2 * vertices).map(arc).collect();
            let mut orientation = Orientation { slots: before.clone() };
            split(&mut orientation);
            let mut trees = vec![UnionFind::new(vertices as usize); 2];
            for (slot, arc) in (0..).zip(&orientation.slots).filter(|(_, arc)| arc.to != NONE) {
                assert_eq!((arc.edge / 2, before[arc.edge as usize].to), (slot / 2, arc.to));
                assert!(trees[slot as usize % 2].join(slot / 2, arc.to), "a cycle in round {round}");
            }
            if vertices < 9 && is_sparse(&before) {
                assert_eq!(orientation.pebbles().count(), Orientation { slots: before }.pebbles().count());
            }
        }
    }
}
