//! Monte Carlo tree search by the PUCT rule, with the model's value in place of playouts. It shares its tree and
//! its lemmas with df-pn, so refuted moves vanish from both, and it hands over once a proof looks within reach.
//! A simulation costs one position.

use std::ops::ControlFlow::{Break, Continue};
use std::{panic, thread};

use super::analysis::{OrSettled, Settled, StaticAnalysis};
use super::cells::Stones;
use super::dfpn::{Dfpn, Unsettled};
use super::node::{Branch, SearchNode};
use crate::base::Set;
use crate::model::Side;

/// The weight of a prior against a value.
const EXPLORATION: f32 = 1.1;
/// How much worse than its node an untried move is taken to be, once the likely moves have been tried.
const UNTRIED_LOSS: f32 = 0.3;
/// Df-pn takes over while the root's lesser proof number is below so many times the positions so far.
const REACH: f32 = 4.0;
/// Even then, it has at most so many positions for each simulation.
const SOLVERS_SHARE: u64 = 3;
/// With several threads, each takes so many positions at a time.
const BATCH: usize = 8;

/// A position to be analysed, at the end of a path from the root.
struct Leaf<const W: usize> {
    path: Vec<usize>,
    stones: Stones<W>,
    mover: Side,
}

impl<const W: usize> Leaf<W> {
    fn analyse(&self, analysis: &mut StaticAnalysis<W>) -> OrSettled<SearchNode<W>, W> {
        analysis.analyse(self.stones, self.mover, self.path.last().copied())
    }
}

/// How far the values of a node's moves are expected to differ. They crowd together near a sure result.
pub fn spread(value: f32) -> f32 {
    (1.0 - value * value).max(0.0).sqrt() + 0.1
}

impl<const W: usize> SearchNode<W> {
    /// The simulations that are not refuted, with the node's own, and their mean value for the mover.
    pub fn tally(&self) -> (u32, f32) {
        let add = |(visits, total), branch: &Branch<W>| {
            (visits + branch.visits, total + branch.visits as f32 * branch.value)
        };
        let (visits, total) = self.branches.iter().fold((1, self.estimate), add);
        (visits, total / visits as f32)
    }

    /// The branch for the next simulation. One that is under way counts as a loss.
    fn most_promising(&self) -> usize {
        let (branches, (visits, value)) = (self.open_branches(), self.tally());
        let (mut all, mut tried) = (0.0, 0.0);
        for (_, branch) in branches.clone() {
            all += branch.prior;
            tried += branch.prior * f32::from(branch.visits > 0);
        }
        let untried = value - UNTRIED_LOSS * spread(value) * (tried / all).sqrt();
        let exploration = EXPLORATION * spread(value) * (visits as f32).sqrt() / all;
        let mut best = (0, f32::NEG_INFINITY);
        for (index, branch) in branches {
            let (visits, pending) = (branch.visits as f32, branch.pending as f32);
            let value = match branch.visits + branch.pending {
                0 => untried,
                _ => (visits * branch.value - pending) / (visits + pending),
            };
            let score = value + exploration * branch.prior / (1.0 + visits + pending);
            if score > best.1 {
                best = (index, score);
            }
        }
        best.0
    }
}

pub struct TreeSearch<'a, const W: usize> {
    pub dfpn: Dfpn<'a, W>,
    /// An analysis without lemmas for each further thread.
    pub helpers: &'a mut [StaticAnalysis<W>],
}

