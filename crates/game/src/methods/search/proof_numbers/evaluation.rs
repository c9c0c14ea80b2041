//! Gives a node its branches: a prior for each move, and first proof numbers, as in df-pn+. In Hex they come from
//! the learned model, and on other graphs from the currents. Both add the history heuristic and the last good reply.
//! No answer rests on any of it.

// The system's own functions round differently from machine to machine, and the search would too.
use libm::{exp2f, expf, logf, tanhf};

use super::cells::CellMap;
use super::fill_in::FillIn;
use super::hsearch::HSearch;
use super::measures::Measures;
use super::model::features::{Findings, Surroundings};
use super::model::{Estimate, Model, Weights};
use super::node::{Branch, ProofNumbers, SearchNode};
use crate::base::Set;
use crate::methods::search::Techniques;
use crate::model::{BySide, Position, Side};

/// Without the model, a prior goes with this power of the cell's current.
const CURRENT_POWER: f32 = 4.0;
/// Without the model, so many more free cells are taken to double the work.
const DOUBLING_CELLS: f32 = 8.0;
/// More free cells than this do not make a position look harder.
const MOST_COUNTED: usize = 128;
/// Logarithms are kept below this, so that sums and ratios stay finite.
const MOST_LOG: f32 = 30.0;

pub struct Evaluator<const W: usize> {
    pub model: Option<Model>,
    measures: BySide<Measures<W>>,
    /// For each cell, its share of the side's recent winning moves.
    history: BySide<Vec<f32>>,
    /// The last winning reply to each move.
    replies: BySide<Vec<Option<usize>>>,
    techniques: Techniques,
}

impl<const W: usize> Evaluator<W> {
    pub fn new(cells: &CellMap, start: &Position, weights: Option<Weights>, techniques: Techniques) -> Self {
        Evaluator {
            model: weights.and_then(|weights| Some(Model::new(weights, Surroundings::of(cells, start)?))),
            measures: BySide::from_fn(|_| Measures::new(cells.count())),
            history: BySide::from_fn(|_| vec![0.0; cells.count()]),
            replies: BySide::from_fn(|_| vec![None; cells.count()]),
            techniques,
        }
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

    /// Gives its branches to a node that has just been filled in and had its H-search, which left the `forced` cells.
    pub fn rank(
        &mut self,
        node: &mut SearchNode<W>,
        fill_in: &FillIn<W>,
        hsearches: &BySide<HSearch<W>>,
        forced: Set<W>,
        last: Option<usize>,
    ) {
        fill_in
            .views
            .iter()
            .for_each(|&view| self.measures[view].take(&fill_in.reduced[view], &hsearches[view]));
        let (mover, measures) = (node.mover, &self.measures);
        let estimate = self.model.as_mut().map(|model| {
            let findings = Findings { stones: &node.stones, mover, fill_in, hsearches, measures, forced };
            model.surroundings.describe(&findings, &mut model.features);
            model.estimate()
        });
        let other = fill_in.views.contains(&mover.opponent()).then(|| &fill_in.reduced[mover.opponent()]);
        node.branches.reserve_exact(node.mustplay.len());
        for cell in node.mustplay {
            let is_last_good_reply = last.is_some_and(|last| self.replies[mover][last] == Some(cell));
            let recent = self.history[mover][cell].sqrt() + f32::from(is_last_good_reply);
            let logit = match &self.model {
                Some(model) => model.logit(cell),
                None => self.plain_logit(cell, fill_in.views),
            };
            // A move that kills this cell as good as claims both.
            let supersets = other.map_or(Set::EMPTY, |graph| graph.supersets(cell));
            let dominators = (fill_in.killers[mover][cell] | supersets).only_if(self.techniques.dominated);
            node.branches.push(Branch::new(cell, logit + recent, dominators));
        }
        // Each prior is still a logarithm.
        node.branches.sort_by(|a, b| b.prior.total_cmp(&a.prior));
        let top = node.branches[0].prior;
        node.branches.iter_mut().for_each(|branch| branch.prior = expf((branch.prior - top).max(-MOST_LOG)));
        node.estimate = estimate.map_or_else(|| tanhf(logf(self.lead(mover))), Estimate::value);
        let work = estimate.map(|estimate| estimate.work.map(|work| expf(work.clamp(-MOST_LOG, MOST_LOG))));
        let numbers = work
            .map_or_else(|| self.plain_numbers(node), |[proof, disproof]| ProofNumbers { proof, disproof });
        node.share_out(numbers);
    }

    /// Shannon's rule: play where most current flows. Cells that connections hang on count too.
    fn plain_logit(&self, cell: usize, views: &[Side]) -> f32 {
        let (mut current, mut weakness) = (1e-3, 0.0);
        for Measures { circuit, weaknesses } in views.iter().map(|&view| &self.measures[view]) {
            current += circuit.currents[cell];
            weakness += (weaknesses[0][cell] + weaknesses[1][cell]).sqrt();
        }
        CURRENT_POWER * logf(current) + weakness
    }

    /// Maker's conductance, or for Breaker its inverse.
    fn lead(&self, side: Side) -> f32 {
        let conductance = self.measures[Side::Maker].circuit.conductance.max(1e-3);
        if side == Side::Maker { conductance } else { 1.0 / conductance }
    }

    /// A lead makes a win cheaper to prove, and a loss dearer. A loss takes all moves.
    fn plain_numbers(&self, node: &SearchNode<W>) -> ProofNumbers {
        let size = exp2f(node.stones.free.len().min(MOST_COUNTED) as f32 / DOUBLING_CELLS);
        let lead = self.lead(node.mover);
        let moves = node.mustplay.len() as f32;
        ProofNumbers { proof: size / lead, disproof: size * lead * moves }
    }

    /// Of the free `cells`, the one that carries most current in the reduced graphs.
    pub fn busiest(&mut self, FillIn { views, reduced, .. }: &FillIn<W>, cells: Set<W>) -> Option<usize> {
        views.iter().for_each(|&view| self.measures[view].circuit.solve(&reduced[view], [Set::EMPTY; 2]));
        let current =
            |cell: usize| views.iter().map(|&view| self.measures[view].circuit.currents[cell]).sum::<f32>();
        cells.into_iter().max_by(|&a, &b| current(a).total_cmp(&current(b)))
    }
}
