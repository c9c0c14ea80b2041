//! A solved subgame to learn from, and how far the model is from it.

use std::fmt;

use fastrand::Rng;

use super::gradient::Errors;
use crate::base::Set;
use crate::methods::neural::{Row, rough_exp2, rough_log2};
use crate::methods::search::hitting_sets::edges::EdgeGame;
use crate::methods::search::hitting_sets::features::Features;
use crate::methods::search::hitting_sets::model::network::Units;
use crate::methods::search::hitting_sets::model::policy::{KEY, Policy, QUERY, SCORE, SLOPE, log_gain};
use crate::methods::search::hitting_sets::model::{ODDS, SIZE, USUAL_WORK, WORK, WORK_UNIT};
use crate::methods::search::hitting_sets::ply::Ply;
use crate::methods::search::hitting_sets::subgame::{Subgame, TurnOrder};
use crate::methods::search::hitting_sets::transpositions::Solved;

/// The words in a set of the model's most edges.
const W: usize = 2;
/// The place in an edge's row for the odds that it is in the carrier. The search has no use for those, but
/// learning them teaches the network much.
const IN_CARRIER: usize = 2;

/// The weights of the model's tasks in the loss, beside 1 for naming the winner.
const WORK_WEIGHT: f32 = 0.15;
const SIZE_WEIGHT: f32 = 0.25;
const CARRIER_WEIGHT: f32 = 1.5;
const POLICY_WEIGHT: f32 = 0.6;
/// A miss by more than so many doublings counts no more, as in Huber's loss.
const WIDEST_MISS: f32 = 3.0;

pub struct Sample {
    /// The source is vertex 0.
    ends: Box<[[u8; 2]]>,
    target: u8,
    order: TurnOrder,
    is_won: bool,
    carrier: Set<W>,
    /// The edges of a winning turn that was picked among others. A turn that the policy gave would teach it nothing.
    pub turn: Set<W>,
    /// The logarithms of the positions that the search took, and of the leaves in its proof.
    work: f32,
    size: f32,
}

impl Sample {
    pub fn new<const V: usize>(
        ply: &Ply<EdgeGame<V>, V>,
        order: TurnOrder,
        solved: Solved<V>,
        work: u64,
    ) -> Sample {
        let ((ends, target), is_won) = (ply.game.stored(), solved.winner == order.mover);
        let turn = (ply.turn & solved.carrier).only_if(is_won && ply.candidates.has_weighed);
        let [turn, carrier] = [turn, solved.carrier].map(|edges| edges.into_iter().collect());
        let [work, size] = [work as f32, solved.size].map(|count| rough_log2(count.max(1.0)));
        Sample { ends, target, order, is_won, carrier, turn, work, size }
    }
}

/// How far the model was from some samples. It prints as means: cross-entropies, and root mean squares of doublings.
#[derive(Clone, Copy, Debug, Default)]
pub struct Losses {
    samples: f32,
    pub(super) winner: f32,
    work: f32,
    size: f32,
    moves: f32,
    policy: f32,
}

impl fmt::Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [winner, work, size] = [self.winner, self.work, self.size].map(|sum| sum / self.samples.max(1.0));
        let (work, size, policy) = (work.sqrt(), size.sqrt(), self.policy / self.moves.max(1.0));
        write!(f, "winner {winner:.3} bits, move {policy:.3} bits, work {work:.3}, size {size:.3}")
    }
}

/// Runs the model on samples.
#[derive(Default)]
pub struct Examiner {
    game: EdgeGame<W>,
    pub features: Features,
    policy: Policy,
    pub units: Units,
    pub losses: Losses,
}

fn chance(odds: f32) -> f32 {
    1.0 / (1.0 + rough_exp2(-odds))
}

fn surprise(odds: f32, is_true: bool) -> f32 {
    -chance(if is_true { odds } else { -odds }).max(1e-9).log2()
}

impl Examiner {
    /// Finds the derivatives of a sample's loss by the network's outputs.
    pub fn examine(&mut self, weights: &[Row], sample: &Sample, rng: &mut Rng, errors: &mut Errors) {
        self.game.restore(&sample.ends, sample.target);
        self.game.features(sample.order, &mut self.features);
        self.units.evaluate(weights, &self.features);
        self.units.policy(weights, &mut self.policy.rows);
        let (value, outcome, edges) = (&self.units.value, usize::from(sample.is_won), sample.ends.len());

        errors.value = Row::default();
        errors.value[ODDS] = chance(value[ODDS]) - f32::from(sample.is_won);
        self.losses.samples += 1.0;
        self.losses.winner += surprise(value[ODDS], sample.is_won);
        let mut fit = |place: usize, truth: f32, weight: f32| {
            let miss = USUAL_WORK + WORK_UNIT * value[place] - truth;
            errors.value[place] = weight * miss.clamp(-WIDEST_MISS, WIDEST_MISS);
            miss * miss
        };
        self.losses.work += fit(WORK[outcome], sample.work, WORK_WEIGHT);
        self.losses.size += fit(SIZE[outcome], sample.size, SIZE_WEIGHT);

        errors.policy.clear();
        errors.policy.resize(edges, Row::default());
        for (edge, (error, row)) in errors.policy.iter_mut().zip(&self.policy.rows).enumerate() {
            error[IN_CARRIER] = CARRIER_WEIGHT / edges as f32
                * (chance(row[IN_CARRIER]) - f32::from(sample.carrier.has(edge)));
        }
        if !sample.turn.is_empty() {
            self.examine_turn(sample, rng, &mut errors.policy);
        }
    }

    /// Takes the turn's edges in a random order. At each step, any edge that is left of it is right.
    fn examine_turn(&mut self, sample: &Sample, rng: &mut Rng, errors: &mut [Row]) {
        let (mover, weight) = (sample.order.mover, POLICY_WEIGHT / (sample.turn.len() as f32).sqrt());
        self.policy.start(self.game.gains(mover, Set::EMPTY));
        let mut taken = Set::EMPTY;
        while let left = sample.turn - taken
            && let Some(next) = rng.choice(left.list())
        {
            let gains = self.game.gains(mover, taken);
            let logits = self.policy.logits(gains, taken);
            let best = logits.iter().copied().fold(f32::MIN, f32::max);
            let mut chances: Vec<f32> = logits.iter().map(|logit| rough_exp2(logit - best)).collect();
            let total: f32 = chances.iter().sum();
            chances.iter_mut().for_each(|chance| *chance /= total);
            self.losses.moves += 1.0;
            self.losses.policy -= chances[usize::from(next)].max(1e-9).log2();

            let (keys, mut queries) = (self.policy.keys(taken), Row::default());
            for (edge, (error, row)) in errors.iter_mut().zip(&self.policy.rows).enumerate() {
                let miss = weight * (chances[edge] - f32::from(left.has(edge)) / left.len() as f32);
                error[SCORE] += miss;
                error[SLOPE] += miss * (log_gain(gains[edge]) - self.policy.first[edge]);
                for ((query, key), sum) in QUERY.zip(KEY).zip(keys) {
                    error[query] += miss * sum;
                    queries[key] += miss * row[query];
                }
            }
            taken.into_iter().for_each(|edge| KEY.for_each(|key| errors[edge][key] += queries[key]));
            taken |= Set::of(next.into());
        }
    }
}
