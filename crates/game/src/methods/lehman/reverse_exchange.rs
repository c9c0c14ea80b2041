//! Search in the reversed exchange graph: which edges can, by a chain of displacements, push out a given one?
//!
//! A tree edge lies on the cycle of exactly the edges that leave the subtree below it. Laying the ends of those
//! edges out in preorder makes each subtree a range, so a range query finds each edge once, in O(log m) time.

use std::ops::Range;

use super::Forest;
use super::forest::RootedForest;
use crate::base::{Graph, NONE};

/// How many blocks make one block of the next level.
const FAN_OUT: usize = 16;
/// The least and greatest twin of a block that has none.
const EMPTY: [u32; 2] = [NONE, 0];

/// Searches among the edges of two forests.
pub struct ReverseExchangeGraph<'a> {
    packing: &'a [Forest],
    /// For an edge of a forest, the slots of the subtree below it.
    subtrees: Vec<Range<u32>>,
    slots: [Slots; 2],
    found: Vec<bool>,
    /// The edges that would join two trees of the other forest.
    pub joining: Vec<u32>,
}

/// The ends of one forest's edges, in the preorder of the other forest.
struct Slots {
    edges: Vec<u32>,
    /// Level 0 holds the slot of each end's twin. Each level bounds the twins in blocks of the one below.
    levels: Vec<Vec<[u32; 2]>>,
}

impl<'a> ReverseExchangeGraph<'a> {
    pub fn new(graph: &Graph, packing: &'a [Forest]) -> Self {
        let (mut subtrees, mut joining) = (vec![0..0; packing.len()], Vec::new());
        let slots = [Forest(0), Forest(1)].map(|forest| {
            let RootedForest { nodes, order } = RootedForest::new(graph, packing, forest);
            let others = (0..).zip(packing).filter(|&(_, &has)| has == forest.next(2)).map(|(edge, _)| edge);
            let (within, between): (Vec<u32>, Vec<u32>) = others.partition(|&edge| {
                let [u, v] = graph.ends[edge as usize];
                nodes[u as usize].root == nodes[v as usize].root
            });
            joining.extend(between);

            // Each vertex first counts the slots of its subtree, then marks where its next slot goes.
            let mut cursors = vec![0u32; nodes.len()];
            for &edge in &within {
                graph.ends[edge as usize].iter().for_each(|&end| cursors[end as usize] += 1);
            }
            let upward = order.iter().map(|&vertex| (vertex as usize, nodes[vertex as usize]));
            for (vertex, node) in upward.clone().filter(|(_, node)| node.edge != NONE) {
                cursors[node.parent as usize] += cursors[vertex];
            }
            let mut next_tree = 0;
            for (vertex, node) in upward.rev() {
                let size = cursors[vertex];
                let cursor =
                    if node.edge == NONE { &mut next_tree } else { &mut cursors[node.parent as usize] };
                let start = std::mem::replace(cursor, *cursor + size);
                cursors[vertex] = start;
                if node.edge != NONE {
                    subtrees[node.edge as usize] = start..start + size;
                }
            }
            debug_assert_eq!(next_tree as usize, 2 * within.len(), "each end has one slot");
            Slots::new(graph, &within, cursors)
        });
        ReverseExchangeGraph { packing, subtrees, slots, found: vec![false; packing.len()], joining }
    }

    /// Extends `edges` by all that can push one of them out, apart from those found by earlier calls.
    pub fn search(&mut self, mut edges: Vec<u32>) -> Vec<u32> {
        let mut is_new = |edge: u32| !std::mem::replace(&mut self.found[edge as usize], true);
        edges.retain(|&edge| is_new(edge));
        let mut next = 0;
        while let Some(&edge) = edges.get(next) {
            next += 1;
            let slots = &mut self.slots[self.packing[edge as usize].index()];
            slots.take_leaving(&self.subtrees[edge as usize], &mut |edge| {
                edges.extend(is_new(edge).then_some(edge))
            });
        }
        edges
    }
}

fn bounds(blocks: &[[u32; 2]]) -> [u32; 2] {
    blocks.iter().fold(EMPTY, |[least, most], &[low, high]| [least.min(low), most.max(high)])
}

impl Slots {
    fn new(graph: &Graph, within: &[u32], mut cursors: Vec<u32>) -> Slots {
        let (mut edges, mut twins) = (vec![NONE; 2 * within.len()], vec![EMPTY; 2 * within.len()]);
        for &edge in within {
            let [a, b] = graph.ends[edge as usize].map(|end| {
                cursors[end as usize] += 1;
                cursors[end as usize] - 1
            });
            for (slot, twin) in [(a, b), (b, a)] {
                (edges[slot as usize], twins[slot as usize]) = (edge, [twin; 2]);
            }
        }
        let coarser = |level: &Vec<[u32; 2]>| {
            (level.len() > FAN_OUT).then(|| level.chunks(FAN_OUT).map(bounds).collect())
        };
        Slots { edges, levels: std::iter::successors(Some(twins), coarser).collect() }
    }

    /// Reports and forgets each end in `range` whose twin is outside it.
    fn take_leaving(&mut self, range: &Range<u32>, report: &mut impl FnMut(u32)) {
        let (mut level, mut low, mut high) = (0, range.start as usize, range.end as usize);
        while high - low > 2 * FAN_OUT {
            let (inner_low, inner_high) = (low.div_ceil(FAN_OUT), high / FAN_OUT);
            self.take_from(level, low..inner_low * FAN_OUT, range, report);
            self.take_from(level, inner_high * FAN_OUT..high, range, report);
            (level, low, high) = (level + 1, inner_low, inner_high);
        }
        self.take_from(level, low..high, range, report);
    }

    fn take_from(
        &mut self,
        level: usize,
        blocks: Range<usize>,
        range: &Range<u32>,
        report: &mut impl FnMut(u32),
    ) {
        for block in blocks {
            let [least, most] = self.levels[level][block];
            if least >= range.start && most < range.end {
                continue;
            }
            self.levels[level][block] = if level == 0 {
                report(self.edges[block]);
                EMPTY
            } else {
                let below = block * FAN_OUT..(block + 1) * FAN_OUT;
                self.take_from(level - 1, below.clone(), range, report);
                bounds(&self.levels[level - 1][below])
            };
        }
    }
}
