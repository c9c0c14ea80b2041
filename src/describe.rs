//! Positions and moves in plain words.

use std::fmt::Display;
use std::io::{self, Write};

use shannon_game::{Board, Claim, Item, Position, Side, Vertex};

use crate::output::printable;

/// "1 edge", "2 edges".
pub fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

/// What the items of a board are called, in the singular and the plural.
pub fn item_nouns(board: &Board) -> [&'static str; 2] {
    match board.claim() {
        Claim::Edges => ["edge", "edges"],
        Claim::Vertices if board.is_lattice() => ["cell", "cells"],
        Claim::Vertices => ["vertex", "vertices"],
    }
}

/// An item's name, with the vertex that it is or the two that it joins, unless its name tells that.
pub fn item(board: &Board, item: Item) -> String {
    let name = board.item_name(item).to_string();
    let meaning = match board.vertex_of(item) {
        _ if board.is_lattice() => return name,
        Some(vertex) => board.vertex_name(vertex).into(),
        None => board.ends(item).map(|end| board.vertex_name(end)).join(" -- "),
    };
    printable(&if meaning == name { name } else { format!("{name} ({meaning})") }).into()
}

/// "a or b", "a, b or c", "a, b, c or 7 more".
pub fn some_of(names: impl ExactSizeIterator<Item: Display>, most: usize) -> String {
    let more = names.len().saturating_sub(most);
    let mut names: Vec<String> = names.take(most).map(|name| printable(&name.to_string()).into()).collect();
    let last = if more > 0 { format!("{more} more") } else { names.pop().unwrap_or_default() };
    if names.is_empty() { last } else { format!("{} or {last}", names.join(", ")) }
}

fn terminals(board: &Board, side: impl ExactSizeIterator<Item = Vertex>) -> String {
    some_of(side.map(|vertex| board.vertex_name(vertex)), 3)
}

/// What Maker must join.
pub fn goal(board: &Board) -> String {
    match board.name() {
        Some(_) if board.hex_size().is_some() => "top to bottom".into(),
        Some(_) => "left to right".into(),
        None => format!("{} to {}", terminals(board, board.sources()), terminals(board, board.targets())),
    }
}

/// Writes what was read: the board, and the state of the game on it.
pub fn position(out: &mut dyn Write, title: &str, position: &Position) -> io::Result<()> {
    let board = position.board();
    let (vertices, edges) =
        (count(board.vertex_count(), "vertex", "vertices"), count(board.edge_count(), "edge", "edges"));
    writeln!(out, "Board:  {}, with {vertices} and {edges}", printable(title))?;
    write!(out, "Game:   Maker must join {}", goal(board))?;
    if board.claim() == Claim::Vertices && !board.is_lattice() {
        write!(out, ", claiming vertices")?;
    }
    if position.rules().has_swap() {
        write!(out, "; swap rule")?;
    }
    let (sides, [one, many]) = ([Side::Maker, Side::Breaker], item_nouns(board));
    let [p, q] = sides.map(|side| position.rules().bias(side));
    if let Some(moves) = position.rules().response() {
        let first = position.rules().first();
        let most = count(position.rules().bias(first) as usize, one, many);
        write!(
            out,
            "; {first} takes up to {most} a turn, and {} answers each with {moves}",
            first.opponent()
        )?;
    } else if (p, q) != (1, 1) {
        write!(out, "; bias {p},{q}")?;
    }
    for side in sides {
        match board.items().filter(|&item| position.owner(item) == Some(side)).count() {
            0 => {}
            owned => write!(out, "; {side} has {}", count(owned, one, many))?,
        }
    }
    writeln!(out, "; {}", turn(position))
}

/// Whose move it is.
pub fn turn(position: &Position) -> String {
    let (side, left) = (position.to_move(), position.moves_left());
    if left == position.rules().bias(side) {
        return format!("{side} to move");
    }
    format!("{side} to move, with {} left", count(left as usize, "move", "moves"))
}
