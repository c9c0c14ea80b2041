//! The library's one error type.

use std::{fmt, io};

use super::doubt::{Choice, Doubt, DoubtKind};

/// Why an input, an option or a move was refused, in words fit to show a user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    message: String,
    line: Option<usize>,
    io_kind: Option<io::ErrorKind>,
    doubt: Option<Box<Doubt>>,
    is_too_large: bool,
}

/// A result whose failure is an [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Error {
        Error { message: message.into(), line: None, io_kind: None, doubt: None, is_too_large: false }
    }

    pub(crate) fn too_large(message: impl Into<String>) -> Error {
        Error { is_too_large: true, ..Error::new(message) }
    }

    /// Whether the input was refused for its size alone.
    pub fn is_too_large(&self) -> bool {
        self.is_too_large
    }

    /// Passes on a parser's message, which can hold any amount of the user's text.
    pub(crate) fn of_library(what: &str, cause: impl fmt::Display) -> Error {
        let cause: String = cause.to_string().chars().filter(|c| !crate::is_steering(*c)).take(160).collect();
        Error::new(format!("{what}: {cause}"))
    }

    /// A refusal that one of `choices` would settle. The message names no option: front ends do.
    pub(crate) fn doubtful(
        kind: DoubtKind,
        message: impl Into<String>,
        choices: impl Into<Vec<Choice>>,
    ) -> Error {
        let doubt = Doubt { kind, choices: choices.into(), columns: Vec::new() };
        Error { doubt: Some(doubt.into()), ..Error::new(message) }
    }

    /// Tells a doubt that offers columns what they are called.
    pub(crate) fn among_columns(mut self, columns: &[String]) -> Error {
        let is_columns = |choice: &Choice| matches!(choice, Choice::Columns(_));
        if let Some(doubt) = self.doubt.as_mut().filter(|doubt| doubt.choices.iter().any(is_columns)) {
            doubt.columns = columns.into();
        }
        self
    }

    /// The same error, in the part of a file that `place` names.
    pub(crate) fn within(self, place: &str) -> Error {
        Error { message: format!("{place}: {}", self.message), ..self }
    }

    /// Moves the error from a line of a text that we made to the line of the file that it came from.
    pub(crate) fn map_line(self, original: impl FnOnce(usize) -> Option<usize>) -> Error {
        Error { line: self.line.and_then(original), ..self }
    }

    /// What would settle the matter, if a file was refused because it has two readings.
    pub fn doubt(&self) -> Option<&Doubt> {
        self.doubt.as_deref()
    }

    /// Places the error, unless it already has a place.
    pub(crate) fn at_line(mut self, line: usize) -> Error {
        self.line.get_or_insert(line);
        self
    }

    #[cfg(feature = "files")]
    pub(crate) fn with_io_kind(self, kind: io::ErrorKind) -> Error {
        Error { io_kind: Some(kind), ..self }
    }

    /// What the system said, if a file could not be opened or written.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.io_kind
    }

    /// The cause, without the line.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The line of the input that is at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for Error {}

/// Quotes a user's text for a message: shortened, and with control characters made visible.
pub(crate) fn quote(text: &str) -> String {
    const LONGEST: usize = 60;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}
