//! What is left of a board, renumbered so that sets of it fit in a few words.

use std::borrow::Cow;

use crate::base::{Graph, Set, UnionFind};
use crate::model::{Board, BySide, Item, Position, Side};

/// One side's graph on the cells.
#[derive(Clone)]
pub struct CellGraph<const W: usize> {
    pub near: Vec<Set<W>>,
    /// The cells next to each terminal.
    pub ends: [Set<W>; 2],
}

/// Who has which cells. A cell that is neither held nor free is dead: its owner cannot matter.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stones<const W: usize> {
    pub held: BySide<Set<W>>,
    /// The held cells that were never played, but which their holder can get by always answering.
    pub captured: Set<W>,
    pub free: Set<W>,
}

impl<const W: usize> Stones<W> {
    pub fn with(mut self, side: Side, cells: Set<W>) -> Self {
        self.held[side] |= cells;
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
pub struct CellMap {
    /// The vertex of each free cell.
    pub items: Vec<Item>,
    /// The owner of each further cell.
    groups: Vec<Side>,
    /// The sides that have a graph. Breaker has one in Hex, where he has a path exactly when he has cut Maker's.
    pub views: &'static [Side],
    places: BySide<Vec<Place>>,
}

impl CellMap {
    pub fn of(position: &Position) -> CellMap {
        let (board, mut items) = (position.board(), position.free_items().collect::<Vec<_>>());
        let views: &[Side] = if board.hex().is_some() { &Side::BOTH } else { &[Side::Maker] };
        // A dual graph needs every cell, even those that Maker cannot reach.
        if views == [Side::Maker] {
            let is_open = |vertex: usize| position.owners()[vertex] != Some(Side::Breaker);
            let mut open = components(board, board.graph(), is_open);
            items.retain(|item| open.joined(item.0, board.terminals()[0][0]));
        }
        let mut cells = CellMap { items, groups: Vec::new(), views, places: BySide::default() };
        for &side in views {
            cells.places[side] = cells.place(side, board, position.owners());
        }
        cells
    }

    fn place(&mut self, side: Side, board: &Board, owners: &[Option<Side>]) -> Vec<Place> {
        let mut is_own: Vec<bool> = owners.iter().map(|&owner| owner == Some(side)).collect();
        board.terminals().iter().flatten().for_each(|&terminal| is_own[terminal as usize] = true);
        let graph = graph_of(side, board);
        let mut groups = components(board, &graph, |vertex| is_own[vertex]);
        let mut places = vec![Place::Nowhere; owners.len()];
        for (cell, item) in self.items.iter().enumerate() {
            places[item.index()] = Place::Cell(cell);
        }
        for (end, terminals) in board.terminals().iter().enumerate() {
            places[groups.find(terminals[0]) as usize] = Place::End(end);
        }
        for (own, other) in graph.ends.iter().flat_map(|&[u, v]| [(u, v), (v, u)]) {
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
        self.items.len() + self.groups.len()
    }

    /// A vertex of a cell, if the graph of `side` has that cell.
    pub fn vertex(&self, side: Side, cell: usize) -> Option<Item> {
        let vertex =
            self.places[side].iter().position(|&place| matches!(place, Place::Cell(at) if at == cell));
        vertex.map(|vertex| Item::at(vertex as u32))
    }

    /// The stones of a position that follows from the one that the cells were made for.
    pub fn stones<const W: usize>(&self, position: &Position) -> Stones<W> {
        let owners = self.items.iter().map(|&item| position.owner(item));
        let owners = owners.chain(self.groups.iter().copied().map(Some));
        let empty = Stones { free: Set::below(self.count()), ..Stones::default() };
        owners.enumerate().fold(empty, |stones, (cell, owner)| {
            owner.map_or(stones, |side| stones.with(side, Set::of(cell)))
        })
    }

    /// The graph of `side`, which has no edges unless that is one of the `views`.
    pub fn graph<const W: usize>(&self, side: Side, board: &Board) -> CellGraph<W> {
        let mut graph = CellGraph { near: vec![Set::EMPTY; self.count()], ends: [Set::EMPTY; 2] };
        for pair in graph_of(side, board).ends.iter().flat_map(|&[u, v]| [[u, v], [v, u]]) {
            match pair.map(|vertex| self.places[side][vertex as usize]) {
                [Place::Cell(a), Place::Cell(b)] if a != b => graph.near[a] |= Set::of(b),
                [Place::End(end), Place::Cell(cell)] => graph.ends[end] |= Set::of(cell),
                _ => {}
            }
        }
        graph
    }
}

fn graph_of(side: Side, board: &Board) -> Cow<'_, Graph> {
    match side {
        Side::Maker => Cow::Borrowed(board.graph()),
        Side::Breaker => Cow::Owned(board.hex().map(|hex| hex.white_graph()).unwrap_or_default()),
    }
}

/// The components of the open vertices, with each set of terminals counted as joined.
fn components(board: &Board, graph: &Graph, is_open: impl Fn(usize) -> bool) -> UnionFind {
    let mut components = UnionFind::new(graph.vertex_count);
    for terminals in board.terminals() {
        terminals.iter().for_each(|&terminal| _ = components.join(terminals[0], terminal));
    }
    for &[u, v] in graph.ends.iter().filter(|ends| ends.iter().all(|&end| is_open(end as usize))) {
        components.join(u, v);
    }
    components
}
