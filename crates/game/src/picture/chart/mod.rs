//! Where the vertices and edges of a board lie. It depends on the board alone, so nothing moves in a game.

mod captions;
mod dual;
mod places;
mod routes;
mod stress;

pub use captions::captions;
pub use dual::{Dual, crossing};

use super::geometry::{Frame, Point, Route};
use super::stop::Stop;
use crate::base::Result;
use crate::model::{Board, Claim, Grid, Hex, Item, Side};

/// The distance between neighbouring cells of Hex.
pub const CELL: f64 = 48.0;

/// How a board is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Hex(Hex),
    /// The edge game on a lattice.
    Lattice,
    Graph,
}

pub struct Chart {
    pub style: Style,
    pub places: Vec<Point>,
    /// The radius of a vertex.
    pub radius: f64,
    pub routes: Vec<Route>,
    /// How far along its route each edge bears its marks.
    pub shares: Vec<f64>,
    /// A line through each set of terminals, on a lattice that has its own.
    pub shores: Vec<Vec<Point>>,
    pub dual: Option<Dual>,
    claim: Claim,
}

impl Chart {
    pub fn new(board: &Board, seed: Option<u64>, has_dual: bool, stop: Stop) -> Result<Chart> {
        let claim = board.claim();
        let own = |vertex| Point::upward(board.place(vertex).unwrap_or_default());
        let true_places = |unit: f64| board.vertices().map(|vertex| own(vertex) * unit).collect::<Vec<_>>();
        let radius = if claim == Claim::Edges { 6.0 } else { 14.0 };
        let (style, places, radius) = match (board.hex(), board.grid()) {
            (Some(hex), _) => (Style::Hex(hex), true_places(CELL), 0.36 * CELL),
            (_, Some(grid)) if claim == Claim::Edges => {
                (Style::Lattice, true_places(edge_length(grid)), if has_dual { 6.0 } else { 4.5 })
            }
            _ if board.family_name().is_some() => (Style::Graph, true_places(64.0), radius),
            _ => (Style::Graph, places::of(board, seed, radius, stop)?, radius),
        };
        let ends = &board.graph().ends;
        let (routes, shares) = if style == Style::Graph {
            let routes = routes::of(board, &places, radius);
            let shares = routes::shares(&routes);
            (routes, shares)
        } else {
            let straight = |ends: &[u32; 2]| Route::Straight(ends.map(|end| places[end as usize]));
            (ends.iter().map(straight).collect(), vec![0.5; ends.len()])
        };
        let shore = |side: &Vec<u32>| side.iter().map(|&vertex| places[vertex as usize]).collect();
        let strip = board.patch().and_then(|patch| patch.whole?.strip());
        let has_shores =
            board.lattice().is_some() || strip.is_some_and(|strip| strip.attacker == Side::Maker);
        let shores = board.terminals().iter().filter(|_| has_shores).map(shore).collect();
        let dual = board.grid().filter(|_| has_dual).map(|grid| Dual::new(board, grid, &routes));
        Ok(Chart { style, places, radius, routes, shares, shores, dual, claim })
    }

    /// Where an item bears its marks.
    pub fn centre(&self, item: Item) -> Point {
        match self.claim {
            Claim::Edges => self.routes[item.index()].at(self.shares[item.index()]),
            Claim::Vertices => self.places[item.index()],
        }
    }

    /// An edge as `side` draws it: Breaker across it if the dual is shown, and else with a short bar.
    pub fn stroke(&self, side: Side, item: Item) -> Route {
        let (route, centre) = (self.routes[item.index()], self.centre(item));
        match (side, &self.dual) {
            (Side::Maker, _) => route,
            (Side::Breaker, Some(dual)) => dual.routes[item.index()],
            (Side::Breaker, None) => {
                let half = route.heading(self.shares[item.index()]).normal() * 8.0;
                Route::Straight([centre - half, centre + half])
            }
        }
    }

    /// The routes of edges that the board does not have.
    pub fn routes_of(&self, board: &Board, links: &[[u32; 2]]) -> Vec<Route> {
        routes::beside(board, &self.places, self.radius, links)
    }

    /// The least frame that holds the vertices and edges.
    pub fn frame(&self) -> Frame {
        let edges = self.routes.iter().flat_map(|route| route.outline());
        let faces = self.dual.iter().flat_map(|dual| dual.places.iter().copied());
        Frame::around(self.places.iter().copied().chain(edges).chain(faces))
    }
}

/// The points of an infinite board that lie at about two opposite corners of a frame.
pub fn points_at(board: &Board, frame: Frame) -> Option<[[i32; 2]; 2]> {
    let (plane, unit) = board.plane().map(|plane| (plane, edge_length(plane.grid)))?;
    Some([frame.low, frame.high].map(|corner| plane.point_near([corner.x / unit, -corner.y / unit])))
}

/// The least frame that holds some points of an infinite board.
pub fn frame_around(board: &Board, points: [[i32; 2]; 2]) -> Option<Frame> {
    let plane = board.plane()?;
    Some(Frame::around(points.map(|point| Point::upward(plane.place(point)) * edge_length(plane.grid))))
}

/// Lengths that leave each edge room for its name.
fn edge_length(grid: Grid) -> f64 {
    match grid {
        Grid::Square => 48.0,
        Grid::Triangular => 68.0,
        Grid::Honeycomb => 44.0,
    }
}
