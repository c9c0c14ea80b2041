//! The names of boards, such as `tri:7x4`.

use std::fmt;
use std::str::FromStr;

use super::boxes::BoxBoard;
use crate::base::{Error, Result, error, quote};
use crate::model::lattice::{Ball, Family, Grid, Hex, Infinite, LatticeBoard};

/// The name of a board: `bridgit:N` or `gale:N`, `square:MxN`, `tri:MxN`, `tri-tips:MxN`, `honeycomb:MxN`, `hex:N`,
/// `hex:WxH`, `box:NxK`, a ball such as `tri-ball:R`, or an infinite one such as `percolation:tri` or `tri:infxN`.
/// It knows the board's size before that is built.
///
/// ```
/// use shannon_game::BoardName;
///
/// let name: BoardName = "gale:1000".parse()?;
/// assert_eq!((name.to_string(), name.edge_count()), ("bridgit:1000".into(), 1_998_001));
/// # Ok::<(), shannon_game::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardName(pub(crate) NamedBoard);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NamedBoard {
    Lattice(LatticeBoard),
    Hex(Hex),
    Boxes(BoxBoard),
    Ball(Ball),
    Infinite(Infinite),
}

impl BoardName {
    /// Whether `text` is meant as a name, rightly spelt or not, and so is unlikely to be the name of a file.
    pub fn is_meant_by(text: &str) -> bool {
        let (family, size) = text.split_once(':').unwrap_or((text, ""));
        let family = family.to_ascii_lowercase();
        let has_size = size.starts_with(|c: char| c.is_ascii_digit()) && !size.contains('.');
        let is_known = matches!(&*family, "bridgit" | "gale" | "hex" | "box" | "percolation");
        has_size || is_known || Family::named(&family).is_some() || ball_grid(&family).is_some()
    }

    /// How many edges the board lists, which is none if it is infinite.
    pub fn edge_count(self) -> usize {
        match self.0 {
            NamedBoard::Lattice(LatticeBoard { family, m, n }) => {
                family.edge_count(m.into(), n.into()) as usize
            }
            NamedBoard::Hex(hex) => hex.edge_count() as usize,
            NamedBoard::Boxes(boxes) => (boxes.count * boxes.size) as usize,
            NamedBoard::Ball(ball) => ball.edge_count() as usize,
            NamedBoard::Infinite(_) => 0,
        }
    }

    /// Whether it names a board of Hex.
    pub fn is_hex(self) -> bool {
        self.hex_size().is_some()
    }

    /// The width and the height, if it names a board of Hex.
    pub fn hex_size(self) -> Option<[u32; 2]> {
        if let NamedBoard::Hex(hex) = self.0 { Some([hex.width, hex.height]) } else { None }
    }

    /// Whether it names a finite piece of a lattice that Maker crosses from left to right.
    pub fn is_lattice(self) -> bool {
        matches!(self.0, NamedBoard::Lattice(_))
    }
}

fn grid(name: &str) -> Option<Grid> {
    Grid::ALL.into_iter().find(|grid| [grid.short_name(), grid.name()].contains(&name))
}

fn ball_grid(family: &str) -> Option<Grid> {
    grid(family.strip_suffix("-ball")?)
}

/// The finite size of `infxN` or `Mxinf`, and whether the first is the infinite one.
fn strip_size(sizes: &str) -> Option<(u64, bool)> {
    match sizes.split_once(['x', '×'])? {
        ("inf" | "∞", n) => Some((size(n)?, true)),
        (m, "inf" | "∞") => Some((size(m)?, false)),
        _ => None,
    }
}

/// A size in digits. One too large to hold is too large for a board as well.
fn size(digits: &str) -> Option<u64> {
    let is_number = !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(u64::MAX))
}

impl FromStr for BoardName {
    type Err = Error;

