//! What a picture can show besides the position.

use std::fmt;
use std::str::FromStr;

use crate::base::{Error, Result, quote};

/// Something drawn over a position. [`Picture::overlays`](super::Picture::overlays) lists those that apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Overlay {
    /// The dual of a lattice, with Breaker's moves as its edges. Bridg-it always shows it.
    Dual,
    /// The name of each item.
    Names,
    /// The number of each move of a game.
    Numbers,
    /// A mark on the last move of a game.
    Last,
    /// The winning moves of the side to move, and those that are undecided.
    Winning,
    /// The path or the cut that has ended the game.
    Result,
    /// Maker's two trees, where she wins by Lehman's method.
    Trees,
    /// Breaker's parts and two forests, where he wins by Lehman's method.
    Forests,
    /// Gross's pairs on Bridg-it, while they hold.
    Pairs,
    /// The attacker's components on a lattice, with their walls, brackets, gates and breaches.
    Brackets,
}

impl Overlay {
    /// Every overlay.
    pub const ALL: &[Overlay] = &[
        Overlay::Dual,
        Overlay::Names,
        Overlay::Numbers,
        Overlay::Last,
        Overlay::Winning,
        Overlay::Result,
        Overlay::Trees,
        Overlay::Forests,
        Overlay::Pairs,
        Overlay::Brackets,
    ];

    /// The overlay's name, as options spell it.
    pub fn as_str(self) -> &'static str {
        match self {
            Overlay::Dual => "dual",
            Overlay::Names => "names",
            Overlay::Numbers => "numbers",
            Overlay::Last => "last",
            Overlay::Winning => "winning",
            Overlay::Result => "result",
            Overlay::Trees => "trees",
            Overlay::Forests => "forests",
            Overlay::Pairs => "pairs",
            Overlay::Brackets => "brackets",
        }
    }
}

impl fmt::Display for Overlay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl FromStr for Overlay {
    type Err = Error;

    fn from_str(text: &str) -> Result<Overlay> {
        Overlay::ALL.iter().copied().find(|overlay| overlay.as_str().eq_ignore_ascii_case(text)).ok_or_else(
            || {
                let names: Vec<&str> = Overlay::ALL.iter().map(|overlay| overlay.as_str()).collect();
                Error::new(format!("{} is not an overlay: they are {}", quote(text), names.join(", ")))
            },
        )
    }
}
