//! Pairing strategies on infinite boards, against one move a turn. Vertices or faces own disjoint groups of edges,
//! and the winner answers each edge within its group, as in peeling. A reply takes constant time.

use std::collections::BTreeSet;

use super::peeling::answer;
use crate::model::{Dart, Grid, Item, ORIGIN, Point, Position, Side, Strip, minus, plus};

/// Who owns which edges.
#[derive(Clone, Copy, Debug)]
pub enum Groups {
    /// Maker keeps an edge that leads on from each vertex of the square or the triangular lattice. On the honeycomb,
    /// each hexagon owns three sides in a row.
    Onward(Grid),
    /// The vertices at distance 1 and 2 from the origin of the triangular lattice own four edges each.
    Ring,
    /// The first three inland columns of a triangular strip, peeled from the bottom up, a pair and a vertex by turns.
    Peeled(Strip),
}

impl Groups {
    pub fn winner(self) -> Side {
        match self {
            Groups::Onward(_) => Side::Maker,
            Groups::Ring => Side::Breaker,
            Groups::Peeled(strip) => strip.defender(),
        }
    }

    /// The moves that an answer may take.
    pub fn bias(self) -> u32 {
        match self {
            Groups::Onward(Grid::Honeycomb) => 2,
            Groups::Onward(_) => 1,
            Groups::Ring | Groups::Peeled(_) => 3,
        }
    }

    /// Whether the edges with these middles are a whole group.
    pub fn has_pair(self, [one, other]: [Point; 2]) -> bool {
        self.near(one).iter().any(|group| *group == [one, other] || *group == [other, one])
    }

    /// The middles of the edges of some groups, among which is any that holds the edge with this `middle`. A middle is
    /// the sum of the two ends, in the coordinates of [`Grid`]: users see the honeycomb with x and y exchanged.
    fn near(self, middle: Point) -> Vec<Vec<Point>> {
        let from =
            |tail: Point, steps: &[Point]| steps.iter().map(|&step| plus(plus(tail, tail), step)).collect();
        match self {
            Groups::Onward(grid) => {
                let steps: &[Point] = match grid {
                    Grid::Square => &[[1, 0], [0, 1]],
                    Grid::Triangular => &[[1, 1], [1, -1]],
                    Grid::Honeycomb => &[[1, 0], [0, 1], [2, 1]],
                };
                let is_owner = |tail: &Point| grid == Grid::Square || (tail[0] ^ tail[1]) & 1 == 0;
                let tails = steps.iter().map(|&step| minus(middle, step).map(|twice| twice >> 1));
                tails.filter(is_owner).map(|tail| from(tail, steps)).collect()
            }
            Groups::Ring => ring(),
            Groups::Peeled(strip) => {
                // The odd row of the pair, which has the vertex of the row above.
                let row = strip.dart(middle).middle()[1] >> 1;
                let groups = |y: i32| {
                    let ([a, b, c], [left, right]) = ([[1, y], [3, y], [2, y + 1]], [-1, 1]);
                    let bundle = |at: Point, way: i32| {
                        [[2 * way, 0], [way, 1], [way, -1]].map(|step| (at, plus(at, step)))
                    };
                    let pair = [bundle(a, left), [(a, b), (a, c), (b, c)], bundle(b, right)].concat();
                    let single = [[-2, 0], [2, 0], [-1, 1], [1, 1]].map(|step| (c, plus(c, step))).to_vec();
                    [pair, single].map(|ends| {
                        ends.into_iter().map(|(tail, head)| strip.middle(Dart { tail, head })).collect()
                    })
                };
                [row - 1, row + 1].into_iter().flat_map(|y| groups((y - 1) | 1)).collect()
            }
        }
    }
}

/// The 18 groups of the ring rule.
fn ring() -> Vec<Vec<Point>> {
    const UNITS: [Point; 6] = [[2, 0], [1, 1], [-1, 1], [-2, 0], [-1, -1], [1, -1]];
    let groups = |turn: usize| {
        let [u, next] = [turn, turn + 1].map(|turn| UNITS[turn % 6]);
        let at = |[i, j]: Point| [0, 1].map(|axis| i * u[axis] + j * next[axis]);
        let group = |owner: Point, ends: [Point; 4]| ends.map(|end| plus(at(owner), at(end))).to_vec();
        [
            group([1, 0], [ORIGIN, [0, 1], [2, 0], [1, 1]]),
            group([2, 0], [[1, 1], [3, -1], [3, 0], [2, 1]]),
            group([1, 1], [[0, 1], [0, 2], [2, 1], [1, 2]]),
        ]
    };
    (0..6).flat_map(groups).collect()
}

fn edges(position: &Position, group: Vec<Point>) -> Vec<Item> {
    group.into_iter().filter_map(|middle| position.board().edge_at(middle)).collect()
}

#[derive(Clone, Debug)]
pub struct Ownership {
    pub groups: Groups,
    /// The free edges that answer the loser's moves.
    pub owed: BTreeSet<Item>,
}

impl Ownership {
    /// The strategy, unless the bias does not allow it or the loser has spoilt a group.
    pub fn of(position: &Position, groups: Groups) -> Option<Ownership> {
        let (rules, loser) = (position.rules(), groups.winner().opponent());
        let mut ownership = Ownership { groups, owed: BTreeSet::new() };
        let fits = rules.bias(loser) == 1 && rules.bias(groups.winner()) >= groups.bias();
        (fits && position.owned(loser).all(|edge| ownership.follow(position, loser, edge)))
            .then_some(ownership)
    }

    /// Takes note of a move, and returns false if it spoils the strategy. `position` may be further on.
    pub fn follow(&mut self, position: &Position, side: Side, edge: Item) -> bool {
        self.owed.remove(&edge);
        let middle = position.board().middle(edge);
        let own = (side != self.groups.winner()).then(|| self.groups.near(middle));
        let Some(group) = own.into_iter().flatten().find(|group| group.contains(&middle)) else {
            return true;
        };
        let (size, group) = (group.len(), edges(position, group));
        // A group is cut short only where the coordinates end.
        let bias = if group.len() < size { size } else { self.groups.bias() as usize };
        answer(position, side, &group, bias).map(|due| self.owed.extend(due)).is_some()
    }

    /// Edges that bring Breaker's ring nearer: up to three of each group that Maker has not touched, the fullest first.
    pub fn toward_ring(position: &Position) -> impl Iterator<Item = Item> {
        let mut groups: Vec<Vec<Item>> = ring().into_iter().map(|group| edges(position, group)).collect();
        groups.retain(|group| group.iter().all(|&edge| position.owner(edge) != Some(Side::Maker)));
        groups.iter_mut().for_each(|group| group.retain(|&edge| position.owner(edge).is_none()));
        groups.sort_by_key(Vec::len);
        groups.into_iter().flat_map(|group| group.into_iter().skip(1))
    }
}
