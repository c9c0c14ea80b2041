//! Turns that the model has weighed. The cheapest is tried first, but only for a while: a turn that overruns its budget
//! goes back among the others, so that one bad guess cannot hold up the search.

use super::memory::heap_bytes;
use super::model::Estimate;
use crate::base::Set;
use crate::methods::neural::{rough_exp2, rough_log2};

/// The turns to weigh grow as a power of the work that the best of them takes: 6 for 256 positions.
const WEIGHED_AT_ONE: f32 = 0.215;
const WEIGHED_GROWTH: f32 = 0.6;
const MOST_WEIGHED: f32 = 100.0;
/// A turn's first try may take so many times its estimate. Unit tests allow less, so that their small games overrun too.
const MARGIN: f32 = if cfg!(test) { 2.0 } else { 16.0 };
const LEAST_BUDGET: u64 = if cfg!(test) { 1 } else { 20_000 };

#[derive(Clone, Copy)]
pub struct Candidate<const W: usize> {
    pub turn: Set<W>,
    /// The logarithm of the positions that it may take to find a win this way.
    work: f32,
    /// What the turns are sorted by.
    cost: f32,
    /// The positions that its next try may take.
    pub budget: u64,
}

impl<const W: usize> Candidate<W> {
    /// The `estimate` is of the subgame after the turn, where the opponent moves.
    pub fn new(turn: Set<W>, estimate: Estimate) -> Self {
        // The logarithm of one over the chance that the turn wins.
        let risk = rough_log2(1.0 + rough_exp2(estimate.odds));
        let work = estimate.work_if_lost + risk;
        let cost = estimate.work_if_lost.midpoint(estimate.size_if_lost) + 2.0 * risk;
        let budget = LEAST_BUDGET.max((MARGIN * rough_exp2(work)) as u64);
        Candidate { turn, work, cost, budget }
    }

    /// The same turn, once it has used up its budget.
    pub fn overrun(self) -> Self {
        let budget = self.budget.saturating_mul(2);
        Candidate { work: self.work + 1.0, cost: self.cost + 1.0, budget, ..self }
    }
}

#[derive(Default)]
pub struct Candidates<const W: usize> {
    /// The cheapest is last.
    list: Vec<Candidate<W>>,
    /// Whether new turns are weighed.
    pub is_open: bool,
    pub has_weighed: bool,
}

impl<const W: usize> Candidates<W> {
    pub fn clear(&mut self) {
        self.list.clear();
        (self.is_open, self.has_weighed) = (false, false);
    }

    /// Returns the cheapest turn so far.
    pub fn push(&mut self, candidate: Candidate<W>) -> Set<W> {
        self.has_weighed = true;
        self.list.insert(self.list.partition_point(|other| other.cost > candidate.cost), candidate);
        self.list[self.list.len() - 1].turn
    }

    /// The cheapest turn, once enough have been weighed. The more work it takes, the more it pays to look for a better.
    pub fn take_best(&mut self) -> Option<Candidate<W>> {
        let enough = |work: f32| MOST_WEIGHED.min(WEIGHED_AT_ONE * rough_exp2(WEIGHED_GROWTH * work));
        let count = self.list.len() as f32;
        self.list.pop_if(|best| !self.is_open || count >= enough(best.work))
    }

    /// Drops the turns that a threat refutes.
    pub fn keep_hitting(&mut self, threat: Set<W>) {
        self.list.retain(|candidate| candidate.turn.meets(threat));
    }

    pub fn bytes(&self) -> usize {
        heap_bytes(&self.list)
    }
}
