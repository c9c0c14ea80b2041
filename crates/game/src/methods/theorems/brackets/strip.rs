//! A named board as its attacker sees it: a piece of a lattice between the shores x ≤ 0 and x ≥ width.
//! An item and its dart are found from each other in constant time.

use std::io::{self, Write};

use super::bounds::Bound;
use super::family::Shore;
use crate::base::{Graph, UnionFind};
use crate::model::{
    Board, Dart, Grid, Item, LatticeBoard, Layout, Minor, Point, Position, Rules, SOURCE, Side, TARGET,
    minus, plus,
};

#[derive(Clone, Copy, Debug)]
pub struct Strip {
    pub bound: Bound,
    lattice: LatticeBoard,
    grid: Grid,
    /// Added to the middle of an edge of `grid`, this puts the left shore at x = 0.
    offset: Point,
    pub(super) width: i32,
    /// Every y is at least 0 and less than this.
    pub(super) height: i32,
}

impl Strip {
    /// The whole board, or for Maker's defence its dual.
    pub fn whole(lattice: LatticeBoard, defender: Side) -> Strip {
        let bound = Bound::of(lattice.family, defender);
        let (grid, [left, right]) = (bound.grid(), lattice.window().shores[bound.attacker()]);
        let offset = [-2 * left, 2 * (left % grid.period())];
        let height = if bound.depends_on_n() { 2 * lattice.m } else { lattice.n + 2 };
        Strip { bound, lattice, grid, offset, width: right - left, height: height as i32 }
    }

    /// The part that the defender holds. Each notch in it may cost an opening move, so Maker keeps to
    /// the rows that she needs.
    pub fn defended(lattice: LatticeBoard, defender: Side, rules: Rules) -> Strip {
        let mut strip = Strip::whole(lattice, defender);
        if strip.bound.has_notches() {
            let rows = rules.bias(Side::Breaker).saturating_add(strip.bound.margin);
            strip.width = rows.min(lattice.n) as i32;
        }
        strip
    }

    /// The strip of the side whose bound the board and the bias meet.
    pub fn of(position: &Position) -> Option<Strip> {
        let (lattice, rules) = (position.board().lattice()?, position.rules());
        Some(Strip::defended(lattice, Bound::met_by(lattice, rules)?.defender, rules))
    }

    pub fn attacker(&self) -> Side {
        self.bound.attacker()
    }

    /// Edges of the lattice that the board lacks, but that the attacker can use as his own.
    fn notches(self) -> impl Iterator<Item = Dart> {
        let darts = self.lattice.notches().map(move |edge| self.dart_for(edge.middle()));
        darts.take_while(move |dart| self.bound.has_notches() && dart.head[0] <= self.width)
    }

    /// Where the edge of the board's lattice with this middle lies in the strip.
    fn dart_for(&self, middle: Point) -> Dart {
        let is_dual = self.attacker() == Side::Breaker;
        let middle = if is_dual { self.lattice.family.grid().to_dual(middle) } else { middle };
        self.grid.dart_at(plus(middle, self.offset)).expect("every edge lies on the lattice")
    }

    /// Where an item lies in the strip.
    pub(super) fn dart(&self, board: &Board, item: Item) -> Dart {
        let [u, v] = board.ends(item).map(|end| layout(board).points[end.index()]);
        self.dart_for(plus(u, v))
    }

    /// The item at a dart, unless that is off the board.
    pub(super) fn item(&self, board: &Board, dart: Dart) -> Option<Item> {
        let (layout, middle) = (layout(board), minus(dart.middle(), self.offset));
        let middle = if self.attacker() == Side::Breaker { layout.grid.to_primal(middle) } else { middle };
        let edge = layout.grid.dart_at(middle)?;
        let (u, v) = (layout.vertex_at(edge.tail)?, layout.vertex_at(edge.head)?);
        board.adjacency().at(u).iter().find(|arc| arc.to == v).map(|arc| Item(arc.edge))
    }

