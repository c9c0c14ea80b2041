//! Parallel search, in a form of ABDADA. All threads search the same game from the top. Each flags the subgames
//! that it is in, and defers a flagged one if it has other turns to try. A flag costs constant time.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::subgame::HashKey;

const FLAGS: usize = 4096;

/// The subgames that are being searched. They are only hints, so a lost or stale flag does no harm.
pub struct BusyFlags(Vec<AtomicU64>);

impl BusyFlags {
    pub fn new(threads: usize) -> BusyFlags {
        BusyFlags((0..if threads > 1 { FLAGS } else { 0 }).map(|_| AtomicU64::new(0)).collect())
    }

    fn slot(&self, key: HashKey) -> Option<&AtomicU64> {
        self.0.get((key[1] >> 32) as usize % FLAGS)
    }

    pub fn set(&self, key: HashKey) {
        self.slot(key).inspect(|slot| slot.store(key[0], Relaxed));
    }

    pub fn clear(&self, key: HashKey) {
        self.slot(key).inspect(|slot| slot.store(0, Relaxed));
    }

    pub fn has(&self, key: HashKey) -> bool {
        self.slot(key).is_some_and(|slot| slot.load(Relaxed) == key[0])
    }

    /// Whether another thread may have finished a subgame that this one flagged.
    pub fn has_lost(&self, key: HashKey) -> bool {
        self.slot(key).is_some_and(|slot| slot.load(Relaxed) != key[0])
    }
}
