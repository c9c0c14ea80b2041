//! Move generation by enumerating hitting sets: a turn is worth trying only if it takes an item from every known
//! threat. It branches on the smallest open threat, best first, at one pass over the threats for each item.

use super::memory::heap_bytes;
use super::model::Policy;
use super::subgame::{Subgame, TurnOrder};
use crate::base::{Set, with_avx2};
use crate::methods::search::Techniques;

/// So many turns of a subgame are picked by their promise. The rest come depth first, which costs less.
const CHOSEN_TURNS: usize = 100;
const CHOSEN_BY_POLICY: usize = 1000;
/// Each move of a turn that is still to be picked is expected to gain this share of the one before, by the currents.
const LATER_SHARE: f32 = 0.5;
/// The low bits of a gain, where an item's number can ride along.
const ITEM_BITS: u32 = 0x3ff;

/// The turns that start with `taken` and go on with `left` of the `allowed` items.
#[derive(Clone, Copy, Default)]
struct PartialTurn<const W: usize> {
    taken: Set<W>,
    allowed: Set<W>,
    left: usize,
    /// The gain of the items taken, and a guess at the gain of the branch's best turn.
    gain: f32,
    promise: f32,
}

pub enum NextTurn<const W: usize> {
    Turn(Set<W>),
    /// A branch was empty. Finding a turn can take long, so the caller gets the chance to stop.
    NotYet,
    NoMore,
}

/// Yields each turn at most once, the most promising first.
#[derive(Default)]
pub struct TurnGenerator<const W: usize> {
    branches: Vec<PartialTurn<W>>,
    picked: usize,
    pub policy: Policy,
}

impl<const W: usize> TurnGenerator<W> {
    pub fn start(&mut self, items: Set<W>, moves: usize) {
        self.branches.clear();
        self.branches.push(PartialTurn { allowed: items, left: moves, ..PartialTurn::default() });
        self.picked = 0;
        self.policy.rows.clear();
    }

    pub fn bytes(&self) -> usize {
        heap_bytes(&self.branches) + self.policy.bytes()
    }

    pub fn next(
        &mut self,
        game: &mut impl Subgame<W>,
        order: TurnOrder,
        threats: &[Set<W>],
        techniques: Techniques,
    ) -> NextTurn<W> {
        let Some(mut branch) = self.pop() else { return NextTurn::NoMore };
        while branch.left > 0 {
            let choices = with_avx2!(branch.choices(threats));
            if choices.is_empty() {
                return NextTurn::NotYet;
            }
            let gains = game.gains(order.mover, branch.taken);
            let (gains, later_share) = match self.policy.is_set() {
                true => (with_avx2!(self.policy.gains(gains, branch.taken)), 1.0),
                false => (gains, LATER_SHARE),
            };
            let (mut best, mut second) = (0, 0);
            for item in choices {
                let gain = if techniques.ordering { gains[item].abs() } else { 0.0 };
                let mark = gain.to_bits() & !ITEM_BITS | item as u32;
                (best, second) = (best.max(mark), second.max(best.min(mark)));
            }
            let item = Set::of((best & ITEM_BITS) as usize);
            branch.allowed -= item;
            branch.left -= 1;
            if choices != item {
                let promise = branch.gain + f32::from_bits(second) * (1.0 + later_share * branch.left as f32);
                self.branches.push(PartialTurn { left: branch.left + 1, promise, ..branch });
            }
            branch.taken |= item;
            branch.gain += f32::from_bits(best);
        }
        debug_assert!(threats.iter().all(|threat| threat.meets(branch.taken)), "the turn is a hitting set");
        NextTurn::Turn(branch.taken)
    }

    fn pop(&mut self) -> Option<PartialTurn<W>> {
        self.picked += 1;
        if self.picked > if self.policy.is_set() { CHOSEN_BY_POLICY } else { CHOSEN_TURNS } {
            return self.branches.pop();
        }
        let (best, _) =
            self.branches.iter().enumerate().max_by_key(|(_, branch)| branch.promise.to_bits())?;
        Some(self.branches.swap_remove(best))
    }
}

impl<const W: usize> PartialTurn<W> {
    /// Items of which every turn of the branch that is worth trying holds one.
    #[inline(always)]
    fn choices(&self, threats: &[Set<W>]) -> Set<W> {
        let PartialTurn { taken, allowed, left, .. } = *self;
        if left == 1 {
            let ruled_out = |&threat: &Set<W>| (allowed - threat).only_if(!threat.meets(taken));
            return threats.iter().map(ruled_out).fold(allowed, |common, items| common - items);
        }
        let open = threats.iter().filter(|threat| !threat.meets(taken)).map(|&threat| threat & allowed);
        // A turn with too few items is part of one that has lost.
        open.min_by_key(|threat| threat.len()).unwrap_or(allowed).only_if(allowed.len() >= left)
    }
}
