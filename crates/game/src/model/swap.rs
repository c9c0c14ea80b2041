//! Hex's swap rule: after the first stone, the other player may take it over instead of moving.
//!
//! `swap-pieces` mirrors the stone and changes its colour, and the first player moves again. `swap-sides`
//! leaves the board alone while the players exchange colours, so the same colour is still to move.

use super::board::Item;
use super::position::Position;
use super::rules::Side;
use crate::base::{ErrorKind, Result};

impl Item {
    /// The move `swap-pieces`, which counts as an item though no board has it.
    pub const SWAP: Item = Item(u32::MAX);
    /// The move `swap-sides`, which is worth as much to the player as [`Item::SWAP`].
    pub const SWAP_SIDES: Item = Item(u32::MAX - 1);

    /// The name of a swap. Other items have none.
    pub(crate) fn swap_name(self) -> Option<&'static str> {
        match self {
            Item::SWAP => Some("swap-pieces"),
            Item::SWAP_SIDES => Some("swap-sides"),
            _ => None,
        }
    }

    pub(crate) fn swap_called(name: &str) -> Option<Item> {
        let name = if name.eq_ignore_ascii_case("swap") { "swap-pieces" } else { name };
        [Item::SWAP, Item::SWAP_SIDES]
            .into_iter()
            .find(|item| item.swap_name().is_some_and(|own| own.eq_ignore_ascii_case(name)))
    }
}

impl Position {
    /// Whether the side to move may play [`Item::SWAP`].
    pub fn may_swap(&self) -> bool {
        self.check_swap(self.to_move()).is_ok()
    }

    /// The side that is yet to choose whether to swap, after the first stone or once that is played.
    /// On `hex:1` the first stone ends the game.
    pub(crate) fn swapper(&self) -> Option<Side> {
        if !self.rules().has_swap() || self.board().hex_size() == Some([1, 1]) {
            return None;
        }
        self.may_swap().then_some(self.to_move()).or(self.is_fresh().then_some(self.to_move().opponent()))
    }

    pub(crate) fn check_swap(&self, side: Side) -> Result<()> {
        if !self.rules().has_swap() {
            return Err(ErrorKind::IllegalMove.because("the swap rule is off"));
        }
        match self.stones().collect::<Vec<_>>()[..] {
            [stone] if self.owner(stone) == Some(side.opponent()) && !self.turn().is_swapped => Ok(()),
            _ => Err(ErrorKind::IllegalMove.because("a swap must answer the first stone")),
        }
    }

    /// The lone stone and its mirror image, which `swap-pieces` and its undoing exchange.
    pub(crate) fn stone_and_mirror(&self) -> Option<[Item; 2]> {
        let stone = self.stones().next()?;
        Some([stone, Item(self.board().hex()?.mirror(stone.0))])
    }

    fn stones(&self) -> impl Iterator<Item = Item> {
        self.board().items().filter(|&item| self.owner(item).is_some())
    }
}
