//! How the sides take turns.

use super::side::{BySide, Side};
use crate::base::{Result, bail, error, keywords};

/// The most numbers in a response vector.
const MOST_RESPONSES: usize = 16;

/// How many moves make a turn, and who starts. By default Maker starts and each turn is one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    bias: BySide<u32>,
    first: Side,
    turns: Turns,
    has_swap: bool,
}

/// How long the turns are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Turns {
    Fixed,
    /// The numbers of [`Rules::with_responses`], and then zeros.
    Response([u32; MOST_RESPONSES]),
    /// Breaker has one move, and Maker as many as her bias if that move erases two blues.
    Secure,
}

impl Default for Rules {
    fn default() -> Rules {
        Rules { bias: BySide([1, 1]), first: Side::Maker, turns: Turns::Fixed, has_swap: false }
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
        let bias = text.split_once(',').and_then(|(p, q)| parse_count(p).zip(parse_count(q)));
        bias.ok_or_else(|| error!("a bias is two whole numbers from 1 up, such as 2,3"))
    }

    /// Says who takes the first turn.
    pub fn with_first(self, first: Side) -> Rules {
        Rules { first, ..self }
    }

    /// Makes it a response game. The first player takes from one item up to a whole turn, and may then
    /// [pass](crate::Game::pass). The other answers with `moves` for each, whatever its own bias.
    pub fn with_response(self, moves: u32) -> Result<Rules> {
        self.with_responses(&[moves])
    }

    /// The same with a response vector: the k-th number answers a turn of k items. Its length, at most 16, replaces
    /// the first player's bias. One number means what it does in [`Rules::with_response`].
    pub fn with_responses(self, moves: &[u32]) -> Result<Rules> {
        if moves.is_empty() || moves.contains(&0) {
            bail!("a response is at least one move");
        } else if moves.len() > MOST_RESPONSES {
            bail!(TooLarge, "the response has too many numbers: the limit is {MOST_RESPONSES}");
        }
        let padded = std::array::from_fn(|index| moves.get(index).copied().unwrap_or(0));
        Ok(Rules { turns: Turns::Response(padded), ..self })
    }

    /// Reads a response written `R` or `R1,R2,…`.
    pub fn parse_response(text: &str) -> Result<Vec<u32>> {
        let moves: Option<Vec<u32>> = text.split(',').map(parse_count).collect();
        moves.ok_or_else(|| error!("a response is one or more whole numbers from 1 up, such as 2 or 2,5"))
    }

    /// Makes it the secure game, on a board `tri` or `honeycomb`. Breaker starts, has one move a turn, and may take a
    /// blue edge. Maker may take an edge twice, and must end each turn in a secure position. The board sets the
    /// length of her turns, so this replaces any bias or response.
    pub fn with_secure(self) -> Rules {
        Rules { bias: BySide([1, 1]), turns: Turns::Secure, ..self }
    }

    /// Whether this is the secure game.
    pub fn is_secure(&self) -> bool {
        self.turns == Turns::Secure
    }

    /// Turns Hex's swap rule on or off: the answer to the first stone may be [`Move::SwapPieces`](crate::Move::SwapPieces).
    pub fn with_swap(self, has_swap: bool) -> Rules {
        Rules { has_swap, ..self }
    }

    /// Whether the swap rule is on.
    pub fn has_swap(&self) -> bool {
        self.has_swap
    }

    /// The number of moves in a turn of `side`. In a response game or the secure game, the most that a turn can have.
    pub fn bias(&self, side: Side) -> u32 {
        match (self.response(), side == self.first) {
            (None, _) | (Some([_]), true) => self.bias[side],
            (Some([moves]), false) => moves.saturating_mul(self.bias[self.first]),
            (Some(vector), true) => vector.len() as u32,
            (Some(vector), false) => vector.iter().copied().fold(0, u32::max),
        }
    }

    /// The number of moves in a turn of each side, as (p, q).
    pub fn biases(&self) -> BySide<u32> {
        BySide::from_fn(|side| self.bias(side))
    }

    /// In a response game, the numbers of [`Rules::with_responses`].
    pub fn response(&self) -> Option<&[u32]> {
        let Turns::Response(padded) = &self.turns else { return None };
        padded.split(|&moves| moves == 0).next()
    }

    /// The length of the second player's turn, after one in which the first has `taken` so many items.
    pub(crate) fn reply(&self, taken: u32) -> u32 {
        match self.response() {
            None => self.bias[self.first().opponent()],
            Some([moves]) => moves.saturating_mul(taken),
            Some(vector) => vector[taken as usize - 1],
        }
    }

    /// The side that may cut its turns short, if there is one.
    pub(crate) fn passer(&self) -> Option<Side> {
        Some(self.first).filter(|&first| self.response().is_some() && self.bias(first) > 1)
    }

    /// Whether `side` can insist on the game with the bias of the longest turns, or a better one.
    pub(crate) fn allows_whole_turns(&self, side: Side) -> bool {
        self.passer() != Some(side.opponent())
    }

    /// Whether `side` gets at least `ratio` moves for each of the opponent's, in every turn.
    pub(crate) fn answers_each_with(&self, side: Side, ratio: u32) -> bool {
        let is_enough = |own: u32, other: u32| u64::from(own) >= u64::from(ratio) * u64::from(other);
        match self.response() {
            Some(moves) if side != self.first => (1..).zip(moves).all(|(other, &own)| is_enough(own, other)),
            _ => is_enough(self.bias(side), self.bias(side.opponent())),
        }
    }

    /// Who takes the first turn.
    pub fn first(&self) -> Side {
        if self.is_secure() { Side::Breaker } else { self.first }
    }

    /// Whether this is the plain (1,1) game.
    pub(crate) fn is_unbiased(&self) -> bool {
        self.biases() == BySide([1, 1])
    }
}

fn parse_count(text: &str) -> Option<u32> {
    text.trim().parse().ok().filter(|&count| count > 0)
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
