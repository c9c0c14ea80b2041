//! The quick way to two forests on a large graph: elimination, then one flow, and passes only for what is left.

use super::eliminate::{Elimination, eliminate};
use super::exchange::ExchangeGraph;
use super::flow::fit_by_flow;
use super::orientation::Orientation;
use super::split::split;
use super::{Forest, Packing};
use crate::base::{Graph, NONE};
use crate::model::{Minor, SOURCE, TARGET};

/// How far a packing goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// It stops short of the largest as soon as the forests show that Maker wins whoever starts.
    Outcome,
    Largest,
}

/// The edges of two trees that span the poles, or else a pole that no two join to the source.
type Clump = Result<Vec<u32>, u32>;

impl Packing {
    /// Packs two forests. Of many sites, the extra edges join two that are as hard to join as all of them.
    pub fn by_flow(minor: Minor, extent: Extent) -> Packing {
        Packing::grown_by_flow(eliminate(&minor.graph, 2), minor, extent)
    }

    fn grown_by_flow(start: Elimination, mut minor: Minor, extent: Extent) -> Packing {
        let Elimination { packing: mut forests, parents, order } = start;
        renumber(&mut minor, order);
        let (graph, mut is_redundant) = (&minor.graph, vec![false; forests.len()]);
        let mut orientation = Orientation::with_parents(graph, &forests, parents);
        let mut clump = orientation.clump(minor.poles());
        let goes_on = |clump: &Clump| clump.is_err() || extent == Extent::Largest;
        if goes_on(&clump) && fit_and_split(&mut orientation, graph, &spares(&forests)) {
            (forests, clump) = (orientation.packing(forests.len()), orientation.clump(minor.poles()));
        }
        // The flow may have spent pebbles on edges within a large clump, and only a pass finds the redundant edges.
        while goes_on(&clump) && forests.contains(&Forest::NONE) {
            let rooted = Forest::all(2).map(|forest| orientation.nodes(forest)).collect();
            let (mut exchange, spares) = (ExchangeGraph::of_rooted(graph, rooted), spares(&forests));
            if exchange.augment(graph, &mut forests, &spares) == 0 {
                exchange.reached().for_each(|edge| is_redundant[edge as usize] = true);
                break;
            }
            drop((exchange, orientation));
            orientation = Orientation::of(graph, &forests);
            clump = orientation.clump(minor.poles());
        }
        let mut packing = Packing { minor, forest_count: 2, forests, is_redundant, clump: Vec::new() };
        let clump =
            packing.offer_extra_edges(orientation, clump).or_else(|site| packing.find_weakest_pair(site));
        packing.clump = clump.expect("the poles now share a clump");
        packing.clump.retain(|&edge| (edge as usize) < packing.minor.items.len());
        packing
    }

    /// Offers two extra edges between the terminals to forests that have this `clump`, and returns the new one.
    fn offer_extra_edges(&mut self, mut orientation: Orientation, clump: Clump) -> Clump {
        let real = self.forests.len() as u32;
        self.minor.graph.ends.extend([[SOURCE, TARGET]; 2]);
        self.forests.extend([Forest::NONE; 2]);
        // The source keeps its two pebbles, so with a third an extra edge truly fits.
        if clump != Err(TARGET) || !fit_and_split(&mut orientation, &self.minor.graph, &[real, real + 1]) {
            return clump;
        }
        self.forests = orientation.packing(self.forests.len());
        // If Breaker wins this pair, the other sites do not matter.
        orientation.clump(self.minor.poles().take(if self.extra_edges().count() == 2 {
            2
        } else {
            usize::MAX
        }))
    }

    /// Tries other pairs, since a `site` lies outside the terminals' clump, or if an extra edge fits, their block.
    fn find_weakest_pair(&mut self, site: u32) -> Clump {
        let was_in_block = self.extra_edges().count() == 1;
        // The old target now has the number that the site had.
        self.repack([SOURCE, site]).or_else(|further| match was_in_block {
            // Three sites that are pairwise in blocks are all in one, so Breaker wins the third pair.
            true => self.repack([site, TARGET]),
            false => self.find_weakest_pair(further),
        })
    }

    fn repack(&mut self, pair: [u32; 2]) -> Clump {
        self.minor.graph.ends.truncate(self.minor.items.len());
        self.forests.truncate(self.minor.items.len());
        self.minor.set_pair(pair);
        let orientation = Orientation::of(&self.minor.graph, &self.forests);
        let clump = orientation.clump(self.minor.poles());
        self.offer_extra_edges(orientation, clump)
    }
}

fn spares(forests: &[Forest]) -> Vec<u32> {
    (0..).zip(forests).filter(|&(_, &forest)| forest == Forest::NONE).map(|(edge, _)| edge).collect()
}

/// Says whether the forests have changed.
fn fit_and_split(orientation: &mut Orientation, graph: &Graph, spares: &[u32]) -> bool {
    let has_changed = fit_by_flow(orientation, graph, spares) > 0;
    if has_changed {
        split(orientation);
    }
    has_changed
}

