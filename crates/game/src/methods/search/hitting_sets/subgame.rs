//! What the search needs to know about a game. All else in it deals in sets of items.

use super::features::Features;
use crate::base::Set;
use crate::methods::search::Techniques;
use crate::model::{BySide, Side};

/// Who moves and how often, how many moves answer that, and how many Maker and Breaker have at most in later turns.
#[derive(Clone, Copy, Debug)]
pub struct TurnOrder {
    pub mover: Side,
    pub moves: usize,
    pub replies: usize,
    pub bias: BySide<usize>,
}

impl TurnOrder {
    pub fn next(self) -> TurnOrder {
        TurnOrder {
            mover: self.mover.opponent(),
            moves: self.replies,
            replies: self.bias[self.mover],
            ..self
        }
    }

    /// The key of a subgame together with this turn order.
    pub fn mixed_into(self, [first, second]: HashKey) -> HashKey {
        let figures = [(self.mover == Side::Maker).into(), self.moves, self.bias.0[0], self.bias.0[1]];
        debug_assert!(figures.iter().all(|&figure| figure < 1 << 12));
        [first ^ figures.iter().fold(0, |bits, &figure| bits << 12 | figure as u64), second]
    }
}

/// Equal for two subgames only if they are the same game, rank for rank.
pub type HashKey = [u64; 2];

/// Hashes a set into a key.
pub fn hash_into<const W: usize>(key: &mut HashKey, set: Set<W>) {
    for word in set.words() {
        for (half, odd) in key.iter_mut().zip([0x9e37_79b9_7f4a_7c15_u128, 0xd6e8_feb8_6659_fd93]) {
            let product = u128::from(*half ^ word) * odd;
            *half = product as u64 ^ (product >> 64) as u64;
        }
    }
}

/// What is left to play for, with the free items numbered from 0. Claimed items are gone from it.
///
/// A *carrier* is a set of items on which a side wins even if the other side is given all the rest.
/// The search keeps one subgame for each depth and fills it again and again, so subgames reuse their buffers.
pub trait Subgame<const W: usize>: Clone + Default + Send + Sync {
    fn item_count(&self) -> usize;

    /// Items with which the mover of `next` would win at once, after the other side has claimed `turn`.
    fn threat(&mut self, turn: Set<W>, next: TurnOrder) -> Option<Set<W>>;

    /// Becomes what is left of `parent` when `turn` is claimed and `next` is to move, given that there is
    /// no [`Subgame::threat`]. If that settles the game, returns the winner and the items it still has to claim.
    fn follow(
        &mut self,
        parent: &Self,
        turn: Set<W>,
        next: TurnOrder,
        techniques: Techniques,
    ) -> Option<(Side, Set<W>)>;

    /// The parent's number for each item.
    fn origins(&self) -> &[u16];

    /// The groups of the parent's items that [`Subgame::follow`] has given to `side`, in order.
    fn captures(&self, side: Side) -> &[Set<W>];

    /// Drops from `spare` what `winner` has no use for, given that the carrier is `core` and `spare`.
    fn trim(&mut self, winner: Side, core: Set<W>, spare: Set<W>) -> Set<W>;

    /// Ranks the items, alike for most copies of one game, and returns the key.
    fn identify(&mut self) -> HashKey;

    /// The items in the order of their ranks.
    fn ranked(&self) -> &[u16];

    /// How much each item would gain for `mover`, on top of `taken`. Gains of a turn's moves add up.
    fn gains(&mut self, mover: Side, taken: Set<W>) -> &[f32];

    /// Whether the model knows this kind of game.
    const HAS_FEATURES: bool = false;

    /// Writes what the model sees of the game.
    fn features(&mut self, _: TurnOrder, _: &mut Features) {}

    /// Appends, as a certificate spells it, the game on `items` with all else given to `winner`'s opponent.
    fn describe(&mut self, winner: Side, items: &[u16], numbers: &mut Vec<u16>);

    /// The memory that it holds.
    fn bytes(&self) -> usize;

    /// Frees all that it can work out again. No other method gives a different answer for that.
    fn free_buffers(&mut self);
}
