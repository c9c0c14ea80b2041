//! The forest criteria: Lehman's strategies with k + 1 forests, for a side that answers each move with k.
//!
//! Breaker packs the edges themselves, and Maker k copies of each. Both criteria suffice, but neither is necessary.

use super::{ForestProof, Packing};
use crate::methods::cuts::weak_pairs;
use crate::model::{Claim, Minor, Position, Side, TARGET};

/// So many forests are packed on a graph of any size.
const FEWEST_FORESTS: usize = 4;
/// More are packed while a pass takes no more steps than this, or than some for each edge.
const STEPS: usize = 1 << 24;
const STEPS_AN_EDGE: usize = 16;
/// Among many sites, Breaker tries as many pairs as have passes of so many steps in all.
const STEPS_FOR_PAIRS: usize = 50_000;

impl ForestProof {
    /// The side for which more than two forests may prove a win, if there is one.
    pub fn side_with_more_forests(position: &Position) -> Option<Side> {
        let bias = position.rules().biases();
        let side = Side::BOTH.into_iter().find(|&side| bias[side] > 1 && bias[side.opponent()] == 1);
        side.filter(|_| position.board().claim() == Claim::Edges)
    }

    /// About how many steps one pass over the position takes, with as many forests as it may get.
    pub fn steps_of_a_pass(position: &Position) -> usize {
        let edges = position.board().edge_count();
        let Some(side) = ForestProof::side_with_more_forests(position) else { return edges };
        let replies = most_replies(position, side, edges);
        edges * (replies + 1) * copies(side, replies)
    }

    /// The proof of an unfinished position by more than two forests. As extra moves never hurt, few are tried first.
    pub fn by_criterion(position: &Position) -> Option<ForestProof> {
        let winner = ForestProof::side_with_more_forests(position)?;
        let minor = Minor::of(position);
        if winner == Side::Maker || minor.sites.is_empty() {
            return by_more_forests(position, &minor, winner);
        }
        let pairs = weak_pairs(&minor, (STEPS_FOR_PAIRS / ForestProof::steps_of_a_pass(position)).max(2));
        pairs.into_iter().find_map(|pair| {
            let mut minor = minor.clone();
            minor.set_pair(pair.map(|site| site.vertex));
            minor.sites.retain(|site| site.vertex <= TARGET);
            by_more_forests(position, &minor, winner)
        })
    }
}

fn by_more_forests(position: &Position, minor: &Minor, winner: Side) -> Option<ForestProof> {
    let most = most_replies(position, winner, minor.items.len());
    let doubled = |&replies: &usize| (replies < most).then(|| most.min(2 * replies));
    std::iter::successors(Some(2), doubled).find_map(|replies| {
        let packing = Packing::new(minor, replies + 1, copies(winner, replies));
        let moves = replies.min(position.moves_now(winner) as usize);
        (packing.moves_needed(winner) <= moves).then(|| packing.proof(winner))
    })
}

/// How often each edge is packed.
fn copies(winner: Side, replies: usize) -> usize {
    if winner == Side::Maker { replies } else { 1 }
}

/// The winner's bias, but no more than the edges, or than the steps allow: a pass may show each copy of an edge to
/// each forest.
fn most_replies(position: &Position, winner: Side, edges: usize) -> usize {
    let steps = (STEPS / edges.max(1)).max(STEPS_AN_EDGE);
    let forests = if winner == Side::Maker { steps.isqrt() } else { steps };
    (forests.max(FEWEST_FORESTS) - 1).min(edges).min(position.rules().bias(winner) as usize)
}
