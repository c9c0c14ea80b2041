//! The cells of a lattice with a rim around them, two characters to a cell.

use anstyle::Style;

use crate::model::Point;

pub struct Canvas {
    /// Line 0 is the lowest.
    pub lines: Vec<Vec<(char, Style)>>,
}

impl Canvas {
    /// Columns and rows are numbered from 1.
    pub fn new(columns: u32, rows: u32) -> Canvas {
        let blank = vec![(' ', Style::new()); Canvas::offset(columns as i32 + 2) + 1];
        Canvas { lines: vec![blank; rows as usize + 2] }
    }

    /// The rim is two cells wide, for the ends of a long edge in the first or last column.
    pub fn offset(column: i32) -> usize {
        2 * (column + 1) as usize
    }

    /// Centres the glyphs on a cell.
    pub fn put(&mut self, [column, row]: Point, glyphs: &str, style: Style) {
        let start = Canvas::offset(column) - (glyphs.chars().count() - 1) / 2;
        for (place, glyph) in self.lines[row as usize][start..].iter_mut().zip(glyphs.chars()) {
            *place = (glyph, style);
        }
    }
}
