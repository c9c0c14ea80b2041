//! Training of the Hex network from random weights: it plays itself, the solver settles positions of those games,
//! and the network learns from both. `docs/hex-engine.md` has the command.

mod checkpoint;
mod gradient;
mod sample;
mod self_play;
mod solving;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::num::NonZero;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{io, panic, thread};

use fastrand::Rng;

pub use sample::Losses;

use super::analysis::StaticAnalysis;
use super::cells::CellMap;
use super::model::Weights;
use super::model::network::LAYOUT;
use crate::methods::neural::Row;
use crate::methods::neural::learning::{Muon, encode, random_weights, scheduled_rate, transposed};
use crate::methods::search::Techniques;
use crate::model::{Board, Position, Rules};
use checkpoint::Checkpoint;
use gradient::{Pass, matrices};
use sample::{Lesson, Sample};

/// The width of the sets, which holds `hex:13`.
const WORDS: usize = 3;
type Analysis = StaticAnalysis<WORDS>;

/// The sides of the boards, each as often as it is listed. The first rounds keep to the smaller ones.
const SIDES: [u32; 16] = [6, 7, 7, 8, 9, 9, 9, 10, 11, 11, 11, 11, 11, 11, 12, 13];
/// The samples in one step of learning, and the parts into which threads may divide them.
const BATCH: usize = 256;
const PARTS: usize = 4;
/// How often a sample is learnt from, on average.
const REPEATS: usize = 10;
const PEAK_RATE: f32 = 0.008;

/// Fits the weights of the Hex network. The same seed gives the same weights, on any number of threads, and however
/// often it is resumed.
pub struct Trainer {
    seed: u64,
    checkpoint: Checkpoint,
    rounds: usize,
    weights: Vec<Row>,
    optimiser: Muon,
    /// What the newer half of the rounds have found.
    lessons: VecDeque<Vec<Lesson>>,
}

impl Trainer {
    /// Goes on from the checkpoint in the folder, or starts from random weights if there is none.
    pub fn open(seed: u64, folder: &Path) -> io::Result<Trainer> {
        let mut weights = random_weights(&mut Rng::with_seed(seed), &matrices());
        let changes = LAYOUT.blocks.iter().flat_map(|block| block.change.rows());
        for row in changes.chain(LAYOUT.policy.rows()).chain(LAYOUT.value.rows()) {
            weights[row] = Row(weights[row].map(|weight| 0.3 * weight));
        }
        let (checkpoint, optimiser) = (Checkpoint::open(seed, folder)?, Muon::new(matrices()));
        let mut trainer =
            Trainer { seed, checkpoint, rounds: 0, weights, optimiser, lessons: VecDeque::new() };
        if let Some(state) = trainer.checkpoint.state()? {
            (trainer.rounds, trainer.weights, trainer.optimiser.velocity) = state;
        }
        for round in trainer.rounds / 2..trainer.rounds {
            trainer.study(&trainer.checkpoint.samples(round)?);
        }
        Ok(trainer)
    }

    /// The rounds that are done.
    pub fn rounds(&self) -> usize {
        self.rounds
    }

    /// The weights as they are stored.
    pub fn weights(&self) -> Vec<u8> {
        encode(&self.weights)
    }

    /// Plays so many games, learns, and saves a checkpoint. The `progress` of the whole training runs from 0 to 1.
    /// Returns the count of new samples, and the losses on them before they were learnt.
    pub fn round(&mut self, games: usize, progress: f32) -> io::Result<(usize, Losses)> {
        let mut rng = Rng::with_seed(Rng::with_seed(self.seed).u64(..) ^ self.rounds as u64);
        let (weights, sides) =
            (Weights::from(&self.weights[..]), &SIDES[..SIDES.len().min(3 + self.rounds / 2)]);
        let seeds: Vec<u64> = (0..games).map(|_| rng.u64(..)).collect();
        let samples = in_parallel(&seeds, |&seed| game(&weights, sides, &mut Rng::with_seed(seed))).concat();
        self.checkpoint.save_samples(self.rounds, &samples)?;
        self.study(&samples);
        self.rounds += 1;
        self.lessons.drain(..self.lessons.len() - self.rounds.div_ceil(2));
        let losses = losses(&self.weights, &self.lessons[self.lessons.len() - 1]);
        self.learn((samples.len() * REPEATS).div_ceil(BATCH), scheduled_rate(PEAK_RATE, progress), &mut rng);
        self.checkpoint.save_state(self.rounds, &self.weights, &self.optimiser.velocity)?;
        Ok((samples.len(), losses))
    }

