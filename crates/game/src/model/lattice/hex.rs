//! The Hex board: a rhombus of cells, numbered row by row from the top, and then its two terminals.

use std::fmt;

use super::Cell;
use crate::base::{Graph, Result, bail};

/// Columns have one letter, as SGF requires.
const LONGEST_SIDE: u64 = 26;
/// Black's terminals, which touch the first row and the last.
const TERMINAL_IDS: [&str; 2] = ["north", "south"];

/// The size of a Hex board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hex {
    pub width: u32,
    pub height: u32,
}

impl Hex {
    pub fn new(width: u64, height: u64) -> Result<Hex> {
        if ![width, height].iter().all(|side| (1..=LONGEST_SIDE).contains(side)) {
            bail!("a Hex board has 1 to {LONGEST_SIDE} columns and rows");
        }
        Ok(Hex { width: width as u32, height: height as u32 })
    }

    pub fn terminals(self) -> [Vec<u32>; 2] {
        [0, 1].map(|side| vec![self.width * self.height + side])
    }

    pub fn edge_count(self) -> u64 {
        let (width, height) = (u64::from(self.width), u64::from(self.height));
        (width - 1) * height + (2 * width - 1) * (height - 1) + 2 * width
    }

    pub fn graph(self) -> Graph {
        let (cells, mut ends) = (self.width * self.height, Vec::new());
        for (vertex, Cell { row, column }) in
            (0..cells).filter_map(|vertex| Some((vertex, self.cell(vertex)?)))
        {
            let later = [(row, column + 1), (row + 1, column - 1), (row + 1, column)];
            let neighbours =
                later.into_iter().filter_map(|(row, column)| self.vertex_at(Cell { row, column }));
            let terminals = [(row == 1).then_some(cells), (row == self.height).then_some(cells + 1)];
            ends.extend(neighbours.chain(terminals.into_iter().flatten()).map(|other| [vertex, other]));
        }
        Graph { vertex_count: cells as usize + 2, ends }
    }

    /// The same cells, with the terminals at the first column and the last.
    pub fn white_graph(self) -> Graph {
        let (cells, mut graph) = (self.width * self.height, self.graph());
        graph.ends.retain(|ends| ends.iter().all(|&end| end < cells));
        for first in (0..self.height).map(|row| row * self.width) {
            graph.ends.extend([[first, cells], [first + self.width - 1, cells + 1]]);
        }
        graph
    }

    /// The cell of a vertex other than the terminals.
    pub fn cell(self, vertex: u32) -> Option<Cell> {
        let cell = Cell { row: vertex / self.width + 1, column: vertex % self.width + 1 };
        (cell.row <= self.height).then_some(cell)
    }

    pub fn vertex_at(self, Cell { row, column }: Cell) -> Option<u32> {
        let is_inside = (1..=self.height).contains(&row) && (1..=self.width).contains(&column);
        is_inside.then(|| (row - 1) * self.width + column - 1)
    }

    /// The cell with row and column exchanged, on a board with equal sides.
    pub fn mirror(self, vertex: u32) -> u32 {
        vertex % self.width * self.width + vertex / self.width
    }

    pub fn id(self, vertex: u32) -> String {
        self.cell(vertex).map_or_else(|| TERMINAL_IDS[self.side(vertex)].into(), |cell| cell.to_string())
    }

    pub fn vertex_with_id(self, id: &str) -> Option<u32> {
        match TERMINAL_IDS.iter().position(|&terminal| terminal == id) {
            Some(side) => Some(self.terminals()[side][0]),
            None => self.vertex_at(Cell::parse(id)?),
        }
    }

    /// A vertex's place in the plane, with neighbouring cells 1 apart and row 1 on top.
    pub fn place(self, vertex: u32) -> [f64; 2] {
        let [column, row] = match self.cell(vertex) {
            Some(cell) => [cell.column, cell.row].map(f64::from),
            None => {
                [f64::from(self.width + 1) / 2.0, [-0.5, f64::from(self.height) + 1.5][self.side(vertex)]]
            }
        };
        [column + row / 2.0, -row * 3f64.sqrt() / 2.0]
    }

    fn side(self, terminal: u32) -> usize {
        (terminal - self.width * self.height) as usize
    }
}

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "hex:{}", self.width)?;
        if self.height == self.width { Ok(()) } else { write!(f, "x{}", self.height) }
    }
}
