//! Phrases that the methods' explanations share.

use crate::model::{Board, Item};

/// "a1, b2", or "a1, …, h8 and 5 more".
pub fn listed(board: &Board, items: &[Item]) -> String {
    const SHOWN: usize = 8;
    let names: Vec<_> = items.iter().take(SHOWN).map(|&item| board.item_name(item).to_string()).collect();
    match items.len() - names.len() {
        0 => names.join(", "),
        more => format!("{} and {more} more", names.join(", ")),
    }
}

/// "after a1, b2, ", or nothing.
pub fn after(board: &Board, opening: &[Item]) -> String {
    if opening.is_empty() { String::new() } else { format!("after {}, ", listed(board, opening)) }
}

/// The same for a player, who is not to be told the moves.
pub fn after_unnamed(opening: &[Item]) -> &'static str {
    match opening.len() {
        0 => "",
        1 => "after the right move, ",
        _ => "after the right moves, ",
    }
}
