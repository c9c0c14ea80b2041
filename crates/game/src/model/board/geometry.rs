//! Where the edges of a board lie on its lattice, be it finite or not. An edge is known there by its middle.

use super::{Board, Claim, Item, Origin};
use crate::base::{Result, error, quote};
use crate::model::lattice::{
    Dart, FARTHEST, Grid, Infinite, LatticeBoard, ORIGIN, Patch, Plane, Point, Strip, plus,
};
use crate::model::side::Side;

impl Item {
    /// The edge of an infinite board that has this middle.
    fn with_middle(middle: Point) -> Item {
        let [x, y] = middle.map(|at| at.abs_diff(i32::MIN));
        Item(x, y)
    }

    pub(super) fn middle(self) -> Point {
        [self.0, self.1].map(|at| i32::MIN.wrapping_add_unsigned(at))
    }
}

impl Board {
    /// Whether the board has no end. It then lists no vertices and no edges, and its terminals are fixed. Its items
    /// are found by their names, and a position lists those that are [claimed](crate::Position::claimed).
    pub fn is_infinite(&self) -> bool {
        self.infinite().is_some()
    }

    /// On an infinite board, the one side that can end the game. The other wins if that never happens.
    pub fn attacker(&self) -> Option<Side> {
        self.infinite().map(Infinite::attacker)
    }

    pub(crate) fn infinite(&self) -> Option<Infinite> {
        if let Origin::Infinite(infinite) = self.origin { Some(infinite) } else { None }
    }

    pub(crate) fn patch(&self) -> Option<&Patch> {
        if let Origin::Patch(patch) = &self.origin { Some(patch) } else { None }
    }

    /// The coordinates, if edges are named by them.
    pub(crate) fn plane(&self) -> Option<Plane> {
        self.patch().map(|patch| patch.plane).or(self.infinite().map(Infinite::plane))
    }

    /// The lattice that the board lies on.
    pub(crate) fn grid(&self) -> Option<Grid> {
        self.layout().map(|layout| layout.grid).or_else(|| Some(self.plane()?.grid))
    }

    /// The point of each vertex, on a finite piece of a lattice.
    pub(crate) fn points(&self) -> Option<&[Point]> {
        self.layout().map(|layout| &layout.points[..]).or(self.patch().map(|patch| &patch.points[..]))
    }

    /// The lattice of a crossing game, or for an infinite strip one that is as wide.
    pub(crate) fn shape(&self) -> Option<LatticeBoard> {
        self.lattice().or_else(|| self.infinite()?.shape())
    }

    /// The strip that `attacker` must cross to win, if this is a crossing game.
    pub(crate) fn strip(&self, attacker: Side) -> Option<Strip> {
        let endless = || self.infinite()?.strip().filter(|strip| strip.attacker == attacker);
        self.lattice().map(|lattice| lattice.strip(attacker)).or_else(endless)
    }

    /// On a finite lattice and in Hex, a row and a column for each item, both from 0. No two items share them, and
    /// where items are named by column and row, they are those of the name.
    pub fn cells(&self) -> Option<Vec<[usize; 2]>> {
        let place = |item: Item| match (self.cell(item), self.claim()) {
            (Some(cell), _) => Some([cell.column as i32, cell.row as i32]),
            (None, Claim::Edges) => self.points().map(|_| self.middle(item)),
            (None, Claim::Vertices) => self.points().map(|points| points[item.index()]),
        };
        let places: Vec<Point> = self.items().map(place).collect::<Option<_>>()?;
        let [left, top] = [0, 1].map(|axis| places.iter().map(|place| place[axis]).min());
        let [left, top] = if self.is_lattice() { [1, 1] } else { [left?, top?] };
        Some(places.into_iter().map(|[x, y]| [(y - top) as usize, (x - left) as usize]).collect())
    }

    /// The middle of an edge, on a board that lies on a lattice.
    pub(crate) fn middle(&self, edge: Item) -> Point {
        let Some(points) = self.points() else { return edge.middle() };
        let [u, v] = self.ends(edge).map(|end| points[end.index()]);
        plus(u, v)
    }

    /// The edge with this middle, unless that is off the board.
    pub(crate) fn edge_at(&self, middle: Point) -> Option<Item> {
        let dart = self.grid()?.dart_at(middle)?;
        let [u, v] = match &self.origin {
            Origin::Infinite(infinite) => return infinite.has(dart).then(|| Item::with_middle(middle)),
            Origin::Patch(patch) => [patch.vertex_at(dart.tail)?, patch.vertex_at(dart.head)?],
            _ => [self.layout()?.vertex_at(dart.tail)?, self.layout()?.vertex_at(dart.head)?],
        };
        self.adjacency().at(u).iter().find(|arc| arc.to == v).map(|arc| Item::at(arc.edge))
    }

    /// The edge of this board that lies where `edge` does on `other`.
    pub(crate) fn counterpart(&self, other: &Board, edge: Item) -> Option<Item> {
        self.edge_at(other.middle(edge))
    }

    /// Where an edge lies in a strip.
    pub(crate) fn dart(&self, strip: Strip, edge: Item) -> Dart {
        strip.dart(self.middle(edge))
    }

    /// The edge at a dart of a strip, unless that is off the board.
    pub(crate) fn edge_on(&self, strip: Strip, dart: Dart) -> Option<Item> {
        self.edge_at(strip.middle(dart))
    }

    /// The darts that leave a point of a strip along an edge of the board.
    pub(crate) fn exits(&self, strip: Strip, point: Point) -> impl Iterator<Item = (Dart, Item)> {
        strip.grid.star(point).filter_map(move |dart| Some((dart, self.edge_on(strip, dart)?)))
    }

    /// The edge `U--V`, on a board that names its edges so.
    pub(super) fn edge_between(&self, plane: Plane, name: &str) -> Result<Item> {
        let cause = match plane.ends(name) {
            Some(dart) if plane.has_edge(dart) => match self.edge_at(dart.middle()) {
                Some(edge) => return Ok(edge),
                None => "it lies outside the board".into(),
            },
            Some(dart) => {
                match plane.grid.star(dart.tail).map(|dart| plane.id(dart.head)).collect::<Vec<_>>() {
                    heads if heads.is_empty() => "x + y is even at every vertex".into(),
                    heads => format!(
                        "on its lattice the neighbours of {} are {}",
                        plane.id(dart.tail),
                        heads.join(", ")
                    ),
                }
            }
            None => {
                let home = self.infinite().map_or(ORIGIN, Infinite::home);
                let example = plane.edge_name(plus(plus(home, home), plane.grid.steps(home)[0]));
                let range = self.is_infinite().then(|| format!(", with coordinates up to {FARTHEST}"));
                format!("an edge is named by its ends, as in {example}{}", range.unwrap_or_default())
            }
        };
        Err(error!(UnknownName, "the board has no edge {}: {cause}", quote(name)))
    }
}
