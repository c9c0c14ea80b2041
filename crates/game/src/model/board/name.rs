//! The names of boards, such as `tri:7x4`.

use std::fmt;
use std::str::FromStr;

use crate::base::{Error, Result, error, quote};
use crate::model::lattice::{Family, Hex, LatticeBoard};

/// The name of a board: `bridgit:N` or `gale:N`, `square:MxN`, `tri:MxN`, `tri-tips:MxN`, `honeycomb:MxN`, `hex:N`
/// or `hex:WxH`. It knows the board's size before that is built.
///
/// ```
/// use shannon_game::BoardName;
///
/// let name: BoardName = "gale:1000".parse()?;
/// assert_eq!((name.to_string(), name.edge_count()), ("bridgit:1000".into(), 1_998_001));
/// # Ok::<(), shannon_game::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardName(pub(super) NamedBoard);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NamedBoard {
    Lattice(LatticeBoard),
    Hex(Hex),
}

impl BoardName {
    /// Whether `text` is meant as a name, rightly spelt or not, and so is unlikely to be the name of a file.
    pub fn is_meant_by(text: &str) -> bool {
        let (family, size) = text.split_once(':').unwrap_or((text, ""));
        let family = family.to_ascii_lowercase();
        let has_size = size.starts_with(|c: char| c.is_ascii_digit()) && !size.contains('.');
        has_size || matches!(&*family, "bridgit" | "gale" | "hex") || Family::named(&family).is_some()
    }

    /// How many edges the board has.
    pub fn edge_count(self) -> usize {
        match self.0 {
            NamedBoard::Lattice(LatticeBoard { family, m, n }) => {
                family.edge_count(m.into(), n.into()) as usize
            }
            NamedBoard::Hex(hex) => hex.edge_count() as usize,
        }
    }

    /// Whether it names a board of Hex.
    pub fn is_hex(self) -> bool {
        matches!(self.0, NamedBoard::Hex(_))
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
            (_, Some(family)) => match two {
                Some((m, n)) => LatticeBoard::new(family, m, n).map(NamedBoard::Lattice),
                None => Err(error!("write {name}:MxN, such as {name}:5x4")),
            },
            (_, None) => {
                let families = Family::ALL.map(|family| format!("{}:MxN", family.name())).join(", ");
                Err(error!("the named boards are bridgit:N, gale:N, {families}, hex:N"))
            }
        };
        shape.map(BoardName).map_err(|error| error.within(&format!("board {}", quote(text))))
    }
}

impl fmt::Display for BoardName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            NamedBoard::Lattice(lattice) => lattice.fmt(f),
            NamedBoard::Hex(hex) => hex.fmt(f),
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
