//! A search keeps to its limits, and says "undecided" rather than guess.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;

use shannon_game::{Method, Position, Side, Solver};

use super::common::numbered_board;
use super::{bundles, lattice, proved_by, rules, search};

#[test]
fn a_stopped_search_is_undecided() {
    let position = lattice("tri:9x6", 2, 3, Side::Maker);
    for threads in [1, 3] {
        let (caller, latest) = (thread::current().id(), Arc::new(AtomicU64::new(0)));
        let seen = latest.clone();
        let solver = Solver::new().with_threads(threads).with_stop(move |progress| {
            assert_eq!(thread::current().id(), caller);
            seen.store(progress.positions(), Relaxed);
            progress.positions() > 5000
        });
        let answer = solver.solve(&position).unwrap();
        assert_eq!(
            (answer.winner(), answer.winning_move(), answer.method()),
            (None, None, Some(Method::Search))
        );
        assert!(answer.reason().contains("stopped") && answer.write_certificate(Vec::new()).is_err());
        assert!(latest.load(Relaxed) > 5000 && (threads > 1 || latest.load(Relaxed) < 5100));
        assert_eq!(solver.moves(&position).unwrap().undecided().len(), position.board().edge_count());
    }
}

#[test]
fn moves_that_a_stopped_search_has_settled_are_right() {
    let position = lattice("square:5x4", 2, 2, Side::Maker);
    let all = search().moves(&position).unwrap();
    let mut partial_answers = 0;
    for positions in (8..20).map(|power| 1 << power) {
        let moves =
            search().with_stop(move |progress| progress.positions() > positions).moves(&position).unwrap();
        let settled = position
            .free_items()
            .map(shannon_game::Move::Claim)
            .filter(|item| !moves.undecided().contains(item));
        assert!(
            settled.into_iter().all(|item| moves.winning().contains(&item) == all.winning().contains(&item))
        );
        partial_answers += usize::from(!moves.winning().is_empty() && !moves.undecided().is_empty());
    }
    assert!(partial_answers > 0);
}

#[test]
fn a_small_table_still_decides_but_a_proof_that_does_not_fit_is_undecided() {
    const LIMIT: usize = 1 << 20;
    let position = lattice("tri:5x4", 2, 3, Side::Breaker);
    let solver = search().with_memory_limit(LIMIT).with_stop(|progress| {
        assert!(progress.bytes() <= LIMIT);
        false
    });
    assert_eq!(solver.solve(&position).unwrap().winner(), Some(Side::Maker));
    for solver in [solver.with_certificate(true).with_memory_limit(LIMIT / 2), search().with_memory_limit(0)]
    {
        let answer = solver.solve(&position).unwrap();
        assert_eq!((answer.winner(), answer.reason().contains("memory limit")), (None, true));
    }
}

#[test]
fn up_to_512_live_edges_are_searched() {
    let position =
        |paths: &[&[usize]], p, q| Position::new(bundles(paths), rules(p, q, Side::Breaker)).unwrap();
    for length in [63, 64, 65, 127, 128, 129, 512] {
        assert_eq!(proved_by(search(), &position(&[&vec![1; length]], 2, 2)), Side::Breaker);
        assert_eq!(proved_by(search(), &position(&[&[length]], 2, 2)), Side::Maker);
    }
    assert_eq!(proved_by(search(), &position(&[&[1, 1][..]; 256], 2, 2)), Side::Maker);
    assert_eq!(proved_by(search(), &position(&[&[2; 256]], 2, 2)), Side::Breaker);
    assert_eq!(proved_by(search(), &lattice("bridgit:16", 9, 1, Side::Breaker)), Side::Maker);

    assert_eq!(proved_by(search(), &position(&[&[513]], 2, 2)), Side::Maker);

    let answer = search().solve(&position(&[&[600; 600]], 2, 2)).unwrap();
    assert_eq!((answer.winner(), answer.reason().contains("one search takes 512")), (None, true));
}

#[test]
fn dead_edges_do_not_count() {
    let ring = (3..20_000).map(|vertex| [vertex - 1, vertex]).chain([[19_999, 2]]);
    let edges: Vec<_> = [[0, 2], [0, 2], [0, 2], [2, 1], [2, 1], [2, 1]].into_iter().chain(ring).collect();
    let position = Position::new(numbered_board(&edges), rules(2, 2, Side::Breaker)).unwrap();
    assert_eq!(proved_by(search(), &position), Side::Maker);
    let position = Position::new(numbered_board(&edges), rules(2, 2, Side::Maker)).unwrap();
    assert_eq!(search().moves(&position).unwrap().winning().len(), edges.len());
}

#[test]
fn the_longest_games_and_turns_fit_the_stack() {
    let stopped = search().with_stop(|progress| progress.positions() > 300);
    for (p, q) in [(1, 1), (2, 2), (7, 7), (u32::MAX, 3), (3, u32::MAX)] {
        let answer = stopped.solve(&lattice("bridgit:16", p, q, Side::Maker)).unwrap();
        let winner = if q > p { Side::Breaker } else { Side::Maker };
        assert!(answer.winner() == Some(winner) || (answer.winner().is_none() && p == q));
    }
}
