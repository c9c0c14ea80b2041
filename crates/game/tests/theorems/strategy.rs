//! The strategies win every game within their bounds, and never overspend.

use fastrand::Rng;
use shannon_game::{Board, Game, Player, Position, Rules, Side, Strategy};

use crate::attackers::Attacker;
use crate::common::random_position;
use crate::{ROWS, Row, breaches, by_theorem, named};

fn is_secure(game: &Game, defender: Side) -> bool {
    game.position().security(defender).unwrap().is_secure()
}

/// Lets the player answer `taken` edges with no spare move, and checks the budget and the security.
fn secure(game: &mut Game, player: &mut Player, row: Row, taken: u32) {
    assert_eq!(game.winner(), None, "the attacker has won: {game:?}");
    assert!(breaches(game.position(), row.defender).len() as u32 <= row.reply * taken, "{game:?}");
    for _ in 0..row.reply * taken {
        if game.winner().is_none() && !is_secure(game, row.defender) {
            game.play_as(row.defender, player.choose(game, row.defender).unwrap()).unwrap();
        }
    }
    assert!(is_secure(game, row.defender) || game.winner() == Some(row.defender), "{game:?}");
}

/// A game in which the attacker is to move, after Maker's opening on `tri-tips`.
fn opened(row: Row, bias: u32, length: u32, player: &mut Player) -> Game {
    let mut game = Game::new(row.start(bias, length));
    secure(&mut game, player, row, if row.needs_to_start() { bias } else { 0 });
    game
}

fn brackets() -> Player {
    Player::new().with_strategy(Strategy::Brackets)
}

#[test]
fn the_reply_is_enough_against_every_kind_of_attacker() {
    let mut rng = Rng::with_seed(1);
    for (row, bias) in ROWS.into_iter().flat_map(|row| (1..=6).map(move |bias| (row, bias))) {
        for attacker in Attacker::ALL.repeat(3) {
            let (mut player, side) = (brackets(), row.defender.opponent());
            let mut game = opened(row, bias, rng.u32(5..14), &mut player);
            while game.winner().is_none() {
                let taken = if rng.bool() { bias } else { rng.u32(1..=bias) };
                // Without spare moves the turns are irregular, so each starts from a position of its own.
                let mut turn =
                    Game::new(crate::common::with_rules(game.position(), row.rules(bias).with_first(side)));
                for _ in 0..taken.min(game.position().free_items().count() as u32) {
                    let item = attacker.choose(turn.position(), &mut rng);
                    turn.play(item).unwrap();
                    game.play_as(side, item).unwrap();
                }
                secure(&mut game, &mut player, row, taken);
            }
            assert_eq!(game.winner(), Some(row.defender));
        }
    }
}

/// The default player leaves the brackets for a quick win.
fn wins_soon(game: &Game, side: Side) -> bool {
    let answer = shannon_game::Solver::new().fastest(game.position()).unwrap();
    answer.winner() == Some(side) && answer.turns().unwrap() <= 2
}

#[test]
fn the_player_wins_whole_games_whoever_starts_and_after_any_undo() {
    let mut rng = Rng::with_seed(2);
    for (row, bias) in ROWS.into_iter().flat_map(|row| (1..=6).map(move |bias| (row, bias))) {
        for attacker in Attacker::ALL {
            let first = if row.needs_to_start() { row.defender } else { Side::BOTH[rng.usize(..2)] };
            let start = Position::new(row.board(bias, rng.u32(5..12)), row.rules(bias).with_first(first));
            let mut game = Game::new(start.unwrap());
            let mut player = if bias == 1 { brackets() } else { Player::new() };
            while game.winner().is_none() {
                let side = game.position().to_move();
                if rng.usize(..20) == 0 {
                    (0..rng.usize(..6)).for_each(|_| _ = game.undo());
                } else if side == row.defender {
                    game.play(player.choose(&game, side).unwrap()).unwrap();
                    assert!(
                        game.position().to_move() == side
                            || game.winner().is_some()
                            || is_secure(&game, side)
                            || (bias > 1 && wins_soon(&game, side)),
                        "{game:?}"
                    );
                } else {
                    game.play(attacker.choose(game.position(), &mut rng)).unwrap();
                }
            }
            assert_eq!(game.winner(), Some(row.defender), "{game:?}");
        }
    }
}

