//! A graph as an electric circuit. Low resistance is good for its side, and the cells that carry most
//! current matter most.

use super::reduced::ReducedGraph;
use crate::base::Set;

/// The conductance from a terminal to a cell that touches it, and to one that is only linked to it.
/// Between neighbours it is 1.
const TOUCHING: f32 = 2.0;
const CONNECTED: f32 = 0.45;

#[derive(Clone, Debug)]
pub struct CellCurrents {
    /// The upper triangle of the conductances between free cells, by rank.
    matrix: Vec<f32>,
    rows: Vec<Row>,
    ranks: Vec<usize>,
    /// The share of the whole current that passes each free cell.
    pub currents: Vec<f32>,
    pub conductance: f32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Row {
    to_ends: [f32; 2],
    total: f32,
    /// One past its last neighbour.
    reach: usize,
    voltage: f32,
}

impl CellCurrents {
    pub fn new(cell_count: usize) -> CellCurrents {
        let (ranks, currents) = (vec![0; cell_count], vec![0.0; cell_count]);
        CellCurrents { matrix: Vec::new(), rows: Vec::new(), ranks, currents, conductance: 0.0 }
    }

    /// Solves the circuit in which neighbours are wired together, and `connected` cells to their terminal.
    pub fn solve<const W: usize>(&mut self, graph: &ReducedGraph<W>, connected: [Set<W>; 2]) {
        let to_end = |end: usize, cell: usize| match graph.ends[end].has(cell) {
            true => TOUCHING,
            false => CONNECTED * f32::from(connected[end].has(cell)),
        };
        let to_ends = |cell: usize| [0, 1].map(|end| to_end(end, cell));
        self.rows.clear();
        for cell in graph.free {
            self.ranks[cell] = self.rows.len();
            self.rows.push(Row { to_ends: to_ends(cell), ..Row::default() });
        }
        let size = self.rows.len();
        self.matrix.clear();
        self.matrix.resize(size * size, 0.0);
        for (rank, cell) in graph.free.into_iter().enumerate() {
            self.rows[rank].reach = rank + 1;
            for other in graph.near[cell] - Set::below(cell) {
                self.matrix[rank * size + self.ranks[other]] = 1.0;
                self.rows[rank].reach = self.ranks[other] + 1;
            }
        }
        self.eliminate();
        for (rank, cell) in graph.free.into_iter().enumerate() {
            let (voltage, [source, target]) = (self.rows[rank].voltage, to_ends(cell));
            let drops = graph.near[cell]
                .into_iter()
                .map(|other| (voltage - self.rows[self.ranks[other]].voltage).abs());
            let flow = drops.sum::<f32>() + source * (1.0 - voltage) + target * voltage;
            self.currents[cell] = flow / (2.0 * self.conductance);
        }
    }

    pub fn voltage(&self, cell: usize) -> f32 {
        self.rows[self.ranks[cell]].voltage
    }

    /// Replaces each cell in turn by wires between its neighbours, then reads the voltages off backward.
    /// Nothing is subtracted, so single precision is enough.
    fn eliminate(&mut self) {
        let size = self.rows.len();
        self.conductance = 1e-9;
        for rank in 0..size {
            let (above, below) = self.matrix.split_at_mut((rank + 1) * size);
            let Row { to_ends, reach, .. } = self.rows[rank];
            let wires = &above[rank * size..][..reach];
            let total = wires[rank + 1..].iter().sum::<f32>() + to_ends[0] + to_ends[1] + 1e-9;
            self.rows[rank].total = total;
            self.conductance += to_ends[0] * to_ends[1] / total;
            for other in (rank + 1..reach).filter(|&other| wires[other] > 0.0) {
                let (share, row) = (wires[other] / total, &mut self.rows[other]);
                row.to_ends = [0, 1].map(|end| row.to_ends[end] + share * to_ends[end]);
                row.reach = row.reach.max(reach);
                let later = &mut below[(other - rank - 1) * size..][other + 1..reach];
                later
                    .iter_mut()
                    .zip(&wires[other + 1..])
                    .for_each(|(wire, through)| *wire += share * through);
            }
        }
        for rank in (0..size).rev() {
            let Row { to_ends, total, reach, .. } = self.rows[rank];
            let pulls =
                (rank + 1..reach).map(|other| self.matrix[rank * size + other] * self.rows[other].voltage);
            self.rows[rank].voltage = (to_ends[0] + pulls.sum::<f32>()) / total;
        }
    }
}
