//! Quick wins, long defences and varied play.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use fastrand::Rng;
use shannon_game::{Game, Move, Player, Rules, Side, Solver};

use super::{Lengths, legal_moves, named, play_at_random, played, random_game};

/// Plays games in which some moves are the player's and some are random. `check` gets each choice of the player.
fn for_each_choice(mut player: Player, seed: u64, mut check: impl FnMut(&mut Lengths, &mut Game, Move)) {
    let mut rng = Rng::with_seed(seed);
    for _ in 0..250 {
        let (mut game, mut lengths) = (random_game(&mut rng), Lengths::default());
        while game.winner().is_none() {
            let made = player.choose(&game, game.position().to_move()).unwrap();
            if player.is_proved() {
                check(&mut lengths, &mut game, made);
            }
            if rng.bool() { game.play(made).unwrap() } else { play_at_random(&mut rng, &mut game) }
        }
    }
}

#[test]
fn within_two_turns_the_player_wins_soonest_and_loses_latest() {
    for_each_choice(Player::new(), 1, |lengths, game, made| {
        let ((winner, turns), after) = (lengths.value(game), lengths.after(game, made));
        assert_eq!((winner, turns.min(3)), (after.0, after.1.min(3)), "{made:?} in {:?}", game.position());
    });
}

#[test]
fn a_varied_player_keeps_every_win() {
    for_each_choice(Player::new().with_variety(true), 2, |lengths, game, made| {
        assert_eq!(lengths.value(game).0, lengths.after(game, made).0, "{made:?} in {:?}", game.position());
    });
}

#[test]
fn a_varied_player_makes_each_winning_move_in_time() {
    for (name, p) in [("bridgit:3", 1), ("hex:3", 1), ("bridgit:3", 2)] {
        let game = Game::new(named(name, Rules::default().with_bias(p, p).unwrap()));
        let mut player = Player::new().with_variety(true);
        let chosen: HashSet<_> = (0..200).map(|_| player.choose(&game, Side::Maker).unwrap()).collect();
        let winning = Solver::new().moves(game.position()).unwrap().winning().iter().copied().collect();
        assert_eq!(chosen, winning, "{name}");
    }
}

#[test]
fn a_varied_player_wins_on_a_large_board_and_repeats_with_its_seed() {
    let moves = |seed| {
        let (mut game, mut rng) = (Game::new(named("bridgit:9", Rules::default())), Rng::with_seed(1));
        let mut player = Player::new().with_variety(true).with_seed(seed);
        while game.winner().is_none() {
            let made = match game.position().to_move() {
                Side::Maker => player.choose(&game, Side::Maker).unwrap(),
                Side::Breaker => rng.choice(legal_moves(game.position())).unwrap(),
            };
            game.play(made).unwrap();
        }
        assert_eq!(game.winner(), Some(Side::Maker));
        game.moves().collect::<Vec<_>>()
    };
    assert!(moves(1) == moves(1) && moves(1) != moves(2));
}

#[test]
fn the_short_limit_ends_a_list_of_moves_in_the_vertex_game() {
    let asked = Arc::new(AtomicU64::new(0));
    let seen = asked.clone();
    let solver = Solver::new().with_short_node_limit().with_stop(move |progress| {
        seen.fetch_max(progress.positions(), Relaxed);
        false
    });
    let moves = solver.moves(played(named("hex:11", Rules::default()), "a1").position()).unwrap();
    let positions = asked.load(Relaxed);
    assert!(!moves.undecided().is_empty() && positions < 5000, "{positions}");
}

#[test]
fn a_node_limit_stops_each_kind_of_search_at_the_same_place_each_time() {
    for position in [
        named("hex:9", Rules::default().with_first(Side::Breaker)),
        named("square:7x6", Rules::default().with_bias(2, 2).unwrap()),
    ] {
        let solver = Solver::new().with_method(shannon_game::Method::Search).with_node_limit(500);
        let [first, second] = [0, 1].map(|_| solver.solve(&position).unwrap());
        assert_eq!((first.winner(), first.positions()), (None, second.positions()));
        assert!((500..5000).contains(&first.positions()), "{}", first.positions());
    }
}
