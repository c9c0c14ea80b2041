//! Move ordering by effective resistance, with one ohm in each edge and one ampere between the terminals. The same
//! figures rank edges for the key. For n vertices, m edges and a bandwidth of b, a subgame takes O(n b m) steps
//! and O(m²) space. Each move of a turn is a rank-one update, by the Sherman–Morrison formula.

use super::multigraph::{Multigraph, SOURCE};
use crate::base::Set;
use crate::methods::resistors::{LANE, Lane, Laplacian, add_multiple, refill};
use crate::methods::search::hitting_sets::memory::heap_bytes;
use crate::model::Side;

/// Current overrates the edges at a terminal: games are mostly decided in the middle. Found by trial.
const SHARE_AT_A_TERMINAL: f32 = 0.8;

/// What a lane of edges measures.
#[derive(Clone, Copy, Debug, Default)]
struct Measurement {
    /// The effective resistance between each edge's ends.
    resistance: Lane,
    voltage: Lane,
}

#[derive(Clone, Debug, Default)]
pub struct EdgeCurrents<const W: usize> {
    /// The lanes in a row of one figure for each edge.
    width: usize,
    /// Its right-hand sides are the conductance to the source and the current that is fed in.
    laplacian: Laplacian<W>,
    /// The vertices' rows of the incidence matrix, made orthogonal, and one over their squared lengths.
    basis: Vec<Lane>,
    weights: Vec<f32>,
    /// For each edge that is `known`, the voltage on every edge when one ampere is fed across it.
    transfers: Vec<Lane>,
    known: Set<W>,
    /// The moves of the turn so far, each with the factor of its rank-one update, and the updates' rows.
    moves: Vec<(usize, f32)>,
    updates: Vec<Lane>,
    /// The measurements before the first move and after each, and the gains that follow from them.
    measurements: Vec<Measurement>,
    gains: Vec<Lane>,
    /// For each edge, how much of its gain counts.
    shares: Vec<Lane>,
}

impl<const W: usize> EdgeCurrents<W> {
    /// Solves the network, by eliminating every vertex but the source, the farthest first.
    #[inline(always)]
    pub fn solve(&mut self, graph: &Multigraph<W>) {
        let (count, width) = (graph.stars.len(), graph.ends.len().div_ceil(LANE));
        (self.width, self.known) = (width, Set::EMPTY);
        self.moves.clear();
        self.gains.clear();
        self.laplacian.reset(count);
        refill(&mut self.basis, count * width);
        refill(&mut self.weights, count);
        refill(&mut self.measurements, width);
        self.shares.clear();
        self.shares.resize(width, [1.0; LANE]);
        for edge in graph.stars[SOURCE] | graph.stars[graph.target] {
            self.shares[edge / LANE][edge % LANE] = SHARE_AT_A_TERMINAL;
        }
        for (edge, &[u, v]) in graph.ends.iter().enumerate() {
            let (low, high) = (usize::from(u.min(v)), usize::from(u.max(v)));
            match low {
                SOURCE => self.laplacian.outer[high][0] += 1.0,
                _ => self.laplacian.join(low, high),
            }
            self.basis[low * width + edge / LANE][edge % LANE] = -1.0;
            self.basis[high * width + edge / LANE][edge % LANE] = 1.0;
        }
        self.laplacian.outer[graph.target][1] = 1.0;
        for vertex in (1..count).rev() {
            let (rows, row) = self.basis.split_at_mut(vertex * width);
            let (row, [to_source, fed]) = (&row[..width], self.laplacian.outer[vertex]);
            let add_row = |other: usize, share: f32| add_multiple(&mut rows[other * width..], share, row);
            let weight = 1.0 / self.laplacian.eliminate(vertex, to_source, add_row);
            self.weights[vertex] = weight;
            for (measured, lane) in self.measurements.iter_mut().zip(row) {
                *measured = measured.plus(lane, weight, fed);
            }
        }
    }

    #[inline(never)]
    pub fn solve_if_freed(&mut self, graph: &Multigraph<W>) {
        if self.measurements.is_empty() {
            self.solve(graph);
        }
    }

    /// An edge's effective resistance, and the rise in voltage from its lower end to its higher.
    pub fn measurement(&self, edge: usize) -> [f32; 2] {
        let Measurement { resistance, voltage } = &self.measurements[edge / LANE];
        [resistance[edge % LANE], voltage[edge % LANE]]
    }

