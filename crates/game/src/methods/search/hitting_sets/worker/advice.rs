//! When the search asks the model. An estimate costs as much as a few positions, so it is asked only where much work
//! is expected. Where that was expected wrongly, a subgame starts again with more advice.
//!
//! The thresholds were found by trial. Halving or doubling any of them changes little.

use super::{TOP, Worker, pair};
use crate::base::Set;
use crate::methods::neural::{rough_exp2, rough_log2};
use crate::methods::search::hitting_sets::candidates::Candidate;
use crate::methods::search::hitting_sets::model::MOST_EDGES;
use crate::methods::search::hitting_sets::ply::Ply;
use crate::methods::search::hitting_sets::subgame::{Subgame, TurnOrder};

/// An estimate counts as so many positions, which is about what it costs.
const ESTIMATE: u64 = 3;
/// The logarithm of the work that is expected of a subgame that is too large for the model.
const GREAT_WORK: f32 = 30.0;
/// Logarithms of work. Above the first, the subgames below may ask the model. Above the second, turns are weighed.
/// Above the third, nobody is taken for a loser without an estimate.
const WORTH_ASKING: f32 = 5.0;
const WORTH_WEIGHING: f32 = 6.0;
const WORTH_CHECKING: f32 = 9.0;
/// A loser's subgames ask the model while they take this many positions on average. The first is expected to take
/// this share of the work.
const COSTLY_CHILD: f32 = 10.0;
const FIRST_CHILD_SHARE: f32 = 0.25;
/// The positions after which a subgame that goes by the currents, or by the policy alone, asks for more advice.
const PATIENCE_WITH_CURRENTS: u64 = 100;
const PATIENCE_WITH_POLICY: u64 = 1000;
const NO_LIMIT: u64 = u64::MAX;

impl<F: Subgame<W>, const W: usize> Worker<'_, F, W> {
    /// Decides how the subgame at `depth` orders its turns, once `spent` positions have gone into it. A likely winner
    /// follows the policy, and weighs its turns if the work is great. Returns the positions after which to ask again.
    pub(super) fn consult(&mut self, depth: usize, order: TurnOrder, spent: u64) -> u64 {
        let [parent, ply] = pair(&mut self.plies, depth - 1);
        ply.expected_work = None;
        let Some(model) = &mut self.model else { return NO_LIMIT };
        if ply.game.item_count() > MOST_EDGES {
            ply.expected_work = Some(GREAT_WORK);
            return NO_LIMIT;
        }
        if depth > TOP && spent == 0 {
            let Some(work) = parent.expected_work else { return NO_LIMIT };
            if parent.turns.policy.is_set() {
                // After a likely winner's turn comes a likely loser, who needs no advice. But a winner who is taken
                // for one would get none either, so where the work is great that is checked.
                let known = model.remembered(ply.key);
                if known.map_or(work < WORTH_CHECKING, |estimate| estimate.odds <= 0.0) {
                    let inherited = Some(work).filter(|&work| work > WORTH_ASKING);
                    ply.expected_work = known.map(|estimate| estimate.work).or(inherited);
                    return NO_LIMIT;
                }
            } else if parent.mean_child_work(FIRST_CHILD_SHARE * rough_exp2(work)) < COSTLY_CHILD {
                return PATIENCE_WITH_CURRENTS;
            }
        }
        let estimate = model.estimate(&mut ply.game, order, ply.key);
        let work = estimate.work.max(rough_log2(2.0 + 2.0 * spent as f32));
        ply.expected_work = Some(work);
        if estimate.odds > 0.0 {
            model.advise(&mut ply.game, order, &mut ply.turns.policy);
            ply.candidates.is_open = work > WORTH_WEIGHING;
        }
        let is_final = ply.candidates.is_open || !ply.turns.policy.is_set();
        self.count_advice(ESTIMATE);
        if is_final { NO_LIMIT } else { PATIENCE_WITH_POLICY }
    }

    /// Makes a candidate of a turn at `depth`, unless the truth about it is at hand. Says whether it did.
    pub(super) fn weigh(&mut self, depth: usize, turn: Set<W>, next: TurnOrder) -> bool {
        let Some(model) = &mut self.model else { return false };
        if self.plies.len() == depth + 1 {
            self.plies.push(Ply::default());
        }
        let [ply, child] = pair(&mut self.plies, depth);
        if ply.game.threat(turn, next).is_some()
            || child.game.follow(&ply.game, turn, next, self.techniques).is_some()
        {
            return false;
        }
        let key = self.shared.key(&mut child.game, next);
        if self.shared.table.get(key).is_some() {
            return false;
        }
        let known = model.remembered(key);
        let estimate = known.unwrap_or_else(|| model.estimate(&mut child.game, next, key));
        // A search that is stopped names the turn that it is at.
        ply.turn = ply.candidates.push(Candidate::new(turn, estimate));
        self.count_advice(if known.is_some() { 1 } else { 1 + ESTIMATE });
        true
    }

    fn count_advice(&mut self, positions: u64) {
        self.positions += positions;
        self.advice += positions;
    }
}
