//! The player and the review of moves.

use fastrand::Rng;
use shannon_game::{Board, Game, Grade, Level, Move, Player, Position, Rules, Side, Solver, Strategy};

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

#[test]
fn each_level_beats_the_one_below() {
    let player = |level, seed| hasty(400).with_level(level).with_seed(seed);
    let levels = [Level::Easy, Level::Medium, Level::Hard, Level::Perfect];
    for pair in levels.windows(2) {
        let mut wins = 0;
        // Each opening is played with both colours, as the empty board would hand the game to whoever starts.
        for (seed, stone) in (0..).zip(["a2", "a3", "a4", "a6", "a8", "c2", "d2", "e2"]) {
            let empty = hex(9, Side::Breaker);
            let start = empty.clone().with_claimed(Side::Maker, empty.item(stone).unwrap()).unwrap();
            for (order, stronger) in [([1, 0], Side::Breaker), ([0, 1], Side::Maker)] {
                let game = play_out(&start, order.map(|index| player(pair[index], seed)));
                wins += usize::from(game.winner() == Some(stronger));
            }
        }
        assert!(wins > 10, "{pair:?}: {wins} of 16");
    }
    let random = Player::new().with_strategy(Strategy::Random);
    assert_eq!(
        play_out(&hex(9, Side::Maker), [random, player(Level::Easy, 0)]).winner(),
        Some(Side::Breaker)
    );
}

#[test]
fn the_opening_is_even_and_a_better_stone_is_swapped() {
    let start = Position::new(Board::named("hex:11").unwrap(), Rules::default().with_swap(true)).unwrap();
    let after = |made: Move| {
        let mut game = Game::new(start.clone());
        game.play(made).unwrap();
        game
    };
    let opening = hasty(1000).choose(&Game::new(start.clone()), Side::Maker).unwrap();
    let win_rate = hasty(200).outlook(&after(opening), Side::Breaker).unwrap().win_rate;
    assert!((0.35..0.65).contains(&win_rate), "{opening:?}: {win_rate}");
    for (stone, is_swapped) in [("f6", true), ("d8", true), ("a1", false), ("e1", false)] {
        let reply = hasty(100).choose(&after(start.item(stone).unwrap().into()), Side::Breaker).unwrap();
        assert_eq!(reply == Move::SwapPieces, is_swapped, "{stone}");
    }
}
