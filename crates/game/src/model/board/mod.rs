//! A board: a graph with terminals, names and, where known, coordinates.

mod boxes;
mod claim;
mod geometry;
mod labels;
mod links;
mod lookup;
mod moves;
mod name;
mod naming;
mod sites;

use std::sync::OnceLock;

pub use claim::Claim;
pub(crate) use claim::is_item_name;

use super::lattice::{Cell, FARTHEST, Hex, Infinite, LatticeBoard, Layout, Patch};
use crate::base::{Adjacency, Arc, Graph, Limits, Names, Result, bail, check_size, error, quote};
pub(crate) use boxes::BoxBoard;
use claim::VertexNames;
use labels::Labels;
pub use moves::Move;
pub use name::BoardName;
pub(crate) use name::NamedBoard;

/// A vertex of a [`Board`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Vertex(pub(crate) u32);

/// What a player claims in one move: an edge of a [`Board`], or in the vertex game a vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Item(pub(crate) u32, u32);

impl Vertex {
    /// The vertex's place in file order, from 0.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Item {
    /// The item of a finite board with this index. On an infinite one, an item's two words hold the edge's middle.
    pub(crate) fn at(index: u32) -> Item {
        Item(index, 0)
    }

    /// The item's place in file order, from 0. On an infinite board it is a number of 64 bits that only this edge has.
    pub fn index(self) -> usize {
        (u64::from(self.1) << 32 | u64::from(self.0)) as usize
    }
}

/// What a file says about its vertices and edges, besides how they are joined.
#[derive(Clone, Debug, Default)]
pub(crate) struct Listing {
    /// One id for each vertex.
    pub ids: Names,
    /// Labels by vertex. It may stop short, and so may the next two.
    pub labels: Vec<Option<String>>,
    pub places: Vec<Option<[f64; 2]>>,
    /// Longitudes and latitudes, in degrees.
    pub locations: Vec<Option<[f64; 2]>>,
    /// One name for each edge, where the file gives names that replace `e1`, `e2`, ….
    pub item_names: Option<Names>,
    /// Whether certificates of version 1 call the edges `e1`, `e2`, … all the same.
    pub is_numbered_in_version_1: bool,
    /// Whether the file asks for the ids to replace `v1`, `v2`, … as the names of items.
    pub ids_name_items: bool,
}

#[derive(Clone, Debug)]
enum Origin {
    Listed(Box<Listing>),
    Lattice(Layout),
    Hex(Hex),
    Boxes(BoxBoard),
    Patch(Box<Patch>),
    /// Its graph is empty.
    Infinite(Infinite),
}

/// A multigraph with its two sets of terminals, or with its [sites](Board::with_sites).
///
/// A [`Vertex`] or an [`Item`] belongs to the board that gave it. Methods that only describe one panic on
/// an index that the board does not have, as slices do.
#[derive(Clone, Debug)]
pub struct Board {
    graph: Graph,
    /// Sources, then targets, each sorted. A side is empty until it is known.
    terminals: [Vec<u32>; 2],
    /// Sorted. A board that has these has no terminals.
    sites: Vec<u32>,
    /// On a named board, whether they are those that it was made with.
    has_own_terminals: bool,
    origin: Origin,
    claim: Claim,
    labels: OnceLock<Labels>,
    vertex_names: OnceLock<VertexNames>,
    /// Whether `e3` can only mean the third edge, as no edge has a name of that form.
    numbers_are_free: OnceLock<bool>,
    adjacency: OnceLock<Adjacency>,
}

impl Board {
    /// The board with a [name](BoardName), such as `bridgit:5`, `tri:7x4` or `hex:11`.
    pub fn named(name: &str) -> Result<Board> {
        Board::named_within(name, Limits::default())
    }

