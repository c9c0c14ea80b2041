//! What the targets for saved games share.

use std::fs;

use shannon_game::files::{OtherGame, Saver};
use shannon_game::{Format, Game, Reader};

/// Small boards keep the fuzzer quick.
pub fn reader() -> Reader {
    Reader::new().with_size_limit(2000)
}

/// A game that is read must read back the same, as it is and after it has been resumed in its own file.
pub fn check_game(bytes: &[u8], format: Format) {
    let Ok(reading) = reader().with_format(format).read(bytes) else { return };
    let Some(mut game) = reading.game().cloned() else { return };
    for format in [Format::Record, Format::Sgf] {
        let mut written = Vec::new();
        if game.write(format, &mut written).is_ok() {
            assert_same(&game, &written);
        }
    }
    if game.has_remarks() {
        let folder = tempfile::TempDir::new().unwrap();
        let path = folder.path().join(format!("game.{format}"));
        fs::write(&path, bytes).unwrap();
        let mut saver = Saver::new(&game, OtherGame::Stays);
        (0..bytes.len() % 3).for_each(|_| _ = game.undo());
        let last = game.position().free_items().last();
        last.into_iter().for_each(|item| _ = game.play(item));
        if let Ok(saved) = saver.save(&game, &path) {
            assert_same(&game, &fs::read(saved.path).unwrap());
        }
    }
}

fn assert_same(game: &Game, written: &[u8]) {
    let reader = Reader::new().with_file_name("game.sgf");
    let reading = reader.read(written).unwrap();
    let read = reading.game().unwrap();
    assert!(read.moves().eq(game.moves()));
    assert_eq!((read.position().to_move(), read.winner()), (game.position().to_move(), game.winner()));
}
