//! The edge game, as a [`Field`] for the search.

mod currents;
mod key;
mod multigraph;
mod reduce;
mod root;
mod threats;

pub use root::live_part;

use super::memory::held;
use super::subgame::{Field, Key, Tempo};
use super::techniques::Techniques;
use crate::base::{Graph, Set};
use crate::model::Side;
use currents::Circuit;
use key::Ranking;
use multigraph::{Network, SOURCE};
use reduce::Reduction;
use threats::{Flow, short_path};

/// A multigraph whose edges are the items. It has at most `64 * W` edges and as many vertices.
#[derive(Clone, Debug, Default)]
pub struct Edges<const W: usize> {
    network: Network<W>,
    origins: Vec<u16>,
    captures: [Vec<Set<W>>; 2],
    reduction: Reduction<W>,
    flow: Flow<W>,
    circuit: Circuit<W>,
    ranking: Ranking<W>,
    paths: Vec<Set<W>>,
    names: Vec<u16>,
}

impl<const W: usize> Edges<W> {
    /// The game on a loopless graph whose terminals are the vertices 0 and 1.
    pub fn new(graph: &Graph) -> Self {
        let ends = graph.ends.iter().map(|ends| ends.map(|end| end as u16)).collect();
        let mut network = Network { ends, stars: Vec::new(), target: 1 };
        network.index(graph.vertex_count);
        Edges { network, ..Self::default() }
    }

    /// Names each vertex after the first of those that the `joined` edges link it to.
    fn contract(&mut self, joined: Set<W>) {
        let names = &mut self.names;
        names.clear();
        names.extend(0..self.network.stars.len() as u16);
        for edge in joined {
            let [u, v] = self.network.ends[edge].map(|mut vertex| {
                while names[usize::from(vertex)] != vertex {
                    vertex = names[usize::from(vertex)];
                }
                vertex
            });
            names[usize::from(u.max(v))] = u.min(v);
        }
        for vertex in 0..names.len() {
            names[vertex] = names[usize::from(names[vertex])];
        }
    }
}

impl<const W: usize> Field<W> for Edges<W> {
    fn item_count(&self) -> usize {
        self.network.ends.len()
    }

    fn threat(&mut self, turn: Set<W>, next: Tempo) -> Option<Set<W>> {
        let network = &self.network;
        match next.mover() {
            Side::Maker => {
                let edges = [network.edges() - turn, Set::EMPTY];
                short_path(network, [SOURCE, network.target], edges, next.moves, &mut self.paths)
            }
            Side::Breaker => self.flow.small_cut(network, turn, next.moves),
        }
    }

    fn follow(
        &mut self,
        parent: &Self,
        turn: Set<W>,
        next: Tempo,
        techniques: Techniques,
    ) -> Option<(Side, Set<W>)> {
        let (network, [p, q]) = (&parent.network, next.bias);
        let [cycles, stars] = &mut self.captures;
        cycles.clear();
        stars.clear();
        self.reduction.start(network, network.edges() - turn, turn.only_if(!next.maker_moves));
        if techniques.captures && p == 1 {
            self.reduction.capture_stars(network, q + 1, stars);
        }
        // Breaker's turn makes no cycle shorter.
        if techniques.captures && q == 1 && (!next.maker_moves || turn.is_empty()) {
            self.reduction.capture_cycles(network, p + 1, cycles);
        }
        self.reduction.write(network, &mut self.network, &mut self.origins);
        self.flow.forget();
        if self.origins.is_empty() {
            return Some((
                if self.network.target == SOURCE { Side::Maker } else { Side::Breaker },
                Set::EMPTY,
            ));
        }
        if self.captures(next.mover()).is_empty() {
            return None;
        }
        let finish = self.threat(Set::EMPTY, next);
        self.flow.forget();
        Some((next.mover(), finish?))
    }

    fn origins(&self) -> &[u16] {
        &self.origins
    }

    fn captures(&self, side: Side) -> &[Set<W>] {
        &self.captures[side as usize]
    }

    fn trim(&mut self, winner: Side, core: Set<W>, spare: Set<W>) -> Set<W> {
        let (all, carrier) = (self.network.edges(), core | spare);
        let conceded = (all - carrier).only_if(winner == Side::Breaker);
        let tree = self.reduction.find_live(&self.network, [carrier, conceded], core);
        tree.map_or(spare, |_| spare & self.reduction.live)
    }

    fn identify(&mut self) -> Key {
        self.circuit.solve(&self.network);
        self.ranking.sort(self.network.ends.len(), &self.circuit);
        self.ranking.key(&self.network)
    }

    fn ranked(&self) -> &[u16] {
        &self.ranking.ranked
    }

    fn gains(&mut self, mover: Side, taken: Set<W>) -> &[f32] {
        if !self.circuit.is_solved() {
            self.circuit.solve(&self.network);
        }
        self.circuit.gains(mover, taken)
    }

    fn describe(&mut self, winner: Side, items: &[u16], numbers: &mut Vec<u16>) {
        let carrier = items.iter().map(|&item| usize::from(item)).collect();
        self.contract((self.network.edges() - carrier).only_if(winner == Side::Breaker));
        // Certificates number the terminals 0 and 1.
        let target = self.names[self.network.target];
        let ends = items.iter().flat_map(|&item| self.network.ends(item.into()));
        numbers.extend(ends.map(|end| match self.names[end] {
            name if name == target => 1,
            1 => target,
            name => name,
        }));
    }

    fn bytes(&self) -> usize {
        let graph = held(&self.network.ends) + held(&self.network.stars) + held(&self.origins);
        let lists = self.captures.iter().map(held).sum::<usize>() + held(&self.paths) + held(&self.names);
        graph
            + lists
            + self.reduction.bytes()
            + self.flow.bytes()
            + self.circuit.bytes()
            + self.ranking.bytes()
    }

    fn free_buffers(&mut self) {
        (self.reduction, self.flow, self.circuit, self.paths, self.names) = Default::default();
        self.ranking.free_buffers();
    }
}
