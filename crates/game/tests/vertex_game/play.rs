//! The player and the review of moves.

use fastrand::Rng;
use shannon_game::{Game, Grade, Player, Position, Rules, Side, Solver, Strategy};

use crate::common::SIDES;
use crate::{hex, random_vertex_game};

fn hasty(positions: u64) -> Player {
    Player::new().with_solver(Solver::new().with_stop(move |progress| progress.positions() > positions))
}

/// The first player has the side that is to move.
fn play_out(start: &Position, mut players: [Player; 2]) -> Game {
    let mut game = Game::new(start.clone());
    while game.winner().is_none() {
        let side = game.position().to_move();
        game.play(players[usize::from(side != start.to_move())].choose(&game, side).unwrap()).unwrap();
    }
    game
}

#[test]
fn the_player_never_lets_a_win_go() {
    let mut rng = Rng::with_seed(1);
    for seed in 0..150 {
        let start = match seed % 10 {
            0 => hex(5, SIDES[rng.usize(..2)]),
            _ => random_vertex_game(&mut rng, 20, Rules::default()),
        };
        let game = play_out(&start, [Player::new(), Player::new().with_seed(seed).with_slip_rate(0.3)]);
        let grades: Vec<Grade> = Solver::new().review(&game).map(Result::unwrap).collect();
        let own: Vec<&Grade> = grades.iter().step_by(2).collect();
        assert!(own.iter().all(|grade| matches!(grade, Grade::Keeps | Grade::Lost)), "{grades:?}");
        assert_eq!(own.contains(&&Grade::Keeps), !own.is_empty() && game.winner() == Some(start.to_move()));
    }
}

#[test]
fn a_review_finds_the_blunder() {
    let mut game = Game::new(hex(4, Side::Maker));
    game.play(game.position().item("a1").unwrap()).unwrap();
    let diagonal = ["d1", "c2", "b3", "a4"].map(|name| game.start().item(name).unwrap());
    assert_eq!(
        Solver::new().review(&game).next().unwrap().unwrap(),
        Grade::Blunder(diagonal.map(Into::into).into())
    );
}

#[test]
fn with_hardly_any_search_it_beats_random_moves_on_large_boards() {
    for (size, first) in
        [(9, Side::Maker), (11, Side::Breaker), (19, Side::Maker), (24, Side::Maker), (24, Side::Breaker)]
    {
        let game = play_out(&hex(size, first), [Player::new().with_strategy(Strategy::Random), hasty(0)]);
        assert_eq!(game.winner(), Some(first.opponent()), "hex:{size}");
    }
}
