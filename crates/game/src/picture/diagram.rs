//! A position as text for a terminal: a lattice as a board with coordinates, any other graph as a list.

use std::fmt;

use anstyle::{AnsiColor, Style};

use crate::base::printable;
use crate::model::{
    BySide, Cell, Claim, Grid, Hex, Item, Layout, Letters, Move, Position, Side, Vertex, minus,
};

/// A position that displays as lines of text. It reads without colour too.
#[derive(Clone, Copy, Debug)]
pub struct Diagram<'a> {
    position: &'a Position,
    is_coloured: bool,
    marked: Option<Item>,
}

/// Each side's colour.
const STYLES: BySide<Style> = BySide([AnsiColor::BrightBlue.on_default(), AnsiColor::BrightRed.on_default()]);

impl<'a> Diagram<'a> {
    /// A diagram in plain text.
    pub fn new(position: &'a Position) -> Self {
        Diagram { position, is_coloured: false, marked: None }
    }

    /// Shows Maker in blue and Breaker in red, by ANSI escapes.
    pub fn with_colour(self, is_coloured: bool) -> Self {
        Diagram { is_coloured, ..self }
    }

    /// Makes a claimed item stand out, such as the last move, if colour is on.
    pub fn with_marked(self, marked: Option<Move>) -> Self {
        Diagram { marked: marked.and_then(Move::item), ..self }
    }

    /// Whether it is small enough to show after each move.
    pub fn is_brief(&self) -> bool {
        let board = self.position.board();
        board.items().count() <= if board.is_lattice() { 2000 } else { 60 }
    }

    fn style(&self, item: Item) -> Style {
        let Some(side) = self.position.owner(item) else { return Style::new().dimmed() };
        if self.marked == Some(item) { STYLES[side].invert() } else { STYLES[side] }
    }

