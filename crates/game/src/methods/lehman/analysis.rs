//! The (1,1) game, which two forests settle.
//!
//! If neither extra edge fits, Maker wins; if both do, Breaker wins; if one does, whoever starts wins.

use super::reverse_exchange::ReverseExchangeGraph;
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
        let packing = match earlier {
            Some(earlier) => Packing::grown(earlier.forests_within(&minor), minor, 2),
            None if minor.items.len() < FLOW_FROM => Packing::new(&minor, 2, 1),
            None => Packing::by_flow(minor),
        };
        let outcome = [Outcome::Maker, Outcome::First, Outcome::Breaker][packing.extra_edges().count()];
        Analysis { outcome, packing }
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
        let edges = match side {
            Side::Maker => self.maker_wins(),
            Side::Breaker => self.packing.critical_edges().collect(),
        };
        let item = |edge: u32| self.packing.minor.items.get(edge as usize).copied();
        let mut items: Vec<Item> = edges.into_iter().filter_map(item).collect();
        items.sort_unstable();
        items
    }

    /// Claiming an edge is like doubling it. That wins if the copy fits only by pushing out the extra edge.
    fn maker_wins(&self) -> Vec<u32> {
        let mut reverse = ReverseExchangeGraph::new(&self.packing.minor.graph, &self.packing.forests);
        let fit_anyway = std::mem::take(&mut reverse.joining);
        reverse.search(fit_anyway);
        reverse.search(self.packing.extra_edges().collect())
    }
}
