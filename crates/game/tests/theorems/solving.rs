//! A theorem is cited exactly within its hypotheses, and what it says is true.

use fastrand::Rng;
use shannon_game::{Board, Game, Method, Position, Rules, Side, Solver};

use crate::common::{Crossing, Minimax, certificate, numbered_board, random_position};
use crate::{ROWS, by_theorem, named};

/// The winner that the table of bounds gives.
fn promised(family: &str, [m, n]: [u32; 2], rules: Rules) -> Option<Side> {
    let [p, q] = Side::BOTH.map(|side| rules.bias(side));
    let by_brackets = ROWS.into_iter().find(|row| {
        let attack = rules.bias(row.defender.opponent());
        row.family == family
            && rules.bias(row.defender) >= row.reply * attack
            && (if row.size == 'M' { m } else { n }) >= attack + row.margin
            && (!row.needs_to_start() || rules.first() == row.defender)
    });
    by_brackets.map(|row| row.defender).or(match (family, p, q, m) {
        ("tri", 1, 3.., 4..) | ("tri-tips", 1, 3.., 3..) => Some(Side::Breaker),
        ("honeycomb", 3.., 1, 4..) => Some(Side::Maker),
        ("square", ..) if m == n + 1 && p == q => Some(rules.first()),
        _ => None,
    })
}

#[test]
fn the_bounds_agree_with_the_solved_boards() {
    let mut cited = 0;
    for row in Crossing::all() {
        if let Ok(answer) = by_theorem().solve(&row.position()) {
            assert_eq!(answer.winner(), Some(row.winner), "{} {:?}", row.board, row.rules);
            cited += 1;
        }
    }
    assert!(cited > 500, "{cited}");
}

#[test]
fn every_bound_is_cited_and_certified_and_nothing_else_is() {
    let sizes = (3..8).flat_map(|m| (1..7).map(move |n| [m, n]));
    for (family, [m, n]) in
        sizes.flat_map(|size| ["square", "tri", "tri-tips", "honeycomb"].map(|family| (family, size)))
    {
        let biases = [1, 2, 3, 4, 5, 7, 8, 11, 12];
        for (p, q, first) in
            biases.into_iter().flat_map(|p| biases.map(|q| Side::BOTH.map(|first| (p, q, first)))).flatten()
        {
            let position = named(&format!("{family}:{m}x{n}"), p, q, first);
            let (answer, promised) =
                (by_theorem().solve(&position).ok(), promised(family, [m, n], position.rules()));
            let winner = answer.as_ref().and_then(|answer| answer.winner());
            let reason = answer.as_ref().map(|answer| answer.reason()).unwrap_or_default();
            // These have no bound of their own: they hold wherever they succeed.
            let is_proof =
                ["peeling", "within this turn", "forests", "colours"].iter().any(|it| reason.contains(it));
            let is_long = ["box game", "block"].iter().any(|it| reason.contains(it));
            assert!(winner == promised || (promised.is_none() && (is_proof || is_long)), "{position:?}");
            if let Some(answer) = answer.filter(|_| !reason.contains("stealing") && !reason.contains("block"))
            {
                let verdict = position.verify(certificate(&answer).as_bytes()).unwrap();
                assert_eq!(Some(verdict.winner()), winner);
                assert_eq!(verdict.assumptions().is_empty(), is_proof);
            }
        }
    }
}

/// A small named board, with a few edges claimed and perhaps in the middle of a turn.
pub fn small_position(rng: &mut Rng) -> Position {
    let sizes =
        ["square:3x3", "square:4x3", "square:5x2", "square:3x4", "tri:3x3", "tri:4x2", "tri:4x3", "tri:5x2"];
    let more =
        ["tri-tips:3x2", "tri-tips:3x3", "tri-tips:4x2", "honeycomb:4x2", "honeycomb:4x3", "honeycomb:3x3"];
    let name = rng.choice([&sizes[..], &more].concat()).unwrap();
    let [p, q] = [(); 2].map(|()| [1, 1, 2, 2, 3, 4][rng.usize(..6)]);
    let mut position = named(name, p, q, Side::BOTH[rng.usize(..2)]);
    for item in position.board().items() {
        if rng.usize(..6) == 0 {
            position = position.with_claimed(Side::BOTH[rng.usize(..2)], item).unwrap();
        }
    }
    let mut game = Game::new(position);
    for _ in 0..rng.usize(..4) {
        if game.winner().is_none() {
            game.play(rng.choice(game.position().free_items().collect::<Vec<_>>()).unwrap()).unwrap();
        }
    }
    game.position().clone()
}

#[test]
fn in_the_middle_of_a_game_the_winner_the_moves_and_the_certificate_are_right() {
    let mut rng = Rng::with_seed(4);
    let mut cited = 0;
    for round in 0..2400 {
        let rules = Rules::default().with_bias(1, rng.u32(1..4)).unwrap();
        let position =
            if round % 3 == 0 { random_position(&mut rng, 6, 10, rules) } else { small_position(&mut rng) };
        let Ok(answer) = by_theorem().with_certificate(true).solve(&position) else { continue };
        if answer.method() != Some(Method::Theorem) {
            continue;
        }
        let mut minimax = Minimax::new(&position);
        let (winner, winning) = (minimax.winner(), minimax.winning_moves());
        assert_eq!(answer.winner(), Some(winner), "{position:?}");
        assert_eq!(
            answer.winning_move().is_some_and(|item| winning.contains(&item)),
            winner == position.to_move()
        );
        assert_eq!(answer.outcome(), Solver::new().solve(&position).unwrap().outcome());
        let moves = by_theorem().moves(&position).unwrap();
        assert!(moves.winning().iter().all(|item| winning.contains(item)), "{position:?}");
        assert!(
            winning.iter().all(|item| moves.winning().contains(item) || moves.undecided().contains(item))
        );
        assert_eq!(position.verify(certificate(&answer).as_bytes()).unwrap().winner(), winner);
        cited += 1;
    }
    assert!(cited > 500, "{cited}");
}

