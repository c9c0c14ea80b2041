//! Lehman's strategy for either winner: keep the proof's forests, and repair them after each move.
//!
//! An edge that Maker claims joins every forest, which stands for contracting it. Maker's forests span the
//! same vertices, and she mends each one that Breaker cuts. Breaker's lie on his parts, with the terminals
//! merged, and he cuts each cycle that Maker closes. A move takes O(log² n) amortised time for each forest.

use std::collections::BTreeSet;

use hashbrown::HashMap;

use super::forest::RootedForest;
use super::link_cut::LinkCut;
use super::{Forest, ForestProof};
use crate::base::{Graph, NONE, UnionFind};
use crate::model::{Item, Position, Side};

/// A winner's forests, kept in step with a game.
#[derive(Clone, Debug)]
pub struct ForestStrategy {
    winner: Side,
    /// The moves that the winner must make before the loser's next. The forests count them as made.
    owed: BTreeSet<Item>,
    /// Each item's ends, with what the proof contracts merged.
    ends: Vec<[u32; 2]>,
    /// Among many sites, the two that Breaker keeps apart.
    pair: Option<[u32; 2]>,
    /// What Maker may have yet to join, with what the proof contracts merged.
    poles: Vec<u32>,
    /// The proof's list for each item.
    lists: Vec<Forest>,
    forests: Vec<DynamicForest>,
    claimed: UnionFind,
}

#[derive(Clone, Debug)]
struct DynamicForest {
    trees: LinkCut,
    /// Its free items, by their sorted ends.
    items: HashMap<[u32; 2], Item>,
}

fn sorted([u, v]: [u32; 2]) -> [u32; 2] {
    [u.min(v), u.max(v)]
}

impl DynamicForest {
    /// A largest forest among some items.
    fn new(graph: &Graph, items: impl Iterator<Item = Item>) -> DynamicForest {
        let (mut joined, mut packing) =
            (UnionFind::new(graph.vertex_count), vec![Forest::NONE; graph.ends.len()]);
        let edges = items.map(|item| (graph.ends[item.index()], item));
        let edges: Vec<_> = edges.filter(|&([u, v], _)| joined.join(u, v)).collect();
        edges.iter().for_each(|(_, item)| packing[item.index()] = Forest(0));
        let nodes = RootedForest::new(graph, &packing, Forest(0)).nodes;
        let parents = nodes.iter().map(|node| if node.edge == NONE { NONE } else { node.parent });
        DynamicForest { trees: LinkCut::new(parents), items: edges.into_iter().collect() }
    }

    fn holds(&self, ends: [u32; 2], item: Item) -> bool {
        self.items.get(&ends) == Some(&item)
    }

    fn cut(&mut self, ends: [u32; 2]) {
        self.items.remove(&ends);
        self.trees.cut(ends);
    }

    /// A free edge on the path between two vertices that Maker has not joined.
    fn free_on_path(&mut self, ends: [u32; 2], claimed: &mut UnionFind) -> Option<Item> {
        let start = claimed.find(ends[0]);
        let edge = self.trees.leaving_edge(ends, |vertex| claimed.find(vertex) == start)?;
        Some(self.items[&sorted(edge)])
    }
}

impl ForestStrategy {
    pub fn new(position: &Position, proof: &ForestProof) -> ForestStrategy {
        let (board, count) = (position.board(), proof.lists.len());
        let mut lists = vec![Forest::NONE; board.edge_count()];
        for (items, list) in proof.lists.iter().zip(Forest::all(count)) {
            items.iter().for_each(|item| lists[item.index()] = list);
        }
        let poles: Vec<u32> = proof.pair.map_or_else(|| board.poles().collect(), Vec::from);
        let mut merged = position.maker_components();
        let is_opening = |item: Item| proof.opening.binary_search(&item).is_ok();
        let is_merged = |&item: &Item| match proof.winner {
            Side::Maker => is_opening(item),
            Side::Breaker => lists[item.index()] == Forest::NONE && !is_opening(item),
        };
        let edges = position.free_items().filter(is_merged).map(|item| board.graph().ends[item.index()]);
        for [u, v] in edges.chain(poles.first_chunk().copied().filter(|_| proof.winner == Side::Breaker)) {
            merged.join(u, v);
        }
        let ends = board.graph().ends.iter().map(|ends| sorted(ends.map(|end| merged.find(end)))).collect();
        let graph = Graph { vertex_count: board.vertex_count(), ends };
        // Each of Maker's forests lacks one list.
        let used = if proof.winner == Side::Maker { count - 1 } else { 1 };
        let forest = |first| {
            DynamicForest::new(&graph, proof.lists.iter().cycle().skip(first).take(used).flatten().copied())
        };
        ForestStrategy {
            winner: proof.winner,
            owed: proof.opening.iter().copied().collect(),
            pair: proof.pair,
            poles: poles.into_iter().map(|pole| merged.find(pole)).collect(),
            forests: (0..count).map(forest).collect(),
            claimed: UnionFind::new(graph.vertex_count),
            ends: graph.ends,
            lists,
        }
    }

