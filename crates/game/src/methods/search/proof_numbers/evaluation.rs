//! A log-linear evaluation: a prior for each move, and first proof numbers, as in df-pn+. Its features include the
//! history heuristic and the last good reply. It costs an elimination for each graph, and no answer rests on it.
//!
//! The weights were fitted to shorten the search of random Hex positions, but the repository holds neither those
//! positions nor the means to fit again. [`CENTRE`] was added afterwards, to keep openings out of the corners.

// The system's own functions round differently from machine to machine, and the search would too.
use libm::{expf, logf};

use super::currents::CellCurrents;
use super::fill_in::FillIn;
use super::hsearch::HSearch;
use super::node::{Branch, ProofNumbers, SearchNode};
use super::reduced::ReducedGraph;
use crate::base::Set;
use crate::methods::search::Techniques;
use crate::model::{BySide, Side};

// The weights of a move's features in the logarithm of its prior. A pair is for the mover's graph and the other.
const LOG_CURRENT: f32 = 2.9;
const WEAKNESS: f32 = 1.3;
const HISTORY: f32 = 0.7;
const NEXT_TO_LAST_MOVE: f32 = 0.55;
const LAST_GOOD_REPLY: f32 = 1.0;
const NEIGHBOURS_OVER_BRIDGES: f32 = 1.25;
const NEW_THREATS: [f32; 2] = [0.85, 0.3];
const BRIDGE_TO_GROUP: [f32; 2] = [0.6, 0.2];
const CENTRE: f32 = 3.0;

// The weights of a position's features in the logarithms of the opponent's proof and disproof numbers.
const BASE: [f32; 2] = [1.3, -0.25];
const FREE_CELLS: [f32; 2] = [0.063, 0.026];
const LOG_MOVES: [f32; 2] = [1.35, -0.2];
// For the mover's graph, and then for the other.
const LOG_CONDUCTANCE: [[f32; 2]; 2] = [[-1.55, -0.4], [-1.2, 1.4]];
const NEAR_THREATS: [[f32; 2]; 2] = [[0.65, -0.9], [-1.2, 0.5]];

/// Logarithms are kept below this, so that sums and ratios stay finite.
const MOST_LOG: f32 = 30.0;
/// More free cells than this do not make a position look harder.
const MOST_COUNTED: usize = 128;
/// With more free cells than this, Hex is played rather than solved.
const OPEN_BOARD: usize = 81;

pub struct Evaluator<const W: usize> {
    circuits: BySide<CellCurrents<W>>,
    /// For each cell, how much the side's connections would suffer if it lost the cell.
    weaknesses: BySide<Vec<f32>>,
    /// For each cell, its share of the side's recent winning moves.
    history: BySide<Vec<f32>>,
    /// The last winning reply to each move.
    replies: BySide<Vec<Option<usize>>>,
    techniques: Techniques,
}

impl<const W: usize> Evaluator<W> {
    pub fn new(cell_count: usize, techniques: Techniques) -> Self {
        let circuits = BySide::from_fn(|_| CellCurrents::new(cell_count));
        let history = BySide::from_fn(|_| vec![0.0; cell_count]);
        let replies = BySide::from_fn(|_| vec![None; cell_count]);
        Evaluator { circuits, weaknesses: history.clone(), history, replies, techniques }
    }

    /// Notes that the search found `cell` to win for `side`, after the opponent's `last` move.
    pub fn reward(&mut self, side: Side, last: Option<usize>, cell: usize) {
        // The small addend keeps the shares from becoming subnormal, which is slow.
        self.history[side].iter_mut().for_each(|share| *share = 0.9 * *share + 1e-9);
        self.history[side][cell] += 0.1;
        if let Some(last) = last {
            self.replies[side][last] = Some(cell);
        }
    }

    /// Gives its branches to a node that has just been filled in and had its H-search.
    pub fn rank(
        &mut self,
        node: &mut SearchNode<W>,
        fill_in: &FillIn<W>,
        hsearches: &BySide<HSearch<W>>,
        last: Option<usize>,
    ) {
        fill_in.views.iter().for_each(|&view| self.measure(view, &fill_in.reduced[view], &hsearches[view]));
        let (mover, numbers) = (node.mover, self.first_numbers(node, fill_in.views, hsearches));
        let other = fill_in.views.contains(&mover.opponent()).then(|| &fill_in.reduced[mover.opponent()]);
        node.branches.reserve_exact(node.mustplay.len());
        for cell in node.mustplay {
            let history = self.history[mover][cell].sqrt();
            let mut score = self.score(mover, cell, fill_in, hsearches) + HISTORY * history;
            if let Some(last) = last {
                score += NEXT_TO_LAST_MOVE * f32::from(fill_in.graphs[Side::Maker].near[last].has(cell));
                score += LAST_GOOD_REPLY * f32::from(self.replies[mover][last] == Some(cell));
            }
            // A move that kills this cell as good as claims both.
            let supersets = other.map_or(Set::EMPTY, |graph| graph.supersets(cell));
            let dominators = (fill_in.killers[mover][cell] | supersets).only_if(self.techniques.dominated);
            let prior = expf(score.clamp(-2.0 * MOST_LOG, MOST_LOG));
            debug_assert!(prior > 0.0, "the search divides by priors");
            node.branches.push(Branch { cell, prior, dominators, numbers, child: None });
        }
        node.branches.sort_by(|a, b| b.prior.total_cmp(&a.prior));
    }

