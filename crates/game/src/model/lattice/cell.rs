//! Chess-like coordinates, which name the items of a lattice.

use std::fmt;

/// A column and a row, both from 1, written `a1`, `z9`, `aa10`. Cells sort row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cell {
    pub row: u32,
    pub column: u32,
}

impl Cell {
    /// Reads a cell's name, in either case.
    pub fn parse(name: &str) -> Option<Cell> {
        let (letters, digits) = name.split_at(name.find(|c: char| !c.is_ascii_alphabetic())?);
        if letters.is_empty() || !digits.starts_with(|c| matches!(c, '1'..='9')) {
            return None;
        }
        let column = letters.bytes().try_fold(0u32, |column, letter| {
            column.checked_mul(26)?.checked_add((letter.to_ascii_lowercase() - b'a' + 1).into())
        })?;
        Some(Cell { row: digits.parse().ok()?, column })
    }
}

/// A column's letters, as in a spreadsheet.
pub(crate) struct Letters(pub u32);

impl fmt::Display for Letters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(rest) = self.0.checked_sub(1) else { return Ok(()) };
        Letters(rest / 26).fmt(f)?;
        fmt::Write::write_char(f, char::from(b'a' + (rest % 26) as u8))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", Letters(self.column), self.row)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_read_back() {
        for (column, name) in [(1, "a3"), (26, "z3"), (27, "aa3"), (702, "zz3"), (703, "aaa3")] {
            let cell = Cell { row: 3, column };
            assert_eq!(cell.to_string(), name);
            assert_eq!(Cell::parse(&name.to_uppercase()), Some(cell));
        }
        for name in ["", "a", "3", "a0", "a03", "a+3", "a3b", "é3", "zzzzzzzzzz1", "a99999999999"] {
            assert_eq!(Cell::parse(name), None, "{name}");
        }
    }
}
