//! What a board calls its vertices and items. `lookup` goes the other way.

use std::borrow::Cow;
use std::fmt::{self, Write};

use super::{Board, Claim, Item, Move, Origin, Vertex, VertexNames};
use crate::model::lattice::Cell;

impl Board {
    /// A vertex's id in its file, or its coordinates on a lattice, such as `x2y1`. Ids are distinct.
    pub fn vertex_id(&self, vertex: Vertex) -> Cow<'_, str> {
        match &self.origin {
            Origin::Listed(listing) => listing.ids.get(vertex.0).into(),
            Origin::Lattice(layout) => {
                let [x, y] = layout.points[vertex.index()];
                format!("x{x}y{y}").into()
            }
            Origin::Hex(hex) => hex.id(vertex.0).into(),
            Origin::Boxes(boxes) => boxes.id(vertex.0).into(),
            Origin::Patch(patch) => patch.plane.id(patch.points[vertex.index()]).into(),
            Origin::Infinite(_) => panic!("an infinite board lists no vertices"),
        }
    }

    /// What to call a vertex: its label if it has one, else its id. Where that would fit another vertex too,
    /// it is `Relay (id 7)` or `id:7`. [`Board::vertex`] finds the vertex by this name.
    pub fn vertex_name(&self, vertex: Vertex) -> Cow<'_, str> {
        let plain = self.label(vertex).map_or_else(|| self.vertex_id(vertex), Cow::from);
        if self.is_only_called(vertex, &plain) {
            return plain;
        }
        let id = self.vertex_id(vertex);
        let with_label = self.label(vertex).map(|label| format!("{label} (id {id})"));
        with_label
            .filter(|name| self.is_only_called(vertex, name))
            .unwrap_or_else(|| format!("id:{id}"))
            .into()
    }

    /// The stable name of an item or of any other move. It has no blanks or commas.
    pub fn item_name(&self, item: impl Into<Move>) -> impl fmt::Display {
        self.name_move(item.into())
    }

    /// Appends the name of an item. For millions of numbered edges this is far quicker than formatting.
    pub(crate) fn push_item_name(&self, item: Item, text: &mut String) {
        match self.name_move(item.into()) {
            ItemName::Numbered(prefix, number) => text.extend([prefix, itoa::Buffer::new().format(number)]),
            name => write!(text, "{name}").expect("a string takes any text"),
        }
    }

    #[inline]
    fn name_move(&self, item: Move) -> ItemName<'_> {
        match (item, self.claim) {
            (Move::Claim(edge), Claim::Edges) => self.name_edge(edge),
            (Move::Claim(vertex), Claim::Vertices) => match self.vertex_names() {
                VertexNames::Ids => ItemName::Given(self.telling_id(Vertex(vertex.0))),
                VertexNames::Numbered { prefix } => ItemName::Numbered(prefix, vertex.0 + 1),
            },
            (Move::Pass, _) => ItemName::Given("pass".into()),
            (Move::SwapPieces, _) => ItemName::Given("swap-pieces".into()),
            (Move::SwapSides, _) => ItemName::Given("swap-sides".into()),
        }
    }

    /// The name that an edge has in the edge game.
    pub(crate) fn edge_name(&self, edge: u32) -> impl fmt::Display {
        self.name_edge(Item::at(edge))
    }

    fn name_edge(&self, item @ Item(edge, _): Item) -> ItemName<'_> {
        if let Some(plane) = self.plane() {
            return ItemName::Given(plane.edge_name(self.middle(item)).into());
        }
        match (self.layout(), self.listing().and_then(|listing| listing.item_names.as_ref())) {
            (Some(layout), _) => ItemName::Cell(layout.cell(self.graph.ends[edge as usize])),
            (None, Some(names)) => ItemName::Given(names.get(edge).into()),
            (None, None) => ItemName::Numbered("e", edge + 1),
        }
    }

    /// A vertex's id, as `id:7` if it would otherwise find another vertex.
    fn telling_id(&self, vertex: Vertex) -> Cow<'_, str> {
        let id = self.vertex_id(vertex);
        if self.is_only_called(vertex, &id) { id } else { format!("id:{id}").into() }
    }

    /// Whether a certificate of version 1 could call an item otherwise than [`Board::item_name`] does.
    pub(crate) fn renames_items(&self) -> bool {
        self.listing().is_some_and(|listing| match self.claim {
            Claim::Edges => listing.item_names.is_some(),
            Claim::Vertices => {
                self.names_items_by_id() && self.vertices().any(|v| self.telling_id(v) != self.vertex_id(v))
            }
        })
    }

    pub(super) fn vertex_names(&self) -> &VertexNames {
        self.vertex_names.get_or_init(|| VertexNames::of(self))
    }

    /// Whether this is a vertex game whose items are named by their ids.
    pub(crate) fn names_items_by_id(&self) -> bool {
        self.claim == Claim::Vertices && matches!(self.vertex_names(), VertexNames::Ids)
    }

    /// What its items are called, in the singular and the plural.
    pub(crate) fn nouns(&self) -> [&'static str; 2] {
        match self.claim() {
            Claim::Edges => ["edge", "edges"],
            Claim::Vertices if self.is_lattice() => ["cell", "cells"],
            Claim::Vertices => ["vertex", "vertices"],
        }
    }
}

enum ItemName<'a> {
    Numbered(&'a str, u32),
    Given(Cow<'a, str>),
    Cell(Cell),
}

impl fmt::Display for ItemName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            ItemName::Numbered(prefix, number) => write!(f, "{prefix}{number}"),
            ItemName::Given(name) => f.write_str(name),
            ItemName::Cell(cell) => cell.fmt(f),
        }
    }
}
