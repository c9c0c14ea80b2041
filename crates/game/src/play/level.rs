//! How well the engine plays against people.

use crate::base::keywords;

/// A level of play, for [`Player::with_level`](crate::Player::with_level).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Level {
    /// Every other move is random. In Hex it follows the currents, and knows no templates.
    Easy,
    /// One move in four is random. In Hex it plays at first sight.
    Medium,
    /// One move in ten is random. In Hex it looks a little way ahead.
    Hard,
    /// It does its best.
    #[default]
    Perfect,
}

keywords!(Level, "a level", { Easy: "easy", Medium: "medium", Hard: "hard", Perfect: "perfect" });

impl Level {
    /// The most positions that it searches for a move in Hex.
    pub(crate) fn effort(self) -> u64 {
        match self {
            Level::Easy | Level::Medium => 1,
            Level::Hard => 40,
            Level::Perfect => u64::MAX,
        }
    }

    /// The share of random moves, for [`Player::with_slip_rate`](crate::Player::with_slip_rate).
    pub fn slip_rate(self) -> f64 {
        match self {
            Level::Easy => 0.5,
            Level::Medium => 0.25,
            Level::Hard => 0.1,
            Level::Perfect => 0.0,
        }
    }
}
