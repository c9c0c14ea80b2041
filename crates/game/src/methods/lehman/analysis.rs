//! The (1,1) game, which two forests settle.
//!
//! If neither extra edge fits, Maker wins; if both do, Breaker wins; if one does, whoever starts wins. The outcome of
//! many sites is the worst among their pairs.

use super::reverse_exchange::ReverseExchangeGraph;
use super::two_forests::Extent;
use super::{Forest, ForestProof, Packing};
use crate::base::UnionFind;
use crate::model::{Item, Minor, Outcome, Position, SOURCE, Side};

/// From so many edges on, two forests are packed by flow. On fewer, a few passes are enough.
const FLOW_FROM: usize = 4096;

/// Everything that a packing of two forests says about a position.
#[derive(Clone, Debug)]
pub struct Analysis {
    pub outcome: Outcome,
    pub(super) packing: Packing,
}

impl Analysis {
    /// Analyses a position in which Maker has not yet joined the terminals, as if its bias were (1,1).
    /// The forests of an `earlier` analysis, if given, are repaired instead of packed afresh.
    pub fn of(position: &Position, earlier: Option<&Analysis>) -> Analysis {
        let minor = Minor::of(position);
        match earlier.filter(|_| minor.sites.is_empty()) {
            Some(earlier) => Analysis::of_packing(Packing::grown(earlier.forests_within(&minor), minor, 2)),
            None => Analysis::of_minor(minor, Extent::Outcome),
        }
    }

    pub fn of_minor(minor: Minor, extent: Extent) -> Analysis {
        let is_small_pair = minor.items.len() < FLOW_FROM && minor.sites.is_empty();
        Analysis::of_packing(if is_small_pair {
            Packing::by_passes(minor, 2)
        } else {
            Packing::by_flow(minor, extent)
        })
    }

    fn of_packing(packing: Packing) -> Analysis {
        let outcome = [Outcome::Maker, Outcome::First, Outcome::Breaker][packing.extra_edges().count()];
        Analysis { outcome, packing }
    }

    /// The items without which the outcome changes, in file order. The packing must be largest.
    pub fn critical_items(&self) -> Vec<Item> {
        if self.outcome == Outcome::Breaker { Vec::new() } else { self.items(self.packing.critical_edges()) }
    }

    /// The items of these edges, in file order.
    fn items(&self, edges: impl IntoIterator<Item = u32>) -> Vec<Item> {
        let mut is_listed = vec![false; self.packing.forests.len()];
        edges.into_iter().for_each(|edge| is_listed[edge as usize] = true);
        self.packing
            .minor
            .items
            .iter()
            .zip(is_listed)
            .filter_map(|(&item, is_listed)| is_listed.then_some(item))
            .collect()
    }

    /// As much of these forests as is still a pair of forests in another minor.
    fn forests_within(&self, minor: &Minor) -> Vec<Forest> {
        let mut trees = [(); 2].map(|()| UnionFind::new(minor.graph.vertex_count));
        let mut kept = |item: &Item, [u, v]: [u32; 2]| {
            let forest = self.packing.forests[self.packing.minor.items.binary_search(item).ok()?];
            trees.get_mut(forest.index())?.join(u, v).then_some(forest)
        };
        let edges = minor.items.iter().zip(&minor.graph.ends);
        edges.map(|(item, &ends)| kept(item, ends).unwrap_or(Forest::NONE)).collect()
    }

    /// The winner's proof, when it is the turn of `to_move`.
    pub fn proof(&self, to_move: Side) -> ForestProof {
        self.packing.proof(self.outcome.winner(to_move))
    }

    /// A free edge at the source, which is a fair move for a side that wins whatever it plays.
    pub fn edge_at_source(&self, side: Side) -> Option<Item> {
        let packing = &self.packing;
        let useful = packing.clump().filter(|_| side == Side::Maker);
        let mut edges = useful.chain(0..packing.minor.items.len() as u32);
        edges.find(|&edge| packing.ends(edge).contains(&SOURCE)).map(|edge| packing.item(edge))
    }

    /// When whoever starts wins: every winning move of `side`, in file order.
    pub fn winning_openings(&self, side: Side) -> Vec<Item> {
        if side == Side::Maker { self.items(self.maker_wins()) } else { self.critical_items() }
    }

    /// Claiming an edge is like doubling it. That wins if the copy fits only by pushing out the extra edge.
    fn maker_wins(&self) -> Vec<u32> {
        let mut reverse = ReverseExchangeGraph::new(&self.packing.minor.graph, &self.packing.forests);
        let fit_anyway = std::mem::take(&mut reverse.joining);
        reverse.search(fit_anyway);
        reverse.search(self.packing.extra_edges().collect())
    }
}
