//! The dual of a lattice board, which Breaker crosses from bottom to top.

use super::edge_length;
use crate::model::{Board, Grid, Infinite, LatticeBoard, Side};
use crate::picture::geometry::{Point, Route};

pub struct Dual {
    /// The middle of each face.
    pub places: Vec<Point>,
    /// The edge across each of the board's.
    pub routes: Vec<Route>,
    /// The ways between faces that no edge of the board blocks, at the sides of `tri-tips`.
    pub notches: Vec<Route>,
    /// A line through the faces below the board, and one through those above.
    pub shores: Vec<Vec<Point>>,
}

impl Dual {
    pub fn new(board: &Board, grid: Grid, routes: &[Route]) -> Dual {
        let at = |point| Point::upward(grid.place(point)) * edge_length(grid);
        let across = |ends| Route::Straight(crossing(grid, ends));
        let routes: Vec<Route> = routes.iter().map(|route| across([route.at(0.0), route.at(1.0)])).collect();
        let notches: Vec<Route> = board
            .lattice()
            .into_iter()
            .flat_map(LatticeBoard::notches)
            .map(|edge| across([edge.tail, edge.head].map(at)))
            .collect();

        // The shift keeps exact halves from being rounded both ways.
        let key = |at: &Point| [at.x, at.y].map(|along| (along + 0.123).round() as i64);
        let mut places: Vec<Point> =
            routes.iter().chain(&notches).flat_map(|route| route.outline()).collect();
        places.sort_by_key(key);
        places.dedup_by_key(|at| key(at));

        let strip =
            board.patch().and_then(|patch| patch.whole).filter(|whole| whole.attacker() == Side::Breaker);
        let rows = board.lattice().or(strip.and_then(Infinite::shape)).map(|lattice| lattice.window().rows);
        let shore =
            |is_beyond: &dyn Fn(f64) -> bool| places.iter().copied().filter(|at| is_beyond(at.y)).collect();
        let shores = rows.map(|rows| rows.map(|y| at([1, y]).y));
        let shores = shores.map_or(Vec::new(), |[bottom, top]| {
            vec![shore(&|y| y > bottom - 1.0), shore(&|y| y < top + 1.0)]
        });
        Dual { places, routes, notches, shores }
    }
}

/// The ends of the edge of the dual that crosses an edge of a lattice.
pub fn crossing(grid: Grid, [from, to]: [Point; 2]) -> [Point; 2] {
    let (middle, half) = (from.toward(to, 0.5), (to - from).normal() * (grid.dual_length() / 2.0));
    [middle - half, middle + half]
}
