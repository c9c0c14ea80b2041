//! The biased vertex game, as a [`Subgame`] for the search.

mod cut;
mod graph;

use super::memory::heap_bytes;
use super::subgame::{HashKey, Subgame, TurnOrder, hash_into};
use crate::base::Set;
use crate::methods::search::Techniques;
use crate::model::{Item, Position, Side};
use cut::VertexFlow;
use graph::VertexGraph;

/// A graph whose vertices are the items.
#[derive(Clone, Debug, Default)]
pub struct VertexGame<const W: usize> {
    graph: VertexGraph<W>,
    origins: Vec<u16>,
    ranked: Vec<u16>,
    scratch: VertexGraph<W>,
    flow: VertexFlow,
    gains: Vec<f32>,
}

impl<const W: usize> VertexGame<W> {
    /// The game on the free `items` of a position that is not over.
    pub fn new(position: &Position, items: &[Item]) -> Self {
        VertexGame { graph: VertexGraph::of(position, items), ..Self::default() }
    }
}

impl<const W: usize> Subgame<W> for VertexGame<W> {
    fn item_count(&self) -> usize {
        self.graph.neighbours.len()
    }

    fn threat(&mut self, turn: Set<W>, next: TurnOrder) -> Option<Set<W>> {
        self.scratch.follow(&self.graph, next.mover.opponent(), turn);
        match next.mover {
            Side::Maker => self.scratch.short_path(next.moves),
            Side::Breaker => self.flow.small_cut(&self.scratch, next.moves),
        }
    }

    fn follow(
        &mut self,
        parent: &Self,
        turn: Set<W>,
        next: TurnOrder,
        _: Techniques,
    ) -> Option<(Side, Set<W>)> {
        let after = &mut self.scratch;
        after.follow(&parent.graph, next.mover.opponent(), turn);
        after.drop_dead();
        self.origins = after.items.list();
        self.graph.items = Set::below(self.origins.len());
        self.graph.ends = after.ends.map(|end| end.preimage(&self.origins));
        self.graph.neighbours.clear();
        let others = |vertex| (after.neighbours[vertex] - Set::of(vertex)).preimage(&self.origins);
        self.graph.neighbours.extend(after.items.into_iter().map(others));
        None
    }

    fn origins(&self) -> &[u16] {
        &self.origins
    }

    fn captures(&self, _: Side) -> &[Set<W>] {
        &[]
    }

    fn trim(&mut self, winner: Side, core: Set<W>, spare: Set<W>) -> Set<W> {
        self.scratch.follow(&self.graph, winner.opponent(), self.graph.items - core - spare);
        self.scratch.drop_dead();
        spare & self.scratch.items
    }

    /// Vertices keep their order, so copies of a game are found only where their vertices come in the same.
    fn identify(&mut self) -> HashKey {
        self.ranked = self.graph.items.list();
        let mut key = [0xa409_3822_299f_31d0, 0x082e_fa98_ec4e_6c89];
        let VertexGraph { items, ends, neighbours } = &self.graph;
        [items].into_iter().chain(ends).chain(neighbours).for_each(|&set| hash_into(&mut key, set));
        key
    }

    fn ranked(&self) -> &[u16] {
        &self.ranked
    }

    /// The current through each vertex, with every edge a resistor, after a few Gauss–Seidel sweeps.
    fn gains(&mut self, mover: Side, taken: Set<W>) -> &[f32] {
        const SWEEPS: usize = 8;
        let graph = &mut self.scratch;
        graph.follow(&self.graph, mover, taken);
        let mut voltages = vec![0.5f32; graph.neighbours.len()];
        let nearby = |vertex: usize| {
            let terminals = [1.0f32, 0.0].into_iter().zip(graph.ends).filter(move |(_, end)| end.has(vertex));
            (graph.around(vertex) - Set::of(vertex), terminals.map(|(voltage, _)| voltage))
        };
        for vertex in (0..SWEEPS).flat_map(|_| graph.items) {
            let (others, terminals) = nearby(vertex);
            let all = others.into_iter().map(|other| voltages[other]).chain(terminals);
            let (sum, count) = all.fold((0.0, 0.0f32), |(sum, count), voltage| (sum + voltage, count + 1.0));
            voltages[vertex] = sum / count.max(1.0);
        }
        self.gains.clear();
        self.gains.extend((0..voltages.len()).map(|vertex| {
            let (others, terminals) = nearby(vertex);
            let all = others.into_iter().map(|other| voltages[other]).chain(terminals);
            all.map(|voltage| (voltage - voltages[vertex]).abs()).sum::<f32>() + 1e-3
        }));
        &self.gains
    }

    fn describe(&mut self, _: Side, _: &[u16], _: &mut Vec<u16>) {
        unreachable!("biased vertex games have no certificates, so no proof of one is kept")
    }

    fn bytes(&self) -> usize {
        let graphs = heap_bytes(&self.graph.neighbours) + heap_bytes(&self.scratch.neighbours);
        graphs
            + heap_bytes(&self.origins)
            + heap_bytes(&self.ranked)
            + heap_bytes(&self.gains)
            + self.flow.bytes()
    }

    fn free_buffers(&mut self) {
        (self.scratch, self.flow, self.gains) = Default::default();
        self.graph.neighbours.shrink_to_fit();
    }
}
