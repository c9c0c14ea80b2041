//! The search stack: what a thread knows about the subgame at each depth, and what it evicts when memory is short.

use super::candidates::Candidates;
use super::memory::heap_bytes;
use super::patterns::Patterns;
use super::proof::{ABSENT, ProofRecord, ProofStep};
use super::subgame::{HashKey, Subgame, TurnOrder};
use super::turns::TurnGenerator;
use crate::base::{Set, with_avx2};
use crate::model::{BySide, Side};

/// A list of so few threats is kept whole. They take little memory, and rule out most turns.
/// Unit tests keep fewer, so that their small games evict threats too.
const FEWEST_THREATS: usize = if cfg!(test) { 1 } else { 32 };

#[derive(Default)]
pub struct Ply<F, const W: usize> {
    pub game: F,
    pub key: HashKey,
    pub turns: TurnGenerator<W>,
    /// The turn that is being tried, and its length.
    pub turn: Set<W>,
    pub moves: Option<usize>,
    /// The count of positions at which that turn is put aside, or all start again.
    pub deadline: u64,
    pub candidates: Candidates<W>,
    /// The logarithm of the positions that the model expects. With none, no subgame below asks it either.
    pub expected_work: Option<f32>,
    /// The subgames that were searched after its turns, and their positions.
    pub children: u64,
    pub child_work: u64,
    /// The leaves in the proofs of its threats, or of its winning turn.
    pub size: f32,
    pub threats: Vec<Set<W>>,
    /// The items of the threats that were evicted. The carrier of a loss needs them all the same.
    pub evicted: Set<W>,
    /// Turns that another thread was trying.
    pub deferred: Vec<(Set<W>, HashKey)>,
    /// If a proof is kept, one step for each threat and then one for a winning turn.
    pub steps: Vec<ProofStep>,
    step_bytes: usize,

    /// The root's number for each item. In those numbers: the subgame's items, and those of either side.
    pub roots: Vec<u16>,
    live: Set<W>,
    pub owned: BySide<Set<W>>,
    pub patterns: Patterns<W>,
    /// The opponent's patterns that one turn would complete, by carrier and place in the parent's list,
    /// and how much of that list has been read.
    within_reach: Vec<(Set<W>, usize)>,
    patterns_read: usize,
}

impl<F: Subgame<W>, const W: usize> Ply<F, W> {
    pub fn root(game: F) -> Self {
        Ply { roots: (0..game.item_count() as u16).collect(), game, ..Ply::default() }
    }

    /// Works out where the subgame lies in the root, given that `side` has just had its turn in `parent`.
    pub fn locate(&mut self, parent: &Self, side: Side) {
        self.roots.clear();
        self.roots.extend(self.game.origins().iter().map(|&origin| parent.roots[usize::from(origin)]));
        self.live = self.roots.iter().map(|&root| usize::from(root)).collect();
        self.owned = parent.owned;
        self.owned[side] |= parent.turn.mapped(&parent.roots);
        for side in Side::BOTH {
            for group in self.game.captures(side) {
                self.owned[side] |= group.mapped(&parent.roots);
            }
            debug_assert!(!self.owned[side].meets(self.live), "an owned item is out of play");
        }
    }

    pub fn start(&mut self) {
        self.threats.clear();
        (self.size, self.children, self.child_work) = (0.0, 0, 0);
        self.deferred.clear();
        self.steps.clear();
        self.patterns.clear();
        (self.evicted, self.step_bytes) = (Set::EMPTY, 0);
    }

    /// Starts on the turns of so many moves.
    pub fn start_turns(&mut self, moves: usize) {
        self.turns.start(Set::below(self.game.item_count()), moves);
        self.within_reach.clear();
        self.candidates.clear();
        (self.moves, self.patterns_read) = (Some(moves), 0);
    }

    /// Adds a threat from the opponent's `patterns`, if one of them refutes the turn.
    ///
    /// An item that nobody owns and that is not in the subgame is dead, so the opponent may count it as its own.
    pub fn refute_by(&mut self, patterns: &Patterns<W>, turn: Set<W>, order: TurnOrder) -> bool {
        let Some((carrier, index)) = with_avx2!(self.smallest_missed(patterns, turn, order)) else {
            return false;
        };
        let (lemma, patterns) = (patterns.lemmas.get(index), patterns.list());
        self.add_threat(carrier.preimage(&self.roots), patterns[index].size);
        if let Some(lemma) = lemma {
            let number = |root| self.roots.binary_search(root).map_or(ABSENT, |item| item as u16);
            let claims = patterns[index].needs.preimage(&self.roots).list();
            let images = lemma.images.iter().map(number).collect();
            self.push(ProofStep { claims, captures: Vec::new(), record: lemma.record, images });
        }
        true
    }

