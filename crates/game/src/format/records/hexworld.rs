//! Links to HexWorld's board, which hold the whole game: `https://hexworld.org/board/#11c1,a2:sf6`.
//!
//! After the `#` come the size with the look of the board, the moves up to the cursor, and the moves after it.

use super::hex_game::{self, Action, Event};
use crate::base::{MIB, Result, Text, bail, error, quote, trim};
use crate::format::starts_with;
use crate::model::{Board, Game, Move, Side};

pub(crate) fn is_link(text: &str) -> bool {
    let address =
        text.split_once("://").filter(|(scheme, _)| starts_with(scheme, "http") && scheme.len() <= 5);
    let address = address.map_or(text, |(_, address)| address);
    starts_with(address.strip_prefix("www.").unwrap_or(address), "hexworld.org/board")
}

pub(crate) fn read_link(text: &mut Text, notes: &mut Vec<String>) -> Result<Game> {
    let limits = text.limits();
    let link = trim(text.whole(MIB)?);
    if link.contains(char::is_whitespace) {
        bail!("more text follows the link; a file holds one game");
    }
    // Chat programs and browsers escape these two.
    let link = link.replace("%2C", ",").replace("%2c", ",").replace("%3A", ":").replace("%3a", ":");
    let (_, game) = link.split_once('#').ok_or_else(|| error!("the link holds no game: it has no #"))?;
    let mut parts = game.split(',');
    let size = parts.next().unwrap_or_default().split(|c: char| !c.is_ascii_digit() && c != 'x').next();
    let board = Board::named_within(&format!("hex:{}", size.unwrap_or_default()), limits)?;
    let (mut moves, mut side, mut events) = (parts.next().unwrap_or_default(), Side::Maker, Vec::new());
    while !moves.is_empty() {
        let (action, length) = first_move(moves, side, &board)?;
        if !matches!(action, Action::Move(_, Move::SwapSides)) {
            side = side.opponent();
        }
        events.push(Event { action, line: 1, node: 0 });
        moves = &moves[length..];
    }
    if parts.any(|later| !later.is_empty()) {
        notes.push("read the position that the link shows, not the moves after it".into());
    }
    Ok(hex_game::replay(board, false, &events, notes)?.game)
}

/// The first of the moves, and the length of its text.
fn first_move(moves: &str, side: Side, board: &Board) -> Result<(Action, usize)> {
    Ok(match moves.as_bytes() {
        [b':', b's', ..] => (Action::Move(side, Move::SwapPieces), 2),
        [b':', b'S', ..] => (Action::Move(side, Move::SwapSides), 2),
        [b':', b'p', ..] => (Action::Move(side, Move::Pass), 2),
        [b':', b'r' | b'f', b'b', ..] => (Action::Resign(Side::Maker), 3),
        [b':', b'r' | b'f', b'w', ..] => (Action::Resign(Side::Breaker), 3),
        [b'a'..=b'z', rest @ ..] if rest.first().is_some_and(u8::is_ascii_digit) => {
            let length = 1 + rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
            (Action::Move(side, board.item(&moves[..length])?.into()), length)
        }
        _ => bail!("the link has no move at {}", quote(moves)),
    })
}