/// Numbers the vertices in this order, after the terminals and before the rest, so that searches stay in the cache.
fn renumber(Minor { graph, sites, .. }: &mut Minor, order: Vec<u32>) {
    let (mut numbers, mut next) = (vec![NONE; graph.vertex_count], 0);
    for vertex in [SOURCE, TARGET].into_iter().chain(order).chain(0..graph.vertex_count as u32) {
        if numbers[vertex as usize] == NONE {
            (numbers[vertex as usize], next) = (next, next + 1);
        }
    }
    graph.ends.as_flattened_mut().iter_mut().for_each(|end| *end = numbers[*end as usize]);
    sites.iter_mut().for_each(|site| site.vertex = numbers[site.vertex as usize]);
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::base::UnionFind;
    use crate::model::Side;

    /// About two edges a vertex, which join vertices that are near each other on a ring.
    fn ring(vertices: u32, rng: &mut fastrand::Rng) -> Minor {
        let (reach, mut labels) = ((vertices >> rng.u32(..8)).max(4), Vec::from_iter(0..vertices));
        rng.shuffle(&mut labels);
        let count = 2 * vertices - 2 + rng.u32(..=vertices / 4) - rng.u32(..=vertices / 8);
        let edge =
            |index: u32| [index / 2, index / 2 + rng.u32(1..reach)].map(|v| labels[(v % vertices) as usize]);
        let mut ends: Vec<_> = (0..count).map(edge).filter(|[u, v]| u != v).collect();
        // Many copies of a few edges use up the test for small clumps, and then mislead the flow.
        for _ in 0..rng.usize(..8).min(ends.len()) {
            ends.extend(vec![ends[rng.usize(..ends.len())]; rng.usize(..vertices as usize)]);
        }
        Minor::of_graph(Graph { vertex_count: vertices as usize, ends })
    }

    /// Says how many extra edges fit, having compared the packing with one that passes have grown from nothing.
    fn check(minor: Minor, rng: &mut fastrand::Rng) -> usize {
        // A poor start leaves the flow and the passes more to do.
        let (mut start, loss) = (eliminate(&minor.graph, 2), rng.u32(..4));
        start.packing.iter_mut().filter(|_| rng.u32(..9) < loss * loss).for_each(|it| *it = Forest::NONE);
        let quick = Packing::grown_by_flow(start, minor.clone(), Extent::Outcome);
        let slow = Packing::grown(vec![Forest::NONE; minor.items.len()], minor.clone(), 2);
        let mut trees = vec![UnionFind::new(minor.graph.vertex_count); 2];
        let ends = slow.minor.graph.ends.iter().zip(&quick.forests);
        assert!(
            ends.filter(|(_, it)| **it != Forest::NONE).all(|(&[u, v], it)| trees[it.index()].join(u, v))
        );
        let extra = slow.extra_edges().count();
        assert_eq!(quick.extra_edges().count(), extra);
        if extra > 0 {
            let sorted = |packing: &Packing| BTreeSet::from_iter(packing.critical_edges());
            assert_eq!((&quick.is_redundant, sorted(&quick)), (&slow.is_redundant, sorted(&slow)));
        }
        // The clump is a tree of each forest on one set of vertices, which holds the terminals.
        let edges = || quick.clump().chain(quick.extra_edges());
        let vertices = BTreeSet::from_iter(edges().flat_map(|edge| quick.ends(edge)).chain([SOURCE, TARGET]));
        assert!(edges().all(|edge| quick.forests[edge as usize] != Forest::NONE));
        assert_eq!([edges().count(), BTreeSet::from_iter(edges()).len()], [2 * vertices.len() - 2; 2]);
        if extra == 1 {
            let cut = quick.proof(Side::Breaker).opening;
            let forest = quick.forests[minor.items.binary_search(&cut[0]).unwrap()];
            let mut halves = UnionFind::new(minor.graph.vertex_count);
            let kept = quick.clump().filter(|&edge| quick.item(edge) != cut[0]);
            for [u, v] in
                kept.filter(|&edge| quick.forests[edge as usize] == forest).map(|edge| quick.ends(edge))
            {
                halves.join(u, v);
            }
            assert!(!halves.joined(SOURCE, TARGET), "Breaker's opening is on the path between the terminals");
        }
        extra
    }

    #[test]
    fn the_flow_agrees_with_passes_alone() {
        let (mut rng, mut outcomes) = (fastrand::Rng::with_seed(1), [0; 3]);
        for (rounds, vertices) in [(3000, 2..12), (1000, 12..200), (20, 2000..6000)] {
            for _ in 0..rounds {
                outcomes[check(ring(rng.u32(vertices.clone()), &mut rng), &mut rng)] += 1;
            }
        }
        assert!(outcomes.iter().all(|&count| count > 200), "{outcomes:?}");
    }
}