    /// The owner's glyph for an item, or else the first.
    fn glyph<'g>(&self, item: Item, [free, maker, breaker]: [&'g str; 3]) -> &'g str {
        self.position.owner(item).map_or(free, |side| BySide([maker, breaker])[side])
    }

    fn paint(&self, f: &mut fmt::Formatter<'_>, style: Style, text: impl fmt::Display) -> fmt::Result {
        if self.is_coloured { write!(f, "{style}{text}{style:#}") } else { write!(f, "{text}") }
    }

    /// One line for each item: its name, what `describe` says of it, and its owner.
    fn write_list(&self, f: &mut fmt::Formatter<'_>, describe: impl Fn(Item) -> String) -> fmt::Result {
        let board = self.position.board();
        let name = |item| printable(&board.item_name(item).to_string()).into_owned();
        let width = board.items().map(|item| name(item).chars().count()).max().unwrap_or(0);
        for item in board.items() {
            let line = format!("  {:width$}  {}", name(item), printable(&describe(item)));
            match self.position.owner(item) {
                None => f.write_str(&line)?,
                Some(side) => self.paint(f, self.style(item), format_args!("{line}  ({side})"))?,
            }
            writeln!(f)?;
        }
        Ok(())
    }

    fn write_edges(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = self.position.board();
        self.write_list(f, |item| {
            let [u, v] = board.ends(item).map(|end| board.vertex_name(end));
            format!("{u} {} {v}", self.glyph(item, ["--", "==", "xx"]))
        })
    }

    fn write_vertices(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = self.position.board();
        self.write_list(f, |item| {
            let neighbours: Vec<_> =
                board.adjacency().at(item.0).iter().map(|arc| board.vertex_name(Vertex(arc.to))).collect();
            format!("{} -- {}", board.vertex_name(Vertex(item.0)), neighbours.join(", "))
        })
    }

    /// The slanted board. The letters lie along Maker's two sides, and the numbers along Breaker's.
    fn write_hex(&self, f: &mut fmt::Formatter<'_>, hex: Hex) -> fmt::Result {
        let letters: Vec<String> = (1..=hex.width).map(|column| Letters(column).to_string()).collect();
        let write_letters = |f: &mut fmt::Formatter<'_>, indent: usize| {
            write!(f, "{:indent$}", "")?;
            self.paint(f, STYLES[Side::Maker], letters.join(" "))?;
            writeln!(f)
        };
        write_letters(f, 2)?;
        for row in 1..=hex.height {
            self.paint(f, STYLES[Side::Breaker], format_args!("{row:>width$}", width = row as usize + 1))?;
            for item in (1..=hex.width).filter_map(|column| hex.vertex_at(Cell { row, column })).map(Item) {
                f.write_str(" ")?;
                self.paint(f, self.style(item), self.glyph(item, ["·", "●", "○"]))?;
            }
            self.paint(f, STYLES[Side::Breaker], format_args!(" {row}"))?;
            writeln!(f)?;
        }
        write_letters(f, hex.height as usize + 3)
    }

    fn write_lattice(&self, f: &mut fmt::Formatter<'_>, layout: &Layout) -> fmt::Result {
        let board = self.position.board();
        let cells = board.graph().ends.iter().map(|&ends| layout.cell(ends));
        let [columns, rows] =
            cells.fold([0, 0], |[columns, rows], cell| [columns.max(cell.column), rows.max(cell.row)]);
        let mut canvas = Canvas::new(columns, rows);
        self.draw_vertices(&mut canvas, layout);
        board.items().for_each(|item| self.draw_edge(&mut canvas, layout, item));

        let margin = rows.to_string().len();
        write_letters(f, margin, columns)?;
        for (row, line) in canvas.lines.iter().enumerate().rev() {
            let is_numbered = (1..=rows as usize).contains(&row);
            let end = line.iter().rposition(|&(glyph, _)| glyph != ' ').map_or(0, |last| last + 1);
            if !is_numbered && end == 0 {
                continue;
            }
            let number = if is_numbered { row.to_string() } else { String::new() };
            write!(f, "{number:>margin$} ")?;
            for run in line[..if is_numbered { line.len() } else { end }].chunk_by(|a, b| a.1 == b.1) {
                self.paint(f, run[0].1, run.iter().map(|&(glyph, _)| glyph).collect::<String>())?;
            }
            writeln!(f, "{}{number}", if is_numbered { " " } else { "" })?;
        }
        write_letters(f, margin, columns)
    }

    fn draw_vertices(&self, canvas: &mut Canvas, layout: &Layout) {
        let board = self.position.board();
        let is_square = layout.grid == Grid::Square;
        let (dot, style) = if is_square { ("●", STYLES[Side::Maker]) } else { ("•", Style::new()) };
        // The corner vertices of `tri` lie outside the grid, and have no edges.
        for &vertex in board.graph().ends.as_flattened() {
            canvas.put(layout.middle([vertex; 2]), dot, style);
        }
        let has_edges = |&vertex: &u32| !board.adjacency().at(vertex).is_empty();
        for vertex in board.terminals().iter().flatten().copied().filter(has_edges) {
            canvas.put(layout.middle([vertex; 2]), "■", STYLES[Side::Maker]);
        }
        if is_square {
            // Breaker's own grid of dots, one in each face.
            let (m, n) = (layout.lattice.m as i32, layout.lattice.n as i32);
            for (x, y) in (1..m).flat_map(|x| (0..=n).map(move |y| (x, y))) {
                let is_terminal = (y == 0 || y == n) && board.lattice().is_some();
                canvas.put([2 * x - 1, 2 * y], if is_terminal { "□" } else { "○" }, STYLES[Side::Breaker]);
            }
        }
    }

    fn draw_edge(&self, canvas: &mut Canvas, layout: &Layout, item: Item) {
        let ends = self.position.board().graph().ends[item.index()];
        let [from, to] = ends.map(|end| layout.points[end as usize]);
        // How the edge looks when free, Maker's and Breaker's. On a square grid he draws across it.
        let glyphs = match (layout.grid, minus(to, from)) {
            (Grid::Square, [_, 0]) => ["·", "═══", "│"],
            (Grid::Square, _) => ["·", "║", "───"],
            (_, [2, 0]) => ["───┄───", "═══════", "x"],
            (_, [_, 0]) => ["───", "═══", "x"],
            (_, [0, _]) => ["│", "║", "x"],
            (_, [1, _]) => ["/", "//", "x"],
            _ => ["\\", "\\\\", "x"],
        };
        canvas.put(layout.middle(ends), self.glyph(item, glyphs), self.style(item));
    }
}

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = self.position.board();
        match (board.claim(), board.layout(), board.hex_shape()) {
            (Claim::Edges, Some(layout), _) => self.write_lattice(f, layout),
            (Claim::Edges, None, _) => self.write_edges(f),
            (Claim::Vertices, _, Some(hex)) => self.write_hex(f, hex),
            (Claim::Vertices, _, None) => self.write_vertices(f),
        }
    }
}

/// The cells of a lattice with a rim around them, two characters to a cell. Line 0 is the lowest.
struct Canvas {
    lines: Vec<Vec<(char, Style)>>,
}

impl Canvas {
    fn new(columns: u32, rows: u32) -> Canvas {
        let blank = vec![(' ', Style::new()); Canvas::offset(columns as i32 + 2) + 1];
        Canvas { lines: vec![blank; rows as usize + 2] }
    }

    /// The rim is two cells wide, for the ends of a long edge in the first or last column.
    fn offset(column: i32) -> usize {
        2 * (column + 1) as usize
    }

    /// Centres the glyphs on a cell.
    fn put(&mut self, [column, row]: [i32; 2], glyphs: &str, style: Style) {
        let start = Canvas::offset(column) - (glyphs.chars().count() - 1) / 2;
        for (place, glyph) in self.lines[row as usize][start..].iter_mut().zip(glyphs.chars()) {
            *place = (glyph, style);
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
