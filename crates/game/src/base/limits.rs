//! How large an input may be. A limit is checked before the memory for that size is taken.

use super::error::{Error, ErrorKind, Result, error};

/// The most edges that a board may have.
pub const MAX_EDGES: usize = 25_000_000;
/// The most vertices that a board may have.
pub const MAX_VERTICES: usize = 2 * MAX_EDGES;

pub(crate) const MIB: u64 = 1 << 20;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// The most edges, and also vertices, where a caller wants fewer than a board may have.
    pub size: u64,
    /// The most bytes in a file, after unpacking.
    pub bytes: u64,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { size: u64::MAX, bytes: 4096 * MIB }
    }
}

impl Limits {
    /// Refuses a board of this size.
    #[inline]
    pub fn check_board(self, vertices: u64, edges: u64) -> Result<()> {
        self.check_size(vertices, edges, 1)
    }

    /// Refuses a file that lists so many. It may give each edge once from either end.
    #[inline]
    pub fn check_rows(self, vertices: u64, edges: u64) -> Result<()> {
        self.check_size(vertices, edges, 2)
    }

    #[inline]
    fn check_size(self, vertices: u64, edges: u64, rows_an_edge: u64) -> Result<()> {
        for (count, largest, what) in [(edges, MAX_EDGES, "edges"), (vertices, MAX_VERTICES, "vertices")] {
            if count > self.size.saturating_mul(rows_an_edge).min(largest as u64) {
                return Err(too_many(what, self.size.min(largest as u64)));
            }
        }
        Ok(())
    }

    /// The same limits, for a kind of file that has at most so many bytes.
    pub fn with_bytes_up_to(self, bytes: u64) -> Limits {
        Limits { bytes: self.bytes.min(bytes), ..self }
    }

    pub fn check_bytes(self, bytes: u64) -> Result<()> {
        if bytes <= self.bytes { Ok(()) } else { Err(self.too_many_bytes()) }
    }

    pub fn too_many_bytes(self) -> Error {
        let mut units = [(1 << 30, "GiB"), (MIB, "MiB")].into_iter();
        let (unit, name) = units.find(|&(unit, _)| self.bytes.is_multiple_of(unit)).unwrap_or((1, "bytes"));
        let limit = self.bytes / unit;
        error!(TooLarge, "the file is too large: the limit is {limit} {name}, after unpacking")
    }
}

/// Refuses a size that no board may have.
pub(crate) fn check_size(vertices: u64, edges: u64) -> Result<()> {
    Limits::default().check_board(vertices, edges)
}

#[cold]
pub(crate) fn too_many(what: &str, limit: u64) -> Error {
    const MILLION: u64 = 1_000_000;
    ErrorKind::TooLarge.because(match (limit / MILLION, limit % MILLION) {
        (millions @ 1.., 0) => format!("too many {what}: the limit is {millions} million"),
        _ => format!("too many {what}: the limit is {limit}"),
    })
}
