//! Small proofs for Breaker. He still wins if Maker is given edges far from where the graph is weak, so she is given
//! as many as he can spare. What is left is a bridge, a thin cut, or few parts with few edges between them.
//!
//! It is a greedy search within a bounded effort, so a smaller proof may exist.

use super::proof::has_weak_spots;
use super::{Analysis, Extent, ForestProof};
use crate::base::{Adjacency, NONE, distances};
use crate::methods::cuts::thin_cut;
use crate::model::{Item, Minor, Position, SOURCE, Side, TARGET};

/// The edges that all trials together may pack, and what a trial costs besides its edges.
const EFFORT: usize = 50_000;
const LEAST_COST: usize = 10;
/// One start leads to trials among so many edges.
const NEARBY: usize = 2000;
/// Where more edges lie between the clumps, each look at them all costs much. It is made only if a terminal has
/// at most two.
const LARGE: usize = 50_000;

/// Makes proofs small, with one effort for all of them.
pub struct WeakSpots {
    effort: usize,
}

impl Default for WeakSpots {
    fn default() -> Self {
        WeakSpots { effort: EFFORT }
    }
}

impl WeakSpots {
    /// The winner's proof of a position, from its analysis.
    pub fn proof(&mut self, position: &Position, analysis: &Analysis) -> ForestProof {
        let to_move = position.to_move();
        let is_wanted = analysis.outcome.winner(to_move) == Side::Breaker && has_weak_spots(position.board());
        let small = (is_wanted && self.effort > 0).then(|| self.small_proof(analysis, to_move));
        small.flatten().unwrap_or_else(|| analysis.proof(to_move))
    }

    fn small_proof(&mut self, analysis: &Analysis, to_move: Side) -> Option<ForestProof> {
        let packing = &analysis.packing;
        let is_large = packing.is_redundant.iter().filter(|&&it| !it).count() > LARGE;
        if is_large && packing.minor.degrees()[..2].iter().all(|&degree| degree > 2) {
            return None;
        }
        let between = packing.minor.conceded(|edge| !packing.is_redundant[edge])?;
        let cuts = thin_cuts(&between);
        let (adjacency, ends) = (Adjacency::new(&between.graph), &between.graph.ends);
        let all = cuts.iter().flat_map(|&edge| ends[edge]).chain([SOURCE, TARGET]).collect();
        let each = cuts.iter().map(|&edge| ends[edge].to_vec()).chain([vec![TARGET], vec![SOURCE]]);
        let mut best: Option<Minor> = None;
        for start in [all].into_iter().chain(each).take(if is_large { 1 } else { usize::MAX }) {
            if self.effort == 0 || best.as_ref().is_some_and(|best| best.items.len() <= 2) {
                break;
            }
            let order = nearest_first(&between, &adjacency, &cuts, start);
            best = best
                .into_iter()
                .chain(self.shrink(&between, &order, to_move))
                .min_by_key(|it| it.items.len());
        }
        Some(Analysis::of_minor(best?, Extent::Outcome).proof(to_move))
    }

    /// Finds how many of these items Breaker needs, and then drops ever shorter runs of them, the last first.
    fn shrink(&mut self, minor: &Minor, order: &[Item], to_move: Side) -> Option<Minor> {
        let nearby = keeping(minor, order)?;
        let mut lengths =
            std::iter::successors(Some(1), |&length| (length < order.len()).then_some(2 * length));
        let mut best =
            lengths.find_map(|length| self.trial(&nearby, &order[..length.min(order.len())], to_move))?;
        let mut run = best.items.len();
        while run > 1 && self.effort > 0 {
            run /= 2;
            let needed: Vec<Item> =
                order.iter().copied().filter(|item| best.items.binary_search(item).is_ok()).collect();
            for dropped in needed.rchunks(run) {
                let kept: Vec<Item> =
                    best.items.iter().copied().filter(|item| !dropped.contains(item)).collect();
                best = self.trial(&best, &kept, to_move).unwrap_or(best);
            }
        }
        Some(best)
    }

    /// The edges between the clumps, if Breaker wins when only these items are kept from Maker.
    fn trial(&mut self, minor: &Minor, kept: &[Item], to_move: Side) -> Option<Minor> {
        self.effort = Some(self.effort).filter(|&left| left > 0)?.saturating_sub(kept.len() + LEAST_COST);
        let Analysis { outcome, packing } = Analysis::of_minor(keeping(minor, kept)?, Extent::Outcome);
        (outcome.winner(to_move) == Side::Breaker)
            .then(|| packing.minor.conceded(|edge| !packing.is_redundant[edge]))?
    }
}

fn keeping(minor: &Minor, kept: &[Item]) -> Option<Minor> {
    let mut is_kept = vec![false; minor.items.len()];
    kept.iter().filter_map(|item| minor.items.binary_search(item).ok()).for_each(|edge| is_kept[edge] = true);
    minor.conceded(|edge| is_kept[edge])
}

/// The edges of a thinnest cut, and of one that is left once Maker has those. No cut of more than two is looked for.
fn thin_cuts(minor: &Minor) -> Vec<usize> {
    let Some(first) = thin_cut(minor, 2) else { return Vec::new() };
    let rest = minor.conceded(|edge| !first.items.contains(&minor.items[edge]));
    let second = rest.and_then(|rest| thin_cut(&rest, 2)).into_iter().flat_map(|cut| cut.items);
    first.items.into_iter().chain(second).filter_map(|item| minor.items.binary_search(&item).ok()).collect()
}

/// The items of the `cuts`, and then those nearest to the `start`. Of those equally near, thin ends go first.
fn nearest_first(minor: &Minor, adjacency: &Adjacency, cuts: &[usize], start: Vec<u32>) -> Vec<Item> {
    let steps =
        distances(minor.graph.vertex_count, start, |from| adjacency.at(from).iter().map(|arc| arc.to));
    let key = |edge: usize| {
        let ends = minor.graph.ends[edge];
        let [near, thin] =
            [ends.map(|end| steps[end as usize]), ends.map(|end| adjacency.at(end).len() as u32)];
        let place = cuts.iter().position(|&cut| cut == edge).map_or(NONE, |place| place as u32);
        (place, near[0].min(near[1]), thin[0].min(thin[1]), edge as u32)
    };
    let mut keys: Vec<_> = (0..minor.items.len()).map(key).collect();
    if keys.len() > NEARBY {
        keys.select_nth_unstable(NEARBY);
        keys.truncate(NEARBY);
    }
    keys.sort_unstable();
    keys.into_iter().map(|(.., edge)| minor.items[edge as usize]).collect()
}
