//! The boards without end, and how their games end. Only one side can end one: the attacker.

use std::collections::VecDeque;
use std::fmt;

use hashbrown::HashMap;

use super::grid::{Dart, Grid, ORIGIN, Point};
use super::plane::{FARTHEST, Plane};
use super::strip::{Shore, Strip};
use super::{Family, LatticeBoard};
use crate::base::{Result, SparseSets, bail};
use crate::model::side::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Infinite {
    /// The whole lattice. Breaker attacks, by enclosing the origin.
    Percolation(Grid),
    /// A named board with one size infinite. `size` is the other: N if the board `is_wide`, and else M.
    Strip { family: Family, size: u32, is_wide: bool },
}

impl Infinite {
    pub fn new_strip(family: Family, size: u64, is_wide: bool) -> Result<Infinite> {
        const WIDEST: u64 = 1_000_000;
        if family == Family::TriTips {
            bail!("tri-tips has no infinite form: use tri");
        } else if size > WIDEST {
            bail!(TooLarge, "the strip is too wide: the limit is {WIDEST}");
        }
        let [m, n] = if is_wide { [family.least_m(), size] } else { [size, 1] };
        LatticeBoard::new(family, m, n).map(|_| Infinite::Strip { family, size: size as u32, is_wide })
    }

    pub fn plane(self) -> Plane {
        match self {
            Infinite::Percolation(grid) => Plane::centred(grid),
            Infinite::Strip { family, .. } => Plane { grid: family.grid(), is_transposed: false },
        }
    }

    /// For a strip, a finite board that is as wide. Its length means nothing.
    pub fn shape(self) -> Option<LatticeBoard> {
        let Infinite::Strip { family, size, .. } = self else { return None };
        Some(LatticeBoard { family, m: size, n: size })
    }

    /// The strip that the attacker must cross.
    pub fn strip(self) -> Option<Strip> {
        let Infinite::Strip { family, is_wide, .. } = self else { return None };
        let attacker =
            if is_wide == family.is_crossed_along_n(Side::Maker) { Side::Maker } else { Side::Breaker };
        Some(self.shape()?.strip(attacker))
    }

    pub fn attacker(self) -> Side {
        self.strip().map_or(Side::Breaker, |strip| strip.attacker)
    }

    /// Whether an edge of the lattice is on the board.
    pub fn has(self, dart: Dart) -> bool {
        let is_inland = |strip: Strip| matches!(strip.nodes(strip.dart(dart.middle())), [u, v] if u != v);
        [dart.tail, dart.head].as_flattened().iter().all(|at| at.abs() <= FARTHEST)
            && self.strip().is_none_or(is_inland)
    }

    /// The edges of the board at a point.
    pub fn star(self, point: Point) -> impl Iterator<Item = Dart> {
        self.plane().grid.star(point).filter(move |&dart| self.has(dart))
    }

    /// A vertex at which a game can begin.
    pub fn home(self) -> Point {
        match self {
            Infinite::Percolation(_) => ORIGIN,
            Infinite::Strip { family: Family::Honeycomb, .. } => [0, 2],
            Infinite::Strip { .. } => [1, 1],
        }
    }
}

impl fmt::Display for Infinite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Infinite::Percolation(grid) => write!(f, "percolation:{}", grid.short_name()),
            Infinite::Strip { family, size, is_wide: true } => write!(f, "{}:infx{size}", family.name()),
            Infinite::Strip { family, size, .. } => write!(f, "{}:{size}xinf", family.name()),
        }
    }
}

/// A node of the attacker's lattice, on one of two sheets.
type Node = (Point, bool);

/// Follows the attacker's edges, in O(log n) each, and knows whether they have won.
///
/// A circuit of the dual encloses the origin if it crosses a ray from there an odd number of times. So the dual
/// has two sheets, which the ray's edges exchange, and Breaker has won once he joins a face to itself on the other.
#[derive(Clone, Debug)]
pub struct Attack {
    board: Infinite,
    sets: SparseSets<Node>,
    /// For each edge, the roots that it has hung below others.
    hung: Vec<[Option<Node>; 2]>,
}

impl Attack {
    pub fn new(board: Infinite) -> Attack {
        Attack { board, sets: SparseSets::default(), hung: Vec::new() }
    }

    /// Adds the edge with this middle, and says whether the attacker has won by it.
    pub fn add(&mut self, middle: Point) -> bool {
        let (links, [from, to]) = self.links(middle);
        self.hung.push(links.map(|link| link.and_then(|[u, v]| self.sets.join(u, v))));
        self.sets.joined(from, to)
    }

    /// The pairs of nodes that an edge joins, and the pair that it may complete a win between.
    fn links(&self, middle: Point) -> ([Option<[Node; 2]>; 2], [Node; 2]) {
        if let Some(strip) = self.board.strip() {
            let link = strip.nodes(strip.dart(middle)).map(|node| (node, false));
            return ([Some(link), None], Shore::BOTH.map(|shore| (shore.node(), false)));
        }
        let grid = self.board.plane().grid;
        let Dart { tail, head } = grid.dual().dart_at(grid.to_dual(middle)).expect("each edge has its dual");
        let is_on_ray = middle[1] > 0 && middle == grid.ray_edge(middle[1] / 2).middle();
        (
            [false, true].map(|sheet| Some([(tail, sheet), (head, sheet != is_on_ray)])),
            [(tail, false), (tail, true)],
        )
    }

    /// Of the attacker's edges, by their middles, those of one crossing or circuit that wins.
    pub fn winning_edges(board: Infinite, middles: &[Point]) -> Vec<Point> {
        let mut attack = Attack::new(board);
        let Some(last) = middles.iter().position(|&middle| attack.add(middle)) else { return Vec::new() };
        let mut neighbours = HashMap::<Node, Vec<(Node, Point)>>::new();
        for &middle in &middles[..=last] {
            for (from, to) in attack.links(middle).0.into_iter().flatten().flat_map(|[u, v]| [(u, v), (v, u)])
            {
                neighbours.entry(from).or_default().push((to, middle));
            }
        }
        let (_, [start, goal]) = attack.links(middles[last]);
        let (mut ways_back, mut queue) = (HashMap::<Node, _>::from([(start, None)]), VecDeque::from([start]));
        while let Some(from) = queue.pop_front() {
            for &(to, middle) in &neighbours[&from] {
                queue.extend(ways_back.try_insert(to, Some((from, middle))).is_ok().then_some(to));
            }
        }
        std::iter::successors(ways_back[&goal], |(node, _)| ways_back[node])
            .map(|(_, middle)| middle)
            .collect()
    }

    /// Forgets the last edge.
    pub fn undo(&mut self) {
        self.hung.pop().into_iter().flatten().rev().flatten().for_each(|root| self.sets.split(root));
    }
}
