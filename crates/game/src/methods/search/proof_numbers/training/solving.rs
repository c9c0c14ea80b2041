//! Samples from the solver: who wins, by which move, and what it took to prove.

use std::ops::ControlFlow::{Break, Continue};

use fastrand::Rng;

use super::sample::Sample;
use super::self_play::Stage;
use super::{Analysis, WORDS};
use crate::base::Set;
use crate::methods::search::proof_numbers::dfpn::Dfpn;
use crate::methods::search::proof_numbers::record::{Record, Solved};
use crate::methods::search::{SearchControl, SearchLimits};
use crate::model::Side;

/// The work that a position is chosen for lies between these. Ten times the work is ten times as rare.
const LEAST_WORK: f32 = 150.0;
const MOST_WORK: f32 = 10_000.0;
/// The solver gives up after so many times that work.
const PATIENCE: f32 = 3.0;
/// A node that took this much work is always a sample. Lesser ones are many, and are drawn by their work.
const SURE_WORK: u64 = 25;
/// In a won position, so many of the policy's moves are compared with the one that the solver found.
const RIVALS: usize = 5;

/// Solves the first position of a game that looks easy enough. The `plain` analysis keeps no lemmas.
pub fn solve(
    size: [u32; 2],
    stages: &[Stage],
    analysis: &mut Analysis,
    plain: &mut Analysis,
    rng: &mut Rng,
) -> Vec<Sample> {
    let work = (LEAST_WORK / rng.f32()).min(MOST_WORK);
    let Some(stage) = stages.iter().find(|stage| stage.effort < work).or(stages.last()) else {
        return Vec::new();
    };
    let positions = (PATIENCE * work) as u64;
    let control = SearchControl::new(SearchLimits { positions, ..SearchLimits::default() }, false);
    let mut dfpn = Dfpn::new(analysis, &control, 1);
    dfpn.record = Some(Record::default());
    let mut samples = Vec::new();
    if dfpn.solve(stage.stones, stage.mover).is_err() {
        // The true work is unknown, but more than was spent.
        samples
            .push(Sample { work: [Some(3 * positions); 2], ..Sample::of(size, &stage.stones, stage.mover) });
    }
    let record = dfpn.record.unwrap_or_default().0;
    for (index, solved) in record.iter().enumerate().filter(|(_, solved)| rng.u64(..SURE_WORK) < solved.work)
    {
        let (mut sample, is_won) =
            (Sample::of(size, &solved.stones, solved.mover), solved.winner == solved.mover);
        sample.win_rate = Some(is_won.into());
        sample.work[usize::from(!is_won)] = Some(solved.work);
        sample.policy = match solved.key {
            Some(key) => short_wins(solved, key, plain),
            None if is_won => Vec::new(),
            None => defences(solved, &record[..index]),
        };
        samples.push(sample);
    }
    samples
}

/// The winning move, and its rivals as far as their proofs look shorter. Without them the policy would only learn
/// the wins that it finds already.
fn short_wins(won: &Solved<WORDS>, key: usize, plain: &mut Analysis) -> Vec<(u16, f32)> {
    let node = plain.analyse(won.stones, won.mover, None).continue_value();
    let rivals =
        node.iter().flat_map(|node| &node.branches).map(|branch| branch.cell).filter(|&cell| cell != key);
    let weigh = |cell: usize| {
        let weight =
            match plain.analyse(won.stones.with(won.mover, Set::of(cell)), won.mover.opponent(), None) {
                Break(win) => f32::from(win.winner == won.mover),
                Continue(after) => (1.0 + after.numbers().disproof).powi(-2),
            };
        (cell as u16, if cell == key { 2.0 * weight } else { weight })
    };
    rivals.take(RIVALS).chain([key]).map(weigh).collect()
}

/// The moves of a lost node, each weighted by the work that its refutation took.
fn defences(lost: &Solved<WORDS>, earlier: &[Solved<WORDS>]) -> Vec<(u16, f32)> {
    let played = |solved: &Solved<WORDS>, side: Side| solved.stones.held[side] - solved.stones.captured;
    let defence = |child: &Solved<WORDS>| {
        let cell = child.last.filter(|_| played(child, lost.winner) == played(lost, lost.winner))?;
        let gained = played(child, lost.mover) ^ played(lost, lost.mover);
        (gained.has(cell) && gained.has_at_most_one()).then_some((cell as u16, child.work as f32))
    };
    earlier.iter().filter_map(defence).collect()
}