    /// The smallest of the patterns that the turn misses and that the opponent can complete, with its place.
    #[inline(always)]
    fn smallest_missed(
        &mut self,
        patterns: &Patterns<W>,
        turn: Set<W>,
        order: TurnOrder,
    ) -> Option<(Set<W>, usize)> {
        let (lost, live) = (self.owned[order.mover], self.live);
        patterns.each_whole(self.patterns_read, lost, |index, carrier, pattern| {
            if (pattern.needs & live).len() <= order.replies.min(pattern.longest_turn as usize) {
                self.within_reach.push((carrier & live, index));
            }
        });
        self.patterns_read = patterns.list().len();
        let (turn, mut smallest, mut least) = (turn.mapped(&self.roots), None, usize::MAX);
        for &(carrier, index) in &self.within_reach {
            let size = if carrier.meets(turn) { usize::MAX } else { carrier.len() };
            if size < least {
                (smallest, least) = (Some((carrier, index)), size);
            }
        }
        smallest
    }

    /// The mean positions of the subgames so far, with a guess for one more.
    pub fn mean_child_work(&self, guess: f32) -> f32 {
        (self.child_work as f32 + guess) / (self.children + 1) as f32
    }

    pub fn add_threat(&mut self, threat: Set<W>, size: f32) {
        self.size += size;
        self.threats.push(threat);
        self.candidates.keep_hitting(threat);
    }

    pub fn push(&mut self, step: ProofStep) {
        self.step_bytes += step.bytes();
        self.steps.push(step);
    }

    /// The items of a carrier in the order of their ranks, which is how a record numbers them.
    pub fn in_rank_order(&self, carrier: Set<W>) -> impl Iterator<Item = usize> {
        self.game.ranked().iter().map(|&item| usize::from(item)).filter(move |&item| carrier.has(item))
    }

    /// The proof of the subgame, which has just been solved.
    pub fn entry(&mut self, order: TurnOrder, winner: Side, carrier: Set<W>) -> ProofRecord {
        let items: Vec<u16> = self.in_rank_order(carrier).map(|item| item as u16).collect();
        let mut entry = ProofRecord::default();
        if winner == order.mover {
            entry.steps.extend(self.steps.pop());
        } else {
            entry.moves = order.moves;
            self.game.describe(winner, &items, &mut entry.game);
            debug_assert_eq!(self.steps.len(), self.threats.len(), "each threat has its step");
            let used =
                self.steps.drain(..).zip(&self.threats).filter(|(_, threat)| threat.is_subset(carrier));
            entry.steps.extend(used.map(|(step, _)| step));
        }
        let mut numbers = vec![0; self.game.item_count()];
        (0..).zip(items).for_each(|(number, item)| numbers[usize::from(item)] = number);
        entry.steps.iter_mut().for_each(|step| step.renumber(&numbers));
        entry
    }

    fn bytes(&self) -> usize {
        // Shrinking a carrier makes copies of the threats.
        let threats = 4 * heap_bytes(&self.threats)
            + heap_bytes(&self.within_reach)
            + heap_bytes(&self.steps)
            + self.step_bytes;
        let turns = self.turns.bytes() + self.candidates.bytes() + heap_bytes(&self.deferred);
        self.game.bytes() + heap_bytes(&self.roots) + self.patterns.bytes() + threats + turns
    }

    /// Evicts the older half of the patterns. That renumbers them, so the next ply must do the same.
    fn halve_patterns(&mut self) {
        self.patterns.halve();
        (self.within_reach, self.patterns_read) = (Vec::new(), 0);
    }

    /// Evicts the larger half of the threats, unless a proof has steps for them. Turns that they would have
    /// ruled out are then tried, but none that was tried or ruled out comes again.
    fn halve_threats(&mut self) {
        if self.steps.is_empty() && self.threats.len() > FEWEST_THREATS {
            self.threats.sort_unstable_by_key(|threat| threat.len());
            self.threats.drain(self.threats.len() / 2..).for_each(|threat| self.evicted |= threat);
        }
        self.threats.shrink_to_fit();
        self.steps.shrink_to_fit();
    }
}

pub fn stack_bytes<F: Subgame<W>, const W: usize>(plies: &Vec<Ply<F, W>>) -> usize {
    heap_bytes(plies) + plies.iter().map(Ply::bytes).sum::<usize>()
}

/// Frees what is least missed first, and leaves some of the `room` to grow into. The ply at `depth` must be
/// between two turns.
pub fn evict<F: Subgame<W>, const W: usize>(plies: &mut Vec<Ply<F, W>>, depth: usize, room: usize) {
    plies.truncate(depth + 1);
    plies[..depth].iter_mut().for_each(|ply| ply.game.free_buffers());
    // Halves a list in all plies alike, until they hold no more than `goal` or that frees nothing.
    let mut halve_until = |goal: usize, halve: fn(&mut Ply<F, W>)| {
        let mut before = usize::MAX;
        while (goal + 1..before).contains(&stack_bytes(plies)) {
            before = stack_bytes(plies);
            plies.iter_mut().for_each(halve);
        }
    };
    halve_until(room / 2, Ply::halve_patterns);
    halve_until(room / 8 * 7, Ply::halve_threats);
}
