//! The strategies that a player can be told to use, and where each applies.

use crate::base::{ErrorKind, Result, keywords};
use crate::methods::theorems::Theorem;
use crate::methods::theorems::pairing::Pairing;
use crate::model::{Claim, Position, Side};

/// How a [`Player`](crate::Player) picks its moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// The best that applies.
    #[default]
    Auto,
    /// Lehman's forests. One side must have one move a turn.
    Lehman,
    /// Gross's pairs, on `bridgit:N`, or the mirror pairs on an oblong board of Hex.
    /// Where they are broken, as for the second player, it plays as `Auto`.
    Pairing,
    /// The brackets of the crossing theorems, or peeling. One of them must hold the start of the game, or
    /// the empty board. In a position that neither holds, it plays as `Auto`.
    Brackets,
    /// Exact search. If that is stopped, it plays the most promising move that it has not seen refuted.
    Search,
    /// Any legal item, each as likely as the next. On an infinite board, one near the last move.
    Random,
}

keywords!(Strategy, "a strategy", {
    Auto: "auto", Lehman: "lehman", Pairing: "pairing", Brackets: "brackets", Search: "search", Random: "random",
});

impl Strategy {
    /// Refuses a board or rules on which it can serve neither side.
    pub(super) fn check(self, position: &Position) -> Result<()> {
        let has_theorem =
            |position: &Position| position.winner().is_none() && Theorem::by_brackets(position).is_some();
        let refuse = |reason: &str| Err(ErrorKind::Inapplicable.because(reason));
        match self {
            Strategy::Auto | Strategy::Search | Strategy::Random => Ok(()),
            Strategy::Brackets if position.rules().is_secure() => Ok(()),
            _ if position.rules().is_secure() => refuse("that strategy does not play the secure game"),
            Strategy::Brackets if position.board().is_infinite() => {
                let defends = |position| {
                    Theorem::on_infinite_board(position)
                        .is_some_and(|it| Some(it.winner) != position.board().attacker())
                };
                match defends(position) || defends(&position.emptied()) {
                    true => Ok(()),
                    false => refuse(&format!(
                        "the bracket strategy does not apply: {}",
                        Theorem::refusal(position)
                    )),
                }
            }
            Strategy::Pairing if position.board().is_infinite() => refuse(
                "Gross's pairing needs a finite board; the default strategy plays the pairing rule of an infinite one",
            ),
            _ if position.board().is_infinite() => position.board().check_finite("that strategy"),
            Strategy::Pairing if Side::BOTH.iter().any(|&side| Pairing::applies_to(position, side)) => Ok(()),
            Strategy::Pairing => refuse(
                "the pairing strategy needs a board bridgit:N or an oblong board of Hex, and an opponent with one move a turn",
            ),
            _ if position.board().claim() == Claim::Vertices => refuse("that strategy is for edge games"),
            Strategy::Lehman if !position.rules().biases().0.contains(&1) => {
                refuse("Lehman's strategy needs one side to have one move a turn")
            }
            Strategy::Brackets if !has_theorem(position) && !has_theorem(&position.emptied()) => {
                refuse(&format!("the bracket strategy does not apply: {}", Theorem::refusal(position)))
            }
            _ => Ok(()),
        }
    }
}
