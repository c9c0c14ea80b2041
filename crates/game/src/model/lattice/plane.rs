//! The coordinates that users see on balls and infinite boards, where vertices and edges are named by them.

use super::grid::{Dart, Grid, Point};

/// No coordinate is greater than this, so that twice a point fits its type.
pub const FARTHEST: i32 = 1_000_000_000;

/// A lattice, perhaps shown with x and y exchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plane {
    pub grid: Grid,
    pub is_transposed: bool,
}

impl Plane {
    /// The plane of the percolation game, whose honeycomb has all horizontal edges.
    pub fn centred(grid: Grid) -> Plane {
        Plane { grid, is_transposed: grid == Grid::Honeycomb }
    }

    /// From a point of the lattice to its coordinates, and back.
    pub fn shown<T>(self, [x, y]: [T; 2]) -> [T; 2] {
        if self.is_transposed { [y, x] } else { [x, y] }
    }

    /// Orders points row by row.
    pub fn rank(self, point: Point) -> Point {
        let [x, y] = self.shown(point);
        [y, x]
    }

    pub fn place(self, point: Point) -> [f64; 2] {
        self.shown(self.grid.place(point))
    }

    /// A point whose place is about this one, whether or not it is a vertex.
    pub fn point_near(self, place: [f64; 2]) -> Point {
        let (origin, step, place) = (self.grid.place([0, 0]), self.grid.place([2, 2]), self.shown(place));
        [0, 1].map(|axis| {
            ((2.0 * place[axis] / (step[axis] - origin[axis])).round() as i32).clamp(-FARTHEST, FARTHEST)
        })
    }

    pub fn id(self, point: Point) -> String {
        let [x, y] = self.shown(point);
        format!("x{x}y{y}")
    }

    /// The point with an id such as `x3y-2`, whether or not it is a vertex.
    pub fn point(self, id: &str) -> Option<Point> {
        let (x, y) = id.strip_prefix(['x', 'X'])?.split_once(['y', 'Y'])?;
        let coordinate = |text: &str| text.parse().ok().filter(|at| (-FARTHEST..=FARTHEST).contains(at));
        Some(self.shown([coordinate(x)?, coordinate(y)?]))
    }

    /// The name `U--V` of the edge with this middle.
    pub fn edge_name(self, middle: Point) -> String {
        let dart = self.grid.dart_at(middle).expect("every edge lies on the lattice");
        let mut ends = [dart.tail, dart.head];
        ends.sort_by_key(|&end| self.rank(end));
        ends.map(|end| self.id(end)).join("--")
    }

    /// The two points of a name `U--V`, whether or not an edge joins them.
    pub fn ends(self, name: &str) -> Option<Dart> {
        let (tail, head) = name.split_once("--")?;
        Some(Dart { tail: self.point(tail.trim())?, head: self.point(head.trim())? })
    }

    pub fn has_edge(self, dart: Dart) -> bool {
        self.grid.star(dart.tail).any(|edge| edge == dart)
    }
}
