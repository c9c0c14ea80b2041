//! The lines of a certificate: a keyword, then words separated by blanks.

use std::str::SplitAsciiWhitespace;

use crate::Rejection;

/// One line that is neither blank nor a comment.
pub struct Line<'a> {
    pub number: usize,
    pub keyword: &'a str,
    pub words: SplitAsciiWhitespace<'a>,
}

impl Line<'_> {
    pub fn reject(&self, reason: impl Into<String>) -> Rejection {
        Rejection::new(self.number, reason)
    }

    pub fn unexpected(&self, expected: &str) -> Rejection {
        self.reject(format!("expected {expected}, found {}", quote(self.keyword)))
    }
}

/// Reads a certificate from the top.
pub struct Lines<'a> {
    rest: std::str::Lines<'a>,
    number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Lines { rest: text.trim_start_matches('\u{feff}').lines(), number: 0 }
    }

    fn advance(&mut self) -> Option<Line<'a>> {
        loop {
            let mut words = self.rest.next()?.split_ascii_whitespace();
            self.number += 1;
            if let Some(keyword) = words.next().filter(|keyword| !keyword.starts_with('#')) {
                return Some(Line { number: self.number, keyword, words });
            }
        }
    }

    fn missing(&self, keyword: &str) -> Rejection {
        Rejection::new(self.number.max(1), format!("the certificate stops before its line \"{keyword}\""))
    }

    /// The number and the one word of the next line, which must have the given keyword.
    pub fn field(&mut self, keyword: &str) -> Result<(usize, &'a str), Rejection> {
        let mut line = self.advance().ok_or_else(|| self.missing(keyword))?;
        match (line.keyword == keyword, line.words.next(), line.words.next()) {
            (true, Some(word), None) => Ok((line.number, word)),
            (true, ..) => Err(line.reject(format!("\"{keyword}\" takes one word"))),
            (false, ..) => Err(line.unexpected(&quote(keyword))),
        }
    }

    /// The next line of the proof, or `None` at the line `end`.
    pub fn next_step(&mut self) -> Result<Option<Line<'a>>, Rejection> {
        let mut line = self.advance().ok_or_else(|| self.missing("end"))?;
        match line.keyword {
            "end" if line.words.next().is_some() => Err(line.reject("text follows \"end\"")),
            "end" => Ok(None),
            _ => Ok(Some(line)),
        }
    }

    /// Checks that nothing follows the line `end`.
    pub fn finish(mut self) -> Result<(), Rejection> {
        self.advance().map_or(Ok(()), |line| Err(line.reject("text follows \"end\"")))
    }
}

/// Quotes a word of the certificate: shortened, and with control characters made visible.
pub fn quote(word: &str) -> String {
    format!("{:?}", word.chars().take(40).collect::<String>())
}
