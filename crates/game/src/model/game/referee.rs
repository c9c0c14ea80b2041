//! Notices the end of a game as it is played, without looking at the whole board after each move.
//!
//! Maker's win is incremental connectivity: union-find with rollback, in O(log n) an edge. Breaker's is decremental:
//! a path is kept as a [`Witness`].

use std::sync::Arc;

use super::network::Network;
use super::witness::Witness;
use crate::base::NONE;
use crate::model::board::{Claim, Item, Move};
use crate::model::lattice::Attack;
use crate::model::position::Position;
use crate::model::side::Side;

/// Follows a game's moves and undos. It agrees with [`Position::winner`].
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
    pub fn follow(&mut self, position: &Position, side: Side, made: Move) -> Option<Side> {
        let Some(item) = made.item() else {
            // A swap may move the only stone.
            *self = Referee::new(position);
            return position.winner();
        };
        match self {
            Referee::Finite(paths) => paths.follow(position, side, item),
            Referee::Infinite(attacker, attack) => {
                (side == *attacker && attack.add(position.board().middle(item))).then_some(side)
            }
        }
    }

    /// Forgets the move that `side` made from `position`. An item that comes back leaves the witness valid.
    pub fn take_back(&mut self, position: &Position, side: Side, made: Move) {
        match self {
            _ if made.is_swap() => *self = Referee::new(position),
            Referee::Finite(paths) if side == Side::Maker => paths.joined.undo(),
            Referee::Infinite(attacker, attack) if side == *attacker => attack.undo(),
            _ => {}
        }
    }
}

#[derive(Clone, Debug)]
pub struct PathReferee {
    network: Arc<Network>,
    joined: UndoableSets,
    witness: Witness,
}

impl PathReferee {
    fn new(position: &Position) -> PathReferee {
        let board = position.board();
        let network = Arc::new(Network::new(board));
        let (joined, witness) =
            (UndoableSets::new(board.vertex_count(), board.poles()), Witness::new(&network, position));
        let mut referee = PathReferee { network, joined, witness };
        for item in position.owned(Side::Maker) {
            referee.follow(position, Side::Maker, item);
        }
        referee
    }

    fn follow(&mut self, position: &Position, side: Side, item: Item) -> Option<Side> {
        debug_assert_eq!(position.owner(item), Some(side));
        let (board, network) = (position.board(), &*self.network);
        let has_won = match side {
            Side::Maker => {
                let is_hers = |ends: &[u32; 2]| {
                    board.claim() == Claim::Edges
                        || ends.iter().all(|&end| position.owner(Item::at(end)) == Some(Side::Maker))
                };
                let edges = network.edges_of(board, item).map(|edge| network.ends(board, edge));
                self.joined.join(edges.filter(is_hers));
                self.joined.has_poles_joined()
            }
            Side::Breaker => !self.witness.avoid(network, position, item),
        };
        has_won.then_some(side)
    }
}

/// Union-find by size and without path compression, so that the last join can be undone.
#[derive(Clone, Debug)]
struct UndoableSets {
    parents: Vec<u32>,
    sizes: Vec<u32>,
    /// How many of the vertices that Maker must join each set holds, and how many sets hold any.
    poles: Vec<u32>,
    sets_with_poles: usize,
    /// For each call of `join`, `NONE` and then the roots that it hung below others.
    hung: Vec<u32>,
}

impl UndoableSets {
    fn new(count: usize, goal: impl Iterator<Item = u32>) -> UndoableSets {
        let mut poles = vec![0; count];
        let sets_with_poles = goal.inspect(|&pole| poles[pole as usize] = 1).count();
        UndoableSets {
            parents: vec![NONE; count],
            sizes: vec![1; count],
            poles,
            sets_with_poles,
            hung: Vec::new(),
        }
    }

    fn has_poles_joined(&self) -> bool {
        self.sets_with_poles == 1
    }

