//! Games of the network against itself. The root's moves are drawn by Gumbel noise and sequential halving
//! (Danihelka and others, 2022), which improves on the policy even with few simulations.

use std::ops::ControlFlow::{Break, Continue};

use fastrand::Rng;
use libm::{expf, logf};

use super::sample::Sample;
use super::{Analysis, WORDS};
use crate::base::Set;
use crate::methods::search::proof_numbers::analysis::OrSettled;
use crate::methods::search::proof_numbers::cells::Stones;
use crate::methods::search::proof_numbers::dfpn::Dfpn;
use crate::methods::search::proof_numbers::node::{Branch, SearchNode};
use crate::methods::search::proof_numbers::puct::{TreeSearch, spread};
use crate::methods::search::{SearchControl, SearchLimits};
use crate::model::Side;

type Node = SearchNode<WORDS>;

/// For each round of halving, the moves that are left and the simulations that each is brought to.
const HALVING: [(usize, u32); 4] = [(12, 1), (6, 2), (3, 5), (2, 10)];
/// How much a move's value adds to the logarithm of its prior.
const VALUE_SCALE: f32 = 8.0;
/// A position's target is so much the next one's, and for the rest the value that its own search found: TD(λ).
const LAMBDA: f32 = 0.8;
/// The share of the later moves that are random, so that the network sees what careless players leave.
const RANDOM_SHARE: f32 = 0.02;

/// A position of a game, with the lesser of its first proof numbers.
pub struct Stage {
    pub stones: Stones<WORDS>,
    pub mover: Side,
    pub effort: f32,
}

pub struct SelfPlay {
    pub samples: Vec<Sample>,
    pub stages: Vec<Stage>,
}

/// Plays from the empty board until the game is settled.
pub fn play(size: [u32; 2], analysis: &mut Analysis, rng: &mut Rng) -> SelfPlay {
    let control = SearchControl::new(SearchLimits::default(), false);
    analysis.templates.0.iter_mut().for_each(|templates| templates.keep_within(usize::MAX));
    let mut search = TreeSearch { dfpn: Dfpn::new(analysis, &control, 1), helpers: &mut [] };
    let empty = Stones { free: Set::below((size[0] * size[1]) as usize), ..Stones::default() };
    let (mut step, mut mover) = (search.dfpn.analyse(empty, Side::Maker, None), Side::Maker);
    let (mut game, mut values) = (SelfPlay { samples: Vec::new(), stages: Vec::new() }, Vec::new());
    let opening = [0, 1, 1, 1, 1, 1, 2, 2, 2, 3][rng.usize(..10)];
    let winner = loop {
        let mut root = match step {
            Continue(root) => root,
            Break(win) => break win.winner,
        };
        let (mut sample, numbers) = (Sample::of(size, &root.stones, mover), root.numbers());
        game.stages.push(Stage { stones: root.stones, mover, effort: numbers.proof.min(numbers.disproof) });
        let is_random = game.stages.len() <= opening || rng.f32() < RANDOM_SHARE;
        let cell = if is_random {
            values.push(None);
            random_move(&mut search, &root, rng)
        } else {
            match choose(&mut search, &mut root, rng) {
                Continue(cell) => {
                    sample.policy = improved_policy(&root);
                    values.push(root.branch(cell).map(|branch| branch.value));
                    cell
                }
                Break(win) => {
                    sample.policy.extend(win.lemma.threat(root.stones.free).key.map(|key| (key as u16, 1.0)));
                    values.push(Some(if win.winner == mover { 1.0 } else { -1.0 }));
                    game.samples.push(sample);
                    break win.winner;
                }
            }
        };
        game.samples.push(sample);
        let (stones, child) = (
            root.stones.with(mover, Set::of(cell)),
            root.branch(cell).and_then(|branch| branch.child.take()),
        );
        mover = mover.opponent();
        step = child.map_or_else(|| search.dfpn.analyse(stones, mover, None), |child| Continue(*child));
    };
    // Maker's value of what follows. A random move says nothing of the position before it.
    let mut later = Some(if winner == Side::Maker { 1.0 } else { -1.0 });
    for (sample, value) in game.samples.iter_mut().zip(values).rev() {
        let sign = if sample.is_makers_turn { 1.0 } else { -1.0 };
        later = value.map(|value| sign * value).map(|own| own + LAMBDA * (later.unwrap_or(own) - own));
        sample.win_rate = later.map(|value| (1.0 + sign * value) / 2.0);
    }
    game.samples.retain(|sample| sample.win_rate.is_some());
    game
}

