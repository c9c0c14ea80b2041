//! Standard output and standard error.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicUsize, Ordering};

use serde::Serialize;
pub use shannon_game::printable;
use shannon_game::{Board, Move, Position, explain, is_steering};

/// Writes a line to standard error. If that is closed, there is nobody left to tell.
pub fn warn(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
}

/// JSON on one line. It escapes more than it must, so that it is as safe to show as [`printable`] text.
pub fn json(value: impl Serialize) -> String {
    let text = serde_json::to_string(&value).expect("reports have strings for keys");
    if !text.contains(is_steering) {
        return text;
    }
    text.chars().map(|c| if is_steering(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() }).collect()
}

/// Writes a list of names in JSON, piece by piece, because there may be millions.
pub fn json_names(out: &mut dyn Write, board: &Board, moves: impl Iterator<Item = Move>) -> io::Result<()> {
    out.write_all(b"[")?;
    for (index, made) in moves.enumerate() {
        out.write_all(if index == 0 { b"" } else { b"," })?;
        out.write_all(json(format_args!("{}", board.item_name(made))).as_bytes())?;
    }
    out.write_all(b"]")
}

/// Writes which board was read.
pub fn board(out: &mut dyn Write, title: &str, board: &Board) -> io::Result<()> {
    if board.is_infinite() {
        return writeln!(out, "Board:  {}, which is infinite", printable(title));
    }
    let vertices = explain::count(board.vertex_count(), "vertex", "vertices");
    let edges = explain::count(board.edge_count(), "edge", "edges");
    writeln!(out, "Board:  {}, with {vertices} and {edges}", printable(title))
}

/// The same with what Maker must join.
pub fn network(out: &mut dyn Write, title: &str, network: &Board) -> io::Result<()> {
    board(out, title, network)?;
    writeln!(out, "Goal:   {}", explain::task(network))
}

/// The same with the state of the game on it.
pub fn position(out: &mut dyn Write, title: &str, position: &Position) -> io::Result<()> {
    board(out, title, position.board())?;
    writeln!(out, "Game:   {}", explain::state(position))
}

/// Writes a line to standard error. A GTP controller may never read that, so the lines stop before they fill a pipe.
pub fn remark(message: impl Display) {
    // Less than a pipe holds.
    const MOST_REMARK_BYTES: usize = 8000;
    static WRITTEN: AtomicUsize = AtomicUsize::new(0);
    let message = message.to_string();
    let length = printable(&message).len() + 1;
    let before = WRITTEN.fetch_add(length, Ordering::Relaxed);
    if before + length <= MOST_REMARK_BYTES || io::stderr().is_terminal() {
        warn(message);
    } else if before <= MOST_REMARK_BYTES {
        warn("note: further remarks are left out");
    }
}
