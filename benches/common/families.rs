//! Seeded graph families, each near the density where two spanning trees just fit.

use std::collections::HashSet;
use std::io::{self, Write};

use clap::ValueEnum;
use fastrand::Rng;

/// A kind of graph that can be drawn at any size.
#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Family {
    /// The Bridg-it board
    Bridgit,
    /// Bridg-it with one more column
    BridgitWide,
    /// Bridg-it with one more row
    BridgitTall,
    /// Random 4-regular
    Regular,
    /// Random, with 1.8 edges a vertex
    Random,
    /// The triangular lattice, each edge kept with probability 2/3
    Triangular,
    /// The cubic lattice, each edge kept with probability 2/3
    Cubic,
    /// A square grid with a brace in each cell of its two main diagonals
    Braced,
    /// A square grid with as many braces, in random cells
    BracedRandom,
    /// The diamond lattice, with one edge in 50 removed and as many braces as two trees need
    Diamond,
    /// A long rod of the cubic lattice, 10 by 10 across, each edge kept with probability 5/7
    Rod,
    /// A chain of Henneberg graphs of 5,000 vertices, each with 100 edges to spare
    Chain,
}

impl Family {
    /// The name that the command line takes.
    pub fn name(self) -> String {
        self.to_possible_value().expect("no family is hidden").get_name().to_owned()
    }

    /// A graph of about `edges` edges, with labels, edge order and edge direction shuffled.
    pub fn generate(self, edges: u32, seed: u64) -> Graph {
        const SQUARE: &[Point] = &[[1, 0, 0], [0, 1, 0]];
        const TRIANGULAR: &[Point] = &[[1, 0, 0], [0, 1, 0], [1, 1, 0]];
        const CUBIC: &[Point] = &[[1, 0, 0], [0, 1, 0], [0, 0, 1]];

        let rng = &mut Rng::with_seed(seed);
        let vertices = edges / 2;
        let side = f64::from(vertices).sqrt().round() as u32;
        let cube_side = f64::from(vertices).cbrt().round() as u32;
        let graph = match self {
            Self::Bridgit => lattice([side + 1, side, 1], SQUARE),
            Self::BridgitWide => lattice([side + 2, side, 1], SQUARE),
            Self::BridgitTall => lattice([side + 1, side + 1, 1], SQUARE),
            Self::Regular => four_regular(vertices, rng),
            Self::Random => random((f64::from(edges) / 1.8).round() as u32, edges, rng),
            Self::Triangular => lattice([side + 1, side, 1], TRIANGULAR).thinned(2, 3, rng),
            Self::Cubic => lattice([cube_side + 1, cube_side, cube_side], CUBIC).thinned(2, 3, rng),
            Self::Braced => braced(side, |row| [[row, row], [side - 2 - row, row]]),
            Self::BracedRandom => braced(side, |_| [(); 2].map(|()| [(); 2].map(|()| rng.u32(..side - 1)))),
            Self::Diamond => diamond(cube_side, rng),
            Self::Rod => lattice([vertices / 100 + 3, 10, 10], CUBIC).thinned(5, 7, rng),
            Self::Chain => chain(vertices, rng),
        };
        graph.shuffled(rng)
    }
}

/// A multigraph with two terminals.
pub struct Graph {
    vertices: u32,
    pub edges: Vec<[u32; 2]>,
    pub terminals: [u32; 2],
}

impl Graph {
    /// Writes one edge a line: two numbers and a blank between them.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let mut out = io::BufWriter::new(out);
        for [u, v] in &self.edges {
            writeln!(out, "{u} {v}")?;
        }
        out.flush()
    }

    /// Only the edges that the first terminal can reach.
    pub fn within_terminals_piece(mut self) -> Self {
        let mut parents: Vec<u32> = (0..self.vertices).collect();
        let root = |parents: &mut Vec<u32>, mut vertex: u32| {
            while parents[vertex as usize] != vertex {
                parents[vertex as usize] = parents[parents[vertex as usize] as usize];
                vertex = parents[vertex as usize];
            }
            vertex
        };
        for ends in &self.edges {
            let [u, v] = ends.map(|end| root(&mut parents, end));
            parents[u as usize] = v;
        }
        let piece = root(&mut parents, self.terminals[0]);
        self.edges.retain(|ends| root(&mut parents, ends[0]) == piece);
        self
    }

    /// Terminals of low degree would let a look at their neighbourhood settle the game.
    fn between_busiest_vertices(vertices: u32, edges: Vec<[u32; 2]>) -> Self {
        let mut degree = vec![0u32; vertices as usize];
        for &v in edges.as_flattened() {
            degree[v as usize] += 1;
        }
        let mut busiest: Vec<u32> = (0..vertices).collect();
        busiest.sort_by_key(|&v| std::cmp::Reverse(degree[v as usize]));
        Self { vertices, edges, terminals: [busiest[0], busiest[1]] }
    }

    fn thinned(mut self, kept: u32, out_of: u32, rng: &mut Rng) -> Self {
        self.edges.retain(|_| rng.u32(..out_of) < kept);
        self
    }

    fn shuffled(mut self, rng: &mut Rng) -> Self {
        let mut labels: Vec<u32> = (0..self.vertices).collect();
        rng.shuffle(&mut labels);
        for v in self.edges.as_flattened_mut().iter_mut().chain(&mut self.terminals) {
            *v = labels[*v as usize];
        }
        for edge in &mut self.edges {
            rng.shuffle(edge);
        }
        rng.shuffle(&mut self.edges);
        self
    }
}

