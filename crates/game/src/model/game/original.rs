//! The text that a game was read from, kept if it holds more than the game: comments, players or variations.
//! A resumed game is saved by editing this text.

use crate::base::Encoding;
use crate::model::{Move, Side};

#[derive(Debug)]
pub(crate) struct Original {
    pub text: String,
    pub encoding: Encoding,
    pub syntax: Syntax,
    /// The moves and passes that the text holds.
    pub history: Vec<(Side, Move)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    /// The text ends before the graph, which is written afresh. That would lose any attributes that it has.
    Record {
        graph_has_attributes: bool,
    },
    Sgf,
}