    fn both_have_poles(&self, sets: [u32; 2]) -> bool {
        sets.iter().all(|&set| self.poles[set as usize] > 0)
    }

    fn root(&self, mut element: u32) -> u32 {
        while self.parents[element as usize] != NONE {
            element = self.parents[element as usize];
        }
        element
    }

    fn join(&mut self, pairs: impl Iterator<Item = [u32; 2]>) {
        self.hung.push(NONE);
        for pair in pairs {
            let mut roots = pair.map(|end| self.root(end));
            roots.sort_by_key(|&root| self.sizes[root as usize]);
            let [small, large] = roots;
            if small != large {
                self.hung.push(small);
                self.parents[small as usize] = large;
                self.sizes[large as usize] += self.sizes[small as usize];
                self.sets_with_poles -= usize::from(self.both_have_poles(roots));
                self.poles[large as usize] += self.poles[small as usize];
            }
        }
    }

    fn undo(&mut self) {
        while let Some(small) = self.hung.pop().filter(|&small| small != NONE) {
            let large = std::mem::replace(&mut self.parents[small as usize], NONE);
            self.sizes[large as usize] -= self.sizes[small as usize];
            self.poles[large as usize] -= self.poles[small as usize];
            self.sets_with_poles += usize::from(self.both_have_poles([small, large]));
        }
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use crate::model::{Board, Claim, Game, Move, Position, Rules, Side, Vertex};

    /// Plays and takes back at random, with Breaker ahead so that games last.
    fn wander(start: Position, rng: &mut Rng) {
        let (mut game, makers_share) = (Game::new(start), rng.u8(..6));
        for _ in 0..150 {
            let side = if rng.u8(..10) < makers_share { Side::Maker } else { Side::Breaker };
            let item = rng.choice(game.position().free_items().collect::<Vec<_>>());
            match item.filter(|_| game.winner().is_none() && rng.u8(..8) > 0) {
                Some(_) if game.position().may_swap() && rng.bool() => {
                    game.play(if rng.bool() { Move::SwapPieces } else { Move::SwapSides }).unwrap()
                }
                Some(item) => game.play_as(side, item).unwrap(),
                None => (0..rng.u8(1..4)).for_each(|_| _ = game.undo()),
            }
            assert_eq!(game.winner(), game.position().winner(), "{game:?}");
        }
    }

    #[test]
    fn the_referee_agrees_with_a_look_at_the_whole_board() {
        let mut rng = Rng::with_seed(1);
        for round in 0..3000 {
            let count = rng.u32(6..24);
            let ring = (0..count).map(|vertex| [vertex, (vertex + 1) % count]);
            let chords: Vec<_> =
                (0..rng.u32(..2 * count)).map(|_| [rng.u32(..count), rng.u32(..count)]).collect();
            let board = Board::from_edges(ring.chain(chords).map(|[u, v]| (u.to_string(), v.to_string())));
            let [sources, targets] =
                [0, count / 2].map(|first| (first..first + rng.u32(1..3)).map(Vertex).collect::<Vec<_>>());
            let board = board.unwrap().with_terminals(&sources, &targets).unwrap();
            let board = match round % 3 {
                0 => board.with_sites(&rng.choose_multiple((0..count).map(Vertex), 3 + round % 20)).unwrap(),
                kind => board.with_claim([Claim::Edges, Claim::Vertices][kind - 1]),
            };
            let mut start = Position::new(board, Rules::default()).unwrap();
            for item in rng.choose_multiple(start.free_items(), round % 5) {
                start.claim(Side::BOTH[rng.usize(..2)], item).unwrap();
            }
            wander(start, &mut rng);
        }
    }

    #[test]
    fn the_referee_follows_a_swap_and_its_undoing() {
        let mut rng = Rng::with_seed(2);
        for round in 0..300 {
            let board = Board::named(&format!("hex:{}", 1 + round % 4)).unwrap();
            wander(Position::new(board, Rules::default().with_swap(true)).unwrap(), &mut rng);
        }
    }
}
