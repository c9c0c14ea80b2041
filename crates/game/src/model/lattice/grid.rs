//! The three infinite lattices, in the coordinates of the named boards.

use std::fmt;

use super::Family;

pub type Point = [i32; 2];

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grid {
    Honeycomb,
    Square,
    Triangular,
}

impl Grid {
    pub const ALL: [Grid; 3] = [Grid::Honeycomb, Grid::Square, Grid::Triangular];

    /// The lattice that a named board is cut from.
    pub fn of(family: Family) -> Grid {
        match family {
            Family::Honeycomb => Grid::Honeycomb,
            Family::Square => Grid::Square,
            Family::Tri | Family::TriTips => Grid::Triangular,
        }
    }

    pub fn dual(self) -> Grid {
        match self {
            Grid::Honeycomb => Grid::Triangular,
            Grid::Square => Grid::Square,
            Grid::Triangular => Grid::Honeycomb,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Grid::Honeycomb => "honeycomb",
            Grid::Square => "square",
            Grid::Triangular => "triangular",
        }
    }

    /// The darts that leave a point: none if it is not a vertex.
    pub fn star(self, tail: Point) -> impl Iterator<Item = Dart> + Clone {
        let steps: &[Point] = match (self, is_even(tail)) {
            (Grid::Honeycomb, true) => &[[1, 0], [0, 1], [0, -1]],
            (Grid::Honeycomb, false) => &[[-1, 0], [0, 1], [0, -1]],
            (Grid::Square, _) => &[[1, 0], [0, 1], [0, -1], [-1, 0]],
            (Grid::Triangular, true) => &[[2, 0], [1, 1], [1, -1], [-1, 1], [-1, -1], [-2, 0]],
            (Grid::Triangular, false) => &[],
        };
        steps.iter().map(move |&step| Dart { tail, head: plus(tail, step) })
    }

    /// The dart that leaves `tail` in the named direction.
    pub fn dart(self, tail: Point, direction: &str) -> Option<Dart> {
        self.star(tail).find(|dart| compass(dart.step()) == direction)
    }

    /// The edge with this [`Dart::middle`], pointing right or up.
    pub fn dart_at(self, middle: Point) -> Option<Dart> {
        let step = match (self, middle.map(|twice| twice & 1)) {
            (Grid::Triangular, [0, 0]) => [2, 0],
            (Grid::Triangular, [1, 1]) if (middle[0] + middle[1]) & 3 == 2 => [1, 1],
            (Grid::Triangular, [1, 1]) => [1, -1],
            (_, step) => step,
        };
        self.star(minus(middle, step).map(|twice| twice >> 1)).find(|dart| dart.step() == step)
    }

    /// The shift that moves one dart onto another, if it also maps the lattice onto itself.
    pub fn shift(self, from: Dart, onto: Dart) -> Option<Point> {
        let shift = minus(onto.tail, from.tail);
        (from.step() == onto.step() && (self == Grid::Square || is_even(shift))).then_some(shift)
    }

    /// Moving up by this much maps the lattice onto itself.
    pub fn period(self) -> i32 {
        if self == Grid::Square { 1 } else { 2 }
    }

    /// One of each kind of dart whose tail is at `x`.
    pub fn darts_from(self, x: i32) -> impl Iterator<Item = Dart> {
        (0..self.period()).flat_map(move |y| self.star([x, y]))
    }
}

fn is_even([x, y]: Point) -> bool {
    (x + y) & 1 == 0
}