    pub fn bytes(&self) -> usize {
        let rows = [&self.basis, &self.transfers, &self.updates, &self.gains, &self.shares].map(heap_bytes);
        let vertices = self.laplacian.bytes() + heap_bytes(&self.weights);
        rows.iter().sum::<usize>() + vertices + heap_bytes(&self.moves) + heap_bytes(&self.measurements)
    }

    /// For each edge, a figure that does not depend on how the graph is numbered or drawn.
    pub fn signatures(&self) -> impl Iterator<Item = Lane> {
        self.measurements[..self.width].iter().map(|Measurement { resistance, voltage }| {
            std::array::from_fn(|index| resistance[index] + 0.618 * voltage[index].abs())
        })
    }

    /// How far each edge would move the resistance between the terminals, if `mover` took it after `taken`.
    #[inline(always)]
    pub fn gains(&mut self, graph: &Multigraph<W>, mover: Side, taken: Set<W>) -> &[f32] {
        self.solve_if_freed(graph);
        let width = self.width;
        let kept = self.moves.iter().take_while(|&&(edge, _)| taken.has(edge)).count();
        let mut rest = taken;
        self.moves[..kept].iter().for_each(|&(edge, _)| rest -= Set::of(edge));
        if self.gains.is_empty() {
            self.weigh(mover, 0);
        }
        for (level, edge) in (kept..).zip(rest) {
            self.claim(mover, level, edge);
            self.weigh(mover, level + 1);
        }
        self.gains[taken.len() * width..][..width].as_flattened()
    }

    #[inline(always)]
    fn weigh(&mut self, mover: Side, level: usize) {
        // Shorting gains V²/R and cutting gains V²/(1 - R). The offsets, found by trial, damp the extremes.
        let (slope, offset) = if mover == Side::Maker { (1.0, 0.02) } else { (-1.0, 1.2) };
        self.gains.truncate(level * self.width);
        let lanes = self.measurements[level * self.width..].iter().zip(&self.shares);
        self.gains.extend(lanes.map(|(Measurement { resistance, voltage }, share)| {
            std::array::from_fn(|i| share[i] * voltage[i] * voltage[i] / (offset + slope * resistance[i]))
        }));
    }

    /// Shorts an edge or cuts it, which changes all measurements by a multiple of one row.
    #[inline(always)]
    fn claim(&mut self, mover: Side, level: usize, edge: usize) {
        let (width, lane, index) = (self.width, edge / LANE, edge % LANE);
        self.find_transfers(edge);
        self.moves.truncate(level);
        self.updates.truncate(level * width);
        self.updates.extend_from_slice(&self.transfers[edge * width..][..width]);
        let (earlier, update) = self.updates.split_at_mut(level * width);
        for (earlier, &(_, factor)) in earlier.chunks_exact(width).zip(&self.moves) {
            add_multiple(update, factor * earlier[lane][index], earlier);
        }
        // A little resistance is left in a short, and a little conductance in a cut, to keep figures finite.
        let resistance = update[lane][index];
        let factor =
            if mover == Side::Maker { -1.0 / (resistance + 0.01) } else { 1.0 / (1.01 - resistance) };
        self.moves.push((edge, factor));
        self.measurements.resize((level + 2) * width, Measurement::default());
        let (before, after) = self.measurements[level * width..].split_at_mut(width);
        let fed = before[lane].voltage[index];
        for ((after, before), lane) in after.iter_mut().zip(before).zip(update) {
            *after = before.plus(lane, factor, fed);
        }
    }

    #[inline(always)]
    fn find_transfers(&mut self, edge: usize) {
        if self.known.has(edge) {
            return;
        }
        self.known |= Set::of(edge);
        let width = self.width;
        self.transfers.resize(self.transfers.len().max((edge + 1) * width), Lane::default());
        for (lane, transfers) in self.transfers[edge * width..][..width].iter_mut().enumerate() {
            let mut sum = [Lane::default()];
            for (row, weight) in self.basis.chunks_exact(width).zip(&self.weights) {
                add_multiple(&mut sum, weight * row[edge / LANE][edge % LANE], &row[lane..=lane]);
            }
            *transfers = sum[0];
        }
    }
}

impl Measurement {
    #[inline(always)]
    fn plus(&self, lane: &Lane, weight: f32, fed: f32) -> Measurement {
        Measurement {
            resistance: std::array::from_fn(|i| self.resistance[i] + weight * lane[i] * lane[i]),
            voltage: std::array::from_fn(|i| self.voltage[i] + weight * lane[i] * fed),
        }
    }
}
