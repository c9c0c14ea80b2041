//! The edge game on a lattice as text: with the letters and numbers of its cells, or with its coordinates.

use std::fmt;

use anstyle::Style;

use super::canvas::Canvas;
use super::{Diagram, STYLES};
use crate::model::{Grid, Item, Layout, Letters, Patch, Point, Side, minus};

impl Diagram<'_> {
    pub(super) fn write_lattice(&self, f: &mut fmt::Formatter<'_>, layout: &Layout) -> fmt::Result {
        let board = self.position.board();
        let cells = board.graph().ends.iter().map(|&ends| layout.cell(ends));
        let [columns, rows] =
            cells.fold([0, 0], |[columns, rows], cell| [columns.max(cell.column), rows.max(cell.row)]);
        let mut canvas = Canvas::new(columns, rows);
        self.draw(&mut canvas, layout.grid, |vertex| layout.middle([vertex; 2]));
        if layout.grid == Grid::Square {
            // Breaker's own grid of dots, one in each face.
            let (m, n) = (layout.lattice.m as i32, layout.lattice.n as i32);
            for (x, y) in (1..m).flat_map(|x| (0..=n).map(move |y| (x, y))) {
                let is_terminal = (y == 0 || y == n) && board.lattice().is_some();
                canvas.put([2 * x - 1, 2 * y], if is_terminal { "□" } else { "○" }, STYLES[Side::Breaker]);
            }
        }
        let margin = rows.to_string().len();
        write_letters(f, margin, columns)?;
        self.write_rows(f, &canvas, margin, |row| (1..=rows as i32).contains(&row).then_some(row))?;
        write_letters(f, margin, columns)
    }

    /// The numbers are x above and below, and y at the sides.
    pub(super) fn write_patch(&self, f: &mut fmt::Formatter<'_>, patch: &Patch) -> fmt::Result {
        let shown = || patch.points.iter().map(|&point| patch.plane.shown(point));
        let low = [0, 1].map(|axis| shown().map(|at| at[axis]).min().unwrap_or(0));
        let high = [0, 1].map(|axis| shown().map(|at| at[axis]).max().unwrap_or(0));
        let cell = |at: Point| minus(at, low).map(|offset| 2 * offset + 1);
        let [columns, rows] = cell(high);
        let mut canvas = Canvas::new(columns as u32, rows as u32);
        self.draw(&mut canvas, patch.plane.grid, |vertex| {
            cell(patch.plane.shown(patch.points[vertex as usize]))
        });

        let margin = low[1].to_string().len().max(high[1].to_string().len());
        let mut numbers = String::new();
        for x in low[0]..=high[0] {
            let (number, end) = (x.to_string(), margin + 2 + Canvas::offset(cell([x, low[1]])[0]));
            // Long numbers leave no room for those of every column.
            if numbers.len() + number.len() < end {
                numbers += &format!("{number:>width$}", width = end - numbers.len());
            }
        }
        writeln!(f, "{numbers}")?;
        self.write_rows(f, &canvas, margin, |row| (row % 2 == 1).then_some(low[1] + row / 2))?;
        writeln!(f, "{numbers}")
    }

    /// Writes the lines from the top, each between its `number`. Blank ones without a number are left out.
    fn write_rows(
        &self,
        f: &mut fmt::Formatter<'_>,
        canvas: &Canvas,
        margin: usize,
        number: impl Fn(i32) -> Option<i32>,
    ) -> fmt::Result {
        for (row, line) in canvas.lines.iter().enumerate().rev() {
            let number = number(row as i32).map(|number| number.to_string());
            let end = line.iter().rposition(|&(glyph, _)| glyph != ' ').map_or(0, |last| last + 1);
            if number.is_none() && end == 0 {
                continue;
            }
            write!(f, "{:>margin$} ", number.as_deref().unwrap_or_default())?;
            for run in line[..if number.is_some() { line.len() } else { end }].chunk_by(|a, b| a.1 == b.1) {
                self.paint(f, run[0].1, run.iter().map(|&(glyph, _)| glyph).collect::<String>())?;
            }
            number.iter().try_for_each(|number| write!(f, " {number}"))?;
            writeln!(f)?;
        }
        Ok(())
    }

    /// Draws the vertices, each in its `cell`, and the edges between them.
    fn draw(&self, canvas: &mut Canvas, grid: Grid, cell: impl Fn(u32) -> Point) {
        let board = self.position.board();
        let (dot, style) =
            if grid == Grid::Square { ("●", STYLES[Side::Maker]) } else { ("•", Style::new()) };
        // The corner vertices of `tri` lie outside the grid, and have no edges.
        for &vertex in board.graph().ends.as_flattened() {
            canvas.put(cell(vertex), dot, style);
        }
        let has_edges = |&vertex: &u32| !board.adjacency().at(vertex).is_empty();
        for vertex in board.goal().flatten().copied().filter(has_edges) {
            canvas.put(cell(vertex), "■", STYLES[Side::Maker]);
        }
        for item in board.items() {
            self.draw_edge(canvas, grid, item, board.graph().ends[item.index()].map(&cell));
        }
    }

    fn draw_edge(&self, canvas: &mut Canvas, grid: Grid, item: Item, [from, to]: [Point; 2]) {
        let step = minus(to, from).map(|twice| twice / 2);
        // How the edge looks when free, Maker's and Breaker's. On a square grid he draws across it.
        let glyphs = match (grid, step) {
            (Grid::Square, [_, 0]) => ["·", "═══", "│"],
            (Grid::Square, _) => ["·", "║", "───"],
            (_, [2, 0]) => ["───┄───", "═══════", "x"],
            (_, [_, 0]) => ["───", "═══", "x"],
            (_, [0, _]) => ["│", "║", "x"],
            (_, [1, _]) => ["/", "//", "x"],
            _ => ["\\", "\\\\", "x"],
        };
        let middle = minus(to, step);
        canvas.put(middle, self.glyph(item, glyphs), self.style(item));
        if self.position.blues(item) > 1 {
            canvas.put(middle, "2", self.style(item));
        }
    }
}

/// The columns' names. Those of several letters read downward.
fn write_letters(f: &mut fmt::Formatter<'_>, margin: usize, columns: u32) -> fmt::Result {
    let height = Letters(columns).to_string().len();
    let names: Vec<String> =
        (1..=columns).map(|column| format!("{:>height$}", Letters(column).to_string())).collect();
    (0..height).try_for_each(|line| {
        let letters: Vec<&str> = names.iter().map(|name| &name[line..=line]).collect();
        writeln!(f, "{:indent$}{}", "", letters.join(" "), indent = margin + 1 + Canvas::offset(1))
    })
}
