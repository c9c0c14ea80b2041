//! Depth-first proof-number search (df-pn) with the 1 + ε trick, on a tree: it follows the move that looks
//! cheapest to settle until its numbers pass a bound. Lemmas stand in for a transposition table. Time is
//! exponential, and the tree is pruned to fit the memory limit. Each level of the recursion fills a cell.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::Ordering::Relaxed;

use super::analysis::{OrSettled, Settled, StaticAnalysis};
use super::cells::Stones;
use super::node::{Branch, ProofNumbers, SearchNode};
use crate::base::Set;
use crate::methods::search::{Halt, SearchControl};
use crate::model::Side;

const UNBOUNDED: ProofNumbers = ProofNumbers { proof: f32::INFINITY, disproof: f32::INFINITY };
/// A branch is searched until it looks this many times as dear as the next best, to save switching.
const ONE_PLUS_EPSILON: f32 = 1.3;
/// With more lemmas than this for a side, looking through them costs more than they save.
const MOST_LEMMAS: usize = 1 << 17;
/// A search that has had to prune one tree this often may be going round in circles.
/// Unit tests allow fewer, so that their small games get there too.
const MOST_PRUNINGS: u32 = if cfg!(test) { 2 } else { 200 };

/// The branch that is cheapest to prove a win with, and the numbers of its node.
struct Selection {
    index: usize,
    numbers: ProofNumbers,
    /// The effort to win with the next best branch.
    runner_up: f32,
    /// How much the branch's numbers count in the node's.
    weight: ProofNumbers,
}

/// A win takes one move, and an unlikely one counts as dearer. A loss takes all moves, but the unlikely ones count
/// less, since the threats that refute the others mostly dispose of them. The best move's `prior` is 1.
fn weight(prior: f32) -> ProofNumbers {
    ProofNumbers { proof: 1.0 / prior.sqrt(), disproof: prior.sqrt().sqrt() }
}

impl<const W: usize> SearchNode<W> {
    pub fn numbers(&self) -> ProofNumbers {
        self.select().numbers
    }

    /// Gives new branches such numbers that the node has these.
    pub fn share_out(&mut self, numbers: ProofNumbers) {
        let moves = self.numbers().disproof;
        let each = ProofNumbers { proof: numbers.disproof / moves, disproof: numbers.proof };
        self.branches.iter_mut().for_each(|branch| branch.numbers = each);
    }

    fn select(&self) -> Selection {
        let top = self.branches[0].prior;
        let numbers = ProofNumbers { disproof: 0.0, ..UNBOUNDED };
        let mut selection = Selection { index: 0, numbers, runner_up: f32::INFINITY, weight: UNBOUNDED };
        for (index, branch) in self.open_branches() {
            let weight = weight(branch.prior / top);
            let proof = branch.numbers.disproof * weight.proof;
            selection.numbers.disproof += branch.numbers.proof * weight.disproof;
            selection.runner_up = selection.runner_up.min(proof.max(selection.numbers.proof));
            if proof < selection.numbers.proof {
                (selection.index, selection.numbers.proof, selection.weight) = (index, proof, weight);
            }
        }
        selection
    }
}

/// A search that was given up, with the move that looked best.
pub struct Unsettled {
    pub halt: Halt,
    pub cell: usize,
}

/// One or more searches within one memory limit.
pub struct Dfpn<'a, const W: usize> {
    pub analysis: &'a mut StaticAnalysis<W>,
    control: &'a SearchControl,
    /// What one position costs, for `Progress`.
    cost: u64,
    pub positions: u64,
    /// The count of positions at which the search returns to its root, to see to its memory.
    pause_at: u64,
    is_stopped: bool,
    tree_bytes: usize,
    /// Memory that counts toward the same limit and cannot be evicted.
    pub reserved: usize,
    /// The search is not stopped before it has had so many positions.
    pub least_positions: u64,
    /// For training, the nodes that have been settled.
    #[cfg(any(test, feature = "training"))]
    pub record: Option<super::record::Record<W>>,
}

