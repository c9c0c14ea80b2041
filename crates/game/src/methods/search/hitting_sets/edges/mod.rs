//! The edge game, as a [`Subgame`] for the search.

mod currents;
mod features;
mod key;
mod multigraph;
mod reduce;
mod threats;

use super::features::Features;
use super::memory::heap_bytes;
use super::subgame::{HashKey, Subgame, TurnOrder};
use crate::base::{Graph, Set, UnionFind, with_avx2};
use crate::methods::search::Techniques;
use crate::model::{BySide, Side};
use currents::EdgeCurrents;
use key::CanonicalOrder;
use multigraph::{Multigraph, SOURCE};
use reduce::Reduction;
use threats::{EdgeFlow, short_path};

/// A multigraph whose edges are the items. It has at most `64 * W` edges and as many vertices.
#[derive(Clone, Debug, Default)]
pub struct EdgeGame<const W: usize> {
    graph: Multigraph<W>,
    origins: Vec<u16>,
    captures: BySide<Vec<Set<W>>>,
    reduction: Reduction<W>,
    flow: EdgeFlow<W>,
    currents: EdgeCurrents<W>,
    ranking: CanonicalOrder<W>,
    paths: Vec<Set<W>>,
}

impl<const W: usize> EdgeGame<W> {
    /// The game on a loopless graph whose terminals are the vertices 0 and 1.
    pub fn new(graph: &Graph) -> Self {
        let ends = graph.ends.iter().map(|ends| ends.map(|end| end as u16)).collect();
        let mut multigraph = Multigraph { ends, stars: Vec::new(), target: 1 };
        multigraph.index(graph.vertex_count);
        EdgeGame { graph: multigraph, ..Self::default() }
    }
}

/// Samples for training are many, so their graphs are stored in bytes.
#[cfg(any(test, feature = "training"))]
impl<const W: usize> EdgeGame<W> {
    /// The edges and the target.
    pub fn stored(&self) -> (Box<[[u8; 2]]>, u8) {
        (self.graph.ends.iter().map(|ends| ends.map(|end| end as u8)).collect(), self.graph.target as u8)
    }

    pub fn restore(&mut self, ends: &[[u8; 2]], target: u8) {
        self.graph.ends.clear();
        self.graph.ends.extend(ends.iter().map(|ends| ends.map(u16::from)));
        self.graph.target = target.into();
        self.graph.index(ends.as_flattened().iter().max().map_or(0, |&last| usize::from(last) + 1));
        with_avx2!(self.currents.solve(&self.graph));
    }
}

impl<const W: usize> Subgame<W> for EdgeGame<W> {
    fn item_count(&self) -> usize {
        self.graph.ends.len()
    }

    fn threat(&mut self, turn: Set<W>, next: TurnOrder) -> Option<Set<W>> {
        let graph = &self.graph;
        match next.mover {
            Side::Maker => {
                let edges = [graph.edges() - turn, Set::EMPTY];
                short_path(graph, [SOURCE, graph.target], edges, next.moves, &mut self.paths)
            }
            Side::Breaker => self.flow.small_cut(graph, turn, next.moves),
        }
    }

    fn follow(
        &mut self,
        parent: &Self,
        turn: Set<W>,
        next: TurnOrder,
        techniques: Techniques,
    ) -> Option<(Side, Set<W>)> {
        let (graph, BySide([p, q])) = (&parent.graph, next.bias);
        let BySide([cycles, stars]) = &mut self.captures;
        cycles.clear();
        stars.clear();
        self.reduction.start(graph, graph.edges() - turn, turn.only_if(next.mover == Side::Breaker));
        if techniques.captures && p == 1 {
            self.reduction.capture_stars(graph, q + 1, stars);
        }
        // Breaker's turn makes no cycle shorter.
        if techniques.captures && q == 1 && (next.mover == Side::Breaker || turn.is_empty()) {
            self.reduction.capture_cycles(graph, p + 1, cycles);
        }
        with_avx2!(self.reduction.write(graph, &mut self.graph, &mut self.origins));
        self.flow.reset();
        if self.origins.is_empty() {
            let winner = if self.graph.target == SOURCE { Side::Maker } else { Side::Breaker };
            return Some((winner, Set::EMPTY));
        }
        if self.captures(next.mover).is_empty() {
            return None;
        }
        let finish = self.threat(Set::EMPTY, next);
        self.flow.reset();
        Some((next.mover, finish?))
    }

    fn origins(&self) -> &[u16] {
        &self.origins
    }

    fn captures(&self, side: Side) -> &[Set<W>] {
        &self.captures[side]
    }

    fn trim(&mut self, winner: Side, core: Set<W>, spare: Set<W>) -> Set<W> {
        let (all, carrier) = (self.graph.edges(), core | spare);
        let conceded = (all - carrier).only_if(winner == Side::Breaker);
        let tree = self.reduction.find_live(&self.graph, [carrier, conceded], core);
        tree.map_or(spare, |_| spare & self.reduction.live)
    }

    fn identify(&mut self) -> HashKey {
        with_avx2!({
            self.currents.solve(&self.graph);
            self.ranking.sort(self.graph.ends.len(), &self.currents);
            self.ranking.key(&self.graph)
        })
    }

    fn ranked(&self) -> &[u16] {
        &self.ranking.ranked
    }

    fn gains(&mut self, mover: Side, taken: Set<W>) -> &[f32] {
        with_avx2!(self.currents.gains(&self.graph, mover, taken))
    }

    const HAS_FEATURES: bool = true;

    fn features(&mut self, order: TurnOrder, features: &mut Features) {
        with_avx2!(self.write_features(order, features));
    }

    fn describe(&mut self, winner: Side, items: &[u16], numbers: &mut Vec<u16>) {
        let carrier = items.iter().map(|&item| usize::from(item)).collect();
        let mut groups = UnionFind::new(self.graph.stars.len());
        for edge in (self.graph.edges() - carrier).only_if(winner == Side::Breaker) {
            groups.join(self.graph.ends[edge][0].into(), self.graph.ends[edge][1].into());
        }
        let mut group = |vertex: usize| groups.find(vertex as u32) as u16;
        // Certificates number the terminals 0 and 1.
        let (source, target) = (group(SOURCE), group(self.graph.target));
        let ends = items.iter().flat_map(|&item| self.graph.ends(item.into()));
        numbers.extend(ends.map(|end| match group(end) {
            name if name == source => 0,
            name if name == target => 1,
            1 => target,
            name => name,
        }));
    }

    fn bytes(&self) -> usize {
        let graph = heap_bytes(&self.graph.ends) + heap_bytes(&self.graph.stars) + heap_bytes(&self.origins);
        let lists = self.captures.0.iter().map(heap_bytes).sum::<usize>() + heap_bytes(&self.paths);
        graph
            + lists
            + self.reduction.bytes()
            + self.flow.bytes()
            + self.currents.bytes()
            + self.ranking.bytes()
    }

    fn free_buffers(&mut self) {
        (self.reduction, self.flow, self.currents, self.paths) = Default::default();
        self.ranking.free_buffers();
    }
}
