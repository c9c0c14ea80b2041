//! How well the engine plays against people.

use crate::base::keywords;

/// A level of play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Level {
    /// Every other move is random.
    Easy,
    /// One move in four is random.
    Medium,
    /// One move in ten is random.
    Hard,
    /// No move is random.
    #[default]
    Perfect,
}

keywords!(Level, "a level", { Easy: "easy", Medium: "medium", Hard: "hard", Perfect: "perfect" });

impl Level {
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
