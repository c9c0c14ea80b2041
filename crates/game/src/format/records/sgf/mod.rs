//! Hex games in the Smart Game Format: `(;FF[4]GM[11]SZ[5];B[c3];W[swap-pieces])`.

mod annotated;
mod dialect;
mod syntax;
mod write;

use super::hex_game::{self, Action, Event};
use crate::base::{Error, Limits, MIB, Result, Text, error, quote};
use crate::model::{Board, Game, Move, Side, Syntax};
pub(crate) use annotated::{REVIEW_MARK, write_annotated};
use dialect::Dialect;
use syntax::Property;
pub(crate) use syntax::sgf_start;
use write::Tree;
pub(crate) use write::write_sgf;

const DEFAULT_SIZE: &str = "11";
const MOST_BYTES: u64 = 16 * MIB;
/// The properties that say nothing more than the game does.
const PLAIN: [&str; 11] = ["FF", "GM", "SZ", "CA", "AP", "AB", "AW", "AE", "PL", "B", "W"];

/// Reads the main line of the file's one game. What it leaves out goes into `notes`.
pub(crate) fn read_sgf(text: &mut Text, notes: &mut Vec<String>) -> Result<Game> {
    let (encoding, limits) = (text.encoding(), text.limits());
    let text = text.whole(MOST_BYTES)?;
    let (game, tree) = parse(text, limits, notes)?;
    Ok(if tree.is_some() { game.with_original(text.into(), encoding, Syntax::Sgf) } else { game })
}

/// The text with `game` as its main line. The first `kept` of the `read` moves and passes are still the game's.
pub(crate) fn rewrite_sgf(text: &str, game: &Game, kept: usize, read: usize) -> Option<String> {
    let (_, tree) = parse(text, Limits::default(), &mut Vec::new()).ok()?;
    Some(tree?.rewritten(text, game, kept, read))
}

/// The game, and its place in the text if that holds more than the game.
fn parse(text: &str, limits: Limits, notes: &mut Vec<String>) -> Result<(Game, Option<Tree>)> {
    let (main, values) = syntax::parse(text)?;
    let dialect = Dialect::of(&values)?;
    let size = values.iter().find(|value| value.name == "SZ");
    let (size, line) = size.map_or((DEFAULT_SIZE, 1), |size| (&size.text, size.line));
    let board = Board::named_within(&format!("hex:{}", size.replace(':', "x")), limits)
        .map_err(|error| error.at_line(line))?;
    if main.has_variations {
        notes.push("read the main line, not the variations".into());
    }
    if dialect == Dialect::LittleGolem {
        notes.push("read Little Golem's first player, W, as Black".into());
    }

    let mut events = Vec::new();
    for (index, value) in values.iter().enumerate() {
        let action = action(value, &values[index + 1..], &board, dialect)
            .map_err(|error| error.at_line(value.line))?;
        if let Some(Action::Move(_, Move::SwapSides)) = action
            && !value.text.eq_ignore_ascii_case("swap-sides")
            && notes.last().is_none_or(|note| !note.contains("swap-sides"))
        {
            notes.push(format!(
                "line {}: read {} as swap-sides, which leaves the board as it is",
                value.line, value.text
            ));
        }
        events.extend(action.map(|action| Event { action, line: value.line, node: value.node }));
    }
    let names_swap =
        |value: &Property| value.name == "RU" && Move::called(&value.text).is_some_and(Move::is_swap);
    let replay = hex_game::replay(board, values.iter().any(names_swap), &events, notes)?;

    let is_plain = values.iter().all(|value| PLAIN.contains(&&*value.name) || names_swap(value));
    let has_more = !is_plain || !replay.is_whole || main.has_variations || main.has_text_around;
    let tree = Tree { main, dialect, forks: replay.forks, is_open_ended: replay.is_open_ended };
    Ok((replay.game, has_more.then_some(tree)))
}

/// What a value does to the game.
fn action(value: &Property, later: &[Property], board: &Board, dialect: Dialect) -> Result<Option<Action>> {
    let side = || value.side().map(|side| dialect.colour(side));
    let cell = |name: &str| match dialect::cell(name.trim()) {
        Some(cell) => board.item(&cell.to_string()),
        None => board.item(name).and_then(|_| Err(error!("{} is no cell", quote(name)))),
    };
    let corners = || {
        let (first, last) = value.text.split_once(':').unwrap_or((&value.text, &value.text));
        Ok::<_, Error>([cell(first)?, cell(last)?])
    };
    Ok(Some(match (&*value.name, &*value.text.to_lowercase()) {
        ("B" | "W", "" | "pass") => Action::Move(side()?, Move::Pass),
        ("B" | "W", "resign" | "forfeit") => Action::Resign(side()?),
        ("B" | "W", word) => {
            let next = later.iter().find(|next| next.is_move() || next.name == "PL");
            let moves_again = next.map(|next| next.side().ok() == value.side().ok());
            Action::Move(
                side()?,
                dialect.swap(word, moves_again).map_or_else(|| cell(word).map(Move::Claim), Ok)?,
            )
        }
        ("AB" | "AW" | "AE", "") => return Ok(None),
        ("AB" | "AW", _) => Action::SetUp(Some(side()?), corners()?),
        ("AE", _) => Action::SetUp(None, corners()?),
        ("PL", _) => Action::ToMove(side()?),
        _ => return Ok(None),
    }))
}

impl Property {
    fn is_move(&self) -> bool {
        matches!(&*self.name, "B" | "W")
    }

    /// The colour in a name such as `B` or `AW`, or in the value of `PL`.
    fn side(&self) -> Result<Side> {
        match &*if self.name == "PL" { &self.text } else { &self.name }.to_lowercase() {
            "b" | "ab" | "black" | "1" => Ok(Side::Maker),
            "w" | "aw" | "white" | "2" => Ok(Side::Breaker),
            _ => Err(error!("{} is not B or W", quote(&self.text))),
        }
    }
}
