//! Judgement: which moves to try first, and how hard a position looks. No answer rests on it.
//!
//! The weights were fitted to shorten the search of random Hex positions.

use super::Techniques;
use super::currents::Circuit;
use super::fill_in::Filler;
use super::hsearch::Connector;
use super::node::{Branch, Effort, Node};
use super::reduced::Net;
use crate::base::Set;
use crate::model::Side;

/// Logarithms are kept below this, so that sums and ratios stay finite.
const MOST_LOG: f32 = 30.0;
/// More free cells than this do not make a position look harder.
const MOST_FELT: usize = 128;
/// With more free cells than this, Hex is played rather than solved.
const OPEN_BOARD: usize = 81;

#[derive(Clone, Debug)]
pub struct Judge<const W: usize> {
    circuits: [Circuit; 2],
    /// For each side and cell, how much the side's links would suffer if it lost the cell.
    weaknesses: [Vec<f32>; 2],
    /// For each side and cell, its share of the side's recent winning moves.
    history: [Vec<f32>; 2],
    /// For each side, the last winning reply to each move.
    replies: [Vec<Option<usize>>; 2],
    techniques: Techniques,
}

impl<const W: usize> Judge<W> {
    pub fn new(cell_count: usize, techniques: Techniques) -> Self {
        let zeros = [(); 2].map(|()| vec![0.0; cell_count]);
        Judge {
            circuits: [(); 2].map(|()| Circuit::new(cell_count)),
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
        node: &mut Node<W>,
        filler: &Filler<W>,
        connectors: &[Connector<W>; 2],
        last: Option<usize>,
    ) {
        let views = filler.nets.iter().zip(connectors).enumerate();
        views.for_each(|(view, (net, connector))| self.survey(view, net, connector));
        let (own, other) = (node.mover as usize, node.mover.opponent() as usize);
        let effort = self.effort_after_a_move(node, &connectors[..filler.nets.len()]);
        node.branches.reserve_exact(node.must_play.len());
        for cell in node.must_play {
            let mut score =
                self.score(own, cell, &filler.nets, connectors) + 0.7 * self.history[own][cell].sqrt();
            if let Some(last) = last {
                score += 0.55 * f32::from(filler.wirings[0].near[last].has(cell));
                score += f32::from(self.replies[own][last] == Some(cell));
            }
            // A move that kills this cell as good as claims both.
            let supersets = filler.nets.get(other).map_or(Set::EMPTY, |net| net.supersets(cell));
            let betters = (filler.killers[own][cell] | supersets).only_if(self.techniques.dominated);
            node.branches.push(Branch {
                cell,
                promise: score.clamp(-2.0 * MOST_LOG, MOST_LOG).exp(),
                betters,
                effort,
                child: None,
            });
        }
        node.branches.sort_by(|a, b| b.promise.total_cmp(&a.promise));
    }

    /// The logarithm of the promise that the nets show for a move of the side `own`.
    fn score(&self, own: usize, cell: usize, nets: &[Net<W>], connectors: &[Connector<W>]) -> f32 {
        let (mut current, mut score) = (1e-3, 0.0);
        for (view, (net, connector)) in nets.iter().zip(connectors).enumerate() {
            let (near, bridges, linked) = (net.near[cell], connector.bridges[cell], connector.linked);
            // The cells half linked to one terminal that a stone here would newly link to the other.
            let gains =
                |end: usize| (((near | bridges) - linked[end]) & connector.half_linked[1 - end]).len();
            let gains: usize = (0..2).filter(|&end| linked[end].has(cell)).map(gains).sum();
            let (gains, bridges_a_group) = ((gains as f32).sqrt(), f32::from(bridges.meets(net.groups)));
            current += self.circuits[view].currents[cell];
            score += 1.3 * self.weaknesses[view][cell].sqrt();
            if nets.len() == 2 && net.free.len() > OPEN_BOARD {
                // Current crowds into the corners, but on an open board the middle is worth more.
                let voltage = self.circuits[view].voltage(cell);
                score += 3.0 * (4.0 * voltage * (1.0 - voltage) + 0.04).ln();
            }
            score += match view == own {
                true => 0.85 * gains + 0.6 * bridges_a_group + 1.25 * (log_size(near) - log_size(bridges)),
                false => 0.3 * gains + 0.2 * bridges_a_group,
            };
        }
        score + 2.9 * current.ln()
    }

    /// A first guess at the opponent's efforts after any move.
    fn effort_after_a_move(&self, node: &Node<W>, connectors: &[Connector<W>]) -> Effort {
        let (free, moves) =
            (node.stones.free.len().min(MOST_FELT) as f32, (node.must_play.len() as f32).ln());
        let (mut win, mut loss) = (1.3 + 0.063 * free + 1.35 * moves, -0.25 + 0.026 * free - 0.2 * moves);
        for (view, Connector { linked, half_linked: half, .. }) in connectors.iter().enumerate() {
            let strength = self.circuits[view].conductance.ln();
            let near_threats = log_size((linked[0] & half[1]) | (linked[1] & half[0]));
            let [to_win, to_lose] = match view == node.mover as usize {
                true => [-1.55 * strength + 0.65 * near_threats, -0.4 * strength - 0.9 * near_threats],
                false => [-1.2 * strength - 1.2 * near_threats, 1.4 * strength + 0.5 * near_threats],
            };
            (win, loss) = (win + to_win, loss + to_lose);
        }
        let [win, loss] = [win, loss].map(|log| log.clamp(-MOST_LOG, MOST_LOG).exp());
        Effort { win, loss }
    }

    /// Of the free `cells`, the one that carries most current in the plain nets.
    pub fn busiest(&mut self, nets: &[Net<W>], cells: Set<W>) -> Option<usize> {
        nets.iter().zip(&mut self.circuits).for_each(|(net, circuit)| circuit.solve(net, [Set::EMPTY; 2]));
        let current = |cell: usize| {
            self.circuits[..nets.len()].iter().map(|circuit| circuit.currents[cell]).sum::<f32>()
        };
        cells.into_iter().max_by(|&a, &b| current(a).total_cmp(&current(b)))
    }

    fn survey(&mut self, view: usize, net: &Net<W>, connector: &Connector<W>) {
        let (circuit, weaknesses) = (&mut self.circuits[view], &mut self.weaknesses[view]);
        circuit.solve(net, connector.linked);
        weaknesses.fill(0.0);
        for (end, voltage) in [(0, 1.0), (1, 0.0)] {
            for linked in (connector.linked[end] & net.free) - net.ends[end] {
                let share = (circuit.voltage(linked) - voltage).abs() / circuit.conductance;
                connector.weak_cells(end, linked).into_iter().for_each(|cell| weaknesses[cell] += share);
            }
        }
    }
}

fn log_size<const W: usize>(set: Set<W>) -> f32 {
    (1.0 + set.len() as f32).ln()
}
