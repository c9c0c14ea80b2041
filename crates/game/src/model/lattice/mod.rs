//! The named boards, in integer geometry.

mod cell;
mod hex;
mod layout;

use std::fmt;
use std::str::FromStr;

pub(crate) use cell::{Cell, Letters};
pub(crate) use hex::Hex;
pub(crate) use layout::{Layout, place};

use crate::base::{Error, Result, check_size, quote};

/// A kind of lattice board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Square,
    Tri,
    TriTips,
    Honeycomb,
}

/// A named board. `bridgit:N` is `square:(N+1)xN`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lattice {
    pub family: Family,
    pub m: u32,
    pub n: u32,
}

const BRIDGIT: &str = "bridgit";
const HEX: &str = "hex";

impl Family {
    const ALL: [Family; 4] = [Family::Square, Family::Tri, Family::TriTips, Family::Honeycomb];

    pub fn name(self) -> &'static str {
        match self {
            Family::Square => "square",
            Family::Tri => "tri",
            Family::TriTips => "tri-tips",
            Family::Honeycomb => "honeycomb",
        }
    }

    fn named(name: &str) -> Option<Family> {
        Family::ALL.into_iter().find(|family| family.name() == name)
    }

    /// The least M at which the two sides' terminals are distinct.
    fn least_m(self) -> u64 {
        match self {
            Family::Square | Family::TriTips => 2,
            Family::Tri | Family::Honeycomb => 3,
        }
    }

    pub fn edge_count(self, m: u64, n: u64) -> u64 {
        match self {
            Family::Square => n * (m - 1) + (n - 1) * (m - 2),
            Family::Tri | Family::Honeycomb => n * (m - 1) - n / 2 + (n - 1) * (2 * m - 4),
            Family::TriTips => n * (m - 1) - n / 2 + (n - 1) * (2 * m - 2),
        }
    }
}

impl Lattice {
    /// Checks the size, so that a `Lattice` can always be built.
    pub fn new(family: Family, m: u64, n: u64) -> Result<Lattice> {
        if m < family.least_m() || n < 1 {
            return Err(Error::new(format!(
                "{}:MxN needs M ≥ {} and N ≥ 1",
                family.name(),
                family.least_m()
            )));
        }
        // Each side alone is checked first, so that the products cannot overflow.
        check_size(0, m.max(n) - 1)?;
        check_size(0, family.edge_count(m, n))?;
        Ok(Lattice { family, m: m as u32, n: n as u32 })
    }

    /// N, if this is `bridgit:N`.
    pub fn bridgit_size(self) -> Option<u32> {
        (self.family == Family::Square && self.m == self.n + 1).then_some(self.n)
    }
}

/// A size in digits. One too large to hold is too large for a board as well.
fn size(digits: &str) -> Option<u64> {
    let is_number = !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(u64::MAX))
}

/// What a board's name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Named {
    Lattice(Lattice),
    Hex(Hex),
}

impl Named {
    /// How many edges the board will have, once it is built.
    pub fn edge_count(self) -> u64 {
        match self {
            Named::Lattice(Lattice { family, m, n }) => family.edge_count(m.into(), n.into()),
            Named::Hex(hex) => hex.edge_count(),
        }
    }

    /// Whether `text` starts with the name of a family, however wrong the rest may be.
    pub fn is_meant_by(text: &str) -> bool {
        let family = text.split(':').next().unwrap_or_default().to_ascii_lowercase();
        [BRIDGIT, HEX].contains(&family.as_str()) || Family::named(&family).is_some()
    }
}

impl FromStr for Named {
    type Err = Error;

    fn from_str(text: &str) -> Result<Named> {
        let lower = text.to_lowercase();
        let (name, sizes) = lower.split_once(':').unwrap_or((&lower, ""));
        let (one, two) = (size(sizes), sizes.split_once(['x', '×']).and_then(|(m, n)| size(m).zip(size(n))));
        let named = match (name, Family::named(name)) {
            (BRIDGIT, _) => match one {
                Some(n @ 1..) => Lattice::new(Family::Square, n.saturating_add(1), n).map(Named::Lattice),
                _ => Err(Error::new("write bridgit:N with N ≥ 1, such as bridgit:5")),
            },
            (HEX, _) => match two.or(one.zip(one)) {
                Some((width, height)) => Hex::new(width, height).map(Named::Hex),
                None => Err(Error::new("write hex:N or hex:WxH, such as hex:7")),
            },
            (_, Some(family)) => match two {
                Some((m, n)) => Lattice::new(family, m, n).map(Named::Lattice),
                None => Err(Error::new(format!("write {name}:MxN, such as {name}:5x4"))),
            },
            (_, None) => {
                let families = Family::ALL.map(|family| format!("{}:MxN", family.name()));
                Err(Error::new(format!("the named boards are bridgit:N, {}, hex:N", families.join(", "))))
            }
        };
        named.map_err(|error| error.within(&format!("board {}", quote(text))))
    }
}

impl fmt::Display for Lattice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.bridgit_size() {
            Some(n) => write!(f, "{BRIDGIT}:{n}"),
            None => write!(f, "{}:{}x{}", self.family.name(), self.m, self.n),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_layout_has_the_predicted_edges_in_cell_order() {
        for family in Family::ALL {
            for (m, n) in (family.least_m()..8).flat_map(|m| (1..8).map(move |n| (m, n))) {
                let lattice = Lattice::new(family, m, n).unwrap();
                let (layout, graph) = Layout::new(lattice);
                assert_eq!(graph.ends.len() as u64, family.edge_count(m, n), "{lattice}");
                let cells: Vec<_> = graph.ends.iter().map(|&ends| layout.cell(ends)).collect();
                assert!(cells.is_sorted_by(|a, b| a < b), "{lattice}");
                assert!(cells.iter().all(|cell| cell.row >= 1 && cell.column >= 1), "{lattice}");
                assert_eq!(lattice.to_string().parse(), Ok(Named::Lattice(lattice)));
            }
        }
    }

    #[test]
    fn a_hex_board_has_the_predicted_edges() {
        for (width, height) in (1..6).flat_map(|width| (1..6).map(move |height| (width, height))) {
            let hex = Hex::new(width, height).unwrap();
            assert_eq!(hex.graph().ends.len() as u64, hex.edge_count(), "{hex}");
        }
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
            let error = name.parse::<Named>().unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