/// Of a few random moves, the one that leaves the game most even.
fn random_move(search: &mut TreeSearch<WORDS>, root: &Node, rng: &mut Rng) -> usize {
    let (free, mover) = (root.stones.free.list(), root.mover);
    let cells: Vec<usize> = (0..rng.usize(1..=4)).map(|_| free[rng.usize(..free.len())].into()).collect();
    let mut lead = |cell: usize| {
        let after = search.dfpn.analyse(root.stones.with(mover, Set::of(cell)), mover.opponent(), None);
        (after.continue_value().map_or(1.0, |node| node.estimate.abs()), cell)
    };
    cells.into_iter().map(&mut lead).min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, cell)| cell)
}

/// The logarithm of a move's chance in the improved policy, up to a constant.
fn improved(branch: &Branch<WORDS>, mean: f32) -> f32 {
    let gain = if branch.visits > 0 { (branch.value - mean) / spread(mean) } else { 0.0 };
    logf(branch.prior) + VALUE_SCALE * gain
}

/// What an untried move is taken to be worth: the mean of the tried ones, by their priors.
fn mean_value(root: &Node) -> f32 {
    let tried = || root.branches.iter().filter(|branch| branch.visits > 0);
    let total: f32 = tried().map(|branch| branch.prior).sum();
    if total > 0.0 {
        tried().map(|branch| branch.prior * branch.value).sum::<f32>() / total
    } else {
        root.estimate
    }
}

fn choose(search: &mut TreeSearch<WORDS>, root: &mut Node, rng: &mut Rng) -> OrSettled<usize, WORDS> {
    let noise: Vec<f32> = (0..64 * WORDS).map(|_| -logf(-logf(rng.f32().max(1e-9)))).collect();
    // The best moves that are still open, those in `left` first.
    let best = |root: &Node, left: Set<WORDS>, count: usize| -> Vec<usize> {
        let (branches, mean) = (root.open_branches(), mean_value(root));
        let mut ranked: Vec<_> =
            branches.map(|(_, branch)| (noise[branch.cell] + improved(branch, mean), branch.cell)).collect();
        ranked.sort_by(|a, b| left.has(b.1).cmp(&left.has(a.1)).then(b.0.total_cmp(&a.0)));
        ranked.into_iter().take(count).map(|(_, cell)| cell).collect()
    };
    let mut left = Set::EMPTY;
    for (count, visits) in HALVING {
        left = best(root, left, count).into_iter().collect();
        for cell in left {
            while root.branch(cell).is_some_and(|branch| branch.visits < visits) {
                search.simulate_within(root, Set::of(cell))?;
            }
        }
    }
    loop {
        let cell = best(root, left, 1)[0];
        if root.branch(cell).is_some_and(|branch| branch.visits > 0) {
            return Continue(cell);
        }
        search.simulate_within(root, Set::of(cell))?;
    }
}

fn improved_policy(root: &Node) -> Vec<(u16, f32)> {
    let mean = mean_value(root);
    let logits = root.open_branches().map(|(_, branch)| (branch.cell as u16, improved(branch, mean)));
    let top = logits.clone().map(|(_, logit)| logit).fold(f32::NEG_INFINITY, f32::max);
    logits.map(|(cell, logit)| (cell, expf(logit - top))).filter(|&(_, chance)| chance > 1e-3).collect()
}
