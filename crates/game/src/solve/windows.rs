//! Infinite boards between the bounds. The attacker's win on a finite window is a win on the whole board, so ever
//! larger windows are solved, with a fixed effort.

use super::{Answer, Purpose, Solver};

use crate::model::{Item, Move, Position};

const WIDEST_MARGIN: i32 = 8;

impl Solver {
    /// The first window that the attacker wins, or else the largest that is decided. A search gets `effort` positions.
    pub(crate) fn solve_windows(
        &self,
        position: &Position,
        focus: Option<Item>,
        effort: u64,
    ) -> Option<Answer> {
        let solver = self.with_effort(effort);
        let (focus, mut largest) = (focus.or_else(|| largest_piece(position)), None);
        for window in (1..=WIDEST_MARGIN).filter_map(|margin| position.window(focus, margin)) {
            let answer = solver.solve_for(Purpose::Strategy, &window).ok()?;
            match answer.winner() {
                None => break,
                winner if winner == position.board().attacker() => return Some(answer),
                _ => largest = Some(answer),
            }
        }
        largest
    }
}

/// An edge of the attacker's largest component in a strip.
fn largest_piece(position: &Position) -> Option<Item> {
    let strip = position.board().infinite()?.strip()?;
    let pieces = position.pieces(strip, &position.components(strip));
    pieces.iter().max_by_key(|piece| piece.edges.len())?.edges.first().copied()
}

impl Answer {
    /// The winning turn of a window, in the edges of the `whole` position.
    pub(crate) fn turn_within(&self, whole: &Position) -> Vec<Move> {
        let own = |edge: Item| whole.board().counterpart(self.position.board(), edge).map(Move::Claim);
        self.turn.iter().filter_map(|&made| made.item().map_or(Some(made), own)).collect()
    }
}
