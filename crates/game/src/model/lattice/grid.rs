//! The three infinite lattices, each described once. Boards, their duals, strips and brackets derive from here.
//!
//! Vertices have integer points (x, y), with y growing upward. What lies at a point depends only on whether
//! x + y is even, so every question takes constant time.

use std::fmt;

pub type Point = [i32; 2];

pub const ORIGIN: Point = [0, 0];

pub fn plus(a: Point, b: Point) -> Point {
    [a[0] + b[0], a[1] + b[1]]
}

pub fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

/// An edge of a lattice, seen from one end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Dart {
    pub tail: Point,
    pub head: Point,
}

impl Dart {
    pub fn step(self) -> Point {
        minus(self.head, self.tail)
    }

    pub fn reversed(self) -> Dart {
        Dart { tail: self.head, head: self.tail }
    }

    pub fn shifted(self, by: Point) -> Dart {
        Dart { tail: plus(self.tail, by), head: plus(self.head, by) }
    }

    /// Twice the edge's midpoint, which names it on every lattice.
    pub fn middle(self) -> Point {
        plus(self.tail, self.head)
    }
}

impl fmt::Display for Dart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}:{}", self.tail[0], self.tail[1], compass(self.step()))
    }
}

/// The name of a step's direction.
pub fn compass(step: Point) -> &'static str {
    const ROSE: [[&str; 3]; 3] = [["SW", "W", "NW"], ["S", "", "N"], ["SE", "E", "NE"]];
    let [x, y] = step.map(|along| (along.signum() + 1) as usize);
    ROSE[x][y]
}

/// An infinite lattice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grid {
    Honeycomb,
    Square,
    Triangular,
}

/// What repeats all over a lattice.
struct UnitCell {
    name: &'static str,
    /// The steps from a point with x + y even, and from one with x + y odd. A point without steps is no
    /// vertex. The first list starts with every step that leads right or straight up.
    steps: [&'static [Point]; 2],
    /// The least shift upward that maps the lattice onto itself.
    period: i32,
    /// In the plane: the length of a unit of x and of y, and how far an even point then moves to the right.
    scale: [f64; 2],
    stagger: f64,
    /// The lattice of the faces, which has x and y exchanged. See [`Grid::to_dual`] for the shift.
    dual: Grid,
    dual_shift: Point,
    dual_length: f64,
}

const ROOT_3: f64 = 1.732_050_807_568_877_2;

/// In the order of [`Grid`].
static UNIT_CELLS: [UnitCell; 3] = [
    UnitCell {
        name: "honeycomb",
        steps: [&[[1, 0], [0, 1], [0, -1]], &[[-1, 0], [0, 1], [0, -1]]],
        period: 2,
        scale: [1.5, ROOT_3 / 2.0],
        stagger: 0.5,
        dual: Grid::Triangular,
        dual_shift: [0, 1],
        dual_length: ROOT_3,
    },
    UnitCell {
        name: "square",
        steps: [&[[1, 0], [0, 1], [0, -1], [-1, 0]]; 2],
        period: 1,
        scale: [1.0, 1.0],
        stagger: 0.0,
        dual: Grid::Square,
        dual_shift: [-1, -1],
        dual_length: 1.0,
    },
    UnitCell {
        name: "triangular",
        steps: [&[[2, 0], [1, 1], [1, -1], [-1, 1], [-1, -1], [-2, 0]], &[]],
        period: 2,
        scale: [0.5, ROOT_3 / 2.0],
        stagger: 0.0,
        dual: Grid::Honeycomb,
        dual_shift: [-1, 0],
        dual_length: 1.0 / ROOT_3,
    },
];

impl Grid {
    pub const ALL: [Grid; 3] = [Grid::Honeycomb, Grid::Square, Grid::Triangular];

    fn cell(self) -> &'static UnitCell {
        &UNIT_CELLS[self as usize]
    }

