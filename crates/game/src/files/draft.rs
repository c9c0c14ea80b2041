//! Atomic writes: a draft is a temporary file, which is renamed to the output once it is whole.
//!
//! This uses `tempfile`, as `atomic-write-file` does not tell its temporary name, so Ctrl-C would leave that file behind.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

/// The drafts that are being written now, and perhaps some that have gone since the last was begun.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the files that are half written, and calls `exit` before another can be begun.
/// It is for a program that a signal is about to end.
pub fn abandon_drafts(exit: impl FnOnce()) {
    let drafts = drafts();
    drafts.iter().for_each(|path| _ = fs::remove_file(path));
    exit();
}

/// A whole file that is on the disk and closed, as Windows wants for a rename. Dropping it removes it.
pub(super) struct DraftFile(TempPath);

impl DraftFile {
    /// Writes a draft beside `target`. It is never open to more people than that file is.
    pub fn write(target: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<DraftFile> {
        let original = fs::metadata(target).ok();
        let mut options = OpenOptions::new();
        options.write(true).create_new(true);
        #[cfg(unix)]
        if original.is_some() {
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        let (mut file, draft) = {
            let mut drafts = drafts();
            let made = tempfile::Builder::new()
                .prefix(".shannon-")
                .make_in(folder(target), |path| options.open(path));
            let (file, path) = made?.into_parts();
            drafts.retain(|earlier| earlier.exists());
            drafts.push(path.to_path_buf());
            (file, DraftFile(path))
        };
        original.map_or(Ok(()), |original| copy_access(&original, &file))?;
        write(&mut file)?;
        file.sync_all()?;
        Ok(draft)
    }

    pub fn rename(self, target: &Path) -> io::Result<()> {
        self.0.persist(target).map_err(|failure| failure.error)
    }
}

pub(super) fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(unix)]
fn copy_access(original: &Metadata, file: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
    // Only root may give a file away. The rights of a group that cannot be kept go to no other.
    _ = fchown(file, Some(original.uid()), None);
    _ = fchown(file, None, Some(original.gid()));
    let kept = if file.metadata()?.gid() == original.gid() { 0o777 } else { 0o707 };
    file.set_permissions(fs::Permissions::from_mode(original.mode() & kept))
}

#[cfg(not(unix))]
fn copy_access(original: &Metadata, file: &File) -> io::Result<()> {
    file.set_permissions(original.permissions())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_abandoned_draft_is_gone_before_the_program_ends() {
        let folder = tempfile::TempDir::new().unwrap();
        let files = || fs::read_dir(folder.path()).unwrap().count();
        let draft = DraftFile::write(&folder.path().join("proof.txt"), |_| {
            assert_eq!(files(), 1);
            abandon_drafts(|| assert_eq!(files(), 0));
            Ok(())
        });
        assert!(draft.is_ok());
    }
}
