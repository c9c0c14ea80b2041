//! Where a network is weak, and how to make it safe. It is *safe* if Maker wins the (1,1) edge game whoever starts.
//!
//! ```
//! use shannon_game::network::{Critical, Reinforcement};
//! use shannon_game::{Board, Outcome, Position, Rules, Setup};
//!
//! let ring = Board::from_edges([("a", "b"), ("b", "c"), ("c", "d"), ("d", "a")])?;
//! let mut setup = Setup::default();
//! setup.connect_all = true;
//! let position = setup.position(ring)?;
//!
//! let reinforcement = Reinforcement::of(&position)?;
//! let links: Vec<_> = reinforcement.links().unwrap().iter().map(|link| link.ends).collect();
//! assert_eq!((links.len(), reinforcement.is_cheapest()), (2, true));
//!
//! // With both diagonals it is safe, but it can spare no edge.
//! let critical = Critical::of(&Position::new(position.board().with_links(&links)?, Rules::default())?)?;
//! assert_eq!((critical.outcome(), critical.items().len()), (Outcome::Maker, 6));
//! # Ok::<(), shannon_game::Error>(())
//! ```

mod candidates;
mod critical;
mod measure;
mod nearest;
mod regions;
mod reinforce;

pub use candidates::Link;
pub use critical::Critical;
pub use measure::Measure;
pub use reinforce::Reinforcement;

use crate::base::{ErrorKind, Result};
use crate::model::{Claim, Position};

/// Why a position is not one of the (1,1) edge game on a finite board, if it is not.
pub(crate) fn obstacle(position: &Position) -> Option<&'static str> {
    let (board, rules) = (position.board(), position.rules());
    let obstacles = [
        (board.claim() != Claim::Edges, "it is for edge games"),
        (board.is_infinite(), "it needs a finite board"),
        (rules.is_secure() || !rules.is_unbiased(), "it is for the (1,1) game"),
    ];
    obstacles.into_iter().find_map(|(is_so, obstacle)| is_so.then_some(obstacle))
}

fn check(position: &Position, job: &str) -> Result<()> {
    let refusal = |obstacle| ErrorKind::Inapplicable.because(format!("{job} does not apply: {obstacle}"));
    obstacle(position).map(refusal).map_or(Ok(()), Err)
}
