//! The named boards: Hex, and the three lattices with their pieces, strips and tables of brackets.

mod brackets;
mod cell;
mod grid;
mod hex;
mod infinite;
mod layout;
mod patch;
mod plane;
mod strip;

use std::fmt;

pub use brackets::Brackets;
pub(crate) use brackets::{Bracket, Placement, REACH};
pub(crate) use cell::{Cell, Letters};
pub(crate) use grid::{Dart, Grid, ORIGIN, Point, compass, minus, plus};
pub(crate) use hex::Hex;
pub(crate) use infinite::{Attack, Infinite};
pub(crate) use layout::Layout;
pub(crate) use patch::{Ball, Patch};
pub(crate) use plane::{FARTHEST, Plane};
pub(crate) use strip::{Components, Shore, Strip};

use super::side::{BySide, Side};
use crate::base::{Result, bail, check_size};

/// A kind of lattice board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Square,
    Tri,
    TriTips,
    Honeycomb,
}

/// A named board. `bridgit:N` is `square:(N+1)xN`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LatticeBoard {
    pub family: Family,
    pub m: u32,
    pub n: u32,
}

/// The part of its lattice that a named board takes. Each range is given by its first and its last value.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    pub columns: [i32; 2],
    pub rows: [i32; 2],
    /// The greatest x of a left terminal and the least of a right one: Maker's on the board, Breaker's on its dual.
    pub shores: BySide<[i32; 2]>,
    /// The [`Dart::middle`] that would be column 0 and row 0 in the names of the edges.
    origin: Point,
}

impl Family {
    pub const ALL: [Family; 4] = [Family::Square, Family::Tri, Family::TriTips, Family::Honeycomb];

    pub fn name(self) -> &'static str {
        match self {
            Family::Square => "square",
            Family::Tri => "tri",
            Family::TriTips => "tri-tips",
            Family::Honeycomb => "honeycomb",
        }
    }

    pub fn named(name: &str) -> Option<Family> {
        Family::ALL.into_iter().find(|family| family.name() == name)
    }

    /// The lattice that its boards are cut from.
    pub fn grid(self) -> Grid {
        match self {
            Family::Square => Grid::Square,
            Family::Tri | Family::TriTips => Grid::Triangular,
            Family::Honeycomb => Grid::Honeycomb,
        }
    }

    /// Whether a side's way across grows with N, and not with M.
    pub fn is_crossed_along_n(self, side: Side) -> bool {
        (side == Side::Breaker) != (self == Family::Honeycomb)
    }

    /// The least M at which the two sides' terminals are distinct.
    fn least_m(self) -> u64 {
        match self {
            Family::Square | Family::TriTips => 2,
            Family::Tri | Family::Honeycomb => 3,
        }
    }

    pub fn edge_count(self, m: u64, n: u64) -> u64 {
        match self {
            Family::Square => n * (m - 1) + (n - 1) * (m - 2),
            Family::Tri | Family::Honeycomb => n * (m - 1) - n / 2 + (n - 1) * (2 * m - 4),
            Family::TriTips => n * (m - 1) - n / 2 + (n - 1) * (2 * m - 2),
        }
    }
}

impl LatticeBoard {
    /// Checks the size, so that a `LatticeBoard` can always be built.
    pub fn new(family: Family, m: u64, n: u64) -> Result<LatticeBoard> {
        if m < family.least_m() || n < 1 {
            bail!("{}:MxN needs M ≥ {} and N ≥ 1", family.name(), family.least_m());
        }
        // Each side alone is checked first, so that the products cannot overflow.
        check_size(0, m.max(n) - 1)?;
        check_size(0, family.edge_count(m, n))?;
        Ok(LatticeBoard { family, m: m as u32, n: n as u32 })
    }

    /// Where the board lies. `honeycomb:MxN` is the dual of `tri:MxN`.
    pub fn window(self) -> Window {
        let (m, n) = (self.m as i32, self.n as i32);
        let (columns, rows, shores, origin) = match self.family {
            Family::Square => ([1, m], [1, n], [[1, m], [0, n]], [2, 1]),
            Family::Tri => ([1, 2 * m - 1], [1, n], [[2, 2 * m - 2], [0, n]], [3, 1]),
            Family::TriTips => ([1, 2 * m - 1], [1, n], [[1, 2 * m - 1], [0, n]], [2, 1]),
            Family::Honeycomb => ([0, n], [2, 2 * m - 2], [[0, n], [2, 2 * m - 2]], [0, 3]),
        };
        Window { columns, rows, shores: BySide(shores), origin }
    }

    /// The whole board, or for Breaker its dual, as a strip to be crossed.
    pub fn strip(self, attacker: Side) -> Strip {
        Strip::new(self.family.grid(), attacker, self.window().shores[attacker])
    }

    /// Every y of that strip is at least 0 and less than this.
    pub fn height(self, attacker: Side) -> i32 {
        (if self.family.is_crossed_along_n(attacker) { 2 * self.m } else { self.n + 2 }) as i32
    }

    /// The edges that `tri-tips` lacks at both ends of each short row. Breaker crosses them for nothing.
    pub fn notches(self) -> impl Iterator<Item = Dart> {
        let short_rows = (2..=if self.family == Family::TriTips { self.n as i32 } else { 0 }).step_by(2);
        let ends = [0, 2 * self.m as i32 - 2];
        short_rows.flat_map(move |y| ends.map(|x| Dart { tail: [x, y], head: [x + 2, y] }))
    }

    /// N, if this is `bridgit:N`.
    pub fn bridgit_size(self) -> Option<u32> {
        (self.family == Family::Square && self.m == self.n + 1).then_some(self.n)
    }
}

impl fmt::Display for LatticeBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.bridgit_size() {
            Some(n) => write!(f, "bridgit:{n}"),
            None => write!(f, "{}:{}x{}", self.family.name(), self.m, self.n),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_layout_has_the_predicted_edges_in_cell_order() {
        for family in Family::ALL {
            for (m, n) in (family.least_m()..8).flat_map(|m| (1..8).map(move |n| (m, n))) {
                let lattice = LatticeBoard::new(family, m, n).unwrap();
                let (layout, graph) = Layout::new(lattice);
                assert_eq!(graph.ends.len() as u64, family.edge_count(m, n), "{lattice}");
                let cells: Vec<_> = graph.ends.iter().map(|&ends| layout.cell(ends)).collect();
                assert!(cells.is_sorted_by(|a, b| a < b), "{lattice}");
                assert!(cells.iter().all(|cell| cell.row >= 1 && cell.column >= 1), "{lattice}");
            }
        }
    }

    #[test]
    fn a_hex_board_has_the_predicted_edges() {
        for (width, height) in (1..6).flat_map(|width| (1..6).map(move |height| (width, height))) {
            let hex = Hex::new(width, height).unwrap();
            assert_eq!(hex.graph().ends.len() as u64, hex.edge_count(), "{hex}");
        }
    }
}
