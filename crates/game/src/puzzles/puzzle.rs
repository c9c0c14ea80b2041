//! One puzzle, with its label and its difficulty.

use serde::Serialize;

use super::prompt::prompt;
use crate::methods::paths::fewest_to_win;
use crate::model::{Move, Position, Side};

/// A position in which some moves win and some lose.
#[derive(Clone, Debug)]
pub struct Puzzle {
    position: Position,
    winning: Vec<Move>,
}

#[derive(Serialize)]
struct Fields {
    maker: Vec<String>,
    breaker: Vec<String>,
    to_move: Side,
    winning: Vec<String>,
    difficulty: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    prompt: Option<String>,
}

impl Puzzle {
    pub(super) fn new(position: Position, winning: Vec<Move>) -> Puzzle {
        Puzzle { position, winning }
    }

    /// The position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Every winning move, in file order.
    pub fn winning(&self) -> &[Move] {
        &self.winning
    }

    /// The share of the moves that lose. It is 0 if the mover can end the game in this turn, or the opponent with one
    /// move, for then the answer is plain.
    pub fn difficulty(&self) -> f64 {
        let is_near =
            |side| fewest_to_win(&self.position, side, self.position.moves_now(side).max(1)).is_some();
        if Side::BOTH.into_iter().any(is_near) {
            return 0.0;
        }
        1.0 - self.winning.len() as f64 / self.position.free_items().count() as f64
    }

    /// The rules, the board and the question in plain text, for a language model.
    pub fn prompt(&self) -> String {
        prompt(&self.position)
    }

    /// The fields that `shannon puzzles` writes.
    pub fn fields(&self, has_prompt: bool) -> impl Serialize + use<> {
        let name = |made: Move| self.position.board().item_name(made).to_string();
        let [maker, breaker] =
            Side::BOTH.map(|side| self.position.owned(side).map(Move::Claim).map(name).collect());
        Fields {
            maker,
            breaker,
            to_move: self.position.to_move(),
            winning: self.winning.iter().copied().map(name).collect(),
            difficulty: (self.difficulty() * 1000.0).round() / 1000.0,
            prompt: has_prompt.then(|| self.prompt()),
        }
    }
}
