//! Hex while the swap is still to come. The player who may swap wins: by playing on if the position is won,
//! and else by taking over the stone that makes it lost.

use super::{Answer, Basis, Method, Moves, Solver};
use crate::base::Result;
use crate::model::{Move, Position, Side};

impl Solver {
    pub(super) fn solve_before_swap(&self, position: &Position, swapper: Side) -> Result<Answer> {
        let plain =
            position.may_swap().then(|| self.for_plain_game().solve(&position.without_swap())).transpose()?;
        let positions = plain.as_ref().map_or(0, Answer::positions);
        let swap = |plain: &Answer| (plain.winner() == Some(swapper.opponent())).then_some(Move::SwapPieces);
        let turn = Vec::from_iter(plain.and_then(|plain| plain.winning_move().or(swap(&plain))));
        Ok(Answer {
            position: position.clone(),
            basis: Basis::Swap(swapper),
            outcome: None,
            turn,
            positions,
            turns: None,
        })
    }

    pub(super) fn moves_before_swap(&self, position: &Position) -> Result<Moves> {
        if !position.may_swap() {
            return Ok(Moves::default());
        }
        let mut moves = self.for_plain_game().moves(&position.without_swap())?;
        match (moves.winning.is_empty(), moves.undecided.is_empty()) {
            (true, true) => moves.winning.push(Move::SwapPieces),
            (true, false) => moves.undecided.push(Move::SwapPieces),
            (false, _) => {}
        }
        Ok(moves)
    }

    /// The argument above is the theorem, so asking for one does not rule out a search for the move.
    fn for_plain_game(&self) -> Solver {
        Solver { method: self.method.filter(|&method| method != Method::Theorem), ..self.clone() }
    }
}
