//! Certificates, against the positions of the samples. One that is accepted must name the true winner.
#![no_main]

use std::sync::LazyLock;

use shannon_game::Side::{self, Breaker, Maker};
use shannon_game::{Board, Position, Rules, Solver};

static POSITIONS: LazyLock<[(Position, Option<Side>); 8]> = LazyLock::new(|| {
    [
        ("bridgit:3", 1, 1, Maker),
        ("bridgit:3", 1, 1, Breaker),
        ("square:4x3", 2, 2, Maker),
        ("tri:4x4", 1, 2, Breaker),
        ("tri-tips:4x3", 2, 2, Maker),
        ("tri:4x3", 1, 3, Maker),
        ("hex:2", 1, 1, Maker),
        ("hex:2", 1, 1, Breaker),
    ]
    .map(|(name, p, q, first)| {
        let rules = Rules::default().with_bias(p, q).unwrap().with_first(first);
        let position = Position::new(Board::named(name).unwrap(), rules).unwrap();
        let winner = Solver::new().solve(&position).unwrap().winner();
        (position, winner)
    })
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for (position, winner) in &*POSITIONS {
        if let Ok(verdict) = position.verify(bytes) {
            assert_eq!(Some(verdict.winner()), *winner);
        }
    }
});
