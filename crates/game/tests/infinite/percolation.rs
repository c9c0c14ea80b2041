//! Every rule of the percolation game at its exact bound, with the invariants of its proof.

use fastrand::Rng;
use shannon_game::{Game, Grade, Item, Method, Player, Position, Side, Solver, Strategy};

use crate::arena::Arena;
use crate::lattice::{Referee, edge, name, parse};
use crate::opponents::Opponent;
use crate::{cited, load, position, record};

const LATTICES: [&str; 3] = ["percolation:square", "percolation:tri", "percolation:honeycomb"];

/// The table of the manual.
fn promised(board: &str, (p, q): (u32, u32), first: Side) -> Option<Side> {
    let (strip, pairing, breaker) = match board {
        "percolation:square" => (p >= 2 * q, q == 1, q >= 2 * p),
        "percolation:tri" => (p >= q, q == 1, q >= 4 * p - 1),
        _ => (p >= 4 * q, q == 1 && p >= 2, q >= p),
    };
    let degree = Referee::of(board).neighbours((0, 0)).len() as u32;
    let at_once = first == Side::Breaker && q >= degree;
    (breaker || at_once)
        .then_some(Side::Breaker)
        .or((pairing || strip && first == Side::Maker).then_some(Side::Maker))
}

#[test]
fn the_bounds_are_cited_and_nothing_else_is() {
    let biases = (1..14).flat_map(|p| (1..14).map(move |q| (p, q)));
    for (bias, first) in biases.flat_map(|bias| Side::BOTH.map(|first| (bias, first))) {
        for board in LATTICES {
            assert_eq!(
                cited(&position(board, bias, first)),
                promised(board, bias, first),
                "{board} {bias:?} {first}"
            );
        }
    }
    assert_eq!(Solver::new().solve(&position(LATTICES[1], (1, 2), Side::Maker)).unwrap().winner(), None);
}

/// Φ: the open darts, and d − 2 for each of Maker's moves that has not brought a vertex.
fn potential(referee: &Referee) -> usize {
    let moves = referee.owners.values().filter(|&&side| side == Side::Maker).count();
    referee.open_darts().len()
        + (referee.neighbours((0, 0)).len() - 2) * (moves + 1 - referee.cluster().len())
}

#[test]
fn breaker_encloses_the_origin_in_time_and_keeps_his_invariants() {
    let mut rng = Rng::with_seed(1);
    let exact = [1, 2, 3, 5].into_iter().flat_map(|p| {
        let by_pivot_or_ring = (LATTICES[1], p, 4 * p - 1, if p == 1 { 18 } else { 264 });
        let by_count =
            [(LATTICES[0], p, 2 * p + 1, 4), (LATTICES[1], p, 4 * p + 2, 3), (LATTICES[2], p, p + 1, 3)];
        [(LATTICES[0], p, 2 * p, 39), (LATTICES[2], p, p, 81), by_pivot_or_ring, (LATTICES[1], p, 4 * p, 264)]
            .into_iter()
            .chain(by_count)
    });
    for (board, p, q, most_rounds) in exact {
        for (opponent, first) in
            Opponent::ALL.repeat(2).into_iter().zip([Side::Maker; 5].into_iter().chain([Side::Breaker]))
        {
            let (mut arena, mut rounds) = (Arena::new(board, (p, q), first), 0);
            let mut before = potential(&arena.referee);
            while arena.to_move().is_some() {
                if arena.to_move() == Some(Side::Maker) {
                    opponent.take_turn(&mut arena, &mut rng);
                    rounds += 1;
                }
                assert_eq!(cited(arena.game.position()), Some(Side::Breaker), "{}", record(&arena.game));
                arena.engine_turn();
                arena.check_winner();
                let (referee, cluster) = (&arena.referee, arena.referee.cluster());
                if arena.to_move().is_none() || (board, p, q) == (LATTICES[1], 1, 3) {
                    continue;
                } else if board == LATTICES[1] && q == 4 * p - 1 {
                    let touching =
                        |to| referee.neighbours(to).iter().filter(|at| cluster.contains(at)).count();
                    assert!(
                        potential(referee) <= 7
                            && referee.open_darts().iter().all(|&(_, to)| touching(to) > 1)
                    );
                } else {
                    assert!(potential(referee) <= before);
                    before = potential(referee);
                }
            }
            assert!(rounds <= most_rounds, "{board} ({p},{q}) {opponent:?}: {rounds}");
        }
    }
}

