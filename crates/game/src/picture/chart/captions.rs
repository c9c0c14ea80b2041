//! The names of a graph's vertices, each on the side of its vertex where it covers least.

use hashbrown::HashMap;

use super::Chart;
use super::routes::compass_points;
use crate::model::{Board, Vertex};
use crate::picture::geometry::{Frame, Point, point};
use crate::picture::scene::{Anchor, Colour, Label};

const SIZE: f64 = 13.0;
/// The side of the squares in which what is drawn is counted.
const GRAIN: f64 = 4.0;
/// With more edges than this, captions do not try to avoid them.
const MOST_EDGES: usize = 3000;

/// How much it matters to cover each square.
#[derive(Default)]
struct Occupancy(HashMap<[i32; 2], u32>);

impl Occupancy {
    fn squares(frame: Frame) -> impl Iterator<Item = [i32; 2]> {
        let [low, high] = [frame.low, frame.high].map(|corner| corner.square(GRAIN));
        (low[0]..=high[0]).flat_map(move |x| (low[1]..=high[1]).map(move |y| [x, y]))
    }

    fn add(&mut self, frame: Frame, weight: u32) {
        Self::squares(frame).for_each(|square| *self.0.entry(square).or_default() += weight);
    }

    fn under(&self, frame: Frame) -> u32 {
        Self::squares(frame).filter_map(|square| self.0.get(&square)).sum()
    }
}

pub fn captions(board: &Board, chart: &Chart, vertices: &[Vertex]) -> Vec<Label> {
    let mut drawn = Occupancy::default();
    if board.edge_count() <= MOST_EDGES {
        for (route, &share) in chart.routes.iter().zip(&chart.shares) {
            let steps = ((route.at(0.5) - route.at(0.0)).length() * 3.0 / GRAIN).clamp(1.0, 400.0) as u32;
            route.samples(steps).for_each(|at| drawn.add(Frame::around([at]), 2));
            drawn.add(Frame::around([route.at(share)]).padded(9.0), 1);
        }
        chart.places.iter().for_each(|&at| drawn.add(Frame::around([at]).padded(chart.radius + 4.0), 4));
    }
    let middle = Frame::around(chart.places.iter().copied()).centre();
    let place = |&vertex: &Vertex| {
        let at = chart.places[vertex.index()];
        let mut ways = compass_points();
        // Of equally good sides, the one that faces outward is taken.
        ways.sort_by(|a, b| b.dot(at - middle).total_cmp(&a.dot(at - middle)));
        let labels = ways.map(|way| beside(&board.vertex_name(vertex), at, way, chart.radius));
        let label = labels.into_iter().min_by_key(|label| drawn.under(label.frame().padded(1.0)))?;
        if board.edge_count() <= MOST_EDGES {
            drawn.add(label.frame().padded(1.0), 4);
        }
        Some(label)
    };
    vertices.iter().filter_map(place).collect()
}

fn beside(text: &str, at: Point, way: Point, radius: f64) -> Label {
    let anchor = match way.x {
        0.0 => Anchor::Middle,
        0.0.. => Anchor::Start,
        _ => Anchor::End,
    };
    let at = at + way * (radius + 9.0) + point(0.0, way.y * SIZE / 2.0);
    Label { anchor, ..Label::new(text, at, SIZE, Colour::INK) }
}
