//! The text that a game was read from, kept if it holds more than the game: comments, players or variations.
//! A resumed game is saved by editing this text.

use encoding_rs::UTF_8;

use super::{record, sgf};
use crate::base::Encoding;
use crate::format::charset::declared_encoding;
use crate::format::{Format, Reader};
use crate::model::{Game, Item, Side};

#[derive(Debug)]
pub(crate) struct Original {
    text: String,
    encoding: Encoding,
    /// The moves and passes that the text holds.
    steps: Vec<(Side, Option<Item>)>,
    shape: Shape,
}

#[derive(Debug)]
enum Shape {
    /// The text ends before the graph, which is written afresh. That would lose any attributes that it has.
    Record {
        graph_has_attributes: bool,
    },
    Sgf(sgf::Tree),
}

impl Original {
    pub(crate) fn of_record(game: &Game, text: String, graph_has_attributes: bool) -> Original {
        Original::new(game, text, Encoding::default(), Shape::Record { graph_has_attributes })
    }

    pub(crate) fn of_sgf(game: &Game, text: String, encoding: Encoding, tree: sgf::Tree) -> Original {
        Original::new(game, text, encoding, Shape::Sgf(tree))
    }

    fn new(game: &Game, text: String, encoding: Encoding, shape: Shape) -> Original {
        Original { text, encoding, steps: game.moves_and_passes().collect(), shape }
    }

    pub fn format(&self) -> Format {
        match self.shape {
            Shape::Record { .. } => Format::Record,
            Shape::Sgf(_) => Format::Sgf,
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The file with the moves of `game`, and the game that it reads back as. There is none if they differ.
    pub fn rewritten(&self, game: &Game) -> Option<(Vec<u8>, Game)> {
        let kept = game.moves_and_passes().zip(&self.steps).take_while(|(new, old)| new == *old).count();
        let is_unchanged = game.moves_and_passes().eq(self.steps.iter().copied());
        let bytes = match &self.shape {
            Shape::Record { graph_has_attributes: true } => return None,
            Shape::Record { .. } => record::rewritten(&self.text, game, &self.steps[..kept]).ok()?,
            Shape::Sgf(_) if is_unchanged => self.encoded(&self.text)?,
            Shape::Sgf(tree) => self.encoded(&tree.rewritten(&self.text, game, kept, self.steps.len()))?,
        };
        let reader = Reader::new().with_format(self.format()).with_encoding(self.encoding);
        let read_back = reader.read(&*bytes).ok()?.game()?.clone();
        let [old, new] = [game, &read_back].map(|game| (game.start().owners(), game.position().to_move()));
        (old == new && game.moves().eq(read_back.moves())).then_some((bytes, read_back))
    }

    /// Unicode that the text does not declare gets a byte order mark.
    fn encoded(&self, text: &str) -> Option<Vec<u8>> {
        let (bytes, used, has_errors) = self.encoding.0.encode(text);
        let needs_mark = used == UTF_8 && declared_encoding(Format::Sgf, text).0 != UTF_8;
        (!has_errors).then(|| [if needs_mark { "\u{FEFF}".as_bytes() } else { b"" }, &bytes].concat())
    }
}
