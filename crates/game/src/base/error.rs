//! The library's one error type.

use std::{fmt, io};

use super::doubt::{Choice, Doubt, DoubtKind};

/// Why an input, an option or a move was refused, in words fit to show a user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    line: Option<usize>,
    option: Option<&'static str>,
    doubt: Option<Box<Doubt>>,
}

/// What went wrong, for callers that treat errors differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file or a value is malformed or out of range.
    Invalid,
    /// A file has two readings. [`Error::doubt`] says what would settle it.
    Ambiguous,
    /// The input passes a limit on size.
    TooLarge,
    /// A name fits no vertex or item of the board, or fits several.
    UnknownName,
    /// The board lacks a source or a target.
    NoTerminals,
    /// The rules forbid the move.
    IllegalMove,
    /// A method, a strategy, an overlay or a format does not apply to the position.
    Inapplicable,
    /// A certificate does not prove its claim.
    Rejected,
    /// A stop callback ended the work.
    Stopped,
    /// The system could not open or write a file.
    Io(io::ErrorKind),
}

/// A result whose failure is an [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// An [`Error`] with a formatted message. A kind may come first, and is [`ErrorKind::Invalid`] otherwise.
macro_rules! error {
    ($kind:ident, $($message:tt)+) => { $crate::base::ErrorKind::$kind.because(format!($($message)+)) };
    ($($message:tt)+) => { $crate::base::error!(Invalid, $($message)+) };
}

/// Returns such an error.
macro_rules! bail {
    ($($error:tt)+) => { return Err($crate::base::error!($($error)+)) };
}

pub(crate) use {bail, error};

impl ErrorKind {
    /// An error of this kind.
    pub fn because(self, message: impl Into<String>) -> Error {
        Error { kind: self, message: message.into(), line: None, option: None, doubt: None }
    }
}

impl Error {
    /// An error of the kind [`ErrorKind::Invalid`].
    pub(crate) fn new(message: impl Into<String>) -> Error {
        ErrorKind::Invalid.because(message)
    }

    pub(crate) fn with_kind(self, kind: ErrorKind) -> Error {
        Error { kind, ..self }
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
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
        Error { doubt: Some(doubt.into()), ..ErrorKind::Ambiguous.because(message) }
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

    pub(crate) fn in_option(self, option: &'static str) -> Error {
        Error { option: Some(option), ..self }
    }

    /// The option of a [`Setup`](crate::Setup) that is at fault. The message does not name it, as each front end
    /// spells options in its own way.
    pub fn option(&self) -> Option<&'static str> {
        self.option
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

/// For writers, which fail with [`io::ErrorKind::Unsupported`] if their format cannot hold what they are given.
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        match error.kind() {
            io::ErrorKind::Unsupported => ErrorKind::Inapplicable.because(error.to_string()),
            kind => ErrorKind::Io(kind).because(error.to_string()),
        }
    }
}

/// Quotes a user's text for a message: shortened, and with control characters made visible.
pub(crate) fn quote(text: &str) -> String {
    const LONGEST: usize = 60;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}
