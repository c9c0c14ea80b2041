//! Writing SGF: afresh, or into the text that a game was read from.

use std::io::{self, Write};

use super::dialect::Dialect;
use super::syntax::MainLine;
use crate::format::unsupported;
use crate::model::{Game, Move, Side};

pub(crate) fn write_sgf(game: &Game, mut out: impl Write) -> io::Result<()> {
    write_root(game, &mut out)?;
    writeln!(out, "{})", nodes(game, game.history(), Dialect::Own))
}

/// Opens the tree, and writes its first node.
pub(super) fn write_root(game: &Game, mut out: impl Write) -> io::Result<()> {
    let start = game.start();
    let (board, rules) = (start.board(), start.rules());
    let hex =
        start.plain_hex().ok_or_else(|| unsupported("SGF holds only games of Hex with one move a turn"))?;
    write!(out, "(;FF[4]GM[11]SZ[{}]", hex.to_string()["hex:".len()..].replace('x', ":"))?;
    if rules.has_swap() {
        write!(out, "RU[swap]")?;
    }
    for side in Side::BOTH {
        let given = board.items().filter(|&item| start.owner(item) == Some(side));
        let values: String = given.map(|item| format!("[{}]", board.item_name(item))).collect();
        if !values.is_empty() {
            write!(out, "A{}{values}", letter(side))?;
        }
    }
    write!(out, "PL[{}]", letter(rules.first()))
}

fn letter(side: Side) -> char {
    if side == Side::Maker { 'B' } else { 'W' }
}

pub(super) fn nodes(game: &Game, steps: impl Iterator<Item = (Side, Move)>, dialect: Dialect) -> String {
    let node = |(side, made): (Side, Move)| {
        let name = game.start().board().item_name(made).to_string();
        format!("\n;{}[{}]", letter(dialect.colour(side)), dialect.spelling(&name))
    };
    steps.map(node).collect()
}

/// Where a file's game lies in its text.
#[derive(Debug)]
pub(crate) struct Tree {
    pub(super) main: MainLine,
    pub(super) dialect: Dialect,
    /// For each number of moves, the first node after them that acts on the game.
    pub(super) forks: Vec<usize>,
    /// Whether moves can follow the last node: nobody has resigned.
    pub(super) is_open_ended: bool,
}

impl Tree {
    /// The part of the old main line that is no longer the game's becomes a variation.
    pub fn rewritten(&self, text: &str, game: &Game, kept: usize, read: usize) -> String {
        let (mut text, ends) = (text.to_owned(), &self.main.ends);
        let steps: Vec<_> = game.history().collect();
        let moves = steps[..kept].iter().filter(|step| step.1 != Move::Pass).count();
        let fork = self.forks.get(moves).filter(|_| kept < read || !self.is_open_ended);
        let Some(node) = fork.map(|&node| self.main.nodes[node]) else {
            text.insert_str(ends[0], &nodes(game, steps[kept..].iter().copied(), self.dialect));
            return text;
        };
        let after_move =
            steps[..kept].iter().rposition(|step| step.1 != Move::Pass).map_or(0, |last| last + 1);
        let mut branch = nodes(game, steps[after_move..].iter().copied(), self.dialect);
        if branch.is_empty() {
            branch = format!(";PL[{}]", letter(self.dialect.colour(game.position().to_move())));
        }
        if text[node.start..].starts_with(';') {
            text.insert(ends[ends.len() - 1 - node.depth], ')');
            text.insert(node.start, '(');
        }
        text.insert_str(node.start, &format!("({})\n", branch.trim_start()));
        text
    }
}
