//! Lehman's method against minimax, known tables and the checker.

#[path = "lehman/census.rs"]
mod census;
mod common;

use common::{Crossing, Minimax, certificate, numbered_board, random_position, with_rules};
use fastrand::Rng;
use shannon_game::{Board, Item, Method, Move, Outcome, Position, Rules, Side, Solver};

/// The winner, once the checker agrees.
fn certified_winner(position: &Position) -> Side {
    let answer = Solver::new().solve(position).unwrap();
    let verdict = position
        .verify(certificate(&answer).as_bytes())
        .unwrap_or_else(|fault| panic!("{fault}: {position:?}"));
    assert_eq!(Some(verdict.winner()), answer.winner());
    verdict.winner()
}

fn outcome(board: Board) -> Outcome {
    let position = Position::new(board, Rules::default()).unwrap();
    let outcome = Solver::new().solve(&position).unwrap().outcome().unwrap();
    for first in Side::BOTH {
        assert_eq!(
            certified_winner(&with_rules(&position, Rules::default().with_first(first))),
            outcome.winner(first)
        );
    }
    outcome
}

#[test]
fn winners_and_winning_moves_match_minimax() {
    let mut rng = Rng::with_seed(1);
    let mut seen = [0; 3];
    for _ in 0..3000 {
        let vertices = rng.usize(2..8);
        let edges = rng.usize(..=11.min(2 * vertices + 1));
        let position = random_position(&mut rng, vertices, edges, Rules::default());
        let (mut minimax, answer) = (Minimax::new(&position), Solver::new().solve(&position).unwrap());
        assert_eq!(certified_winner(&position), minimax.winner(), "{position:?}");
        let winning = minimax.winning_moves();
        assert_eq!(Solver::new().moves(&position).unwrap().winning(), winning, "{position:?}");
        assert!(
            answer.winning_move().map_or(winning.is_empty(), |item| winning.contains(&item)),
            "{position:?}"
        );
        seen[answer.outcome().unwrap() as usize] += usize::from(answer.method() == Some(Method::Lehman));
    }
    assert!(seen.iter().all(|&count| count > 100), "{seen:?}");
}

#[test]
fn biased_answers_match_minimax_where_the_method_applies() {
    let (mut rng, solver) = (Rng::with_seed(2), Solver::new().with_method(Method::Lehman));
    let mut applied = 0;
    for _ in 0..1500 {
        let rules = Rules::default().with_bias(rng.u32(1..4), rng.u32(1..4)).unwrap();
        let position = random_position(&mut rng, 5, 8, rules);
        let Ok(answer) = solver.solve(&position) else { continue };
        let mut minimax = Minimax::new(&position);
        assert_eq!(answer.winner(), Some(minimax.winner()), "{position:?}");
        assert_eq!(Some(certified_winner(&position)), answer.winner());
        let (moves, winning) = (solver.moves(&position).unwrap(), minimax.winning_moves());
        assert!(moves.winning().iter().all(|item| winning.contains(item)), "{position:?}");
        assert!(
            winning.iter().all(|item| moves.winning().contains(item) || moves.undecided().contains(item))
        );
        applied += usize::from(answer.method() == Some(Method::Lehman) && answer.outcome().is_none());
    }
    assert!(applied > 100);
}

/// A lattice with Breaker on a random share of its edges, near the density where two trees just fit.
fn thinned(rng: &mut Rng, name: &str, percent_cut: u32) -> Position {
    let position = Position::new(Board::named(name).unwrap(), Rules::default()).unwrap();
    let cut: Vec<Item> = position.free_items().filter(|_| rng.u32(..100) < percent_cut).collect();
    cut.into_iter().fold(position, |position, item| position.with_claimed(Side::Breaker, item).unwrap())
}

