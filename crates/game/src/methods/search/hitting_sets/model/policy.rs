//! The policy: how likely each edge is to belong to a cheap winning turn, given the edges that the turn has so far.
//! It corrects the electrical gains, in time linear in the edges.

use std::array;
use std::ops::Range;

use crate::base::Set;
use crate::methods::neural::{Row, rough_log2};
use crate::methods::search::hitting_sets::memory::heap_bytes;

/// The places in an edge's row. Its score is added to the logarithm of its gain.
pub const SCORE: usize = 0;
/// The factor for the change that the turn so far has made to that logarithm.
pub const SLOPE: usize = 1;
/// Two edges go well together if the query of one matches the key of the other.
pub const QUERY: Range<usize> = 8..8 + PAIRING;
pub const KEY: Range<usize> = 20..20 + PAIRING;
const PAIRING: usize = 12;

/// The gain of the likeliest edge. Each halving of the likelihood takes off 1.
const BEST_GAIN: f32 = 32.0;

#[derive(Default)]
pub struct Policy {
    /// One for each edge, or none if the subgame goes by electrical gains alone.
    pub rows: Vec<Row>,
    /// The logarithm of each edge's gain as a first move.
    pub first: Vec<f32>,
    logits: Vec<f32>,
}

pub fn log_gain(gain: f32) -> f32 {
    rough_log2(gain.abs() + 1e-3)
}

impl Policy {
    pub fn is_set(&self) -> bool {
        !self.rows.is_empty()
    }

    /// Completes the policy, once its rows are in place.
    pub fn start(&mut self, gains: &[f32]) {
        self.first.clear();
        self.first.extend(gains[..self.rows.len()].iter().map(|&gain| log_gain(gain)));
    }

    pub fn keys<const W: usize>(&self, taken: Set<W>) -> [f32; PAIRING] {
        let add = |sum: [f32; PAIRING], edge: usize| array::from_fn(|i| sum[i] + self.rows[edge][KEY][i]);
        taken.into_iter().fold([0.0; PAIRING], add)
    }

    /// The logarithm to base 2 of each edge's likelihood, up to a constant. The `gains` are those after `taken`.
    #[inline(always)]
    pub fn logits<const W: usize>(&mut self, gains: &[f32], taken: Set<W>) -> &mut [f32] {
        let keys = self.keys(taken);

        self.logits.clear();
        self.logits.extend(self.rows.iter().zip(gains).zip(&self.first).map(|((row, &gain), first)| {
            let term = |i: usize| row[QUERY][i] * keys[i];
            let [a, b, c, d] = array::from_fn(|i| term(i) + term(i + 4) + term(i + 8));
            let gain = log_gain(gain);
            gain + row[SCORE] + row[SLOPE] * (gain - first) + ((a + c) + (b + d))
        }));
        taken.into_iter().for_each(|edge| self.logits[edge] = -100.0);
        &mut self.logits
    }

    /// Positive gains that add up over a turn to the logarithm of its likelihood, plus a constant.
    #[inline(always)]
    pub fn gains<const W: usize>(&mut self, gains: &[f32], taken: Set<W>) -> &[f32] {
        let logits = self.logits(gains, taken);
        let best = logits.iter().fold(f32::MIN, |best, &logit| if logit > best { logit } else { best });
        logits.iter_mut().for_each(|logit| *logit = (*logit - best + BEST_GAIN).max(1.0));
        logits
    }

    pub fn bytes(&self) -> usize {
        heap_bytes(&self.rows) + heap_bytes(&self.first) + heap_bytes(&self.logits)
    }
}
