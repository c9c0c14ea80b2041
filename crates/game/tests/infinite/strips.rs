//! Infinite strips and long boards: the table, and each strategy at its exact bound.

use fastrand::Rng;
use shannon_game::{Game, Grade, Method, Player, Side, Solver, Strategy};

use crate::arena::Arena;
use crate::common::certificate;
use crate::opponents::Opponent;
use crate::{cited, load, position, record};

/// The table of the manual.
fn promised(family: &str, size: u32, is_wide: bool, (p, q): (u32, u32)) -> Option<Side> {
    let (m, n) = (size, size);
    let (maker, breaker) = match (family, is_wide) {
        ("honeycomb", _) => return promised("tri", size, is_wide, (q, p)).map(Side::opponent),
        ("square", true) => (p >= 2 * q && n > q, p < 2 * q || n <= q),
        ("square", false) => (q < 2 * p || m <= p + 1, q >= 2 * p && m > p + 1),
        (_, true) => (
            p >= q && n > q || p >= 4 * q && q < 2 * n - 1,
            q > p || q >= 2 * n - 1 || (n, q) == (2, 2) && p <= 3,
        ),
        (_, false) => {
            (q < 2 * p || m <= p + 2 || m <= 5 && q < 3 * p, m >= p + 3 && (q >= 4 * p || (p, q) == (1, 3)))
        }
    };
    assert!(!(maker && breaker));
    maker.then_some(Side::Maker).or(breaker.then_some(Side::Breaker))
}

#[test]
fn the_table_is_cited_and_nothing_else_is() {
    let biases = (1..18).flat_map(|p| (1..18).map(move |q| (p, q)));
    for (bias, first) in biases.flat_map(|bias| Side::BOTH.map(|first| (bias, first))) {
        for (family, size) in
            ["square", "tri", "honeycomb"].into_iter().flat_map(|it| (1..7).map(move |size| (it, size)))
        {
            for (name, is_wide) in
                [(format!("{family}:infx{size}"), true), (format!("{family}:{}xinf", size + 2), false)]
            {
                let winner = promised(family, if is_wide { size } else { size + 2 }, is_wide, bias);
                assert_eq!(cited(&position(&name, bias, first)), winner, "{name} {bias:?} {first}");
            }
        }
    }
}

#[test]
fn the_triangular_threshold_at_a_fixed_height_is_q_equal_to_p() {
    for row in Solver::new().thresholds(&position("tri:infx41", (1, 1), Side::Maker), 1..=40).unwrap() {
        assert_eq!((row.maker_up_to, row.breaker_from), (Some(row.p), Some(row.p + 1)));
    }
    let rows = Solver::new().thresholds(&position("square:5xinf", (1, 1), Side::Breaker), 3..=4).unwrap();
    assert!(
        rows.iter().map(|row| (row.maker_up_to, row.breaker_from)).eq([(Some(5), Some(6)), (None, None)])
    );
}

#[test]
fn the_defender_keeps_every_crossing_longer_than_a_turn() {
    let mut rng = Rng::with_seed(1);
    let by_brackets = [1, 2, 4].into_iter().flat_map(|a| {
        [
            (format!("tri:infx{}", a + 1), (a, a)),
            (format!("tri:{}xinf", a + 3), (a, 4 * a)),
            (format!("honeycomb:infx{}", a + 1), (a, a)),
            (format!("honeycomb:{}xinf", a + 3), (4 * a, a)),
            (format!("square:infx{}", a + 1), (2 * a, a)),
            (format!("square:{}xinf", a + 2), (a, 2 * a)),
        ]
    });
    let by_walls = [("tri:infx2", (8, 2)), ("tri:infx3", (16, 4)), ("honeycomb:infx3", (4, 16))];
    let by_peeling = [("tri:4xinf", (1, 3)), ("tri:6xinf", (1, 3)), ("honeycomb:4xinf", (3, 1))].repeat(3);
    for (board, (p, q)) in
        by_brackets.chain(by_walls.into_iter().chain(by_peeling).map(|(board, bias)| (board.into(), bias)))
    {
        for opponent in Opponent::ALL {
            let attacker = position(&board, (p, q), Side::Maker).board().attacker().unwrap();
            let mut arena = Arena::new(&board, (p, q), attacker);
            for round in 0..if opponent == Opponent::Searching { 5 } else { 25 } {
                opponent.take_turn(&mut arena, &mut rng);
                if round % 7 == 6 {
                    arena.engine = Player::new();
                }
                arena.engine_turn();
                assert_eq!(
                    arena.referee.threat(if attacker == Side::Maker { p } else { q } as usize),
                    None,
                    "{board}"
                );
                assert_eq!(
                    cited(arena.game.position()),
                    Some(attacker.opponent()),
                    "{}",
                    record(&arena.game)
                );
            }
        }
    }
}

