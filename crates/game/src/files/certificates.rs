//! The folder of certificates: one file for each solved cell, named after it.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::{Kind, OutputFile, writing};
use crate::base::Result;
use crate::sweep::{Cell, Region, Table};

/// A sweep's folder of certificates.
#[derive(Debug)]
pub struct Certificates(PathBuf);

impl Certificates {
    /// Makes the folder if need be.
    pub fn new(folder: &Path) -> Result<Certificates> {
        fs::create_dir_all(folder).map_err(|error| writing(folder, error))?;
        Ok(Certificates(folder.into()))
    }

    /// Keeps what `write` writes as the certificate of `cell`.
    pub fn write(&self, cell: Cell, write: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
        OutputFile::new(&self.path(cell), Kind::Certificate)?.write(write)
    }

    /// The cells that are solved, or that a cell of the region follows from, but have no whole certificate.
    pub(super) fn missing(&self, region: &Region, table: &Table) -> BTreeSet<Cell> {
        let mut solved: BTreeSet<_> = region.cells().filter_map(|cell| table.source(cell)).collect();
        solved.retain(|&cell| !is_whole(&self.path(cell)).unwrap_or(false));
        solved
    }

    fn path(&self, cell: Cell) -> PathBuf {
        self.0.join(format!("{cell}.txt"))
    }
}

/// Whether the file starts and ends as a certificate does. Only `verify` can tell more.
fn is_whole(path: &Path) -> io::Result<bool> {
    let (mut file, mut end) = (File::open(path)?, Vec::new());
    file.seek(SeekFrom::End(-16))?;
    file.read_to_end(&mut end)?;
    Ok(end.trim_ascii_end().ends_with(b"\nend") && Kind::Certificate.is_kind_of(path)?)
}
