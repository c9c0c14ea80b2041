//! What follows from the verdicts that someone has seen while going through a game.

use std::collections::BTreeMap;

use crate::model::{Move, Side};

/// Who is known to win at some points of a game, by the number of moves and passes in its
/// [history](crate::Game::history) up to there.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Verdicts(BTreeMap<usize, Side>);

impl Verdicts {
    /// Adds the verdict after the last move of `history`. A side that wins after its own move also won before it,
    /// which is often all that is known of the engine's turns.
    pub fn add(&mut self, history: &[(Side, Move)], winner: Side) {
        let own_moves = history.iter().rev().take_while(|&&step| keeper(step) == Some(winner)).count();
        self.0.extend((history.len() - own_moves..=history.len()).map(|at| (at, winner)));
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

/// The mover, unless the move gives that player the other colour.
fn keeper((side, made): (Side, Move)) -> Option<Side> {
    (made != Move::SwapSides).then_some(side)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Side::{Breaker, Maker};

    #[test]
    fn a_win_reaches_back_over_the_winners_own_moves_but_not_over_a_change_of_colours() {
        let history =
            [(Maker, Move::Pass), (Breaker, Move::Pass), (Breaker, Move::Pass), (Breaker, Move::SwapSides)];
        let mut verdicts = Verdicts::default();
        verdicts.add(&[], Maker);
        verdicts.add(&history, Maker);
        assert!(verdicts.blunders(&history).is_empty());
        verdicts.add(&history[..3], Breaker);
        assert_eq!(verdicts.blunders(&history), [0]);
        verdicts.truncate(0);
        verdicts.add(&history, Breaker);
        assert!(verdicts.blunders(&history).is_empty());
    }
}
