//! What a reader has skipped, ignored or folded.

use std::fmt;

use super::doubt::Choice;

/// A short sentence on how a file was read. It names no option, as each front end spells options in its own way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    text: String,
    alternative: Option<(Choice, &'static str)>,
}

impl Note {
    pub(crate) fn new(text: String, alternative: Choice, effect: &'static str) -> Note {
        Note { text, alternative: Some((alternative, effect)) }
    }

    /// A choice that reads the file otherwise, and what it does, such as "keeps both".
    pub fn alternative(&self) -> Option<(Choice, &'static str)> {
        self.alternative
    }
}

impl<T: Into<String>> From<T> for Note {
    fn from(text: T) -> Note {
        Note { text: text.into(), alternative: None }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl PartialEq<&str> for Note {
    fn eq(&self, text: &&str) -> bool {
        self.text == *text
    }
}
