//! The path or the cut that has ended a game.

use crate::base::{Arc, NONE};
use crate::model::{Attack, Board, Infinite, Item, Position, Side};

/// Items of the winner that win on their own, and of which none can be spared.
#[derive(Clone)]
pub struct WinningSet {
    /// In file order.
    pub items: Vec<Item>,
    /// The edges of Maker's path, in either game.
    pub path: Vec<u32>,
}

impl WinningSet {
    pub fn of(position: &Position, winner: Side) -> WinningSet {
        let mut set = match (position.board().infinite(), winner) {
            (Some(board), _) => attack(position, board),
            (_, Side::Maker) => path(position),
            (_, Side::Breaker) => cut(position),
        };
        set.items.sort_unstable();
        set
    }
}

/// The crossing or the circuit on an infinite board. It has no `path`, as edges have no numbers there.
fn attack(position: &Position, infinite: Infinite) -> WinningSet {
    let board = position.board();
    let middles: Vec<_> = position.owned(infinite.attacker()).map(|edge| board.middle(edge)).collect();
    let items =
        Attack::winning_edges(infinite, &middles).into_iter().filter_map(|middle| board.edge_at(middle));
    WinningSet { items: items.collect(), path: Vec::new() }
}

/// A shortest path, or one from the first site to each other.
fn path(position: &Position) -> WinningSet {
    let board = position.board();
    let mut search = BreadthFirst::from_start(board, |arc| owner(position, arc) == Some(Side::Maker));
    let is_target = |vertex: &u32| board.terminals()[1].binary_search(vertex).is_ok();
    let ends =
        search.order.iter().copied().find(is_target).into_iter().chain(board.sites().map(|site| site.0));
    let mut set = WinningSet { items: Vec::new(), path: Vec::new() };
    for mut end in ends {
        while let Some(back) = search.ways_back[end as usize].take().filter(|back| back.edge != NONE) {
            set.path.push(back.edge);
            set.items.extend(Some(board.item_entered(back)).filter(|&item| !board.is_terminal_item(item)));
            end = back.to;
        }
    }
    set
}

/// Of the items that fence in the sources or the first site, those that can be reached from a pole outside.
fn cut(position: &Position) -> WinningSet {
    let board = position.board();
    let fence = |search: BreadthFirst| {
        let mut is_met = vec![false; board.item_slots()];
        let arcs = search.order.iter().flat_map(|&vertex| board.adjacency().at(vertex));
        for &arc in arcs.filter(|arc| search.ways_back[arc.to as usize].is_none()) {
            is_met[board.item_entered(arc).index()] = true;
        }
        is_met
    };
    let inside = BreadthFirst::from_start(board, |arc| owner(position, arc) != Some(Side::Breaker));
    let targets = board.goal().find(|set| inside.ways_back[set[0] as usize].is_none()).unwrap_or_default();
    let near = fence(inside);
    let far = fence(BreadthFirst::new(board, targets, |arc| !near[board.item_entered(arc).index()]));
    WinningSet { items: board.items().filter(|item| far[item.index()]).collect(), path: Vec::new() }
}

fn owner(position: &Position, arc: Arc) -> Option<Side> {
    position.owner(position.board().item_entered(arc))
}

struct BreadthFirst {
    order: Vec<u32>,
    /// For each vertex reached, the arc toward a start. At a start it has no edge.
    ways_back: Vec<Option<Arc>>,
}

impl BreadthFirst {
    /// From the sources, or from the first site.
    fn from_start(board: &Board, is_open: impl Fn(Arc) -> bool) -> BreadthFirst {
        BreadthFirst::new(board, board.goal().next().unwrap_or_default(), is_open)
    }

    fn new(board: &Board, starts: &[u32], is_open: impl Fn(Arc) -> bool) -> BreadthFirst {
        let (mut order, mut ways_back) = (starts.to_vec(), vec![None; board.vertex_count()]);
        starts.iter().for_each(|&start| ways_back[start as usize] = Some(Arc { to: start, edge: NONE }));
        let mut done = 0;
        while let Some(&vertex) = order.get(done) {
            for &arc in board.adjacency().at(vertex) {
                if ways_back[arc.to as usize].is_none() && is_open(arc) {
                    ways_back[arc.to as usize] = Some(Arc { to: vertex, edge: arc.edge });
                    order.push(arc.to);
                }
            }
            done += 1;
        }
        BreadthFirst { order, ways_back }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Claim, Game, Rules};

    #[test]
    fn a_winning_set_wins_and_has_nothing_to_spare() {
        let mut rng = fastrand::Rng::with_seed(3);
        for name in ["bridgit:4", "tri:5x4", "honeycomb:4x4", "hex:5"].repeat(25) {
            let claim = if rng.bool() { Claim::Edges } else { Claim::Vertices };
            let mut board = Board::named(name).unwrap().with_claim(claim);
            if claim == Claim::Edges && rng.bool() {
                let sites = rng.choose_multiple(board.items().map(|edge| board.ends(edge)[0]), 6);
                board = board.with_sites(&sites).unwrap();
            }
            let start = Position::new(board, Rules::default()).unwrap();
            let mut game = Game::new(start.clone());
            while game.winner().is_none() {
                game.play(rng.choice(game.position().free_items().collect::<Vec<_>>()).unwrap()).unwrap();
            }
            let winner = game.winner().unwrap();
            let items = WinningSet::of(game.position(), winner).items;
            let wins_without = |spared: Option<Item>| {
                let kept = items.iter().filter(|&&item| Some(item) != spared);
                kept.fold(start.clone(), |position, &item| position.with_claimed(winner, item).unwrap())
                    .winner()
            };
            assert!(items.iter().all(|&item| game.position().owner(item) == Some(winner)));
            assert_eq!(wins_without(None), Some(winner));
            assert!(items.iter().all(|&item| wins_without(Some(item)).is_none()));
        }
    }
}