    /// The darts that leave a point along an edge of the board.
    pub(super) fn exits(self, board: &Board, point: Point) -> impl Iterator<Item = (Dart, Item)> {
        self.grid.star(point).filter_map(move |dart| Some((dart, self.item(board, dart)?)))
    }

    /// The attacker's edges, notches included.
    pub(super) fn attacker_darts(self, position: &Position) -> impl Iterator<Item = Dart> {
        let board = position.board();
        let taken = board.items().filter(move |&item| position.owner(item) == Some(self.attacker()));
        self.notches().chain(taken.map(move |item| self.dart(board, item)))
    }

    pub(super) fn shore(&self, [x, _]: Point) -> Option<Shore> {
        Shore::BOTH.into_iter().find(|shore| shore.level(x, self.width) <= 0)
    }

    /// Numbers the points. Each shore is one node: `Shore::Left as u32`, and `Shore::Right as u32`.
    pub(super) fn node(&self, point: Point) -> u32 {
        debug_assert!((0..self.height).contains(&point[1]));
        self.shore(point).map_or_else(|| (1 + point[1] * self.width + point[0]) as u32, |shore| shore as u32)
    }

    pub(super) fn node_count(&self) -> usize {
        (2 + self.height * self.width) as usize
    }

    /// The nodes as these darts join them.
    pub(super) fn components(&self, darts: impl Iterator<Item = Dart>) -> UnionFind {
        let mut components = UnionFind::new(self.node_count());
        for dart in darts {
            components.join(self.node(dart.tail), self.node(dart.head));
        }
        components
    }

    /// What is left of an unfinished game, with the attacker's edges contracted and the defender's deleted.
    pub fn minor(&self, position: &Position) -> Minor {
        let mut components = self.components(self.attacker_darts(position));
        let shores = Shore::BOTH.map(|shore| components.find(shore as u32));
        let graph = Graph { vertex_count: self.node_count(), ends: Vec::new() };
        let mut minor = Minor { graph, items: Vec::new() };
        for item in position.free_items() {
            let dart = self.dart(position.board(), item);
            let [u, v] = [dart.tail, dart.head].map(|end| match components.find(self.node(end)) {
                root if root == shores[0] => SOURCE,
                root if root == shores[1] => TARGET,
                root => root,
            });
            if u != v {
                minor.graph.ends.push([u, v]);
                minor.items.push(item);
            }
        }
        minor
    }

    /// Writes the table and the place of each edge, as the lines of a certificate.
    pub fn write(&self, board: &Board, out: &mut dyn Write) -> io::Result<()> {
        self.bound.brackets().write(out)?;
        writeln!(out, "width {}", self.width)?;
        self.notches().try_for_each(|dart| writeln!(out, "given {dart}"))?;
        for item in board.items() {
            let dart = self.dart(board, item);
            if self.node(dart.tail) != self.node(dart.head) {
                writeln!(out, "edge {} {dart}", board.item_name(item))?;
            }
        }
        Ok(())
    }
}

fn layout(board: &Board) -> &Layout {
    board.layout().expect("only a named board has a strip")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Family;

    #[test]
    fn items_and_darts_correspond() {
        let bounds =
            Family::ALL.into_iter().flat_map(|family| Side::BOTH.map(|side| Bound::of(family, side)));
        for (bound, [m, n]) in bounds.flat_map(|bound| [[3, 1], [4, 4], [6, 5]].map(|size| (bound, size))) {
            let lattice = LatticeBoard::new(bound.family, m, n).unwrap();
            let (board, strip) = (Board::of_lattice(lattice), Strip::whole(lattice, bound.defender));
            for item in board.items() {
                let dart = strip.dart(&board, item);
                assert_eq!([dart, dart.reversed()].map(|dart| strip.item(&board, dart)), [Some(item); 2]);
                assert!([dart.tail, dart.head].iter().all(|end| (0..strip.height).contains(&end[1])));
            }
            assert!(strip.notches().all(|dart| strip.item(&board, dart).is_none()));
        }
    }
}
