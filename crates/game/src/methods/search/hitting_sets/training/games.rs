//! Searches that yield samples. A random game is mostly one-sided, so it is made close first: by its bias, and then
//! by weakening its winner edge by edge.

use fastrand::Rng;

use super::graphs::random_graph;
use super::sample::Sample;
use crate::base::Graph;
use crate::methods::neural::Row;
use crate::methods::search::hitting_sets::abdada::BusyFlags;
use crate::methods::search::hitting_sets::edges::EdgeGame;
use crate::methods::search::hitting_sets::memory::MemoryAccount;
use crate::methods::search::hitting_sets::model::MOST_EDGES;
use crate::methods::search::hitting_sets::ply::Ply;
use crate::methods::search::hitting_sets::subgame::TurnOrder;
use crate::methods::search::hitting_sets::transpositions::Solved;
use crate::methods::search::hitting_sets::worker::{SharedState, Worker};
use crate::methods::search::{SearchControl, SearchLimits, live_part};
use crate::model::{Board, BySide, Minor, Position, Rules, Side};

/// The least and the most positions that the games on one graph get.
const EFFORTS: [f32; 2] = [5_000.0, 300_000.0];
/// The positions of a search that only tries out a bias.
const GLANCE: u64 = 300;
/// The biases that a game starts from, and the highest that Maker and Breaker get.
const BIASES: [usize; 9] = [1, 1, 2, 2, 2, 2, 3, 3, 4];
const HIGHEST_BIAS: BySide<usize> = BySide([5, 8]);
/// Subgames of more than this logarithm of work are rare, so each becomes a sample. Of the others, some do.
const RARE_WORK: f32 = 6.0;

pub struct Games<'a> {
    rng: Rng,
    networks: &'a [Graph],
    weights: &'a [Row],
    positions: u64,
    samples: Vec<Sample>,
}

impl<'a> Games<'a> {
    pub fn new(rng: Rng, networks: &'a [Graph], weights: &'a [Row]) -> Self {
        Games { rng, networks, weights, positions: 0, samples: Vec::new() }
    }

    /// The samples from at least so many positions.
    pub fn play(mut self, positions: u64) -> Vec<Sample> {
        while self.positions < positions {
            let edges = self.rng.usize(34..68) + self.rng.usize(..50) * usize::from(self.rng.u8(..5) == 0);
            let graph = random_graph(&mut self.rng, edges, self.networks);
            // Searches of each order of magnitude get the same share of the time.
            let effort = (EFFORTS[0] / (1.0 - self.rng.f32())).min(EFFORTS[1]) as u64;
            self.explore(&graph, effort.min(positions));
        }
        self.samples
    }

    /// Weakens the winner on a graph until the other side wins, or the effort is spent.
    fn explore(&mut self, graph: &Graph, effort: u64) -> Option<()> {
        let (mut minor, mover) = (live(graph)?, Side::BOTH[self.rng.usize(..2)]);
        let (bias, end) = (self.fair_bias(&minor, mover)?, self.positions + effort);
        let winner = self.search(&minor, bias, mover, effort)?;
        while self.positions < end {
            let ends = &mut minor.graph.ends;
            let [u, v] = ends.swap_remove(self.rng.usize(..ends.len()));
            let merged = ends.as_flattened_mut().iter_mut().filter(|end| **end == u.max(v));
            merged.filter(|_| winner == Side::Breaker).for_each(|end| *end = u.min(v));
            minor = live(&minor.graph)?;
            self.search(&minor, bias, mover, effort).filter(|&now| now == winner)?;
        }
        Some(())
    }

    /// Changes a random bias against the winner, for as long as a glance finds the same one.
    fn fair_bias(&mut self, minor: &Minor, mover: Side) -> Option<BySide<usize>> {
        let mut bias = BySide([(); 2].map(|()| BIASES[self.rng.usize(..BIASES.len())]));
        let mut last = None;
        while let Some(winner) = self.search(minor, bias, mover, GLANCE)
            && last.replace(winner) != Some(winner.opponent())
        {
            if bias[winner] > 2 || bias[winner] == 2 && self.rng.u8(..3) == 0 {
                bias[winner] -= 1;
            } else if bias[winner.opponent()] < HIGHEST_BIAS[winner.opponent()] {
                bias[winner.opponent()] += 1;
            } else {
                return None;
            }
        }
        (bias.0 != [1, 1]).then_some(bias)
    }

    fn search(&mut self, minor: &Minor, bias: BySide<usize>, mover: Side, effort: u64) -> Option<Side> {
        let order = TurnOrder { mover, moves: bias[mover], replies: bias[mover.opponent()], bias };
        match minor.items.len().max(minor.graph.vertex_count) {
            ..=64 => self.search_with::<1>(minor, order, effort),
            _ => self.search_with::<2>(minor, order, effort),
        }
    }

    fn search_with<const W: usize>(&mut self, minor: &Minor, order: TurnOrder, effort: u64) -> Option<Side> {
        let control = SearchControl::new(SearchLimits::default(), false);
        let shared = SharedState {
            control: &control,
            passes: None,
            table: &Default::default(),
            memory: &MemoryAccount::new(control.limits.bytes, false),
            log: None,
            weights: self.weights,
            threads: 1,
            busy: BusyFlags::new(1),
            is_over: false.into(),
        };
        let mut observe = |ply: &Ply<EdgeGame<W>, W>, order: TurnOrder, solved: Solved<W>, work: u64| {
            // Choosing by the true work would teach the model to expect too much.
            if ply.expected_work.is_some_and(|work| self.rng.f32() < (0.6 * (work - RARE_WORK)).exp2()) {
                self.samples.push(Sample::new(ply, order, solved, work));
            }
        };
        let should_stop = || control.positions() > effort;
        let worker =
            Worker::new(&shared, &EdgeGame::new(&minor.graph), &should_stop).observed_by(&mut observe);
        let winner = worker.run(&minor.items, order).winner();
        self.positions += control.positions();
        winner
    }
}

/// The part of a graph that can matter, if there is one that the model can take.
fn live(graph: &Graph) -> Option<Minor> {
    let name =
        |vertex: u32| ["s", "t"].get(vertex as usize).map_or_else(|| vertex.to_string(), |&name| name.into());
    let board = Board::from_edges(graph.ends.iter().map(|&[u, v]| (name(u), name(v)))).ok()?;
    let position =
        Position::new(board, Rules::default()).ok().filter(|position| position.winner().is_none())?;
    Some(live_part(&position)).filter(|minor| minor.items.len() < MOST_EDGES)
}
