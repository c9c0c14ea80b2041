//! The library's errors as Python's exceptions.

use std::fmt::Display;
use std::fs::File;
use std::io;
use std::path::Path;

use pyo3::prelude::*;
use shannon_game::{Choice, Error, ErrorKind, Note};

pyo3::import_exception!(shannon_game._errors, ShannonError);
pyo3::import_exception!(shannon_game._errors, CertificateError);
pyo3::import_exception!(shannon_game._errors, DoubtError);

/// An exception. Unlike with `PyErr`, `?` turns the library's errors into one.
pub struct Failure(PyErr);

pub type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    pub fn new(message: impl Display) -> Failure {
        Failure(ShannonError::new_err(message.to_string()))
    }

    /// The exception for an error's kind, with another message.
    pub fn of(message: impl Display, error: &Error) -> Failure {
        match (error.kind(), error.doubt()) {
            (_, Some(doubt)) => {
                let choices: Vec<_> = doubt.choices().iter().copied().map(keyword).collect();
                Failure(DoubtError::new_err((message.to_string(), doubt.kind().as_str(), choices)))
            }
            (ErrorKind::Rejected, _) => Failure(CertificateError::new_err(message.to_string())),
            // The `OSError` that Python has for this kind, such as `FileNotFoundError`.
            (ErrorKind::Io(kind), _) => Failure(io::Error::new(kind, message.to_string()).into()),
            _ => Failure::new(message),
        }
    }
}

/// A choice as a keyword, with its value in JSON.
fn keyword(choice: Choice) -> (&'static str, String) {
    let (name, value) = choice.option();
    match choice {
        Choice::Columns(_) => (name, format!("[{value}]")),
        Choice::Header(_) | Choice::ExactNames => (name, value),
        _ => (name, format!("{value:?}")),
    }
}

/// A note, with the keyword that reads the file otherwise.
pub fn advice(note: &Note) -> String {
    let Some((choice, effect)) = note.alternative() else { return note.to_string() };
    let (name, value) = keyword(choice);
    format!("{note} ({name}={value} {effect})")
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure::of(&error, &error)
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Failure {
        Failure(error)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> PyErr {
        failure.0
    }
}

/// What `write` writes, which is text.
pub fn written(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> Result<String> {
    let mut bytes = Vec::new();
    write(&mut bytes).map_err(Failure::new)?;
    String::from_utf8(bytes).map_err(Failure::new)
}

/// Opens a file, and names it in the error. Opening a folder would succeed on some systems.
pub fn open(path: &Path) -> Result<File> {
    let file = if path.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { File::open(path) };
    file.map_err(Error::from)
        .map_err(|error| Failure::of(format_args!("{}: {error}", path.display()), &error))
}
