//! Judgement: which moves to try first, and how hard a position looks. No answer rests on it.
//!
//! The weights were fitted to shorten the search of random Hex positions.

use super::Techniques;
use super::currents::CellCurrents;
use super::fill_in::FillIn;
use super::hsearch::HSearch;
use super::node::{Branch, ProofNumbers, SearchNode};
use super::reduced::ReducedGraph;
use crate::base::Set;
use crate::model::Side;

/// Logarithms are kept below this, so that sums and ratios stay finite.
const MOST_LOG: f32 = 30.0;
/// More free cells than this do not make a position look harder.
const MOST_COUNTED: usize = 128;
/// With more free cells than this, Hex is played rather than solved.
const OPEN_BOARD: usize = 81;

#[derive(Clone, Debug)]
pub struct Evaluator<const W: usize> {
    currents: [CellCurrents; 2],
    /// For each side and cell, how much the side's links would suffer if it lost the cell.
    weaknesses: [Vec<f32>; 2],
    /// For each side and cell, its share of the side's recent winning moves.
    history: [Vec<f32>; 2],
    /// For each side, the last winning reply to each move.
    replies: [Vec<Option<usize>>; 2],
    techniques: Techniques,
}

impl<const W: usize> Evaluator<W> {
    pub fn new(cell_count: usize, techniques: Techniques) -> Self {
        let zeros = [(); 2].map(|()| vec![0.0; cell_count]);
        Evaluator {
            currents: [(); 2].map(|()| CellCurrents::new(cell_count)),
            weaknesses: zeros.clone(),
            history: zeros,
            replies: [(); 2].map(|()| vec![None; cell_count]),
            techniques,
        }
    }

    /// Notes that the search found `cell` to win for `side`, after the opponent's `last` move.
    pub fn reward(&mut self, side: Side, last: Option<usize>, cell: usize) {
        // The small addend keeps the shares from becoming subnormal, which is slow.
        self.history[side as usize].iter_mut().for_each(|share| *share = 0.9 * *share + 1e-9);
        self.history[side as usize][cell] += 0.1;
        if let Some(last) = last {
            self.replies[side as usize][last] = Some(cell);
        }
    }

    /// Gives its branches to a node that has just been filled and connected.
    pub fn rank(
        &mut self,
        node: &mut SearchNode<W>,
        fill_in: &FillIn<W>,
        hsearches: &[HSearch<W>; 2],
        last: Option<usize>,
    ) {
        let views = fill_in.reduced.iter().zip(hsearches).enumerate();
        views.for_each(|(view, (graph, hsearch))| self.measure(view, graph, hsearch));
        let (own, other) = (node.mover as usize, node.mover.opponent() as usize);
        let numbers = self.first_numbers(node, &hsearches[..fill_in.reduced.len()]);
        node.branches.reserve_exact(node.mustplay.len());
        for cell in node.mustplay {
            let mut score =
                self.score(own, cell, &fill_in.reduced, hsearches) + 0.7 * self.history[own][cell].sqrt();
            if let Some(last) = last {
                score += 0.55 * f32::from(fill_in.graphs[0].near[last].has(cell));
                score += f32::from(self.replies[own][last] == Some(cell));
            }
            // A move that kills this cell as good as claims both.
            let supersets = fill_in.reduced.get(other).map_or(Set::EMPTY, |graph| graph.supersets(cell));
            let dominators = (fill_in.killers[own][cell] | supersets).only_if(self.techniques.dominated);
            node.branches.push(Branch {
                cell,
                prior: score.clamp(-2.0 * MOST_LOG, MOST_LOG).exp(),
                dominators,
                numbers,
                child: None,
            });
        }
        node.branches.sort_by(|a, b| b.prior.total_cmp(&a.prior));
    }

