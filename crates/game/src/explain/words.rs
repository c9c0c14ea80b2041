//! Positions and moves in plain words.

use std::fmt::Display;

use crate::base::{count, printable};
use crate::model::{Board, Claim, Move, Position, Side, Vertex};

/// What the items of a board are called, in the singular and the plural.
pub fn item_nouns(board: &Board) -> [&'static str; 2] {
    match board.claim() {
        Claim::Edges => ["edge", "edges"],
        Claim::Vertices if board.is_lattice() => ["cell", "cells"],
        Claim::Vertices => ["vertex", "vertices"],
    }
}

/// An item's name, with the vertex that it is or the two that it joins, unless its name tells that.
pub fn item(board: &Board, made: impl Into<Move>) -> String {
    let made = made.into();
    let name = board.item_name(made).to_string();
    let Some(item) = made.item().filter(|_| !board.is_lattice()) else { return name };
    let meaning = match board.vertex_of(item) {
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
        Some(name) if name.is_hex() => "top to bottom".into(),
        Some(_) => "left to right".into(),
        None => format!("{} to {}", terminals(board, board.sources()), terminals(board, board.targets())),
    }
}

/// The goal, the rules, what is claimed and whose move it is, on one line.
pub fn state(position: &Position) -> String {
    let (board, rules) = (position.board(), position.rules());
    let how =
        if board.claim() == Claim::Vertices && !board.is_lattice() { ", claiming vertices" } else { "" };
    let (mut parts, [one, many]) = (vec![format!("Maker must join {}{how}", goal(board))], item_nouns(board));
    parts.extend(rules.has_swap().then(|| "swap rule".into()));
    if let Some(moves) = rules.response() {
        let (first, most) = (rules.first(), count(rules.bias(rules.first()) as usize, one, many));
        let answer = match moves {
            [each] => format!("each with {each}"),
            _ => format!("with {}", some_of(moves.iter(), usize::MAX)),
        };
        parts.push(format!("{first} takes up to {most} a turn, and {} answers {answer}", first.opponent()));
    } else if !rules.is_unbiased() {
        parts.push(format!("bias {},{}", rules.bias(Side::Maker), rules.bias(Side::Breaker)));
    }
    for side in Side::BOTH {
        let owned = board.items().filter(|&item| position.owner(item) == Some(side)).count();
        parts.extend((owned > 0).then(|| format!("{side} has {}", count(owned, one, many))));
    }
    let (side, left) = (position.to_move(), position.moves_left());
    let within_turn =
        (left < rules.bias(side)).then(|| format!(", with {} left", count(left as usize, "move", "moves")));
    format!("{}; {side} to move{}", parts.join("; "), within_turn.unwrap_or_default())
}

/// What the two sides want, and how a [`Diagram`](crate::Diagram) shows them.
pub fn rules(board: &Board) -> String {
    let look = match board.claim() {
        _ if !board.is_lattice() => "",
        Claim::Edges => " Maker's terminals are ■ and her edges are double lines.",
        Claim::Vertices => " Maker is Black, shown as ●, and Breaker is White, shown as ○.",
    };
    let [_, items] = item_nouns(board);
    format!("Maker claims {items} to join {}. Breaker claims {items} to stop her.{look}", goal(board))
}

/// How to type a move.
pub fn how_to_move(position: &Position) -> String {
    let board = position.board();
    let example = position.free_items().next().map(|item| format!(", such as {}", board.item_name(item)));
    let (what, or) = match board.claim() {
        _ if board.is_lattice() => ("column and row", ""),
        Claim::Edges => ("name", ", or its ends, as U--V"),
        Claim::Vertices => ("name", ", or its label"),
    };
    let [item, _] = item_nouns(board);
    format!("To claim a free {item}, type its {what}{}{or}.", printable(&example.unwrap_or_default()))
}
