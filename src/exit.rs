//! How a command ends, and the exit code that says so.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use crate::output::warn;

/// How a command that ran to its end came out.
#[derive(Clone, Copy)]
pub enum Status {
    Answered = 0,
    Rejected = 1,
    Undecided = 3,
}

impl Status {
    pub fn decided_if(is_decided: bool) -> Status {
        if is_decided { Status::Answered } else { Status::Undecided }
    }
}

/// Why a command stopped early.
#[derive(Debug)]
pub enum Failure {
    Message(String),
    /// Whoever read our output has seen enough.
    ClosedPipe,
}

pub type Result<T = Status> = std::result::Result<T, Failure>;

impl Failure {
    /// A failure in the file or option called `place`.
    pub fn at(place: impl Display, cause: impl Display) -> Failure {
        Failure::Message(format!("{place}: {cause}"))
    }
}

impl From<shannon_game::Error> for Failure {
    fn from(error: shannon_game::Error) -> Failure {
        match error.kind() {
            shannon_game::ErrorKind::Io(io::ErrorKind::BrokenPipe) => Failure::ClosedPipe,
            _ => Failure::Message(error.to_string()),
        }
    }
}

/// Errors that name no file come from standard output.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            io::ErrorKind::Unsupported => Failure::Message(error.to_string()),
            _ => Failure::Message(format!("cannot write the output: {error}")),
        }
    }
}

/// Writes a command's result. The status stands even if the reader has left: it may be a rejection.
pub fn report(status: Status, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(status),
    }
}

pub fn code(result: Result) -> i32 {
    match result {
        Ok(status) => status as i32,
        Err(Failure::ClosedPipe) => 0,
        Err(Failure::Message(message)) => {
            warn(format_args!("error: {message}"));
            2
        }
    }
}
