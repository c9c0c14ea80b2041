//! Saving loses neither another game nor what a file holds besides its game.
#![cfg(feature = "files")]

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use fastrand::Rng;
use shannon_game::files::{OtherGame, Saver, TableFile};
use shannon_game::sweep::Table;
use shannon_game::{Game, Reader};
use tempfile::TempDir;

fn file_with(name: &str, bytes: impl AsRef<[u8]>) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, bytes).unwrap();
    (folder, path)
}

fn load(path: &Path) -> (Game, Saver) {
    let reader = Reader::new().with_file_name(path.to_str().unwrap());
    let game = reader.read(File::open(path).unwrap()).unwrap().game().unwrap().clone();
    let saver = Saver::new(&game, OtherGame::Stays);
    (game, saver)
}

fn play(game: &mut Game, name: &str) {
    game.play(game.position().item(name).unwrap()).unwrap();
}

/// The file after it is resumed, and so many moves are taken back for a new one.
fn resumed(name: &str, bytes: impl AsRef<[u8]>, undone: usize, item: &str) -> Vec<u8> {
    let (_folder, path) = file_with(name, bytes);
    let (mut game, mut saver) = load(&path);
    (0..undone).for_each(|_| assert!(game.undo().is_some()));
    play(&mut game, item);
    assert_eq!(saver.save(&game, &path).unwrap().path, path);
    fs::read(path).unwrap()
}

#[test]
fn new_moves_join_the_tree_and_the_old_line_becomes_a_variation() {
    let text = "(;GM[11]SZ[3]PB[one];B[a1]C[why?](;W[b2];B[c1]C[late])(;W[c3]))\n";
    for (undone, wanted) in [
        (0, "(;GM[11]SZ[3]PB[one];B[a1]C[why?](;W[b2];B[c1]C[late]\n;W[a3])(;W[c3]))\n"),
        (1, "(;GM[11]SZ[3]PB[one];B[a1]C[why?](;W[b2](;B[a3])\n(;B[c1]C[late]))(;W[c3]))\n"),
        (2, "(;GM[11]SZ[3]PB[one];B[a1]C[why?](;W[a3])\n(;W[b2];B[c1]C[late])(;W[c3]))\n"),
    ] {
        assert_eq!(String::from_utf8(resumed("g.sgf", text, undone, "a3")).unwrap(), wanted);
    }
}

#[test]
fn a_file_keeps_its_encoding_and_its_dialect() {
    let japanese = include_bytes!("samples/hex/games/shift_jis_comment.sgf");
    assert!(resumed("g.sgf", japanese, 0, "a3").starts_with(&japanese[..japanese.len() - 3]));
    let undeclared = "(;GM[11]SZ[3]C[Zürich 囲碁]";
    assert!(resumed("g.sgf", format!("{undeclared})"), 0, "a3").starts_with(undeclared.as_bytes()));
    let golem = resumed("g.hsgf", include_bytes!("samples/hex/games/golem_swap.hsgf"), 0, "d1");
    assert!(String::from_utf8(golem).unwrap().contains(";W[bb](;B[da])\n(;B[resign]))"));
}

#[test]
fn a_record_keeps_its_comments() {
    let text = "# Round 1\nshannon-record 1\nboard bridgit:3\nmove maker c3 # centre\nmove breaker a1 # ?\nend\n# bye\n";
    let wanted = text.replace("move breaker a1 # ?\n", "# move breaker a1 # ?\nmove breaker e1\n");
    assert_eq!(String::from_utf8(resumed("g.game", text, 1, "e1")).unwrap(), wanted);
}

#[test]
fn any_course_of_play_reads_back_and_loses_no_comment() {
    let texts = [
        (
            "g.sgf",
            "<1>(;GM[11]SZ[4]C[<2>];B[a1](;W[swap-pieces];W[b2]C[<3>];B[pass](;W[d4];B[resign])(;C[<4>]))(;W[c3]))",
        ),
        ("g.sgf", "(;GM[11]SZ[4]C[<1>];W[a1]C[<2>];B[b1];AB[d4]PL[W]C[<3>];W[c2]C[<4>])"),
        (
            "g.game",
            "shannon-record 1 #<1>\nboard hex:4\nfirst maker\nmove maker a1 #<2>\n#<3>\nmove breaker b2\nend #<4>\n",
        ),
    ];
    let mut rng = Rng::with_seed(12);
    for (name, text) in texts.into_iter().cycle().take(60) {
        let (_folder, path) = file_with(name, text);
        let (mut game, mut saver) = load(&path);
        for _ in 0..6 {
            for _ in 0..rng.usize(1..5) {
                let free: Vec<_> = game.position().free_items().collect();
                match rng.usize(..7) {
                    0..3 => drop(game.undo()),
                    3 => drop(game.pass()),
                    _ => drop(game.play(rng.choice(free).unwrap())),
                }
            }
            assert_eq!(saver.save(&game, &path).unwrap().path, path, "{text}");
            let (saved, (loaded, fresh)) = (fs::read_to_string(&path).unwrap(), load(&path));
            assert!(
                loaded.moves().eq(game.moves()) && loaded.position().to_move() == game.position().to_move()
            );
            assert!((1..=4).all(|number| saved.contains(&format!("<{number}>"))), "{saved}");
            if rng.bool() {
                (game, saver) = (loaded, fresh);
            }
        }
    }
}

