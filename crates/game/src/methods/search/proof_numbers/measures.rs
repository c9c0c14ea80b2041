//! What the ordering measures in one side's reduced graph, once it has had its H-search. It costs one elimination.

use super::currents::CellCurrents;
use super::hsearch::HSearch;
use super::reduced::ReducedGraph;

pub struct Measures<const W: usize> {
    pub circuit: CellCurrents<W>,
    /// For each terminal and each cell, how much the connections to that terminal would suffer if the cell were lost.
    pub weaknesses: [Vec<f32>; 2],
}

impl<const W: usize> Measures<W> {
    pub fn new(cell_count: usize) -> Self {
        Measures { circuit: CellCurrents::new(cell_count), weaknesses: [0, 1].map(|_| vec![0.0; cell_count]) }
    }

    pub fn take(&mut self, graph: &ReducedGraph<W>, hsearch: &HSearch<W>) {
        let Measures { circuit, weaknesses } = self;
        circuit.solve(graph, hsearch.connected);
        for (end, voltage) in [(0, 1.0), (1, 0.0)] {
            weaknesses[end].fill(0.0);
            for connected in (hsearch.connected[end] & graph.free) - graph.ends[end] {
                let share = (circuit.voltage(connected) - voltage).abs() / circuit.conductance;
                let needed =
                    hsearch.fulls(end, connected).iter().fold(graph.free, |common, &full| common & full);
                needed.into_iter().for_each(|cell| weaknesses[end][cell] += share);
            }
        }
    }
}
