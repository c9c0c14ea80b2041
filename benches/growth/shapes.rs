//! Graphs of any size, ordinary and awkward. The terminals are the vertices 0 and 1.

use std::fmt::Write;

use fastrand::Rng;

use crate::common::families::Family;

pub type Edge = [usize; 2];

/// A name, and how to draw about so many edges.
pub type Shape = (&'static str, fn(usize, &mut Rng) -> Vec<Edge>);

pub const BRIDGIT: Shape = ("Bridg-it", |edges, _| of_family(Family::Bridgit, edges));
pub const REGULAR: Shape = ("Random 4-regular", |edges, _| of_family(Family::Regular, edges));
pub const TRIANGULAR: Shape = ("Thinned triangular", |edges, _| of_family(Family::Triangular, edges));
pub const FAN: Shape = ("Fan of two-edge paths", |edges, _| paths(edges / 2, 2));
pub const THETA: Shape = ("Many long paths", |edges, _| paths(edges.isqrt(), edges.isqrt()));
pub const LADDER: Shape = ("Ladder", |edges, _| ladder(edges / 3));
pub const WHEEL: Shape = ("Wheel", |edges, _| wheel(edges / 2));

pub const SHAPES: [Shape; 18] = [
    BRIDGIT,
    REGULAR,
    TRIANGULAR,
    ("Complete", |edges, _| (0..(2 * edges).isqrt()).flat_map(|u| (0..u).map(move |v| [u, v])).collect()),
    ("Path", |edges, _| paths(1, edges)),
    ("Parallel edges", |edges, _| paths(edges, 1)),
    FAN,
    THETA,
    LADDER,
    WHEEL,
    ("Laman, by joining", |edges, rng| laman(edges, 0.0, usize::MAX, rng)),
    ("Laman, by splitting", |edges, rng| laman(edges, 1.0, usize::MAX, rng)),
    ("Laman, by both", |edges, rng| laman(edges, 0.5, usize::MAX, rng)),
    ("Laman, a band", |edges, rng| laman(edges, 0.5, 20, rng)),
    ("Laman, a braced grid", |edges, _| braced_grid((edges / 2).isqrt())),
    ("Laman with a fringe", |edges, rng| with_fringe(laman(edges / 2, 1.0, usize::MAX, rng))),
    ("Laman less an edge", |edges, rng| less_one(laman(edges, 1.0, usize::MAX, rng), rng)),
    ("Laman plus an edge", |edges, rng| [laman(edges, 0.5, usize::MAX, rng), vec![[0, edges / 4]]].concat()),
];

pub fn vertex_count(edges: &[Edge]) -> usize {
    edges.as_flattened().iter().max().map_or(0, |last| last + 1)
}

/// The graph as a list of edges, with the order of the edges and the numbers of the inner vertices shuffled.
pub fn shuffled_list(mut edges: Vec<Edge>, rng: &mut Rng) -> String {
    let mut numbers: Vec<usize> = (0..vertex_count(&edges)).collect();
    rng.shuffle(&mut numbers[2..]);
    rng.shuffle(&mut edges);
    edges.iter().fold("source target\n".into(), |mut list, &[u, v]| {
        _ = writeln!(list, "{} {}", numbers[u], numbers[v]);
        list
    })
}

fn of_family(family: Family, edges: usize) -> Vec<Edge> {
    let graph = family.generate(edges as u32, 1);
    let number = |vertex| graph.terminals.iter().position(|&it| it == vertex).unwrap_or(vertex as usize + 2);
    graph.edges.iter().map(|ends| ends.map(number)).collect()
}

/// Disjoint paths between the terminals.
fn paths(count: usize, length: usize) -> Vec<Edge> {
    let vertex = move |path, step| match step {
        0 => 0,
        _ if step == length => 1,
        _ => 1 + path * (length - 1) + step,
    };
    let path = |path| (0..length).map(move |step| [vertex(path, step), vertex(path, step + 1)]);
    (0..count).flat_map(path).collect()
}

fn ladder(rungs: usize) -> Vec<Edge> {
    let cell = |at| [[at, at + 1], [at, at + 2], [at + 1, at + 3]];
    let (cells, last) = ((1..rungs).flat_map(|rung| cell(2 * rung)), 2 * rungs);
    [[0, 2], [0, 3]].into_iter().chain(cells).chain([[last, last + 1], [last, 1], [last + 1, 1]]).collect()
}

/// The source is the hub. The target is on the rim, and has no spoke.
fn wheel(spokes: usize) -> Vec<Edge> {
    (2..spokes).flat_map(|at| [[at - 1, at], [0, at]]).chain([[spokes - 1, 1]]).collect()
}

/// Henneberg's construction. A new vertex is joined to two others, or with the chance `splitting` it splits an edge
/// and is joined to a third. It chooses among the `reach` latest vertices and edges.
fn laman(size: usize, splitting: f64, reach: usize, rng: &mut Rng) -> Vec<Edge> {
    let mut edges = vec![[0, 1], [1, 2], [2, 0]];
    for new in 3..size / 2 {
        let mut others = Vec::new();
        if rng.f64() < splitting {
            others.extend(edges.swap_remove(rng.usize(edges.len().saturating_sub(reach)..edges.len())));
        }
        let degree = if others.is_empty() { 2 } else { 3 };
        while others.len() < degree {
            let other = rng.usize(new.saturating_sub(reach)..new);
            if !others.contains(&other) {
                others.push(other);
            }
        }
        edges.extend(others.into_iter().map(|other| [new, other]));
    }
    edges
}

/// A square grid with a diagonal in each cell of its first row and column.
fn braced_grid(side: usize) -> Vec<Edge> {
    let edges_at = |at: usize| {
        let (goes_right, goes_up) = (at % side + 1 < side, at / side + 1 < side);
        let is_braced = goes_right && goes_up && (at < side || at.is_multiple_of(side));
        let steps = [(goes_right, 1), (goes_up, side), (is_braced, side + 1)];
        steps.into_iter().filter(|&(has, _)| has).map(move |(_, step)| [at, at + step])
    };
    (0..side * side).flat_map(edges_at).collect()
}

/// Adds a path with one vertex joined to each of the graph's. The path keeps one degree of freedom.
fn with_fringe(mut edges: Vec<Edge>) -> Vec<Edge> {
    let count = vertex_count(&edges);
    edges.extend((0..count).map(|vertex| [vertex, count + vertex]));
    edges.extend((count + 1..2 * count).map(|vertex| [vertex - 1, vertex]));
    edges
}

fn less_one(mut edges: Vec<Edge>, rng: &mut Rng) -> Vec<Edge> {
    edges.swap_remove(rng.usize(..edges.len()));
    edges
}
