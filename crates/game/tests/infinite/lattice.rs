//! The three lattices and a referee for games on them, written afresh from the manual. It shares no code with the
//! library, and knows edges only by their names.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use shannon_game::Side;

pub type Point = (i32, i32);
/// Its ends, the smaller first.
pub type Edge = (Point, Point);

pub fn edge(u: Point, v: Point) -> Edge {
    (u.min(v), u.max(v))
}

pub fn name(((x, y), (to_x, to_y)): Edge) -> String {
    format!("x{x}y{y}--x{to_x}y{to_y}")
}

pub fn point(id: &str) -> Point {
    let (x, y) = id[1..].split_once('y').unwrap();
    (x.parse().unwrap(), y.parse().unwrap())
}

pub fn parse(name: &str) -> Edge {
    let (u, v) = name.split_once("--").unwrap();
    edge(point(u), point(v))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lattice {
    Square,
    Tri,
    /// With all horizontal edges, as in the percolation game.
    Bricks,
    /// With all vertical edges, as on the boards `honeycomb`.
    Honeycomb,
}

impl Lattice {
    pub fn neighbours(self, (x, y): Point) -> Vec<Point> {
        let odd = 1 - 2 * (x + y).rem_euclid(2);
        let steps = match self {
            Lattice::Square => vec![(1, 0), (0, 1), (-1, 0), (0, -1)],
            Lattice::Tri if odd == 1 => vec![(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)],
            Lattice::Tri => vec![],
            Lattice::Bricks => vec![(1, 0), (-1, 0), (0, odd)],
            Lattice::Honeycomb => vec![(0, 1), (0, -1), (odd, 0)],
        };
        steps.into_iter().map(|(dx, dy)| (x + dx, y + dy)).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// Breaker must enclose the origin.
    Enclose,
    /// Maker must get from x ≤ the first to x ≥ the second.
    Cross(i32, i32),
    /// Breaker must cut the rows from the first to the second.
    Cut(i32, i32),
}

#[derive(Clone, Debug)]
pub struct Referee {
    pub lattice: Lattice,
    pub goal: Goal,
    pub owners: BTreeMap<Edge, Side>,
}

impl Referee {
    pub fn of(board: &str) -> Referee {
        let (family, size) = board.split_once(':').unwrap();
        let finite: i32 = size.split('x').find_map(|size| size.parse().ok()).unwrap_or(0);
        let (lattice, goal) = match (family, size, size.starts_with("inf")) {
            ("percolation", "square", _) => (Lattice::Square, Goal::Enclose),
            ("percolation", "tri", _) => (Lattice::Tri, Goal::Enclose),
            ("percolation", ..) => (Lattice::Bricks, Goal::Enclose),
            ("square", _, true) => (Lattice::Square, Goal::Cut(1, finite)),
            ("square", ..) => (Lattice::Square, Goal::Cross(1, finite)),
            ("tri", _, true) => (Lattice::Tri, Goal::Cut(1, finite)),
            ("tri", ..) => (Lattice::Tri, Goal::Cross(2, 2 * finite - 2)),
            (_, _, true) => (Lattice::Honeycomb, Goal::Cross(0, finite)),
            _ => (Lattice::Honeycomb, Goal::Cut(2, 2 * finite - 2)),
        };
        Referee { lattice, goal, owners: BTreeMap::new() }
    }

    pub fn attacker(&self) -> Side {
        if let Goal::Cross(..) = self.goal { Side::Maker } else { Side::Breaker }
    }

    /// The neighbours along edges of the board.
    pub fn neighbours(&self, from: Point) -> Vec<Point> {
        let is_on_board = |to: &Point| match self.goal {
            Goal::Enclose => true,
            Goal::Cross(left, right) => from.0.max(to.0) > left && from.0.min(to.0) < right,
            Goal::Cut(bottom, top) => from.1.min(to.1) >= bottom && from.1.max(to.1) <= top,
        };
        self.lattice.neighbours(from).into_iter().filter(is_on_board).collect()
    }

    pub fn owner(&self, u: Point, v: Point) -> Option<Side> {
        self.owners.get(&edge(u, v)).copied()
    }

    pub fn claim(&mut self, side: Side, (u, v): Edge) {
        assert!(self.neighbours(u).contains(&v), "{u:?} {v:?} is no edge");
        assert!(self.owners.insert((u, v), side).is_none(), "{u:?} {v:?} is not free");
    }

    /// The corners of a box around all that is claimed, with some room.
    fn frame(&self, room: i32) -> [Point; 2] {
        let ends = || self.owners.keys().flat_map(|&(u, v)| [u, v]).chain([(0, 0)]);
        let [xs, ys] = [ends().map(|end| end.0).collect::<BTreeSet<_>>(), ends().map(|end| end.1).collect()];
        [
            (xs.first().unwrap() - room, ys.first().unwrap() - room),
            (xs.last().unwrap() + room, ys.last().unwrap() + room),
        ]
    }

    /// Where Maker starts from, and where she must get to, within a frame around the game.
    fn ends(&self) -> (Vec<Point>, impl Fn(Point) -> bool + use<>, impl Fn(Point) -> bool + use<>) {
        let (goal, [low, high]) = (self.goal, self.frame(6));
        let sources = match goal {
            Goal::Enclose => vec![(0, 0)],
            Goal::Cross(left, _) => (low.1..=high.1).flat_map(|y| [(left - 1, y), (left, y)]).collect(),
            Goal::Cut(bottom, top) => (bottom..=top).flat_map(|y| [(low.0, y), (low.0 + 1, y)]).collect(),
        };
        let is_target = move |(x, y): Point| match goal {
            Goal::Enclose => x <= low.0 || x >= high.0 || y <= low.1 || y >= high.1,
            Goal::Cross(_, right) => x >= right,
            Goal::Cut(..) => x >= high.0,
        };
        let is_near = move |(x, y): Point| match goal {
            Goal::Cross(..) => (low.1..=high.1).contains(&y),
            _ => x >= low.0 - 1,
        };
        (sources, is_target, is_near)
    }

    /// A path across with the fewest free edges, unless Breaker has cut them all: those edges.
    pub fn shortest_path(&self) -> Option<Vec<Edge>> {
        let (sources, is_target, is_near) = self.ends();
        let mut queue: VecDeque<_> = sources.into_iter().map(|source| (source, Vec::new())).collect();
        let mut seen = BTreeSet::new();
        while let Some((from, path)) = queue.pop_front() {
            if is_target(from) {
                return Some(path);
            }
            for to in self.neighbours(from).into_iter().filter(|&to| is_near(to) && !seen.contains(&to)) {
                match self.owner(from, to) {
                    _ if seen.contains(&from) => {}
                    Some(Side::Maker) => queue.push_front((to, path.clone())),
                    Some(Side::Breaker) => {}
                    None => queue.push_back((to, [&path[..], &[edge(from, to)]].concat())),
                }
            }
            seen.insert(from);
        }
        None
    }

    /// The fewest free edges that cut Maker off, unless they are more than `most`. It augments one path at a time.
    pub fn least_cut(&self, most: usize) -> Option<Vec<Edge>> {
        let (sources, is_target, is_near) = self.ends();
        let mut flow = BTreeMap::<(Point, Point), i32>::new();
        for _ in 0..=most {
            let mut came_from: BTreeMap<Point, Point> =
                sources.iter().map(|&source| (source, source)).collect();
            let (mut stack, mut end) = (sources.clone(), None);
            while let Some(from) = stack.pop().filter(|_| end.is_none()) {
                for to in self.neighbours(from).into_iter().filter(|&to| is_near(to)) {
                    let has_room = match self.owner(from, to) {
                        Some(side) => side == Side::Maker,
                        None => flow.get(&(from, to)).is_none_or(|&sent| sent < 1),
                    };
                    if has_room && !came_from.contains_key(&to) {
                        came_from.insert(to, from);
                        stack.push(to);
                        end = end.or(is_target(to).then_some(to));
                    }
                }
            }
            let Some(mut at) = end else {
                let leaving =
                    came_from.keys().flat_map(|&u| self.neighbours(u).into_iter().map(move |v| (u, v)));
                let is_cut =
                    |&(u, v): &Edge| is_near(v) && !came_from.contains_key(&v) && self.owner(u, v).is_none();
                return Some(leaving.filter(is_cut).map(|(u, v)| edge(u, v)).collect());
            };
            while came_from[&at] != at {
                *flow.entry((came_from[&at], at)).or_default() += 1;
                *flow.entry((at, came_from[&at])).or_default() -= 1;
                at = came_from[&at];
            }
        }
        None
    }

    /// The fewest free edges with which the attacker wins, unless they are more than `most`.
    pub fn threat(&self, most: usize) -> Option<Vec<Edge>> {
        match self.attacker() {
            Side::Maker => self.shortest_path().filter(|path| path.len() <= most),
            Side::Breaker => self.least_cut(most),
        }
    }

    pub fn winner(&self) -> Option<Side> {
        self.threat(0).map(|_| self.attacker())
    }

    /// The vertices that Maker has joined to the origin.
    pub fn cluster(&self) -> BTreeSet<Point> {
        let (mut cluster, mut stack) = (BTreeSet::from([(0, 0)]), vec![(0, 0)]);
        while let Some(from) = stack.pop() {
            let hers =
                self.neighbours(from).into_iter().filter(|&to| self.owner(from, to) == Some(Side::Maker));
            stack.extend(hers.filter(|&to| cluster.insert(to)).collect::<Vec<_>>());
        }
        cluster
    }

    /// The free edges out of the cluster, from within.
    pub fn open_darts(&self) -> Vec<(Point, Point)> {
        let cluster = self.cluster();
        let darts = cluster.iter().flat_map(|&u| self.neighbours(u).into_iter().map(move |v| (u, v)));
        darts.filter(|&(u, v)| !cluster.contains(&v) && self.owner(u, v).is_none()).collect()
    }

    /// The free edges that share an end with a claimed one, or lie near the middle of the board.
    pub fn nearby(&self) -> Vec<Edge> {
        let ends = self.owners.keys().flat_map(|&(u, v)| [u, v]);
        let middle = (0..5).flat_map(|x| (0..5).map(move |y| (x, y)));
        let edges = ends.chain(middle).flat_map(|u| self.neighbours(u).into_iter().map(move |v| edge(u, v)));
        edges.filter(|edge| !self.owners.contains_key(edge)).collect::<BTreeSet<_>>().into_iter().collect()
    }
}
