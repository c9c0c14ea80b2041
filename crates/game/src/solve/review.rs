//! Grades each move of a game against perfect play.

use super::fastest::{has_horizon, quick_win};
use super::{Method, Solver};
use crate::base::Result;
use crate::methods::search::Search;
use crate::methods::theorems::{Theorem, WinningStrategy};
use crate::model::{Game, Move, Position, Side};

/// What one move did to the mover's chances.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grade {
    /// The mover was winning, and still is.
    Keeps,
    /// The mover was winning, and is now losing. The listed moves would have won. On an infinite board and in the
    /// secure game they are those of one winning turn.
    Blunder(Vec<Move>),
    /// The mover was losing already, so no move could be a mistake.
    Lost,
    /// The solver could not tell.
    Undecided,
}

impl Grade {
    /// `"keeps"`, `"blunder"`, `"lost"` or `"undecided"`, as JSON spells it.
    pub fn as_str(&self) -> &'static str {
        match self {
            Grade::Keeps => "keeps",
            Grade::Blunder(_) => "blunder",
            Grade::Lost => "lost",
            Grade::Undecided => "undecided",
        }
    }
}

impl Solver {
    /// Grades the moves of a game one by one, in the order of [`Game::moves`].
    /// A move out of turn is graded as if it had been that side's turn; [`Game::out_of_turn`] tells of those.
    /// A search that is stopped leaves one move undecided, and the next is tried afresh.
    pub fn review<'a>(&'a self, game: &'a Game) -> impl Iterator<Item = Result<Grade>> + 'a {
        let mut position = game.start().clone();
        let (mut winner, mut is_close, mut search) = (None, true, self.new_search());
        // A strategy that the game has kept to, where that says more than a position does, or says it sooner.
        let mut strategy =
            Theorem::strategy_on_long_strip(&position).filter(|_| self.allows(Method::Theorem));
        game.moves().map(move |(side, made)| {
            search.restart_count();
            if position.to_move() != side {
                position.give_turn_to(side);
                // Being handed the move can only help.
                winner = winner.filter(|&winner| winner == side && !position.rules().has_swap());
            }
            // The two swaps are worth the same to the player, who after this one has the other colour.
            let graded = if made == Move::SwapSides { Move::SwapPieces } else { made };
            let grade = if let Some(grade) = grade_by_strategy(&mut strategy, &mut position, side, made) {
                grade
            } else if winner == Some(side.opponent()) {
                Grade::Lost
            } else if position.board().is_infinite() || position.rules().is_secure() {
                self.grade_by_answers(&position, made, &mut strategy)?
            } else if !is_close && self.plainly_keeps(&position, made) {
                Grade::Keeps
            } else {
                self.grade(&mut search, &position, graded)?
            };
            is_close = matches!(grade, Grade::Blunder(_));
            winner = match grade {
                Grade::Keeps => Some(side),
                Grade::Blunder(_) | Grade::Lost => Some(side.opponent()),
                Grade::Undecided => None,
            };
            winner = winner.filter(|_| made != Move::SwapSides);
            position.make_move(side, made);
            Ok(grade)
        })
    }

    /// Solves the positions before and after a move. A strategy that holds the later one is kept for the next moves.
    fn grade_by_answers(
        &self,
        position: &Position,
        made: Move,
        strategy: &mut Option<WinningStrategy>,
    ) -> Result<Grade> {
        let (side, mut after) = (position.to_move(), position.clone());
        after.make_move(side, made);
        let later = self.solve(&after)?;
        *strategy = later.strategy();
        if later.winner() == Some(side) {
            return Ok(Grade::Keeps);
        }
        let earlier = self.solve(position)?;
        Ok(match (earlier.winner(), later.winner()) {
            (Some(winner), _) if winner != side => Grade::Lost,
            (Some(_), Some(_)) => {
                Grade::Blunder(earlier.turn.into_iter().filter(|&other| other != made).collect())
            }
            _ => Grade::Undecided,
        })
    }

    /// One solve costs less than a list of all winning moves. But after a blunder the game is close, and the
    /// list is likely to be needed.
    fn plainly_keeps(&self, position: &Position, made: Move) -> bool {
        let (side, mut after) = (position.to_move(), position.clone());
        after.make_move(side, made);
        self.quick_winner(&after) == Some(side)
    }

    fn grade(&self, search: &mut Search, position: &Position, made: Move) -> Result<Grade> {
        let moves = self.moves_until(search, position, made.item())?;
        Ok(match (moves.winning(), moves.undecided()) {
            _ if moves.wins(made) => Grade::Keeps,
            ([], []) => Grade::Lost,
            (winning, _) if winning.is_empty() || moves.is_undecided(made) => {
                self.grade_near_end(position, made)
            }
            (winning, _) => Grade::Blunder(winning.to_vec()),
        })
    }

    /// What a look of a few turns shows, where the search was stopped. It looks harder than a player, whose quick wins
    /// it has to find again.
    fn grade_near_end(&self, position: &Position, made: Move) -> Grade {
        const LOOKS: usize = 2;
        if !self.allows(Method::Search) || !has_horizon(position) {
            return Grade::Undecided;
        }
        let (side, mut after) = (position.to_move(), position.clone());
        after.make_move(side, made);
        if after.winner() == Some(side) || quick_win(&after, side, LOOKS).is_some() {
            Grade::Keeps
        } else if quick_win(position, side.opponent(), LOOKS).is_some() {
            Grade::Lost
        } else {
            Grade::Undecided
        }
    }
}

/// The grade of a move, if a strategy held the position before it and, unless it is the loser's, still does.
fn grade_by_strategy(
    held: &mut Option<WinningStrategy>,
    position: &mut Position,
    side: Side,
    made: Move,
) -> Option<Grade> {
    let (mut strategy, item) = held.take().zip(made.item())?;
    let is_winner = strategy.winner() == side;
    // Nothing falls due until the loser's turn is over, so the strategy vouches for all of that turn but no second.
    let is_start = position.moves_left() == position.rules().bias(side);
    if (is_winner || is_start) && !strategy.is_in_time(position) {
        return None;
    }
    let before = position.make_move(side, made);
    let holds = strategy.follow(position, side, item) && (!is_winner || strategy.is_in_time(position));
    position.take_back(made, before);
    *held = holds.then_some(strategy);
    if is_winner { holds.then_some(Grade::Keeps) } else { Some(Grade::Lost) }
}
