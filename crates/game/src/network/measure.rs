//! What a link costs if no price is given: its length, or else 1.

use crate::methods::rigidity::depth_first;
use crate::model::{Board, Vertex};

/// The Earth's mean radius, in kilometres.
const EARTH: f64 = 6371.0;
/// No cost or coordinate is larger, so that sums and squares stay finite.
pub const LARGEST: f64 = 1e100;

pub type Point = [f64; 3];

/// What the cost of a link measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Measure {
    /// The price that came with the candidate.
    Price,
    /// Kilometres along a great circle, as every vertex has a longitude and a latitude.
    Kilometres,
    /// The distance in the plane, as every vertex has coordinates.
    Distance,
    /// Each link costs 1, as so many vertices have no place.
    Count {
        /// How many vertices have none.
        unplaced: usize,
    },
}

/// The vertices as points in space, of which the nearer are the cheaper to link.
pub struct Places {
    pub points: Vec<Point>,
    pub measure: Measure,
}

impl Places {
    pub fn of(board: &Board) -> Places {
        let on_globe = |vertex| {
            let [east, north] = board.location(vertex)?.map(f64::to_radians);
            Some([north.cos() * east.cos(), north.cos() * east.sin(), north.sin()])
        };
        let in_plane =
            |vertex| board.place(vertex).map(|[x, y]| [x, y, 0.0]).filter(|at| at[0].hypot(at[1]) < LARGEST);
        let is_geographic = board.vertices().any(|vertex| board.location(vertex).is_some());
        let (given, measure): (Vec<_>, _) = match is_geographic {
            true => (board.vertices().map(on_globe).collect(), Measure::Kilometres),
            false => (board.vertices().map(in_plane).collect(), Measure::Distance),
        };
        match given.iter().filter(|point| point.is_none()).count() {
            0 => Places { points: given.into_iter().flatten().collect(), measure },
            unplaced => Places { points: guessed(board, given), measure: Measure::Count { unplaced } },
        }
    }

    pub fn cost(&self, ends: [Vertex; 2]) -> f64 {
        let [from, to] = ends.map(|end| self.points[end.index()]);
        let chord = squared_distance(from, to).sqrt();
        match self.measure {
            Measure::Kilometres => 2.0 * EARTH * (chord / 2.0).min(1.0).asin(),
            Measure::Count { .. } => 1.0,
            Measure::Distance | Measure::Price => chord,
        }
    }
}

pub fn squared_distance(from: Point, to: Point) -> f64 {
    (0..3).map(|axis| (from[axis] - to[axis]).powi(2)).sum()
}

/// Where all links cost the same, short ones are still the better. A vertex without a place takes that of the
/// nearest vertex that has one, or else lies on a line, in the order of a depth-first search.
fn guessed(board: &Board, mut points: Vec<Option<Point>>) -> Vec<Point> {
    let mut placed: Vec<u32> =
        (0..points.len() as u32).filter(|&vertex| points[vertex as usize].is_some()).collect();
    let mut next = 0;
    while let Some(&from) = placed.get(next) {
        for arc in board.adjacency().at(from) {
            if points[arc.to as usize].is_none() {
                points[arc.to as usize] = points[from as usize];
                placed.push(arc.to);
            }
        }
        next += 1;
    }
    let (_, order) = depth_first(board.graph());
    points.into_iter().zip(order).map(|(point, number)| point.unwrap_or([number.into(), 0.0, 0.0])).collect()
}
