//! The box game against minimax, and its certificates.

use fastrand::Rng;
use shannon_game::{Board, Game, Method, Player, Position, Rules, Side, Solver, Strategy};

use crate::common::{Minimax, certificate, numbered_board, with_rules};
use crate::{cited, position};

fn by_theorem() -> Solver {
    Solver::new().with_method(Method::Theorem)
}

/// A path of bundles, in any order of edges, with a dead end and a few claims, at any point of a turn.
fn bundles(rng: &mut Rng) -> Position {
    let count = rng.usize(2..6);
    let path: Vec<usize> = [0].into_iter().chain(2..=count).chain([1]).collect();
    let bundles =
        path.windows(2).flat_map(|ends| vec![[ends[0], ends[1]]; rng.usize(2..=(14 / count).max(3))]);
    let mut edges: Vec<_> = bundles.chain([[2, 20]]).collect();
    rng.shuffle(&mut edges);
    let rules = Rules::default()
        .with_bias(rng.u32(1..3), rng.u32(1..5))
        .unwrap()
        .with_first(Side::BOTH[rng.usize(..2)]);
    let mut position = Position::new(numbered_board(&edges), rules).unwrap();
    for item in position.board().items().filter(|_| rng.u8(..10) == 0).collect::<Vec<_>>() {
        position = position.with_claimed(Side::BOTH[rng.usize(..2)], item).unwrap();
    }
    let moves_left = rng.u32(1..=position.moves_left());
    position.with_moves_left(moves_left).unwrap()
}

#[test]
fn winners_moves_and_certificates_agree_with_minimax() {
    let (mut rng, mut by_boxes) = (Rng::with_seed(1), [0, 0]);
    for round in 0..1500 {
        let mut position = bundles(&mut rng);
        if round % 2 == 0 {
            let [count, size] = [[2, 5], [3, 4], [4, 3], [6, 2], [4, 2], [1, 4]][rng.usize(..6)];
            let board = Board::named(&format!("box:{count}x{size}")).unwrap();
            let mut game = Game::new(Position::new(board, position.rules()).unwrap());
            let mut player = Player::new().with_strategy(Strategy::Random).with_seed(rng.u64(..));
            while game.winner().is_none() && rng.u8(..3) > 0 {
                game.play(player.choose(&game, game.position().to_move()).unwrap()).unwrap();
            }
            assert_eq!(game.winner(), game.position().winner());
            position = game.position().clone();
        }
        let mut minimax = Minimax::new(&position);
        let answer = by_theorem().solve(&position).unwrap();
        assert_eq!(answer.winner(), Some(minimax.winner()), "{position:?}");
        assert_eq!(position.verify(certificate(&answer).as_bytes()).unwrap().winner(), minimax.winner());
        assert!(answer.turn().unwrap_or_default().iter().all(|made| minimax.winning_moves().contains(made)));
        if answer.reason().contains("box game") {
            let moves = by_theorem().moves(&position).unwrap();
            assert_eq!(
                (moves.winning(), moves.undecided()),
                (&minimax.winning_moves()[..], &[][..]),
                "{position:?}"
            );
            by_boxes[minimax.winner() as usize] += 1;

            // Under another bias the certificate holds exactly if the winner stays the same.
            let rules = position.rules().with_bias(rng.u32(1..3), rng.u32(1..5)).unwrap();
            let other = with_rules(&position, rules);
            let holds = other.verify(certificate(&answer).as_bytes()).is_ok();
            assert_eq!(holds, Minimax::new(&other).winner() == minimax.winner(), "{other:?}");
        }
    }
    assert!(by_boxes.iter().all(|&count| count > 100), "{by_boxes:?}");
}

/// Breaker wins `box:NxK` exactly when K ≤ u(t), where t = ⌊(N−1)/p⌋, less 1 if Maker starts.
fn largest_box(count: u64, (p, q): (u32, u32)) -> u64 {
    let (p, q) = (u64::from(p), u64::from(q));
    let rounds = (count - 1) / p - 1;
    (0..rounds).fold(q, |f, j| f + p * (f / (p * j + 1)) + q) / (p * rounds + 1)
}

#[test]
fn the_engine_wins_large_boards_at_the_exact_size() {
    for (count, bias) in [(40, (1, 2)), (300, (2, 5)), (6000, (1, 2)), (9000, (2, 3)), (500, (3, 3))] {
        let largest = largest_box(count, bias);
        for (size, winner) in [(largest, Side::Breaker), (largest + 1, Side::Maker)] {
            let start = position(&format!("box:{count}x{size}"), bias, Side::Maker);
            assert_eq!(cited(&start), Some(winner));
            for loser in [Strategy::Auto, Strategy::Random] {
                let (mut game, mut players) =
                    (Game::new(start.clone()), [Player::new(), Player::new().with_strategy(loser)]);
                while game.winner().is_none() {
                    let side = game.position().to_move();
                    game.play(players[usize::from(side != winner)].choose(&game, side).unwrap()).unwrap();
                }
                assert_eq!(game.winner(), Some(winner), "{count} {size} {bias:?} {loser}");
            }
        }
    }
}

#[test]
fn stored_certificates_hold_and_damaged_ones_do_not() {
    for (text, board, bias, winner) in [
        (include_str!("../samples/certificates/1-boxes.txt"), "tri:11x3", (2, 4), Side::Breaker),
        (include_str!("../samples/certificates/1-paths.txt"), "square:5x9", (3, 2), Side::Maker),
    ] {
        let position = position(board, bias, Side::Maker);
        let verdict = position.verify(text.as_bytes()).unwrap();
        assert!(verdict.winner() == winner && verdict.assumptions()[0].contains("box lemma"));
        let lines: Vec<&str> = text.lines().collect();
        let shorter = lines[4].rsplit_once(' ').unwrap().0;
        let loser = format!("winner {}", winner.opponent().as_str());
        for (from, to) in [(lines[4], shorter), (lines[4], "box"), (lines[4], lines[5]), (lines[1], &loser)] {
            assert!(position.verify(text.replacen(from, to, 1).as_bytes()).is_err(), "{to}");
        }
        let passing =
            position.rules().with_first(winner.opponent()).with_responses(&[1, bias.0.max(bias.1)]).unwrap();
        assert!(
            with_rules(&position, passing)
                .verify(text.as_bytes())
                .unwrap_err()
                .message()
                .contains("whole turns")
        );
    }
}
