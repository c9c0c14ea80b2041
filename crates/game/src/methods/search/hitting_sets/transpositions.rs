//! The transposition table, which all threads share: solved subgames by their keys, with linear probing over a few
//! slots and replacement by least work. A look-up takes constant time.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::memory::MemoryAccount;
use super::proof::RecordId;
use super::subgame::HashKey;
use crate::base::Set;
use crate::model::Side;

/// Each shard has its own lock, and grows on its own, so that growing takes little extra memory or time.
const SHARDS: usize = 256;
/// An entry lies within this many slots of its home.
const REACH: usize = 8;

/// A solved subgame.
#[derive(Clone, Copy, Debug)]
pub struct Solved<const W: usize> {
    pub winner: Side,
    pub carrier: Set<W>,
    /// Where its proof is in the log.
    pub record: RecordId,
    /// Roughly the leaves in that proof, unfolded into a tree. The model learns to estimate them.
    pub size: f32,
}

#[derive(Clone, Copy, Default)]
struct TableSlot<const W: usize> {
    key: HashKey,
    carrier: Set<W>,
    /// The record, the high half of the size, the winner, and in the low byte the logarithm of the work. Zero in an
    /// empty slot.
    rest: u64,
}

#[derive(Default)]
struct Shard<const W: usize> {
    slots: Vec<TableSlot<W>>,
    filled: usize,
}

pub struct TranspositionTable<const W: usize>(Vec<Mutex<Shard<W>>>);

impl<const W: usize> Default for TranspositionTable<W> {
    fn default() -> Self {
        TranspositionTable((0..SHARDS).map(|_| Mutex::default()).collect())
    }
}

impl<const W: usize> TranspositionTable<W> {
    fn shard(&self, key: HashKey) -> MutexGuard<'_, Shard<W>> {
        self.0[key[1] as usize % SHARDS].lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, key: HashKey) -> Option<Solved<W>> {
        let shard = self.shard(key);
        let mut slots = shard.slots[shard.home(key)..].iter().take(REACH).take_while(|slot| slot.rest != 0);
        let slot = slots.find(|slot| slot.key == key)?;
        let winner = if slot.rest & 256 == 0 { Side::Maker } else { Side::Breaker };
        Some(Solved {
            winner,
            carrier: slot.carrier,
            record: slot.rest >> 25,
            size: f32::from_bits(((slot.rest >> 9) as u32) << 16),
        })
    }

    /// Once memory is short, a new entry takes the place of one that took little `work`.
    pub fn put(&self, key: HashKey, solved: Solved<W>, work: u64, memory: &MemoryAccount) {
        let mut shard = self.shard(key);
        if 2 * shard.filled >= shard.slots.len() {
            shard.grow(memory);
        }
        debug_assert!(solved.record.leading_zeros() >= 25, "the record fits beside the other figures");
        let rest = solved.record << 25
            | u64::from(solved.size.to_bits() >> 16) << 9
            | (solved.winner as u64) << 8
            | u64::from(work.max(1).ilog2() + 1);
        shard.put(TableSlot { key, carrier: solved.carrier, rest });
    }
}

impl<const W: usize> Shard<W> {
    fn home(&self, key: HashKey) -> usize {
        ((u128::from(key[0]) * self.slots.len().saturating_sub(REACH) as u128) >> 64) as usize
    }

    fn put(&mut self, new: TableSlot<W>) {
        let home = self.home(new.key);
        let near = &mut self.slots[home..];
        let ready = near.iter().take(REACH).position(|slot| slot.rest == 0 || slot.key == new.key);
        let cheapest = || (0..REACH.min(near.len())).min_by_key(|&index| near[index].rest as u8);
        if let Some(index) = ready.or_else(cheapest) {
            self.filled += usize::from(near[index].rest == 0);
            near[index] = new;
        }
    }

    fn grow(&mut self, memory: &MemoryAccount) {
        let length = (2 * self.slots.len()).max(2 * REACH);
        if memory.take_for_table((length - self.slots.len()) * size_of::<TableSlot<W>>()) {
            let old = std::mem::replace(&mut self.slots, vec![TableSlot::default(); length]);
            self.filled = 0;
            old.into_iter().filter(|slot| slot.rest != 0).for_each(|slot| self.put(slot));
        }
    }
}
