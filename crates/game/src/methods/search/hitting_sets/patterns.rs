//! Proof patterns, a form of nogood learning: a win that was proved in one part of the tree holds wherever its
//! carrier has been left alone, so it refutes many turns before they are tried. Each subgame scans the patterns of
//! the two plies above it once. Patterns use the root's numbers for items.

use std::rc::Rc;

use super::memory::heap_bytes;
use super::proof::ProofStep;
use crate::base::Set;

/// A subgame keeps at most this many patterns. The newest are the most useful.
const MOST_KEPT: usize = 8192;

/// A side that has the `needs` wins on the `carrier`, even if its opponent starts.
#[derive(Clone, Debug)]
pub struct Pattern<const W: usize> {
    /// It includes the needs.
    pub carrier: Set<W>,
    pub needs: Set<W>,
    /// In a response game, a turn that takes more items than this gives the opponent too many moves.
    pub longest_turn: usize,
    /// If a proof is kept, the lemma and the images of its items.
    pub lemma: Option<Rc<ProofStep>>,
}

/// The patterns of one subgame's mover that the opponent has not spoilt.
#[derive(Debug, Default)]
pub struct Patterns<const W: usize> {
    list: Vec<Pattern<W>>,
    /// How many came from the subgame a round earlier. They are fetched only when needed.
    inherited: Option<usize>,
}

impl<const W: usize> Patterns<W> {
    pub fn clear(&mut self) {
        self.list.clear();
        self.inherited = None;
    }

    pub fn list(&self) -> &[Pattern<W>] {
        &self.list
    }

    pub fn push(&mut self, pattern: Pattern<W>) {
        debug_assert!(pattern.needs.is_subset(pattern.carrier));
        self.list.push(pattern);
    }

    /// Gets ready for a turn to be tried. Patterns may change places, so no subgame below may be at work.
    pub fn prepare(&mut self, earlier: &Patterns<W>, lost: Set<W>) {
        self.inherited.get_or_insert_with(|| {
            let is_whole = |pattern: &Pattern<W>| !pattern.carrier.meets(lost);
            each_where(&earlier.list, is_whole, |_, pattern| self.list.push(pattern.clone()));
            self.list.len()
        });
        if self.list.len() > MOST_KEPT {
            self.keep_newest(MOST_KEPT / 2);
        }
    }

    /// Evicts the older half, and frees its memory.
    pub fn halve(&mut self) {
        self.keep_newest(self.list.len() / 2);
        self.list.shrink_to_fit();
    }

    fn keep_newest(&mut self, count: usize) {
        let dropped = self.list.len() - count;
        self.list.drain(..dropped);
        self.inherited = self.inherited.map(|inherited| inherited.saturating_sub(dropped));
    }

    /// Hands the new patterns to the subgame a round earlier.
    pub fn hand_back(&mut self, earlier: &mut Patterns<W>) {
        earlier.list.extend(self.list.drain(self.inherited.unwrap_or(0)..));
    }

    pub fn bytes(&self) -> usize {
        let lemma = self.list.last().and_then(|pattern| pattern.lemma.as_deref()).map_or(0, ProofStep::bytes);
        heap_bytes(&self.list) + self.list.len() * lemma
    }
}

/// Visits the patterns that pass a test, with their places. Testing many at a time spares the processor
/// a branch that it could not foresee.
pub fn each_where<const W: usize>(
    patterns: &[Pattern<W>],
    passes: impl Fn(&Pattern<W>) -> bool,
    mut visit: impl FnMut(usize, &Pattern<W>),
) {
    for (start, chunk) in (0..).step_by(64).zip(patterns.chunks(64)) {
        let mut passed =
            chunk.iter().rev().fold(0, |bits: u64, pattern| bits << 1 | u64::from(passes(pattern)));
        while passed != 0 {
            let index = passed.trailing_zeros() as usize;
            visit(start + index, &chunk[index]);
            passed &= passed - 1;
        }
    }
}
