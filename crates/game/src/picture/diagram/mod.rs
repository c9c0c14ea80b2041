//! A position as text for a terminal: a lattice as a board with coordinates, any other graph as a list.

mod canvas;
mod lattice;

use std::fmt;

use anstyle::{AnsiColor, Style};

use crate::base::printable;
use crate::model::{BySide, Cell, Claim, Hex, Item, Letters, Move, Position, Side, Vertex};

/// A position that displays as lines of text. It reads without colour too.
#[derive(Clone, Copy, Debug)]
pub struct Diagram<'a> {
    position: &'a Position,
    is_coloured: bool,
    marked: Option<Item>,
}

/// How many coordinates of an infinite board fit a terminal, each way.
const VIEW: [i32; 2] = [16, 10];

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

    /// Makes a claimed item stand out, such as the last move, if colour is on. Of an infinite board, the part
    /// around it is shown.
    pub fn with_marked(self, marked: Option<Move>) -> Self {
        Diagram { marked: marked.and_then(Move::item), ..self }
    }

    /// Whether it is small enough to show after each move.
    pub fn is_brief(&self) -> bool {
        let board = self.position.board();
        board.items().count()
            <= if board.is_lattice() || board.plane().is_some() && board.claim() == Claim::Edges {
                2000
            } else {
                60
            }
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
            for item in (1..=hex.width).filter_map(|column| hex.vertex_at(Cell { row, column })).map(Item::at)
            {
                f.write_str(" ")?;
                self.paint(f, self.style(item), self.glyph(item, ["·", "●", "○"]))?;
            }
            self.paint(f, STYLES[Side::Breaker], format_args!(" {row}"))?;
            writeln!(f)?;
        }
        write_letters(f, hex.height as usize + 3)
    }
}

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = self.position.board();
        if let Some(view) = self.position.view(self.marked, VIEW) {
            let marked = self.marked.and_then(|edge| view.board().counterpart(board, edge));
            return Diagram { position: &view, marked, ..*self }.fmt(f);
        }
        match (board.claim(), board.layout(), board.hex_shape()) {
            (Claim::Edges, Some(layout), _) => self.write_lattice(f, layout),
            (Claim::Edges, None, _) => match board.patch() {
                Some(patch) => self.write_patch(f, patch),
                None => self.write_edges(f),
            },
            (Claim::Vertices, _, Some(hex)) => self.write_hex(f, hex),
            (Claim::Vertices, _, None) => self.write_vertices(f),
        }
    }
}