    pub fn name(self) -> &'static str {
        self.cell().name
    }

    /// Its name within those of boards.
    pub fn short_name(self) -> &'static str {
        if self == Grid::Triangular { "tri" } else { self.name() }
    }

    pub fn degree(self) -> u32 {
        self.steps(ORIGIN).len() as u32
    }

    /// The edge from row `y` to the next, on a straight line through the origin.
    pub fn ray_edge(self, y: i32) -> Dart {
        let point = |y: i32| [if self == Grid::Triangular { y } else { 0 }, y];
        Dart { tail: point(y), head: point(y + 1) }
    }

    /// The steps from a point to its neighbours: none if it is not a vertex.
    pub fn steps(self, point: Point) -> &'static [Point] {
        self.cell().steps[parity(point)]
    }

    /// The darts that leave a point.
    pub fn star(self, tail: Point) -> impl Iterator<Item = Dart> + Clone {
        self.steps(tail).iter().map(move |&step| Dart { tail, head: plus(tail, step) })
    }

    /// The edge with this [`Dart::middle`], pointing right or up.
    pub fn dart_at(self, middle: Point) -> Option<Dart> {
        let fits = |&step: &Point| (middle[0] ^ step[0]) & 1 == 0 && (middle[1] ^ step[1]) & 1 == 0;
        self.steps([0, 0]).iter().copied().filter(fits).find_map(|step| {
            let tail = minus(middle, step).map(|twice| twice >> 1);
            self.steps(tail).contains(&step).then(|| Dart { tail, head: plus(tail, step) })
        })
    }

    /// The shift that moves one dart onto another, if it also maps the lattice onto itself.
    pub fn shift(self, from: Dart, onto: Dart) -> Option<Point> {
        let shift = minus(onto.tail, from.tail);
        (from.step() == onto.step() && (self.period() == 1 || parity(shift) == 0)).then_some(shift)
    }

    /// Moving up by this much maps the lattice onto itself.
    pub fn period(self) -> i32 {
        self.cell().period
    }

    /// One of each kind of dart whose tail is at `x`.
    pub fn darts_from(self, x: i32) -> impl Iterator<Item = Dart> {
        (0..self.period()).flat_map(move |y| self.star([x, y]))
    }

    /// A point's place in the plane, such that every edge has length 1.
    pub fn place(self, point: Point) -> [f64; 2] {
        let UnitCell { scale, stagger, .. } = *self.cell();
        [f64::from(point[0]) * scale[0] + [stagger, 0.0][parity(point)], f64::from(point[1]) * scale[1]]
    }

    pub fn dual(self) -> Grid {
        self.cell().dual
    }

    /// The length in the plane of the dual's edge across an edge of length 1.
    pub fn dual_length(self) -> f64 {
        self.cell().dual_length
    }

    /// From the [`Dart::middle`] of an edge to that of the dual's edge across it.
    pub fn to_dual(self, [x, y]: Point) -> Point {
        plus([y, x], self.cell().dual_shift)
    }

    /// The inverse of [`Grid::to_dual`].
    pub fn to_primal(self, middle: Point) -> Point {
        let [y, x] = minus(middle, self.cell().dual_shift);
        [x, y]
    }
}

fn parity([x, y]: Point) -> usize {
    ((x ^ y) & 1) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_edge_has_length_one_a_middle_of_its_own_and_an_edge_of_the_dual() {
        for grid in Grid::ALL {
            let points = (-4..4).flat_map(|x| (-4..4).map(move |y| [x, y]));
            for dart in points.flat_map(|point| grid.star(point)) {
                let [[x, y], [to_x, to_y]] = [dart.tail, dart.head].map(|end| grid.place(end));
                assert!(((to_x - x).hypot(to_y - y) - 1.0).abs() < 1e-9, "{grid:?} {dart}");
                assert_eq!(grid.dart_at(dart.middle()), Some(dart.min(dart.reversed())));
                let across = grid.dual().dart_at(grid.to_dual(dart.middle())).unwrap();
                assert_eq!(grid.to_primal(across.middle()), dart.middle());
            }
        }
        assert_eq!(ROOT_3, 3f64.sqrt());
    }
}
