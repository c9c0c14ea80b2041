//! A puzzle as a question in plain text, which holds all that is needed to answer it.

use crate::base::{count, printable};
use crate::model::{Board, Claim, Item, Position, Side, Vertex};

pub fn prompt(position: &Position) -> String {
    let (board, side, [item, items]) = (position.board(), position.to_move(), position.board().nouns());
    let claims =
        Side::BOTH.map(|side| format!("{side} has claimed: {}.", names(board, position.owned(side))));
    let which = if position.moves_left() > 1 { " first" } else { "" };
    [
        format!("Maker and Breaker take turns to claim free {items}. {}", turns(position)),
        format!("{} Breaker wins if Maker can no longer do so.", goal(board)),
        layout(board),
        format!("{}\nFree: {}.", claims.join("\n"), names(board, position.free_items())),
        format!(
            "{side} is to move. Which {item} should {side} claim{which}, to be sure of a win against best play? \
             End your reply with the line \"Answer: NAME\", where NAME is the name of one free {item}."
        ),
    ]
    .join("\n\n")
}

fn listed(words: impl Iterator<Item = String>) -> String {
    let words: Vec<_> = words.map(|word| printable(&word).into_owned()).collect();
    if words.is_empty() { "nothing".into() } else { words.join(", ") }
}

fn names(board: &Board, items: impl Iterator<Item = Item>) -> String {
    listed(items.map(|item| board.item_name(item).to_string()))
}

/// In the vertex game a vertex goes by the name of its item. Any other name is quoted, as it may hold anything.
fn vertex(board: &Board, vertex: Vertex) -> String {
    let item = Item::at(vertex.0);
    match board.claim() {
        Claim::Vertices if !board.is_terminal_item(item) => board.item_name(item).to_string(),
        _ => format!("{:?}", board.vertex_name(vertex)),
    }
}

fn vertices(board: &Board, vertices: impl Iterator<Item = Vertex>) -> String {
    listed(vertices.map(|it| vertex(board, it)))
}

fn turns(position: &Position) -> String {
    let (rules, [one, many]) = (position.rules(), position.board().nouns());
    let [p, q] = Side::BOTH.map(|side| count(rules.bias(side) as usize, one, many));
    if rules.response().is_none() {
        return format!("In one turn Maker claims {p}, and Breaker {q}.");
    }
    let (first, most) = (rules.first(), rules.bias(rules.first()));
    let replies = (1..=most).map(|taken| format!("{taken} with {}", rules.reply(taken)));
    format!(
        "In one turn {first} claims from 1 to {most}, and {} answers {}.",
        first.opponent(),
        listed(replies)
    )
}

fn goal(board: &Board) -> String {
    if let Some(hex) = board.hex() {
        return format!("Maker wins if a chain of Maker's cells joins row 1 to row {}.", hex.height);
    } else if board.has_sites() {
        return format!(
            "Maker wins if Maker's edges join all of these vertices: {}.",
            vertices(board, board.sites())
        );
    }
    let way = if board.claim() == Claim::Edges { "of Maker's edges" } else { "through Maker's vertices" };
    let [sources, targets] = [vertices(board, board.sources()), vertices(board, board.targets())];
    format!("Maker wins if a path {way} joins a source to a target. Sources: {sources}. Targets: {targets}.")
}

fn layout(board: &Board) -> String {
    if let Some(hex) = board.hex() {
        return format!(
            "The board is that of Hex, with {} columns from a and {} rows from 1. A cell is named by its column and \
             row. It touches up to six others: b2 touches a2, c2, b1, c1, a3 and b3.",
            hex.width, hex.height
        );
    }
    let line = |(edge, ends): (u32, &[u32; 2])| {
        let [u, v] = ends.map(|end| vertex(board, Vertex(end)));
        let line = match board.claim() {
            Claim::Edges => format!("{} joins {u} and {v}", board.item_name(Item::at(edge))),
            Claim::Vertices => format!("{u} and {v}"),
        };
        format!("\n{}", printable(&line))
    };
    let heading =
        if board.claim() == Claim::Edges { "The edges are:" } else { "These vertices are adjacent:" };
    [heading.to_owned()].into_iter().chain((0..).zip(&board.graph().ends).map(line)).collect()
}