    pub fn winner(&self) -> Side {
        self.winner
    }

    /// The moves that the winner must make in this turn. Any other moves are free.
    pub fn owed(&self) -> &BTreeSet<Item> {
        &self.owed
    }

    /// The forests as they stand, with what is owed for an opening.
    pub fn proof(&self) -> ForestProof {
        let mut lists = vec![Vec::new(); self.forests.len()];
        for &item in self.forests.iter().flat_map(|forest| forest.items.values()) {
            lists[self.lists[item.index()].index()].push(item);
        }
        for list in &mut lists {
            list.sort_unstable();
            list.dedup();
        }
        ForestProof {
            winner: self.winner,
            opening: self.owed.iter().copied().collect(),
            lists,
            pair: self.pair,
        }
    }

    /// Repairs the forests after a move. Returns false if the loser has moved while something was owed.
    pub fn follow(&mut self, side: Side, item: Item) -> bool {
        if side != self.winner && !self.owed.is_empty() {
            return false;
        }
        match (side, self.winner) {
            _ if self.owed.remove(&item) => {}
            (Side::Maker, Side::Maker) => drop(self.contract(item)),
            (Side::Maker, Side::Breaker) => self.owed = self.contract(item),
            (Side::Breaker, Side::Breaker) => drop(self.delete(item)),
            (Side::Breaker, Side::Maker) => self.mend(item),
        }
        debug_assert!(side == self.winner || self.owed.len() < self.forests.len());
        true
    }

    /// For Maker with a move to spare: a free edge on one tree's path between two poles that are still apart.
    pub fn next_on_path(&mut self) -> Option<Item> {
        loop {
            let &[.., u, v] = &self.poles[..] else { return None };
            if !self.claimed.joined(u, v) {
                return self.forests[0].free_on_path([u, v], &mut self.claimed);
            }
            self.poles.pop();
        }
    }

    /// Puts an edge into every forest. Returns the free edges that had to leave, to keep the forests acyclic.
    fn contract(&mut self, item: Item) -> BTreeSet<Item> {
        let (ends, mut displaced) = (self.ends[item.index()], BTreeSet::new());
        if self.claimed.joined(ends[0], ends[1]) {
            return displaced;
        }
        for forest in &mut self.forests {
            if forest.holds(ends, item) {
                forest.items.remove(&ends);
                continue;
            }
            if let Some(on_cycle) = forest.free_on_path(ends, &mut self.claimed) {
                forest.cut(self.ends[on_cycle.index()]);
                displaced.insert(on_cycle);
            }
            forest.trees.link(ends);
        }
        self.claimed.join(ends[0], ends[1]);
        displaced
    }

    /// Takes an edge out of the forests, and says which held it.
    fn delete(&mut self, item: Item) -> Vec<usize> {
        let ends = self.ends[item.index()];
        let holders: Vec<_> =
            (0..self.forests.len()).filter(|&at| self.forests[at].holds(ends, item)).collect();
        holders.iter().for_each(|&at| self.forests[at].cut(ends));
        holders
    }

