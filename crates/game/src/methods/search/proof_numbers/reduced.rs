//! One side's reduced graph, on the free cells: its own stones become cliques of their neighbours, and all others
//! are deleted. Building it takes a few operations on sets for each cell and each neighbour of a group.

use super::cells::CellGraph;
use crate::base::Set;

#[derive(Clone, Debug)]
pub struct ReducedGraph<const W: usize> {
    pub free: Set<W>,
    /// Each free cell's neighbours, direct or through a group. Two cells at one terminal are never
    /// neighbours, since no path needs to step from one to the other.
    pub near: Vec<Set<W>>,
    /// The free cells next to each terminal.
    pub ends: [Set<W>; 2],
    /// A stone of each group that touches no terminal. Its entry in `near` has the group's free neighbours.
    pub groups: Set<W>,
    /// Whether the stones join the terminals. Then the other fields mean nothing.
    pub is_joined: bool,
}

impl<const W: usize> CellGraph<W> {
    /// The stones that are joined to `seeds`, and all their neighbours.
    fn flood(&self, seeds: Set<W>, stones: Set<W>) -> (Set<W>, Set<W>) {
        let (mut group, mut around, mut fresh) = (Set::EMPTY, Set::EMPTY, seeds & stones);
        while !fresh.is_empty() {
            group |= fresh;
            around = fresh.into_iter().fold(around, |around, stone| around | self.near[stone]);
            fresh = (around & stones) - group;
        }
        (group, around)
    }

    /// Each group of the stones, with its neighbours.
    pub fn groups(&self, mut stones: Set<W>) -> impl Iterator<Item = (Set<W>, Set<W>)> {
        std::iter::from_fn(move || {
            let (group, around) = self.flood(Set::of(stones.first()?), stones);
            stones -= group;
            Some((group, around))
        })
    }

    pub fn is_joined_by(&self, stones: Set<W>) -> bool {
        self.flood(self.ends[0], stones).0.meets(self.ends[1])
    }
}

impl<const W: usize> ReducedGraph<W> {
    pub fn new(cell_count: usize) -> Self {
        let (free, groups) = (Set::EMPTY, Set::EMPTY);
        ReducedGraph {
            free,
            near: vec![Set::EMPTY; cell_count],
            ends: [Set::EMPTY; 2],
            groups,
            is_joined: false,
        }
    }

    pub fn build(&mut self, whole: &CellGraph<W>, mut stones: Set<W>, free: Set<W>) {
        (self.free, self.groups) = (free, Set::EMPTY);
        for end in 0..2 {
            let (group, around) = whole.flood(whole.ends[end], stones);
            self.is_joined = group.meets(whole.ends[1 - end]);
            if self.is_joined {
                return;
            }
            self.ends[end] = (whole.ends[end] | around) & free;
            stones -= group;
        }
        for cell in free {
            self.near[cell] = whole.near[cell] & free;
        }
        for (group, around) in whole.groups(stones) {
            let (stone, around) = (group.first().expect("a group has a stone"), around & free);
            self.groups |= Set::of(stone);
            self.near[stone] = around;
            for cell in around {
                self.near[cell] |= around - Set::of(cell);
            }
        }
        for end in self.ends {
            for cell in end {
                self.near[cell] -= end;
            }
        }
    }

    /// The cell, its neighbours, and the cells that share a terminal with it.
    pub fn closure(&self, cell: usize) -> Set<W> {
        let [a, b] = self.ends.map(|end| end.only_if(end.has(cell)));
        self.near[cell] | a | b | Set::of(cell)
    }

    /// The other cells that touch all that `cell` touches. Either side would as soon have one of them.
    pub fn supersets(&self, cell: usize) -> Set<W> {
        let ends = self.ends.into_iter().filter(|end| end.has(cell));
        let around = self.near[cell].into_iter().map(|other| self.closure(other));
        ends.chain(around).fold(self.free - Set::of(cell), |all, set| all & set)
    }

    /// The cells that can be reached from each terminal without passing the other's neighbours.
    /// There are none if the terminals are cut apart.
    pub fn between_ends(&self) -> Set<W> {
        let reach = |end: usize| {
            let (mut reached, mut fresh) = (self.ends[end], self.ends[end]);
            while !fresh.is_empty() {
                let inner = (fresh - self.ends[1 - end]).into_iter();
                fresh = inner.fold(Set::EMPTY, |around, cell| around | self.near[cell]) - reached;
                reached |= fresh;
            }
            reached
        };
        reach(0) & reach(1)
    }

    /// Whether two graphs on the same cells are the same game.
    pub fn equals(&self, other: &Self) -> bool {
        if self.is_joined || other.is_joined {
            return self.is_joined == other.is_joined;
        }
        self.ends == other.ends && self.free.into_iter().all(|cell| self.near[cell] == other.near[cell])
    }
}
