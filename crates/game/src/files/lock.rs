//! Locks between programs. A lock is held on a hidden file beside the one that it guards, since Windows lets
//! nobody read a locked file, or rename over an open one.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

/// Held until it is dropped. A side file that a crash leaves behind locks nothing.
pub(super) struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    pub fn wait_for(target: &Path) -> io::Result<Lock> {
        Lock::take(target, File::lock)
    }

    /// Fails with [`io::ErrorKind::WouldBlock`] if the lock is held.
    pub fn try_for(target: &Path) -> io::Result<Lock> {
        Lock::take(target, |file| Ok(file.try_lock()?))
    }

    fn take(target: &Path, lock: fn(&File) -> io::Result<()>) -> io::Result<Lock> {
        let parts = [".".as_ref(), target.file_name().unwrap_or_default(), ".lock".as_ref()];
        let path = target.with_file_name(OsString::from_iter(parts));
        loop {
            let file = File::options().read(true).append(true).create(true).open(&path)?;
            lock(&file)?;
            // The last holder may have removed the side file since we opened it.
            if Handle::from_path(&path).ok() == Some(Handle::from_file(file.try_clone()?)?) {
                return Ok(Lock { path, _file: file });
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // A file of that name with anything in it is not ours.
        if fs::metadata(&self.path).is_ok_and(|found| found.len() == 0) {
            _ = fs::remove_file(&self.path);
        }
    }
}
