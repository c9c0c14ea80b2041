//! Hex while the swap is still to come. The player who may swap wins: by playing on if the position is won,
//! and else by taking over the stone that makes it lost.

use super::{Answer, Basis, Method, Moves, Solver};
use crate::base::{ErrorKind, Result};
use crate::model::{Item, Position, Side};

impl Solver {
    pub(super) fn solve_before_swap(&self, position: &Position, swapper: Side) -> Result<Answer> {
        if self.needs_certificate {
            return Err(ErrorKind::Inapplicable
                .because("the swap rule has no certificate: certify the position without it"));
        }
        let winning_move = match position.may_swap() {
            true => {
                let plain = self.for_plain_game().solve(&position.without_swap())?;
                plain.winning_move().or((plain.winner() == Some(swapper.opponent())).then_some(Item::SWAP))
            }
            false => None,
        };
        Ok(Answer {
            position: position.clone(),
            basis: Basis::Swap(swapper),
            outcome: None,
            winning_move,
            positions: 0,
        })
    }

    pub(super) fn moves_before_swap(&self, position: &Position) -> Result<Moves> {
        if !position.may_swap() {
            return Ok(Moves::default());
        }
        let mut moves = self.for_plain_game().moves(&position.without_swap())?;
        match (moves.winning.is_empty(), moves.undecided.is_empty()) {
            (true, true) => moves.winning.push(Item::SWAP),
            (true, false) => moves.undecided.push(Item::SWAP),
            (false, _) => {}
        }
        Ok(moves)
    }

    /// The argument above is the theorem, so asking for one does not rule out a search for the move.
    fn for_plain_game(&self) -> Solver {
        Solver { method: self.method.filter(|&method| method != Method::Theorem), ..self.clone() }
    }
}
