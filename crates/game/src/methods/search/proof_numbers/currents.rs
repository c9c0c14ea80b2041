//! The resistance evaluation of Hex programs, on a reduced graph. Low resistance is good for its side, and the
//! cells that carry most current matter most. It costs one elimination.

use super::reduced::ReducedGraph;
use crate::base::Set;
use crate::methods::resistors::Laplacian;

/// The conductance from a terminal to a cell that touches it, and to one that is only virtually connected to it.
/// Between neighbours it is 1.
const TOUCHING: f32 = 2.0;
const CONNECTED: f32 = 0.45;
/// Keeps totals above zero where cells are cut off.
const LEAK: f32 = 1e-9;

#[derive(Default)]
pub struct CellCurrents<const W: usize> {
    /// On the free cells, in falling order. Its right-hand sides are the conductances to the terminals.
    laplacian: Laplacian<W>,
    /// The vertex of each free cell.
    vertices: Vec<usize>,
    voltages: Vec<f32>,
    /// The share of the whole current that passes each free cell.
    pub currents: Vec<f32>,
    pub conductance: f32,
}

impl<const W: usize> CellCurrents<W> {
    pub fn new(cell_count: usize) -> Self {
        let (voltages, currents) = (vec![0.0; cell_count], vec![0.0; cell_count]);
        CellCurrents { vertices: vec![0; cell_count], voltages, currents, ..Self::default() }
    }

    /// Solves the network in which neighbours are wired together, and `connected` cells to their terminal.
    pub fn solve(&mut self, graph: &ReducedGraph<W>, connected: [Set<W>; 2]) {
        let to_end = |end: usize, cell: usize| match graph.ends[end].has(cell) {
            true => TOUCHING,
            false => CONNECTED * f32::from(connected[end].has(cell)),
        };
        let count = graph.free.len();
        self.laplacian.reset(count);
        for (cell, vertex) in graph.free.into_iter().zip((0..count).rev()) {
            self.vertices[cell] = vertex;
            self.laplacian.outer[vertex] = [to_end(0, cell), to_end(1, cell)];
            for other in graph.near[cell] & Set::below(cell) {
                self.laplacian.join(vertex, self.vertices[other]);
            }
        }
        self.conductance = LEAK;
        for vertex in (0..count).rev() {
            let [source, target] = self.laplacian.outer[vertex];
            let total = self.laplacian.eliminate(vertex, source + target + LEAK, |_, _| {});
            self.conductance += source * target / total;
            self.voltages[vertex] = total;
        }
        self.laplacian.back_substitute(&mut self.voltages);
        for cell in graph.free {
            let voltage = self.voltage(cell);
            let drops = graph.near[cell].into_iter().map(|other| (voltage - self.voltage(other)).abs());
            let flow = drops.sum::<f32>() + to_end(0, cell) * (1.0 - voltage) + to_end(1, cell) * voltage;
            self.currents[cell] = flow / (2.0 * self.conductance);
        }
    }

    /// The source is at 1, and the target at 0.
    pub fn voltage(&self, cell: usize) -> f32 {
        self.voltages[self.vertices[cell]]
    }
}
