//! Lehman's solution of the (1,1) edge game.
//!
//! Pack as many edges as possible into two forests, then offer two extra edges between the terminals.
//! If neither fits, Maker wins; if both do, Breaker wins; if one does, whoever starts wins.

mod eliminate;
mod exchange;
mod forest;
mod history;
mod link_cut;
mod proof;
mod reverse_exchange;
mod strategy;

pub use proof::Proof;
pub use strategy::TwoForests;

use crate::base::{Graph, UnionFind};
use crate::model::{Item, Minor, Outcome, Position, SOURCE, Side, TARGET};
use exchange::Exchange;
use reverse_exchange::Backward;

/// The forest that holds an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Colour {
    One,
    Two,
    Spare,
}

impl Colour {
    const FORESTS: [Colour; 2] = [Colour::One, Colour::Two];

    fn other(self) -> Colour {
        if self == Colour::One { Colour::Two } else { Colour::One }
    }
}

/// Grows a pair of forests to a largest one. Returns which edges are redundant: left out of some such pair.
fn pack(graph: &Graph, colours: &mut [Colour]) -> Vec<bool> {
    let mut is_redundant = vec![false; colours.len()];
    let mut spares: Vec<u32> = (0..colours.len() as u32).collect();
    loop {
        spares.retain(|&edge| colours[edge as usize] == Colour::Spare);
        if spares.is_empty() {
            break;
        }
        let mut exchange = Exchange::new(graph, colours);
        if exchange.augment(graph, colours, &spares) == 0 {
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
    colours: Vec<Colour>,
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
        let mut colours = match earlier {
            Some(earlier) => earlier.forests_within(&minor),
            None => eliminate::eliminate(&minor.graph),
        };
        let is_redundant = pack(&minor.graph, &mut colours);
        for outcome in [Outcome::Maker, Outcome::First] {
            let extra = colours.len() as u32;
            minor.graph.ends.push([SOURCE, TARGET]);
            colours.push(Colour::Spare);
            let mut exchange = Exchange::new(&minor.graph, &colours);
            if exchange.augment(&minor.graph, &mut colours, &[extra]) == 0 {
                let clump = exchange.reached().filter(|&edge| (edge as usize) < minor.items.len()).collect();
                return Analysis { outcome, minor, colours, is_redundant, clump };
            }
        }
        Analysis { outcome: Outcome::Breaker, minor, colours, is_redundant, clump: Vec::new() }
    }

    /// As much of these forests as is still a pair of forests in another minor.
    fn forests_within(&self, minor: &Minor) -> Vec<Colour> {
        let mut trees = Colour::FORESTS.map(|_| UnionFind::new(minor.graph.vertex_count));
        let kept = |(item, &[u, v]): (&Item, &[u32; 2])| {
            let colour = self.colours[self.minor.items.binary_search(item).ok()?];
            trees.get_mut(colour as usize)?.join(u, v).then_some(colour)
        };
        minor
            .items
            .iter()
            .zip(&minor.graph.ends)
            .map(kept)
            .map(|colour| colour.unwrap_or(Colour::Spare))
            .collect()
    }

    /// The winner's proof, when it is the turn of `to_move`.
    pub fn proof(&self, to_move: Side) -> Proof {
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
        let lists = Colour::FORESTS.map(|colour| {
            let edges = (0..is_listed.len()).filter(|&edge| is_listed[edge] && self.colours[edge] == colour);
            edges.map(|edge| self.minor.items[edge]).collect()
        });
        Proof { winner, opening: opening.map(|edge| self.minor.items[edge as usize]), lists }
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
        let mut items: Vec<Item> =
            edges.into_iter().filter_map(|edge| self.minor.items.get(edge as usize)).copied().collect();
        items.sort_unstable();
        items
    }

    fn first_extra_edge(&self) -> u32 {
        self.minor.items.len() as u32
    }

    /// Without the extra edge, its tree falls into two halves. An edge of the other tree rejoins them.
    fn maker_opening(&self) -> u32 {
        let broken = self.colours[self.first_extra_edge() as usize];
        let ends = |edge: u32| self.minor.graph.ends[edge as usize];
        let mut halves = UnionFind::new(self.minor.graph.vertex_count);
        for &edge in self.clump.iter().filter(|&&edge| self.colours[edge as usize] == broken) {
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
        let mut backward = Backward::new(&self.minor.graph, &self.colours);
        let fit_anyway = std::mem::take(&mut backward.joining);
        backward.search(fit_anyway);
        backward.search(vec![self.first_extra_edge()])
    }
}
