//! Lehman's solution of the (1,1) edge game, by the union of two graphic matroids.
//!
//! Pack as many edges as possible into two forests, then offer two extra edges between the terminals.
//! If neither fits, Maker wins; if both do, Breaker wins; if one does, whoever starts wins.
//! A start in linear time is followed by passes in near-linear time, each of which fits at least one more edge.

mod eliminate;
mod exchange;
mod forest;
mod history;
mod link_cut;
mod proof;
mod reverse_exchange;
mod strategy;

pub use proof::ForestProof;
pub use strategy::TwoForests;

use crate::base::{Graph, UnionFind};
use crate::model::{Item, Minor, Outcome, Position, SOURCE, Side, TARGET};
use exchange::ExchangeGraph;
use reverse_exchange::ReverseExchangeGraph;

/// The forest that holds an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Forest {
    One,
    Two,
    Neither,
}

impl Forest {
    const BOTH: [Forest; 2] = [Forest::One, Forest::Two];

    fn other(self) -> Forest {
        if self == Forest::One { Forest::Two } else { Forest::One }
    }
}

/// Grows a pair of forests to a largest one. Returns which edges are redundant: left out of some such pair.
fn pack(graph: &Graph, packing: &mut [Forest]) -> Vec<bool> {
    let mut is_redundant = vec![false; packing.len()];
    let mut spares: Vec<u32> = (0..packing.len() as u32).collect();
    loop {
        spares.retain(|&edge| packing[edge as usize] == Forest::Neither);
        if spares.is_empty() {
            break;
        }
        let mut exchange = ExchangeGraph::new(graph, packing);
        if exchange.augment(graph, packing, &spares) == 0 {
            exchange.reached().for_each(|edge| is_redundant[edge as usize] = true);
            break;
        }
    }
    is_redundant
}

/// Everything that one packing says about a position.
#[derive(Clone, Debug)]
pub struct Analysis {
    pub outcome: Outcome,
    /// The minor's graph ends with the extra edges, which have no items.
    minor: Minor,
    packing: Vec<Forest>,
    is_redundant: Vec<bool>,
    /// The real edges reached from the extra edge that did not fit, those on its own cycles first.
    /// With an extra edge that did fit, they form two trees on one set of vertices.
    clump: Vec<u32>,
}

impl Analysis {
    /// Analyses a position in which Maker has not yet joined the terminals, as if its bias were (1,1).
    /// The forests of an `earlier` analysis, if given, are repaired instead of packed afresh.
    pub fn of(position: &Position, earlier: Option<&Analysis>) -> Analysis {
        let mut minor = Minor::of(position);
        let mut packing = match earlier {
            Some(earlier) => earlier.forests_within(&minor),
            None => eliminate::eliminate(&minor.graph),
        };
        let is_redundant = pack(&minor.graph, &mut packing);
        for outcome in [Outcome::Maker, Outcome::First] {
            let extra = packing.len() as u32;
            minor.graph.ends.push([SOURCE, TARGET]);
            packing.push(Forest::Neither);
            let mut exchange = ExchangeGraph::new(&minor.graph, &packing);
            if exchange.augment(&minor.graph, &mut packing, &[extra]) == 0 {
                let clump = exchange.reached().filter(|&edge| (edge as usize) < minor.items.len()).collect();
                return Analysis { outcome, minor, packing, is_redundant, clump };
            }
        }
        Analysis { outcome: Outcome::Breaker, minor, packing, is_redundant, clump: Vec::new() }
    }

    /// As much of these forests as is still a pair of forests in another minor.
    fn forests_within(&self, minor: &Minor) -> Vec<Forest> {
        let mut trees = Forest::BOTH.map(|_| UnionFind::new(minor.graph.vertex_count));
        let mut kept = |item: &Item, [u, v]: [u32; 2]| {
            let forest = self.packing[self.minor.items.binary_search(item).ok()?];
            trees.get_mut(forest as usize)?.join(u, v).then_some(forest)
        };
        let edges = minor.items.iter().zip(&minor.graph.ends);
        edges.map(|(item, &ends)| kept(item, ends).unwrap_or(Forest::Neither)).collect()
    }

