//! The bias at which a game tips.

use fastrand::Rng;
use shannon_game::{Method, Side, Solver};

use super::common::{Minimax, with_rules};
use super::{lattice, random_game, rules};

#[test]
fn thresholds_match_minimax() {
    let mut rng = Rng::with_seed(1);
    for round in 0..150 {
        let game = random_game(&mut rng, 11);
        let (position, is_whole) = (game.position(), round % 3 > 0);
        let solver = if is_whole { Solver::new() } else { Solver::new().with_method(Method::Theorem) };
        let rows = solver.thresholds(position, 1..=3).unwrap();
        assert!(rows.iter().map(|row| row.p).eq(1..=3));
        for (row, q) in rows.iter().flat_map(|row| [1, 2, 3, 4, 5, 6, 20].map(|q| (row, q))) {
            let winner = Minimax::new(&with_rules(position, rules(row.p, q, position.to_move()))).winner();
            let claimed = [
                row.maker_up_to.is_none_or(|most| q <= most),
                row.breaker_from.is_some_and(|least| q >= least),
            ];
            assert!(
                !claimed[winner.opponent() as usize] && (claimed[winner as usize] || !is_whole),
                "{row:?} {position:?}"
            );
        }
    }
}

#[test]
fn the_theorems_bound_a_threshold_that_no_search_reaches() {
    let rows = Solver::new()
        .with_stop(|_| true)
        .thresholds(&lattice("tri:700x600", 1, 1, Side::Maker), 3..=4)
        .unwrap();
    assert_eq!(rows.iter().map(|row| row.undecided()).collect::<Vec<_>>(), [Some(4..=11), Some(5..=15)]);
}
