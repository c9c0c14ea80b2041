//! Exact search, through the public interface.

#[path = "../common/mod.rs"]
mod common;
mod limits;
mod minors;
mod play;
mod proofs;
mod thresholds;
mod vertices;

use common::{Crossing, Minimax, SIDES, certificate, numbered_board, random_position};
use fastrand::Rng;
use serde::Deserialize;
use shannon_game::{Board, Game, Method, Move, Position, Rules, Side, Solver};

fn search() -> Solver {
    Solver::new().with_method(Method::Search)
}

fn rules(p: u32, q: u32, first: Side) -> Rules {
    Rules::default().with_bias(p, q).unwrap().with_first(first)
}

fn lattice(name: &str, p: u32, q: u32, first: Side) -> Position {
    Position::new(Board::named(name).unwrap(), rules(p, q, first)).unwrap()
}

/// The winner that `solver` finds, once the checker agrees.
fn proved_by(solver: Solver, position: &Position) -> Side {
    let answer = solver.with_certificate(true).solve(position).unwrap();
    let verdict = position.verify(certificate(&answer).as_bytes()).unwrap();
    assert_eq!((Some(verdict.winner()), verdict.assumptions()), (answer.winner(), &[][..]));
    verdict.winner()
}

/// A small game under a random bias, perhaps in the middle of a turn.
fn random_game(rng: &mut Rng, edges: usize) -> Game {
    loop {
        let (rules, vertices) = (rules(rng.u32(1..=3), rng.u32(1..=3), Side::Maker), rng.usize(4..9));
        let mut game = Game::new(random_position(rng, vertices, edges, rules));
        for _ in 0..rng.usize(..3) {
            if game.winner().is_none() {
                game.play(rng.choice(game.position().free_items().collect::<Vec<_>>()).unwrap()).unwrap();
            }
        }
        if game.winner().is_none() {
            return game;
        }
    }
}

#[test]
fn winners_and_winning_moves_match_minimax() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..400 {
        let game = random_game(&mut rng, 12);
        let (position, mut minimax) = (game.position(), Minimax::new(game.position()));
        let winning = minimax.winning_moves();
        for solver in [search(), Solver::new()] {
            let (answer, moves) = (solver.solve(position).unwrap(), solver.moves(position).unwrap());
            assert_eq!(answer.winner(), Some(minimax.winner()), "{position:?}");
            assert_eq!(
                answer.winning_move().map(|item| winning.contains(&item)),
                winning.first().map(|_| true)
            );
            assert_eq!((moves.winning(), moves.undecided()), (&winning[..], &[][..]), "{position:?}");
        }
    }
}

#[test]
fn small_multigraphs_match_brute_force() {
    #[derive(Deserialize)]
    struct Row {
        edges: Vec<[usize; 2]>,
        p: u32,
        q: u32,
        first: String,
        winner: String,
    }
    for line in include_str!("../samples/biased-graphs.jsonl").lines() {
        let row: Row = serde_json::from_str(line).unwrap();
        let rules = rules(row.p, row.q, row.first.parse().unwrap());
        let position = Position::new(numbered_board(&row.edges), rules).unwrap();
        assert_eq!(proved_by(search(), &position).as_str(), row.winner, "{line}");
    }
}

#[test]
fn quick_lattices_match_the_table() {
    // A large (1,1) row has a single node because Lehman's method settled it, not because it is easy to search.
    let is_unbiased = |row: &Crossing| SIDES.iter().all(|&side| row.rules.bias(side) == 1);
    let is_quick = |row: &Crossing| row.nodes < 300 && !(row.nodes == 1 && is_unbiased(row));
    let rows: Vec<_> = Crossing::all().filter(is_quick).collect();
    assert!(rows.len() > 500);
    for row in rows {
        assert_eq!(proved_by(search(), &row.position()), row.winner, "{} {:?}", row.board, row.rules);
    }
}

#[test]
fn the_planar_dual_is_the_same_game_with_the_sides_exchanged() {
    for (m, n) in [(3, 3), (4, 2), (4, 3), (4, 4), (5, 3), (6, 2)] {
        let squares = [format!("square:{m}x{n}"), format!("square:{}x{}", n + 1, m - 1)];
        for [board, dual] in [[format!("tri:{m}x{n}"), format!("honeycomb:{m}x{n}")], squares] {
            for (p, q) in (1..=3).flat_map(|p| (1..=3).map(move |q| (p, q))) {
                for first in SIDES {
                    let winner = |position| search().solve(&position).unwrap().winner().unwrap();
                    let exchanged = winner(lattice(&dual, q, p, first.opponent())).opponent();
                    assert_eq!(winner(lattice(&board, p, q, first)), exchanged, "{board} {p},{q} {first}");
                }
            }
        }
    }
}

