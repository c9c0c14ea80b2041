//! All that a thread knows about the field at one depth.

use super::memory::held;
use super::patterns::{Pattern, Patterns, each_where};
use super::proof::{ABSENT, Entry, Step};
use super::subgame::{Field, Key, Tempo};
use super::turns::Turns;
use crate::base::Set;
use crate::model::Side;

/// A list of so few threats is kept whole. They take little memory, and rule out most turns.
/// Unit tests keep fewer, so that their small games forget threats too.
const FEWEST_THREATS: usize = if cfg!(test) { 1 } else { 32 };

#[derive(Default)]
pub struct Frame<F, const W: usize> {
    pub field: F,
    pub key: Key,
    pub turns: Turns<W>,
    /// The turn that is being tried.
    pub turn: Set<W>,
    pub threats: Vec<Set<W>>,
    /// The items of the threats that were forgotten. The carrier of a loss needs them all the same.
    pub forgotten: Set<W>,
    /// Turns that another thread was trying.
    pub put_off: Vec<(Set<W>, Key)>,
    /// If a proof is kept, one step for each threat and then one for a winning turn.
    pub steps: Vec<Step>,
    step_bytes: usize,

    /// The root's number for each item. In those numbers: the field's items, and those of either side.
    pub roots: Vec<u16>,
    live: Set<W>,
    pub owned: [Set<W>; 2],
    pub patterns: Patterns<W>,
    /// The opponent's patterns that one turn would complete, by carrier and place in the parent's list,
    /// and how much of that list has been read.
    within_reach: Vec<(Set<W>, usize)>,
    patterns_read: usize,
}

impl<F: Field<W>, const W: usize> Frame<F, W> {
    pub fn root(field: F) -> Self {
        Frame { roots: (0..field.item_count() as u16).collect(), field, ..Frame::default() }
    }

    /// Works out where the field lies in the root, given that `side` has just had its turn in `parent`.
    pub fn locate(&mut self, parent: &Self, side: Side) {
        self.roots.clear();
        self.roots.extend(self.field.origins().iter().map(|&origin| parent.roots[usize::from(origin)]));
        self.live = self.roots.iter().map(|&root| usize::from(root)).collect();
        self.owned = parent.owned;
        self.owned[side as usize] |= parent.turn.mapped(&parent.roots);
        for side in [Side::Maker, Side::Breaker] {
            for group in self.field.captures(side) {
                self.owned[side as usize] |= group.mapped(&parent.roots);
            }
        }
    }

    pub fn start(&mut self, tempo: Tempo) {
        self.turns.start(Set::below(self.field.item_count()), tempo.moves);
        self.threats.clear();
        self.put_off.clear();
        self.steps.clear();
        self.patterns.clear();
        self.within_reach.clear();
        (self.forgotten, self.step_bytes, self.patterns_read) = (Set::EMPTY, 0, 0);
    }

    /// Adds a threat from the opponent's `patterns`, if one of them refutes the turn.
    ///
    /// An item that nobody owns and that is not in the field is dead, so the opponent may count it as its own.
    pub fn refute_by(&mut self, patterns: &[Pattern<W>], tempo: Tempo) -> bool {
        let (lost, moves) = (self.owned[tempo.mover() as usize], tempo.next().moves);
        let (live, read) = (self.live, self.patterns_read);
        each_where(
            &patterns[read..],
            |pattern| !pattern.carrier.meets(lost),
            |index, pattern| {
                if (pattern.needs & live).has_at_most(moves) {
                    self.within_reach.push((pattern.carrier & live, read + index));
                }
            },
        );
        self.patterns_read = patterns.len();
        let turn = self.turn.mapped(&self.roots);
        let missed = self.within_reach.iter().filter(|(carrier, _)| !carrier.meets(turn));
        let Some(&(carrier, index)) = missed.min_by_key(|(carrier, _)| carrier.len()) else { return false };
        self.threats.push(carrier.preimage(&self.roots));
        if let Some(lemma) = &patterns[index].lemma {
            let number = |root| self.roots.binary_search(root).map_or(ABSENT, |item| item as u16);
            let (claims, images) =
                (patterns[index].needs.preimage(&self.roots), lemma.images.iter().map(number));
            self.push(Step {
                claims: claims.list(),
                captures: Vec::new(),
                record: lemma.record,
                images: images.collect(),
            });
        }
        true
    }

    pub fn push(&mut self, step: Step) {
        self.step_bytes += step.bytes();
        self.steps.push(step);
    }

    /// The items of a carrier in the order of their ranks, which is how a record numbers them.
    pub fn in_rank_order(&self, carrier: Set<W>) -> impl Iterator<Item = usize> {
        self.field.ranked().iter().map(|&item| usize::from(item)).filter(move |&item| carrier.has(item))
    }

    /// The proof of the field, which has just been solved.
    pub fn entry(&mut self, tempo: Tempo, winner: Side, carrier: Set<W>) -> Entry {
        let items: Vec<u16> = self.in_rank_order(carrier).map(|item| item as u16).collect();
        let mut entry = Entry::default();
        if winner == tempo.mover() {
            entry.steps.extend(self.steps.pop());
        } else {
            entry.moves = tempo.moves;
            self.field.describe(winner, &items, &mut entry.game);
            let steps = self.steps.drain(..).zip(&self.threats);
            entry
                .steps
                .extend(steps.filter(|&(_, &threat)| (threat - carrier).is_empty()).map(|(step, _)| step));
        }
        let mut numbers = vec![0; self.field.item_count()];
        (0..).zip(items).for_each(|(number, item)| numbers[usize::from(item)] = number);
        entry.steps.iter_mut().for_each(|step| step.renumber(&numbers));
        entry
    }

    pub fn bytes(&self) -> usize {
        // Shrinking a carrier makes copies of the threats.
        let threats =
            4 * held(&self.threats) + held(&self.within_reach) + held(&self.steps) + self.step_bytes;
        let turns = self.turns.bytes() + held(&self.put_off);
        self.field.bytes() + held(&self.roots) + self.patterns.bytes() + threats + turns
    }

    /// Forgets the older half of the patterns. That renumbers them, so the next frame must do the same.
    pub fn halve_patterns(&mut self) {
        self.patterns.halve();
        (self.within_reach, self.patterns_read) = (Vec::new(), 0);
    }

    /// Forgets the larger half of the threats, unless a proof has steps for them. Turns that they would have
    /// ruled out are then tried, but none that was tried or ruled out comes again.
    pub fn halve_threats(&mut self) {
        if self.steps.is_empty() && self.threats.len() > FEWEST_THREATS {
            self.threats.sort_unstable_by_key(|threat| threat.len());
            self.threats.drain(self.threats.len() / 2..).for_each(|threat| self.forgotten |= threat);
        }
        self.threats.shrink_to_fit();
        self.steps.shrink_to_fit();
    }
}
