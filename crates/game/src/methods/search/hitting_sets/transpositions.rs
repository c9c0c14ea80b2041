//! The table of solved fields, which all threads share.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::memory::Memory;
use super::proof::Record;
use super::subgame::Key;
use crate::base::Set;
use crate::model::Side;

/// Each shard has its own lock, and grows on its own, so that growing takes little extra memory or time.
const SHARDS: usize = 256;
/// An entry lies within this many slots of its home.
const REACH: usize = 8;

/// A solved field.
#[derive(Clone, Copy, Debug)]
pub struct Solved<const W: usize> {
    pub winner: Side,
    pub carrier: Set<W>,
    /// Where its proof is in the log.
    pub record: Record,
}

#[derive(Clone, Copy, Default)]
struct Slot<const W: usize> {
    key: Key,
    carrier: Set<W>,
    /// The record, the winner, and in the low byte the logarithm of the work. Zero in an empty slot.
    rest: u64,
}

#[derive(Default)]
struct Shard<const W: usize> {
    slots: Vec<Slot<W>>,
    filled: usize,
}

pub struct Table<const W: usize>(Vec<Mutex<Shard<W>>>);

impl<const W: usize> Default for Table<W> {
    fn default() -> Self {
        Table((0..SHARDS).map(|_| Mutex::default()).collect())
    }
}

impl<const W: usize> Table<W> {
    fn shard(&self, key: Key) -> MutexGuard<'_, Shard<W>> {
        self.0[key[1] as usize % SHARDS].lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, key: Key) -> Option<Solved<W>> {
        let shard = self.shard(key);
        let mut slots = shard.slots[shard.home(key)..].iter().take(REACH).take_while(|slot| slot.rest != 0);
        let slot = slots.find(|slot| slot.key == key)?;
        let winner = if slot.rest & 256 == 0 { Side::Maker } else { Side::Breaker };
        Some(Solved { winner, carrier: slot.carrier, record: slot.rest >> 9 })
    }

    /// Once memory is short, a new entry takes the place of one that took little `work`.
    pub fn put(&self, key: Key, solved: Solved<W>, work: u64, memory: &Memory) {
        let mut shard = self.shard(key);
        if 2 * shard.filled >= shard.slots.len() {
            shard.grow(memory);
        }
        let rest = solved.record << 9 | (solved.winner as u64) << 8 | u64::from(work.max(1).ilog2() + 1);
        shard.put(Slot { key, carrier: solved.carrier, rest });
    }
}

impl<const W: usize> Shard<W> {
    fn home(&self, key: Key) -> usize {
        ((u128::from(key[0]) * self.slots.len().saturating_sub(REACH) as u128) >> 64) as usize
    }

    fn put(&mut self, new: Slot<W>) {
        let home = self.home(new.key);
        let near = &mut self.slots[home..];
        let ready = near.iter().take(REACH).position(|slot| slot.rest == 0 || slot.key == new.key);
        let cheapest = || (0..REACH.min(near.len())).min_by_key(|&index| near[index].rest as u8);
        if let Some(index) = ready.or_else(cheapest) {
            self.filled += usize::from(near[index].rest == 0);
            near[index] = new;
        }
    }

    fn grow(&mut self, memory: &Memory) {
        let length = (2 * self.slots.len()).max(2 * REACH);
        if memory.take_for_table((length - self.slots.len()) * size_of::<Slot<W>>()) {
            let old = std::mem::replace(&mut self.slots, vec![Slot::default(); length]);
            self.filled = 0;
            old.into_iter().filter(|slot| slot.rest != 0).for_each(|slot| self.put(slot));
        }
    }
}
