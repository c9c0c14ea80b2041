//! What is left of a board, renumbered so that sets of it fit in a few words.

use crate::base::{Graph, Set, UnionFind};
use crate::model::Side;

/// A graph in which one side tries to join two sets of terminals.
#[derive(Clone, Copy)]
pub struct Goal<'a> {
    pub graph: &'a Graph,
    pub terminals: [&'a [u32]; 2],
}

/// A board, and who owns each vertex.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub maker: Goal<'a>,
    /// A graph on the same vertices in which Breaker has a path exactly when he has cut Maker's.
    pub breaker: Option<Goal<'a>>,
    pub owners: &'a [Option<Side>],
}

/// One side's graph on the cells.
#[derive(Clone, Debug)]
pub struct CellGraph<const W: usize> {
    pub near: Vec<Set<W>>,
    /// The cells next to each terminal.
    pub ends: [Set<W>; 2],
}

/// Who has which cells. A cell that is neither held nor free is dead: its owner cannot matter.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stones<const W: usize> {
    pub held: [Set<W>; 2],
    /// The held cells that were never played, but which their holder can get by always answering.
    pub captured: Set<W>,
    pub free: Set<W>,
}

impl<const W: usize> Stones<W> {
    pub fn with(mut self, side: Side, cells: Set<W>) -> Self {
        self.held[side as usize] |= cells;
        self.free -= cells;
        self
    }
}

/// Where a vertex is in one side's graph.
#[derive(Clone, Copy, Debug)]
enum Place {
    Nowhere,
    End(usize),
    Cell(usize),
}

/// The cells of an unfinished game: the free vertices that a source can reach, then each group of claimed
/// vertices that touches them and no terminal.
#[derive(Clone, Debug)]
pub struct CellMap {
    /// The vertex of each free cell.
    pub vertices: Vec<u32>,
    /// The owner of each further cell.
    groups: Vec<Side>,
    places: [Vec<Place>; 2],
}

impl CellMap {
    pub fn of(input: &Input) -> CellMap {
        let Goal { graph, terminals } = input.maker;
        let mut is_free: Vec<bool> = input.owners.iter().map(Option::is_none).collect();
        terminals.into_iter().flatten().for_each(|&terminal| is_free[terminal as usize] = false);
        // A dual graph needs every cell, even those that Maker cannot reach.
        if input.breaker.is_none() {
            let mut open = input.maker.components(|vertex| input.owners[vertex] != Some(Side::Breaker));
            (0..)
                .zip(&mut is_free)
                .for_each(|(vertex, is_free)| *is_free &= open.joined(vertex, terminals[0][0]));
        }
        let vertices = (0..graph.vertex_count as u32).filter(|&vertex| is_free[vertex as usize]).collect();
        let mut cells = CellMap { vertices, groups: Vec::new(), places: Default::default() };
        for (side, goal) in input.goals() {
            cells.places[side as usize] = cells.place(side, goal, input.owners);
        }
        cells
    }

    fn place(&mut self, side: Side, goal: Goal, owners: &[Option<Side>]) -> Vec<Place> {
        let mut is_own: Vec<bool> = owners.iter().map(|&owner| owner == Some(side)).collect();
        goal.terminals.into_iter().flatten().for_each(|&terminal| is_own[terminal as usize] = true);
        let mut groups = goal.components(|vertex| is_own[vertex]);
        let mut places = vec![Place::Nowhere; owners.len()];
        for (cell, &vertex) in self.vertices.iter().enumerate() {
            places[vertex as usize] = Place::Cell(cell);
        }
        for (end, terminals) in goal.terminals.into_iter().enumerate() {
            places[groups.find(terminals[0]) as usize] = Place::End(end);
        }
        for (own, other) in goal.graph.ends.iter().flat_map(|&[u, v]| [(u, v), (v, u)]) {
            let touches_cell = !is_own[other as usize] && matches!(places[other as usize], Place::Cell(_));
            if is_own[own as usize] && touches_cell {
                let place = &mut places[groups.find(own) as usize];
                if matches!(place, Place::Nowhere) {
                    *place = Place::Cell(self.count());
                    self.groups.push(side);
                }
            }
        }
        (0..owners.len() as u32).map(|vertex| places[groups.find(vertex) as usize]).collect()
    }

    pub fn count(&self) -> usize {
        self.vertices.len() + self.groups.len()
    }

    /// The stones of a position that follows from the one that the cells were made for.
    pub fn stones<const W: usize>(&self, owners: &[Option<Side>]) -> Stones<W> {
        let owners = self.vertices.iter().map(|&vertex| owners[vertex as usize]);
        let owners = owners.chain(self.groups.iter().copied().map(Some));
        let empty = Stones { free: Set::below(self.count()), ..Stones::default() };
        owners.enumerate().fold(empty, |stones, (cell, owner)| {
            owner.map_or(stones, |side| stones.with(side, Set::of(cell)))
        })
    }

    /// Maker's graph, then Breaker's if he has one.
    pub fn graphs<const W: usize>(&self, input: &Input) -> Vec<CellGraph<W>> {
        let wire = |(side, goal): (Side, Goal)| {
            let mut whole = CellGraph { near: vec![Set::EMPTY; self.count()], ends: [Set::EMPTY; 2] };
            for pair in goal.graph.ends.iter().flat_map(|&[u, v]| [[u, v], [v, u]]) {
                match pair.map(|vertex| self.places[side as usize][vertex as usize]) {
                    [Place::Cell(a), Place::Cell(b)] if a != b => whole.near[a] |= Set::of(b),
                    [Place::End(end), Place::Cell(cell)] => whole.ends[end] |= Set::of(cell),
                    _ => {}
                }
            }
            whole
        };
        input.goals().map(wire).collect()
    }
}

impl<'a> Input<'a> {
    fn goals(&self) -> impl Iterator<Item = (Side, Goal<'a>)> + use<'a> {
        [(Side::Maker, self.maker)].into_iter().chain(self.breaker.map(|goal| (Side::Breaker, goal)))
    }
}

impl Goal<'_> {
    /// The components of the open vertices, with each set of terminals counted as joined.
    fn components(&self, is_open: impl Fn(usize) -> bool) -> UnionFind {
        let mut components = UnionFind::new(self.graph.vertex_count);
        for side in self.terminals {
            side.iter().for_each(|&terminal| _ = components.join(side[0], terminal));
        }
        for &[u, v] in self.graph.ends.iter().filter(|ends| ends.iter().all(|&end| is_open(end as usize))) {
            components.join(u, v);
        }
        components
    }
}
