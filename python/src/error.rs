//! The library's errors as Python's exceptions.

use std::fmt::Display;
use std::io;

use pyo3::prelude::*;
use shannon_game::Choice;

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

    /// The refusal of a file. A doubt gets its choices, as keywords with their values in JSON.
    pub fn of_file(message: impl Display, error: &shannon_game::Error) -> Failure {
        let Some(doubt) = error.doubt() else { return Failure::new(message) };
        let keyword = |choice: &Choice| match choice {
            Choice::Columns(columns) => ("columns", format!("{columns:?}")),
            Choice::Header(has_header) => ("header", has_header.to_string()),
            Choice::ExactNames => ("exact_names", "true".into()),
            Choice::Encoding(label) => ("encoding", format!("{label:?}")),
            Choice::Matrix => ("format", r#""matrix""#.into()),
            Choice::AdjacencyList => ("format", r#""adjlist""#.into()),
            Choice::KeepRows => ("parallel", r#""keep""#.into()),
        };
        let choices: Vec<_> = doubt.choices().iter().map(keyword).collect();
        Failure(DoubtError::new_err((message.to_string(), doubt.kind().as_str(), choices)))
    }

    pub fn rejection(error: shannon_game::Error) -> Failure {
        if error.is_too_large() {
            error.into()
        } else {
            Failure(CertificateError::new_err(error.to_string()))
        }
    }

    /// The `OSError` that Python has for this kind, such as `FileNotFoundError`.
    pub fn of_system(kind: io::ErrorKind, message: impl Display) -> Failure {
        Failure(io::Error::new(kind, message.to_string()).into())
    }
}

impl From<shannon_game::Error> for Failure {
    fn from(error: shannon_game::Error) -> Failure {
        error.io_kind().map_or_else(|| Failure::new(&error), |kind| Failure::of_system(kind, &error))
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

/// The value that `name` stands for among `choices`.
pub fn choice<T: Copy>(what: &str, name: &str, choices: &[(&str, T)]) -> Result<T> {
    choices.iter().find(|(known, _)| *known == name).map(|&(_, value)| value).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|&(known, _)| known).collect();
        Failure::new(format_args!("{name:?} is not a {what}: write one of {}", names.join(", ")))
    })
}

/// What `write` writes, which is text.
pub fn written(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> Result<String> {
    let mut bytes = Vec::new();
    write(&mut bytes).map_err(Failure::new)?;
    String::from_utf8(bytes).map_err(Failure::new)
}
