//! Response games: the lengths of turn that are worth trying for a side that may pass.

use super::subgame::{HashKey, TurnOrder, hash_into};
use crate::base::Set;
use crate::methods::search::MOST_ITEMS;
use crate::model::{Position, Rules, Side};

/// A number of moves, and the number that answers them.
type Length = [usize; 2];

pub struct Passes {
    passer: Side,
    /// For the turn that the position is in, and for any later one. Both numbers rise along each list.
    now: Vec<Length>,
    later: Vec<Length>,
    /// Tells these rules from others in the table.
    key: HashKey,
}

impl Passes {
    pub fn of(position: &Position) -> Option<Passes> {
        let (rules, passer) = (position.rules(), position.rules().passer()?);
        let taken = if position.to_move() == passer { rules.bias(passer) - position.moves_left() } else { 0 };
        let (now, later, mut key) = (lengths(&rules, taken), lengths(&rules, 0), [passer as u64, 1]);
        for &number in later.as_flattened() {
            hash_into(&mut key, Set::<{ MOST_ITEMS / 64 + 1 }>::of(number));
        }
        Some(Passes { passer, now, later, key })
    }

    pub fn mixed_into(&self, key: HashKey) -> HashKey {
        [key[0] ^ self.key[0], key[1] ^ self.key[1]]
    }

    /// Each way to go on from `order`, shortest turn first. `is_now` says that this is the position's own turn.
    pub fn orders(
        passes: Option<&Passes>,
        order: TurnOrder,
        is_now: bool,
    ) -> impl Iterator<Item = TurnOrder> {
        let passes = passes.filter(|passes| passes.passer == order.mover);
        let lengths = passes.map_or(&[][..], |passes| if is_now { &passes.now } else { &passes.later });
        let chosen = lengths.iter().map(move |&[moves, replies]| TurnOrder { moves, replies, ..order });
        chosen.chain(passes.is_none().then_some(order))
    }

    /// The most items that the side before the mover can take in a turn, and still give the mover no more moves.
    pub fn longest_before(&self, order: TurnOrder) -> usize {
        if order.mover == self.passer {
            return MOST_ITEMS;
        }
        self.later.iter().rfind(|&&[_, replies]| replies <= order.moves).map_or(0, |&[moves, _]| moves)
    }
}

/// The ways to end a turn that has `taken` so many items. Extra items never hurt, so a length is left out if a
/// greater one gets no longer answer.
fn lengths(rules: &Rules, taken: u32) -> Vec<Length> {
    let most = (rules.bias(rules.first()) - taken).min(MOST_ITEMS as u32);
    let mut lengths: Vec<Length> = Vec::new();
    for moves in u32::from(taken == 0)..=most {
        let replies = MOST_ITEMS.min(rules.reply(taken + moves) as usize);
        lengths.truncate(lengths.partition_point(|shorter| shorter[1] < replies));
        lengths.push([moves as usize, replies]);
    }
    lengths
}
