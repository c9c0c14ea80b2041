//! The graphs that the model is trained on. Their terminals are the vertices 0 and 1.

use fastrand::Rng;

use crate::base::{Adjacency, Graph, distances};
use crate::model::{Board, Minor, Position, Rules, SOURCE, TARGET};

/// A graph of roughly so many edges: a lattice, a geometric or random graph, or a part of one of the `networks`.
pub fn random_graph(rng: &mut Rng, edges: usize, networks: &[Graph]) -> Graph {
    let vertices = (edges as f32 / (1.5 + 1.5 * rng.f32())) as usize + 2;
    match rng.u8(..20) {
        0..7 => lattice(rng, edges),
        7..10 => {
            let (mut graph, cut) = (lattice(rng, edges * 5 / 4), 0.3 * rng.f32());
            graph.ends.retain(|_| rng.f32() > cut);
            graph
        }
        10..14 => geometric(rng, vertices, edges),
        14 | 15 => layered(rng, vertices, edges),
        16 | 17 if !networks.is_empty() => {
            let network = &networks[rng.usize(..networks.len())];
            neighbourhood(rng, network, edges * 3 / 2)
        }
        _ => {
            let ends = (0..edges).map(|_| [(); 2].map(|()| rng.u32(..vertices as u32))).collect();
            let graph = Graph { vertex_count: vertices, ends };
            neighbourhood(rng, &graph, edges)
        }
    }
}

fn lattice(rng: &mut Rng, edges: usize) -> Graph {
    let families = [("square", 2.0), ("tri", 3.0), ("tri", 3.0), ("tri-tips", 3.0), ("honeycomb", 3.0)];
    let (family, density) = families[rng.usize(..families.len())];
    let width = rng.u32(4..=6).max(rng.u32(..=10));
    let height = (edges as f32 / density / (width as f32 - 1.7) + 0.5 + rng.f32()).max(2.0) as u32;
    let board = Board::named(&format!("{family}:{width}x{height}")).expect("a small board");
    Minor::of(&Position::new(board, Rules::default()).expect("a board with terminals")).graph
}

/// Random points in a rectangle, of which the closest pairs are joined. Its left and right ends are the terminals.
fn geometric(rng: &mut Rng, vertices: usize, edges: usize) -> Graph {
    let (length, noise, ends) = (0.6 + 2.0 * rng.f32(), rng.f32() * rng.f32(), rng.usize(1..=4));
    let mut points: Vec<[f32; 2]> =
        (0..vertices + 2 * ends - 2).map(|_| [length * rng.f32(), rng.f32()]).collect();
    points.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let name = |point: usize| match point {
        _ if point < ends => SOURCE,
        _ if point >= points.len() - ends => TARGET,
        _ => (point + 2 - ends) as u32,
    };
    let mut pairs = Vec::new();
    for (u, [x, y]) in points.iter().enumerate() {
        for (v, other) in points[..u].iter().enumerate().filter(|&(v, _)| name(u) != name(v)) {
            pairs.push((
                (x - other[0]).hypot(y - other[1]) * (1.0 + 2.0 * noise * rng.f32()),
                [name(u), name(v)],
            ));
        }
    }
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    Graph { vertex_count: vertices, ends: pairs.into_iter().take(edges).map(|(_, ends)| ends).collect() }
}

/// Vertices in a line from the source to the target, with random edges of bounded length.
fn layered(rng: &mut Rng, vertices: usize, edges: usize) -> Graph {
    let (inner, reach) = (vertices as i32 - 2, rng.i32(2..=4).max(vertices as i32 / rng.i32(3..8)));
    let name = |place: i32| match place {
        ..0 => SOURCE,
        _ if place >= inner => TARGET,
        _ => place as u32 + 2,
    };
    let edge = |_| {
        let place = rng.i32(-reach..inner);
        [name(place), name(place + rng.i32(1..=reach))]
    };
    Graph { vertex_count: vertices, ends: (0..edges).map(edge).collect() }
}

/// Two busy vertices a few steps apart become the terminals, and the edges nearest to both are kept.
fn neighbourhood(rng: &mut Rng, graph: &Graph, edges: usize) -> Graph {
    let (adjacency, count) = (Adjacency::new(graph), graph.vertex_count);
    let from = |root: u32| distances(count, [root], |vertex| adjacency.at(vertex).iter().map(|arc| arc.to));
    let mut draw = |tries: usize| (0..tries).map(|_| rng.u32(..count as u32)).collect::<Vec<_>>();
    let source = draw(8).into_iter().max_by_key(|&vertex| adjacency.at(vertex).len()).unwrap_or(0);
    let near = from(source);
    let fitness = |&vertex: &u32| {
        ((3..=7).contains(&near[vertex as usize]), near[vertex as usize].min(2), adjacency.at(vertex).len())
    };
    let target = draw(count / 2).into_iter().max_by_key(fitness).unwrap_or(0);
    let far = from(target);
    let mut ends = graph.ends.clone();
    ends.sort_by_key(|ends| {
        ends.map(|end| near[end as usize].saturating_add(far[end as usize])).into_iter().max()
    });
    let name =
        |vertex: u32| [source, target].iter().position(|&it| it == vertex).map_or(vertex + 2, |it| it as u32);
    Graph { vertex_count: count + 2, ends: ends.into_iter().take(edges).map(|ends| ends.map(name)).collect() }
}
