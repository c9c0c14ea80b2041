//! Wins on minors of boards that are too large for one search.

use fastrand::Rng;
use shannon_game::{Board, Claim, Game, Grade, Method, Player, Position, Side, Solver};

use super::common::{SIDES, numbered_board};
use super::{lattice, proved_by, rules, search};

fn within(positions: u64) -> Solver {
    search().with_stop(move |progress| progress.positions() > positions)
}

/// A ring with chords of no great length. More than 512 of its items can matter in either game.
fn network(rng: &mut Rng, chords: usize) -> Board {
    const VERTICES: usize = 600;
    let mut ring: Vec<usize> = (0..VERTICES).collect();
    ring.swap(1, rng.usize(4..12));
    let mut steps: Vec<_> = (0..VERTICES).map(|from| [from, from + 1]).collect();
    steps.extend(
        (0..chords)
            .map(|_| rng.usize(..VERTICES))
            .collect::<Vec<_>>()
            .into_iter()
            .map(|from| [from, from + rng.usize(2..6)]),
    );
    numbered_board(&steps.into_iter().map(|ends| ends.map(|end| ring[end % VERTICES])).collect::<Vec<_>>())
}

/// Undecided ones are passed over.
fn won_games(seed: u64, claim: Claim, is_biased: bool) -> impl Iterator<Item = (Position, Side)> {
    let mut rng = Rng::with_seed(seed);
    let games = std::iter::repeat_with(move || {
        let (chords, most) = (rng.usize(300..1500), if is_biased { 3 } else { 1 });
        let rules = rules(rng.u32(1..=most), rng.u32(1..=most), SIDES[rng.usize(..2)]);
        let position = Position::new(network(&mut rng, chords).with_claim(claim), rules).unwrap();
        let answer = within(3000).solve(&position).unwrap();
        answer.winner().filter(|_| answer.reason().contains("minor")).map(|winner| (position, winner))
    });
    games.take(200).flatten()
}

#[test]
fn the_checker_accepts_a_win_on_a_minor_for_the_whole_board() {
    for (claim, is_biased) in [(Claim::Edges, true), (Claim::Vertices, false)] {
        let mut wins = [0; 2];
        for (position, winner) in won_games(1, claim, is_biased).take(24) {
            assert_eq!(proved_by(search(), &position), winner);
            wins[winner as usize] += 1;
        }
        assert!(wins.iter().all(|&count| count >= 4), "{claim}: {wins:?}");
    }
}

#[test]
fn the_engine_keeps_to_its_minor_and_review_agrees() {
    let games =
        [Claim::Edges, Claim::Vertices].map(|claim| won_games(2, claim, true).take(6).collect::<Vec<_>>());
    assert!(games.iter().all(|games| games.len() == 6));
    for (position, winner) in games.concat() {
        let (mut game, mut players) =
            (Game::new(position), [0, 1].map(|_| Player::new().with_solver(within(20_000))));
        while game.winner().is_none() {
            let side = game.position().to_move();
            game.play(players[side as usize].choose(&game, side).unwrap()).unwrap();
            assert!(side != winner || players[side as usize].is_proved());
        }
        assert_eq!(game.winner(), Some(winner));
        let solver = Solver::new();
        let expected = game.moves().map(|(side, _)| if side == winner { Grade::Keeps } else { Grade::Lost });
        assert!(solver.review(&game).map(Result::unwrap).eq(expected));
    }
}

#[test]
fn a_named_board_is_won_on_a_smaller_one() {
    for (name, p, q, first, winner) in [
        ("tri:4x100", 1, 2, Side::Maker, Side::Maker),
        ("honeycomb:4x100", 2, 1, Side::Breaker, Side::Breaker),
        ("square:90x3", 2, 2, Side::Maker, Side::Breaker),
        ("square:5x200", 2, 2, Side::Maker, Side::Maker),
    ] {
        let position = lattice(name, p, q, first);
        assert_eq!(proved_by(Solver::new(), &position), winner, "{name}");
        assert_eq!(Solver::new().solve(&position).unwrap().method(), Some(Method::Search));
    }
}

#[test]
fn the_moves_of_a_large_board_are_settled_together() {
    // Breaker wins even with a move less, so all his moves win, and none of Maker's.
    for (first, winning) in [(Side::Breaker, 993), (Side::Maker, 0)] {
        let moves = Solver::new().moves(&lattice("square:200x3", 2, 2, first)).unwrap();
        assert_eq!((moves.winning().len(), moves.undecided()), (winning, &[][..]));
    }
}

#[test]
fn an_undecided_answer_says_what_was_tried_and_what_is_near() {
    let solver = Solver::new().with_stop(|progress| progress.positions() > 5000);
    let reason = solver.solve(&lattice("tri:16x16", 1, 2, Side::Maker)).unwrap().reason();
    for words in [
        "within this turn",
        "forest criterion",
        "minors",
        "Maker wins at (2,2) and (1,1)",
        "Breaker wins at (1,3)",
    ] {
        assert!(reason.contains(words), "{reason}");
    }
}
