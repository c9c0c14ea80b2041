//! Atomic output files, saved games and sweep tables on disk, for programs that store what the library computes.
//!
//! This is the only module that touches the file system. It needs the feature `files`, which is on by
//! default. Every error names its file.

mod certificates;
mod draft;
mod kind;
mod lock;
mod output;
mod saver;
mod table;

use std::io;
use std::path::{Path, PathBuf};

pub use certificates::Certificates;
pub use draft::abandon_drafts;
pub use kind::Kind;
pub use output::OutputFile;
pub use saver::{OtherGame, Saved, Saver};
pub use table::TableFile;

use crate::base::{Error, ErrorKind};

/// The first of the names, numbered from 1, that nothing has.
pub fn unused(name: impl Fn(u64) -> PathBuf) -> PathBuf {
    (1..).map(name).find(|name| name.symlink_metadata().is_err()).expect("some number is unused")
}

fn writing(path: &Path, error: io::Error) -> Error {
    match error.kind() {
        // What cannot be written anywhere is no fault of the path.
        io::ErrorKind::Unsupported => error.into(),
        kind => ErrorKind::Io(kind).because(format!("cannot write {}: {error}", path.display())),
    }
}

fn in_file(path: &Path, error: Error) -> Error {
    error.within(&path.display().to_string())
}
