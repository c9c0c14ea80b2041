//! The percolation game, balls, strips, the box game and the secure game.

mod arena;
mod balls;
mod boxes;
#[path = "../common/mod.rs"]
mod common;
mod lattice;
mod opponents;
mod percolation;
mod secure;
mod strips;

use shannon_game::{Board, Format, Game, Method, Position, Reader, Rules, Side, Solver};

fn position(name: &str, (p, q): (u32, u32), first: Side) -> Position {
    Position::new(Board::named(name).unwrap(), Rules::default().with_bias(p, q).unwrap().with_first(first))
        .unwrap()
}

/// The winner by a theorem alone.
fn cited(position: &Position) -> Option<Side> {
    Solver::new().with_method(Method::Theorem).solve(position).ok()?.winner()
}

fn record(game: &Game) -> String {
    let mut text = Vec::new();
    game.write(Format::Record, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn load(record: &str) -> Game {
    Reader::new().read(record.as_bytes()).unwrap().game().unwrap().clone()
}

#[test]
fn records_of_version_4_still_load_and_are_written_alike() {
    for (text, moves, winner) in [
        (include_str!("../samples/records/4-percolation.game"), 21, Some(Side::Breaker)),
        (include_str!("../samples/records/4-strip.game"), 12, None),
        (include_str!("../samples/records/4-ball.game"), 4, None),
        (include_str!("../samples/records/4-box.game"), 3, None),
        (include_str!("../samples/records/4-secure.game"), 14, None),
        (include_str!("../samples/records/4-response.game"), 5, None),
    ] {
        let game = load(text);
        assert_eq!((game.moves().len(), game.winner(), record(&game)), (moves, winner, text.into()));
    }
}
