//! What the threads of one search share.
//!
//! All threads search the same game from the top. They part because each marks the fields that it is in,
//! and leaves a marked field for later if it has other turns to try.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::memory::Memory;
use super::proof::Log;
use super::subgame::Key;
use super::transpositions::Table;

const MARKS: usize = 4096;

pub struct Crew<'a, const W: usize> {
    pub table: &'a Table<W>,
    pub memory: &'a Memory,
    /// How many share the memory for frames, in equal parts.
    pub threads: usize,
    pub log: Option<&'a Mutex<Log>>,
    /// The positions that all threads have looked at.
    pub positions: &'a AtomicU64,
    pub is_dismissed: AtomicBool,
    pub marks: Marks,
}

/// The fields that are being searched. They are only hints, so a lost or stale mark does no harm.
pub struct Marks(Vec<AtomicU64>);

impl Marks {
    pub fn new(threads: usize) -> Marks {
        Marks((0..if threads > 1 { MARKS } else { 0 }).map(|_| AtomicU64::new(0)).collect())
    }

    fn slot(&self, key: Key) -> Option<&AtomicU64> {
        self.0.get((key[1] >> 32) as usize % MARKS)
    }

    pub fn set(&self, key: Key) {
        self.slot(key).inspect(|slot| slot.store(key[0], Relaxed));
    }

    pub fn clear(&self, key: Key) {
        self.slot(key).inspect(|slot| slot.store(0, Relaxed));
    }

    pub fn has(&self, key: Key) -> bool {
        self.slot(key).is_some_and(|slot| slot.load(Relaxed) == key[0])
    }

    /// Whether another thread may have finished a field that this one marked.
    pub fn has_lost(&self, key: Key) -> bool {
        self.slot(key).is_some_and(|slot| slot.load(Relaxed) != key[0])
    }
}
