//! Keeps track of where a game is saved, so that leaving never loses it.

use std::env;
use std::path::{Path, PathBuf};

use shannon_game::files::{Kind, OtherGame, OutputFile, Saved, Saver, unused};
use shannon_game::{Game, Move, Side};

use crate::exit::Result;

pub struct Saving {
    saver: Saver,
    /// The file of `--save`, which gets the game whenever it is left.
    home: Option<PathBuf>,
    /// The file that the game was last saved to or loaded from.
    latest: Option<PathBuf>,
    /// The history as it was when last saved or loaded.
    saved: Vec<(Side, Move)>,
}

impl Saving {
    /// Refuses at once a `home` that cannot be written.
    pub fn new(
        game: &Game,
        other_game: OtherGame,
        home: Option<&Path>,
        board_file: Option<&Path>,
    ) -> Result<Saving> {
        home.map(|path| OutputFile::new(path, Kind::Game)).transpose()?;
        let latest =
            home.or(board_file.filter(|path| path.is_file() && OutputFile::new(path, Kind::Game).is_ok()));
        let (home, latest) = (home.map(Into::into), latest.map(Into::into));
        Ok(Saving { saver: Saver::new(game, other_game), home, latest, saved: game.history().collect() })
    }

    /// Whether leaving the game saves it without being asked to.
    pub fn has_home(&self) -> bool {
        self.home.is_some()
    }

    pub fn is_current(&self, game: &Game) -> bool {
        game.history().eq(self.saved.iter().copied())
    }

    /// Saves to `path`, else to the latest file, else under a new name.
    pub fn save(&mut self, game: &Game, path: Option<&Path>) -> Result<Saved> {
        let path = path.or(self.latest.as_deref()).map_or_else(|| unused_name(Path::new("")), expand_home);
        let saved = self.saver.save(game, &path)?;
        if self.home == Some(path) {
            self.home = Some(saved.path.clone());
        }
        (self.latest, self.saved) = (Some(saved.path.clone()), game.history().collect());
        Ok(saved)
    }

    /// Saves unasked, so to no file but the home or a new one, and somewhere even if that cannot be written.
    pub fn rescue(&mut self, game: &Game) -> Result<Saved> {
        let path = self.home.clone().unwrap_or_else(|| unused_name(Path::new("")));
        self.save(game, Some(&path))
            .or_else(|failure| self.save(game, Some(&unused_name(&env::temp_dir()))).or(Err(failure)))
    }
}

/// No shell has seen a path that was typed at the prompt.
fn expand_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.into(),
    }
}

fn unused_name(folder: &Path) -> PathBuf {
    unused(|number| folder.join(format!("shannon-{number}.game")))
}