impl<'a, const W: usize> Dfpn<'a, W> {
    pub fn new(analysis: &'a mut StaticAnalysis<W>, control: &'a SearchControl, cost: u64) -> Self {
        Dfpn {
            analysis,
            control,
            cost,
            positions: 0,
            pause_at: 0,
            is_stopped: false,
            tree_bytes: 0,
            reserved: 0,
            least_positions: 0,
            #[cfg(any(test, feature = "training"))]
            record: None,
        }
    }

    /// Searches best first while the tree fits. Where it keeps outgrowing the memory, the search settles one
    /// move at a time, depth first, with all the memory for each. So it always gets on.
    pub fn solve(&mut self, stones: Stones<W>, mover: Side) -> Result<Settled<W>, Unsettled> {
        // The threats that are known here, and the result of the move that was last settled on its own.
        let (mut threats, mut result, mut work) = (Vec::new(), None, 0);
        loop {
            let mut root = match self.resume(stones, mover, &threats, result, work) {
                Break(win) => return Ok(win),
                Continue(root) => root,
            };
            if let Some(win) = self.best_first(&mut root)? {
                return Ok(win);
            }
            let cell = root.most_searched();
            let after = root.stones.with(mover, Set::of(cell));
            (threats, work) = (std::mem::take(&mut root.threats), root.work);
            drop(root);
            let (bytes, before) = (threats.capacity() * size_of::<Set<W>>(), self.positions);
            self.reserved += bytes;
            let reply = self.solve(after, mover.opponent());
            self.reserved -= bytes;
            result = Some(reply.map_err(|Unsettled { halt, .. }| Unsettled { halt, cell })?);
            work += self.positions - before;
        }
    }

    /// Makes the root of a new tree, from what is left of the last one for this position.
    fn resume(
        &mut self,
        stones: Stones<W>,
        mover: Side,
        threats: &[Set<W>],
        result: Option<Settled<W>>,
        work: u64,
    ) -> OrSettled<SearchNode<W>, W> {
        let mut root = SearchNode { work, ..self.analyse(stones, mover, None)? };
        threats.iter().for_each(|&threat| root.face(threat));
        if let Some(win) = result {
            self.analysis.absorb(&mut root, win)?;
        }
        Continue(root)
    }

    /// Searches until the root is settled, or its tree has been pruned too often.
    fn best_first(&mut self, root: &mut SearchNode<W>) -> Result<Option<Settled<W>>, Unsettled> {
        let mut prunings = 0;
        while let Some(room) = self.pause(root, &mut prunings)? {
            // Pauses grow with the tree, so that measuring it takes a fixed share of the time.
            if let Break(win) = self.search_for(root, room.min(1000 + root.work / 4)) {
                return Ok(Some(win));
            }
        }
        Ok(None)
    }

    /// Sees to the memory, and says how many more positions surely fit, unless the tree has been pruned too often.
    pub fn pause(&mut self, root: &mut SearchNode<W>, prunings: &mut u32) -> Result<Option<u64>, Unsettled> {
        if *prunings >= MOST_PRUNINGS {
            return Ok(None);
        }
        let room = self.make_room(root, prunings);
        let halt = self.halt().or((room == 0).then_some(Halt::OutOfMemory));
        halt.map_or(Ok(Some(room)), |halt| Err(Unsettled { halt, cell: root.most_searched() }))
    }

    /// Searches at most so many more positions.
    pub fn search_for(&mut self, root: &mut SearchNode<W>, positions: u64) -> OrSettled<(), W> {
        self.pause_at = self.positions + positions;
        self.visit(root, None, UNBOUNDED).map_continue(drop)
    }

    /// Why the search cannot go on, if so.
    pub fn halt(&self) -> Option<Halt> {
        let is_full = self.reserved > self.control.limits.bytes;
        self.is_stopped.then_some(Halt::Stopped).or(is_full.then_some(Halt::OutOfMemory))
    }

