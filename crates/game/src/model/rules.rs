//! How the sides take turns.

use super::side::{BySide, Side};
use crate::base::{Result, bail, error, keywords};

/// How many moves make a turn, and who starts. By default Maker starts and each turn is one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    bias: BySide<u32>,
    first: Side,
    response: Option<u32>,
    has_swap: bool,
}

impl Default for Rules {
    fn default() -> Rules {
        Rules { bias: BySide([1, 1]), first: Side::Maker, response: None, has_swap: false }
    }
}

impl Rules {
    /// Gives Maker `p` moves a turn and Breaker `q`. Both must be at least 1.
    pub fn with_bias(self, p: u32, q: u32) -> Result<Rules> {
        if p == 0 || q == 0 {
            bail!("each side needs at least one move a turn");
        }
        Ok(Rules { bias: BySide([p, q]), ..self })
    }

    /// Reads a bias written `P,Q`.
    pub fn parse_bias(text: &str) -> Result<(u32, u32)> {
        let count = |text: &str| text.trim().parse().ok().filter(|&count| count > 0);
        let bias = text.split_once(',').and_then(|(p, q)| count(p).zip(count(q)));
        bias.ok_or_else(|| error!("a bias is two whole numbers from 1 up, such as 2,3"))
    }

    /// Says who takes the first turn.
    pub fn with_first(self, first: Side) -> Rules {
        Rules { first, ..self }
    }

    /// Makes it a response game. The first player takes from one item up to a whole turn, and may then
    /// [pass](crate::Game::pass). The other answers with `moves` for each, whatever its own bias.
    pub fn with_response(self, moves: u32) -> Result<Rules> {
        if moves == 0 {
            bail!("a response is at least one move");
        }
        Ok(Rules { response: Some(moves), ..self })
    }

    /// Turns Hex's swap rule on or off: the answer to the first stone may be [`Move::SwapPieces`](crate::Move::SwapPieces).
    pub fn with_swap(self, has_swap: bool) -> Rules {
        Rules { has_swap, ..self }
    }

    /// Whether the swap rule is on.
    pub fn has_swap(&self) -> bool {
        self.has_swap
    }

    /// The number of moves in a turn of `side`. In a response game, the most that a turn can have.
    pub fn bias(&self, side: Side) -> u32 {
        match self.response {
            Some(moves) if side != self.first => moves.saturating_mul(self.bias[self.first]),
            _ => self.bias[side],
        }
    }

    /// The number of moves in a turn of each side, as (p, q).
    pub fn biases(&self) -> BySide<u32> {
        BySide::from_fn(|side| self.bias(side))
    }

    /// In a response game, how many moves answer each of the first player's.
    pub fn response(&self) -> Option<u32> {
        self.response
    }

    /// Who takes the first turn.
    pub fn first(&self) -> Side {
        self.first
    }

    /// Whether this is the plain (1,1) game.
    pub(crate) fn is_unbiased(&self) -> bool {
        self.biases() == BySide([1, 1])
    }
}

/// Who wins a (1,1) edge game, for both choices of the side that starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Maker wins, whoever starts.
    Maker,
    /// Whoever starts wins.
    First,
    /// Breaker wins, whoever starts.
    Breaker,
}

keywords!(Outcome, "an outcome", { Maker: "maker", First: "first", Breaker: "breaker" });

impl Outcome {
    /// The winner when `starter` moves first.
    pub fn winner(self, starter: Side) -> Side {
        match self {
            Outcome::Maker => Side::Maker,
            Outcome::First => starter,
            Outcome::Breaker => Side::Breaker,
        }
    }

    pub(crate) fn always(winner: Side) -> Outcome {
        if winner == Side::Maker { Outcome::Maker } else { Outcome::Breaker }
    }
}
