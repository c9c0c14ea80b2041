//! The frame that all certificates share, and the bridge to the independent checker.

use std::io::{self, Read, Write};

use shannon_check as check;

use crate::base::{ErrorKind, MIB, Result, error, read_whole};
use crate::model::{Board, Claim, Item, Position, Side};

/// A search of many hours can write a proof of gigabytes.
const MOST_BYTES: u64 = 4096 * MIB;

/// Writes a certificate whose proof, of the given kind, is written by `steps`.
pub(crate) fn write(
    out: &mut dyn Write,
    board: &Board,
    winner: Side,
    kind: &str,
    steps: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    // The oldest version that has this kind of proof, and the board's names for its items.
    let version = if kind == "connections" { 3 } else { 1 + u32::from(board.renames_items()) };
    writeln!(out, "shannon-certificate {version}\nwinner {}\nproof {kind}", winner.as_str())?;
    steps(out)?;
    writeln!(out, "end")
}

/// Writes a certificate for many sites around the one for a pair of them.
pub(crate) fn write_pair(
    out: &mut dyn Write,
    board: &Board,
    winner: Side,
    [source, target]: [u32; 2],
    inner: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    write(out, board, winner, "pair", |out| {
        writeln!(out, "source v{}\ntarget v{}", source + 1, target + 1)?;
        inner(out)
    })
}

/// Writes the certificate of a game that is over once `winner` has taken these items.
pub(crate) fn write_finish(
    out: &mut dyn Write,
    board: &Board,
    winner: Side,
    items: &[Item],
) -> io::Result<()> {
    if board.claim() == Claim::Edges {
        let kind = if winner == Side::Maker { "two-trees" } else { "two-forests" };
        return write(out, board, winner, kind, |out| write_items(out, board, "opening", items));
    }
    write(out, board, winner, "forks", |out| write_line(out, board, "won", items))
}

/// Writes the names of items on short lines that each start with `keyword`.
pub(crate) fn write_items(
    out: &mut dyn Write,
    board: &Board,
    keyword: &str,
    items: &[Item],
) -> io::Result<()> {
    const ITEMS_A_LINE: usize = 12;
    items.chunks(ITEMS_A_LINE).try_for_each(|line| write_line(out, board, keyword, line))
}

/// Writes a keyword and the names of items, on one line.
pub(crate) fn write_line(
    out: &mut dyn Write,
    board: &Board,
    keyword: &str,
    items: &[Item],
) -> io::Result<()> {
    let mut line = String::with_capacity(keyword.len() + 10 * items.len() + 1);
    line.push_str(keyword);
    for &item in items {
        line.push(' ');
        board.push_item_name(item, &mut line);
    }
    line.push('\n');
    out.write_all(line.as_bytes())
}

/// Adds a number to a word, as a letter. Digits before the letter count whole alphabets.
pub(crate) fn spell_number(word: &mut Vec<u8>, number: usize) -> io::Result<()> {
    const LETTERS: &[u8; 52] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    if number >= LETTERS.len() {
        write!(word, "{}", number / LETTERS.len())?;
    }
    word.push(LETTERS[number % LETTERS.len()]);
    Ok(())
}

/// What a valid certificate establishes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict(check::Verdict);

impl Verdict {
    /// The side that wins with best play.
    pub fn winner(&self) -> Side {
        if self.0.winner() == check::Side::Maker { Side::Maker } else { Side::Breaker }
    }

    /// The lemmas that the certificate takes on trust. A full proof has none.
    pub fn assumptions(&self) -> &[&'static str] {
        self.0.assumptions()
    }
}

impl Position {
    /// What this is, if it is a game that the checker does not know.
    pub(crate) fn uncertifiable(&self) -> Option<&'static str> {
        let games = [
            (self.swapper().is_some(), "the swap rule"),
            (self.rules().is_secure(), "the secure game"),
            (self.board().is_infinite(), "an infinite board"),
        ];
        games.into_iter().find_map(|(is_this, game)| is_this.then_some(game))
    }

    /// Has the independent checker verify that `certificate` proves a winner for this position.
    /// An error is [`ErrorKind::Rejected`], with its reason and line, or else [`ErrorKind::TooLarge`].
    pub fn verify(&self, certificate: impl Read) -> Result<Verdict> {
        let rejected = |why: check::Rejection| ErrorKind::Rejected.because(why.reason()).at_line(why.line());
        let check_start = |start: &str| check::version(start).map(drop).map_err(rejected);
        let text = read_whole(certificate, MOST_BYTES, check_start).map_err(|error| match error.kind() {
            ErrorKind::TooLarge => error.at_line(1),
            _ => error.with_kind(ErrorKind::Rejected).at_line(1),
        })?;
        let (board, rules) = (self.board(), self.rules());
        if let Some(game) = self.uncertifiable() {
            return Err(error!(Rejected, "no certificate covers {game}").at_line(1));
        }
        let [sources, targets] = board.terminals();
        let side = |side| if side == Side::Maker { check::Side::Maker } else { check::Side::Breaker };
        let sites: Vec<u32> = board.sites().map(|site| site.0).collect();
        let position = check::Position::new(board.vertex_count(), &board.graph().ends, sources, targets)
            .with_sites(&sites)
            .with_bias(rules.bias(Side::Maker), rules.bias(Side::Breaker))
            .with_turn(side(self.to_move()), self.moves_left())
            .with_response(side(rules.first()), rules.response().unwrap_or_default());
        let owners = self.owners().iter().map(|owner| owner.map(side)).collect();
        let position = match board.claim() {
            Claim::Edges => position.with_owners(owners),
            Claim::Vertices => position.with_vertex_owners(owners),
        };
        let find = if check::version(&text) == Ok(1) { Board::stored_item } else { Board::item_called };
        check::verify(&position, &|name| find(board, name).map(Item::index), &text)
            .map(Verdict)
            .map_err(rejected)
    }
}