    /// What the graphs add to the logarithm of a move's prior.
    fn score(&self, mover: Side, cell: usize, fill_in: &FillIn<W>, hsearches: &BySide<HSearch<W>>) -> f32 {
        let (mut current, mut score) = (1e-3, 0.0);
        for &view in fill_in.views {
            let (graph, HSearch { connected, semi_connected, .. }) =
                (&fill_in.reduced[view], &hsearches[view]);
            let (near, bridges) = (graph.near[cell], hsearches[view].bridges[cell]);
            // The cells semi-connected to one terminal that a stone here would newly connect to the other.
            let threats = |end: usize| (((near | bridges) - connected[end]) & semi_connected[1 - end]).len();
            let threats: usize = (0..2).filter(|&end| connected[end].has(cell)).map(threats).sum();
            current += self.circuits[view].currents[cell];
            score += WEAKNESS * self.weaknesses[view][cell].sqrt();
            if fill_in.views.len() == 2 && graph.free.len() > OPEN_BOARD {
                // Current crowds into the corners, but on an open board the middle is worth more.
                let voltage = self.circuits[view].voltage(cell);
                score += CENTRE * logf(4.0 * voltage * (1.0 - voltage) + 0.04);
            }
            let whose = usize::from(view != mover);
            score += NEW_THREATS[whose] * (threats as f32).sqrt()
                + BRIDGE_TO_GROUP[whose] * f32::from(bridges.meets(graph.groups))
                + NEIGHBOURS_OVER_BRIDGES
                    * if view == mover { log_size(near) - log_size(bridges) } else { 0.0 };
        }
        score + LOG_CURRENT * logf(current)
    }

    /// A first guess at the opponent's numbers after any move.
    fn first_numbers(
        &self,
        node: &SearchNode<W>,
        views: &[Side],
        found: &BySide<HSearch<W>>,
    ) -> ProofNumbers {
        let (free, moves) =
            (node.stones.free.len().min(MOST_COUNTED) as f32, logf(node.mustplay.len() as f32));
        let mut logs = [0, 1].map(|i| BASE[i] + FREE_CELLS[i] * free + LOG_MOVES[i] * moves);
        for &view in views {
            let HSearch { connected: full, semi_connected: semi, .. } = found[view];
            let near_threats = log_size((full[0] & semi[1]) | (full[1] & semi[0]));
            let (conductance, whose) =
                (logf(self.circuits[view].conductance), usize::from(view != node.mover));
            for (i, log) in logs.iter_mut().enumerate() {
                *log += LOG_CONDUCTANCE[whose][i] * conductance + NEAR_THREATS[whose][i] * near_threats;
            }
        }
        let [proof, disproof] = logs.map(|log| expf(log.clamp(-MOST_LOG, MOST_LOG)));
        ProofNumbers { proof, disproof }
    }

    /// Of the free `cells`, the one that carries most current in the reduced graphs.
    pub fn busiest(&mut self, FillIn { views, reduced, .. }: &FillIn<W>, cells: Set<W>) -> Option<usize> {
        views.iter().for_each(|&view| self.circuits[view].solve(&reduced[view], [Set::EMPTY; 2]));
        let current = |cell: usize| views.iter().map(|&view| self.circuits[view].currents[cell]).sum::<f32>();
        cells.into_iter().max_by(|&a, &b| current(a).total_cmp(&current(b)))
    }

    fn measure(&mut self, view: Side, graph: &ReducedGraph<W>, hsearch: &HSearch<W>) {
        let (circuit, weaknesses) = (&mut self.circuits[view], &mut self.weaknesses[view]);
        circuit.solve(graph, hsearch.connected);
        weaknesses.fill(0.0);
        for (end, voltage) in [(0, 1.0), (1, 0.0)] {
            for connected in (hsearch.connected[end] & graph.free) - graph.ends[end] {
                let share = (circuit.voltage(connected) - voltage).abs() / circuit.conductance;
                hsearch.weak_cells(end, connected).into_iter().for_each(|cell| weaknesses[cell] += share);
            }
        }
    }
}

fn log_size<const W: usize>(set: Set<W>) -> f32 {
    logf(1.0 + set.len() as f32)
}