impl<const W: usize> TreeSearch<'_, W> {
    /// Searches until the root is settled, or its tree has been pruned too often.
    pub fn search(&mut self, root: &mut SearchNode<W>) -> Result<Option<Settled<W>>, Unsettled> {
        let (mut prunings, mut solvers) = (0, 0);
        while let Some(room) = self.dfpn.pause(root, &mut prunings)? {
            let stretch = room.min(16 * (1 + self.helpers.len() as u64) + root.work / 8);
            let (before, numbers) = (self.dfpn.positions, root.numbers());
            let is_within_reach = numbers.proof.min(numbers.disproof) < REACH * (stretch + root.work) as f32;
            let step = if is_within_reach && solvers < SOLVERS_SHARE * (before - solvers) {
                let step = self.dfpn.search_for(root, stretch);
                solvers += self.dfpn.positions - before;
                step
            } else {
                self.simulate(root, stretch)
            };
            if let Break(win) = step {
                return Ok(Some(win));
            }
        }
        Ok(None)
    }

    /// Runs so many simulations, unless it is stopped.
    fn simulate(&mut self, root: &mut SearchNode<W>, count: u64) -> OrSettled<(), W> {
        let batch = if self.helpers.is_empty() { 1 } else { BATCH * (1 + self.helpers.len()) };
        let end = self.dfpn.positions + count;
        let has_time = |dfpn: &Dfpn<W>| dfpn.positions < end && dfpn.halt().is_none();
        while has_time(&self.dfpn) {
            // A small tree has few leaves worth having.
            let (mut leaves, batch) = (Vec::new(), batch.min(1 + root.work as usize / 4));
            while leaves.len() < batch && has_time(&self.dfpn) {
                leaves.push(self.descend(root, Set::EMPTY, &mut Vec::new())?);
                self.dfpn.count();
            }
            for (leaf, result) in leaves.iter().zip(self.analyse(&leaves)) {
                self.back_up(root, &leaf.path, result)?;
            }
        }
        Continue(())
    }

    /// Runs a simulation that begins with one of the given moves, if any of them is not refuted.
    #[cfg(any(test, feature = "training"))]
    pub fn simulate_within(&mut self, root: &mut SearchNode<W>, moves: Set<W>) -> OrSettled<(), W> {
        let leaf = self.descend(root, moves, &mut Vec::new())?;
        let result = self.dfpn.analyse(leaf.stones, leaf.mover, leaf.path.last().copied());
        self.back_up(root, &leaf.path, result)
    }

    /// Finds the next leaf, by way of a `preferred` move if there is one. On the way, new lemmas may settle nodes.
    fn descend(
        &mut self,
        node: &mut SearchNode<W>,
        preferred: Set<W>,
        path: &mut Vec<usize>,
    ) -> OrSettled<Leaf<W>, W> {
        loop {
            self.dfpn.analysis.recall(node)?;
            let index = node.branches.iter().position(|branch| preferred.has(branch.cell));
            let index = index.unwrap_or_else(|| node.most_promising());
            let Branch { cell, child, pending, .. } = &mut node.branches[index];
            path.push(*cell);
            let step = match child {
                Some(child) => self.descend(child, Set::EMPTY, path),
                None => {
                    let stones = node.stones.with(node.mover, Set::of(*cell));
                    Continue(Leaf { path: path.clone(), stones, mover: node.mover.opponent() })
                }
            };
            path.pop();
            match step {
                Continue(leaf) => {
                    *pending += 1;
                    return Continue(leaf);
                }
                Break(win) => self.dfpn.analysis.absorb(node, win)?,
            }
        }
    }

    /// Deals the leaves among the threads.
    fn analyse(&mut self, leaves: &[Leaf<W>]) -> Vec<OrSettled<SearchNode<W>, W>> {
        let mut hands = leaves.chunks(leaves.len().div_ceil(1 + self.helpers.len()));
        let analyse = |analysis: &mut StaticAnalysis<W>, hand: &[Leaf<W>]| -> Vec<_> {
            hand.iter().map(|leaf| leaf.analyse(analysis)).collect()
        };
        let own = hands.next().unwrap_or_default();
        if hands.len() == 0 {
            return analyse(self.dfpn.analysis, own);
        }
        thread::scope(|scope| {
            let helpers = hands.zip(&mut *self.helpers);
            let threads: Vec<_> =
                helpers.map(|(hand, helper)| scope.spawn(move || analyse(helper, hand))).collect();
            let mut results = analyse(self.dfpn.analysis, own);
            let theirs = threads
                .into_iter()
                .flat_map(|thread| thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
            results.extend(theirs.map(|result| result.map_break(|win| self.dfpn.analysis.learn(win, 0))));
            results
        })
    }

    /// Takes in the analysis of the leaf at the end of a path, unless one of its moves has since been refuted.
    fn back_up(
        &mut self,
        node: &mut SearchNode<W>,
        path: &[usize],
        result: OrSettled<SearchNode<W>, W>,
    ) -> OrSettled<(), W> {
        node.work += 1;
        let Some(branch) = node.branch(path[0]) else { return Continue(()) };
        branch.pending -= 1;
        let step = match (&mut branch.child, &path[1..]) {
            (child, []) => result.map_continue(|fresh| child.get_or_insert_with(|| fresh.into())),
            (Some(child), rest) => self.back_up(child, rest, result).map_continue(|()| child),
            (None, _) => unreachable!("no tree is pruned while a simulation is under way"),
        };
        match step {
            Continue(child) => {
                let (visits, value) = child.tally();
                (branch.visits, branch.value, branch.numbers) = (visits, -value, child.numbers());
                Continue(())
            }
            Break(win) => self.dfpn.analysis.absorb(node, win),
        }
    }
}
