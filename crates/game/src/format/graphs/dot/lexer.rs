//! The tokens of DOT.

use crate::base::{Error, Result, Text, bail, error, quote};
use crate::format::graphs::shared::{NO_BREAK_SPACE, OPEN_QUOTE};
use crate::format::unescaped_mark;

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];
const SIGNS: [&str; 10] = ["--", "->", "{", "}", "[", "]", ";", ",", ":", "="];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum DotToken {
    Id,
    /// An id in angle brackets.
    Html,
    /// A sign, or a keyword in lower case.
    Fixed(&'static str),
    End,
}

/// Looks one token ahead.
pub(super) struct DotLexer<'a, 'b> {
    pub text: &'a mut Text<'b>,
    pub token: DotToken,
    pub line: usize,
    value: String,
}

impl<'a, 'b> DotLexer<'a, 'b> {
    pub fn new(text: &'a mut Text<'b>) -> Result<Self> {
        let mut lexer = DotLexer { text, token: DotToken::End, line: 1, value: String::new() };
        lexer.advance()?;
        Ok(lexer)
    }

    pub fn is(&self, fixed: &'static str) -> bool {
        self.token == DotToken::Fixed(fixed)
    }

    /// Passes the token if it is `fixed`, and says whether it was.
    pub fn accept(&mut self, fixed: &'static str) -> Result<bool> {
        if self.is(fixed) { self.advance().map(|()| true) } else { Ok(false) }
    }

    pub fn expect(&mut self, fixed: &'static str) -> Result<()> {
        if self.accept(fixed)? { Ok(()) } else { Err(self.unexpected(&quote(fixed))) }
    }

    pub fn id(&mut self, what: &str) -> Result<String> {
        self.optional_id()?.ok_or_else(|| self.unexpected(what))
    }

    /// Passes the token if it is an id, and returns that.
    pub fn optional_id(&mut self) -> Result<Option<String>> {
        let id = matches!(self.token, DotToken::Id | DotToken::Html).then(|| std::mem::take(&mut self.value));
        id.map(|id| self.advance().map(|()| id)).transpose()
    }

    pub fn unexpected(&self, wanted: &str) -> Error {
        let found = match self.token {
            DotToken::End => "the end of the file".into(),
            DotToken::Fixed(word) if KEYWORDS.contains(&word) => format!("the keyword {word}"),
            DotToken::Fixed(sign) => quote(sign),
            _ => quote(&self.value),
        };
        error!("expected {wanted} in DOT, found {found}").at_line(self.line)
    }

    fn advance(&mut self) -> Result<()> {
        self.value.clear();
        let next = self.skip_comments()?;
        self.line = self.text.line();
        let token = match next {
            None => Ok(DotToken::End),
            Some(b'"') => self.quoted(),
            Some(b'<') => self.html(),
            Some(_) => self.bare(),
        };
        self.token = token.map_err(|error| error.at_line(self.line))?;
        Ok(())
    }

    /// Shows the first byte of the next token, and brings the second into the window.
    fn skip_comments(&mut self) -> Result<Option<u8>> {
        let text = &mut *self.text;
        while let Some(first) = text.skip_blanks()? {
            text.find(1, |_| true)?;
            let mut last = 0;
            let end = match text.rest().as_bytes() {
                [b'#', ..] | [b'/', b'/', ..] => text.find(0, |byte| byte == b'\n')?,
                [b'/', b'*', ..] => {
                    text.find(2, |byte| [std::mem::replace(&mut last, byte), byte] == *b"*/")?
                }
                _ if text.rest().starts_with(NO_BREAK_SPACE) => Some(1),
                _ => return Ok(Some(first)),
            };
            let end = end.ok_or_else(|| error!("a comment is never closed").at_line(text.line()))?;
            // A line end stays, so that the end of the file is placed on its last line.
            text.advance(if text.rest().as_bytes()[end] == b'\n' { end } else { end + 1 });
        }
        Ok(None)
    }

    /// One or more strings, joined by `+`. A backslash is itself, except before a quote or a line end.
    fn quoted(&mut self) -> Result<DotToken> {
        loop {
            let end = self.text.find(1, unescaped_mark(b'"'))?.ok_or_else(|| Error::new(OPEN_QUOTE))?;
            let mut characters = self.text.rest()[1..end].chars();
            while let Some(character) = characters.next() {
                match (character == '\\').then(|| characters.next()).flatten() {
                    None => self.value.push(character),
                    Some('\n') => {}
                    Some('"') => self.value.push('"'),
                    Some(next) => self.value.extend([character, next]),
                }
            }
            self.text.advance(end + 1);
            if self.skip_comments()? != Some(b'+') {
                return Ok(DotToken::Id);
            }
            self.text.advance(1);
            if self.skip_comments()? != Some(b'"') {
                bail!("a + must be followed by a quoted string");
            }
        }
    }

    fn html(&mut self) -> Result<DotToken> {
        let mut depth = 0;
        let end = self.text.find(0, |byte| {
            depth += i32::from(byte == b'<') - i32::from(byte == b'>');
            depth == 0
        })?;
        let end = end.ok_or_else(|| error!("a < is never closed"))?;
        self.value.push_str(&self.text.rest()[1..end]);
        self.text.advance(end + 1);
        Ok(DotToken::Html)
    }

    fn bare(&mut self) -> Result<DotToken> {
        if let Some(sign) = SIGNS.into_iter().find(|sign| self.text.rest().starts_with(sign)) {
            self.text.advance(sign.len());
            return Ok(DotToken::Fixed(sign));
        }
        let (mut last, mut overshoot) = (self.text.rest().as_bytes()[0], 0);
        let end = self.text.find(1, |byte| {
            let pair = [std::mem::replace(&mut last, byte), byte];
            overshoot = usize::from([b"--", b"->", NO_BREAK_SPACE.as_bytes()].contains(&&pair[..]));
            overshoot == 1 || byte <= b' ' || b"{}[];,:=\"</#".contains(&byte)
        })?;
        let word = &self.text.rest()[..end.map_or(self.text.rest().len(), |end| end - overshoot)];
        // Graphviz would split `x-1` or `2a` into two nodes, and take a word processor's dash for a third.
        if !is_name(word) && !is_numeral(word) {
            bail!("{} is not a name in DOT unless it is in straight quotes", quote(word));
        }
        self.value.push_str(word);
        self.text.advance(self.value.len());
        let keyword = KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(&self.value));
        Ok(keyword.map_or(DotToken::Id, DotToken::Fixed))
    }
}

fn is_name(word: &str) -> bool {
    let is_letter =
        |c: char| c.is_ascii_alphanumeric() || c == '_' || !(c.is_ascii() || "“”‘„–—".contains(c));
    !word.starts_with(|c: char| c.is_ascii_digit()) && word.chars().all(is_letter)
}

fn is_numeral(word: &str) -> bool {
    let digits = word.strip_prefix('-').unwrap_or(word);
    digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') && digits.parse::<f64>().is_ok()
}
