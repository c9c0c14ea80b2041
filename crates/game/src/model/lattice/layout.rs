//! The vertices and edges of a named board: those of its lattice that lie in its window.
//!
//! Each edge is named by the [`Cell`] at its middle. Vertices and edges are both numbered row by row.

use std::ops::Range;

use super::{Cell, Grid, LatticeBoard, Point, Window, minus, plus};
use crate::base::Graph;
use crate::model::side::Side;

/// The geometry of one named board.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub lattice: LatticeBoard,
    pub grid: Grid,
    pub points: Vec<Point>,
    window: Window,
    /// By y.
    rows: Vec<Row>,
    /// Neighbours in a row are 2 to this power apart.
    log_spacing: u32,
}

/// The vertices that share a y. They are evenly spaced.
#[derive(Clone, Debug)]
struct Row {
    vertices: Range<u32>,
    first_x: i32,
}

impl Layout {
    pub fn new(lattice: LatticeBoard) -> (Layout, Graph) {
        let (grid, window) = (lattice.family.grid(), lattice.window());
        let [columns, ys] = [window.columns, window.rows].map(|[first, last]| first..=last);
        // This also drops the faces around `tri` that no edge of it lies on.
        let is_vertex = |&point: &Point| {
            grid.steps(point).iter().any(|&[dx, _]| dx != 0 && columns.contains(&(point[0] + dx)))
        };
        let (mut points, mut rows) = (Vec::new(), Vec::new());
        for y in 0..=*ys.end() {
            let start = points.len();
            if ys.contains(&y) {
                points.extend(columns.clone().map(|x| [x, y]).filter(is_vertex));
            }
            let first_x = points.get(start).map_or(0, |point| point[0]);
            rows.push(Row { vertices: start as u32..points.len() as u32, first_x });
        }
        let log_spacing = grid.steps([0, 0])[0][0].ilog2();
        let layout = Layout { lattice, grid, points, window, rows, log_spacing };
        let graph = Graph { vertex_count: layout.points.len(), ends: layout.edges() };
        (layout, graph)
    }

    /// In the order of their cells: those along each row, then those up from it, from left to right.
    fn edges(&self) -> Vec<[u32; 2]> {
        let onward = [0, 1].map(|rise| {
            [0, 1].map(|parity| {
                let mut steps = self.grid.steps([parity, 0]).to_vec();
                steps.retain(|&[dx, dy]| dy == rise && (dy > 0 || dx > 0));
                steps.sort_unstable();
                steps
            })
        });
        let mut ends = Vec::new();
        for (row, steps) in self.rows.iter().flat_map(|row| onward.iter().map(move |steps| (row, steps))) {
            for from in row.vertices.clone() {
                let (point @ [x, y], shore) = (self.points[from as usize], self.shore(from));
                for &step in &steps[(x + y) as usize % 2] {
                    let Some(to) = self.vertex_at(plus(point, step)) else { continue };
                    if shore.is_none() || shore != self.shore(to) {
                        ends.push([from, to]);
                    }
                }
            }
        }
        ends
    }

    /// The vertex at a point, in constant time.
    pub fn vertex_at(&self, [x, y]: Point) -> Option<u32> {
        let row = self.rows.get(usize::try_from(y).ok()?)?;
        let offset = usize::try_from(x.checked_sub(row.first_x)?).ok()?;
        let index = offset >> self.log_spacing;
        row.vertices.clone().nth(index).filter(|_| index << self.log_spacing == offset)
    }

    /// 0 for a left terminal and 1 for a right one.
    fn shore(&self, vertex: u32) -> Option<usize> {
        let (x, [left, right]) = (self.points[vertex as usize][0], self.window.shores[Side::Maker]);
        (x <= left).then_some(0).or((x >= right).then_some(1))
    }

    /// The left terminals and the right ones.
    pub fn terminals(&self) -> [Vec<u32>; 2] {
        [0, 1].map(|shore| (0..self.points.len() as u32).filter(|&v| self.shore(v) == Some(shore)).collect())
    }

    /// The cell of the edge between two vertices.
    pub fn cell(&self, ends: [u32; 2]) -> Cell {
        let [column, row] = self.middle(ends);
        Cell { column: column as u32, row: row as u32 }
    }

    /// The column and row halfway between two vertices. Those of edges start at 1.
    pub fn middle(&self, [u, v]: [u32; 2]) -> Point {
        minus(plus(self.points[u as usize], self.points[v as usize]), self.window.origin)
    }

    /// A vertex's place in the plane, such that every edge has length 1.
    pub fn place(&self, vertex: u32) -> [f64; 2] {
        self.grid.place(self.points[vertex as usize])
    }
}
