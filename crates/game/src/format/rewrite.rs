//! Writing a resumed game back into the text that it was read from, with its comments, players and variations.

use encoding_rs::UTF_8;

use super::Format;
use super::charset::declared_encoding;
use super::reader::Reader;
use super::records::{rewrite_record, rewrite_sgf};
use crate::model::{Game, Original, Syntax};

impl Original {
    pub fn format(&self) -> Format {
        if self.syntax == Syntax::Sgf { Format::Sgf } else { Format::Record }
    }

    /// The file with the moves of `game`, and the game that it reads back as. There is none if they differ.
    pub fn rewritten(&self, game: &Game) -> Option<(Vec<u8>, Game)> {
        let kept = game.history().zip(&self.history).take_while(|(new, old)| new == *old).count();
        let bytes = match self.syntax {
            Syntax::Record { graph_has_attributes: true } => return None,
            Syntax::Record { .. } => rewrite_record(&self.text, game, &self.history[..kept]).ok()?,
            Syntax::Sgf if game.history().eq(self.history.iter().copied()) => self.encoded(&self.text)?,
            Syntax::Sgf => self.encoded(&rewrite_sgf(&self.text, game, kept, self.history.len())?)?,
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
