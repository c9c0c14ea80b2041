//! Proof patterns, a form of nogood learning: a win that was proved in one part of the tree holds wherever its
//! carrier has been left alone, so it refutes many turns before they are tried. Each subgame scans the patterns of
//! the two plies above it once. Patterns use the root's numbers for items.

use std::rc::Rc;

use super::memory::heap_bytes;
use super::proof::ProofStep;
use crate::base::{Set, with_avx2};

/// A subgame keeps at most this many patterns. The newest are the most useful.
const MOST_KEPT: usize = 8192;

/// A side that has the `needs` wins on the pattern's carrier, which includes them, even if its opponent starts.
#[derive(Clone, Copy, Debug)]
pub struct Pattern<const W: usize> {
    pub needs: Set<W>,
    /// In a response game, a turn that takes more items than this gives the opponent too many moves.
    pub longest_turn: u32,
    /// The leaves in its proof.
    pub size: f32,
}

/// The patterns of one subgame's mover that the opponent has not spoilt.
#[derive(Debug, Default)]
pub struct Patterns<const W: usize> {
    list: Vec<Pattern<W>>,
    /// These stand apart, as most patterns are passed over for their carriers alone.
    carriers: Vec<Set<W>>,
    /// If a proof is kept, each pattern's lemma and the images of its items.
    pub lemmas: Vec<Rc<ProofStep>>,
    /// How many came from the subgame a round earlier. They are fetched only when needed.
    inherited: Option<usize>,
}

impl<const W: usize> Patterns<W> {
    pub fn clear(&mut self) {
        self.list.clear();
        self.carriers.clear();
        self.lemmas.clear();
        self.inherited = None;
    }

    pub fn list(&self) -> &[Pattern<W>] {
        &self.list
    }

    #[inline(always)]
    pub fn push(&mut self, carrier: Set<W>, pattern: Pattern<W>, lemma: Option<Rc<ProofStep>>) {
        debug_assert!(pattern.needs.is_subset(carrier));
        self.carriers.push(carrier);
        self.list.push(pattern);
        self.lemmas.extend(lemma);
    }

    /// Visits the patterns from `start` on whose carriers have lost no item, with their places. Testing many at a
    /// time spares the processor a branch that it could not foresee.
    #[inline(always)]
    pub fn each_whole(&self, start: usize, lost: Set<W>, mut visit: impl FnMut(usize, Set<W>, &Pattern<W>)) {
        for (start, chunk) in (start..).step_by(64).zip(self.carriers[start..].chunks(64)) {
            let mut whole = 0;
            for (index, carrier) in chunk.iter().enumerate() {
                whole |= u64::from(!carrier.meets(lost)) << index;
            }
            for index in Set::<1>::from_words([whole]) {
                visit(start + index, chunk[index], &self.list[start + index]);
            }
        }
    }

    /// Gets ready for the subgame after a turn to be searched. Patterns may change places, so no subgame below may be at work.
    pub fn prepare(&mut self, earlier: &Patterns<W>, lost: Set<W>) {
        if self.inherited.is_none() {
            with_avx2!(earlier.each_whole(0, lost, |index, carrier, &pattern| self.push(
                carrier,
                pattern,
                earlier.lemmas.get(index).cloned()
            )));
            self.inherited = Some(self.list.len());
        }
        if self.list.len() > MOST_KEPT {
            self.keep_newest(MOST_KEPT / 2);
        }
    }

    /// Evicts the older half, and frees its memory.
    pub fn halve(&mut self) {
        self.keep_newest(self.list.len() / 2);
        self.list.shrink_to_fit();
        self.carriers.shrink_to_fit();
        self.lemmas.shrink_to_fit();
    }

    fn keep_newest(&mut self, count: usize) {
        let dropped = self.list.len() - count;
        self.list.drain(..dropped);
        self.carriers.drain(..dropped);
        self.lemmas.drain(..dropped.min(self.lemmas.len()));
        self.inherited = self.inherited.map(|inherited| inherited.saturating_sub(dropped));
    }

    /// Hands the new patterns to the subgame a round earlier.
    pub fn hand_back(&mut self, earlier: &mut Patterns<W>) {
        let inherited = self.inherited.unwrap_or(0);
        earlier.list.extend(self.list.drain(inherited..));
        earlier.carriers.extend(self.carriers.drain(inherited..));
        earlier.lemmas.extend(self.lemmas.drain(inherited.min(self.lemmas.len())..));
    }

    pub fn bytes(&self) -> usize {
        let lemma = self.lemmas.last().map_or(0, |lemma| lemma.bytes());
        heap_bytes(&self.list)
            + heap_bytes(&self.carriers)
            + heap_bytes(&self.lemmas)
            + self.lemmas.len() * lemma
    }
}
