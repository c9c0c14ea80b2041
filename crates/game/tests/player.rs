//! The players against every line of play on small boards, and against seeded opponents on large ones.

mod common;

use std::collections::HashSet;

use common::{Minimax, connects, numbered_board, random_position};
use fastrand::Rng;
use shannon_game::{Board, Game, Grade, Item, Move, Player, Position, Rules, Side, Solver, Strategy};

fn named(name: &str, first: Side) -> Position {
    Position::new(Board::named(name).unwrap(), Rules::default().with_first(first)).unwrap()
}

fn winner(position: &Position) -> Side {
    Solver::new().solve(position).unwrap().winner().unwrap()
}

/// The winner of a game, by the plain test of connectivity.
fn referee(position: &Position) -> Option<Side> {
    let maker_has_won = connects(position.board(), |item| position.owner(item) == Some(Side::Maker));
    let breaker_has_won = !connects(position.board(), |item| position.owner(item) != Some(Side::Breaker));
    maker_has_won.then_some(Side::Maker).or(breaker_has_won.then_some(Side::Breaker))
}

/// Plays `hero` against every sequence of the opponent's moves.
fn wins_every_line(game: &mut Game, mut player: Player, hero: Side, seen: &mut HashSet<Vec<Option<Side>>>) {
    let position = game.position().clone();
    assert_eq!(game.winner(), referee(&position));
    if let Some(winner) = game.winner() {
        return assert_eq!(winner, hero, "{game:?}");
    }
    let items = match position.to_move() == hero {
        true => vec![player.choose(game, hero).unwrap()],
        false if seen.insert(position.board().items().map(|item| position.owner(item)).collect()) => {
            position.free_items().map(Move::Claim).collect()
        }
        false => Vec::new(),
    };
    for item in items {
        game.play(item).unwrap();
        wins_every_line(game, player.clone(), hero, seen);
        game.undo();
    }
}

/// Every multigraph on four vertices with at most `most` edges, loops aside.
fn small_multigraphs(most: usize) -> Vec<Vec<[usize; 2]>> {
    let pairs = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]];
    pairs.into_iter().fold(vec![Vec::new()], |graphs, pair| {
        let extend = |graph: Vec<[usize; 2]>| {
            (0..=most - graph.len()).map(move |copies| [graph.clone(), vec![pair; copies]].concat())
        };
        graphs.into_iter().flat_map(extend).collect()
    })
}

#[test]
fn the_winner_wins_every_line_on_small_multigraphs_and_bridgit() {
    let mut rng = Rng::with_seed(1);
    let boards =
        small_multigraphs(7).into_iter().map(|edges| numbered_board(&edges)).chain(Board::named("bridgit:3"));
    let fresh = boards.flat_map(|board| {
        Side::BOTH.map(|first| Position::new(board.clone(), Rules::default().with_first(first)).unwrap())
    });
    for position in fresh.chain((0..300).map(|_| random_position(&mut rng, 6, 11, Rules::default()))) {
        let hero = winner(&position);
        wins_every_line(&mut Game::new(position), Player::new(), hero, &mut HashSet::new());
    }
}

#[test]
fn the_pairing_wins_every_line_on_bridgit_3() {
    for (name, first) in ["bridgit:1", "bridgit:2", "bridgit:3"]
        .into_iter()
        .flat_map(|name| Side::BOTH.map(|first| (name, first)))
    {
        let player = Player::new().with_strategy(Strategy::Pairing);
        wins_every_line(&mut Game::new(named(name, first)), player, first, &mut HashSet::new());
    }
}

#[test]
fn the_pairing_refuses_other_boards() {
    let error = Player::new()
        .with_strategy(Strategy::Pairing)
        .choose(&Game::new(named("square:4x4", Side::Maker)), Side::Maker);
    assert!(error.unwrap_err().message().contains("bridgit:N"));
}

#[test]
fn a_win_in_one_is_taken_and_a_lost_game_is_played_on() {
    let mut rng = Rng::with_seed(2);
    let mut chances = 0;
    for _ in 0..2000 {
        let game = Game::new(random_position(&mut rng, 7, 12, Rules::default()));
        let (position, side) = (game.position(), game.position().to_move());
        let Ok(Move::Claim(item)) = Player::new().choose(&game, side) else {
            assert!(referee(position).is_some());
            continue;
        };
        let ends_it = |item| referee(&position.clone().with_claimed(side, item).unwrap()) == Some(side);
        assert_eq!(ends_it(item), position.free_items().any(ends_it), "{position:?}");
        chances += usize::from(ends_it(item));
    }
    assert!(chances > 200);
}

#[test]
fn a_careless_opponent_is_beaten_in_few_more_moves_than_the_least_possible() {
    for (name, least) in [("bridgit:5", 5), ("bridgit:8", 8), ("bridgit:12", 12)] {
        for hero in Side::BOTH {
            let (mut game, mut player) = (Game::new(named(name, hero)), Player::new());
            while game.winner().is_none() {
                let side = game.position().to_move();
                let item = if side == hero {
                    player.choose(&game, side).ok()
                } else {
                    game.position().free_items().next().map(Move::Claim)
                };
                game.play(item.unwrap()).unwrap();
            }
            let moves = game.moves().filter(|&(side, _)| side == hero).count();
            assert!(game.winner() == Some(hero) && moves <= least + 2, "{name}: {hero} took {moves} moves");
        }
    }
}