    pub(crate) fn named_within(name: &str, limits: Limits) -> Result<Board> {
        let name: BoardName = name.parse()?;
        limits.check_board(0, name.edge_count() as u64)?;
        let board = match name.0 {
            NamedBoard::Lattice(lattice) => Board::of_lattice(lattice),
            NamedBoard::Hex(hex) => {
                Board::new(hex.graph(), hex.terminals(), Origin::Hex(hex)).with_claim(Claim::Vertices)
            }
            NamedBoard::Boxes(boxes) => Board::new(boxes.graph(), boxes.terminals(), Origin::Boxes(boxes)),
            NamedBoard::Ball(ball) => Board::of_patch(ball.patch()),
            NamedBoard::Infinite(it) => {
                Board::new(Graph::default(), Default::default(), Origin::Infinite(it))
            }
        };
        board.check_within(limits).map(|()| board)
    }

    pub(crate) fn check_within(&self, limits: Limits) -> Result<()> {
        limits.check_board(self.vertex_count() as u64, self.edge_count() as u64)
    }

    /// A board from pairs of vertex ids. Repeated pairs are parallel edges.
    /// Vertices called `s` and `t` are the terminals, until [`Board::with_terminals`] says otherwise.
    pub fn from_edges<S: AsRef<str>>(edges: impl IntoIterator<Item = (S, S)>) -> Result<Board> {
        let (mut listing, mut ends) = (Listing::default(), Vec::new());
        for (u, v) in edges {
            ends.push([listing.ids.intern(u.as_ref()), listing.ids.intern(v.as_ref())]);
            check_size(0, ends.len() as u64)?;
        }
        Ok(Board::of_listing(listing, ends))
    }

    fn new(graph: Graph, terminals: [Vec<u32>; 2], origin: Origin) -> Board {
        Board {
            graph,
            terminals,
            sites: Vec::new(),
            has_own_terminals: true,
            origin,
            claim: Claim::Edges,
            labels: OnceLock::new(),
            vertex_names: OnceLock::new(),
            numbers_are_free: OnceLock::new(),
            adjacency: OnceLock::new(),
        }
    }

    pub(crate) fn of_lattice(lattice: LatticeBoard) -> Board {
        let (layout, graph) = Layout::new(lattice);
        Board::new(graph, layout.terminals(), Origin::Lattice(layout))
    }

    pub(crate) fn of_patch((patch, graph): (Patch, Graph)) -> Board {
        Board::new(graph, patch.terminals.clone(), Origin::Patch(patch.into()))
    }

    /// A board whose terminals are the vertices called `s` and `t`, where there are such.
    pub(crate) fn of_listing(listing: Listing, ends: Vec<[u32; 2]>) -> Board {
        let graph = Graph { vertex_count: listing.ids.len(), ends };
        let mut board = Board::new(graph, Default::default(), Origin::Listed(Box::new(listing)));
        board.terminals = ["s", "t"].map(|name| match board.vertices_called(name, 2)[..] {
            [vertex] => vec![vertex.0],
            _ => Vec::new(),
        });
        board
    }

    /// Sets the two sets of vertices that Maker must join, in place of any sites. They may not overlap.
    pub fn with_terminals(mut self, sources: &[Vertex], targets: &[Vertex]) -> Result<Board> {
        self.sites.clear();
        self.terminals = [sources, targets].map(|side| {
            let mut side: Vec<u32> = side.iter().map(|vertex| vertex.0).collect();
            side.sort_unstable();
            side.dedup();
            side
        });
        self.has_own_terminals = match &self.origin {
            Origin::Lattice(layout) => layout.terminals() == self.terminals,
            Origin::Hex(hex) => hex.terminals() == self.terminals,
            Origin::Boxes(boxes) => boxes.terminals() == self.terminals,
            Origin::Patch(patch) => patch.terminals == self.terminals,
            Origin::Infinite(_) => true,
            Origin::Listed(_) => false,
        };
        if sources.iter().chain(targets).any(|vertex| vertex.index() >= self.vertex_count()) {
            bail!("a terminal is a vertex of another board");
        }
        if let Some(&both) = sources.iter().find(|vertex| self.terminals[1].binary_search(&vertex.0).is_ok())
        {
            bail!("{} is both a source and a target", quote(&self.vertex_name(both)));
        }
        Ok(self)
    }

    /// Sets what the players claim.
    pub fn with_claim(self, claim: Claim) -> Board {
        Board { claim, ..self }
    }

    /// What the players claim.
    pub fn claim(&self) -> Claim {
        self.claim
    }

