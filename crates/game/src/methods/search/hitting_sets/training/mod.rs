//! Training of the model by expert iteration: the search solves random games with the model's advice, and the model
//! learns from what the search found. `docs/ordering.md` has the command.

mod games;
mod gradient;
mod graphs;
mod sample;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::{panic, thread};

use fastrand::Rng;

pub use sample::Losses;

use super::model::network::LAYOUT;
use crate::base::Graph;
use crate::methods::neural::Row;
use crate::methods::neural::learning::{Muon, encode, random_weights, scheduled_rate, transposed};
use crate::model::Board;
use games::Games;
use gradient::{Errors, matrices};
use sample::{Examiner, Sample};

/// The samples in one step of learning.
const BATCH: usize = 256;
/// A step of learning follows each so many positions of search. The two then take about equally long.
const POSITIONS_A_STEP: u64 = 3500;
const PEAK_RATE: f32 = 0.012;
/// The model learns from the newer half of all samples, up to so many.
const MOST_SAMPLES: usize = 3_000_000;

/// Fits the weights of the search's move ordering. The same seed and networks give the same weights.
pub struct Trainer {
    rng: Rng,
    networks: Vec<Graph>,
    weights: Vec<Row>,
    optimiser: Muon,
    samples: VecDeque<Sample>,
    sample_count: usize,
}

impl Trainer {
    /// Starts from random weights. Parts of the `networks` are among the graphs that it plays on.
    pub fn new(seed: u64, networks: &[Board]) -> Trainer {
        let mut rng = Rng::with_seed(seed);
        let mut weights = random_weights(&mut rng, &matrices());
        // With small outputs, the first rounds order turns much as the currents do.
        for row in LAYOUT.value.rows().chain(LAYOUT.policy.rows()) {
            weights[row] = Row(weights[row].map(|weight| 0.1 * weight));
        }
        let graph = |board: &Board| Graph {
            vertex_count: board.vertex_count(),
            ends: board.items().map(|edge| board.ends(edge).map(|end| end.0)).collect(),
        };
        let (networks, optimiser) = (networks.iter().map(graph).collect(), Muon::new(matrices()));
        Trainer { rng, networks, weights, optimiser, samples: VecDeque::new(), sample_count: 0 }
    }

    /// Searches about so many positions, and on a second thread learns from the samples of earlier rounds.
    /// The `progress` of the whole training runs from 0 to 1.
    pub fn round(&mut self, positions: u64, progress: f32) -> Losses {
        let (weights, networks) = (self.weights.clone(), self.networks.clone());
        let games = Games::new(self.rng.fork(), &networks, &weights);
        let (losses, samples) = thread::scope(|scope| {
            let search = scope.spawn(|| games.play(positions));
            let losses = self.learn(positions / POSITIONS_A_STEP, scheduled_rate(PEAK_RATE, progress));
            (losses, search.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
        });
        self.sample_count += samples.len();
        let kept = (self.sample_count / 2).max(samples.len()).min(MOST_SAMPLES);
        self.samples.extend(samples);
        self.samples.drain(..self.samples.len().saturating_sub(kept));
        losses
    }

    /// The samples that all rounds have found.
    pub fn sample_count(&self) -> usize {
        self.sample_count
    }

    /// The weights as they are stored.
    pub fn weights(&self) -> Vec<u8> {
        encode(&self.weights)
    }

    fn learn(&mut self, steps: u64, rate: f32) -> Losses {
        let (mut examiner, mut errors, matrices) = (Examiner::default(), Errors::default(), matrices());
        for _ in (0..steps).take_while(|_| !self.samples.is_empty()) {
            let transposed = transposed(&self.weights, &matrices);
            let mut gradient = vec![Row::default(); self.weights.len()];
            for _ in 0..BATCH {
                let sample = &self.samples[self.rng.usize(..self.samples.len())];
                examiner.examine(&self.weights, sample, &mut self.rng, &mut errors);
                errors.propagate(&transposed, &examiner.features, &examiner.units, &mut gradient);
            }
            self.optimiser.step(&mut self.weights, &gradient, rate);
        }
        examiner.losses
    }
}
