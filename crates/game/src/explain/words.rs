//! Positions and moves in plain words.

use std::fmt::Display;

use crate::base::{count, printable};
use crate::methods::words::described;
use crate::model::{Board, Claim, Game, Infinite, Move, NamedBoard, Position, Side, Vertex};

/// What the items of a board are called, in the singular and the plural.
pub fn item_nouns(board: &Board) -> [&'static str; 2] {
    board.nouns()
}

/// An item's name, with the vertex that it is or the two that it joins, unless its name tells that.
pub fn item(board: &Board, made: impl Into<Move>) -> String {
    let made = made.into();
    made.item().map_or_else(|| board.item_name(made).to_string(), |item| described(board, item))
}

/// A move's name in a sentence.
pub(super) fn name(game: &Game, made: impl Into<Move>) -> String {
    let (board, made) = (game.position().board(), made.into());
    match made {
        Move::SwapPieces | Move::SwapSides => "The swap".into(),
        Move::Pass => "The pass".into(),
        _ => item(board, made),
    }
}

/// "a or b",  "a, b or c", "a, b, c or 7 more".
pub fn some_of(names: impl ExactSizeIterator<Item: Display>, most: usize) -> String {
    enumerated(names, most, "or")
}

pub(super) fn enumerated(
    names: impl ExactSizeIterator<Item: Display>,
    most: usize,
    conjunction: &str,
) -> String {
    let more = names.len().saturating_sub(most);
    let mut names: Vec<String> = names.take(most).map(|name| printable(&name.to_string()).into()).collect();
    let last = if more > 0 { format!("{more} more") } else { names.pop().unwrap_or_default() };
    if names.is_empty() { last } else { format!("{} {conjunction} {last}", names.join(", ")) }
}

fn terminals(board: &Board, side: impl ExactSizeIterator<Item = Vertex>) -> String {
    some_of(side.map(|vertex| board.vertex_name(vertex)), 3)
}

/// What Maker must join.
pub fn goal(board: &Board) -> String {
    match board.name().map(|name| name.0) {
        Some(NamedBoard::Hex(_)) => "top to bottom".into(),
        Some(NamedBoard::Ball(ball)) => format!("the origin to a vertex at distance {}", ball.radius),
        Some(NamedBoard::Infinite(Infinite::Percolation(_))) => "the origin to infinity".into(),
        Some(NamedBoard::Lattice(_) | NamedBoard::Infinite(_)) => "left to right".into(),
        _ if board.is_all_sites() && board.vertex_count() > 1 => {
            format!("all {} vertices", board.vertex_count())
        }
        _ if board.has_sites() => enumerated(board.sites().map(|site| board.vertex_name(site)), 4, "and"),
        _ => format!("{} to {}", terminals(board, board.sources()), terminals(board, board.targets())),
    }
}

/// What the side that can end the game must do, as a sentence without its full stop.
pub fn task(board: &Board) -> String {
    match (board.infinite(), board.attacker()) {
        (Some(Infinite::Percolation(_)), _) => "Breaker must enclose the origin".into(),
        (_, Some(Side::Breaker)) => "Breaker must cut the strip from bottom to top".into(),
        _ => format!("Maker must join {}", goal(board)),
    }
}

/// How a game that is over has ended.
pub fn ending(position: &Position) -> Option<String> {
    position.winner().map(|winner| position.ending(winner))
}

/// The goal, the rules, what is claimed and whose move it is, on one line.
pub fn state(position: &Position) -> String {
    let (board, rules) = (position.board(), position.rules());
    let how =
        if board.claim() == Claim::Vertices && !board.is_lattice() { ", claiming vertices" } else { "" };
    let (mut parts, [one, many]) = (vec![format!("{}{how}", task(board))], item_nouns(board));
    parts.extend(rules.has_swap().then(|| "swap rule".into()));
    if let Some(moves) = rules.response() {
        let (first, most) = (rules.first(), count(rules.bias(rules.first()) as usize, one, many));
        let answer = match moves {
            [each] => format!("each with {each}"),
            _ => format!("with {}", some_of(moves.iter(), usize::MAX)),
        };
        parts.push(format!("{first} takes up to {most} a turn, and {} answers {answer}", first.opponent()));
    } else if rules.is_secure() {
        parts.push("the secure game".into());
    } else if !rules.is_unbiased() {
        parts.push(format!("bias {},{}", rules.bias(Side::Maker), rules.bias(Side::Breaker)));
    }
    for side in Side::BOTH {
        let owned = position.owned(side).count();
        parts.extend((owned > 0).then(|| format!("{side} has {}", count(owned, one, many))));
    }
    let (side, left) = (position.to_move(), position.moves_left());
    let within_turn = (left < rules.bias(side) || rules.is_secure() && side == Side::Maker)
        .then(|| format!(", with {} left", count(left as usize, "move", "moves")));
    format!("{}; {side} to move{}", parts.join("; "), within_turn.unwrap_or_default())
}

/// What the two sides want, and how a [`Diagram`](crate::Diagram) shows them.
pub fn rules(position: &Position) -> String {
    let board = position.board();
    let look = match board.claim() {
        _ if !board.is_lattice() && board.plane().is_none() => "",
        _ if board.attacker() == Some(Side::Breaker) => " Maker's edges are double lines.",
        Claim::Edges => " Maker's terminals are ■ and her edges are double lines.",
        Claim::Vertices => " Maker is Black, shown as ●, and Breaker is White, shown as ○.",
    };
    let [_, items] = item_nouns(board);
    let aims = match board.attacker() {
        Some(attacker) => format!("{}, and {} wins if that never happens.", task(board), attacker.opponent()),
        None => format!("Maker claims {items} to join {}. Breaker claims {items} to stop her.", goal(board)),
    };
    let secure = " In the secure game Breaker may also take a blue edge, and Maker may take hers again, which shows as 2. \
        She loses if her turn ends in a position that is not secure.";
    format!("{aims}{look}{}", if position.rules().is_secure() { secure } else { "" })
}

/// How to type a move.
pub fn how_to_move(position: &Position) -> String {
    let board = position.board();
    let example = position.any_free_item().map(|item| format!(", such as {}", board.item_name(item)));
    let (what, or) = match board.claim() {
        _ if board.is_lattice() => ("column and row", ""),
        Claim::Edges if board.plane().is_some() => ("two ends", ""),
        Claim::Edges => ("name", ", or its ends, as U--V"),
        Claim::Vertices => ("name", ", or its label"),
    };
    let [item, _] = item_nouns(board);
    let blue = if position.rules().is_secure() { " or a blue one" } else { "" };
    format!("To claim a free {item}{blue}, type its {what}{}{or}.", printable(&example.unwrap_or_default()))
}

/// A clause as a sentence.
pub(super) fn sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
