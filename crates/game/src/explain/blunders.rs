//! What follows from the verdicts that someone has seen while going through a game.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::model::{Game, Move, Side};

/// Who is known to win at some points of a game, by the number of moves and passes in its
/// [history](crate::Game::history) up to there.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Verdicts(BTreeMap<usize, Side>);

impl Verdicts {
    /// Adds the verdict on a game's position. A side that wins after its own move also won before it, which is often
    /// all that is known of the engine's turns.
    pub fn add(&mut self, game: &Game, winner: Side) {
        self.0.extend(last_moves_of(game, winner).map(|at| (at, winner)));
    }

    /// Who is known to win a game's position. A side that wins still does after any moves of the other.
    pub fn winner(&self, game: &Game) -> Option<Side> {
        let has_won =
            |side: Side| last_moves_of(game, side.opponent()).any(|at| self.0.get(&at) == Some(&side));
        Side::BOTH.into_iter().find(|&side| has_won(side))
    }

    /// Forgets the verdicts after the first `kept` moves, as the game takes another course there.
    pub fn truncate(&mut self, kept: usize) {
        self.0.retain(|&at, _| at <= kept);
    }

    /// The places in `history` of the moves that are seen to throw a win away.
    pub fn blunders(&self, history: &[(Side, Move)]) -> Vec<usize> {
        let loses =
            |at, side: Side| [at, at + 1].map(|at| self.0.get(&at)) == [Some(&side), Some(&side.opponent())];
        (0..history.len()).filter(|&at| keeper(history[at]).is_some_and(|side| loses(at, side))).collect()
    }
}

/// The points of a game's history from which only moves of `side`, each in its turn, have led to its position.
pub fn last_moves_of(game: &Game, side: Side) -> RangeInclusive<usize> {
    let (end, mut earlier) = (game.history().count(), game.clone());
    let is_own =
        || (keeper(earlier.undo()?) == Some(side) && earlier.position().to_move() == side).then_some(());
    end - std::iter::from_fn(is_own).count()..=end
}

/// The game as it stood when the present turn began.
pub fn start_of_turn(game: &Game) -> Game {
    let mut earlier = game.clone();
    (1..last_moves_of(game, game.position().to_move()).count()).for_each(|_| _ = earlier.undo());
    earlier
}

/// The mover, unless the move gives that player the other colour.
fn keeper((side, made): (Side, Move)) -> Option<Side> {
    (made != Move::SwapSides).then_some(side)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Side::{Breaker, Maker};
    use crate::model::{Board, Position, Rules};

    fn after(rules: Rules, moves: &[(Side, &str)]) -> Game {
        let mut game = Game::new(Position::new(Board::named("hex:4").unwrap(), rules).unwrap());
        for &(side, name) in moves {
            game.play_as(side, game.position().parse_move(name).unwrap()).unwrap();
        }
        game
    }

    #[test]
    fn a_win_reaches_back_over_the_winners_moves_and_on_over_the_losers() {
        let moves = [(Maker, "a1"), (Breaker, "b2"), (Breaker, "c3"), (Maker, "d4")];
        let game = |length| after(Rules::default().with_bias(1, 2).unwrap(), &moves[..length]);
        let history: Vec<_> = game(4).history().collect();
        let mut verdicts = Verdicts::default();
        verdicts.add(&game(0), Maker);
        assert_eq!(verdicts.winner(&game(1)), None);
        verdicts.add(&game(3), Breaker);
        assert_eq!((verdicts.winner(&game(4)), verdicts.blunders(&history)), (Some(Breaker), vec![0]));
        verdicts.truncate(0);
        assert!(verdicts.blunders(&history).is_empty());
    }

    #[test]
    fn nothing_follows_over_a_change_of_colours_or_a_move_out_of_turn() {
        for (rules, moves) in [
            (Rules::default().with_swap(true), [(Maker, "a1"), (Breaker, "swap-sides")]),
            (Rules::default(), [(Maker, "a1"), (Maker, "b2")]),
        ] {
            let ([before, game], mover) = ([1, 2].map(|length| after(rules, &moves[..length])), moves[1].0);
            let [mut back, mut on] = [Verdicts::default(), Verdicts::default()];
            back.add(&game, mover);
            on.add(&before, mover.opponent());
            assert_eq!([back.winner(&before), on.winner(&game)], [None; 2]);
        }
    }
}