    /// The winner's proof, when it is the turn of `to_move`.
    pub fn proof(&self, to_move: Side) -> ForestProof {
        let winner = self.outcome.winner(to_move);
        let opening = (self.outcome == Outcome::First).then(|| match winner {
            Side::Maker => self.maker_opening(),
            Side::Breaker => self.breaker_wins().next().expect("the terminals lie in different parts"),
        });
        let mut is_listed: Vec<bool> = self.is_redundant.iter().map(|&redundant| !redundant).collect();
        if winner == Side::Maker {
            is_listed.fill(false);
            self.clump.iter().for_each(|&edge| is_listed[edge as usize] = true);
        }
        if let Some(opening) = opening {
            is_listed[opening as usize] = false;
        }
        let forests: [Vec<Item>; 2] = Forest::BOTH.map(|forest| {
            let edges = (0..is_listed.len()).filter(|&edge| is_listed[edge] && self.packing[edge] == forest);
            edges.map(|edge| self.minor.items[edge]).collect()
        });
        debug_assert!(winner == Side::Breaker || forests[0].len() == forests[1].len());
        ForestProof { winner, opening: opening.map(|edge| self.minor.items[edge as usize]), forests }
    }

    /// A free edge at the source, which is a fair move for a side that wins whatever it plays.
    pub fn edge_at_source(&self, side: Side) -> Option<Item> {
        let at_source = |&edge: &u32| self.minor.graph.ends[edge as usize].contains(&SOURCE);
        let useful = self.clump.iter().copied().filter(|_| side == Side::Maker);
        let edge = useful.chain(0..self.minor.items.len() as u32).find(at_source)?;
        Some(self.minor.items[edge as usize])
    }

    /// When whoever starts wins: every winning move of `side`, in file order.
    pub fn winning_openings(&self, side: Side) -> Vec<Item> {
        let edges = match side {
            Side::Maker => self.maker_wins(),
            Side::Breaker => self.breaker_wins().collect(),
        };
        let item = |edge: u32| self.minor.items.get(edge as usize).copied();
        let mut items: Vec<Item> = edges.into_iter().filter_map(item).collect();
        items.sort_unstable();
        items
    }

    fn first_extra_edge(&self) -> u32 {
        self.minor.items.len() as u32
    }

    /// Without the extra edge, its tree falls into two halves. An edge of the other tree rejoins them.
    fn maker_opening(&self) -> u32 {
        let broken = self.packing[self.first_extra_edge() as usize];
        let ends = |edge: u32| self.minor.graph.ends[edge as usize];
        let mut halves = UnionFind::new(self.minor.graph.vertex_count);
        for &edge in self.clump.iter().filter(|&&edge| self.packing[edge as usize] == broken) {
            halves.join(ends(edge)[0], ends(edge)[1]);
        }
        let rejoins = |&edge: &u32| !halves.joined(ends(edge)[0], ends(edge)[1]);
        self.clump.iter().copied().find(rejoins).expect("the other tree spans both halves")
    }

    /// Cutting an edge wins if that shrinks the packing, and the second extra edge can fill the gap.
    fn breaker_wins(&self) -> impl Iterator<Item = u32> {
        self.clump.iter().copied().filter(|&edge| !self.is_redundant[edge as usize])
    }

    /// Claiming an edge is like doubling it. That wins if the copy fits only by pushing out the extra edge.
    fn maker_wins(&self) -> Vec<u32> {
        let mut reverse = ReverseExchangeGraph::new(&self.minor.graph, &self.packing);
        let fit_anyway = std::mem::take(&mut reverse.joining);
        reverse.search(fit_anyway);
        reverse.search(vec![self.first_extra_edge()])
    }
}