#[test]
fn a_crossing_of_the_rows_that_maker_defends_voids_her_bound() {
    let mut position = named("tri-tips:9x5", 1, 1, Side::Maker);
    let cut = |item| position.board().ends(item).map(|end| position.board().vertex_id(end).into_owned());
    let around = position
        .free_items()
        .filter(|&item| cut(item).iter().any(|end| ["x1y1", "x2y2"].contains(&end.as_str())));
    for item in around.collect::<Vec<_>>() {
        position = position.with_claimed(Side::Breaker, item).unwrap();
    }
    assert!(position.winner().is_none() && !position.security(Side::Maker).unwrap().is_secure());
    assert!(by_theorem().solve(&position).is_err());
}

#[test]
fn other_terminals_void_the_bounds() {
    let board = Board::named("tri:9x9").unwrap();
    let [source, target] = ["x1y1", "x17y9"].map(|name| board.vertex(name).unwrap());
    let board = board.with_terminals(&[source], &[target]).unwrap();
    let position = Position::new(board, Rules::default().with_bias(3, 3).unwrap()).unwrap();
    assert!(by_theorem().solve(&position).unwrap_err().message().contains("its own terminals"));
    assert!(position.security(Side::Maker).is_err());
}

#[test]
fn strategy_stealing_names_the_winner_and_no_more() {
    let position = named("bridgit:9", 3, 3, Side::Breaker);
    let answer = Solver::new().solve(&position).unwrap();
    assert_eq!(
        (answer.winner(), answer.method(), answer.winning_move()),
        (Some(Side::Breaker), Some(Method::Theorem), None)
    );
    assert!(answer.write_certificate(Vec::new()).is_err());
    assert!(
        by_theorem()
            .with_certificate(true)
            .solve(&position)
            .unwrap_err()
            .message()
            .contains("no certificate")
    );
    assert_eq!(by_theorem().moves(&position).unwrap().undecided().len(), position.board().edge_count());

    for first in Side::BOTH {
        let position = named("bridgit:3", 1, 1, first);
        let item = by_theorem().solve(&position).unwrap().winning_move().unwrap();
        assert!(Minimax::new(&position).winning_moves().contains(&item));
        let answer = Solver::new().with_certificate(true).solve(&named("bridgit:3", 2, 2, first)).unwrap();
        assert_ne!(answer.method(), Some(Method::Theorem));
    }
}

#[test]
fn peeling_is_certified_at_every_turn_on_the_narrowest_boards() {
    let mut rng = Rng::with_seed(8);
    for n in 1..16 {
        for (board, p, q) in [("tri:4", 1, 3), ("tri:5", 1, 3), ("tri-tips:3", 1, 3), ("honeycomb:4", 3, 1)] {
            let defender = if p == 1 { Side::Breaker } else { Side::Maker };
            let mut game = Game::new(named(&format!("{board}x{n}"), p, q, defender.opponent()));
            while game.winner().is_none() {
                let (position, answer) = (game.position(), by_theorem().solve(game.position()).unwrap());
                assert_eq!(position.verify(certificate(&answer).as_bytes()).unwrap().winner(), defender);
                let chance = rng.choice(position.free_items().collect::<Vec<_>>());
                game.play(answer.winning_move().or(chance.map(Into::into)).unwrap()).unwrap();
            }
            assert_eq!(game.winner(), Some(defender));
        }
    }
}

/// A pair that only the second rule of peeling removes, with its three outer neighbours chosen freely.
#[test]
fn a_peeled_pair_lets_nothing_through() {
    let (mut rng, mut cited) = (Rng::with_seed(9), 0);
    for _ in 0..1000 {
        let [x, y, c] = [(); 3].map(|()| [0, 1, 4][rng.usize(..3)]);
        let mut edges = [[[2, x]; 3], [[3, y]; 3], [[2, 3], [2, c], [3, c]]].concat();
        edges.extend((0..rng.usize(..4)).map(|_| [4, rng.usize(..2)]));
        rng.shuffle(&mut edges);
        let mut game = Game::new(
            Position::new(numbered_board(&edges), Rules::default().with_bias(1, 3).unwrap()).unwrap(),
        );
        while game.winner().is_none() {
            let position = game.position();
            let answer = by_theorem().solve(position).ok();
            if let Some(answer) = &answer {
                let winner = Minimax::new(position).winner();
                assert_eq!(answer.winner(), Some(winner));
                assert_eq!(position.verify(certificate(answer).as_bytes()).unwrap().winner(), winner);
                cited += u32::from(answer.reason().contains("peeling"));
            }
            let chance = rng.choice(position.free_items().collect::<Vec<_>>());
            game.play(
                answer
                    .and_then(|answer| answer.winning_move())
                    .filter(|_| rng.usize(..8) > 0)
                    .or(chance.map(Into::into))
                    .unwrap(),
            )
            .unwrap();
        }
    }
    assert!(cited > 500, "{cited}");
}