#[test]
fn breaker_wins_after_any_head_start() {
    let mut rng = Rng::with_seed(2);
    for (board, bias) in [(LATTICES[0], (2, 4)), (LATTICES[1], (1, 4)), (LATTICES[2], (2, 2))].repeat(4) {
        let mut arena = Arena::new(board, bias, Side::Maker);
        for side in (0..25).map(|_| Side::BOTH[usize::from(rng.u8(..5) == 0)]).collect::<Vec<_>>() {
            let edge = rng.choice(arena.referee.nearby()).unwrap();
            arena.referee.claim(side, edge);
            let start = arena.game.position().clone();
            arena.game =
                Game::new(start.clone().with_claimed(side, start.item(&name(edge)).unwrap()).unwrap());
        }
        while arena.to_move().is_some() {
            Opponent::Greedy.take_turn(&mut arena, &mut rng);
            arena.engine_turn();
            assert!(arena.game.moves().len() < 3000);
        }
        arena.check_winner();
    }
}

#[test]
fn maker_keeps_every_cut_longer_than_a_turn() {
    let mut rng = Rng::with_seed(3);
    let strips = [2, 3, 5]
        .into_iter()
        .flat_map(|q| LATTICES.into_iter().zip([2 * q, q, 4 * q]).map(move |(board, p)| (board, p, q)));
    let pairings = LATTICES.into_iter().zip([1, 1, 2]).map(|(board, p)| (board, p, 1));
    for (board, p, q) in strips.chain(pairings) {
        for opponent in Opponent::ALL {
            let mut arena = Arena::new(board, (p, q), if q == 1 { Side::Breaker } else { Side::Maker });
            for round in 0..if opponent == Opponent::Searching { 4 } else { 12 } {
                if arena.to_move() == Some(Side::Maker) {
                    // Now and then an engine takes over that has not seen the game.
                    if round % 5 == 4 {
                        (arena.game, arena.engine) = (load(&record(&arena.game)), Player::new());
                    }
                    arena.engine_turn();
                }
                assert_eq!(arena.referee.threat(q as usize), None, "{}", record(&arena.game));
                assert_eq!(cited(arena.game.position()), Some(Side::Maker), "{}", record(&arena.game));
                opponent.take_turn(&mut arena, &mut rng);
            }
            arena.check_winner();
            for ((side, _), grade) in arena.game.moves().zip(Solver::new().review(&arena.game)) {
                assert_eq!(grade.unwrap(), if side == Side::Maker { Grade::Keeps } else { Grade::Lost });
            }
        }
    }
}

/// Whatever is claimed, a side that a rule names as the winner wins: Breaker in time, and Maker without ever facing a cut.
#[test]
fn a_rule_is_cited_only_where_its_strategy_wins() {
    let (mut rng, mut counts) = (Rng::with_seed(4), [0; 3]);
    let cases = [
        (0, (1, 1)),
        (0, (4, 2)),
        (1, (2, 2)),
        (1, (1, 3)),
        (1, (2, 7)),
        (1, (3, 11)),
        (2, (2, 1)),
        (2, (8, 2)),
    ];
    for (lattice, bias) in cases.repeat(25) {
        let mut arena = Arena::new(LATTICES[lattice], bias, Side::BOTH[usize::from(rng.u8(..4) == 0)]);
        for _ in 0..rng.u32(..3 * (bias.0 + bias.1)) {
            let Some(side) = arena.to_move() else { break };
            let open = rng.choice(arena.referee.open_darts()).map(|(u, v)| edge(u, v)).filter(|_| rng.bool());
            let made = arena.engine.choose(&arena.game, side).unwrap();
            let best = parse(&arena.game.position().board().item_name(made).to_string());
            arena.play(if rng.u8(..4) > 0 {
                best
            } else {
                open.or_else(|| rng.choice(arena.referee.nearby())).unwrap()
            });
        }
        arena.engine = Player::new();
        let winner = cited(arena.game.position());
        counts[winner.map_or(2, |side| side as usize)] += 1;
        let Some(winner) = winner else { continue };
        for _ in 0..if winner == Side::Maker { 10 } else { 600 } {
            match arena.to_move() {
                Some(side) if side == winner => arena.engine_turn(),
                Some(_) => Opponent::Greedy.take_turn(&mut arena, &mut rng),
                None => break,
            }
        }
        assert_eq!(
            arena.game.winner(),
            Some(winner).filter(|&it| it == Side::Breaker),
            "{}",
            record(&arena.game)
        );
    }
    assert!(counts.iter().all(|&count| count > 20), "{counts:?}");
}

