//! The cells that a sweep asks about.

use std::fmt;
use std::ops::RangeInclusive;

use super::cell::{Cell, Trend};
use crate::base::{Result, bail};
use crate::model::Side;

const MOST_CELLS: u128 = 250_000;
/// Each cell's board is built at least once, so this bounds the work that no time limit does.
const MOST_EDGES: u64 = 4_000_000_000;
pub(super) const LETTERS: [&str; 4] = ["M", "N", "p", "q"];

/// A family of boards, with ranges of size and bias.
#[derive(Clone, Debug)]
pub struct Region {
    pub(super) trend: &'static Trend,
    /// M, N, p and q.
    pub(super) ranges: [RangeInclusive<u32>; 4],
    pub(super) starters: Vec<Side>,
    /// Which shard, counted from 0, and of how many.
    shard: (usize, usize),
}

impl Region {
    /// The cells of `family` within the ranges of M, N, p and q, for one starter or, with `None`, for both.
    /// There may be 250,000 of them, with 4 billion edges in all.
    pub fn new(family: &str, ranges: [RangeInclusive<u32>; 4], first: Option<Side>) -> Result<Region> {
        let trend = Trend::named(family)?;
        let starters = first.map_or(Side::BOTH.into(), |first| vec![first]);
        let mut count = starters.len() as u128;
        for (range, letter) in ranges.iter().zip(LETTERS) {
            let (start, end) = (range.start(), range.end());
            if start > end {
                bail!("the range of {letter} runs backward: write {end}..{start}");
            }
            count = count.saturating_mul(u128::from(end - start) + 1);
        }
        Cell::new(trend, ranges.each_ref().map(|range| *range.start()), Side::Maker)?;
        if count > MOST_CELLS {
            bail!(TooLarge, "the ranges hold too many cells: {count}, and the limit is {MOST_CELLS}");
        }
        Cell::new(trend, ranges.each_ref().map(|range| *range.end()), Side::Maker)?;
        let region = Region { trend, ranges, starters, shard: (0, 1) };
        let edges: u64 = region.cells().map(|cell| cell.edge_count()).sum();
        if edges > MOST_EDGES {
            bail!(
                TooLarge,
                "the boards of these cells have too many edges in all: {edges}, and the limit is {MOST_EDGES}"
            );
        }
        Ok(region)
    }

    /// Keeps part `k` of `n`, counted from 1. The parts are disjoint, cover the region, and differ in size
    /// by at most one cell.
    pub fn with_shard(self, k: u32, n: u32) -> Result<Region> {
        if !(1..=n).contains(&k) {
            bail!("there is no shard {k}/{n}: K/N needs K from 1 to N");
        }
        Ok(Region { shard: (k as usize - 1, n as usize), ..self })
    }

    /// The cells, in the order of a table's rows.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let ([ms, ns, ps, qs], (shard, shards)) = (&self.ranges, self.shard);
        let games = pairs(ms, ns).flat_map(|[m, n]| pairs(ps, qs).map(move |[p, q]| [m, n, p, q]));
        let cells = games.flat_map(move |game| self.starters.iter().map(move |&side| self.cell(game, side)));
        // Each deal starts at an irregular shard, or one could get all the cells of the hardest bias.
        let start =
            move |deal: usize| (u64::from((deal as u32).wrapping_mul(0x9E37_79B9)) * shards as u64) >> 32;
        cells
            .enumerate()
            .filter(move |(rank, _)| (rank + start(rank / shards) as usize) % shards == shard)
            .map(|(_, cell)| cell)
    }

    pub(super) fn cell(&self, [m, n, p, q]: [u32; 4], first: Side) -> Cell {
        Cell { trend: self.trend, m, n, p, q, first }
    }
}

pub(super) fn pairs(
    outer: &RangeInclusive<u32>,
    inner: &RangeInclusive<u32>,
) -> impl Iterator<Item = [u32; 2]> {
    outer.clone().flat_map(move |a| inner.clone().map(move |b| [a, b]))
}

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:MxN", self.trend.name())?;
        for (range, letter) in self.ranges.iter().zip(LETTERS) {
            write!(f, ", {letter} = {}", range.start())?;
            if range.start() < range.end() {
                write!(f, "..{}", range.end())?;
            }
        }
        match self.starters[..] {
            [first] => write!(f, "; {first} starts")?,
            _ => write!(f, "; either side starts")?,
        }
        match self.shard {
            (_, 1) => Ok(()),
            (shard, shards) => write!(f, "; shard {}/{shards}", shard + 1),
        }
    }
}
