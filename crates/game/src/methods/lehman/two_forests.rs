//! The quick way to two forests on a large graph: elimination, then one flow, and passes only for what is left.

use super::eliminate::{Elimination, eliminate};
use super::exchange::ExchangeGraph;
use super::flow::fit_by_flow;
use super::orientation::Orientation;
use super::split::split;
use super::{Forest, Packing};
use crate::base::{Graph, NONE};
use crate::model::{Minor, SOURCE, TARGET};

impl Packing {
    /// Packs two forests. It stops short of the largest as soon as they show that neither extra edge can fit.
    pub fn by_flow(minor: Minor) -> Packing {
        Packing::grown_by_flow(eliminate(&minor.graph, 2), minor)
    }

    fn grown_by_flow(start: Elimination, mut minor: Minor) -> Packing {
        let (Elimination { packing: mut forests, parents, order }, graph) = (start, &mut minor.graph);
        renumber(graph, order);
        let mut orientation = Orientation::with_parents(graph, &forests, parents);
        let real = forests.len() as u32;
        let mut is_redundant = vec![false; forests.len()];
        let mut clump = orientation.clump();
        if clump.is_none() && fit_and_split(&mut orientation, graph, &spares(&forests)) {
            (forests, clump) = (orientation.packing(forests.len()), orientation.clump());
        }
        // The flow may have spent pebbles on edges within a large clump, and only a pass finds the redundant edges.
        while clump.is_none() && forests.contains(&Forest::NONE) {
            let rooted = Forest::all(2).map(|forest| orientation.nodes(forest)).collect();
            let (mut exchange, spares) = (ExchangeGraph::of_rooted(graph, rooted), spares(&forests));
            if exchange.augment(graph, &mut forests, &spares) == 0 {
                exchange.reached().for_each(|edge| is_redundant[edge as usize] = true);
                break;
            }
            drop((exchange, orientation));
            orientation = Orientation::of(graph, &forests);
            clump = orientation.clump();
        }
        graph.ends.extend([[SOURCE, TARGET]; 2]);
        forests.extend([Forest::NONE; 2]);
        // The source keeps its two pebbles, so with a third an extra edge truly fits.
        if clump.is_none() && fit_and_split(&mut orientation, graph, &[real, real + 1]) {
            (forests, clump) = (orientation.packing(forests.len()), orientation.clump());
        }
        let mut clump = clump.expect("the terminals now share a clump");
        clump.retain(|&edge| edge < real);
        Packing { minor, forest_count: 2, forests, is_redundant, clump }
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
fn renumber(graph: &mut Graph, order: Vec<u32>) {
    let (mut numbers, mut next) = (vec![NONE; graph.vertex_count], 0);
    for vertex in [SOURCE, TARGET].into_iter().chain(order).chain(0..graph.vertex_count as u32) {
        if numbers[vertex as usize] == NONE {
            (numbers[vertex as usize], next) = (next, next + 1);
        }
    }
    graph.ends.as_flattened_mut().iter_mut().for_each(|end| *end = numbers[*end as usize]);
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::base::UnionFind;
    use crate::model::{Item, Side};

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
        let items = (0..ends.len() as u32).map(Item::at).collect();
        Minor { graph: Graph { vertex_count: vertices as usize, ends }, items }
    }

    /// Says how many extra edges fit, having compared the packing with one that passes have grown from nothing.
    fn check(minor: Minor, rng: &mut fastrand::Rng) -> usize {
        // A poor start leaves the flow and the passes more to do.
        let (mut start, loss) = (eliminate(&minor.graph, 2), rng.u32(..4));
        start.packing.iter_mut().filter(|_| rng.u32(..9) < loss * loss).for_each(|it| *it = Forest::NONE);
        let quick = Packing::grown_by_flow(start, minor.clone());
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
