//! Shortest paths and minimum cuts between the terminals: the fewest free items with which Maker or Breaker can end
//! an edge game or a vertex game.

use std::borrow::Cow;
use std::collections::VecDeque;

use super::cuts::thin_cut;
use super::flow::{Flow, UNLIMITED};
use super::steiner::steiner_tree;
use crate::base::{Adjacency, Arc, Graph, NONE};
use crate::model::{Board, Claim, Item, Minor, Position, Side};

/// The fewest free items that end an unfinished game for `side`, unless they are more than `most`.
/// A path comes in its own order, and a cut in file order. Among many sites, Maker may miss [the fewest](super::steiner).
pub fn fewest_to_win(position: &Position, side: Side, most: u32) -> Option<Vec<Item>> {
    match side {
        _ if least_on_lattice(position, side) > most as usize => None,
        Side::Maker if position.board().has_sites() => steiner_tree(&Minor::of(position), most),
        Side::Breaker if position.board().has_sites() => Some(thin_cut(&Minor::of(position), most)?.items),
        Side::Maker => Routes::of(position.board(), side)?.shortest(position, most),
        Side::Breaker => smallest_cut(position, most),
    }
}

/// A lower bound that needs no search: a crossing takes an edge for each row, or for nearly each column.
fn least_on_lattice(position: &Position, side: Side) -> usize {
    let Some(lattice) = position.board().lattice() else { return 0 };
    let least = if lattice.family.is_crossed_along_n(side) { lattice.n.div_ceil(2) } else { lattice.m - 2 };
    (least as usize).saturating_sub(position.owners().iter().filter(|&&owner| owner == Some(side)).count())
}

/// The graph on which a side wins by joining the terminals.
pub struct Routes<'a> {
    side: Side,
    adjacency: Cow<'a, Adjacency>,
}

impl<'a> Routes<'a> {
    /// Maker has one unless there are many sites, and Breaker has one in Hex.
    pub fn of(board: &'a Board, side: Side) -> Option<Routes<'a>> {
        let adjacency = match side {
            Side::Maker => (!board.has_sites()).then(|| Cow::Borrowed(board.adjacency()))?,
            Side::Breaker => Cow::Owned(Adjacency::new(&board.hex()?.white_graph())),
        };
        Some(Routes { side, adjacency })
    }

    /// The free items of a path that has fewest, unless they are more than `most`.
    pub fn shortest(&self, position: &Position, most: u32) -> Option<Vec<Item>> {
        let (board, mut path) = (position.board(), Vec::new());
        let [sources, targets] = board.terminals();
        let ways = self.ways_back(position, sources, most);
        let mut at = targets.iter().copied().min_by_key(|&target| ways[target as usize].0)?;
        while let (1.., back) = Some(ways[at as usize]).filter(|&(distance, _)| distance != NONE)? {
            let item = board.item_entered(Arc { to: at, ..back });
            path.extend(position.owner(item).is_none().then_some(item));
            at = back.to;
        }
        Some(path)
    }

    /// Each free item on a walk between the terminals that has at most `most` of them, with the fewest of such a walk.
    pub fn items_within(&self, position: &Position, most: u32) -> Vec<(u32, Item)> {
        let board = position.board();
        let [near, far] = board.terminals().each_ref().map(|starts| self.ways_back(position, starts, most));
        let via = |u: u32, v: u32| near[u as usize].0.saturating_add(far[v as usize].0);
        let length = |item: Item| match board.claim() {
            // Both distances count the vertex itself.
            Claim::Vertices => via(item.0, item.0) - 1,
            Claim::Edges => {
                let [u, v] = board.graph().ends[item.index()];
                if near[u as usize].0 == 0 && near[v as usize].0 == 0 {
                    return NONE;
                }
                via(u, v).min(via(v, u)).saturating_add(1)
            }
        };
        let lengths = position.free_items().map(|item| (length(item), item));
        lengths.filter(|&(length, _)| length <= most.min(NONE - 2)).collect()
    }

    /// For each vertex, the fewest free items that join it to one of the `starts`, and the arc back along them.
    /// A 0-1 breadth-first search finds them, as far as `most`.
    fn ways_back(&self, position: &Position, starts: &[u32], most: u32) -> Vec<(u32, Arc)> {
        let board = position.board();
        let mut ways = vec![(NONE, Arc::default()); board.vertex_count()];
        starts.iter().for_each(|&start| ways[start as usize] = (0, Arc { to: start, edge: NONE }));
        let mut queue: VecDeque<(u32, u32)> = starts.iter().map(|&start| (start, 0)).collect();
        while let Some((from, distance)) = queue.pop_front() {
            let is_stale = ways[from as usize].0 < distance;
            for &arc in self.adjacency.at(from).iter().take_while(|_| !is_stale) {
                let item = board.item_entered(arc);
                let owner = position.owner(item);
                let further = distance + u32::from(owner.is_none());
                let is_open = || owner != Some(self.side.opponent()) || board.is_terminal_item(item);
                if further <= most && further < ways[arc.to as usize].0 && is_open() {
                    ways[arc.to as usize] = (further, Arc { to: from, ..arc });
                    if owner.is_none() {
                        queue.push_back((arc.to, further))
                    } else {
                        queue.push_front((arc.to, further))
                    }
                }
            }
        }
        ways
    }
}

fn smallest_cut(position: &Position, most: u32) -> Option<Vec<Item>> {
    let board = position.board();
    let capacities = position.owners().iter().map(|owner| match owner {
        Some(Side::Maker) => UNLIMITED,
        Some(Side::Breaker) => 0,
        None => 1,
    });
    let cut = |graph: &Graph, adjacency: &Adjacency, capacities: Vec<[u32; 2]>| {
        let terminals = board.terminals().each_ref().map(Vec::as_slice);
        let is_near = Flow::new(graph, adjacency, capacities).saturate(terminals, most)?;
        let is_cut =
            |item: &Item| graph.ends[item.index()].iter().filter(|&&end| is_near[end as usize]).count() == 1;
        Some(position.free_items().filter(is_cut).collect())
    };
    if board.claim() == Claim::Edges {
        return cut(board.graph(), board.adjacency(), capacities.map(|capacity| [capacity; 2]).collect());
    }
    // Each vertex becomes an edge, from its way in to its way out.
    let count = board.vertex_count() as u32;
    let between = board.graph().ends.iter().flat_map(|&[u, v]| [[count + u, v], [count + v, u]]);
    let ends: Vec<_> = (0..count).map(|vertex| [vertex, count + vertex]).chain(between).collect();
    let capacities = capacities.chain(std::iter::repeat(UNLIMITED)).map(|capacity| [capacity, 0]);
    let capacities = capacities.take(ends.len()).collect();
    let split = Graph { vertex_count: 2 * count as usize, ends };
    cut(&split, &Adjacency::new(&split), capacities)
}