#[test]
fn two_games_from_one_file_both_survive() {
    for (other_game, kept) in [(OtherGame::Stays, "g.game"), (OtherGame::MovesAside, "g.game.1.bak")] {
        let (folder, path) = file_with("g.game", "shannon-record 1\nboard bridgit:3\nend\n");
        let [mut one, mut two] = [0; 2].map(|_| load(&path).0);
        let mut savers = [&one, &two].map(|game| Saver::new(game, other_game));
        play(&mut one, "a1");
        play(&mut two, "c3");
        assert!(savers[0].save(&one, &path).unwrap().note.is_none());
        let saved = savers[1].save(&two, &path).unwrap();
        assert!(saved.note.is_some() && load(&saved.path).0.moves().eq(two.moves()));
        assert!(load(&folder.path().join(kept)).0.moves().eq(one.moves()));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}

#[test]
fn what_cannot_be_written_back_stays_as_it_is() {
    let graph =
        r#"{"nodes": [{"id": "s"}, {"id": "t"}], "edges": [{"source": "s", "target": "t", "cost": 4}]}"#;
    for (name, text, other) in [
        ("g.game", format!("shannon-record 1\ngraph\n{graph}\n"), "g-2.game"),
        ("g.sgf", "(;B[a1]GM[11]SZ[3]C[a move in the root])".into(), "g-2.sgf"),
    ] {
        let (folder, path) = file_with(name, &text);
        let (mut game, mut saver) = load(&path);
        game.undo();
        game.play(game.position().free_items().last().unwrap()).unwrap();
        assert_eq!(saver.save(&game, &path).unwrap().path, folder.path().join(other));
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }
}

fn copies(folder: &TempDir) -> Vec<Vec<u8>> {
    let paths = fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.extension().is_some_and(|end| end == "bak"))
        .map(|path| fs::read(path).unwrap())
        .collect()
}

#[test]
fn loaded_moves_that_are_taken_back_are_kept_once() {
    let record = "shannon-record 1\nboard hex:3\nmove maker a1 # why?\nmove breaker b2\nend\n";
    for (name, text) in [("g.sgf", "(;GM[11]SZ[3];B[a1];W[b2])"), ("g.game", record)] {
        let (folder, path) = file_with(name, text);
        let (mut game, mut saver) = load(&path);
        for item in ["c3", "c1"] {
            game.undo();
            play(&mut game, item);
            saver.save(&game, &path).unwrap();
            assert!(load(&path).0.moves().eq(game.moves()));
        }
        assert_eq!(copies(&folder), [text.as_bytes()]);
    }
}

#[test]
fn a_graph_that_another_program_wrote_is_kept_once() {
    let graph = r#"{"comment":"mine","nodes":[{"id":"s"},{"id":"a"},{"id":"t"}],
        "edges":[{"source":"s","target":"a"},{"source":"s","target":"a"},{"source":"a","target":"t"}]}"#;
    let text = format!("shannon-record 1\ngraph\n{graph}\n");
    let (folder, path) = file_with("g.game", &text);
    let (mut game, mut saver) = load(&path);
    for item in ["e3", "e1"] {
        play(&mut game, item);
        saver.save(&game, &path).unwrap();
    }
    assert_eq!(copies(&folder), [text.as_bytes()]);
}

#[test]
fn another_name_gets_the_format_that_it_promises_or_a_note() {
    let (folder, path) = file_with("g.sgf", "(;GM[11]SZ[3]C[mine];B[a1])");
    let (game, mut saver) = load(&path);
    let packed = folder.path().join("g.sgf.gz");
    assert_eq!(saver.save(&game, &packed).unwrap().note, None);
    let text = std::io::read_to_string(flate2::read::GzDecoder::new(File::open(packed).unwrap()));
    assert_eq!(text.unwrap().trim_end(), "(;GM[11]SZ[3]C[mine];B[a1])");
    let saved = saver.save(&game, &folder.path().join("g.game")).unwrap();
    assert!(saved.note.unwrap().contains("without its comments"));
}

#[test]
#[cfg(unix)]
fn a_game_that_takes_another_name_is_as_private_as_the_file() {
    use std::os::unix::fs::PermissionsExt;
    let (_folder, path) = file_with("g.sgf", "(;GM[11]SZ[3];B[a1])");
    let (game, mut saver) = load(&path);
    fs::write(&path, "(;GM[11]SZ[3];B[c3])").unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
    let saved = saver.save(&game, &path).unwrap();
    assert!(saved.path.ends_with("g-2.sgf"));
    assert_eq!(fs::metadata(saved.path).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn what_reaches_a_table_while_it_is_open_is_kept() {
    let header = Table::new().to_csv();
    let row = "square,3,2,1,1,maker,maker,lehman";
    let table = Table::from_csv(format!("{header}{row},,,1\n").as_bytes()).unwrap().table;
    for text in [
        format!("{header}my remark\n"),
        format!("{header}{row},my remark,,1\n"),
        format!("{header}{row},,slow,1\n"),
        format!("{header}square,2,2,1,1,maker,maker,lehman,,,1\n"),
        header.replace('\n', ",to do\n"),
        "name,age\n".into(),
    ] {
        let (folder, path) = file_with("t.csv", "");
        let (mut file, _) = TableFile::open(&path, drop).unwrap();
        fs::write(&path, &text).unwrap();
        file.replace(&table).unwrap();
        assert_eq!(copies(&folder), [text.as_bytes()]);
    }
}
