//! Writes down a threat of H-search, by the AND and OR rules. H-search keeps only carriers, so each connection is
//! traced back through them. It follows from others with smaller carriers, or from a group's by one step.

use hashbrown::HashMap;

use super::super::cells::CellGraph;
use super::super::hsearch::{HSearch, Threat};
use super::super::reduced::ReducedGraph;
use super::fewest;
use super::lines::{End, Lines};
use crate::base::Set;

/// A connection from a terminal to `middle`, and a step or a bridge from there.
#[derive(Clone, Copy)]
struct Extension<const W: usize> {
    middle: usize,
    full: Set<W>,
    /// The two cells of a bridge, or none.
    between: Set<W>,
}

/// A finished H-search, with the position that it was made for.
pub struct Tracer<'a, const W: usize> {
    pub hsearch: &'a HSearch<W>,
    pub graph: &'a CellGraph<W>,
    pub reduced: &'a ReducedGraph<W>,
    pub own: Set<W>,
    pub fixed: Set<W>,
    pub lines: &'a mut Lines<W>,
    /// The line for each terminal, node and carrier that has been traced.
    pub traced: HashMap<(usize, usize, [u64; W]), usize>,
}

impl<const W: usize> Tracer<'_, W> {
    pub fn threat(&mut self, Threat { key, carrier }: Threat<W>) -> usize {
        let hsearch = self.hsearch;
        let middles = key.map_or(self.reduced.groups, Set::of) & hsearch.connected[0] & hsearch.connected[1];
        let within = |end, middle| hsearch.fulls(end, middle).iter().filter(|full| full.is_subset(carrier));
        let halves = |middle| {
            let other = |first: Set<W>| within(1, middle).find(|second| !second.meets(first));
            within(0, middle).find_map(|&first| Some((first, middle, *other(first)?)))
        };
        let (first, middle, second) = middles.into_iter().find_map(halves).expect("a threat has two halves");
        let [first, second] = [self.full(0, middle, first), self.full(1, middle, second)];
        self.lines.chain(first, middle, second, self.fixed)
    }

    /// A full connection from a terminal to `node`, within a carrier that H-search found for it.
    fn full(&mut self, end: usize, node: usize, carrier: Set<W>) -> usize {
        if let Some(&line) = self.traced.get(&(end, node, carrier.words())) {
            return line;
        }
        let line = if self.reduced.ends[end].has(node) {
            self.step(End::Terminal(end as u16), node)
        } else {
            let extensions = self.extensions(end, node, carrier);
            match extensions.iter().find(|extension| self.reduced.groups.has(extension.middle)) {
                Some(&from_group) => self.extend(end, from_group, node),
                None => {
                    let used = |semi: &Extension<W>| semi.full | semi.between | Set::of(semi.middle);
                    let semis = fewest(extensions, used).into_iter();
                    let prongs = semis.map(|semi| (semi.middle, self.extend(end, semi, node))).collect();
                    self.lines.fork(prongs)
                }
            }
        };
        self.traced.insert((end, node, carrier.words()), line);
        line
    }

    /// The ways to reach `node` that use only the `carrier`.
    fn extensions(&self, end: usize, node: usize, carrier: Set<W>) -> Vec<Extension<W>> {
        let (near, mut extensions) = (&self.reduced.near, Vec::new());
        for middle in (self.hsearch.connected[end] & (carrier | self.reduced.groups)) - Set::of(node) {
            for &full in self.hsearch.fulls(end, middle).iter().filter(|full| full.is_subset(carrier)) {
                let mut common = ((near[middle] & near[node] & carrier) - full).into_iter().map(Set::of);
                if near[middle].has(node) || near[node].has(middle) {
                    extensions.push(Extension { middle, full, between: Set::EMPTY });
                } else if let (Some(a), Some(b)) = (common.next(), common.next()) {
                    extensions.push(Extension { middle, full, between: a | b });
                }
            }
        }
        extensions
    }

    fn extend(
        &mut self,
        end: usize,
        Extension { middle, full, between }: Extension<W>,
        node: usize,
    ) -> usize {
        let link = if between.is_empty() {
            self.step(End::Cell(middle as u16), node)
        } else {
            let prong = |cell: usize| {
                let [first, second] = [middle, node].map(|end| self.step(End::Cell(end as u16), cell));
                (cell, self.lines.chain(first, cell, second, self.fixed))
            };
            let prongs = between.into_iter().map(prong).collect();
            self.lines.fork(prongs)
        };
        let start = self.full(end, middle, full);
        self.lines.chain(start, middle, link, self.fixed)
    }

    /// Joins two neighbours in the reduced graph, by a shortest path of stones.
    fn step(&mut self, from: End, to: usize) -> usize {
        let near = &self.graph.near;
        let mut reached = match from {
            End::Terminal(end) => self.graph.ends[usize::from(end)],
            End::Cell(cell) => near[usize::from(cell)],
        };
        let (mut layers, mut left) = (Vec::new(), self.own);
        while !reached.has(to) {
            let layer = reached & left;
            assert!(!layer.is_empty(), "stones join neighbours in the reduced graph");
            reached = layer.into_iter().fold(Set::EMPTY, |reached, stone| reached | near[stone]);
            left -= layer;
            layers.push(layer);
        }
        let back =
            |last: &mut usize, &layer: &Set<W>| (layer & near[*last]).first().inspect(|&stone| *last = stone);
        let path: Set<W> = layers.iter().rev().scan(to, back).collect();
        self.lines.won([from, End::Cell(to as u16)], path - self.fixed)
    }
}
