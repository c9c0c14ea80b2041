//! Random choices among moves that are equally good.

use fastrand::Rng;

use crate::methods::paths::fewest_to_win;
use crate::model::{Move, Position, Side};
use crate::solve::Solver;

/// Any move that is known to win, as the `planned` one does unless the game is lost. In a lost game, the planned move
/// or any item of either side's shortest way to a win.
pub fn choose(solver: &Solver, position: &Position, planned: Move, rng: &mut Rng) -> Move {
    // An infinite board has no list of moves.
    let Ok(moves) = solver.moves(&position.without_swap()) else { return planned };
    let mut choices = moves.winning().to_vec();
    if choices.is_empty() && moves.undecided().is_empty() {
        let ways = Side::BOTH.into_iter().filter_map(|side| fewest_to_win(position, side, u32::MAX));
        choices.extend(ways.flatten().map(Move::Claim));
    }
    choices.push(planned);
    choices.sort_unstable();
    choices.dedup();
    choices[rng.u32(..choices.len() as u32) as usize]
}