/// Plays the rest of a game against random moves, taking some back, and returns the winner.
fn against_chance(start: Position, defender: Side, rng: &mut Rng) -> Option<Side> {
    let (mut game, mut player) = (Game::new(start), brackets());
    while game.winner().is_none() {
        if rng.usize(..8) == 0 {
            game.undo();
        } else if game.position().to_move() == defender {
            game.play(player.choose(&game, defender).unwrap()).unwrap();
        } else {
            let attacker = [Attacker::Random, Attacker::ShortestPath][rng.usize(..2)];
            game.play(attacker.choose(game.position(), rng)).unwrap();
        }
    }
    game.winner()
}

#[test]
fn peeling_wins_on_lattices_and_on_any_graph() {
    let mut rng = Rng::with_seed(3);
    for (first, n) in Side::BOTH.into_iter().flat_map(|first| (1..20).map(move |n| (first, n))) {
        for (board, p, q) in [("tri:4", 1, 3), ("tri-tips:3", 1, 3), ("honeycomb:4", 3, 1), ("tri:7", 1, 3)] {
            let defender = if p == 1 { Side::Breaker } else { Side::Maker };
            assert_eq!(
                against_chance(named(&format!("{board}x{n}"), p, q, first), defender, &mut rng),
                Some(defender)
            );
        }
    }
    let mut games = 0;
    for _ in 0..4500 {
        let (rules, vertices) = (Rules::default().with_bias(1, rng.u32(1..4)).unwrap(), rng.usize(4..16));
        let edges = vertices * rng.usize(2..4);
        let start = random_position(&mut rng, vertices, edges, rules);
        if by_theorem().solve(&start).is_ok_and(|answer| answer.reason().contains("peeling")) {
            assert_eq!(against_chance(start, Side::Breaker, &mut rng), Some(Side::Breaker));
            games += 1;
        }
    }
    assert!(games > 300, "{games}");
}

#[test]
fn spare_moves_head_for_the_end_on_small_and_large_boards() {
    for (row, length) in ROWS.into_iter().flat_map(|row| [(row, 9), (row, 80)]) {
        let board = Board::named(&format!("{}:{length}x{length}", row.family)).unwrap();
        let (mut game, mut player) = (Game::new(Position::new(board, row.rules(2)).unwrap()), Player::new());
        while game.winner().is_none() {
            game.play_as(row.defender, player.choose(&game, row.defender).unwrap()).unwrap();
        }
        assert!(game.moves().len() <= 2 * length + 2, "{row:?}: {}", game.moves().len());
    }
}

#[test]
fn one_player_takes_both_sides_of_a_large_board() {
    for row in ROWS {
        let board = Board::named(&format!("{}:60x60", row.family)).unwrap();
        let (mut game, mut player) = (Game::new(Position::new(board, row.rules(3)).unwrap()), Player::new());
        while game.winner().is_none() {
            game.play(player.choose(&game, game.position().to_move()).unwrap()).unwrap();
        }
        assert_eq!(game.winner(), Some(row.defender));
    }
}

#[test]
fn the_forced_strategy_is_refused_outside_its_bounds() {
    for (position, cause) in [
        (named("tri:9x3", 3, 3, Side::Maker), "N ≥ q+1"),
        (named("tri-tips:9x9", 3, 3, Side::Breaker), "Breaker starts"),
    ] {
        let error = brackets().choose(&Game::new(position), Side::Maker).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
}

#[test]
fn security_shows_walls_brackets_and_gates() {
    let mut game = Game::new(named("tri:6x4", 1, 1, Side::Breaker));
    let item = |name| game.position().board().item(name).unwrap();
    let [inner, wall, rooted] = ["c3", "b4", "i1"].map(item);
    for item in [inner, wall, rooted] {
        game.play(item).unwrap();
    }
    let security = game.position().security(Side::Maker).unwrap();
    let of = |item| security.components().iter().find(|component| component.edges() == [item]).unwrap();
    let (floating, on_shore) = (of(inner), of(rooted));
    assert!(floating.is_floating() && floating.breaches().is_empty());
    assert_eq!((floating.walls(), floating.bracket(), floating.exits().len()), (&[wall][..], Some("3"), 3));
    assert!(!on_shore.is_floating() && on_shore.bracket().is_none() && !security.is_secure());
    assert_eq!((on_shore.exits().len(), on_shore.breaches().len()), (1, 1));
}