    fn from_str(text: &str) -> Result<BoardName> {
        let lower = text.to_lowercase();
        let (name, sizes) = lower.split_once(':').unwrap_or((&lower, ""));
        let (one, two) = (size(sizes), sizes.split_once(['x', '×']).and_then(|(m, n)| size(m).zip(size(n))));
        let shape = match (name, Family::named(name)) {
            ("bridgit" | "gale", _) => match one {
                Some(n @ 1..) => {
                    LatticeBoard::new(Family::Square, n.saturating_add(1), n).map(NamedBoard::Lattice)
                }
                _ => Err(error!("write {name}:N with N ≥ 1, such as {name}:5")),
            },
            ("hex", _) => match two.or(one.zip(one)) {
                Some((width, height)) => Hex::new(width, height).map(NamedBoard::Hex),
                None => Err(error!("write hex:N or hex:WxH, such as hex:7")),
            },
            ("box", _) => match two {
                Some((count, size)) => BoxBoard::new(count, size).map(NamedBoard::Boxes),
                None => Err(error!("write box:NxK, such as box:5x3")),
            },
            ("percolation", _) => grid(sizes)
                .map(|grid| NamedBoard::Infinite(Infinite::Percolation(grid)))
                .ok_or_else(|| error!("write percolation:square, percolation:tri or percolation:honeycomb")),
            (_, Some(family)) => match (two, strip_size(sizes)) {
                (Some((m, n)), _) => LatticeBoard::new(family, m, n).map(NamedBoard::Lattice),
                (_, Some((size, is_wide))) => {
                    Infinite::new_strip(family, size, is_wide).map(NamedBoard::Infinite)
                }
                _ => Err(error!("write {name}:MxN, such as {name}:5x4; one of the two may be inf")),
            },
            (_, None) => match (ball_grid(name), one) {
                (Some(grid), Some(radius)) => Ball::new(grid, radius).map(NamedBoard::Ball),
                (Some(_), None) => Err(error!("write {name}:R, such as {name}:3")),
                (None, _) => {
                    let families = Family::ALL.map(|family| format!("{}:MxN", family.name())).join(", ");
                    let others = "hex:N, box:NxK, LATTICE-ball:R, percolation:LATTICE";
                    Err(error!("the named boards are bridgit:N, gale:N, {families}, {others}"))
                }
            },
        };
        shape.map(BoardName).map_err(|error| error.within(&format!("board {}", quote(text))))
    }
}

impl fmt::Display for BoardName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            NamedBoard::Lattice(lattice) => lattice.fmt(f),
            NamedBoard::Hex(hex) => hex.fmt(f),
            NamedBoard::Boxes(boxes) => boxes.fmt(f),
            NamedBoard::Ball(ball) => ball.fmt(f),
            NamedBoard::Infinite(infinite) => infinite.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_read_back() {
        for name in
            ["bridgit:3", "square:5x3", "tri:4x2", "tri-tips:2x1", "honeycomb:3x3", "hex:4", "hex:2x3"]
                .into_iter()
                .chain(["box:3x2", "tri-ball:2", "percolation:honeycomb", "tri:infx3", "square:4xinf"])
        {
            assert_eq!(name.parse::<BoardName>().unwrap().to_string(), name);
        }
        assert_eq!("Gale:3".parse::<BoardName>(), "square:4x3".parse());
    }

    #[test]
    fn a_misspelt_name_is_not_taken_for_a_file() {
        assert!(["gale", "HEX:x", "cube:3", "tri:4.5"].into_iter().all(BoardName::is_meant_by));
        assert!(!["roads.csv", "run:3.gml", "C:/hex"].into_iter().any(BoardName::is_meant_by));
    }

    #[test]
    fn bad_names_say_what_is_wrong() {
        for (name, cause) in [
            ("bridgit:0", "N ≥ 1"),
            ("bridgit", "bridgit:5"),
            ("tri:2x4", "M ≥ 3"),
            ("square:4", "square:MxN"),
            ("square:4x-1", "square:MxN"),
            ("hex:27", "1 to 26"),
            ("box:0x3", "N ≥ 1"),
            ("box:9999999x9999999999999", "too many edges"),
            ("square-ball:0", "R ≥ 1"),
            ("tri-ball:2000", "too many edges"),
            ("percolation", "percolation:tri"),
            ("tri:infxinf", "tri:MxN"),
            ("tri:2xinf", "M ≥ 3"),
            ("tri-tips:infx3", "no infinite form"),
            ("tri:infx1000001", "too wide"),
            ("hex:3x", "hex:WxH"),
            ("cube:3", "honeycomb:MxN"),
            ("bridgit:999999999", "too many edges"),
            ("tri:99999999999999999999999x99999999999", "too many edges"),
        ] {
            let error = name.parse::<BoardName>().unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
