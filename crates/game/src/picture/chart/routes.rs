//! The routes of a graph's edges: parallel ones curved apart, and none through a vertex that it does not end at.

use hashbrown::HashMap;

use crate::model::Board;
use crate::picture::geometry::{Point, Route, point};

/// Up to this many edges and vertices, each edge is compared with all the others.
const MOST_COMPARED: usize = 600;
/// The room between parallel edges, which is enough for a name.
const GAP: f64 = 24.0;

pub fn of(board: &Board, places: &[Point], radius: f64) -> Vec<Route> {
    let ends = &board.graph().ends;
    let sorted = |&edge: &usize| [ends[edge][0].min(ends[edge][1]), ends[edge][0].max(ends[edge][1])];
    let mut edges: Vec<usize> = (0..ends.len()).collect();
    edges.sort_by_key(sorted);
    let mut routes = vec![Route::Straight(Default::default()); ends.len()];
    let obstacles = if places.len().max(ends.len()) <= MOST_COMPARED { places } else { &[] };
    for bundle in edges.chunk_by(|a, b| sorted(a) == sorted(b)) {
        let [u, v] = sorted(&bundle[0]);
        let fan = if u == v {
            loops(board, places, u, bundle.len(), radius)
        } else {
            fan([u, v].map(|end| places[end as usize]), bundle.len(), obstacles, radius)
        };
        bundle.iter().zip(fan).for_each(|(&edge, route)| routes[edge] = route);
    }
    routes
}

/// Routes for further edges, which bend away from those that join the same vertices.
pub fn beside(board: &Board, places: &[Point], radius: f64, links: &[[u32; 2]]) -> Vec<Route> {
    let obstacles = if places.len().max(links.len()) <= MOST_COMPARED { places } else { &[] };
    let mut counts = HashMap::<[u32; 2], usize>::new();
    let mut count =
        |[u, v]: [u32; 2]| *counts.entry([u.min(v), u.max(v)]).and_modify(|count| *count += 1).or_default();
    board.graph().ends.iter().for_each(|&ends| _ = count(ends));
    let route = |&[u, v]: &[u32; 2]| {
        let ends = [u.min(v), u.max(v)].map(|end| places[end as usize]);
        match count([u, v]) {
            0 => fan(ends, 1, obstacles, radius)[0],
            earlier => Route::bent(ends, (earlier + 1) as f64 * GAP / 2.0),
        }
    };
    links.iter().map(route).collect()
}

/// Routes side by side, bent together as little as keeps them clear of the obstacles.
fn fan(ends: [Point; 2], count: usize, obstacles: &[Point], radius: f64) -> Vec<Route> {
    let gap = GAP.min(1.4 * (ends[1] - ends[0]).length().max(2.0 * GAP) / count as f64);
    let bend = |index: usize| (index as f64 - (count - 1) as f64 / 2.0) * gap;
    let shifted =
        |shift: f64| (0..count).map(|index| Route::bent(ends, bend(index) + shift)).collect::<Vec<_>>();
    let is_clear = |routes: &Vec<Route>| {
        let mut others = obstacles.iter().filter(|at| !ends.contains(at));
        others.all(|&at| routes.iter().all(|route| route.distance(at) > radius + 4.0))
    };
    let shifts = [0.0, 1.0, -1.0, 1.6, -1.6, 2.4, -2.4].map(|steps| steps * (radius + 12.0));
    shifts.into_iter().map(shifted).find(is_clear).unwrap_or_else(|| shifted(0.0))
}

/// Drops, one around the other, that point to where the vertex has the most room.
fn loops(board: &Board, places: &[Point], vertex: u32, count: usize, radius: f64) -> Vec<Route> {
    let at = places[vertex as usize];
    let crowding = |way: &Point| {
        let others = board.adjacency().at(vertex).iter().filter(|arc| arc.to != vertex);
        others.map(|arc| (places[arc.to as usize] - at).unit().dot(*way)).fold(-1.0, f64::max)
    };
    let ways = compass_points();
    let way = ways.into_iter().min_by(|a, b| crowding(a).total_cmp(&crowding(b))).unwrap_or(ways[0]);
    let drop = |index: usize| {
        let reach = radius + 44.0 + index as f64 * GAP.min(120.0 / count as f64);
        let (ahead, aside) = (at + way * reach, way.normal() * (0.8 * reach));
        Route::Curved([at, ahead + aside, ahead - aside, at])
    };
    (0..count).map(drop).collect()
}

/// Eight directions, the upright ones first.
pub(super) fn compass_points() -> [Point; 8] {
    let ways = [(0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1)];
    ways.map(|(x, y)| point(x.into(), y.into()).unit())
}

/// For each route, a place near its middle that other routes keep away from.
pub fn shares(routes: &[Route]) -> Vec<f64> {
    const ENOUGH: f64 = 14.0;
    let others = if routes.len() <= MOST_COMPARED { routes } else { &[] };
    let share = |(index, route): (usize, &Route)| {
        let mut best = (f64::NEG_INFINITY, 0.5);
        for share in [0.5, 0.42, 0.58, 0.34, 0.66, 0.27, 0.73] {
            let others = others.iter().enumerate().filter(|&(other, _)| other != index);
            let room = others.map(|(_, other)| other.distance(route.at(share))).fold(ENOUGH, f64::min);
            if room > best.0 + 0.5 {
                best = (room, share);
            }
            if room == ENOUGH {
                break;
            }
        }
        best.1
    };
    routes.iter().enumerate().map(share).collect()
}
