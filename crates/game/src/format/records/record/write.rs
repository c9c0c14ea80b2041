//! Writing a record: afresh, or into the lines that a game was read from.

use std::io::{self, Write};

use super::{RECORD_MAGIC, words};
use crate::format::graphs::{SIDES, write_node_link};
use crate::model::{Board, Game, Move, Setup, Side};

/// The oldest version that holds the game.
fn version(game: &Game) -> u32 {
    let has_pass = game.history().any(|(_, made)| made == Move::Pass);
    let (rules, name) = (game.start().rules(), game.start().board().family_name());
    let has_newer_board = name.is_some_and(|name| !name.is_lattice() && !name.is_hex());
    if game.start().board().has_sites() {
        5
    } else if has_newer_board || rules.is_secure() || rules.response().is_some_and(|moves| moves.len() > 1) {
        4
    } else if Setup::options_of(game.start()).any(|(option, _)| option == "moves-left") {
        3
    } else if has_pass && rules.response().is_none() {
        2
    } else {
        1
    }
}

pub(crate) fn write_record(game: &Game, mut out: impl Write) -> io::Result<()> {
    let (start, board) = (game.start(), game.start().board());
    writeln!(out, "{RECORD_MAGIC} {}", version(game))?;
    if let Some(name) = board.family_name() {
        writeln!(out, "board {name}")?;
        if board.name().is_none() {
            writeln!(out, "claim {}", board.claim())?;
            let [sources, targets] = SIDES.map(std::iter::repeat);
            let named = sources.zip(board.sources()).chain(targets.zip(board.targets()));
            for (keyword, vertex) in named.chain(board.sites().map(|site| ("connect", site))) {
                writeln!(out, "{keyword} {}", board.vertex_id(vertex))?;
            }
        }
    }
    Setup::options_of(start).try_for_each(|(option, value)| writeln!(out, "{option} {value}"))?;
    for (side, item) in start.claimed() {
        (0..start.blues(item).max(1))
            .try_for_each(|_| writeln!(out, "given {} {}", side.as_str(), board.item_name(item)))?;
    }
    write_steps(&mut out, board, game.history())?;
    if board.family_name().is_some() {
        return writeln!(out, "end");
    }
    writeln!(out, "graph")?;
    write_node_link(board, out)
}

fn write_steps(
    out: &mut impl Write,
    board: &Board,
    mut steps: impl Iterator<Item = (Side, Move)>,
) -> io::Result<()> {
    steps.try_for_each(|(side, made)| match made {
        Move::Pass => writeln!(out, "pass {}", side.as_str()),
        _ => writeln!(out, "move {} {}", side.as_str(), board.item_name(made)),
    })
}

/// The lines with the steps of `game`, of which they hold those that are `kept`.
/// A move that was taken back stays as a comment, if it has one.
pub(crate) fn rewrite_record(lines: &str, game: &Game, kept: &[(Side, Move)]) -> io::Result<Vec<u8>> {
    let (board, mut out) = (game.start().board(), Vec::new());
    let mut steps = kept.iter().peekable();
    for line in lines.lines() {
        match words(line)[..] {
            [RECORD_MAGIC, "1"] => writeln!(out, "{}", line.replacen('1', &version(game).to_string(), 1))?,
            [keyword @ ("move" | "pass"), ..] => {
                // Passes that cancel out are no steps of the game.
                match steps.next_if(|(_, made)| (*made == Move::Pass) == (keyword == "pass")) {
                    Some(_) => writeln!(out, "{line}")?,
                    None if line.contains('#') => writeln!(out, "# {line}")?,
                    None => {}
                }
            }
            [last @ ("end" | "graph")] => {
                write_steps(&mut out, board, game.history().skip(kept.len()))?;
                writeln!(out, "{line}")?;
                if last == "graph" {
                    write_node_link(board, &mut out)?;
                }
            }
            _ => writeln!(out, "{line}")?,
        }
    }
    Ok(out)
}
