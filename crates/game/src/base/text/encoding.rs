//! The names of encodings, as options give them. `encoding_rs` does the decoding.

use std::str::FromStr;

use encoding_rs::UTF_8;

use crate::base::{Choice, DoubtKind, Error, Result, error, quote};

/// The encoding of a text. It is parsed from its [WHATWG label](https://encoding.spec.whatwg.org/#names-and-labels),
/// such as `windows-1252` or `shift_jis`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Encoding> {
        // Python and Graphviz also spell `latin-1` and `utf_8`.
        let spellings = [label.into(), label.replace(['-', '_'], "")];
        let known = spellings
            .iter()
            .find_map(|label| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()));
        known.map(Encoding).ok_or_else(|| {
            let known = "utf-8, windows-1252, latin1, utf-16le or shift_jis";
            error!("unknown encoding {}; write a label such as {known}", quote(label))
        })
    }
}

impl Default for Encoding {
    fn default() -> Encoding {
        Encoding(UTF_8)
    }
}

impl Encoding {
    /// The refusal of bytes that this encoding does not have.
    pub(crate) fn refusal(self) -> Error {
        let likeliest = if self.0 == UTF_8 { "windows-1252" } else { "utf-8" };
        let message = format!("the text is not {}", self.0.name());
        Error::doubtful(DoubtKind::Encoding, message, [Choice::Encoding(likeliest)])
    }
}