    /// Deletes an edge, and rejoins each tree that held it by an edge of the one that lacks its list.
    fn mend(&mut self, item: Item) {
        let (ends, whole) = (self.ends[item.index()], self.lists[item.index()].next(self.forests.len()));
        for broken in self.delete(item) {
            let pair = self.forests.get_disjoint_mut([broken, whole.index()]);
            let [broken, whole] = pair.expect("a tree lacks its list");
            let half = broken.trees.root(ends[0]);
            if broken.trees.root(ends[1]) != half {
                let crossing = whole.trees.leaving_edge(ends, |vertex| broken.trees.root(vertex) == half);
                let reply = whole.items[&sorted(crossing.expect("Maker's trees span the same vertices"))];
                self.contract(reply);
                self.owed.insert(reply);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::methods::lehman::Analysis;
    use crate::model::{Board, BySide, Rules};

    /// Follows every line of the opponent. With a move to spare, the winner tries every move too.
    fn wins_every_line(position: &mut Position, forests: &ForestStrategy) {
        if let Some(winner) = position.winner() {
            return assert_eq!(winner, forests.winner(), "{position:?}");
        }
        let side = position.to_move();
        assert!(
            forests.owed().len() <= position.moves_now(forests.winner()) as usize || side != forests.winner()
        );
        let has_spare = side != forests.winner() || forests.owed().len() < position.moves_left() as usize;
        let items: Vec<Item> = match forests.owed().first() {
            _ if side != forests.winner() || has_spare && position.board().edge_count() <= 8 => {
                position.free_items().collect()
            }
            Some(&item) => vec![item],
            None => position.free_items().take(1).collect(),
        };
        for item in items {
            position.check_free(item).unwrap();
            let (turn, mut forests) = (position.make_move(side, item), forests.clone());
            assert!(forests.follow(side, item));
            wins_every_line(position, &forests);
            position.take_back(item.into(), turn);
        }
    }

    #[test]
    fn two_forests_win_every_line_on_small_multigraphs_and_bridgit() {
        // Each of the 4⁶ multigraphs on four vertices with up to three parallel edges, if it has at most 7 edges.
        let pairs = [("s", "t"), ("s", "a"), ("s", "b"), ("a", "t"), ("b", "t"), ("a", "b")];
        let graphs = (0..1 << 12).map(|code: usize| {
            let copies =
                pairs.iter().enumerate().flat_map(|(index, &pair)| vec![pair; code >> (2 * index) & 3]);
            Board::from_edges(copies).unwrap()
        });
        let boards = graphs.filter(|board| board.edge_count() <= 7).chain(Board::named("bridgit:3"));
        for (board, first) in boards.flat_map(|board| [(board.clone(), Side::Maker), (board, Side::Breaker)])
        {
            let Ok(mut position) = Position::new(board, Rules::default().with_first(first)) else { continue };
            let forests = ForestStrategy::new(&position, &Analysis::of(&position, None).proof(first));
            wins_every_line(&mut position, &forests);
        }
    }

    #[test]
    fn more_forests_win_every_line_where_two_do_not() {
        let (mut rng, mut wins) = (fastrand::Rng::with_seed(4), BySide([0, 0]));
        for _ in 0..4000 {
            let (winner, moves) = (Side::BOTH[rng.usize(..2)], rng.u32(2..=4));
            let (vertices, edges) =
                if winner == Side::Maker { (rng.u8(4..9), 11) } else { (rng.u8(3..7), 15) };
            let mut name = || ["s", "t", "a", "b", "c", "d", "e", "f"][rng.u8(..vertices) as usize];
            let board = Board::from_edges((0..edges).map(|_| (name(), name()))).unwrap();
            let [p, q] = Side::BOTH.map(|side| if side == winner { moves } else { 1 });
            let rules = Rules::default().with_bias(p, q).unwrap().with_first(Side::BOTH[rng.usize(..2)]);
            let Ok(position) = Position::new(board, rules) else { continue };
            let moves_left = rng.u32(1..=position.moves_left());
            let mut position = position.with_moves_left(moves_left).unwrap();
            if position.winner().is_none()
                && Analysis::of(&position, None).outcome.winner(position.to_move()) != winner
                && let Some(proof) = ForestProof::by_criterion(&position)
            {
                let forests = ForestStrategy::new(&position, &proof);
                wins_every_line(&mut position, &forests);
                wins[winner] += 1;
            }
        }
        assert!(wins.0.iter().all(|&count| count > 200), "{wins:?}");
    }

    #[test]
    fn three_forests_win_every_line_on_lattices() {
        for (name, p, q, first) in [("tri:4x3", 1, 2, Side::Breaker), ("honeycomb:4x3", 2, 1, Side::Maker)] {
            let rules = Rules::default().with_bias(p, q).unwrap().with_first(first);
            let mut position = Position::new(Board::named(name).unwrap(), rules).unwrap();
            let forests = ForestStrategy::new(&position, &ForestProof::by_criterion(&position).unwrap());
            wins_every_line(&mut position, &forests);
        }
    }
}