/// Paths between the terminals, side by side. Each number is a bundle of so many parallel edges.
fn bundles(paths: &[&[usize]]) -> Board {
    let (mut edges, mut unused) = (Vec::new(), 2);
    for path in paths {
        let stops: Vec<usize> = [0].into_iter().chain(unused..unused + path.len() - 1).chain([1]).collect();
        unused += path.len();
        for (ends, &count) in stops.windows(2).zip(*path) {
            edges.extend(vec![[ends[0], ends[1]]; count]);
        }
    }
    numbered_board(&edges)
}

#[test]
fn habits_of_the_unbiased_game_are_not_applied() {
    use Side::{Breaker, Maker};
    let check = |paths: &[&[usize]], (p, q), first, winner| {
        let position = Position::new(bundles(paths), rules(p, q, first)).unwrap();
        assert_eq!(Minimax::new(&position).winner(), winner, "{paths:?}");
        assert_eq!([search(), Solver::new()].map(|solver| proved_by(solver, &position)), [winner; 2]);
    };
    // A parallel pair is not Maker's, nor a series pair Breaker's.
    check(&[&[2]], (2, 2), Breaker, Breaker);
    check(&[&[1, 1]], (2, 2), Maker, Maker);
    // Parts in series cannot be solved apart, so a bundle of q + 1 edges is not Maker's, even if p = q.
    check(&[&[3]], (1, 2), Breaker, Maker);
    check(&[&[3, 3]], (1, 2), Breaker, Breaker);
    check(&[&[1, 1], &[2, 2]], (2, 2), Breaker, Maker);
    check(&[&[1, 1], &[2, 2, 3]], (2, 2), Breaker, Breaker);
    // Nor can parallel parts, so a chain of p + 1 edges is not Breaker's.
    check(&[&[1, 1, 1]], (2, 1), Maker, Breaker);
    check(&[&[1, 1, 1], &[1, 1, 1]], (2, 1), Maker, Maker);
    // The winner of (1,1) need not win (k,k).
    check(&[&[2, 2, 2]], (1, 1), Maker, Maker);
    check(&[&[2, 2, 2]], (2, 2), Maker, Breaker);
    check(&[&[2, 2, 2]], (3, 3), Maker, Maker);
    assert_eq!([1, 2].map(|k| proved_by(search(), &lattice("square:5x3", k, k, Maker))), [Breaker, Maker]);
    // Disjoint threats win only if there are more of them than the defender has moves.
    check(&[&[1, 1], &[1, 1]], (2, 2), Breaker, Breaker);
    check(&[&[1, 1], &[1, 1], &[1, 1]], (2, 2), Breaker, Maker);
}

#[test]
fn several_threads_prove_the_same_winner() {
    let rows: Vec<_> = Crossing::all().filter(|row| (5000..9000).contains(&row.nodes)).take(8).collect();
    assert_eq!(rows.len(), 8);
    for (row, threads) in rows.iter().zip([2, 3, 8].into_iter().cycle()) {
        assert_eq!(proved_by(search().with_threads(threads), &row.position()), row.winner, "{}", row.board);
    }
}

#[test]
fn a_response_game_is_not_taken_for_an_ordinary_one() {
    // With whole turns Breaker would answer with both of the edges that are left.
    let board = bundles(&[&[2, 2, 2]]);
    let ordinary = Position::new(board.clone(), rules(2, 2, Side::Maker)).unwrap();
    let response = Position::new(board, rules(2, 2, Side::Maker).with_response(1).unwrap()).unwrap();
    assert_eq!(proved_by(search(), &response), Side::Maker);
    let turn = Solver::new().solve(&response).unwrap().turn().unwrap().to_vec();
    assert!(matches!(turn[..], [Move::Claim(_), Move::Pass]), "{turn:?}");

    let proof = certificate(&search().with_certificate(true).solve(&ordinary).unwrap());
    assert_eq!(ordinary.verify(proof.as_bytes()).unwrap().winner(), Side::Breaker);
    assert!(response.verify(proof.as_bytes()).unwrap_err().message().contains("can parry"));
}
