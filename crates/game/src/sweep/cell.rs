//! One game of a sweep, and the order in which games are better for a side.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use crate::base::{Error, Result, error, quote};
use crate::model::{Board, Family, LatticeBoard, Position, Rules, Side};

/// A family that can be swept, and the side that a larger board is proved to help.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Trend {
    pub family: Family,
    pub m_helps: Option<Side>,
    pub n_helps: Side,
}

/// Another row only adds edges, and contracting the last column gives the narrower board. That fails on
/// `tri-tips`, whose short rows have no terminals. `honeycomb` is `tri` with the sides exchanged.
pub(super) static TRENDS: [Trend; 4] = [
    Trend { family: Family::Square, m_helps: Some(Side::Breaker), n_helps: Side::Maker },
    Trend { family: Family::Tri, m_helps: Some(Side::Breaker), n_helps: Side::Maker },
    Trend { family: Family::TriTips, m_helps: None, n_helps: Side::Maker },
    Trend { family: Family::Honeycomb, m_helps: Some(Side::Maker), n_helps: Side::Breaker },
];

impl Trend {
    pub fn named(name: &str) -> Result<&'static Trend> {
        TRENDS.iter().find(|trend| trend.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names = TRENDS.map(|trend| trend.name()).join(", ");
            error!("{} is not a family that can be swept: write one of {names}", quote(name))
        })
    }

    pub fn name(&self) -> &'static str {
        self.family.name()
    }
}

/// An empty named board, a bias and a starter. It is written like `tri-5x4-p2-q3-maker`, which is safe as
/// a file's name and in a spreadsheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub(super) trend: &'static Trend,
    pub(super) m: u32,
    pub(super) n: u32,
    pub(super) p: u32,
    pub(super) q: u32,
    pub(super) first: Side,
}

impl Cell {
    pub(super) fn new(trend: &'static Trend, [m, n, p, q]: [u32; 4], first: Side) -> Result<Cell> {
        LatticeBoard::new(trend.family, m.into(), n.into())?;
        Rules::default().with_bias(p, q)?;
        Ok(Cell { trend, m, n, p, q, first })
    }

    /// The position that the cell stands for, which its certificate is checked against.
    pub fn position(&self) -> Result<Position> {
        let board = Board::named(&format!("{}:{}x{}", self.trend.name(), self.m, self.n))?;
        Position::new(board, Rules::default().with_bias(self.p, self.q)?.with_first(self.first))
    }

    pub(super) fn numbers(&self) -> [u32; 4] {
        [self.m, self.n, self.p, self.q]
    }

    pub(super) fn edge_count(&self) -> u64 {
        self.trend.family.edge_count(self.m.into(), self.n.into())
    }

    /// Whether a win for `winner` here is proved to be a win in `other` too. Besides the family's trend,
    /// that rests on extra moves never hurting, be they a greater bias or the first turn.
    pub(super) fn carries_over(&self, winner: Side, other: &Cell) -> bool {
        let is_no_worse = |helped: Option<Side>, here: u32, there: u32| match helped {
            Some(side) if side == winner => there >= here,
            Some(_) => there <= here,
            None => there == here,
        };
        is_no_worse(self.trend.m_helps, self.m, other.m)
            && is_no_worse(Some(self.trend.n_helps), self.n, other.n)
            && is_no_worse(Some(Side::Maker), self.p, other.p)
            && is_no_worse(Some(Side::Breaker), self.q, other.q)
            && (other.first == self.first || other.first == winner)
            && self.trend == other.trend
    }
}

/// The order of a table's rows.
impl Ord for Cell {
    fn cmp(&self, other: &Cell) -> Ordering {
        let key = |cell: &Cell| (cell.trend.family as u8, cell.numbers(), cell.first as u8);
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Cell {
    fn partial_cmp(&self, other: &Cell) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Cell { trend, m, n, p, q, first } = self;
        write!(f, "{}-{m}x{n}-p{p}-q{q}-{}", trend.name(), first.as_str())
    }
}

impl FromStr for Cell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Cell> {
        let lower = text.to_ascii_lowercase();
        let split = || {
            let [first, q, p, size, family] = lower.rsplitn(5, '-').collect::<Vec<_>>().try_into().ok()?;
            let (m, n) = size.split_once('x')?;
            let [m, n, p, q] = [m, n, p.strip_prefix('p')?, q.strip_prefix('q')?].map(|x| x.parse().ok());
            Some((family, [m?, n?, p?, q?], first))
        };
        let (family, numbers, first) =
            split().ok_or_else(|| error!("{} is not a cell, such as tri-5x4-p2-q3-maker", quote(text)))?;
        Cell::new(Trend::named(family)?, numbers, first.parse()?)
    }
}
