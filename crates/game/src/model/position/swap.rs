//! Hex's swap rule: after the first stone, the other player may take it over instead of moving.

use super::Position;
use crate::base::{Result, bail, error};
use crate::model::{Item, Side};

impl Position {
    /// Whether the side to move may play [`Move::SwapPieces`](crate::Move::SwapPieces).
    pub fn may_swap(&self) -> bool {
        self.check_swap(self.to_move()).is_ok()
    }

    /// The side that is yet to choose whether to swap, after the first stone or once that is played.
    /// On `hex:1` the first stone ends the game.
    pub(crate) fn swapper(&self) -> Option<Side> {
        if !self.rules().has_swap() || self.board().items().nth(1).is_none() {
            return None;
        }
        self.may_swap().then_some(self.to_move()).or(self.is_fresh().then_some(self.to_move().opponent()))
    }

    pub(crate) fn check_swap(&self, side: Side) -> Result<()> {
        if !self.rules().has_swap() {
            bail!(IllegalMove, "the swap rule is off");
        }
        match self.stones().collect::<Vec<_>>()[..] {
            [stone] if self.owner(stone) == Some(side.opponent()) && !self.turn().is_swapped => Ok(()),
            _ => Err(error!(IllegalMove, "a swap must answer the first stone")),
        }
    }

    /// The lone stone and its mirror image, which `swap-pieces` and its undoing exchange.
    pub(crate) fn stone_and_mirror(&self) -> Option<[Item; 2]> {
        let stone = self.stones().next()?;
        Some([stone, Item::at(self.board().hex()?.mirror(stone.0))])
    }

    /// Mirrors the lone stone and changes its colour. That is its own inverse.
    pub(super) fn swap_pieces(&mut self) {
        let [stone, mirror] = self.stone_and_mirror().expect("a swap answers a stone in Hex");
        self.owners[mirror.index()] = self.owners[stone.index()].take().map(Side::opponent);
    }

    fn stones(&self) -> impl Iterator<Item = Item> {
        self.board().items().filter(|&item| self.owner(item).is_some())
    }
}
