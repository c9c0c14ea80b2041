//! Saving a game, without the loss of another game or of anything that its own file holds.

use std::collections::HashSet;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};

use super::lock::Lock;
use super::{Kind, OutputFile};
use crate::error::Result;
use crate::format::{Format, Original, Reader};
use crate::game::Game;

/// What becomes of a different game that a file holds. One with comments or variations always stays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OtherGame {
    /// It stays, and the new game gets a name such as `match-2.game`.
    Stays,
    /// It is kept under a name such as `match.game.1.bak`. This suits a program that will read the file back.
    MovesAside,
}

/// Where a game was saved.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Saved {
    /// The file that now holds the game.
    pub path: PathBuf,
    /// What was done to keep another game, in a sentence to show the user.
    pub note: Option<String>,
}

/// Saves one game as it goes on. It replaces what it loaded or saved before, and the same game with fewer moves.
#[derive(Clone, Debug)]
pub struct Saver {
    other_game: OtherGame,
    /// The versions of the game that were loaded or saved.
    versions: HashSet<u64>,
}

impl Saver {
    /// A saver for a game that has just been loaded or begun.
    pub fn new(game: &Game, other_game: OtherGame) -> Saver {
        Saver { other_game, versions: [version(game)].into() }
    }

    /// Saves as SGF if the name ends in `.sgf` or `.hsgf`, and else as a record. An earlier version's file keeps
    /// its format. Comments and variations are written back in the format that they were read from.
    pub fn save(&mut self, game: &Game, path: &Path) -> Result<Saved> {
        let file = OutputFile::new(path, Kind::Game)?;
        // Some file systems have no locks.
        let _lock = file.target().map(Lock::wait_for);
        let is_sgf = path
            .extension()
            .is_some_and(|end| ["sgf", "hsgf"].iter().any(|sgf| end.eq_ignore_ascii_case(sgf)));
        let by_name = if is_sgf { Format::Sgf } else { Format::Record };
        if !file.target().is_some_and(|target| fs::metadata(target).is_ok_and(|old| old.len() > 0)) {
            self.write(game, &file, by_name, false)?;
            return Ok(Saved { path: path.into(), note: None });
        }
        let reader = Reader::new().with_file_name(&path.to_string_lossy());
        let reading = File::open(path).ok().and_then(|old| reader.read(old).ok());
        let old = reading.as_ref().and_then(|reading| Some((reading.game()?, reading.format())));
        let held = match old {
            Some((old, format)) if self.is_earlier_version(old, game) => {
                if self.write(game, &file, format, old.original().is_some())? {
                    return Ok(Saved { path: path.into(), note: None });
                }
                "remarks that cannot be written back"
            }
            Some((old, _)) if old.original().is_none() && self.other_game == OtherGame::MovesAside => {
                // A game that the format cannot hold must leave no copy behind.
                game.write(by_name, std::io::sink()).map_err(|error| file.failure(error))?;
                let copy = file.keep_copy()?;
                self.write(game, &file, by_name, false)?;
                let note = format!("the game that was in {} is now in {}", path.display(), copy.display());
                return Ok(Saved { path: path.into(), note: Some(note) });
            }
            _ => "another game",
        };
        let saved = self.save(game, &super::unused(|number| numbered(path, number + 1)))?;
        let note = format!("{} holds {held}, so this game went to {}", path.display(), saved.path.display());
        Ok(Saved { note: Some(note), ..saved })
    }

    fn is_earlier_version(&self, old: &Game, game: &Game) -> bool {
        let is_start_of_game = || {
            let mut steps = game.moves_and_passes();
            old.original().is_none() && old.moves_and_passes().all(|step| steps.next() == Some(step))
        };
        (self.versions.contains(&version(old)) || is_start_of_game()) && setup(old) == setup(game)
    }

    /// Says whether the game was written. It is not if it would lack the original's text and `needs_original`.
    fn write(
        &mut self,
        game: &Game,
        file: &OutputFile,
        format: Format,
        needs_original: bool,
    ) -> Result<bool> {
        let original = game.original().filter(|original| original.format() == format);
        match original.and_then(|original| original.rewritten(game)) {
            Some((bytes, read_back)) => {
                file.write(|out| out.write_all(&bytes))?;
                self.versions.insert(version(&read_back));
            }
            None if needs_original => return Ok(false),
            None => {
                file.write(|out| game.write(format, out))?;
                self.versions.insert(fingerprint(game, None));
            }
        }
        Ok(true)
    }
}

fn version(game: &Game) -> u64 {
    fingerprint(game, game.original())
}

fn fingerprint(game: &Game, original: Option<&Original>) -> u64 {
    let mut hasher = DefaultHasher::new();
    game.moves_and_passes().for_each(|step| step.hash(&mut hasher));
    original.map(Original::text).hash(&mut hasher);
    hasher.finish()
}

/// The record of the game before its first move. SGF shows the swap rule only by a swap, so that is left out.
fn setup(game: &Game) -> Vec<u8> {
    let mut record = Vec::new();
    Game::new(game.start().without_swap())
        .write(Format::Record, &mut record)
        .expect("memory takes any record");
    record
}

/// `match-2.game` for `match.game`.
fn numbered(path: &Path, number: u64) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    if let Some(extension) = path.extension() {
        name.extend([".".as_ref(), extension]);
    }
    path.with_file_name(name)
}
