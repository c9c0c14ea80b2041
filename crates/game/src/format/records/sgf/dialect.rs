//! The dialects of SGF for Hex. Programs differ in how they name cells and colours, and in what they mean by a swap.

use super::syntax::Property;
use crate::base::{Error, Result, error};
use crate::model::{Cell, Move, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    /// The standard's words mean what it says.
    Standard,
    /// Our own files, in which a side may move twice.
    Own,
    /// Cells have two letters, and the first player, who joins the rows, is `W`.
    LittleGolem,
    /// A bare `swap` is `swap-sides`.
    HexGui,
    /// HexGui up to 0.9 wrote `swap-pieces` for `swap-sides`.
    OldHexGui,
    /// So did Benzene, and the HexGui that came with it, which is numbered 1.0.
    Benzene,
}

impl Dialect {
    /// It is an error if the game is not Hex.
    pub fn of(values: &[Property]) -> Result<Dialect> {
        let find = |name: &str| values.iter().find(|value| value.name == name);
        let text = |name| find(name).map_or("", |value| &value.text);
        let Some(game) = find("GM") else {
            // Without GM a game is Go, where Black starts and there is a komi.
            let opening = values.iter().find(|value| value.is_move());
            let is_hex = text("SO").to_lowercase().contains("littlegolem")
                && find("KM").or(find("HA")).is_none()
                && opening.is_none_or(|opening| opening.name == "W");
            return if is_hex { Ok(Dialect::LittleGolem) } else { Err(not_hex(1)) };
        };
        let is_old = |version: &str| version.bytes().take_while(u8::is_ascii_digit).count() == 1;
        let program = text("AP");
        Ok(match program.strip_prefix("HexGui:") {
            _ if game.text != "11" => return Err(not_hex(game.line)),
            Some(version) if version.strip_prefix("0.").is_some_and(is_old) => Dialect::OldHexGui,
            Some(version) if version.starts_with("1.0.") => Dialect::Benzene,
            Some(_) => Dialect::HexGui,
            None if program.starts_with("Hex-benzene") || text("US") == "twogtp.py" => Dialect::Benzene,
            None if values.iter().map(|value| &value.name).take(4).eq(["FF", "GM", "SZ", "RU"])
                && find("PL").is_some()
                && program.is_empty() =>
            {
                Dialect::Own
            }
            None => Dialect::Standard,
        })
    }

    /// The side that the file means by the colour of `side`, and the other way round.
    pub fn colour(self, side: Side) -> Side {
        if self == Dialect::LittleGolem { side.opponent() } else { side }
    }

    /// The swap that `word` means. `moves_again` tells whether the next move has the same colour, if there is one.
    pub fn swap(self, word: &str, moves_again: Option<bool>) -> Option<Move> {
        let (called, is_bare) =
            (Move::called(word).filter(|made| made.is_swap())?, word.eq_ignore_ascii_case("swap"));
        let board_stays = match self {
            Dialect::Own | Dialect::LittleGolem => false,
            Dialect::OldHexGui => true,
            Dialect::Standard => moves_again.unwrap_or(false),
            Dialect::HexGui => moves_again.unwrap_or(false) || is_bare,
            Dialect::Benzene => moves_again.unwrap_or(true) || is_bare,
        };
        Some(if board_stays { Move::SwapSides } else { called })
    }

    /// How the file writes the move that is called `name`.
    pub fn spelling(self, name: &str) -> String {
        let letter = |number: u32| char::from(b'a' + number as u8 - 1);
        match Cell::parse(name) {
            _ if self != Dialect::LittleGolem => name.into(),
            Some(cell) => [cell.column, cell.row].map(letter).iter().collect(),
            None => name.replace("swap-pieces", "swap"),
        }
    }
}

/// A cell such as `c2`, or `cb` as in Go.
pub(super) fn cell(name: &str) -> Option<Cell> {
    let number = |letter: u8| u32::from(letter - b'a' + 1);
    match *name.as_bytes() {
        [column @ b'a'..=b'z', row @ b'a'..=b'z'] => Some(Cell { column: number(column), row: number(row) }),
        _ => Cell::parse(name),
    }
}

fn not_hex(line: usize) -> Error {
    error!("this SGF is not a game of Hex, which is GM[11]").at_line(line)
}
