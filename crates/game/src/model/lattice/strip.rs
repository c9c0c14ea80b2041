//! A strip of a lattice as its attacker sees it: between the shores x ≤ 0 and x ≥ width, and endless along y.
//! Maker attacks on the lattice itself, and Breaker on its dual.

use super::grid::{Dart, Grid, Point, minus, plus};
use crate::base::SparseSets;
use crate::model::side::Side;

/// One of the two sides of a strip, which the attacker tries to join.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shore {
    Left,
    Right,
}

impl Shore {
    pub const BOTH: [Shore; 2] = [Shore::Left, Shore::Right];

    pub fn name(self) -> &'static str {
        if self == Shore::Left { "left" } else { "right" }
    }

    /// The one node that stands for all points of this shore.
    pub fn node(self) -> Point {
        [if self == Shore::Left { i32::MIN } else { i32::MAX }, 0]
    }

    /// How far `x` lies from this shore of a strip. At 0 and below it is on the shore.
    /// The function is its own inverse.
    pub fn level(self, x: i32, width: i32) -> i32 {
        if self == Shore::Left { x } else { width - x }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strip {
    pub attacker: Side,
    /// The attacker's lattice.
    pub grid: Grid,
    pub width: i32,
    /// Added to the middle of an edge of `grid`, this puts the left shore at x = 0.
    offset: Point,
}

impl Strip {
    /// The strip of a board on the lattice `primal`, whose shores are at these x on the attacker's lattice.
    pub fn new(primal: Grid, attacker: Side, [left, right]: [i32; 2]) -> Strip {
        let grid = if attacker == Side::Breaker { primal.dual() } else { primal };
        Strip { attacker, grid, width: right - left, offset: [-2 * left, 2 * (left % grid.period())] }
    }

    /// The same with the right shore moved in to `width`.
    pub fn narrowed(self, width: i32) -> Strip {
        Strip { width: self.width.min(width), ..self }
    }

    pub fn defender(self) -> Side {
        self.attacker.opponent()
    }

    /// Where the board's edge with this middle lies in the strip.
    pub fn dart(self, middle: Point) -> Dart {
        let middle = if self.attacker == Side::Breaker { self.grid.dual().to_dual(middle) } else { middle };
        self.grid.dart_at(plus(middle, self.offset)).expect("every edge lies on the lattice")
    }

    /// The inverse of [`Strip::dart`].
    pub fn middle(self, dart: Dart) -> Point {
        let middle = minus(dart.middle(), self.offset);
        if self.attacker == Side::Breaker { self.grid.dual().to_primal(middle) } else { middle }
    }

    pub fn shore(self, [x, _]: Point) -> Option<Shore> {
        Shore::BOTH.into_iter().find(|shore| shore.level(x, self.width) <= 0)
    }

    /// A point, or the [node](Shore::node) of its shore.
    pub fn node(self, point: Point) -> Point {
        self.shore(point).map_or(point, Shore::node)
    }

    pub fn nodes(self, dart: Dart) -> [Point; 2] {
        [dart.tail, dart.head].map(|end| self.node(end))
    }

    /// The fewest edges that cross it.
    pub fn shortest_crossing(self) -> u32 {
        let width = self.width as u32;
        match self.grid {
            Grid::Honeycomb => 2 * width - 1,
            Grid::Square => width,
            Grid::Triangular => width.div_ceil(2),
        }
    }
}

/// The nodes of a strip as the attacker's edges join them. Each is known by its root.
#[derive(Clone, Debug)]
pub struct Components {
    strip: Strip,
    sets: SparseSets<Point>,
}

impl Components {
    pub fn new(strip: Strip, darts: impl IntoIterator<Item = Dart>) -> Components {
        let mut components = Components { strip, sets: SparseSets::default() };
        darts.into_iter().for_each(|dart| components.join(dart));
        components
    }

    pub fn join(&mut self, dart: Dart) {
        let [u, v] = self.strip.nodes(dart);
        self.sets.join(u, v);
    }

    pub fn root(&self, point: Point) -> Point {
        self.sets.find(self.strip.node(point))
    }

    /// The shore that the component with this root touches, if any.
    pub fn shore(&self, root: Point) -> Option<Shore> {
        Shore::BOTH.into_iter().find(|shore| self.sets.find(shore.node()) == root)
    }

    pub fn is_crossed(&self) -> bool {
        self.sets.joined(Shore::Left.node(), Shore::Right.node())
    }
}