    /// Evicts what was cheapest to learn until the rest fits, and says how many more positions surely fit.
    fn make_room(&mut self, root: &mut SearchNode<W>, prunings: &mut u32) -> u64 {
        let bytes = self.control.limits.bytes.saturating_sub(self.reserved);
        let lemma_bytes = self.analysis.lemmas[Side::Maker].bytes_each();
        // A quarter for each side's lemmas and templates, and half for the tree. Each node yields at most one lemma.
        let (most_lemmas, node_bytes) =
            (MOST_LEMMAS.min(bytes / 16 * 3 / lemma_bytes), root.most_bytes_each());
        self.analysis.templates.0.iter_mut().for_each(|templates| templates.keep_within(bytes / 16));
        for lemmas in &mut self.analysis.lemmas.0 {
            while lemmas.len() > most_lemmas / 4 * 3 {
                lemmas.halve();
                root.reset_seen();
            }
        }
        self.tree_bytes = root.bytes();
        *prunings += u32::from(self.tree_bytes > bytes / 8 * 3);
        let mut least_work = 1;
        while self.tree_bytes > bytes / 8 * 3 && least_work <= root.work {
            least_work *= 2;
            root.prune(least_work);
            self.tree_bytes = root.bytes();
        }
        ((bytes / 2).saturating_sub(self.tree_bytes) / node_bytes).min(most_lemmas / 4) as u64
    }

    pub fn analyse(
        &mut self,
        stones: Stones<W>,
        mover: Side,
        last: Option<usize>,
    ) -> OrSettled<SearchNode<W>, W> {
        self.count();
        self.analysis.analyse(stones, mover, last)
    }

    /// Counts a position, and asks whether to stop after it.
    pub fn count(&mut self) {
        let bytes = self.reserved + self.tree_bytes + self.analysis.learned_bytes();
        self.positions += 1;
        self.control.positions.fetch_add(1, Relaxed);
        self.is_stopped |=
            self.positions >= self.least_positions && self.control.should_stop(bytes, self.cost);
    }

    /// Searches until the node is settled, or one of its numbers reaches its bound.
    fn visit(
        &mut self,
        node: &mut SearchNode<W>,
        last: Option<usize>,
        bounds: ProofNumbers,
    ) -> OrSettled<ProofNumbers, W> {
        let step = self.try_moves(node, bounds);
        #[cfg(any(test, feature = "training"))]
        if let (Some(record), Break(win)) = (&mut self.record, step) {
            record.settle(node, last, win);
        }
        if let Some(key) = step.break_value().and_then(|win| win.lemma.threat(node.stones.free).key) {
            self.analysis.evaluator.reward(node.mover, last, key);
        }
        step
    }

    fn try_moves(&mut self, node: &mut SearchNode<W>, bounds: ProofNumbers) -> OrSettled<ProofNumbers, W> {
        let start = self.positions;
        loop {
            self.analysis.recall(node)?;
            let Selection { index, numbers, runner_up, weight } = node.select();
            // Each visit analyses something, so that rounding cannot stall the search.
            let is_bounded = self.positions > start
                && (numbers.proof >= bounds.proof || numbers.disproof >= bounds.disproof);
            if is_bounded || self.is_stopped || self.positions >= self.pause_at {
                return Continue(numbers);
            }
            let before = self.positions;
            let Branch { cell, numbers: known, child, .. } = &mut node.branches[index];
            let step = match child {
                Some(child) => {
                    let proof = known.proof + (bounds.disproof - numbers.disproof) / weight.disproof;
                    let disproof = bounds.proof.min(runner_up * ONE_PLUS_EPSILON) / weight.proof;
                    self.visit(child, Some(*cell), ProofNumbers { proof, disproof })
                }
                None => {
                    let stones = node.stones.with(node.mover, Set::of(*cell));
                    let step = self.analyse(stones, node.mover.opponent(), Some(*cell));
                    step.map_continue(|fresh| child.insert(Box::new(fresh)).numbers())
                }
            };
            node.work += self.positions - before;
            match step {
                Continue(numbers) => *known = numbers,
                Break(win) => self.analysis.absorb(node, win)?,
            }
        }
    }
}
