//! The phase diagram: a grid of panels, each a grid of cells.

use std::ops::RangeInclusive;

use super::region::{LETTERS, Region, pairs};
use super::table::{Row, Table};
use crate::model::Side;
use crate::solve::Method;

/// The side of a cell.
const UNIT: usize = 16;
/// The room between panels, and that for headings and numbers above and to the left of them.
const GAP: usize = 14;
const TOP: usize = 112;
const LEFT: usize = 96;
const LEAST_WIDTH: usize = 640;

/// Dark against light against white, so that nothing rests on hue.
const STYLE: &str = "text{font:12px sans-serif;fill:#222}.title{font-size:15px;font-weight:bold}\
.head{font-weight:bold;text-anchor:middle}.tick{font-size:9px;text-anchor:middle}\
.maker{fill:#17479e}.breaker{fill:#f28b7d}.undecided{fill:#fff}\
.on-maker{fill:#fff}.on-breaker{fill:#000}.grid{fill:none;stroke:#808080;stroke-opacity:.8;stroke-width:.6}";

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
        let mut svg = Svg::new(width.max(LEAST_WIDTH), bottom + 44, &title);
        svg.legend(region.starters.len() == 2);
        for [row, column] in pairs(rows, columns) {
            let (left, top) = (LEFT + offset(columns, column) * steps[0], TOP + offset(rows, row) * steps[1]);
            let corner = |x, y| [left + offset(xs, x) * UNIT, top + up - (offset(ys, y) + 1) * UNIT];
            for [x, y] in pairs(xs, ys) {
                let mut numbers = [0; 4];
                axes.iter().zip([x, y, column, row]).for_each(|(&axis, value)| numbers[axis] = value);
                let rows: Vec<_> = region
                    .starters
                    .iter()
                    .map(|&first| self.rows.get(&region.cell(numbers, first)).copied())
                    .collect();
                svg.square(corner(x, y), &rows);
            }
            if row == *rows.start() {
                svg.text([left + across / 2, top - 8], "head", &format!("{column_letter} = {column}"));
            }
            if row == *rows.end() {
                ticks(xs).for_each(|x| {
                    svg.text([corner(x, *ys.start())[0] + UNIT / 2, bottom + 12], "tick", &x.to_string())
                });
                svg.text([left + across / 2, bottom + 28], "head", x_letter);
            }
            if column == *columns.start() {
                ticks(ys).for_each(|y| {
                    svg.text([left - 11, corner(*xs.start(), y)[1] + 11], "tick", &y.to_string())
                });
                svg.text([left - 30, top + up / 2 + 4], "head", y_letter);
                svg.text([left - 66, top + up / 2 + 4], "head", &format!("{row_letter} = {row}"));
            }
        }
        svg.0 + "</svg>\n"
    }
}

fn offset(range: &RangeInclusive<u32>, value: u32) -> usize {
    (value - range.start()) as usize
}

/// The values to number, as closely as their digits allow.
fn ticks(range: &RangeInclusive<u32>) -> impl Iterator<Item = u32> {
    range.clone().step_by(range.end().to_string().len().div_ceil(2))
}

struct Svg(String);

impl Svg {
    fn new(width: usize, height: usize, title: &str) -> Svg {
        let mut svg = Svg(format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\">\n<title>{title}</title>\n<style>{STYLE}</style>\n\
             <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n"
        ));
        svg.text([12, 24], "title", title);
        svg
    }

    fn legend(&mut self, has_both_starters: bool) {
        let won = |side, method| Some(Row::Solved(side, method));
        let (maker, breaker) = (won(Side::Maker, Method::Theorem), won(Side::Breaker, Method::Theorem));
        let mut key = |[x, y]: [usize; 2], rows: &[Option<Row>], meaning: &str| {
            self.square([x, y], rows);
            self.text([x + UNIT + 6, y + 12], "key", meaning);
        };
        key([12, 38], &[maker], "Maker wins");
        key([132, 38], &[breaker], "Breaker wins");
        key([262, 38], &[None], "Undecided");
        key([382, 38], &[won(Side::Breaker, Method::Search)], "Dot: settled by its own search");
        if has_both_starters {
            key(
                [12, 62],
                &[maker, breaker],
                "Upper left half: Maker starts. Lower right half: Breaker starts",
            );
        }
    }

    fn text(&mut self, [x, y]: [usize; 2], class: &str, text: &str) {
        self.0 += &format!("<text x=\"{x}\" y=\"{y}\" class=\"{class}\">{text}</text>\n");
    }

    /// Draws one row, or those for both starters.
    fn square(&mut self, [x, y]: [usize; 2], rows: &[Option<Row>]) {
        let class = |row: Option<Row>| row.and_then(Row::winner).map_or("undecided", Side::as_str);
        let whole = format!("M{x} {y}h{UNIT}v{UNIT}h-{UNIT}z");
        self.0 += &format!("<path d=\"{whole}\" class=\"{}\"/>", class(rows[0]));
        if let Some(&second) = rows.get(1).filter(|&&second| class(second) != class(rows[0])) {
            self.0 += &format!("<path d=\"M{} {y}v{UNIT}h-{UNIT}z\" class=\"{}\"/>", x + UNIT, class(second));
        }
        let centres = if rows.len() == 1 { &[UNIT / 2][..] } else { &[UNIT / 3, UNIT - UNIT / 3] };
        for (&row, centre) in rows.iter().zip(centres) {
            if let Some(Row::Solved(_, Method::Search)) = row {
                let (x, y) = (x + centre, y + centre);
                self.0 += &format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"1.3\" class=\"on-{}\"/>", class(row));
            }
        }
        self.0 += &format!("<path d=\"{whole}\" class=\"grid\"/>\n");
    }
}
