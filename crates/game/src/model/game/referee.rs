//! Notices the end of a game as it is played, without looking at the whole board after each move.
//!
//! Maker's win is incremental connectivity: union-find with rollback, in O(log n) a move. Breaker's is decremental:
//! a path is kept as a witness, and when he cuts it a bidirectional search looks for a detour. That search is short
//! on lattices, and linear at worst.

use crate::base::NONE;
use crate::model::board::{Board, Item};
use crate::model::lattice::Attack;
use crate::model::position::Position;
use crate::model::side::Side;

/// Follows an edge game's moves and undos. It agrees with [`Position::winner`].
#[derive(Clone, Debug)]
pub enum Referee {
    Finite(PathReferee),
    /// With the attacker, whose edges alone matter.
    Infinite(Side, Attack),
}

impl Referee {
    pub fn new(position: &Position) -> Referee {
        match position.board().infinite() {
            Some(board) => Referee::Infinite(board.attacker(), position.attack(board).0),
            None => Referee::Finite(PathReferee::new(position)),
        }
    }

    /// Takes note of the move that led to `position`, and returns the winner if that move ends the game.
    pub fn follow(&mut self, position: &Position, side: Side, item: Item) -> Option<Side> {
        match self {
            Referee::Finite(paths) => paths.follow(position, side, item),
            Referee::Infinite(attacker, attack) => {
                (side == *attacker && attack.add(position.board().middle(item))).then_some(side)
            }
        }
    }

    /// Forgets the last move, which `side` made. An edge that comes back leaves the witness valid.
    pub fn take_back(&mut self, side: Side) {
        match self {
            Referee::Finite(paths) if side == Side::Maker => paths.joined.undo(),
            Referee::Infinite(attacker, attack) if side == *attacker => attack.undo(),
            _ => {}
        }
    }
}

#[derive(Clone, Debug)]
pub struct PathReferee {
    /// Each vertex, except that one source and one target stand for their sets.
    nodes: Vec<u32>,
    poles: [u32; 2],
    joined: UndoableSets,
    /// Edges that Breaker lacks, with odd degree at the poles alone: a path between them, plus cycles.
    /// The terminals cannot be cut apart without cutting one of these.
    witness: Vec<bool>,
    /// How the search for a detour came to each node: from which of its two starts, and along which edge.
    trail: Vec<Option<(u8, u32)>>,
}

impl PathReferee {
    fn new(position: &Position) -> PathReferee {
        let board = position.board();
        let mut nodes: Vec<u32> = (0..board.vertex_count() as u32).collect();
        for side in board.terminals() {
            side.iter().for_each(|&terminal| nodes[terminal as usize] = side[0]);
        }
        let mut referee = PathReferee {
            poles: board.terminals().each_ref().map(|side| side[0]),
            joined: UndoableSets::new(nodes.len()),
            witness: vec![false; board.edge_count()],
            trail: vec![None; nodes.len()],
            nodes,
        };
        for item in board.items().filter(|&item| position.owner(item) == Some(Side::Maker)) {
            referee.follow(position, Side::Maker, item);
        }
        referee.reroute(position, referee.poles);
        referee
    }

    fn follow(&mut self, position: &Position, side: Side, item: Item) -> Option<Side> {
        debug_assert_eq!(position.owner(item), Some(side));
        let ends = self.ends(position.board(), item.0);
        let has_won = match side {
            Side::Maker => {
                self.joined.join(ends);
                self.joined.root(self.poles[0]) == self.joined.root(self.poles[1])
            }
            // A witness edge that lies on no cycle is on every path between the poles.
            Side::Breaker if self.witness[item.index()] => {
                self.witness[item.index()] = !self.reroute(position, ends);
                self.witness[item.index()]
            }
            Side::Breaker => false,
        };
        has_won.then_some(side)
    }

    fn ends(&self, board: &Board, edge: u32) -> [u32; 2] {
        board.graph().ends[edge as usize].map(|end| self.nodes[end as usize])
    }

    /// Adds to the witness, modulo 2, a path between two nodes, and says whether there is one.
    /// Searching from both ends keeps the cost near that of the smaller side.
    fn reroute(&mut self, position: &Position, starts: [u32; 2]) -> bool {
        let board = position.board();
        let (mut queues, mut done) = (starts.map(|start| vec![start]), 0);
        for (half, start) in (0..).zip(starts) {
            self.trail[start as usize] = Some((half, NONE));
        }
        let mut meeting = None;
        while meeting.is_none() && queues.iter().all(|queue| done < queue.len()) {
            meeting = (0..)
                .zip(&mut queues)
                .find_map(|(half, queue)| self.spread(position, half, queue[done], queue));
            done += 1;
        }
        if let Some(edge) = meeting {
            self.witness[edge as usize] ^= true;
            for mut node in self.ends(board, edge) {
                while let Some((_, edge)) = self.trail[node as usize].filter(|&(_, edge)| edge != NONE) {
                    self.witness[edge as usize] ^= true;
                    let [u, v] = self.ends(board, edge);
                    node ^= u ^ v;
                }
            }
        }
        queues.iter().flatten().for_each(|&node| self.trail[node as usize] = None);
        meeting.is_some()
    }

    /// Queues a node's new neighbours, or returns an edge to the other half of the search.
    fn spread(&mut self, position: &Position, half: u8, node: u32, queue: &mut Vec<u32>) -> Option<u32> {
        let board = position.board();
        let vertices = board
            .terminals()
            .iter()
            .find(|side| side[0] == node)
            .map_or(std::slice::from_ref(&node), Vec::as_slice);
        let arcs = vertices.iter().flat_map(|&vertex| board.adjacency().at(vertex));
        for arc in arcs.filter(|arc| position.owner(Item::at(arc.edge)) != Some(Side::Breaker)) {
            let next = self.nodes[arc.to as usize];
            match self.trail[next as usize] {
                Some((other, _)) if other != half => return Some(arc.edge),
                Some(_) => {}
                None => {
                    self.trail[next as usize] = Some((half, arc.edge));
                    queue.push(next);
                }
            }
        }
        None
    }
}

/// Union-find by size and without path compression, so that the last join can be undone.
#[derive(Clone, Debug)]
struct UndoableSets {
    parents: Vec<u32>,
    sizes: Vec<u32>,
    /// For each call of `join`, the root that it hung below another.
    hung: Vec<Option<u32>>,
}

impl UndoableSets {
    fn new(count: usize) -> UndoableSets {
        UndoableSets { parents: vec![NONE; count], sizes: vec![1; count], hung: Vec::new() }
    }

    fn root(&self, mut element: u32) -> u32 {
        while self.parents[element as usize] != NONE {
            element = self.parents[element as usize];
        }
        element
    }

    fn join(&mut self, ends: [u32; 2]) {
        let mut roots = ends.map(|end| self.root(end));
        roots.sort_by_key(|&root| self.sizes[root as usize]);
        let [small, large] = roots;
        self.hung.push((small != large).then_some(small));
        if small != large {
            self.parents[small as usize] = large;
            self.sizes[large as usize] += self.sizes[small as usize];
        }
    }

    fn undo(&mut self) {
        if let Some(small) = self.hung.pop().flatten() {
            let large = std::mem::replace(&mut self.parents[small as usize], NONE);
            self.sizes[large as usize] -= self.sizes[small as usize];
        }
    }
}
