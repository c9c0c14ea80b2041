//! Hex: hexagons between each side's two borders, with letters and numbers around them.

use super::Painter;
use crate::model::{Cell, Hex, Item, Letters, Side};
use crate::picture::chart::CELL;
use crate::picture::geometry::{Figure, Frame, Point, point};
use crate::picture::scene::{Colour, Label, Pen, Scene, Shape};

const EMPTY: Pen = Pen::line(Colour::FREE, 1.2).filled(Colour::CELL);

/// A corner of a cell, counted clockwise from the top, as seen from its centre.
fn corner(index: usize) -> Point {
    let (x, y) = (CELL / 2.0, CELL / 3f64.sqrt());
    [point(0.0, -y), point(x, -y / 2.0), point(x, y / 2.0)][index % 3]
        * if index % 6 < 3 { 1.0 } else { -1.0 }
}

fn hexagon(centre: Point) -> Figure {
    Figure::Polygon((0..6).map(|index| centre + corner(index)).collect())
}

impl Painter<'_> {
    pub(super) fn hex(&self, scene: &mut Scene, hex: Hex) {
        let centre =
            |column, row| self.chart.places[hex.vertex_at(Cell { row, column }).unwrap_or(0) as usize];
        let (columns, rows) = (1..=hex.width, 1..=hex.height);
        // Clockwise from the top: each border's side, its cells, and the first of each cell's outer corners.
        let borders: [(Side, Vec<Point>, usize); 4] = [
            (Side::Maker, columns.clone().map(|column| centre(column, 1)).collect(), 5),
            (Side::Breaker, rows.clone().map(|row| centre(hex.width, row)).collect(), 1),
            (Side::Maker, columns.clone().rev().map(|column| centre(column, hex.height)).collect(), 2),
            (Side::Breaker, rows.clone().rev().map(|row| centre(1, row)).collect(), 4),
        ];
        borders.iter().for_each(|(side, cells, first)| scene.ground.add(border(*side, cells, *first)));

        scene.items.usual = EMPTY;
        self.board.items().for_each(|item| scene.items.add_tagged(self.tag(item), self.cell(item)));

        let won = self.board.items().filter(|&item| self.has_won(item));
        scene.overlay.add(Pen::line(Colour::INK, 1.8).draw(won.map(|item| hexagon(self.chart.centre(item)))));

        let letters = columns
            .map(|column| (Letters(column).to_string(), centre(column, 1) + point(-CELL / 2.0, -0.9 * CELL)));
        let numbers = rows.map(|row| (row.to_string(), centre(1, row) - point(CELL, 0.0)));
        scene.frame =
            Frame::around(self.board.items().map(|item| self.chart.centre(item))).padded(0.9 * CELL);
        for (text, at) in letters.chain(numbers) {
            let label = Label::new(&text, at, 13.0, Colour::INK);
            scene.frame = scene.frame.joined(label.frame().padded(8.0));
            scene.labels.add(Shape::Text(label));
        }
    }

    fn cell(&self, item: Item) -> Vec<Shape> {
        let centre = self.chart.centre(item);
        let pen = if self.has_won(item) { EMPTY.filled(Colour::GLOW) } else { EMPTY };
        let stone = |side| Pen::solid(Colour::of(side)).draw([Figure::Disc(centre, self.chart.radius)]);
        [pen.draw([hexagon(centre)])].into_iter().chain(self.owner(item).map(stone)).collect()
    }
}

/// A strip along the outer sides of some cells. Two borders share a side at each blunt corner of the board.
fn border(side: Side, cells: &[Point], first: usize) -> Shape {
    const WIDTH: f64 = 7.0;
    // Each point comes with the way outward from it.
    let tip = |cell: Point, index: usize| {
        (cell + corner(index), corner(index).unit() * (WIDTH * 2.0 / 3f64.sqrt()))
    };
    let halfway = |cell: Point, index: usize| {
        let offset = corner(index).toward(corner(index + 1), 0.5);
        (cell + offset, offset.unit() * WIDTH)
    };
    let (start, end) = (cells[0], cells[cells.len() - 1]);
    let mut rim: Vec<(Point, Point)> = Vec::new();
    rim.push(if side == Side::Maker { tip(start, first) } else { halfway(start, first + 5) });
    // Between two cells lies a notch, from which the way outward is that of the tips.
    let tip_index = if side == Side::Maker { first + 1 } else { first };
    for (index, &cell) in cells.iter().enumerate() {
        if index > 0 {
            rim.push((tip(cell, tip_index + 5).0, tip(cell, tip_index).1));
        }
        rim.push(tip(cell, tip_index));
    }
    rim.push(if side == Side::Maker { halfway(end, first + 1) } else { tip(end, first + 1) });
    let outer = rim.iter().rev().map(|&(at, outward)| at + outward);
    Pen::solid(Colour::of(side)).draw([Figure::Polygon(rim.iter().map(|&(at, _)| at).chain(outer).collect())])
}