    /// The logarithm of the prior that the graphs show for a move of the side `own`.
    fn score(&self, own: usize, cell: usize, reduced: &[ReducedGraph<W>], hsearches: &[HSearch<W>]) -> f32 {
        let (mut current, mut score) = (1e-3, 0.0);
        for (view, (graph, hsearch)) in reduced.iter().zip(hsearches).enumerate() {
            let (near, bridges, connected) = (graph.near[cell], hsearch.bridges[cell], hsearch.connected);
            // The cells half linked to one terminal that a stone here would newly link to the other.
            let gains =
                |end: usize| (((near | bridges) - connected[end]) & hsearch.semi_connected[1 - end]).len();
            let gains: usize = (0..2).filter(|&end| connected[end].has(cell)).map(gains).sum();
            let (gains, bridges_a_group) = ((gains as f32).sqrt(), f32::from(bridges.meets(graph.groups)));
            current += self.currents[view].currents[cell];
            score += 1.3 * self.weaknesses[view][cell].sqrt();
            if reduced.len() == 2 && graph.free.len() > OPEN_BOARD {
                // Current crowds into the corners, but on an open board the middle is worth more.
                let voltage = self.currents[view].voltage(cell);
                score += 3.0 * (4.0 * voltage * (1.0 - voltage) + 0.04).ln();
            }
            score += match view == own {
                true => 0.85 * gains + 0.6 * bridges_a_group + 1.25 * (log_size(near) - log_size(bridges)),
                false => 0.3 * gains + 0.2 * bridges_a_group,
            };
        }
        score + 2.9 * current.ln()
    }

    /// A first guess at the opponent's numbers after any move.
    fn first_numbers(&self, node: &SearchNode<W>, hsearches: &[HSearch<W>]) -> ProofNumbers {
        let (free, moves) =
            (node.stones.free.len().min(MOST_COUNTED) as f32, (node.mustplay.len() as f32).ln());
        let (mut win, mut loss) = (1.3 + 0.063 * free + 1.35 * moves, -0.25 + 0.026 * free - 0.2 * moves);
        for (view, HSearch { connected, semi_connected: semi, .. }) in hsearches.iter().enumerate() {
            let strength = self.currents[view].conductance.ln();
            let near_threats = log_size((connected[0] & semi[1]) | (connected[1] & semi[0]));
            let [to_win, to_lose] = match view == node.mover as usize {
                true => [-1.55 * strength + 0.65 * near_threats, -0.4 * strength - 0.9 * near_threats],
                false => [-1.2 * strength - 1.2 * near_threats, 1.4 * strength + 0.5 * near_threats],
            };
            (win, loss) = (win + to_win, loss + to_lose);
        }
        let [win, loss] = [win, loss].map(|log| log.clamp(-MOST_LOG, MOST_LOG).exp());
        ProofNumbers { win, loss }
    }

    /// Of the free `cells`, the one that carries most current in the plain graphs.
    pub fn busiest(&mut self, reduced: &[ReducedGraph<W>], cells: Set<W>) -> Option<usize> {
        reduced
            .iter()
            .zip(&mut self.currents)
            .for_each(|(graph, currents)| currents.solve(graph, [Set::EMPTY; 2]));
        let current = |cell: usize| {
            self.currents[..reduced.len()].iter().map(|currents| currents.currents[cell]).sum::<f32>()
        };
        cells.into_iter().max_by(|&a, &b| current(a).total_cmp(&current(b)))
    }

    fn measure(&mut self, view: usize, graph: &ReducedGraph<W>, hsearch: &HSearch<W>) {
        let (currents, weaknesses) = (&mut self.currents[view], &mut self.weaknesses[view]);
        currents.solve(graph, hsearch.connected);
        weaknesses.fill(0.0);
        for (end, voltage) in [(0, 1.0), (1, 0.0)] {
            for connected in (hsearch.connected[end] & graph.free) - graph.ends[end] {
                let share = (currents.voltage(connected) - voltage).abs() / currents.conductance;
                hsearch.weak_cells(end, connected).into_iter().for_each(|cell| weaknesses[cell] += share);
            }
        }
    }
}

fn log_size<const W: usize>(set: Set<W>) -> f32 {
    (1.0 + set.len() as f32).ln()
}
