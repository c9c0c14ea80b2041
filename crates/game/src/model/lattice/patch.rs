//! Finite parts of a lattice that are named by coordinates: balls, and windows on infinite boards.

use std::fmt;

use super::grid::{Dart, Grid, ORIGIN, Point};
use super::infinite::Infinite;
use super::plane::Plane;
use crate::base::{Graph, Result, bail, check_size};

/// The vertices within a distance of the origin. Maker must join the origin to one at that distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ball {
    pub grid: Grid,
    pub radius: u32,
}

impl Ball {
    /// Checks the size, so that a `Ball` can always be built.
    pub fn new(grid: Grid, radius: u64) -> Result<Ball> {
        if radius == 0 {
            bail!("a ball needs R ≥ 1");
        }
        check_size(0, radius)?;
        let ball = Ball { grid, radius: radius as u32 };
        check_size(0, ball.edge_count()).map(|()| ball)
    }

    pub fn edge_count(self) -> u64 {
        let radius = u64::from(self.radius);
        match self.grid {
            Grid::Honeycomb => (9 * radius * radius).div_ceil(4),
            Grid::Square => 4 * radius * radius,
            Grid::Triangular => 9 * radius * radius - 3 * radius,
        }
    }

    pub fn patch(self) -> (Patch, Graph) {
        let (mut points, mut inner, mut sphere) = (vec![ORIGIN], Vec::new(), vec![ORIGIN]);
        for _ in 0..self.radius {
            let around = sphere.iter().flat_map(|&point| self.grid.star(point)).map(|dart| dart.head);
            let is_new =
                |point: &Point| [&inner, &sphere].iter().all(|old| old.binary_search(point).is_err());
            let mut next: Vec<Point> = around.filter(is_new).collect();
            next.sort_unstable();
            next.dedup();
            points.extend(&next);
            inner = std::mem::replace(&mut sphere, next);
        }
        let is_outer = |point: &Point| sphere.binary_search(point).is_ok();
        let has_edge = |dart: Dart| !(is_outer(&dart.tail) && is_outer(&dart.head));
        let (patch, graph) = Patch::new(Plane::centred(self.grid), points, has_edge, [&[ORIGIN], &sphere]);
        (Patch { ball: Some(self), ..patch }, graph)
    }
}

impl fmt::Display for Ball {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-ball:{}", self.grid.short_name(), self.radius)
    }
}

#[derive(Clone, Debug)]
pub struct Patch {
    pub plane: Plane,
    /// Row by row.
    pub points: Vec<Point>,
    /// The terminals that it was made with.
    pub terminals: [Vec<u32>; 2],
    pub ball: Option<Ball>,
    /// The board that it is a window on.
    pub whole: Option<Infinite>,
}

impl Patch {
    /// Distinct vertices, and those edges between them that `has_edge` allows.
    pub fn new(
        plane: Plane,
        mut points: Vec<Point>,
        has_edge: impl Fn(Dart) -> bool,
        terminals: [&[Point]; 2],
    ) -> (Patch, Graph) {
        points.sort_unstable_by_key(|&point| plane.rank(point));
        let mut patch = Patch { plane, points, terminals: Default::default(), ball: None, whole: None };
        patch.terminals =
            terminals.map(|side| side.iter().filter_map(|&point| patch.vertex_at(point)).collect());
        patch.terminals.iter_mut().for_each(|side| side.sort_unstable());
        let mut ends = Vec::new();
        for (from, &point) in (0..).zip(&patch.points) {
            let is_onward = |dart: &Dart| plane.rank(dart.head) > plane.rank(point) && has_edge(*dart);
            let heads =
                plane.grid.star(point).filter(is_onward).filter_map(|dart| patch.vertex_at(dart.head));
            ends.extend(heads.map(|to| [from, to]));
        }
        let graph = Graph { vertex_count: patch.points.len(), ends };
        (patch, graph)
    }

    pub fn vertex_at(&self, point: Point) -> Option<u32> {
        let found = self.points.binary_search_by_key(&self.plane.rank(point), |&own| self.plane.rank(own));
        found.ok().map(|vertex| vertex as u32)
    }
}
