//! A largest packing of k forests, and how many extra edges between the terminals fit beside it.
//!
//! A start in linear time is followed by passes in near-linear time, each of which fits at least one more edge.
//! [`Packing::by_flow`] is quicker for two forests on a large graph.

use super::eliminate::eliminate;
use super::exchange::ExchangeGraph;
use super::{Forest, ForestProof};
use crate::base::{Graph, UnionFind};
use crate::model::{Item, Minor, SOURCE, Side};

#[derive(Clone, Debug)]
pub struct Packing {
    /// Copies of an edge are consecutive. The graph ends with the extra edges, which have no items.
    pub minor: Minor,
    pub(super) forest_count: usize,
    /// The forest of each edge.
    pub forests: Vec<Forest>,
    /// Whether some largest packing leaves out each real edge. It may be left false if no extra edge fits.
    pub(super) is_redundant: Vec<bool>,
    /// The real edges reached from the extra edges that did not fit, those on their own cycles first.
    /// With the extra edges that did fit, they form a tree of each forest on one set of vertices.
    pub(super) clump: Vec<u32>,
}

impl Packing {
    /// Packs `copies` of each edge.
    pub fn new(minor: &Minor, forest_count: usize, copies: usize) -> Packing {
        let Minor { graph, items, sites } = minor;
        let graph = Graph { ends: repeated(&graph.ends, copies, forest_count), ..*graph };
        Packing::by_passes(
            Minor { graph, items: repeated(items, copies, 0), sites: sites.clone() },
            forest_count,
        )
    }

    pub fn by_passes(minor: Minor, forest_count: usize) -> Packing {
        Packing::grown(eliminate(&minor.graph, forest_count).packing, minor, forest_count)
    }

    /// Grows some forests to largest ones. Each is offered an extra edge from the source to each other pole.
    pub fn grown(forests: Vec<Forest>, minor: Minor, forest_count: usize) -> Packing {
        let (real, is_redundant) = (forests.len() as u32, vec![false; forests.len()]);
        let mut packing = Packing { minor, forest_count, forests, is_redundant, clump: Vec::new() };
        for edge in packing.fit((0..real).collect()) {
            packing.is_redundant[edge as usize] = true;
        }
        let extra: Vec<_> = packing.minor.poles().skip(1).map(|pole| [SOURCE, pole]).collect();
        packing.minor.graph.ends.extend(repeated(&extra, forest_count, 0));
        packing.forests.resize(packing.minor.graph.ends.len(), Forest::NONE);
        packing.clump = packing.fit((real..packing.forests.len() as u32).collect());
        packing.clump.retain(|&edge| edge < real);
        packing
    }

    /// Fits in as many of these edges as can be. Returns those that do not fit, and all that they can push out.
    fn fit(&mut self, mut spares: Vec<u32>) -> Vec<u32> {
        loop {
            spares.retain(|&edge| self.forests[edge as usize] == Forest::NONE);
            if spares.is_empty() {
                return spares;
            }
            let mut exchange = ExchangeGraph::new(&self.minor.graph, &self.forests, self.forest_count);
            // As measured, narrow searches pay only with more than two forests and few spare edges. The extra
            // edges of a pair are too few for them, so its clump is in breadth-first order.
            let few = self.forest_count + 1..=self.forests.len().isqrt();
            let is_narrow = self.forest_count > 2 && few.contains(&spares.len());
            let augment = if is_narrow { ExchangeGraph::augment_narrowly } else { ExchangeGraph::augment };
            if augment(&mut exchange, &self.minor.graph, &mut self.forests, &spares) == 0 {
                return exchange.reached().collect();
            }
        }
    }

    /// The extra edges that fit.
    pub fn extra_edges(&self) -> impl Iterator<Item = u32> + Clone {
        let extra = self.minor.items.len() as u32..self.forests.len() as u32;
        extra.filter(|&edge| self.forests[edge as usize] != Forest::NONE)
    }

    /// The moves that `side` needs before its proof holds with the opponent to move. Breaker's needs a pair.
    pub fn moves_needed(&self, side: Side) -> usize {
        let fitted = self.extra_edges().count();
        if side == Side::Maker { fitted } else { self.forest_count - fitted }
    }

    /// The proof of a side that needs fewer moves than there are forests.
    pub fn proof(&self, winner: Side) -> ForestProof {
        debug_assert!(self.moves_needed(winner) < self.forest_count);
        let (opening, mut lists) = match winner {
            Side::Maker => (self.mending_edges(), self.missing_edges()),
            Side::Breaker => (self.cutting_edges(), self.edges_between_parts()),
        };
        let mut opening: Vec<Item> = opening.into_iter().map(|edge| self.item(edge)).collect();
        opening.sort_unstable();
        lists.iter_mut().for_each(|list| list.retain(|item| opening.binary_search(item).is_err()));
        ForestProof { winner, opening, lists, pair: self.minor.pair().filter(|_| winner == Side::Breaker) }
    }

    pub fn item(&self, edge: u32) -> Item {
        self.minor.items[edge as usize]
    }

