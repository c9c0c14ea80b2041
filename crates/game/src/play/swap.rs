//! The first two moves of Hex under the swap rule.

use crate::model::{Cell, Item, Position, Side};

/// A first stone that is near even on large boards: beside an acute corner, on the opponent's edge.
pub fn even_opening(position: &Position) -> Option<Item> {
    let hex = position.board().hex()?;
    let vertex = hex.vertex_at(Cell { row: 2, column: 1 })?;
    Some(Item::at(if position.to_move() == Side::Maker { vertex } else { hex.mirror(vertex) }))
}

/// Where the position cannot be solved: a stone is worth taking if it is off the rim, or in an obtuse corner.
pub fn looks_worth_swapping(position: &Position) -> Option<bool> {
    let (hex, [stone, _]) = (position.board().hex()?, position.stone_and_mirror()?);
    let Cell { row, column } = hex.cell(stone.0)?;
    Some([row, column].iter().all(|line| (2..hex.width).contains(line)) || row + column == hex.width + 1)
}
