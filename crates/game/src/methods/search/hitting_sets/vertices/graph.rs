//! The graph of a vertex game, as sets of neighbours. Its dead vertices are the unreachable and the simplicial
//! ones, and a pass to find them takes time linear in the edges.

use crate::base::Set;
use crate::model::{Item, Position, Side};

/// The free vertices. Maker's are gone, and have left their neighbours joined.
#[derive(Clone, Debug, Default)]
pub struct VertexGraph<const W: usize> {
    pub items: Set<W>,
    /// Each set may also hold vertices that are no longer `items`, and the vertex itself.
    pub neighbours: Vec<Set<W>>,
    /// The neighbours of the sources, and of the targets.
    pub ends: [Set<W>; 2],
}

impl<const W: usize> VertexGraph<W> {
    /// The graph on the given `items`, which are all the free ones, in file order.
    pub fn of(position: &Position, items: &[Item]) -> Self {
        let (board, mut groups) = (position.board(), position.maker_components());
        let neighbours = vec![Set::EMPTY; items.len()];
        let mut graph = VertexGraph { items: Set::below(items.len()), neighbours, ends: [Set::EMPTY; 2] };
        let mut around_groups = hashbrown::HashMap::<u32, Set<W>>::new();
        for (number, item) in items.iter().enumerate() {
            for arc in board.adjacency().at(item.0) {
                if let Ok(other) = items.binary_search(&Item::at(arc.to)) {
                    graph.neighbours[number] |= Set::of(other);
                } else if position.owner(Item::at(arc.to)) == Some(Side::Maker) {
                    *around_groups.entry(groups.find(arc.to)).or_default() |= Set::of(number);
                }
            }
        }
        let groups = board.terminals().each_ref().map(|terminals| groups.find(terminals[0]));
        graph.ends = groups.map(|group| around_groups.remove(&group).unwrap_or_default());
        around_groups.into_values().for_each(|around| graph.join(around));
        graph
    }

    pub fn around(&self, vertex: usize) -> Set<W> {
        self.neighbours[vertex] & self.items
    }

    /// Becomes `other` after `side` has claimed `taken` there, which must not join the terminals.
    pub fn follow(&mut self, other: &Self, side: Side, taken: Set<W>) {
        self.neighbours.clone_from(&other.neighbours);
        (self.items, self.ends) = (other.items, other.ends);
        for vertex in taken {
            self.items -= Set::of(vertex);
            let around = self.around(vertex).only_if(side == Side::Maker);
            self.join(around);
            for end in &mut self.ends {
                *end = (*end | around.only_if(end.has(vertex))) & self.items;
            }
        }
    }

    fn join(&mut self, clique: Set<W>) {
        clique.into_iter().for_each(|vertex| self.neighbours[vertex] |= clique);
    }

    /// Drops vertices on which the winner cannot depend: those that every path can do without.
    pub fn drop_dead(&mut self) {
        self.items = self.layers(self.ends[0]).fold(Set::EMPTY, |all, layer| all | layer);
        self.items = self.layers(self.ends[1]).fold(Set::EMPTY, |all, layer| all | layer);
        loop {
            let before = self.items;
            for vertex in before {
                self.items -= Set::of_if(vertex, self.is_dead(vertex));
            }
            if self.items == before {
                break;
            }
        }
        self.ends = self.ends.map(|end| end & self.items);
    }

    fn is_dead(&self, vertex: usize) -> bool {
        let around = self.around(vertex);
        match self.ends.map(|end| end.has(vertex)) {
            [true, true] => false,
            [true, false] => (around - self.ends[0]).is_empty(),
            [false, true] => (around - self.ends[1]).is_empty(),
            [false, false] => {
                around.into_iter().all(|other| (around - self.neighbours[other] - Set::of(other)).is_empty())
            }
        }
    }

    /// The vertices at each distance from `start`.
    fn layers(&self, start: Set<W>) -> impl Iterator<Item = Set<W>> {
        let mut unseen = self.items;
        let next = move |&layer: &Set<W>| {
            unseen -= layer;
            Some(layer.into_iter().fold(Set::EMPTY, |all, vertex| all | self.neighbours[vertex]) & unseen)
        };
        std::iter::successors(Some(start & self.items), next).take_while(|layer| !layer.is_empty())
    }

    /// A path between the terminals with at most `most` vertices.
    pub fn short_path(&self, most: usize) -> Option<Set<W>> {
        let last = self.layers(self.ends[0]).take(most).position(|layer| layer.meets(self.ends[1]))?;
        let layers: Vec<Set<W>> = self.layers(self.ends[0]).take(last + 1).collect();
        let (mut path, mut next) = (Set::EMPTY, self.ends[1]);
        for &layer in layers.iter().rev() {
            let vertex = (layer & next).first()?;
            (path, next) = (path | Set::of(vertex), self.neighbours[vertex]);
        }
        Some(path)
    }
}