    /// The number of vertices, isolated ones included.
    pub fn vertex_count(&self) -> usize {
        self.graph.vertex_count
    }

    /// The number of edges, loops included.
    pub fn edge_count(&self) -> usize {
        self.graph.ends.len()
    }

    /// Every vertex, in file order.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vertex> + use<> {
        (0..self.vertex_count() as u32).map(Vertex)
    }

    /// Every item, in file order. In the vertex game an item has the index of its vertex, and terminals are left out.
    pub fn items(&self) -> impl Iterator<Item = Item> + use<> {
        let left_out =
            if self.claim == Claim::Vertices { self.terminals.clone() } else { Default::default() };
        let is_item = move |index: &u32| left_out.iter().all(|side| side.binary_search(index).is_err());
        (0..self.item_slots() as u32).filter(is_item).map(Item::at)
    }

    /// The item with this [index](Item::index).
    pub fn item_with_index(&self, index: usize) -> Result<Item> {
        self.checked(Item(index as u32, (index as u64 >> 32) as u32))
    }

    /// Refuses an item that nobody can claim on this board.
    pub(crate) fn checked(&self, item: Item) -> Result<Item> {
        let is_known = match self.infinite() {
            Some(_) => {
                item.middle().iter().all(|at| at.abs_diff(0) < 2 * FARTHEST as u32 + 1)
                    && self.edge_at(item.middle()).is_some()
            }
            None => item.1 == 0 && item.index() < self.item_slots(),
        };
        if !is_known {
            bail!(UnknownName, "that is no item of this board");
        } else if self.is_terminal_item(item) {
            bail!(IllegalMove, "{} is a terminal, which nobody can claim", self.vertex_name(Vertex(item.0)));
        }
        Ok(item)
    }

    /// The vertex that an item of the vertex game is.
    pub(crate) fn vertex_of(&self, item: Item) -> Option<Vertex> {
        (self.claim == Claim::Vertices && item.index() < self.vertex_count()).then_some(Vertex(item.0))
    }

    /// The item that a step along `arc` uses.
    pub(crate) fn item_entered(&self, arc: Arc) -> Item {
        Item::at(if self.claim == Claim::Edges { arc.edge } else { arc.to })
    }

    /// The two ends of an item of the edge game.
    pub fn ends(&self, edge: Item) -> [Vertex; 2] {
        self.graph.ends[edge.index()].map(Vertex)
    }

    /// The terminals that Maker starts from.
    pub fn sources(&self) -> impl ExactSizeIterator<Item = Vertex> {
        self.terminals[0].iter().copied().map(Vertex)
    }

    /// The terminals that Maker must reach.
    pub fn targets(&self) -> impl ExactSizeIterator<Item = Vertex> {
        self.terminals[1].iter().copied().map(Vertex)
    }

    /// The name that [`Board::named`] rebuilds this board from, terminals and items included.
    pub fn name(&self) -> Option<BoardName> {
        let claim = if self.hex_shape().is_some() { Claim::Vertices } else { Claim::Edges };
        self.family_name().filter(|_| self.has_own_terminals && self.claim == claim)
    }

    /// Whether this is a lattice or a Hex board whose items are named by column and row.
    pub(crate) fn is_lattice(&self) -> bool {
        match self.claim {
            Claim::Edges => self.layout().is_some(),
            Claim::Vertices => self.hex_shape().is_some(),
        }
    }

    /// Where an item lies, if the board is a named one and its items are its cells.
    pub(crate) fn cell(&self, item: Item) -> Option<Cell> {
        match self.claim {
            Claim::Edges => Some(self.layout()?.cell(self.graph.ends[item.index()])),
            Claim::Vertices => self.hex_shape()?.cell(item.0),
        }
    }

    /// One more than the greatest index of an item. In the vertex game the terminals have indices too.
    pub(crate) fn item_slots(&self) -> usize {
        if self.claim == Claim::Edges { self.edge_count() } else { self.vertex_count() }
    }

    pub(crate) fn is_terminal_item(&self, item: Item) -> bool {
        self.claim == Claim::Vertices && self.terminals.iter().any(|side| side.binary_search(&item.0).is_ok())
    }

    pub(crate) fn label(&self, vertex: Vertex) -> Option<&str> {
        self.listing()?.labels.get(vertex.index())?.as_deref()
    }

    /// A vertex's place in the plane, with y growing upward.
    pub(crate) fn place(&self, vertex: Vertex) -> Option<[f64; 2]> {
        match &self.origin {
            Origin::Listed(listing) => *listing.places.get(vertex.index())?,
            Origin::Lattice(layout) => Some(layout.place(vertex.0)),
            Origin::Hex(hex) => Some(hex.place(vertex.0)),
            Origin::Boxes(_) => Some([2.0 * f64::from(vertex.0), 0.0]),
            Origin::Patch(patch) => Some(patch.plane.place(patch.points[vertex.index()])),
            Origin::Infinite(_) => None,
        }
    }

    /// A vertex's longitude and latitude, if its file gives them.
    pub(crate) fn location(&self, vertex: Vertex) -> Option<[f64; 2]> {
        *self.listing()?.locations.get(vertex.index())?
    }

    pub(crate) fn graph(&self) -> &Graph {
        debug_assert!(!self.is_infinite(), "a method for whole boards needs a finite one");
        &self.graph
    }

    pub(crate) fn adjacency(&self) -> &Adjacency {
        self.adjacency.get_or_init(|| Adjacency::new(&self.graph))
    }

    pub(crate) fn terminals(&self) -> &[Vec<u32>; 2] {
        &self.terminals
    }

    fn listing(&self) -> Option<&Listing> {
        if let Origin::Listed(listing) = &self.origin { Some(listing) } else { None }
    }

    /// The geometry of a lattice, even if its terminals or items were changed.
    pub(crate) fn layout(&self) -> Option<&Layout> {
        if let Origin::Lattice(layout) = &self.origin { Some(layout) } else { None }
    }

    /// The geometry of a Hex board, even if its terminals or items were changed.
    pub(crate) fn hex_shape(&self) -> Option<Hex> {
        if let Origin::Hex(hex) = self.origin { Some(hex) } else { None }
    }

    /// The name of the graph, even if its terminals or items were changed.
    pub(crate) fn family_name(&self) -> Option<BoardName> {
        match &self.origin {
            Origin::Listed(_) => None,
            Origin::Lattice(layout) => Some(BoardName(NamedBoard::Lattice(layout.lattice))),
            Origin::Hex(hex) => Some(BoardName(NamedBoard::Hex(*hex))),
            Origin::Boxes(boxes) => Some(BoardName(NamedBoard::Boxes(*boxes))),
            Origin::Patch(patch) => patch.ball.map(|ball| BoardName(NamedBoard::Ball(ball))),
            Origin::Infinite(infinite) => Some(BoardName(NamedBoard::Infinite(*infinite))),
        }
    }

    /// The lattice whose crossing game this is, on edges and with its own terminals.
    pub(crate) fn lattice(&self) -> Option<LatticeBoard> {
        self.layout()
            .filter(|_| self.claim == Claim::Edges && self.has_own_terminals)
            .map(|layout| layout.lattice)
    }

    /// The board, if this is the box game on `box:NxK`.
    pub(crate) fn boxes(&self) -> Option<BoxBoard> {
        if let NamedBoard::Boxes(boxes) = self.name()?.0 { Some(boxes) } else { None }
    }

    /// Refuses an infinite board for a job that needs all of it.
    pub(crate) fn check_finite(&self, job: &str) -> Result<()> {
        let refuse = |it| {
            Err(error!(Inapplicable, "{job} needs a finite board, such as a ball, and {it} is infinite"))
        };
        self.infinite().map_or(Ok(()), refuse)
    }

    /// Whether this is the game of Bridg-it.
    pub(crate) fn is_bridgit(&self) -> bool {
        self.lattice().is_some_and(|lattice| lattice.bridgit_size().is_some())
    }

    /// The board, if this is the game of Hex: on vertices, and with its own terminals.
    pub(crate) fn hex(&self) -> Option<Hex> {
        self.hex_shape().filter(|_| self.claim == Claim::Vertices && self.has_own_terminals)
    }
}
