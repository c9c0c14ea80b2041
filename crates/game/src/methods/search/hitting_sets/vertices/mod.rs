//! The biased vertex game, as a [`Field`] for the search.

mod cut;
mod graph;

use super::memory::held;
use super::subgame::{Field, Key, Tempo, absorb};
use super::techniques::Techniques;
use crate::base::Set;
use crate::model::{Item, Position, Side};
use cut::Paths;
use graph::Web;

/// A graph whose vertices are the items.
#[derive(Clone, Debug, Default)]
pub struct Vertices<const W: usize> {
    web: Web<W>,
    origins: Vec<u16>,
    ranked: Vec<u16>,
    scratch: Web<W>,
    paths: Paths,
    gains: Vec<f32>,
}

impl<const W: usize> Vertices<W> {
    /// The game on the free `items` of a position that is not over.
    pub fn new(position: &Position, items: &[Item]) -> Self {
        Vertices { web: Web::of(position, items), ..Self::default() }
    }
}

impl<const W: usize> Field<W> for Vertices<W> {
    fn item_count(&self) -> usize {
        self.web.neighbours.len()
    }

    fn threat(&mut self, turn: Set<W>, next: Tempo) -> Option<Set<W>> {
        self.scratch.follow(&self.web, next.mover().opponent(), turn);
        match next.mover() {
            Side::Maker => self.scratch.short_path(next.moves),
            Side::Breaker => self.paths.small_cut(&self.scratch, next.moves),
        }
    }

    fn follow(&mut self, parent: &Self, turn: Set<W>, next: Tempo, _: Techniques) -> Option<(Side, Set<W>)> {
        let after = &mut self.scratch;
        after.follow(&parent.web, next.mover().opponent(), turn);
        after.drop_dead();
        self.origins = after.items.list();
        self.web.items = Set::below(self.origins.len());
        self.web.shores = after.shores.map(|shore| shore.preimage(&self.origins));
        self.web.neighbours.clear();
        let others = |vertex| (after.neighbours[vertex] - Set::of(vertex)).preimage(&self.origins);
        self.web.neighbours.extend(after.items.into_iter().map(others));
        None
    }

    fn origins(&self) -> &[u16] {
        &self.origins
    }

    fn captures(&self, _: Side) -> &[Set<W>] {
        &[]
    }

    fn trim(&mut self, winner: Side, core: Set<W>, spare: Set<W>) -> Set<W> {
        self.scratch.follow(&self.web, winner.opponent(), self.web.items - core - spare);
        self.scratch.drop_dead();
        spare & self.scratch.items
    }

    /// Vertices keep their order, so copies of a game are found only where their vertices come in the same.
    fn identify(&mut self) -> Key {
        self.ranked = self.web.items.list();
        let mut key = [0xa409_3822_299f_31d0, 0x082e_fa98_ec4e_6c89];
        [self.web.items]
            .iter()
            .chain(&self.web.shores)
            .chain(&self.web.neighbours)
            .for_each(|&set| absorb(&mut key, set));
        key
    }

    fn ranked(&self) -> &[u16] {
        &self.ranked
    }

    /// The current through each vertex, with every link a resistor. A few sweeps are enough to rank them.
    fn gains(&mut self, mover: Side, taken: Set<W>) -> &[f32] {
        const SWEEPS: usize = 8;
        let web = &mut self.scratch;
        web.follow(&self.web, mover, taken);
        let mut voltages = vec![0.5f32; web.neighbours.len()];
        let nearby = |vertex: usize| {
            let poles = [1.0f32, 0.0].into_iter().zip(web.shores).filter(move |(_, shore)| shore.has(vertex));
            (web.around(vertex) - Set::of(vertex), poles.map(|(voltage, _)| voltage))
        };
        for vertex in (0..SWEEPS).flat_map(|_| web.items) {
            let (others, poles) = nearby(vertex);
            let all = others.into_iter().map(|other| voltages[other]).chain(poles);
            let (sum, count) = all.fold((0.0, 0.0f32), |(sum, count), voltage| (sum + voltage, count + 1.0));
            voltages[vertex] = sum / count.max(1.0);
        }
        self.gains.clear();
        self.gains.extend((0..voltages.len()).map(|vertex| {
            let (others, poles) = nearby(vertex);
            let all = others.into_iter().map(|other| voltages[other]).chain(poles);
            all.map(|voltage| (voltage - voltages[vertex]).abs()).sum::<f32>() + 1e-3
        }));
        &self.gains
    }

    fn describe(&mut self, _: Side, _: &[u16], _: &mut Vec<u16>) {
        unreachable!("biased vertex games have no certificates, so no proof of one is kept")
    }

    fn bytes(&self) -> usize {
        let webs = held(&self.web.neighbours) + held(&self.scratch.neighbours);
        webs + held(&self.origins) + held(&self.ranked) + held(&self.gains) + self.paths.bytes()
    }

    fn free_buffers(&mut self) {
        (self.scratch, self.paths, self.gains) = Default::default();
        self.web.neighbours.shrink_to_fit();
    }
}
