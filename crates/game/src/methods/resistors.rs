//! Resistor networks, by whose currents Shannon's Hex machine chose its moves. No answer rests on their accuracy.
//!
//! Small networks are solved by the star-mesh transform, which is Gaussian elimination on the Laplacian. For n
//! vertices and a bandwidth of b it takes O(n b²) steps and O(n²) space. It subtracts nothing, so single precision
//! is enough. Large networks get conjugate gradients, which take linear space, and linear time for each step.

use std::array;

use crate::base::{Graph, Set};
use crate::model::TARGET;

/// Rows of figures are cut into lanes, which the compiler turns into vector instructions.
pub const LANE: usize = 8;
pub type Lane = [f32; LANE];

#[inline(always)]
pub fn add_multiple(row: &mut [Lane], factor: f32, other: &[Lane]) {
    for (lane, other) in row.iter_mut().zip(other) {
        *lane = array::from_fn(|index| lane[index] + factor * other[index]);
    }
}

/// Fills a buffer with zeros, and keeps its memory.
pub fn refill<T: Clone + Default>(buffer: &mut Vec<T>, length: usize) {
    buffer.clear();
    buffer.resize(length, T::default());
}

/// The conductances among at most `64 * W` vertices, which are eliminated from the last to the first.
#[derive(Clone, Debug, Default)]
pub struct Laplacian<const W: usize> {
    /// The lanes in a row.
    width: usize,
    /// A row for each vertex. Only the entries for earlier vertices mean anything.
    conductances: Vec<Lane>,
    /// The earlier neighbours of each vertex.
    neighbours: Vec<Set<W>>,
    /// Two right-hand sides: each vertex's conductance to a terminal, or a current that is fed into it.
    pub outer: Vec<[f32; 2]>,
}

impl<const W: usize> Laplacian<W> {
    pub fn reset(&mut self, count: usize) {
        self.width = count.div_ceil(LANE);
        refill(&mut self.conductances, count * self.width);
        refill(&mut self.neighbours, count);
        refill(&mut self.outer, count);
    }

    /// Adds a resistor of one ohm.
    pub fn join(&mut self, low: usize, high: usize) {
        debug_assert!(low < high);
        self.conductances[high * self.width + low / LANE][low % LANE] += 1.0;
        self.neighbours[high] |= Set::of(low);
    }

    /// The conductances from `vertex` to the vertices just before it, back to its first neighbour.
    fn star(&self, vertex: usize) -> &[f32] {
        let first = self.neighbours[vertex].first().unwrap_or(vertex);
        &self.conductances[vertex * self.width..].as_flattened()[first..vertex]
    }

    /// Replaces the star at `vertex` by a mesh among its neighbours, and tells `visit` each neighbour's share.
    /// Returns the vertex's total conductance, which includes that `to_terminals`.
    #[inline(always)]
    pub fn eliminate(&mut self, vertex: usize, to_terminals: f32, mut visit: impl FnMut(usize, f32)) -> f32 {
        let total = self.star(vertex).iter().fold(to_terminals, |total, conductance| total + conductance);
        debug_assert!(total > 0.0, "every vertex leads to a terminal");
        let (rows, own) = self.conductances.split_at_mut(vertex * self.width);
        let (near, outer, mut earlier) = (self.neighbours[vertex], self.outer[vertex], Set::EMPTY);
        let (first, inverse) = (near.first().unwrap_or(0) / LANE, 1.0 / total);
        for other in near {
            let share = own.as_flattened()[other] * inverse;
            add_multiple(&mut rows[other * self.width + first..], share, &own[first..=other / LANE]);
            self.outer[other] = array::from_fn(|side| self.outer[other][side] + share * outer[side]);
            self.neighbours[other] |= earlier;
            earlier |= Set::of(other);
            visit(other, share);
        }
        total
    }

    /// Once all are eliminated, turns each vertex's total into its voltage, for the first right-hand side.
    pub fn back_substitute(&self, figures: &mut [f32]) {
        for (vertex, outer) in self.outer.iter().enumerate() {
            let star = self.star(vertex).iter().rev().zip(figures[..vertex].iter().rev());
            let inflow: f32 = star.map(|(conductance, voltage)| conductance * voltage).sum();
            figures[vertex] = (outer[0] + inflow) / figures[vertex];
        }
    }

    pub fn bytes(&self) -> usize {
        self.conductances.capacity() * size_of::<Lane>()
            + self.outer.capacity() * size_of::<(Set<W>, [f32; 2])>()
    }
}

/// Improves a guess at the voltages of a minor whose edges have one ohm each. The terminals keep theirs.
/// Large graphs get a rough answer, so that it stays quick.
pub fn conjugate_gradients(graph: &Graph, mut voltages: Vec<f64>) -> Vec<f64> {
    const MOST_WORK: usize = 4_000_000;
    // The current that the given voltages would draw out of each inner vertex.
    let outflow = |voltages: &[f64]| {
        let mut outflow = vec![0.0; voltages.len()];
        for [u, v] in graph.ends.iter().map(|ends| ends.map(|end| end as usize)) {
            outflow[u] += voltages[u] - voltages[v];
            outflow[v] -= voltages[u] - voltages[v];
        }
        outflow[..=TARGET as usize].fill(0.0);
        outflow
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let mut residual: Vec<f64> = outflow(&voltages).into_iter().map(|current| -current).collect();
    let (mut direction, mut error) = (residual.clone(), dot(&residual, &residual));
    for _ in 0..(MOST_WORK / graph.ends.len()).max(4) {
        if error < 1e-14 {
            break;
        }
        let change = outflow(&direction);
        let step = error / dot(&direction, &change);
        for vertex in 0..voltages.len() {
            voltages[vertex] += step * direction[vertex];
            residual[vertex] -= step * change[vertex];
        }
        let before = std::mem::replace(&mut error, dot(&residual, &residual));
        for (direction, residual) in direction.iter_mut().zip(&residual) {
            *direction = residual + *direction * error / before;
        }
    }
    voltages
}
