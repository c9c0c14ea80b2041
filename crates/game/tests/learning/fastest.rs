//! The shortest forced win, and the items that a win needs.

use fastrand::Rng;
use shannon_game::{ErrorKind, Game, Overlay, Picture, Rules, Side, Solver};

use super::{Lengths, named, played, random_game};

/// Checks the length, and that each move of the answer's turn keeps to it.
fn check(game: &mut Game, solver: &Solver) -> Option<u32> {
    let (answer, mut lengths) = (solver.fastest(game.position()).unwrap(), Lengths::default());
    let value = (answer.winner()?, answer.turns().unwrap());
    assert_eq!(value, lengths.value(game), "{:?}", game.position());
    assert_eq!(answer.turn().is_some(), value.0 == game.position().to_move());
    for &made in answer.turn().unwrap_or_default() {
        assert_eq!(lengths.after(game, made), value, "{:?}", game.position());
        game.play(made).unwrap();
    }
    Some(value.1)
}

#[test]
fn lengths_and_moves_match_minimax() {
    let mut rng = Rng::with_seed(1);
    let lengths: Vec<_> =
        (0..600).filter_map(|_| check(&mut random_game(&mut rng), &Solver::new())).collect();
    assert!(lengths.len() > 550 && lengths.iter().filter(|&&turns| turns >= 3).count() > 30, "{lengths:?}");
}

#[test]
fn a_table_that_is_often_emptied_changes_no_length() {
    let solver = Solver::new().with_memory_limit(2000);
    assert_eq!(check(&mut Game::new(named("square:4x2", Rules::default())), &solver), Some(3));
}

#[test]
fn the_swap_is_a_turn_of_the_side_that_makes_it() {
    for (board, moves) in [
        ("hex:2", ""),
        ("hex:2", "a1"),
        ("hex:2", "b1"),
        ("hex:3", ""),
        ("hex:3", "b2"),
        ("hex:3", "a1"),
        ("hex:3", "b2 swap"),
    ] {
        check(&mut played(named(board, Rules::default().with_swap(true)), moves), &Solver::new()).unwrap();
    }
}

#[test]
fn past_its_limit_the_length_is_undecided_and_the_winner_stands() {
    let answer = Solver::new().with_node_limit(2000).fastest(&named("bridgit:8", Rules::default())).unwrap();
    assert_eq!((answer.winner(), answer.turns()), (Some(Side::Maker), None));
    assert!(answer.least_turns() >= 8 && answer.winning_move().is_some());
}

#[test]
fn a_finished_game_takes_no_turns_and_an_infinite_board_is_refused() {
    let game = played(named("hex:1", Rules::default()), "a1");
    assert_eq!(Solver::new().fastest(game.position()).unwrap().turns(), Some(0));
    let error = Solver::new().fastest(&named("percolation:square", Rules::default())).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Inapplicable);
}

#[test]
fn the_winner_still_wins_if_the_loser_gets_all_but_the_carrier() {
    let (mut rng, mut spared) = (Rng::with_seed(2), 0);
    for _ in 0..300 {
        let mut game = random_game(&mut rng);
        let (winner, position) = (Lengths::default().value(&mut game).0, game.position());
        let picture = Picture::of_game(&game).with_overlay(Overlay::Carrier);
        picture.svg().unwrap();
        if picture.carrier().is_none() {
            assert!(
                position.board().sites().len() > 2 && position.rules().biases().0 != [1, 1],
                "{position:?}"
            );
            continue;
        }
        let others: Vec<_> =
            position.free_items().filter(|item| !picture.carrier().unwrap().contains(item)).collect();
        spared += others.len();
        let rest = others
            .into_iter()
            .fold(position.clone(), |rest, item| rest.with_claimed(winner.opponent(), item).unwrap());
        assert_eq!(Lengths::default().value(&mut Game::new(rest)).0, winner, "{position:?}");
    }
    assert!(spared > 1000, "{spared}");
}