type Point = [u32; 3];

/// A box of points, each joined to those one step away. Its first and last columns become one terminal each.
fn lattice([columns, rows, layers]: Point, steps: &[Point]) -> Graph {
    let vertex = |[x, y, z]: Point| match x {
        0 => 0,
        x if x == columns - 1 => 1,
        x => 2 + ((x - 1) * rows + y) * layers + z,
    };
    let mut edges = Vec::new();
    for index in 0..columns * rows * layers {
        let from = [index / layers / rows, index / layers % rows, index % layers];
        for step in steps {
            let to @ [x, y, z] = std::array::from_fn(|axis| from[axis] + step[axis]);
            if x < columns && y < rows && z < layers && vertex(from) != vertex(to) {
                edges.push([vertex(from), vertex(to)]);
            }
        }
    }
    Graph { vertices: 2 + (columns - 2) * rows * layers, edges, terminals: [0, 1] }
}

/// A square grid between opposite corners. Two braces for each row of cells make just enough edges for two trees.
fn braced(side: u32, cells: impl FnMut(u32) -> [[u32; 2]; 2]) -> Graph {
    let vertices = side * side;
    let across = (0..vertices).filter(|v| (v + 1) % side != 0).map(|v| [v, v + 1]);
    let down = (side..vertices).map(|v| [v - side, v]);
    let braces = (0..side - 1).flat_map(cells).map(|[x, y]| [y * side + x, (y + 1) * side + x + 1]);
    Graph { vertices, edges: across.chain(down).chain(braces).collect(), terminals: [0, vertices - 1] }
}

/// A cube of the diamond lattice, which is 4-regular. Its surface lacks the edges that the braces add all over it.
fn diamond(side: u32, rng: &mut Rng) -> Graph {
    let (vertices, strides) = (side.pow(3), [1, side, side * side]);
    let mut edges = Vec::new();
    for vertex in 0..vertices {
        let point = strides.map(|stride| vertex / stride % side);
        let axes = if point.iter().sum::<u32>() % 2 == 0 { 0..3 } else { 0..1 };
        edges
            .extend(axes.filter(|&axis| point[axis] + 1 < side).map(|axis| [vertex, vertex + strides[axis]]));
    }
    edges.retain(|_| rng.u32(..50) > 0);
    edges.resize_with(2 * vertices as usize - 2, || {
        let vertex = strides.iter().map(|stride| stride * rng.u32(..side - 1)).sum();
        [vertex, vertex + side + 1]
    });
    let terminals = [side / 4, side * 3 / 4].map(|step| step * strides.iter().sum::<u32>());
    Graph { vertices, edges, terminals }
}

/// Pieces that two trees span, each joined to the next by just two edges.
fn chain(vertices: u32, rng: &mut Rng) -> Graph {
    const RECENT: u32 = 20;
    let size = vertices.min(5000);
    let (vertices, mut edges) = (vertices / size * size, Vec::new());
    for start in (0..vertices).step_by(size as usize) {
        // Henneberg's construction: each new vertex splits a recent edge, and is joined to a recent vertex.
        let mut piece = vec![[0, 1]; 2];
        for vertex in 2..size {
            let split = rng.usize(piece.len().saturating_sub(2 * RECENT as usize)..piece.len());
            let end = std::mem::replace(&mut piece[split][rng.usize(..2)], vertex);
            piece.extend([[end, vertex], [rng.u32(vertex.saturating_sub(RECENT)..vertex), vertex]]);
        }
        piece.extend((0..size / 50).map(|_| [rng.u32(..size / 4), rng.u32(size * 3 / 4..size)]));
        if start + size < vertices {
            piece.extend((0..2).map(|_| [rng.u32(..size), size + rng.u32(..size)]));
        }
        edges.extend(piece.into_iter().map(|ends| ends.map(|end| start + end)));
    }
    Graph { vertices, edges, terminals: [0, vertices - 1] }
}

/// Pairs four edge ends a vertex at random until the graph is simple, which takes about 42 tries at any size.
fn four_regular(vertices: u32, rng: &mut Rng) -> Graph {
    let mut edges: Vec<[u32; 2]> = (0..2 * vertices).map(|i| [i / 2, i / 2]).collect();
    loop {
        rng.shuffle(edges.as_flattened_mut());
        let mut seen = HashSet::new();
        if edges.iter().all(|&[u, v]| u != v) && edges.iter().all(|&edge| is_new(edge, &mut seen)) {
            return Graph::between_busiest_vertices(vertices, edges);
        }
    }
}

/// A simple graph drawn uniformly from those of its size.
fn random(vertices: u32, edges: u32, rng: &mut Rng) -> Graph {
    let mut seen = HashSet::new();
    let edges = std::iter::repeat_with(|| [rng.u32(..vertices), rng.u32(..vertices)])
        .filter(|&[u, v]| u != v && is_new([u, v], &mut seen))
        .take(edges as usize);
    Graph::between_busiest_vertices(vertices, edges.collect())
}

fn is_new([u, v]: [u32; 2], seen: &mut HashSet<[u32; 2]>) -> bool {
    seen.insert([u.min(v), u.max(v)])
}