    pub fn ends(&self, edge: u32) -> [u32; 2] {
        self.minor.graph.ends[edge as usize]
    }

    pub fn clump(&self) -> impl Iterator<Item = u32> + Clone {
        self.clump.iter().copied()
    }

    /// The edges whose loss shrinks the packing, so that one more extra edge can fill the gap.
    pub fn critical_edges(&self) -> impl Iterator<Item = u32> {
        self.clump().filter(|&edge| !self.is_redundant[edge as usize])
    }

    /// Without its extra edge, a tree falls into two halves. An edge of a tree that has none rejoins them.
    fn mending_edges(&self) -> Vec<u32> {
        let mut opening = Vec::new();
        for broken in self.extra_edges().map(|edge| self.forests[edge as usize]) {
            let mut halves = UnionFind::new(self.minor.graph.vertex_count);
            let mut join = |edge: u32| halves.join(self.ends(edge)[0], self.ends(edge)[1]);
            let own = self.clump().filter(|&edge| self.forests[edge as usize] == broken);
            own.chain(opening.iter().copied()).for_each(|edge| _ = join(edge));
            opening.extend(self.clump().find(|&edge| join(edge)));
        }
        opening
    }

    /// Each edge of the clump has fewer copies than there are trees, so it is missing from one.
    fn missing_edges(&self) -> Vec<Vec<Item>> {
        let (mut lists, mut is_in_clump) =
            (vec![Vec::new(); self.forest_count], vec![false; self.forests.len()]);
        self.clump().for_each(|edge| is_in_clump[edge as usize] = true);
        let mut start = 0;
        for copies in self.minor.items.chunk_by(|a, b| a == b) {
            let edges = start..start + copies.len();
            start = edges.end;
            if is_in_clump[edges.clone()].contains(&true) {
                let lacks = |forest: Forest| !self.forests[edges.clone()].contains(&forest);
                let list =
                    Forest::all(self.forest_count).position(|list| lacks(list.next(self.forest_count)));
                lists[list.expect("some tree lacks it")].push(copies[0]);
            }
        }
        lists
    }

    /// An edge on the path between the terminals, in each forest that has no extra edge.
    fn cutting_edges(&self) -> Vec<u32> {
        let mut is_apart = vec![false; self.forest_count];
        self.extra_edges().for_each(|edge| is_apart[self.forests[edge as usize].index()] = true);
        let cuts = |&edge: &u32| !std::mem::replace(&mut is_apart[self.forests[edge as usize].index()], true);
        self.critical_edges().filter(cuts).collect()
    }

    /// The redundant edges join the vertices into parts. Every forest spans those, so it is a forest between them.
    fn edges_between_parts(&self) -> Vec<Vec<Item>> {
        let mut lists = vec![Vec::new(); self.forest_count];
        for (edge, _) in self.is_redundant.iter().enumerate().filter(|(_, is_redundant)| !**is_redundant) {
            lists[self.forests[edge].index()].push(self.minor.items[edge]);
        }
        lists
    }
}

/// Each value `copies` times, with room for `more`.
fn repeated<T: Copy>(values: &[T], copies: usize, more: usize) -> Vec<T> {
    let mut all = Vec::with_capacity(values.len() * copies + more);
    all.extend(values.iter().flat_map(|&value| std::iter::repeat_n(value, copies)));
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Takes each edge unless some n vertices would then hold more than k (n − 1), which is Nash-Williams's bound.
    fn greedy_count(edges: &[[u32; 2]], vertices: u32, k: u32) -> usize {
        let mut taken: Vec<u32> = Vec::new();
        for &[u, v] in edges {
            taken.push(1 << u | 1 << v);
            let within = |set: u32| taken.iter().filter(|&&ends| ends & !set == 0).count() as u32;
            if (1..1u32 << vertices).any(|set| within(set) > k * (set.count_ones() - 1)) {
                taken.pop();
            }
        }
        taken.len()
    }

    #[test]
    fn a_packing_is_largest_and_made_of_forests() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2500 {
            let (vertices, k, copies) = (rng.u32(2..9), rng.usize(2..7), rng.usize(1..4));
            let pair = |_| [rng.u32(..vertices), rng.u32(..vertices)];
            let ends: Vec<_> =
                (0..(k + 1) * vertices as usize / copies).map(pair).filter(|[u, v]| u != v).collect();
            let minor = Minor::of_graph(Graph { vertex_count: vertices as usize, ends });
            let packing = Packing::new(&minor, k, copies);
            let (all, real) = (&packing.minor.graph.ends, packing.minor.items.len());
            let mut trees = vec![UnionFind::new(vertices as usize); k];
            let packed = all.iter().zip(&packing.forests).filter(|(_, forest)| **forest != Forest::NONE);
            assert!(packed.clone().all(|(&[u, v], forest)| trees[forest.index()].join(u, v)));
            let [without, with] = [&all[..real], all].map(|edges| greedy_count(edges, vertices, k as u32));
            assert_eq!((packed.count(), packing.extra_edges().count()), (with, with - without));
        }
    }
}
