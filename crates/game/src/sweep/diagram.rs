//! The phase diagram: a grid of panels, each a grid of cells.

use std::ops::RangeInclusive;

use super::region::{LETTERS, Region, pairs};
use super::table::{Row, Table};
use crate::model::{BySide, Side};
use crate::picture::geometry::{Figure, Frame, Point, point};
use crate::picture::scene::{Anchor, Colour, Label, Pen, Scene, Shape};
use crate::picture::write;
use crate::solve::Method;

/// The side of a cell.
const UNIT: usize = 16;
/// The room between panels, and that for headings and numbers above and to the left of them.
const GAP: usize = 14;
const TOP: usize = 112;
const LEFT: usize = 96;
const LEAST_WIDTH: usize = 640;

/// The size and anchor of each kind of text.
const HEADING: (f64, Anchor) = (15.0, Anchor::Start);
const KEY: (f64, Anchor) = (12.0, Anchor::Start);
const AXIS: (f64, Anchor) = (12.0, Anchor::Middle);
const TICK: (f64, Anchor) = (9.0, Anchor::Middle);

impl Table {
    /// The phase diagram of `region`, as SVG. It has a panel of sizes for each bias or, if there are more
    /// biases than sizes, a panel of biases for each size.
    pub fn to_svg(&self, region: &Region) -> String {
        let count = |axis: usize| region.ranges[axis].clone().count();
        // What runs rightward and upward within a panel, and rightward and downward among panels.
        let axes = if count(0) * count(1) >= count(2) * count(3) { [0, 1, 3, 2] } else { [2, 3, 0, 1] };
        let [xs, ys, columns, rows] = axes.map(|axis| &region.ranges[axis]);
        let [x_letter, y_letter, column_letter, row_letter] = axes.map(|axis| LETTERS[axis]);
        let (across, up) = (count(axes[0]) * UNIT, count(axes[1]) * UNIT);
        let steps = [across.max(3 * UNIT) + GAP, up + GAP];
        let (width, bottom) = (LEFT + count(axes[2]) * steps[0], TOP + count(axes[3]) * steps[1] - GAP);

        let starter =
            if let [first] = region.starters[..] { format!(" when {first} starts") } else { String::new() };
        let title = format!("Who wins the (p,q) game on {}:MxN{starter}", region.trend.name());
        let mut canvas = PhaseDiagram::default();
        canvas.text([12, 20], HEADING, &title);
        canvas.legend(region.starters.len() == 2);
        for [row, column] in pairs(rows, columns) {
            let (left, top) = (LEFT + offset(columns, column) * steps[0], TOP + offset(rows, row) * steps[1]);
            let left_of = |x| left + offset(xs, x) * UNIT;
            let top_of = |y| top + up - (offset(ys, y) + 1) * UNIT;
            for [x, y] in pairs(xs, ys) {
                let mut numbers = [0; 4];
                axes.iter().zip([x, y, column, row]).for_each(|(&axis, value)| numbers[axis] = value);
                let known = |&first: &Side| self.rows.get(&region.cell(numbers, first)).copied();
                canvas.square([left_of(x), top_of(y)], &Vec::from_iter(region.starters.iter().map(known)));
            }
            if row == *rows.start() {
                canvas.text([left + across / 2, top - 12], AXIS, format!("{column_letter} = {column}"));
            }
            if row == *rows.end() {
                ticks(xs).for_each(|x| canvas.text([left_of(x) + UNIT / 2, bottom + 9], TICK, x));
                canvas.text([left + across / 2, bottom + 24], AXIS, x_letter);
            }
            if column == *columns.start() {
                ticks(ys).for_each(|y| canvas.text([left - 11, top_of(y) + UNIT / 2], TICK, y));
                canvas.text([left - 30, top + up / 2], AXIS, y_letter);
                canvas.text([left - 66, top + up / 2], AXIS, format!("{row_letter} = {row}"));
            }
        }
        write::svg(&canvas.into_scene(title, [width.max(LEAST_WIDTH), bottom + 44]))
    }
}

fn offset(range: &RangeInclusive<u32>, value: u32) -> usize {
    (value - range.start()) as usize
}

/// The values to number, as closely as their digits allow.
fn ticks(range: &RangeInclusive<u32>) -> impl Iterator<Item = u32> {
    range.clone().step_by(range.end().to_string().len().div_ceil(2))
}

fn at([x, y]: [usize; 2]) -> Point {
    point(x as f64, y as f64)
}

/// The figures so far, gathered by pen so that each pen draws one shape.
#[derive(Default)]
struct PhaseDiagram {
    wins: BySide<Vec<Figure>>,
    dots: BySide<Vec<Figure>>,
    squares: Vec<Figure>,
    scene: Scene,
}

impl PhaseDiagram {
    fn into_scene(mut self, title: String, size: [usize; 2]) -> Scene {
        for (side, (wins, dots)) in Side::BOTH.into_iter().zip(self.wins.0.into_iter().zip(self.dots.0)) {
            self.scene.ground.add(Pen::solid(Colour::of(side)).draw(wins));
            self.scene.overlay.add(Pen::solid(Colour::on(side)).draw(dots));
        }
        self.scene.items.add(Pen::line(Colour::FREE, 0.6).draw(self.squares));
        Scene { title, frame: Frame::around([[0, 0], size].map(at)), ..self.scene }
    }

    fn legend(&mut self, has_both_starters: bool) {
        let won = |side, method| Some(Row::Solved(side, method));
        let (maker, breaker) = (won(Side::Maker, Method::Theorem), won(Side::Breaker, Method::Theorem));
        let mut key = |[x, y]: [usize; 2], rows: &[Option<Row>], meaning: &str| {
            self.square([x, y], rows);
            self.text([x + UNIT + 6, y + UNIT / 2], KEY, meaning);
        };
        key([12, 38], &[maker], "Maker wins");
        key([132, 38], &[breaker], "Breaker wins");
        key([262, 38], &[None], "Undecided");
        key([382, 38], &[won(Side::Breaker, Method::Search)], "Dot: settled by its own search");
        if has_both_starters {
            let halves = "Upper left half: Maker starts. Lower right half: Breaker starts";
            key([12, 62], &[maker, breaker], halves);
        }
    }

    fn text(&mut self, place: [usize; 2], (size, anchor): (f64, Anchor), text: impl ToString) {
        let label = Label { text: text.to_string(), at: at(place), anchor, size, colour: Colour::INK };
        self.scene.labels.add(Shape::Text(label));
    }

    /// Draws one row, or those for both starters.
    fn square(&mut self, [x, y]: [usize; 2], rows: &[Option<Row>]) {
        let corners @ [a, b, c, d] = Frame::around([[x, y], [x + UNIT, y + UNIT]].map(at)).corners();
        let winners: Vec<_> = rows.iter().map(|row| row.and_then(Row::winner)).collect();
        let parts = match winners[..] {
            [first, second] if first != second => vec![vec![a, b, d], vec![b, c, d]],
            _ => vec![corners.into()],
        };
        for (winner, part) in winners.iter().zip(parts) {
            winner.iter().for_each(|&winner| self.wins[winner].push(Figure::Polygon(part.clone())));
        }
        let centres = if rows.len() == 1 { &[UNIT / 2][..] } else { &[UNIT / 3, UNIT - UNIT / 3] };
        for (&row, centre) in rows.iter().zip(centres) {
            if let Some(Row::Solved(winner, Method::Search)) = row {
                self.dots[winner].push(Figure::Disc(at([x + centre, y + centre]), 1.3));
            }
        }
        self.squares.push(Figure::Polygon(corners.into()));
    }
}
