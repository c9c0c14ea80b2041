//! The rules of the vertex game and of Hex, the swap rule, and their files.

use fastrand::Rng;
use shannon_game::{Board, Claim, Format, Game, Move, Player, Position, Reader, Rules, Side, Strategy};

fn hex(name: &str, rules: Rules) -> Game {
    Game::new(Position::new(Board::named(name).unwrap(), rules).unwrap())
}

fn play(game: &mut Game, moves: &str) -> shannon_game::Result<()> {
    moves.split(' ').try_for_each(|name| game.play(game.position().parse_move(name)?))
}

fn owners(position: &Position) -> Vec<(String, Side)> {
    let board = position.board();
    board
        .items()
        .filter_map(|item| Some((board.item_name(item).to_string(), position.owner(item)?)))
        .collect()
}

fn write(game: &Game, format: Format) -> String {
    let mut text = Vec::new();
    game.write(format, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn read(text: &str) -> shannon_game::Result<Game> {
    Ok(Reader::new().read(text.as_bytes())?.game().expect("a game").clone())
}

/// Whether a side's stones join its two edges, by flooding the cells.
fn crosses(position: &Position, side: Side, [width, height]: [i32; 2]) -> bool {
    let has = |[c, r]: [i32; 2]| {
        let name = format!("{}{r}", char::from(b'a' - 1 + c as u8));
        position.board().item(&name).is_ok_and(|item| position.owner(item) == Some(side))
    };
    let (axis, last) = if side == Side::Maker { (1, height) } else { (0, width) };
    let cells = (1..=width).flat_map(|c| (1..=height).map(move |r| [c, r]));
    let mut reached: Vec<[i32; 2]> = cells.filter(|&cell| cell[axis] == 1 && has(cell)).collect();
    let mut next = 0;
    while let Some(&[c, r]) = reached.get(next) {
        next += 1;
        for cell in [[c + 1, r], [c - 1, r], [c, r + 1], [c, r - 1], [c + 1, r - 1], [c - 1, r + 1]] {
            if has(cell) && !reached.contains(&cell) {
                reached.push(cell);
            }
        }
    }
    reached.iter().any(|cell| cell[axis] == last)
}

#[test]
fn a_game_of_hex_ends_when_a_side_crosses_and_reads_back_from_its_files() {
    let mut rng = Rng::with_seed(1);
    for seed in 0..200 {
        let width = rng.i32(1..7);
        let height = if rng.bool() { width } else { rng.i32(1..7) };
        let first = if rng.bool() { Side::Maker } else { Side::Breaker };
        let mut game = hex(
            &format!("hex:{width}x{height}"),
            Rules::default().with_first(first).with_swap(width == height),
        );
        let mut player = Player::new().with_strategy(Strategy::Random).with_seed(seed);
        while game.winner().is_none() {
            let swap = [Move::SwapPieces, Move::SwapSides]
                .get(rng.usize(..3))
                .filter(|_| game.position().may_swap());
            game.play(
                swap.copied().unwrap_or_else(|| player.choose(&game, game.position().to_move()).unwrap()),
            )
            .unwrap();
            let crossed = [Side::Maker, Side::Breaker]
                .into_iter()
                .find(|&side| crosses(game.position(), side, [width, height]));
            assert_eq!(game.winner(), crossed);
        }
        for format in [Format::Sgf, Format::Record] {
            let loaded = read(&write(&game, format)).unwrap();
            assert!(loaded.moves().eq(game.moves()));
            assert_eq!(
                (owners(loaded.position()), loaded.start().rules()),
                (owners(game.position()), game.start().rules())
            );
        }
    }
}

#[test]
fn a_swap_answers_the_first_stone_only() {
    let mut game = hex("hex:4", Rules::default().with_swap(true));
    assert!(play(&mut game, "swap").is_err());
    play(&mut game, "c1 swap").unwrap();
    assert_eq!(
        (owners(game.position()), game.position().to_move()),
        (vec![("a3".into(), Side::Breaker)], Side::Maker)
    );
    assert!(play(&mut game, "swap").is_err());
    game.undo();
    assert_eq!(owners(game.position()), [("c1".into(), Side::Maker)]);
    play(&mut game, "swap-sides").unwrap();
    assert!(game.position().to_move() == Side::Breaker && !game.position().may_swap());

    assert!(
        play(&mut hex("hex:4", Rules::default()), "c1 swap").unwrap_err().message().contains("rule is off")
    );
    for (name, bias) in [("hex:4x5", 1), ("bridgit:4", 1), ("hex:4", 2)] {
        let rules = Rules::default().with_swap(true).with_bias(bias, 1).unwrap();
        assert!(Position::new(Board::named(name).unwrap(), rules).is_err());
    }
}

#[test]
fn sgf_is_read_as_other_programs_write_it() {
    let text = "(;AP[HexGui:0.9]FF[4]GM[11]SZ[5:4]C[a \\] and a ) in a comment]\n;AB[a1][B2]AW[c3];AE[a1]PL[W]\n(;W[d4];B[e1];W[resign])(;W[a4]))";
    let reading = Reader::new().read(text.as_bytes()).unwrap();
    let game = reading.game().unwrap();
    assert_eq!(game.start().board().name(), "hex:5x4".parse().ok());
    assert_eq!(owners(game.start()), [("b2".into(), Side::Maker), ("c3".into(), Side::Breaker)]);
    assert_eq!((game.moves().len(), reading.notes().len()), (2, 2));
    assert_eq!(owners(read(&write(game, Format::Sgf)).unwrap().position()), owners(game.position()));

    for (text, line, cause) in [
        ("(;GM[1]SZ[19];B[dd])", 1, "not a game of Hex"),
        ("(;GM[11]\nSZ[99])", 2, "1 to 26"),
        ("(;GM[11]SZ[3]\n;B[a1]\n;W[d1])", 3, "no cell \"d1\""),
        ("(;GM[11]SZ[3];B[a1]\n;W[a1])", 2, "already has a1"),
        ("(;GM[11]SZ[3]\nPL[x])", 2, "not B or W"),
        ("(;GM[11]SZ[3]\n;B[a1", 2, "cut short"),
        ("(;GM[11]SZ[3])\n(;GM[11])", 2, "collection of games"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.line() == Some(line) && error.message().contains(cause), "{text}: {error}");
    }
}

#[test]
fn the_quirks_of_hexgui_are_read_as_it_means_them() {
    for (text, black, white) in [
        ("AP[HexGui:0.9.GIT];B[c1];W[swap-pieces];W[a1]", "c1", "a1"),
        ("AP[HexGui:0.10];B[c1];W[swap-pieces];B[a1]", "a1", "a3"),
        (";B[a1];W[pass];B[b1]", "a1 b1", ""),
        (";B[a1]PL[B];B[b1]PL[W]", "a1 b1", ""),
        (";B[b1];W[a1];B[b2];W[a2];B[b3];W[a3]", "b1 b2 b3", "a1 a2"),
        ("AB[a1][b2];AE[B2]", "a1", ""),
    ] {
        let stones = owners(read(&format!("(;GM[11]SZ[3]{text})")).unwrap().position());
        let of = |side| {
            stones.iter().filter(|stone| stone.1 == side).map(|stone| &*stone.0).collect::<Vec<_>>().join(" ")
        };
        assert_eq!([of(Side::Maker), of(Side::Breaker)], [black, white], "{text}");
    }
}

#[test]
fn every_vertex_is_found_by_its_own_name_also_after_conversion() {
    let path = |ids: [&str; 3]| {
        let edges = [("s", ids[0]), (ids[0], ids[1]), (ids[1], ids[2]), (ids[2], "t")];
        Board::from_edges(edges).unwrap().with_claim(Claim::Vertices)
    };
    for (board, first_name) in [
        (path(["a", "b", "c"]), "v2"),
        (path(["v0", "v1", "v2"]), "v0"),
        (path(["v3", "Old Mill", "v1"]), "vv2"),
        (Board::named("hex:3x2").unwrap(), "a1"),
        (Board::named("square:3x2").unwrap().with_claim(Claim::Vertices), "x2y1"),
    ] {
        let mut json = Vec::new();
        board.write(Format::Json, &mut json).unwrap();
        let converted = Reader::new().read(json.as_slice()).unwrap().into_board();
        let recorded =
            read(&write(&Game::new(Position::new(board.clone(), Rules::default()).unwrap()), Format::Record))
                .unwrap();
        for copy in [&board, &converted, recorded.start().board()] {
            assert!(copy.items().eq(board.items()) && copy.claim() == Claim::Vertices);
            assert_eq!(copy.item_name(copy.items().next().unwrap()).to_string(), first_name);
            assert!(copy.items().all(|item| copy.item(&copy.item_name(item).to_string()) == Ok(item)));
        }
    }
}

#[test]
fn a_terminal_cannot_be_claimed() {
    assert!(
        play(&mut hex("hex:3", Rules::default()), "north").unwrap_err().message().contains("is a terminal")
    );
}