#[test]
fn the_end_is_noticed_at_once_and_undone() {
    let mut rng = Rng::with_seed(5);
    for board in LATTICES.into_iter().chain([
        "tri:infx3",
        "tri:5xinf",
        "honeycomb:infx2",
        "honeycomb:4xinf",
        "square:infx2",
    ]) {
        for _ in 0..8 {
            let bias = if Referee::of(board).attacker() == Side::Maker { (4, 1) } else { (1, 4) };
            let mut arena = Arena::new(board, bias, Side::Maker);
            while arena.to_move().is_some() {
                let mut near = arena.referee.nearby();
                near.sort_by_key(|&((x, y), _)| x.abs() + y.abs());
                arena.play(near[rng.usize(..near.len().min(25))]);
                arena.check_winner();
                if rng.u8(..4) == 0 {
                    let (side, made) = arena.game.undo().unwrap();
                    assert_eq!(arena.game.position().winner(), None);
                    arena.game.play_as(side, made).unwrap();
                }
            }
        }
    }
}

#[test]
fn far_edges_cost_nothing_and_have_one_name() {
    let start = position(LATTICES[1], (1, 1), Side::Breaker);
    let far = start.item("x-999999999y999999999 -- X-1000000000y1000000000").unwrap();
    assert_eq!(start.board().item_name(far).to_string(), "x-999999999y999999999--x-1000000000y1000000000");
    let mut game = Game::new(start);
    game.play(far).unwrap();
    for strategy in [Strategy::Auto, Strategy::Random] {
        assert!(Player::new().with_strategy(strategy).choose(&game, Side::Maker).is_ok());
    }
    for (name, cause) in [
        ("x0y0--x1y0", "neighbours"),
        ("x1y0--x3y0", "even"),
        ("x0y2000000000--x2y2000000000", "up to"),
        ("a1", "ends"),
    ] {
        assert!(game.position().item(name).unwrap_err().message().contains(cause), "{name}");
    }
}

fn with(position: Position, side: Side, names: &[&str]) -> Position {
    let items: Vec<Item> = names.iter().map(|name| position.item(name).unwrap()).collect();
    items.into_iter().fold(position, |position, item| position.with_claimed(side, item).unwrap())
}

#[test]
fn a_window_settles_a_close_game_and_review_finds_the_blunder() {
    let start = with(
        position(LATTICES[0], (1, 1), Side::Maker),
        Side::Breaker,
        &["x0y0--x-1y0", "x0y0--x0y-1", "x0y0--x0y1"],
    );
    let start = with(start, Side::Maker, &["x-1y0--x-1y1", "x0y-1--x1y-1"]);
    let mut game = Game::new(start.clone());
    game.play(start.item("x5y5--x5y6").unwrap()).unwrap();
    let saving = start.parse_move("x0y0--x1y0").unwrap();
    assert_eq!(Solver::new().review(&game).next().unwrap().unwrap(), Grade::Blunder(vec![saving]));

    // The only way out is a corridor of three edges, and she has two moves.
    let walls = [
        "x0y0--x-1y0",
        "x0y0--x0y1",
        "x0y0--x0y-1",
        "x1y0--x1y1",
        "x1y0--x1y-1",
        "x2y0--x2y1",
        "x2y0--x2y-1",
    ];
    let answer = Solver::new()
        .solve(&with(position(LATTICES[0], (2, 3), Side::Maker), Side::Breaker, &walls))
        .unwrap();
    assert_eq!((answer.winner(), answer.method()), (Some(Side::Breaker), Some(Method::Search)));
}
