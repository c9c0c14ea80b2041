//! Games of Hex as other programs write them.

use std::fs::File;
use std::path::Path;

use serde_json::{Value, json};
use shannon_game::{Game, Position, Reader, Side, Solver};

fn read(text: &str) -> shannon_game::Result<Game> {
    Ok(Reader::new().read(text.as_bytes())?.game().expect("a game").clone())
}

fn stones(position: &Position, side: Side) -> Vec<String> {
    let own = position.board().items().filter(|&item| position.owner(item) == Some(side));
    let mut names: Vec<_> = own.map(|item| position.board().item_name(item).to_string()).collect();
    names.sort();
    names
}

/// Black's stones, White's, and who is to move.
fn summary(game: &Game) -> String {
    let [black, white] = [Side::Maker, Side::Breaker].map(|side| stones(game.position(), side).join(" "));
    format!("{black} / {white} / {}", game.position().to_move())
}

#[test]
fn the_samples_open_with_the_right_stones() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/hex/games");
    for line in include_str!("samples/hex/games.jsonl").lines() {
        let wanted: Value = serde_json::from_str(line).unwrap();
        let name = wanted["file"].as_str().unwrap();
        let reading =
            Reader::new().with_file_name(name).read(File::open(folder.join(name)).unwrap()).expect(name);
        let position = reading.game().unwrap().position();
        let found = json!({
            "file": name,
            "kind": wanted["kind"],
            "black": stones(position, Side::Maker),
            "white": stones(position, Side::Breaker),
            "to_move": if position.to_move() == Side::Maker { "black" } else { "white" },
            "winner": Solver::new().solve(position).unwrap().winner().map(Side::as_str),
        });
        assert_eq!(found, wanted);
    }
}

#[test]
fn a_swap_means_what_its_program_and_the_next_move_show() {
    let (stays, mirrored) = ("b1 /  / Breaker", " / a2 / Maker");
    for (root, rest, wanted) in [
        ("", ";W[swap-pieces]", mirrored),
        ("", ";W[swap]", mirrored),
        ("", ";W[swap-sides]", stays),
        ("", ";W[swap-pieces];W[resign]", stays),
        ("AP[HexGui:0.10.GIT]", ";W[swap-pieces]", mirrored),
        ("AP[HexGui:0.10.GIT]", ";W[SWAP]", stays),
        ("AP[HexGui:0.9.GIT]", ";W[swap-pieces]", stays),
        ("AP[HexGui:1.0.]", ";W[swap-pieces]", stays),
        ("AP[HexGui:1.0.]", ";W[swap-pieces];B[c3]", "c3 / a2 / Breaker"),
        ("US[twogtp.py]", ";W[swap-pieces]", stays),
        // As release 1 wrote a move out of turn after a swap.
        ("RU[swap]PL[B]", ";W[swap-pieces];W[c3]", " / a2 c3 / Maker"),
    ] {
        let game = read(&format!("(;FF[4]GM[11]SZ[3]{root};B[b1]{rest})")).unwrap();
        assert_eq!(summary(&game), wanted, "{root}{rest}");
    }
}

#[test]
fn setup_passes_and_odd_spellings_are_read() {
    for (rest, wanted) in [
        ("AB[a1:c2]AE[b1:b2]AW[cc]", "a1 a2 c1 c2 / c3 / Maker"),
        (";B[a\\\n1];W[ B2 ]", "a1 / b2 / Maker"),
        (";B[a1];W[];B[b1]", "a1 b1 /  / Breaker"),
        (";B[a1];W[pass];B[pass]", "a1 /  / Breaker"),
        (";B[a1];PL[B]", "a1 /  / Maker"),
        (";B[b1];W[swap-pieces];AB[c3]", "c3 / a2 / Maker"),
        (";B[a1];W[b1];AE[a1];B[a1]", "a1 / b1 / Breaker"),
    ] {
        let game = read(&format!("(;GM[11]SZ[3]{rest})")).unwrap();
        assert_eq!(summary(&game), wanted, "{rest}");
        assert!(!game.out_of_turn().any(|is_early| is_early), "{rest}");
    }
}

#[test]
fn links_to_hexworld_are_read_up_to_their_cursor() {
    for (link, wanted) in [
        ("https://hexworld.org/board/#3c1,", " /  / Maker"),
        ("https://hexworld.org/board/#11r9c1,a2:Sf6k11,b2", "a2 k11 / f6 / Breaker"),
        ("hexworld.org/board/#4x3c1%2Cd1:pa1:rw", "a1 d1 /  / Breaker"),
    ] {
        assert_eq!(summary(&read(link).unwrap()), wanted, "{link}");
    }
}

#[test]
fn what_is_no_single_game_of_hex_is_refused_by_name() {
    for (text, cause) in [
        ("(;GM[11]SZ[3];B[v5])", "no cell \"v5\""),
        ("(;GM[11]SZ[3];B[north])", "no cell"),
        ("(;GM[11]SZ[3];B[a1])\n(;GM[11]SZ[3])", "line 2: the file is a collection of games"),
        ("(;GM[11]SZ[3];B[a1]);W[b1])", "more of the game follows"),
        ("(;FF[4]SZ[19]KM[6.5]SO[http://www.littlegolem.com];B[pd])", "not a game of Hex"),
        ("(;GM[11]SZ[4:3];B[b1];W[swap-pieces];B[a1])", "equal sides"),
        ("https://hexworld.org/board/#3c1,a1:x", "no move at \":x\""),
        ("https://hexworld.org/board/", "holds no game"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_declared_encoding_swallows_no_move() {
    let read = |head: &str| {
        let bytes = [b"(;GM[11]SZ[3]", head.as_bytes(), b";B[a1]C[\x95\x5c];W[b2];B[c3])"].concat();
        Reader::new().read(&*bytes).map(|reading| reading.game().unwrap().moves().len())
    };
    for head in ["CA [Shift_JIS]", "GN[see CA[x\\]]CA[shift_jis]"] {
        assert_eq!(read(head).unwrap(), 3, "{head}");
    }
    assert!(read("CA[cp932]").unwrap_err().doubt().is_some());
}

#[test]
fn naming_the_side_to_move_excuses_no_move_out_of_turn() {
    let reading = Reader::new().read(&b"(;GM[11]SZ[3];B[a1];PL[B];B[a2];W[pass];B[b1])"[..]).unwrap();
    assert!(reading.game().unwrap().out_of_turn().eq([false, true, false]));
}

#[test]
fn a_node_on_each_line_is_not_taken_for_sparse6() {
    for title in ["", "my game\n"] {
        let text = format!("{title}(;GM[11]SZ[3]\n;B[aa]\n;W[bb]\n;B[cc]\n;W[ab]\n;B[ac]\n)\n");
        assert_eq!(Reader::new().read(text.as_bytes()).unwrap().game().unwrap().moves().len(), 5);
    }
}
