//! What a search may use, and how it is told to stop.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::techniques::Techniques;

/// The most items, or cells, that may still matter in one search. Larger positions are searched by their minors.
pub const MOST_ITEMS: usize = 512;

/// How far a search has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    positions: u64,
    bytes: usize,
}

impl Progress {
    /// The positions looked at, on all threads, since the call that started the search.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// The memory that the search holds.
    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

#[derive(Clone)]
pub struct SearchLimits {
    pub bytes: usize,
    pub threads: usize,
    /// The most positions for one question.
    pub positions: u64,
    /// The same, with each position counted as so many of an edge game as take as long.
    pub work: u64,
    pub stop: Option<Arc<dyn Fn(Progress) -> bool + Send + Sync>>,
}

impl Default for SearchLimits {
    fn default() -> SearchLimits {
        SearchLimits { bytes: 1 << 30, threads: 1, positions: u64::MAX, work: u64::MAX, stop: None }
    }
}

impl fmt::Debug for SearchLimits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SearchLimits")
            .field("bytes", &self.bytes)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

/// Why a search was given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Stopped,
    /// The positions from the top down to the one that is being searched do not fit in memory.
    OutOfMemory,
    ProofTooLarge,
    /// More than [`MOST_ITEMS`] can still matter, and no minor of that size is left to try. Or no pair of sites is.
    TooLarge,
}

/// What both engines obey, and their count of positions.
pub struct SearchControl {
    pub limits: SearchLimits,
    pub techniques: Techniques,
    pub keeps_proof: bool,
    pub positions: AtomicU64,
    /// The search stops once the count passes this.
    pub most_positions: u64,
    /// Whether the limit on work has been passed, which then holds for cheaper positions too.
    pub is_spent: AtomicBool,
}

impl SearchControl {
    pub fn new(limits: SearchLimits, keeps_proof: bool) -> SearchControl {
        let techniques = Techniques::all(true);
        let (positions, is_spent) = Default::default();
        SearchControl { limits, techniques, keeps_proof, positions, most_positions: u64::MAX, is_spent }
    }

    pub fn positions(&self) -> u64 {
        self.positions.load(Relaxed)
    }

    /// Looks at the count and asks the callback. A position takes as long as `cost` of an edge game.
    pub fn should_stop(&self, bytes: usize, cost: u64) -> bool {
        let progress = Progress { positions: self.positions(), bytes };
        if progress.positions > self.limits.work / cost {
            self.is_spent.store(true, Relaxed);
        }
        self.is_spent.load(Relaxed)
            || progress.positions > self.most_positions.min(self.limits.positions)
            || self.limits.stop.as_ref().is_some_and(|stop| stop(progress))
    }
}
