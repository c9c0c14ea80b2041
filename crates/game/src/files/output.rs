//! Output files: checked before the work begins, written atomically, and never over a file of another kind.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::Kind;
use super::draft::{DraftFile, folder};
use crate::base::{Error, Result, bail};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// A place for a file that was found writable before the work began.
///
/// It replaces an empty file, or an earlier output of its own [`Kind`] that is not read-only.
/// A pipe, a device or an open descriptor such as `/dev/stdout` is written through.
#[derive(Debug)]
pub struct OutputFile {
    shown: PathBuf,
    /// Links are followed, so that the file is replaced and the link stays. A stream has no target.
    target: Option<PathBuf>,
    kind: Option<Kind>,
}

impl OutputFile {
    /// Refuses a path that cannot be written, or whose file must not be replaced.
    pub fn new(path: &Path, kind: Kind) -> Result<OutputFile> {
        OutputFile::of(path, Some(kind))
    }

    /// Without a kind, the caller must have read the file.
    pub(super) fn of(path: &Path, kind: Option<Kind>) -> Result<OutputFile> {
        if path == Path::new("-") {
            bail!("name a file to write to, as \"-\" would mix it with the report");
        }
        let target = target(path).map_err(|error| super::writing(path, error))?;
        let file = OutputFile { shown: path.into(), target, kind };
        let try_out = |target| file.check(target).and_then(|()| DraftFile::write(target, |_| Ok(())));
        file.target().map(try_out).transpose().map_err(|error| file.failure(error))?;
        Ok(file)
    }

    /// Writes the file under a temporary name, then renames it.
    pub fn write(&self, write: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
        let attempt = || {
            let Some(target) = self.target() else { return write(&mut open_stream(&self.shown)?) };
            let draft = DraftFile::write(target, write)?;
            // Another file may have come while the work went on.
            self.check(target)?;
            draft.rename(target)
        };
        attempt().map_err(|error| self.failure(error))
    }

    /// Copies the file as it is now to `NAME.1.bak`, or to the next such name that is free.
    pub(super) fn keep_copy(&self) -> Result<PathBuf> {
        let original = self.target().unwrap_or(&self.shown);
        let copy = super::unused(|number| {
            let mut name = original.as_os_str().to_owned();
            name.push(format!(".{number}.bak"));
            name.into()
        });
        let draft = DraftFile::write(original, |out| io::copy(&mut File::open(original)?, out).map(drop));
        draft.and_then(|draft| draft.rename(&copy)).map_err(|error| super::writing(&copy, error))?;
        Ok(copy)
    }

    /// Makes a new, empty file of the same kind and with the same mode.
    pub(super) fn beside(&self, path: &Path) -> Result<OutputFile> {
        let draft = DraftFile::write(&self.shown, |_| Ok(()));
        draft.and_then(|draft| draft.rename(path)).map_err(|error| super::writing(path, error))?;
        OutputFile::of(path, self.kind)
    }

    pub(super) fn target(&self) -> Option<&Path> {
        self.target.as_deref()
    }

    pub(super) fn failure(&self, error: io::Error) -> Error {
        super::writing(&self.shown, error)
    }

    fn check(&self, target: &Path) -> io::Result<()> {
        let Ok(old) = fs::metadata(target) else { return Ok(()) };
        if old.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        // A rename asks only for the folder's permission.
        File::options().append(true).open(target)?;
        match self.kind {
            Some(kind) if old.len() > 0 && !kind.is_kind_of(target)? => {
                Err(io::Error::other(format!("it exists, and is not {}", kind.name())))
            }
            _ => Ok(()),
        }
    }
}

/// The ordinary file that a path leads to, which need not exist, or `None` for a stream.
fn target(path: &Path) -> io::Result<Option<PathBuf>> {
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => return Err(io::Error::other("it is a folder")),
        Ok(found) if !found.is_file() || own_stream(path).is_some() => return Ok(None),
        _ => {}
    }
    let mut target = path.to_owned();
    for _ in 0..MOST_LINKS {
        // A descriptor that is open only for reading is an input, so its file is treated as any other.
        let is_writable = fs::symlink_metadata(&target).is_ok_and(|link| !link.permissions().readonly());
        if is_writable && is_descriptor(&target) {
            return Ok(None);
        }
        match fs::read_link(&target) {
            Ok(next) => target.set_file_name(next),
            Err(_) => return Ok(Some(target)),
        }
    }
    Err(io::Error::other("its links lead in a circle"))
}

fn is_descriptor(path: &Path) -> bool {
    let real = |folder: &Path| folder.canonicalize().ok();
    real(folder(path)).is_some_and(|folder| Some(folder) == real(Path::new("/dev/fd")))
}

/// Standard output or standard error, if it goes to the ordinary file at `path`.
fn own_stream(path: &Path) -> Option<Handle> {
    let file = path.is_file().then(|| Handle::from_path(path).ok())??;
    [Handle::stdout(), Handle::stderr()].into_iter().flatten().find(|stream| *stream == file)
}

fn open_stream(path: &Path) -> io::Result<File> {
    match own_stream(path) {
        // The clone shares its place in the file, so later output comes after ours.
        Some(stream) => stream.as_file().try_clone(),
        None => File::options().append(true).open(path),
    }
}