#[test]
fn the_attacker_crosses_an_infinite_strip() {
    let mut rng = Rng::with_seed(2);
    for (board, bias) in [
        ("tri:infx3", (1, 2)),
        ("tri:infx3", (3, 4)),
        ("tri:infx2", (9, 3)),
        ("tri:infx2", (3, 2)),
        ("tri:4xinf", (1, 2)),
        ("tri:5xinf", (2, 3)),
        ("tri:7xinf", (1, 1)),
        ("honeycomb:infx3", (3, 2)),
        ("honeycomb:5xinf", (3, 2)),
        ("square:infx3", (2, 2)),
        ("square:4xinf", (2, 2)),
        ("square:infx4", (1, 2)),
    ] {
        for (opponent, first) in Opponent::ALL.into_iter().zip([Side::Maker, Side::Breaker, Side::Maker]) {
            let mut arena = Arena::new(board, bias, first);
            while let Some(side) = arena.to_move() {
                match side == arena.referee.attacker() {
                    true => arena.engine_turn(),
                    false => opponent.take_turn(&mut arena, &mut rng),
                }
                assert!(arena.game.moves().len() < 3000, "{board} {bias:?} {opponent:?}");
            }
            arena.check_winner();
        }
    }
}

/// The length that the reason for an infinite strip gives, for each starter.
fn lengths(board: &str, bias: (u32, u32)) -> [u32; 2] {
    let reason = Solver::new().solve(&position(board, bias, Side::Maker)).unwrap().reason();
    let number = |before: &str| {
        reason.split_once(before).unwrap().1.split(' ').find_map(|word| word.parse().ok()).unwrap()
    };
    [number("a length"), number("starts, and")]
}

#[test]
fn a_board_of_the_length_that_suffices_is_won_by_the_engine() {
    let cases = [
        ("tri:infx3", (1, 2), Some(10)),
        ("tri:infx3", (3, 4), None),
        ("tri:5xinf", (2, 3), Some(96)),
        ("tri:6xinf", (2, 2), None),
        ("tri:7xinf", (3, 2), None),
        ("honeycomb:infx4", (3, 2), None),
        ("honeycomb:5xinf", (3, 2), Some(96)),
        ("square:infx3", (2, 2), None),
        ("square:infx3", (3, 2), None),
        ("square:4xinf", (2, 2), None),
    ];
    for (strip, bias, expected) in cases {
        let (attacker, lengths) =
            (position(strip, bias, Side::Maker).board().attacker().unwrap(), lengths(strip, bias));
        assert!(expected.is_none_or(|length| length == lengths[0]), "{strip} {lengths:?}");
        for (first, length) in [attacker, attacker.opponent()].into_iter().zip(lengths) {
            let board = |length: u32| position(&strip.replace("inf", &length.to_string()), bias, first);
            let shorter = Solver::new()
                .with_method(Method::Theorem)
                .solve(&board(length - 1))
                .map(|answer| answer.reason());
            assert!(!shorter.is_ok_and(|reason| reason.contains("disjoint")), "{strip} {bias:?}");
            assert_eq!(cited(&board(length)), Some(attacker), "{strip} {bias:?}");
            if let Ok(answer) =
                Solver::new().with_method(Method::Theorem).with_certificate(true).solve(&board(length))
            {
                assert_eq!(board(length).verify(certificate(&answer).as_bytes()).unwrap().winner(), attacker);
            }
            for strategy in [Strategy::Random, Strategy::Auto] {
                let (mut game, mut players) =
                    (Game::new(board(length)), [Player::new(), Player::new().with_strategy(strategy)]);
                while game.winner().is_none() {
                    let side = game.position().to_move();
                    if game.moves().len() == 9 {
                        (game, players[0]) = (load(&record(&game)), Player::new());
                    }
                    game.play(players[usize::from(side != attacker)].choose(&game, side).unwrap()).unwrap();
                    assert!(players[0].is_proved() || side != attacker, "{strip} {bias:?}");
                }
                assert_eq!(game.winner(), Some(attacker), "{strip} {bias:?} {strategy}");
                let solver = Solver::new().with_stop(|_| true);
                let is_right = |((side, _), grade): ((Side, _), _)| {
                    grade == Ok(if side == attacker { Grade::Keeps } else { Grade::Lost })
                };
                assert!(
                    game.moves().zip(solver.review(&game)).take(40).all(is_right),
                    "{strip} {bias:?} {strategy}"
                );
            }
        }
    }
}
