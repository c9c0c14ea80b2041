//! Lehman's strategy for either winner: keep the proof's two forests, and repair them after each move.
//!
//! An edge that Maker claims joins both forests, which stands for contracting it. Maker's forests span the
//! same vertices, and she mends each one that Breaker cuts. Breaker's lie on his parts, with the terminals
//! merged, and he cuts each cycle that Maker closes. Either reply takes O(log² n) amortised time.

use hashbrown::HashMap;

use super::forest::RootedForest;
use super::link_cut::LinkCut;
use super::{Forest, ForestProof};
use crate::base::{Graph, NONE, UnionFind};
use crate::model::{Item, Position, Side};

/// A winner's two forests, kept in step with a game.
#[derive(Clone, Debug)]
pub struct TwoForests {
    winner: Side,
    /// The move that the winner must make next.
    owed: Option<Item>,
    /// Each item's ends, with what the proof contracts merged.
    ends: Vec<[u32; 2]>,
    poles: [u32; 2],
    /// Which one forest holds each free item.
    pub(super) packing: Vec<Forest>,
    forests: [LinkCut; 2],
    /// Each forest's own free items, by their sorted ends.
    items: [HashMap<[u32; 2], Item>; 2],
    claimed: UnionFind,
}

fn sorted([u, v]: [u32; 2]) -> [u32; 2] {
    [u.min(v), u.max(v)]
}

impl TwoForests {
    pub fn new(position: &Position, proof: &ForestProof) -> TwoForests {
        let board = position.board();
        let mut packing = vec![Forest::Neither; board.edge_count()];
        for (list, forest) in proof.forests.iter().zip(Forest::BOTH) {
            list.iter().for_each(|item| packing[item.index()] = forest);
        }
        let poles = board.terminals().each_ref().map(|side| side[0]);
        let mut merged = position.maker_components();
        let is_merged = |&item: &Item| match proof.winner {
            Side::Maker => proof.opening == Some(item),
            Side::Breaker => proof.opening != Some(item) && packing[item.index()] == Forest::Neither,
        };
        let edges = position.free_items().filter(is_merged).map(|item| board.graph().ends[item.index()]);
        for [u, v] in edges.chain((proof.winner == Side::Breaker).then_some(poles)) {
            merged.join(u, v);
        }
        let ends = board.graph().ends.iter().map(|ends| sorted(ends.map(|end| merged.find(end)))).collect();
        let graph = Graph { vertex_count: board.vertex_count(), ends };
        let forests = Forest::BOTH.map(|forest| {
            let nodes = RootedForest::new(&graph, &packing, forest).nodes;
            LinkCut::new(nodes.iter().map(|node| if node.edge == NONE { NONE } else { node.parent }))
        });
        let by_ends = |&item: &Item| (graph.ends[item.index()], item);
        TwoForests {
            winner: proof.winner,
            owed: proof.opening,
            poles: poles.map(|pole| merged.find(pole)),
            items: proof.forests.each_ref().map(|list| list.iter().map(by_ends).collect()),
            claimed: UnionFind::new(graph.vertex_count),
            ends: graph.ends,
            packing,
            forests,
        }
    }

    pub fn winner(&self) -> Side {
        self.winner
    }

    /// The move that the winner must make now. If there is none, the winner may play anything, or pass.
    pub fn owed(&self) -> Option<Item> {
        self.owed
    }

    /// The forests as they stand, unless the winner owes a move and is not the one to make it.
    pub fn proof(&self, to_move: Side) -> Option<ForestProof> {
        let forests = Forest::BOTH.map(|forest| {
            let items = (0..self.packing.len() as u32).map(Item);
            items.filter(|&item| self.packing[item.index()] == forest && Some(item) != self.owed).collect()
        });
        self.holds(to_move).then_some(ForestProof { winner: self.winner, opening: self.owed, forests })
    }

    pub(super) fn holds(&self, to_move: Side) -> bool {
        self.owed.is_none() || to_move == self.winner
    }