/// A random game with undos, reloads and moves made for the hero, who must never let a win slip.
fn play_with_interruptions(rng: &mut Rng, start: Position, hero: Side, strategy: Strategy, rarity: usize) {
    let mut game = Game::new(start);
    let mut player = Player::new().with_strategy(strategy);
    let mut random = Player::new().with_strategy(Strategy::Random).with_seed(rng.u64(..));
    let mut is_winning = winner(game.position()) == hero;
    while game.winner().is_none() {
        let side = game.position().to_move();
        match rng.usize(..rarity) {
            0 => (0..rng.usize(1..5)).for_each(|_| _ = game.undo()),
            1 => game.play(random.choose(&game, side).unwrap()).unwrap(),
            2 => {
                let mut reloaded = Game::new(game.start().clone());
                game.moves().for_each(|(side, item)| reloaded.play_as(side, item).unwrap());
                game = reloaded;
            }
            3 => game.play_as(side.opponent(), random.choose(&game, side).unwrap()).unwrap(),
            4..8 => {
                assert!(!is_winning || winner(game.position()) == hero);
                assert_eq!(referee(game.position()), None);
            }
            _ => {
                let item = if side == hero { &mut player } else { &mut random }.choose(&game, side).unwrap();
                game.play(item).unwrap();
                continue;
            }
        }
        is_winning = winner(game.position()) == hero;
    }
    assert_eq!(game.winner(), referee(game.position()));
    assert!(!is_winning || game.winner() == Some(hero));
}

#[test]
fn interruptions_never_cost_a_win() {
    let mut rng = Rng::with_seed(3);
    for hero in Side::BOTH {
        for _ in 0..30 {
            let position = random_position(&mut rng, 40, 90, Rules::default());
            play_with_interruptions(&mut rng, position, hero, Strategy::Auto, 20);
            play_with_interruptions(&mut rng, named("bridgit:7", hero), hero, Strategy::Pairing, 30);
        }
        for strategy in [Strategy::Auto, Strategy::Pairing] {
            play_with_interruptions(&mut rng, named("bridgit:55", hero), hero, strategy, 400);
        }
        let position = random_position(&mut rng, 3000, 6500, Rules::default());
        play_with_interruptions(&mut rng, position, hero, Strategy::Auto, 400);
    }
}

#[test]
fn the_second_player_wins_once_the_first_has_erred() {
    for (name, hero) in
        ["bridgit:6", "bridgit:52"].into_iter().flat_map(|name| Side::BOTH.map(|hero| (name, hero)))
    {
        let (mut game, mut player) = (Game::new(named(name, hero.opponent())), Player::new());
        let mut erring = Player::new().with_slip_rate(0.5);
        while game.winner().is_none() {
            let side = game.position().to_move();
            game.play(if side == hero { &mut player } else { &mut erring }.choose(&game, side).unwrap())
                .unwrap();
        }
        assert_eq!(game.winner(), Some(hero), "{name}");
    }
}

#[test]
fn reviews_match_minimax() {
    let mut rng = Rng::with_seed(4);
    let mut blunders = 0;
    for _ in 0..300 {
        let mut game = Game::new(random_position(&mut rng, 6, 10, Rules::default()));
        let mut expected = Vec::new();
        while game.winner().is_none() {
            let side = if rng.usize(..8) == 0 {
                game.position().to_move().opponent()
            } else {
                game.position().to_move()
            };
            let position = common::with_rules(game.position(), Rules::default().with_first(side));
            let item: Item = rng.choice(position.free_items().collect::<Vec<_>>()).unwrap();
            expected.push(match Minimax::new(&position).winning_moves() {
                winning if winning.contains(&item.into()) => Grade::Keeps,
                winning if winning.is_empty() => Grade::Lost,
                winning => Grade::Blunder(winning),
            });
            game.play_as(side, item).unwrap();
        }
        assert_eq!(Solver::new().review(&game).collect::<Result<Vec<_>, _>>().unwrap(), expected);
        blunders += expected.iter().filter(|grade| matches!(grade, Grade::Blunder(_))).count();
    }
    assert!(blunders > 100);
}

#[test]
fn the_mirror_pairing_wins_every_line_moving_second() {
    for (name, hero) in [("hex:4x3", Side::Maker), ("hex:3x4", Side::Breaker), ("hex:5x2", Side::Maker)] {
        for strategy in [Strategy::Auto, Strategy::Pairing] {
            let (mut game, player) =
                (Game::new(named(name, hero.opponent())), Player::new().with_strategy(strategy));
            wins_every_line(&mut game, player, hero, &mut HashSet::new());
        }
    }
}

#[test]
fn the_mirror_pairing_wins_a_board_that_no_search_takes() {
    for (name, hero) in [("hex:26x25", Side::Maker), ("hex:24x26", Side::Breaker)] {
        let mut game = Game::new(named(name, hero.opponent()));
        let (mut player, mut opponent) = (Player::new(), Player::new().with_strategy(Strategy::Random));
        assert_eq!(winner(game.position()), hero);
        while game.winner().is_none() {
            let side = game.position().to_move();
            game.play(if side == hero { &mut player } else { &mut opponent }.choose(&game, side).unwrap())
                .unwrap();
        }
        assert!(game.winner() == Some(hero) && player.is_proved());
    }
}
