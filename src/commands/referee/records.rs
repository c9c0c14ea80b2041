//! The folder in which a match keeps its games.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use shannon_game::files::{Kind, OutputFile, unused};
use shannon_game::{Format, Game};

use crate::exit::{Failure, Result};
use crate::output::printable;

pub struct Records {
    pub folder: PathBuf,
    saved: u64,
}

impl Records {
    /// Makes the folder if need be, by default under a new name, and refuses one that cannot be written.
    pub fn new(folder: Option<&Path>) -> Result<Records> {
        let folder =
            folder.map_or_else(|| unused(|number| format!("shannon-match-{number}").into()), Into::into);
        fs::create_dir_all(&folder).map_err(|error| Failure::at(folder.display(), error))?;
        let records = Records { folder, saved: 0 };
        OutputFile::new(&records.next_path(), Kind::Game)?;
        Ok(records)
    }

    /// A name that no file has.
    pub fn next_path(&self) -> PathBuf {
        unused(|number| self.folder.join(format!("game-{:03}.game", self.saved + number)))
    }

    /// Writes the record, with comments below its first line.
    pub fn save(&mut self, path: &Path, game: &Game, comments: &[String]) -> Result<()> {
        let mut record = Vec::new();
        game.write(Format::Record, &mut record)?;
        let mut lines = record.split_inclusive(|&byte| byte == b'\n');
        OutputFile::new(path, Kind::Game)?.write(|out| {
            let comments: String =
                comments.iter().map(|comment| format!("# {}\n", printable(comment))).collect();
            let first = lines.next().unwrap_or_default();
            out.write_all(&[first, comments.as_bytes(), &record[first.len()..]].concat())
        })?;
        self.saved += 1;
        Ok(())
    }
}