#[test]
fn every_certificate_of_a_larger_graph_verifies() {
    let mut rng = Rng::with_seed(3);
    let mut wins = [0; 2];
    for round in 0..150 {
        let position = match round % 3 {
            0 => thinned(&mut rng, "tri:40x45", 30 + round % 7),
            1 => random_position(&mut rng, 800, 1400 + 3 * round as usize, Rules::default()),
            _ => random_position(&mut rng, 30, 10 * round as usize, Rules::default()),
        };
        wins[certified_winner(&position) as usize] += 1;
    }
    assert!(wins.iter().all(|&count| count > 20), "{wins:?}");
}

#[test]
fn winning_moves_of_larger_graphs_match_one_solve_a_move() {
    let mut rng = Rng::with_seed(4);
    let solver = Solver::new();
    for _ in 0..6 {
        // Play at random toward a position that the starter wins, where the winning moves are a real choice.
        let mut position = thinned(&mut rng, "tri:14x14", 25);
        loop {
            let behind = match solver.solve(&position).unwrap().outcome().unwrap() {
                Outcome::First => break,
                Outcome::Maker => Side::Breaker,
                Outcome::Breaker => Side::Maker,
            };
            let item = rng.choice(position.free_items().collect::<Vec<_>>()).unwrap();
            position = position.with_claimed(behind, item).unwrap();
        }
        for side in Side::BOTH {
            let reply = with_rules(&position, Rules::default().with_first(side.opponent()));
            let wins = |&item: &Item| {
                solver.solve(&reply.clone().with_claimed(side, item).unwrap()).unwrap().winner() == Some(side)
            };
            let moves = solver.moves(&with_rules(&position, Rules::default().with_first(side))).unwrap();
            assert_eq!(
                moves.winning(),
                position.free_items().filter(wins).map(Move::Claim).collect::<Vec<_>>()
            );
        }
    }
}

#[test]
fn the_table_of_crossings_agrees() {
    let rows: Vec<_> =
        Crossing::all().filter(|row| Side::BOTH.iter().all(|&side| row.rules.bias(side) == 1)).collect();
    assert!(rows.len() > 50);
    for row in rows {
        assert_eq!(certified_winner(&row.position()), row.winner, "{} {:?}", row.board, row.rules);
    }
}

#[test]
fn every_opening_of_bridgit_wins() {
    for (size, first) in (1..12).flat_map(|size| Side::BOTH.map(|first| (size, first))) {
        let board = Board::named(&format!("bridgit:{size}")).unwrap();
        let position = Position::new(board, Rules::default().with_first(first)).unwrap();
        assert_eq!(
            Solver::new().moves(&position).unwrap().winning().len(),
            size * size + (size - 1) * (size - 1)
        );
    }
}

#[test]
fn a_honeycomb_is_its_triangular_lattice_with_the_sides_exchanged() {
    for (m, n) in (3..9).flat_map(|m| (1..6).map(move |n| (m, n))) {
        let [tri, honeycomb] =
            ["tri", "honeycomb"].map(|family| outcome(Board::named(&format!("{family}:{m}x{n}")).unwrap()));
        assert_eq!(tri.winner(Side::Maker), honeycomb.winner(Side::Breaker).opponent());
        assert_eq!(tri.winner(Side::Breaker), honeycomb.winner(Side::Maker).opponent());
    }
}

#[test]
fn four_disjoint_paths_are_not_enough() {
    let edges = [[0, 2], [0, 3], [0, 4], [0, 5], [1, 2], [1, 3], [1, 4], [1, 5]];
    assert_eq!(outcome(numbered_board(&edges)), Outcome::Breaker);
}

#[test]
fn a_million_edges_in_a_row_need_no_recursion() {
    let path =
        |length: usize| (1..=length).map(move |step| [if step == 1 { 0 } else { step }, step % length + 1]);
    assert_eq!(outcome(numbered_board(&path(1_000_000).collect::<Vec<_>>())), Outcome::Breaker);
    let doubled: Vec<_> = path(200_000).chain(path(200_000).skip(1)).collect();
    let position = Position::new(numbered_board(&doubled), Rules::default()).unwrap();
    assert_eq!(Solver::new().moves(&position).unwrap().winning().len(), 1);
    assert_eq!(certified_winner(&position), Side::Maker);
}