    /// Repairs the forests after a move. Returns false if it was not the owed one: they are then useless.
    pub fn follow(&mut self, side: Side, item: Item) -> bool {
        if self.owed.take().is_some_and(|owed| (side, item) != (self.winner, owed)) {
            return false;
        }
        let threat = match side {
            Side::Maker => self.contract(item),
            Side::Breaker => self.delete(item),
        };
        self.owed = threat.filter(|_| side != self.winner);
        true
    }

    /// For Maker with a move to spare: a free edge on one tree's path between the terminals.
    pub fn next_on_path(&mut self) -> Option<Item> {
        self.free_on_path(Forest::One, self.poles)
    }

    /// Puts an edge into both forests. Returns a free edge that had to leave, to keep a forest acyclic.
    fn contract(&mut self, item: Item) -> Option<Item> {
        let ends = self.ends[item.index()];
        if self.claimed.joined(ends[0], ends[1]) {
            return None;
        }
        let own = self.unlist(item);
        let mut displaced = None;
        for forest in Forest::BOTH.into_iter().filter(|&forest| forest != own) {
            if let Some(on_cycle) = self.free_on_path(forest, ends) {
                self.unlist(on_cycle);
                self.forests[forest as usize].cut(self.ends[on_cycle.index()]);
                displaced = Some(on_cycle);
            }
            self.forests[forest as usize].link(ends);
        }
        self.claimed.join(ends[0], ends[1]);
        displaced
    }

    /// Takes an edge out of its forest. For Maker, returns an edge of the other that rejoins the halves.
    fn delete(&mut self, item: Item) -> Option<Item> {
        let (forest, ends) = (self.unlist(item), self.ends[item.index()]);
        let [one, two] = &mut self.forests;
        let (broken, whole) = match forest {
            Forest::One => (one, two),
            Forest::Two => (two, one),
            Forest::Neither => return None,
        };
        broken.cut(ends);
        if self.winner == Side::Breaker {
            return None;
        }
        let crossing = whole.leaving_edge(ends, |vertex| broken.root(vertex) == ends[0]);
        debug_assert!(crossing.is_some(), "Maker's forests span the same vertices");
        Some(self.items[forest.other() as usize][&sorted(crossing?)])
    }

    /// A free edge on a forest's path between two vertices that Maker has not joined.
    fn free_on_path(&mut self, forest: Forest, ends: [u32; 2]) -> Option<Item> {
        let start = self.claimed.find(ends[0]);
        let edge =
            self.forests[forest as usize].leaving_edge(ends, |vertex| self.claimed.find(vertex) == start)?;
        Some(self.items[forest as usize][&sorted(edge)])
    }

    /// Strikes an item off its forest's list, and says which that was.
    fn unlist(&mut self, item: Item) -> Forest {
        let forest = std::mem::replace(&mut self.packing[item.index()], Forest::Neither);
        if let Some(items) = self.items.get_mut(forest as usize) {
            items.remove(&self.ends[item.index()]);
        }
        forest
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::methods::lehman::Analysis;
    use crate::model::{Board, Rules};

    /// Follows every line of the opponent. With a move to spare, the winner tries every move too.
    fn wins_every_line(position: &mut Position, forests: &TwoForests) {
        if let Some(winner) = position.winner() {
            return assert_eq!(winner, forests.winner(), "{position:?}");
        }
        let side = position.to_move();
        let items: Vec<Item> = match forests.owed() {
            Some(item) => vec![item],
            None if side == forests.winner() && position.board().edge_count() > 8 => {
                position.free_items().take(1).collect()
            }
            None => position.free_items().collect(),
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
    fn the_forests_win_every_line_on_small_multigraphs_and_bridgit() {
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
            let forests = TwoForests::new(&position, &Analysis::of(&position, None).proof(first));
            wins_every_line(&mut position, &forests);
        }
    }
}
