//! The search's account of its memory. The table has a fixed share, a proof takes what it needs, and the threads'
//! plies have the rest.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Kept from the table, so that a deep line of play still finds room once the table is full.
const FOR_PLIES: usize = 32 << 20;

pub struct MemoryAccount {
    whole: usize,
    left_for_table: AtomicUsize,
    /// The bytes of the table and the proof.
    stored: AtomicUsize,
    in_plies: AtomicUsize,
}

impl MemoryAccount {
    pub fn new(limit: usize, keeps_proof: bool) -> MemoryAccount {
        // An eighth is left for what the allocator wastes.
        let whole = limit / 8 * 7;
        let for_table = if keeps_proof { limit / 4 } else { limit / 4 * 3 - (limit / 2).min(FOR_PLIES) };
        MemoryAccount { whole, left_for_table: for_table.into(), stored: 0.into(), in_plies: 0.into() }
    }

    /// Takes memory for good, if there is that much. The plies then have to make way.
    pub fn take(&self, bytes: usize) -> bool {
        let more = |stored: usize| (stored + bytes <= self.whole).then_some(stored + bytes);
        self.stored.fetch_update(Relaxed, Relaxed, more).is_ok()
    }

    pub fn take_for_table(&self, bytes: usize) -> bool {
        self.left_for_table.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(bytes)).is_ok()
            && self.take(bytes)
    }

    /// What the plies of all threads may hold now.
    pub fn for_plies(&self) -> usize {
        self.whole - self.stored.load(Relaxed)
    }

    /// Notes that a thread's plies have gone from one size to another.
    pub fn resize_plies(&self, from: usize, to: usize) {
        self.in_plies.fetch_add(to.wrapping_sub(from), Relaxed);
    }

    pub fn used(&self) -> usize {
        self.stored.load(Relaxed) + self.in_plies.load(Relaxed)
    }
}

/// The memory that a list holds, used or not.
pub fn heap_bytes<T>(list: &Vec<T>) -> usize {
    list.capacity() * size_of::<T>()
}
