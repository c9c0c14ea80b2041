//! The two sides, and a value for each.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::base::{Error, Result, error, quote};

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// Claims items to join the terminals. Also called Short, Blue or Black.
    Maker,
    /// Claims items to separate the terminals. Also called Cut, Red or White.
    Breaker,
}

impl Side {
    /// Maker, then Breaker.
    pub const BOTH: [Side; 2] = [Side::Maker, Side::Breaker];

    /// The other side.
    pub fn opponent(self) -> Side {
        match self {
            Side::Maker => Side::Breaker,
            Side::Breaker => Side::Maker,
        }
    }

    /// The letter for this side's bias.
    pub(crate) fn letter(self) -> char {
        if self == Side::Maker { 'p' } else { 'q' }
    }

    /// `"maker"` or `"breaker"`, as files and JSON spell it. `Display` gives the name with a capital.
    pub fn as_str(self) -> &'static str {
        match self {
            Side::Maker => "maker",
            Side::Breaker => "breaker",
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Side::Maker => "Maker",
            Side::Breaker => "Breaker",
        })
    }
}

impl FromStr for Side {
    type Err = Error;

    fn from_str(text: &str) -> Result<Side> {
        match text.to_ascii_lowercase().as_str() {
            "maker" | "short" | "blue" | "black" => Ok(Side::Maker),
            "breaker" | "cut" | "red" | "white" => Ok(Side::Breaker),
            _ => Err(error!(
                "{} is not a side: write maker (or short, blue, black) or breaker (or cut, red, white)",
                quote(text)
            )),
        }
    }
}

/// One value for Maker and one for Breaker, indexed by [`Side`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BySide<T>(pub [T; 2]);

impl<T> BySide<T> {
    /// The values that `value` gives, Maker's first.
    pub fn from_fn(value: impl FnMut(Side) -> T) -> BySide<T> {
        BySide(Side::BOTH.map(value))
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self.0[side as usize]
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side as usize]
    }
}
