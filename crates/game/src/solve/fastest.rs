//! The shortest forced win, and the longest defence.

use super::{Answer, Method, Solver};
use crate::base::{Result, bail};
use crate::methods::search::{Horizon, MOST_ITEMS, SearchLimits, Verdict};
use crate::model::{Move, Position, Side};

/// A short look goes so many turns ahead, or as many as give the attacker so many moves.
const NEAR_TURNS: u32 = 3;
const NEAR_MOVES: u32 = 6;
/// The effort of a short look, which takes some milliseconds.
const SHORT_EFFORT: usize = 300_000;
/// The effort on a board that is too large for a whole search, which takes some seconds.
const LARGE_EFFORT: usize = 300_000_000;

impl Solver {
    /// Solves a position, and then searches for the winner's shortest forced win: see [`Answer::turns`]. Where it finds
    /// that, [`Answer::turn`] keeps to it. It is an error on an infinite board and in the secure game.
    ///
    /// ```
    /// use shannon_game::{Board, Position, Rules, Solver};
    ///
    /// let position = Position::new(Board::named("hex:3")?, Rules::default())?;
    /// assert_eq!(Solver::new().fastest(&position)?.turns(), Some(3));
    /// # Ok::<(), shannon_game::Error>(())
    /// ```
    pub fn fastest(&self, position: &Position) -> Result<Answer> {
        position.board().check_finite("the fastest win")?;
        if position.rules().is_secure() {
            bail!(Inapplicable, "the secure game has no search for the fastest win");
        }
        let mut answer = self.solve(position)?;
        let Some(winner) = answer.winner().filter(|_| answer.method() != Some(Method::Finished)) else {
            answer.turns = answer.winner().map(|_| (0, true));
            return Ok(answer);
        };
        let is_large = position.free_items().nth(MOST_ITEMS).is_some();
        let effort = if is_large { LARGE_EFFORT.max(4 * position.owners().len()) } else { usize::MAX };
        let (mut horizon, mut turns) =
            (Horizon::new(position, winner, self.limits.clone()).with_effort(effort), 1);
        let line = loop {
            match horizon.within(turns) {
                Ok(Verdict::Holds(_)) => turns += 1,
                searched => break searched.ok().and_then(Verdict::line),
            }
        };
        answer.turns = Some((turns, line.is_some()));
        answer.positions += horizon.positions();
        if let Some(line) = line.filter(|_| winner == position.to_move()) {
            answer.turn.clone_from(&line.turn);
        }
        Ok(answer)
    }
}

/// Whether the functions below apply.
pub(crate) fn has_horizon(position: &Position) -> bool {
    !position.board().is_infinite() && !position.rules().is_secure() && position.swapper().is_none()
}

pub(super) fn short_look(position: &Position, attacker: Side) -> Horizon<'_> {
    look(position, attacker, 1)
}

/// A search with so many times the effort of a short look.
fn look(position: &Position, attacker: Side, looks: usize) -> Horizon<'_> {
    let effort = SHORT_EFFORT.max(16 * position.owners().len());
    Horizon::new(position, attacker, SearchLimits::default()).with_effort(effort.saturating_mul(looks))
}

fn near_turns(position: &Position, attacker: Side) -> std::ops::RangeInclusive<u32> {
    1..=(NEAR_MOVES / position.rules().bias(attacker)).clamp(1, NEAR_TURNS)
}

/// Whether `attacker` is found to win within the horizon, with the effort of so many short looks. It gives the first
/// turn of the fastest win, which is empty if the other side is to move.
pub(crate) fn quick_win(position: &Position, attacker: Side, looks: usize) -> Option<Vec<Move>> {
    let mut horizon = look(position, attacker, looks);
    let mut verdicts = near_turns(position, attacker).map_while(|turns| horizon.within(turns).ok());
    verdicts.find_map(Verdict::line).map(|line| line.turn.clone())
}

/// The `planned` move, unless a short look shows that it loses, and that another holds out longer.
pub(crate) fn longest_defence(position: &Position, planned: Move) -> Move {
    let (attacker, mut best) = (position.to_move().opponent(), planned);
    let mut horizon = short_look(position, attacker);
    for turns in near_turns(position, attacker) {
        best = match horizon.after(best, turns) {
            Ok(Verdict::Holds(_)) => best,
            Ok(Verdict::Wins(_)) => match horizon.within(turns) {
                Ok(Verdict::Holds(Some(defence))) => defence,
                _ => break,
            },
            Err(_) => break,
        };
    }
    best
}
