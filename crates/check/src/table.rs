//! A table of brackets and gates on an infinite lattice, with the finite checks that make it a strategy.
//! They try every way to join two brackets, and search breadth first for the shortest crossing.

use std::collections::HashSet;

pub type Point = [i64; 2];
/// A directed edge of the lattice: its tail and its head.
pub type Dart = [Point; 2];

/// Gates lie at most this far from their shore.
pub const DEEPEST_GATE: i64 = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Lattice {
    Honeycomb,
    Square,
    Triangular,
}

impl Lattice {
    /// The darts that leave a point, with the names of their directions.
    pub fn star(self, [x, y]: Point) -> impl Iterator<Item = (&'static str, Dart)> {
        let steps: &[(&str, i64, i64)] = match (self, (x + y) % 2 == 0) {
            (Lattice::Square, _) => &[("N", 0, 1), ("S", 0, -1), ("E", 1, 0), ("W", -1, 0)],
            (Lattice::Honeycomb, true) => &[("N", 0, 1), ("S", 0, -1), ("E", 1, 0)],
            (Lattice::Honeycomb, false) => &[("N", 0, 1), ("S", 0, -1), ("W", -1, 0)],
            (Lattice::Triangular, true) => {
                &[("E", 2, 0), ("W", -2, 0), ("NE", 1, 1), ("NW", -1, 1), ("SE", 1, -1), ("SW", -1, -1)]
            }
            (Lattice::Triangular, false) => &[],
        };
        steps.iter().map(move |&(name, dx, dy)| (name, [[x, y], [x + dx, y + dy]]))
    }

    pub fn degree(self) -> usize {
        self.star([0, 0]).count()
    }
}

pub fn reversed([tail, head]: Dart) -> Dart {
    [head, tail]
}

/// The shores are x ≤ 0, which is shore 0, and x ≥ `width`, which is shore 1.
pub struct Table<'a> {
    pub lattice: Lattice,
    pub width: i64,
    /// Each has at most as many darts as a vertex has edges.
    pub brackets: Vec<Vec<Dart>>,
    /// A shore, the level of the tail, and a direction.
    pub gates: Vec<(usize, i64, &'a str)>,
}

impl Table<'_> {
    /// How many edges the defender takes for each of the attacker's.
    pub fn reply(&self) -> usize {
        self.lattice.degree() - 2
    }

    /// The distance of `x` from a shore, and the other way round.
    pub fn level(&self, shore: usize, x: i64) -> i64 {
        if shore == 0 { x } else { self.width - x }
    }

    pub fn is_gate(&self, shore: usize, dart: Dart) -> bool {
        let level = self.level(shore, dart[0][0]);
        let is_listed = |(name, other)| other == dart && self.gates.contains(&(shore, level, name));
        level <= 0 || self.lattice.star(dart[0]).any(is_listed)
    }

    /// Every gate that leads off a shore, up to a shift along it.
    fn gates_of(&self, shore: usize) -> impl Iterator<Item = Dart> {
        let tails = (-1..=DEEPEST_GATE).flat_map(move |level| [0, 1].map(|y| [self.level(shore, level), y]));
        let darts = tails.flat_map(|tail| self.lattice.star(tail)).map(|(_, dart)| dart);
        darts.filter(move |&dart| self.level(shore, dart[1][0]) > 0 && self.is_gate(shore, dart))
    }

    /// Every bracket that holds `dart`, after a shift that maps the lattice onto itself.
    fn placed_on(&self, dart: Dart) -> impl Iterator<Item = Vec<Dart>> {
        let darts = self.brackets.iter().flat_map(|bracket| bracket.iter().map(move |own| (bracket, own)));
        darts.filter_map(move |(bracket, &own)| {
            let [dx, dy] = [0, 1].map(|axis| dart[0][axis] - own[0][axis]);
            let shifted = |dart: Dart| dart.map(|[x, y]| [x + dx, y + dy]);
            let fits = shifted(own) == dart && (self.lattice == Lattice::Square || (dx + dy) % 2 == 0);
            fits.then(|| bracket.iter().copied().map(shifted).collect())
        })
    }

    /// Whether one bracket covers all but `spare` of the darts.
    pub fn covers(&self, darts: &[Dart], spare: usize) -> bool {
        let mut placed = darts.iter().take(spare + 1).flat_map(|&dart| self.placed_on(dart));
        darts.len() <= spare
            || placed.any(|bracket| darts.iter().filter(|dart| !bracket.contains(dart)).count() <= spare)
    }

    /// Whether the reply suffices when an edge joins two brackets.
    pub fn joins_close(&self) -> bool {
        let closes = |first: &[Dart], edge: Dart, second: Vec<Dart>| {
            // The darts that may still be open. Two opposite darts cannot both be, so each is tried.
            let mut cases = vec![Vec::new()];
            let all: HashSet<Dart> =
                first.iter().copied().chain(second).filter(|dart| !edge.contains(&dart[1])).collect();
            for &dart in &all {
                if !all.contains(&reversed(dart)) {
                    cases.iter_mut().for_each(|case| case.push(dart));
                } else if dart < reversed(dart) {
                    let both_ways =
                        |case: &Vec<Dart>| [dart, reversed(dart)].map(|way| [case, &[way][..]].concat());
                    cases = cases.iter().flat_map(both_ways).collect();
                }
            }
            cases.iter().all(|case| self.covers(case, self.reply()))
        };
        self.brackets.iter().all(|first| {
            first.iter().all(|&edge| self.placed_on(reversed(edge)).all(|second| closes(first, edge, second)))
        })
    }

    /// Whether the reply suffices when an edge joins a gate to a bracket.
    pub fn gates_close(&self, shore: usize) -> bool {
        self.gates_of(shore).all(|gate| {
            let is_breach = |dart: &&Dart| {
                dart[1] != gate[0] && self.level(shore, dart[1][0]) > 0 && !self.is_gate(shore, **dart)
            };
            self.placed_on(reversed(gate))
                .all(|bracket| bracket.iter().filter(is_breach).count() <= self.reply())
        })
    }

    /// Whether some chain gate, bracket, …, bracket, gate joins the shores with at most `edges` edges.
    pub fn can_be_crossed(&self, edges: u32) -> bool {
        let mut seen = HashSet::new();
        let mut reached: Vec<Dart> = self.gates_of(0).filter(|gate| gate[0][0] < self.width).collect();
        for _ in 0..edges {
            if reached.is_empty() {
                break;
            }
            for entry in std::mem::take(&mut reached) {
                if self.is_gate(1, reversed(entry)) {
                    return true;
                }
                for exit @ [[x, y], head] in self.placed_on(reversed(entry)).flatten() {
                    // Only the parity of y matters.
                    let lowered = exit.map(|point| [point[0], point[1] - (y - y.rem_euclid(2))]);
                    if exit != reversed(entry)
                        && 0 < x
                        && x < self.width
                        && head[0] > 0
                        && seen.insert(lowered)
                    {
                        reached.push(lowered);
                    }
                }
            }
        }
        false
    }
}
