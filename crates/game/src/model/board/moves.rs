//! What a side can do in one step of a game.

use super::Item;

/// A move. An [`Item`] converts into the move that claims it, and [`Board::item_name`](crate::Board::item_name)
/// names any move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Claims a free item.
    Claim(Item),
    /// Ends a turn early: see [`Game::pass`](crate::Game::pass).
    Pass,
    /// Hex's swap: the first stone is mirrored and changes colour, and the first player moves again.
    SwapPieces,
    /// The same with the board left alone. The players exchange colours, so the same colour is still to move.
    SwapSides,
}

impl From<Item> for Move {
    fn from(item: Item) -> Move {
        Move::Claim(item)
    }
}

impl Move {
    /// The item that it claims, if any.
    pub fn item(self) -> Option<Item> {
        if let Move::Claim(item) = self { Some(item) } else { None }
    }

    pub(crate) fn is_swap(self) -> bool {
        matches!(self, Move::SwapPieces | Move::SwapSides)
    }

    /// The move that is not a claim and has this name.
    pub(crate) fn called(name: &str) -> Option<Move> {
        match &*name.to_ascii_lowercase() {
            "pass" => Some(Move::Pass),
            "swap" | "swap-pieces" => Some(Move::SwapPieces),
            "swap-sides" => Some(Move::SwapSides),
            _ => None,
        }
    }
}
