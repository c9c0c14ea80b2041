//! Biased games on small graphs, of families that the search's model was not trained on.

use std::fmt::Write;

use fastrand::Rng;

/// The terminals are the vertices 0 and 1.
type Edges = Vec<[u32; 2]>;
type Family = (&'static str, fn(&mut Rng) -> Edges);

pub const FAMILIES: [Family; 6] = [
    ("cylinder", cylinder),
    ("cubic", cubic),
    ("king", king),
    ("regular", regular),
    ("small-world", small_world),
    ("attachment", attachment),
];

const BIASES: [[u32; 2]; 9] = [[1, 2], [2, 1], [2, 2], [2, 3], [3, 2], [3, 3], [2, 4], [3, 4], [4, 3]];

pub struct Game {
    edges: Edges,
    bias: [u32; 2],
    first: &'static str,
}

impl Game {
    pub fn random((_, graph): Family, rng: &mut Rng) -> Game {
        Game {
            edges: graph(rng),
            bias: BIASES[rng.usize(..BIASES.len())],
            first: ["maker", "breaker"][rng.usize(..2)],
        }
    }

    /// Gives a random edge to the loser. Says whether enough edges are left for a hard game.
    pub fn weaken(&mut self, winner: &str, rng: &mut Rng) -> bool {
        let [u, v] = self.edges.swap_remove(rng.usize(..self.edges.len()));
        if winner == "breaker" {
            self.edges
                .as_flattened_mut()
                .iter_mut()
                .filter(|end| **end == u.max(v))
                .for_each(|end| *end = u.min(v));
        }
        self.edges.retain(|[u, v]| u != v);
        self.edges.len() > 30 && [0, 1].iter().all(|terminal| self.edges.as_flattened().contains(terminal))
    }

    /// An edge list, with the options in a comment on its first line.
    pub fn text(&self) -> String {
        let mut text = format!(
            "# --bias={},{} --first={} -s0 -t1 --parallel=keep\n",
            self.bias[0], self.bias[1], self.first
        );
        self.edges.iter().for_each(|[u, v]| _ = writeln!(text, "{u} {v}"));
        text
    }
}

/// A box of points, each joined to those some steps away. Its first and last columns become one terminal each.
/// The rows close into a ring if `is_wrapped`.
fn lattice([columns, rows, layers]: [i32; 3], steps: &[[i32; 3]], is_wrapped: bool) -> Edges {
    let vertex = |[x, y, z]: [i32; 3]| match x {
        0 => 0,
        _ if x == columns - 1 => 1,
        _ => (2 + (x * rows + y) * layers + z) as u32,
    };
    let mut edges = Vec::new();
    for from in (0..columns * rows * layers)
        .map(|index| [index / layers / rows, index / layers % rows, index % layers])
    {
        for step in steps {
            let [x, y, z] = std::array::from_fn(|axis| from[axis] + step[axis]);
            let y = if is_wrapped { y.rem_euclid(rows) } else { y };
            if x < columns && (0..rows).contains(&y) && z < layers && vertex(from) != vertex([x, y, z]) {
                edges.push([vertex(from), vertex([x, y, z])]);
            }
        }
    }
    edges
}

/// A square or triangular lattice, rolled up.
fn cylinder(rng: &mut Rng) -> Edges {
    let steps = &[[1, 0, 0], [0, 1, 0], [1, 1, 0]][..rng.usize(2..=3)];
    lattice([rng.i32(5..=8), rng.i32(3..=6), 1], steps, true)
}

fn cubic(rng: &mut Rng) -> Edges {
    lattice([rng.i32(4..=8), rng.i32(2..=3), rng.i32(2..=3)], &[[1, 0, 0], [0, 1, 0], [0, 0, 1]], false)
}

/// The king's graph, with a fifth of its edges cut.
fn king(rng: &mut Rng) -> Edges {
    let mut edges =
        lattice([rng.i32(5..=8), rng.i32(3..=5), 1], &[[1, 0, 0], [0, 1, 0], [1, 1, 0], [1, -1, 0]], false);
    edges.retain(|_| rng.u8(..5) > 0);
    edges
}

/// A random multigraph of degree 3, 4 or 5.
fn regular(rng: &mut Rng) -> Edges {
    let (degree, count) = (rng.u32(3..=5), rng.u32(55..=85));
    let mut edges: Edges = (0..count).map(|edge| [2 * edge / degree, (2 * edge + 1) / degree]).collect();
    rng.shuffle(edges.as_flattened_mut());
    between_far_ends(edges, rng)
}

/// Watts and Strogatz's ring, with a tenth of its edges rewired.
fn small_world(rng: &mut Rng) -> Edges {
    let (reach, count) = (rng.u32(2..=3), rng.u32(55..=85));
    let vertices = count / reach;
    let edge = |index: u32| {
        let from = index % vertices;
        [from, if rng.u8(..10) == 0 { rng.u32(..vertices) } else { (from + 1 + index / vertices) % vertices }]
    };
    let edges = (0..vertices * reach).map(edge).collect();
    between_far_ends(edges, rng)
}

/// Barabási and Albert's preferential attachment, with two edges for each new vertex.
fn attachment(rng: &mut Rng) -> Edges {
    let mut edges = vec![[0, 1], [1, 2], [2, 0]];
    for vertex in 3..rng.u32(30..=45) {
        let others = [(); 2].map(|()| edges.as_flattened()[rng.usize(..2 * edges.len())]);
        edges.extend(others.map(|other| [vertex, other]));
    }
    between_far_ends(edges, rng)
}

/// The source is a random vertex with its nearest others, and the target is as many of the farthest from it.
fn between_far_ends(mut edges: Edges, rng: &mut Rng) -> Edges {
    let (mut order, size, mut next) = (vec![edges[rng.usize(..edges.len())][0]], rng.usize(1..=4), 0);
    while let Some(&vertex) = order.get(next) {
        for &other in edges.iter().filter(|ends| ends.contains(&vertex)).flatten() {
            if !order.contains(&other) {
                order.push(other);
            }
        }
        next += 1;
    }
    for end in edges.as_flattened_mut() {
        *end = match order.iter().position(|vertex| vertex == end) {
            Some(place) if place < size => 0,
            Some(place) if place + size >= order.len() => 1,
            _ => *end + 2,
        };
    }
    edges.retain(|[u, v]| u != v);
    edges
}
