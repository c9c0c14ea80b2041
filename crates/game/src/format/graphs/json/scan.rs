//! Walking the outer levels of a JSON file, so that serde_json parses one node or edge at a time.
//!
//! serde_json cannot stream the whole file through a `DeserializeSeed`: it refuses the `NaN` that NetworkX writes for
//! a missing attribute, and tells a visitor no line, which an edge to an undeclared node needs for its error.

use std::borrow::Cow;

use serde::Deserialize;

use crate::base::{Error, Result, Text, bail, check_depth, error, quote};

/// The text of one JSON value, not yet checked, and its line.
pub(super) struct Piece<'a> {
    pub json: Cow<'a, str>,
    pub line: usize,
}

impl Piece<'_> {
    pub fn parse<'a, T: Deserialize<'a>>(&'a self) -> Result<T> {
        serde_json::from_str(&self.json).map_err(|error| {
            // Serde's own line and column count from the start of the piece.
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            Error::of_library("bad JSON", cause).at_line(self.line + error.line().saturating_sub(1))
        })
    }
}

/// Passes `mark`, which must come next.
pub(super) fn expect(text: &mut Text, mark: u8, what: &str) -> Result<()> {
    match text.skip_blanks()? {
        Some(byte) if byte == mark => {
            text.advance(1);
            Ok(())
        }
        Some(_) => {
            let found = quote(text.rest().lines().next().unwrap_or_default());
            Err(error!("bad JSON: expected {what}, found {found}"))
        }
        None => Err(error!("the JSON is cut short: expected {what}")),
    }
}

/// Calls `member` at the start of each member of an array or object whose opening bracket is passed.
pub(super) fn each(
    text: &mut Text,
    close: u8,
    mut member: impl FnMut(&mut Text) -> Result<()>,
) -> Result<()> {
    while text.skip_blanks()? != Some(close) {
        member(text)?;
        if text.skip_blanks()? != Some(close) {
            expect(text, b',', if close == b']' { "a comma or ]" } else { "a comma or }" })?;
        }
    }
    text.advance(1);
    Ok(())
}

/// Hands the next value to `take`, and passes it. `depth` brackets are open around it.
pub(super) fn value<T>(text: &mut Text, depth: usize, take: impl FnOnce(&Piece) -> Result<T>) -> Result<T> {
    text.skip_blanks()?;
    let mut lexer = JsonLexer::default();
    let mut has_python = false;
    let end = text.find(0, |byte| {
        let is_bare = lexer.is_bare(byte);
        match byte {
            _ if !is_bare => {}
            b',' | b':' | b']' | b'}' if lexer.depth == 0 => return true,
            b'[' | b'{' => {
                lexer.depth += 1;
                return check_depth(depth + lexer.depth).is_err();
            }
            b']' | b'}' => lexer.depth -= 1,
            b'N' | b'I' => has_python = true,
            _ => {}
        }
        false
    })?;
    check_depth(depth + lexer.depth)?;
    let line = text.line();
    let json = text.rest()[..end.unwrap_or(text.rest().len())].trim_ascii_end();
    if end.is_none() && json.is_empty() {
        bail!("the JSON is cut short: expected a value");
    }
    let length = json.len();
    let piece = Piece { json: if has_python { without_python(json).into() } else { json.into() }, line };
    let taken = take(&piece).map_err(|error| error.at_line(line))?;
    text.advance(length);
    Ok(taken)
}

#[derive(Default)]
struct JsonLexer {
    depth: usize,
    in_string: bool,
    escaped: bool,
}

impl JsonLexer {
    /// Takes the next byte, and says whether it is outside strings.
    fn is_bare(&mut self, byte: u8) -> bool {
        if !std::mem::take(&mut self.escaped) {
            self.in_string ^= byte == b'"';
            self.escaped = self.in_string && byte == b'\\';
        }
        !self.in_string
    }
}

/// Python writes numbers that JSON lacks. They become `null`.
fn without_python(json: &str) -> String {
    let (mut lexer, mut plain, mut copied) = (JsonLexer::default(), String::new(), 0);
    for (at, byte) in json.bytes().enumerate() {
        if lexer.is_bare(byte)
            && at >= copied
            && let Some(word) = ["NaN", "Infinity", "-Infinity"]
                .iter()
                .find(|word| json.as_bytes()[at..].starts_with(word.as_bytes()))
        {
            plain.extend([&json[copied..at], "null"]);
            copied = at + word.len();
        }
    }
    plain + &json[copied..]
}
