//! What a search may use, and how it is told to stop.

use std::fmt;
use std::sync::Arc;

/// How far a search has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub(super) positions: u64,
    pub(super) bytes: usize,
    /// About how many positions of an edge game take as long as one of these.
    pub(crate) cost: u64,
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
pub struct Limits {
    pub bytes: usize,
    pub threads: usize,
    pub stop: Option<Arc<dyn Fn(Progress) -> bool + Send + Sync>>,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { bytes: 1 << 30, threads: 1, stop: None }
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("bytes", &self.bytes)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
