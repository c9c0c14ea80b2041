//! Saved games read back whole, and damaged ones are refused with their line.

mod common;

use common::random_position;
use fastrand::Rng;
use shannon_game::{Board, Format, Game, Player, Position, Reader, Rules, Side, Strategy};

fn load(text: &str) -> shannon_game::Result<Game> {
    Ok(Reader::new().read(text.as_bytes())?.game().expect("a record").clone())
}

fn save(game: &Game) -> String {
    let mut text = Vec::new();
    game.write(Format::Record, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn a_saved_game_reads_back_the_same() {
    let mut rng = Rng::with_seed(1);
    let lattice = Board::named("tri:5x4").unwrap();
    let [source, target] = ["x5y1", "x4y4"].map(|id| lattice.vertex(id).unwrap());
    let lattices = [lattice.clone(), lattice.with_terminals(&[source], &[target]).unwrap()];
    for round in 0..200 {
        let rules = Rules::default().with_bias(rng.u32(1..4), rng.u32(1..4)).unwrap();
        let mut game = Game::new(match lattices.get(round % 5) {
            Some(board) => Position::new(board.clone(), rules).unwrap(),
            None => random_position(&mut rng, 8, 20, rules),
        });
        let mut player = Player::new().with_strategy(Strategy::Random).with_seed(rng.u64(..));
        while game.winner().is_none() && rng.usize(..10) > 0 {
            let side = if rng.usize(..6) == 0 { Side::Breaker } else { game.position().to_move() };
            game.play_as(side, player.choose(&game, side).unwrap()).unwrap();
        }
        let loaded = load(&save(&game)).unwrap();
        assert!(loaded.moves().eq(game.moves()));
        let (before, after) = (game.position(), loaded.position());
        let (old, new) = (before.board(), after.board());
        assert_eq!(
            (before.rules(), before.to_move(), before.moves_left()),
            (after.rules(), after.to_move(), after.moves_left())
        );
        assert!(
            old.items()
                .map(|item| (old.ends(item), before.owner(item)))
                .eq(new.items().map(|item| (new.ends(item), after.owner(item))))
        );
        assert!(
            old.sources().eq(new.sources()) && old.targets().eq(new.targets()) && old.name() == new.name()
        );
    }
}

#[test]
fn records_of_version_1_still_load() {
    let named = load(include_str!("samples/records/1-named.game")).unwrap();
    assert_eq!((named.moves().len(), named.winner()), (5, Some(Side::Maker)));
    let graph = load(include_str!("samples/records/1-graph.game")).unwrap();
    let (position, board) = (graph.position(), graph.position().board());
    assert_eq!(
        (position.to_move(), position.moves_left(), position.rules().bias(Side::Maker)),
        (Side::Maker, 1, 2)
    );
    assert_eq!(position.owner(board.item("e2").unwrap()), Some(Side::Breaker));
    assert_eq!(board.vertex_name(board.sources().next().unwrap()), "Old Mill");
}

#[test]
fn version_2_holds_passes_in_hex() {
    let text = include_str!("samples/records/2-hex-pass.game");
    let mut game = load(text).unwrap();
    assert_eq!((game.moves().len(), game.position().to_move(), &*save(&game)), (3, Side::Breaker, text));
    while game.undo().is_some() {}
    assert!(save(&game).starts_with("shannon-record 1\n"));
}

#[test]
fn version_3_starts_in_the_middle_of_a_turn() {
    let text = include_str!("samples/records/3-moves-left.game");
    let game = load(text).unwrap();
    let turn = |game: &Game| (game.position().to_move(), game.position().moves_left());
    assert_eq!((game.start().moves_left(), turn(&game), &*save(&game)), (2, (Side::Breaker, 1), text));
    assert_eq!(turn(&load(&save(&Game::new(game.position().clone()))).unwrap()), (Side::Breaker, 1));
}

#[test]
fn a_record_cut_short_anywhere_is_refused() {
    for text in [include_str!("samples/records/1-named.game"), include_str!("samples/records/1-graph.game")] {
        for end in "shannon-record".len()..text.trim_end().len() {
            assert!(load(&text[..end]).is_err(), "{}", &text[..end]);
        }
    }
}

#[test]
fn a_fault_is_reported_with_its_line() {
    for (rest, line, cause) in [
        ("6\nend", 1, "version \"6\" is unknown"),
        ("3\nboard bridgit:2\nmoves-left none\nend", 3, "no whole number"),
        ("1\nboard bridgit:0\nend", 2, "N ≥ 1"),
        ("1\nboard bridgit:2\nboard bridgit:3\nend", 3, "board twice"),
        ("1\nboard bridgit:2\nbias 2\nend", 3, "such as 2,3"),
        ("1\nboard bridgit:2\n\n# a remark\nmaker a1\nend", 5, "no line of a record"),
        ("1\nboard bridgit:2\nmove maker z9\nend", 3, "no edge \"z9\""),
        ("1\nboard bridgit:2\ngiven breaker a1\nmove maker a1\nend", 4, "Breaker already has a1"),
        ("1\nboard bridgit:2\nmove maker a1\nmove maker c1\nmove breaker b2\nend", 5, "the game is over"),
        ("1\nboard bridgit:2\nmove maker a1", 3, "cut short"),
        ("1\nboard bridgit:2\nend\nmove maker a1", 4, "follows the end"),
        ("1\ngraph\n{\"nodes\": [],\n\"edges\": [{\"source\": 1}]}", 4, "target"),
    ] {
        let error = load(&format!("shannon-record {rest}")).unwrap_err();
        assert!(error.line() == Some(line) && error.message().contains(cause), "{rest}: {error}");
    }
}