    fn study(&mut self, samples: &[Sample]) {
        let weights = Weights::from(&self.weights[..]);
        let runs: Vec<&[Sample]> = samples.chunk_by(|a, b| a.size == b.size).collect();
        let lessons = in_parallel(&runs, |run| lessons(&weights, run));
        self.lessons.push_back(lessons.into_iter().flatten().collect());
    }

    fn learn(&mut self, steps: usize, rate: f32, rng: &mut Rng) {
        let (lessons, matrices): (Vec<&Lesson>, _) = (self.lessons.iter().flatten().collect(), matrices());
        for _ in (0..steps).take_while(|_| !lessons.is_empty()) {
            let batch: Vec<_> =
                (0..BATCH).map(|_| (lessons[rng.usize(..lessons.len())], rng.bool())).collect();
            let (weights, transposed) = (&self.weights, transposed(&self.weights, &matrices));
            let parts = in_parallel(&Vec::from_iter(batch.chunks(BATCH / PARTS)), |part| {
                let (mut pass, mut gradient) = (Pass::default(), vec![Row::default(); LAYOUT.rows]);
                for &(lesson, is_turned) in *part {
                    let features = lesson.features(is_turned);
                    pass.forward(weights, &features);
                    lesson.examine(weights, &mut pass);
                    pass.backward(&transposed, &features, &mut gradient);
                }
                gradient
            });
            let sum =
                |row: usize| Row(std::array::from_fn(|unit| parts.iter().map(|part| part[row][unit]).sum()));
            self.optimiser.step(&mut self.weights, &Vec::from_iter((0..LAYOUT.rows).map(sum)), rate);
        }
    }
}

fn analysis([width, height]: [u32; 2], weights: &Weights, keeps_lemmas: bool) -> Analysis {
    let techniques = Techniques { patterns: keeps_lemmas, ..Techniques::all(true) };
    let board = Board::named(&format!("hex:{width}x{height}")).expect("the size is allowed");
    let empty = Position::new(board, Rules::default()).expect("Hex has the usual rules");
    StaticAnalysis::new(&CellMap::of(&empty), &empty, Some(weights.clone()), techniques)
}

/// The samples of one game, and of the solving of one of its positions.
fn game(weights: &Weights, sides: &[u32], rng: &mut Rng) -> Vec<Sample> {
    let size = [sides[rng.usize(..sides.len())]; 2];
    let [mut playing, mut solving, mut plain] =
        [true, true, false].map(|learns| analysis(size, weights, learns));
    let game = self_play::play(size, &mut playing, rng);
    [game.samples, solving::solve(size, &game.stages, &mut solving, &mut plain, rng)].concat()
}

/// The lessons of samples of one size.
fn lessons(weights: &Weights, samples: &[Sample]) -> Vec<Lesson> {
    let mut analysis = analysis(samples[0].size, weights, false);
    samples.iter().filter_map(|sample| Lesson::of(sample, &mut analysis)).collect()
}

fn losses(weights: &[Row], lessons: &[Lesson]) -> Losses {
    let (mut losses, mut pass) = (Losses::default(), Pass::default());
    for lesson in lessons {
        pass.forward(weights, &lesson.features(false));
        losses += lesson.examine(weights, &mut pass);
    }
    losses
}

/// The result of each job, in order, worked out on all cores.
fn in_parallel<T: Sync, R: Send>(jobs: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let take = || Some(next.fetch_add(1, Relaxed)).and_then(|index| Some((index, work(jobs.get(index)?))));
    let mut results: Vec<(usize, R)> = thread::scope(|scope| {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let threads: Vec<_> =
            (0..cores).map(|_| scope.spawn(|| Vec::from_iter(std::iter::from_fn(take)))).collect();
        threads
            .into_iter()
            .flat_map(|thread| thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
            .collect()
    });
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
