//! Where the vertices and edges of each lattice lie.
//!
//! Vertices have integer points (x, y), with y growing upward, and Maker crosses along x:
//! - `square`: 1 ≤ x ≤ M and 1 ≤ y ≤ N.
//! - `tri`, `tri-tips`: 1 ≤ x < 2M and 1 ≤ y ≤ N with x + y even. Neighbours differ by (2, 0) or (±1, 1).
//! - `honeycomb`: (x, y) is the face of `tri` that lies between its rows x and x + 1, centred at y.
//!
//! Each edge is named by the [`Cell`] at its middle. Vertices and edges are both numbered row by row.

use std::ops::Range;

use super::{Cell, Family, Lattice};
use crate::base::Graph;

/// The geometry of one named board.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub lattice: Lattice,
    pub points: Vec<[i32; 2]>,
    rows: Vec<Row>,
}

/// The vertices that share a y. They are evenly spaced.
#[derive(Clone, Debug, Default)]
struct Row {
    vertices: Range<u32>,
    first_x: i32,
}

impl Layout {
    pub fn new(lattice: Lattice) -> (Layout, Graph) {
        let (m, n) = (lattice.m as i32, lattice.n as i32);
        let (columns, last_row) = match lattice.family {
            Family::Square => (1..=m, n),
            Family::Tri | Family::TriTips => (1..=2 * m - 1, n),
            Family::Honeycomb => (0..=n, 2 * m - 2),
        };
        let is_vertex = |x: i32, y: i32| match lattice.family {
            Family::Square => true,
            Family::Tri | Family::TriTips => (x + y) % 2 == 0,
            // A face outside the board counts only if an edge of the board lies on it.
            Family::Honeycomb => y >= 2 && (x > 0 || y % 2 == 0) && (x < n || (x + y) % 2 == 1),
        };
        let mut layout = Layout { lattice, points: Vec::new(), rows: vec![Row::default()] };
        for y in 1..=last_row {
            let start = layout.points.len();
            layout.points.extend(columns.clone().filter(|&x| is_vertex(x, y)).map(|x| [x, y]));
            let first_x = layout.points.get(start).map_or(0, |point| point[0]);
            layout.rows.push(Row { vertices: start as u32..layout.points.len() as u32, first_x });
        }
        let graph = Graph { vertex_count: layout.points.len(), ends: layout.edges(last_row) };
        (layout, graph)
    }

    fn edges(&self, last_row: i32) -> Vec<[u32; 2]> {
        let (along, upward): (&[[i32; 2]], &[[i32; 2]]) = match self.lattice.family {
            Family::Square | Family::Honeycomb => (&[[1, 0]], &[[0, 1]]),
            Family::Tri | Family::TriTips => (&[[2, 0]], &[[-1, 1], [1, 1]]),
        };
        let mut ends = Vec::new();
        for (y, steps) in (1..=last_row).flat_map(|y| [(y, along), (y, upward)]) {
            for from in self.rows[y as usize].vertices.clone() {
                let x = self.points[from as usize][0];
                for &[dx, dy] in steps {
                    let Some(to) = self.vertex_at([x + dx, y + dy]) else { continue };
                    let within_a_side = self.side(from).is_some() && self.side(from) == self.side(to);
                    let brick = self.lattice.family == Family::Honeycomb && dy == 0 && (x + y) % 2 == 1;
                    if !within_a_side && !brick {
                        ends.push([from, to]);
                    }
                }
            }
        }
        ends
    }

    /// The vertex at a point, in constant time.
    pub fn vertex_at(&self, [x, y]: [i32; 2]) -> Option<u32> {
        let row = self.rows.get(usize::try_from(y).ok()?)?;
        let spacing = if matches!(self.lattice.family, Family::Tri | Family::TriTips) { 2 } else { 1 };
        let offset = usize::try_from(x.checked_sub(row.first_x)?).ok()?;
        row.vertices.clone().nth(offset / spacing).filter(|_| offset % spacing == 0)
    }

    /// The greatest x of a left terminal, and the least x of a right one.
    pub fn shores(&self) -> [i32; 2] {
        let (m, n) = (self.lattice.m as i32, self.lattice.n as i32);
        match self.lattice.family {
            Family::Square => [1, m],
            Family::Tri => [2, 2 * m - 2],
            Family::TriTips => [1, 2 * m - 1],
            Family::Honeycomb => [0, n],
        }
    }

    /// 0 for a left terminal and 1 for a right one.
    fn side(&self, vertex: u32) -> Option<usize> {
        let (x, [left, right]) = (self.points[vertex as usize][0], self.shores());
        (x <= left).then_some(0).or((x >= right).then_some(1))
    }

    /// The left terminals and the right ones.
    pub fn terminals(&self) -> [Vec<u32>; 2] {
        [0, 1].map(|side| (0..self.points.len() as u32).filter(|&v| self.side(v) == Some(side)).collect())
    }

    /// The cell of the edge between two vertices.
    pub fn cell(&self, ends: [u32; 2]) -> Cell {
        let [column, row] = self.middle(ends);
        Cell { column: column as u32, row: row as u32 }
    }

    /// The column and row halfway between two vertices: the sum of their points, shifted so that edges start at 1.
    pub fn middle(&self, ends: [u32; 2]) -> [i32; 2] {
        let [a, b] = ends.map(|vertex| self.points[vertex as usize]);
        let [left, below] = match self.lattice.family {
            Family::Square | Family::TriTips => [2, 1],
            Family::Tri => [3, 1],
            Family::Honeycomb => [0, 3],
        };
        [a[0] + b[0] - left, a[1] + b[1] - below]
    }

    /// A vertex's place in the plane, such that every edge has length 1.
    pub fn place(&self, vertex: u32) -> [f64; 2] {
        place(self.lattice.family, self.points[vertex as usize])
    }
}

/// The place in the plane of a point of a lattice.
pub(crate) fn place(family: Family, [x, y]: [i32; 2]) -> [f64; 2] {
    let (across, up, height) = (f64::from(x), f64::from(y), 3f64.sqrt() / 2.0);
    match family {
        Family::Square => [across, up],
        Family::Tri | Family::TriTips => [across / 2.0, up * height],
        Family::Honeycomb => [1.5 * across + if (x + y) % 2 == 0 { 0.5 } else { 0.0 }, up * height],
    }
}
