//! Saving a game to a file. Another game in that file is kept, and so are the comments and variations of this one.

use std::collections::HashSet;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;

use super::lock::Lock;
use super::{Kind, OutputFile};
use crate::base::{Limits, Result, Source};
use crate::format::{Format, Reader};
use crate::model::{Game, Move, Original, Side};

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
    /// What was done to keep another game, or what was left out, in a sentence to show the user.
    pub note: Option<String>,
}

/// Saves one game as it goes on. It replaces what it loaded or saved before, and the same game with fewer moves.
#[derive(Clone, Debug)]
pub struct Saver {
    other_game: OtherGame,
    /// The versions of the game that were loaded or saved.
    versions: HashSet<u64>,
    /// The moves and passes that the game was loaded with.
    loaded: Vec<(Side, Move)>,
}

impl Saver {
    /// A saver for a game that has just been loaded or begun.
    pub fn new(game: &Game, other_game: OtherGame) -> Saver {
        Saver { other_game, versions: [version(game)].into(), loaded: game.history().collect() }
    }

    /// Saves as SGF if the name ends in `.sgf` or `.hsgf`, and else as a record. An earlier version's file keeps
    /// its format. Comments and variations are written back in the format that they were read from.
    pub fn save(&mut self, game: &Game, path: &Path) -> Result<Saved> {
        let file = OutputFile::new(path, Kind::Game)?;
        // Some file systems have no locks.
        let _lock = file.target().map(Lock::wait_for);
        let unpacked = if is_gzip(path) { path.with_extension("") } else { path.into() };
        let is_sgf = has_extension(&unpacked, "sgf") || has_extension(&unpacked, "hsgf");
        let by_name = if is_sgf { Format::Sgf } else { Format::Record };
        if !file.target().is_some_and(|target| fs::metadata(target).is_ok_and(|old| old.len() > 0)) {
            return self.write(game, path, &file, Version::of(game, by_name, &file)?, false);
        }
        let reader = Reader::new().with_file_name(&path.to_string_lossy());
        let reading = File::open(path).ok().and_then(|old| reader.read(old).ok());
        let old = reading.as_ref().and_then(|reading| Some((reading.game()?, reading.format())));
        let start = setup(game);
        let held = match old {
            Some((old, format)) if self.has_earlier_moves(old, game) && setup(old) == start => {
                let new = Version::of(game, format, &file)?;
                if new.has_remarks || !old.has_remarks() {
                    let needs_copy = self.loses_moves(old, game) || has_foreign_graph(path, &start);
                    return self.write(game, path, &file, new, needs_copy);
                }
                "remarks that cannot be written back"
            }
            Some((old, _)) if !old.has_remarks() && self.other_game == OtherGame::MovesAside => {
                return self.write(game, path, &file, Version::of(game, by_name, &file)?, true);
            }
            _ => "another game",
        };
        let (new, beside) =
            (Version::of(game, by_name, &file)?, super::unused(|number| numbered(path, number + 1)));
        let saved = self.write(game, &beside, &file.beside(&beside)?, new, false)?;
        let note = format!("{} holds {held}, so this game went to {}", path.display(), beside.display());
        Ok(Saved { note: Some(note), ..saved })
    }

    fn has_earlier_moves(&self, old: &Game, game: &Game) -> bool {
        let is_start_of_game = || !old.has_remarks() && starts_with(game, old.history());
        self.versions.contains(&version(old)) || is_start_of_game()
    }

    /// Whether `old` has moves that were loaded and then taken back, and no tree that keeps them as a variation.
    fn loses_moves(&self, old: &Game, game: &Game) -> bool {
        let has_loaded_moves = |game| starts_with(game, self.loaded.iter().copied());
        let has_tree = old.original().is_some_and(|original| original.format() == Format::Sgf);
        has_loaded_moves(old) && !has_loaded_moves(game) && !has_tree
    }

    fn write(
        &mut self,
        game: &Game,
        path: &Path,
        file: &OutputFile,
        new: Version,
        needs_copy: bool,
    ) -> Result<Saved> {
        let copy = needs_copy.then(|| file.keep_copy()).transpose()?;
        file.write(|out| {
            if !is_gzip(path) {
                return out.write_all(&new.bytes);
            }
            let mut packed = GzEncoder::new(out, Compression::default());
            packed.write_all(&new.bytes).and_then(|()| packed.try_finish())
        })?;
        self.versions.insert(new.fingerprint);
        let shown = path.display();
        let note = copy.map(|copy| format!("the game that was in {shown} is now in {}", copy.display()));
        let left_out = (game.has_remarks() && !new.has_remarks)
            .then(|| format!("{shown} has the game alone, without its comments, players and variations"));
        Ok(Saved { path: path.into(), note: note.or(left_out) })
    }
}

/// A game as a file will hold it.
struct Version {
    bytes: Vec<u8>,
    fingerprint: u64,
    has_remarks: bool,
}

impl Version {
    fn of(game: &Game, format: Format, file: &OutputFile) -> Result<Version> {
        let original = game.original().filter(|original| original.format() == format);
        if let Some((bytes, read_back)) = original.and_then(|original| original.rewritten(game)) {
            return Ok(Version { bytes, fingerprint: version(&read_back), has_remarks: true });
        }
        let mut bytes = Vec::new();
        game.write(format, &mut bytes).map_err(|error| file.failure(error))?;
        Ok(Version { bytes, fingerprint: fingerprint(game, None), has_remarks: false })
    }
}

fn starts_with(game: &Game, mut start: impl Iterator<Item = (Side, Move)>) -> bool {
    let mut steps = game.history();
    start.all(|step| steps.next() == Some(step))
}

/// Whether the file's graph is not written as in `record`, and so may say more than a board holds.
fn has_foreign_graph(path: &Path, record: &[u8]) -> bool {
    let ends_with = |graph: &[u8]| -> Result<bool> {
        Ok(Source::open(&mut File::open(path)?, Limits::default())?.into_bytes()?.ends_with(graph))
    };
    memchr::memmem::find(record, b"\ngraph\n").is_some_and(|at| !ends_with(&record[at..]).unwrap_or(false))
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case(extension))
}

fn is_gzip(path: &Path) -> bool {
    has_extension(path, "gz")
}

fn version(game: &Game) -> u64 {
    fingerprint(game, game.original())
}

fn fingerprint(game: &Game, original: Option<&Original>) -> u64 {
    let mut hasher = DefaultHasher::new();
    game.history().for_each(|step| step.hash(&mut hasher));
    original.map(|original| &original.text).hash(&mut hasher);
    hasher.finish()
}

/// The record of the game before its first move. SGF shows the swap rule only by a swap, so that is left out.
fn setup(game: &Game) -> Vec<u8> {
    let mut record = Vec::new();
    Game::new(game.start().without_swap().into_owned())
        .write(Format::Record, &mut record)
        .expect("memory takes any record");
    record
}

/// `match-2.game` for `match.game`.
fn numbered(path: &Path, number: u64) -> PathBuf {
    if is_gzip(path) {
        let mut name = numbered(&path.with_extension(""), number).into_os_string();
        name.push(".gz");
        return name.into();
    }
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    if let Some(extension) = path.extension() {
        name.extend([".".as_ref(), extension]);
    }
    path.with_file_name(name)
}
