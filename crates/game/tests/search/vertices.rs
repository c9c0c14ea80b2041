//! The vertex game under any bias, and the swap rule.

use fastrand::Rng;
use shannon_game::{Board, Claim, Game, Grade, Item, Move, Player, Position, Side, Solver, Strategy};

use crate::common::{Minimax, SIDES, random_board};
use crate::{lattice, rules};

/// A small game under a random bias, perhaps in the middle of a turn.
fn random_game(rng: &mut Rng) -> Game {
    let (vertices, rules) = (rng.usize(5..12), rules(rng.u32(1..=3), rng.u32(1..=3), SIDES[rng.usize(..2)]));
    let board = match rng.usize(..4) {
        0 => Board::named(["hex:3x3", "hex:2x4", "hex:4x2"][rng.usize(..3)]).unwrap(),
        _ => random_board(rng, vertices, 2 * vertices).with_claim(Claim::Vertices),
    };
    let mut game = Game::new(Position::new(board, rules).unwrap());
    for _ in 0..rng.usize(..3) {
        if game.winner().is_none() {
            game.play(rng.choice(game.position().free_items().collect::<Vec<_>>()).unwrap()).unwrap();
        }
    }
    game
}

#[test]
fn winners_moves_and_play_match_minimax() {
    let (mut rng, mut searched) = (Rng::with_seed(1), [0; 2]);
    for seed in 0..700 {
        let mut game = random_game(&mut rng);
        let position = game.position().clone();
        let (mut minimax, answer) = (Minimax::new(&position), Solver::new().solve(&position).unwrap());
        let (winner, winning) = (minimax.winner(), minimax.winning_moves());
        assert_eq!((answer.winner(), answer.outcome()), (Some(winner), None), "{position:?}");
        assert!(
            answer.winning_move().map_or(winning.is_empty(), |item| winning.contains(&item)),
            "{position:?}"
        );
        assert_eq!(Solver::new().moves(&position).unwrap().winning(), winning, "{position:?}");
        searched[winner as usize] += usize::from(game.winner().is_none());

        let mut players = [Player::new().with_strategy(Strategy::Random).with_seed(seed), Player::new()];
        while game.winner().is_none() {
            let side = game.position().to_move();
            game.play(players[usize::from(side == winner)].choose(&game, side).unwrap()).unwrap();
        }
        assert_eq!(game.winner(), Some(winner), "{position:?}");
    }
    assert!(searched.iter().all(|&count| count > 100), "{searched:?}");
}

/// The vertex game on the edges of `board`: two are neighbours if they meet, and the terminals are attached.
fn line_graph(board: &Board) -> Board {
    let name = |item| board.item_name(item).to_string();
    let mut links = Vec::new();
    for item in board.items() {
        let ends = board.ends(item);
        let meets = |other: &Item| *other < item && board.ends(*other).iter().any(|end| ends.contains(end));
        links.extend(board.items().filter(meets).map(|other| (name(other), name(item))));
        links.extend(board.sources().filter(|end| ends.contains(end)).map(|_| ("s".into(), name(item))));
        links.extend(board.targets().filter(|end| ends.contains(end)).map(|_| ("t".into(), name(item))));
    }
    Board::from_edges(links).unwrap().with_claim(Claim::Vertices)
}

#[test]
fn an_edge_game_is_the_vertex_game_on_its_line_graph() {
    for name in ["bridgit:3", "square:5x3", "square:4x4", "tri:4x4", "tri-tips:3x4", "honeycomb:4x3"] {
        for (p, q, first) in (1..=3).flat_map(|p| (1..=3).flat_map(move |q| SIDES.map(|first| (p, q, first))))
        {
            let edges = lattice(name, p, q, first);
            let vertices = Position::new(line_graph(edges.board()), edges.rules()).unwrap();
            let [expected, found] =
                [edges, vertices].map(|position| Solver::new().solve(&position).unwrap().winner());
            assert!(expected.is_some() && found == expected, "{name} {p},{q} {first}");
        }
    }
}

#[test]
fn the_player_who_may_swap_wins() {
    for first in SIDES {
        let start =
            Position::new(Board::named("hex:3").unwrap(), rules(1, 1, first).with_swap(true)).unwrap();
        assert_eq!(Solver::new().solve(&start).unwrap().winner(), Some(first.opponent()));
        let winning_openings = Minimax::new(&lattice("hex:3", 1, 1, first)).winning_moves();
        for opening in start.free_items() {
            let (mut game, mut player) = (Game::new(start.clone()), Player::new());
            game.play(opening).unwrap();
            let moves = Solver::new().moves(game.position()).unwrap();
            assert_eq!(
                moves.winning().contains(&Move::SwapPieces),
                winning_openings.contains(&opening.into())
            );
            while game.winner().is_none() {
                game.play(player.choose(&game, game.position().to_move()).unwrap()).unwrap();
            }
            assert_eq!(game.winner(), Some(first.opponent()));
            let expected =
                game.moves().map(|(side, _)| if side == first { Grade::Lost } else { Grade::Keeps });
            assert!(Solver::new().review(&game).map(Result::unwrap).eq(expected));
        }
    }
}

#[test]
fn a_biased_vertex_game_has_no_certificate() {
    let refusal = Solver::new().with_certificate(true).solve(&lattice("hex:3", 2, 2, Side::Maker));
    assert!(refusal.unwrap_err().message().contains("no certificate"));
}
