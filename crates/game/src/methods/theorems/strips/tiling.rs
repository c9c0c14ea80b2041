//! Tiles: edge-disjoint copies of a small piece of a strip, one above the other, on each of which the attacker
//! threatens to cross.

use std::ops::RangeInclusive;

use super::length::Count;
use crate::methods::theorems::boxes::Pace;
use crate::model::{Board, Dart, Grid, Item, Side, Strip};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    /// A shortest crossing, as a box of the box game.
    Crossing,
    /// A block that the attacker wins at (1,1), moving first, by Lehman's method.
    Lehman,
    /// A block of so many rows that a search shows the attacker to win at this pace, moving first.
    Searched(i32, Pace),
}

#[derive(Clone, Copy, Debug)]
pub struct Tiling {
    pub strip: Strip,
    pub tile: Tile,
    /// Enough tiles, if the attacker has a whole turn first.
    pub count: Count,
}

impl Tiling {
    /// The tilings with which the attacker wins a long strip, the shortest first. One that takes a search is there
    /// only if there is no other.
    pub fn all(strip: Strip, pace: Pace) -> Vec<Tiling> {
        let tiling = |tile: Tile| {
            let count = match tile {
                Tile::Crossing => Count::of_boxes(pace, strip.shortest_crossing()),
                Tile::Lehman if strip.grid == Grid::Honeycomb => None,
                Tile::Lehman => Count::of_blocks(pace, most_moves(strip, tile), 2),
                Tile::Searched(_, own) if own.attacker == 1 => {
                    Count::of_blocks(pace, most_moves(strip, tile), own.defender + 1)
                }
                Tile::Searched(_, own) => (pace.attacker == own.attacker && pace.defender <= own.defender)
                    .then_some(Count::Exact(1)),
            };
            count.map(|count| Tiling { strip, tile, count })
        };
        let mut tilings: Vec<Tiling> =
            [Tile::Crossing, Tile::Lehman].into_iter().filter_map(tiling).collect();
        if let [first, second] = &mut tilings[..]
            && second.length(second.count) < first.length(first.count)
        {
            std::mem::swap(first, second);
        }
        if tilings.is_empty() { searched_tile(strip).and_then(tiling).into_iter().collect() } else { tilings }
    }

    /// How far apart the tiles are.
    fn stride(&self) -> i32 {
        let (rows, period) = (rows(self.strip, self.tile), self.strip.grid.period());
        (rows.end() - rows.start() + period) / period * period
    }

    /// The M or N of a finite board that has room for so many tiles.
    pub fn length(&self, count: Count) -> Count {
        match (self.strip.grid, self.strip.attacker) {
            (Grid::Honeycomb, _) => {
                count.scaled(self.stride() as u32 / 2, 1 + u32::from(self.tile == Tile::Crossing))
            }
            (Grid::Square, Side::Breaker) => count.scaled(self.stride() as u32, 1),
            _ => count.scaled(self.stride() as u32, 0),
        }
    }

    /// About how many edges a tile has.
    pub fn tile_size(&self) -> usize {
        2 * self.strip.width as usize * self.stride() as usize
    }

    /// The darts of the lowest tile, from left to right.
    pub fn darts(&self) -> Vec<Dart> {
        let (strip, rows) = (self.strip, rows(self.strip, self.tile));
        // The last inland vertex of the triangular lattice would only add a move to the block.
        let is_spared =
            |x: i32| (self.tile, strip.grid, x) == (Tile::Lehman, Grid::Triangular, strip.width - 1);
        let is_within = |dart: &Dart| {
            dart.tail < dart.head
                && rows.contains(&dart.head[1])
                && strip.node(dart.tail) != strip.node(dart.head)
                && !is_spared(dart.tail[0])
                && !is_spared(dart.head[0])
        };
        let points = (-1..strip.width).flat_map(|x| rows.clone().map(move |y| [x, y]));
        let mut darts: Vec<Dart> =
            points.flat_map(|point| strip.grid.star(point)).filter(is_within).collect();
        darts.sort_unstable_by_key(|dart| dart.middle());
        darts
    }

    /// The edges of the tile with this number, in the order of its `darts`, unless the board lacks one.
    pub fn edges(&self, board: &Board, darts: &[Dart], number: usize) -> Option<Vec<Item>> {
        let shift = [0, i32::try_from(number).ok()?.checked_mul(self.stride()).filter(|&y| y < 1 << 29)?];
        darts.iter().map(|dart| board.edge_on(self.strip, dart.shifted(shift))).collect()
    }

    /// How many tiles a finite strip of this height can hold at most.
    pub fn room(&self, height: i32) -> usize {
        (height / self.stride()) as usize
    }
}

/// The blocks beyond the two general arguments. They are `tri:5x2`, `tri:4x4` and `tri:5x8`, or their duals.
/// A test searches each.
fn searched_tile(strip: Strip) -> Option<Tile> {
    let (rows, attacker, defender) = match (strip.grid, strip.width) {
        (Grid::Honeycomb, 2) => (7, 2, 3),
        (Grid::Triangular, 4) => (4, 1, 2),
        (Grid::Triangular, 6) => (8, 1, 2),
        _ => return None,
    };
    Some(Tile::Searched(rows, Pace { attacker, defender }))
}

/// The rows of the lowest tile.
fn rows(strip: Strip, tile: Tile) -> RangeInclusive<i32> {
    match (strip.grid, tile) {
        (Grid::Honeycomb, Tile::Searched(rows, _)) => 2..=1 + rows,
        (_, Tile::Searched(rows, _)) => 1..=rows,
        (Grid::Honeycomb, _) => 2..=3,
        (Grid::Square, Tile::Crossing) => 1..=1,
        (Grid::Square, Tile::Lehman) => 1..=strip.width,
        (Grid::Triangular, Tile::Crossing) => 2..=2,
        (Grid::Triangular, Tile::Lehman) => 1..=2,
    }
}

/// Each of the attacker's moves in a block merges two of its vertices, so they are at most one more than its inland ones.
fn most_moves(strip: Strip, tile: Tile) -> u64 {
    let (columns, rows) = (strip.width as u64 - 1, *rows(strip, tile).end() as u64);
    match (strip.grid, tile) {
        (Grid::Triangular, Tile::Lehman) => columns,
        (Grid::Triangular, _) => columns * rows / 2 + 1,
        _ => columns * rows + 1,
    }
}
