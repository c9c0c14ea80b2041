//! Phrases that the methods' explanations share.

use crate::base::printable;
use crate::model::{Board, Item};

/// "a1, b2", or "a1, …, h8 and 5 more".
pub fn listed(board: &Board, items: &[Item]) -> String {
    first_few(items, |item| board.item_name(item).to_string())
}

/// The same with what each item is.
pub fn listed_with_ends(board: &Board, items: &[Item]) -> String {
    first_few(items, |item| described(board, item))
}

fn first_few(items: &[Item], name: impl Fn(Item) -> String) -> String {
    const SHOWN: usize = 8;
    let names: Vec<_> = items.iter().copied().take(SHOWN).map(name).collect();
    match items.len() - names.len() {
        0 => names.join(", "),
        more => format!("{} and {more} more", names.join(", ")),
    }
}

/// An item's name, with the vertex that it is or the two that it joins, unless its name tells that.
pub fn described(board: &Board, item: Item) -> String {
    let name = board.item_name(item).to_string();
    if board.is_lattice() || board.plane().is_some() {
        return name;
    }
    let meaning = match board.vertex_of(item) {
        Some(vertex) => board.vertex_name(vertex).into(),
        None => board.ends(item).map(|end| board.vertex_name(end)).join(" -- "),
    };
    printable(&if meaning == name { name } else { format!("{name} ({meaning})") }).into()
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
