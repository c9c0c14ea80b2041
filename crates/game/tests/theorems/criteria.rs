//! Wins within one turn and the forest criteria, against minimax, and their certificates.

use std::collections::BTreeMap;

use fastrand::Rng;
use shannon_game::{Claim, Game, Item, Player, Position, Rules, Side, Solver};

use super::common::{Minimax, SIDES, certificate, random_board, random_position, with_rules};
use super::{by_theorem, named};

fn theorems() -> Solver {
    by_theorem().with_certificate(true)
}

/// The position at a bias, for both starters and every number of moves left.
fn every_turn(position: &Position, [p, q]: [u32; 2]) -> Vec<Position> {
    let starts =
        SIDES.map(|first| with_rules(position, Rules::default().with_bias(p, q).unwrap().with_first(first)));
    let turns = |start: Position| {
        (1..=start.moves_left()).map(move |left| start.clone().with_moves_left(left).unwrap())
    };
    starts.into_iter().flat_map(turns).collect()
}

/// A small game in which one side has several moves a turn, and the other has one.
fn lopsided(rng: &mut Rng) -> (Position, [u32; 2]) {
    let (moves, is_for_maker) = (rng.u32(2..=4), rng.bool());
    let (vertices, edges) =
        if is_for_maker { (rng.usize(5..9), rng.usize(7..12)) } else { (rng.usize(3..6), 12) };
    (
        random_position(rng, vertices, edges, Rules::default()),
        if is_for_maker { [moves, 1] } else { [1, moves] },
    )
}

fn kind(certificate: &str) -> String {
    certificate.lines().nth(2).unwrap()["proof ".len()..].into()
}

#[test]
fn the_criteria_agree_with_minimax_at_every_point_of_a_turn() {
    let (mut rng, mut kinds) = (Rng::with_seed(1), BTreeMap::<_, u32>::new());
    for _ in 0..1000 {
        let (position, bias) = lopsided(&mut rng);
        for position in every_turn(&position, bias) {
            let Ok(answer) = theorems().solve(&position) else { continue };
            let (text, winner) = (certificate(&answer), Minimax::new(&position).winner());
            let verdict = position.verify(text.as_bytes()).unwrap();
            assert_eq!((answer.winner(), verdict.winner()), (Some(winner), winner), "{text}{position:?}");
            assert_eq!(verdict.assumptions().is_empty(), kind(&text) != "boxes");
            let is_within_turn = position.moves_left() < position.rules().bias(position.to_move());
            *kinds.entry((kind(&text), is_within_turn)).or_default() += 1;

            // Once the turn is made, any further moves keep the win.
            let Some(turn) = answer.turn() else { continue };
            let mut game = Game::new(position.clone());
            turn.iter().for_each(|&made| game.play_as(winner, made).unwrap());
            assert!(turn.len() <= position.moves_left() as usize);
            let opponents = with_rules(game.position(), position.rules().with_first(winner.opponent()));
            assert_eq!(Minimax::new(&opponents).winner(), winner, "{position:?}");
        }
    }
    for key in
        ["spanning", "forests"].into_iter().flat_map(|kind| [(kind.into(), false), (kind.into(), true)])
    {
        assert!(kinds.get(&key).is_some_and(|&count| count >= 10), "{kinds:?}");
    }
}

/// The fewest of the `free` items, up to `most`, with which the side to move ends the game.
fn fewest_by_trial(position: &Position, free: &[Item], most: u32) -> Option<usize> {
    if position.winner() == Some(position.to_move()) {
        return Some(0);
    }
    let after = |index: usize| {
        let next = position.clone().with_claimed(position.to_move(), free[index]).unwrap();
        Some(1 + fewest_by_trial(&next, &free[index + 1..], most - 1)?)
    };
    (0..free.len()).filter(|_| most > 0).filter_map(after).min()
}

#[test]
fn a_win_within_one_turn_is_found_exactly_when_there_is_one() {
    let (mut rng, mut counts) = (Rng::with_seed(2), [0; 2]);
    for round in 0..400 {
        let board = random_board(&mut rng, 9, 15).with_claim([Claim::Edges, Claim::Vertices][round % 2]);
        let mut start = Position::new(board.clone(), Rules::default()).unwrap();
        for item in board.items() {
            if rng.usize(..8) == 0 {
                start = start.with_claimed(SIDES[rng.usize(..2)], item).unwrap();
            }
        }
        for position in every_turn(&start, [3, 3]).into_iter().filter(|position| position.winner().is_none())
        {
            let fewest =
                fewest_by_trial(&position, &position.free_items().collect::<Vec<_>>(), position.moves_left());
            let answer =
                theorems().solve(&position).ok().filter(|answer| !answer.reason().contains("box game"));
            assert_eq!(answer.as_ref().map(|answer| answer.turn().unwrap().len()), fewest, "{position:?}");
            if let Some(answer) = &answer {
                assert_eq!(
                    position.verify(certificate(answer).as_bytes()).unwrap().winner(),
                    position.to_move()
                );
            }
            counts[usize::from(answer.is_some())] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 200), "{counts:?}");
}

fn damaged(rng: &mut Rng, text: &str) -> String {
    let mut lines: Vec<Vec<String>> =
        text.lines().map(|line| line.split(' ').map(String::from).collect()).collect();
    let (edge, colour) = (format!("e{}", rng.usize(1..=12)), rng.usize(1..=5).to_string());
    let at = rng.usize(3.min(lines.len() - 1)..lines.len());
    let word = rng.usize(..lines[at].len());
    match rng.usize(..8) {
        0 => lines.insert(at, vec!["colour".into(), colour, edge]),
        1 => lines.insert(3.min(at), vec!["opening".into(), edge]),
        2 => lines[at][word] = edge,
        3 => lines[at][word] = colour,
        4 | 5 => drop(lines[at].remove(word)),
        6 => drop(lines.remove(at)),
        _ if text.contains("maker") => {
            return text.replace("maker", "breaker").replace("spanning", "forests");
        }
        _ => return text.replace("breaker", "maker").replace("forests", "spanning"),
    }
    lines.iter().map(|line| line.join(" ") + "\n").collect()
}

#[test]
fn no_damaged_or_misapplied_certificate_of_colours_proves_a_false_claim() {
    let (mut rng, mut verdicts) = (Rng::with_seed(3), [0; 2]);
    while verdicts[1] < 3000 {
        let (position, [p, q]) = lopsided(&mut rng);
        let answers =
            every_turn(&position, [p, q]).into_iter().filter_map(|turn| theorems().solve(&turn).ok());
        let mut texts = answers.map(|answer| certificate(&answer));
        let Some(original) = texts.find(|text| text.contains("colour")) else { continue };
        let biases = [[p, q], [(p - 1).max(1), (q - 1).max(1)], [p.max(2), q.max(2)]];
        for position in biases.into_iter().flat_map(|bias| every_turn(&position, bias)) {
            let winner = Minimax::new(&position).winner();
            for damages in (0..100).map(|round: u32| round.min(1) + round % 3) {
                let text = (0..damages).fold(original.clone(), |text, _| damaged(&mut rng, &text));
                let verdict = position.verify(text.as_bytes()).ok();
                verdicts[usize::from(verdict.is_some())] += 1;
                assert!(verdict.is_none_or(|verdict| verdict.winner() == winner), "{text}{position:?}");
            }
        }
    }
    assert!(verdicts[0] > 3000, "{verdicts:?}");
}

#[test]
fn stored_certificates_of_colours_still_verify() {
    let forests = include_str!("../samples/certificates/1-forests.txt");
    assert_eq!(
        named("tri:6x5", 1, 2, Side::Breaker).verify(forests.as_bytes()).unwrap().winner(),
        Side::Breaker
    );
    let spanning = include_str!("../samples/certificates/1-spanning.txt");
    assert_eq!(
        named("honeycomb:6x5", 2, 1, Side::Maker).verify(spanning.as_bytes()).unwrap().winner(),
        Side::Maker
    );
    let rejection = named("honeycomb:6x5", 1, 1, Side::Maker).verify(spanning.as_bytes()).unwrap_err();
    assert!(rejection.message().contains("move"), "{rejection}");
}

#[test]
fn three_forests_settle_the_lattices_that_are_wide_enough() {
    for m in 5..24 {
        for (family, p, q, winner, first, n) in [
            ("tri", 1, 2, Side::Breaker, Side::Maker, m - 2),
            ("tri", 1, 2, Side::Breaker, Side::Breaker, m - 1),
            ("tri-tips", 1, 2, Side::Breaker, Side::Maker, 2 * m - 4),
            ("honeycomb", 2, 1, Side::Maker, Side::Maker, m - 1),
            ("honeycomb", 2, 1, Side::Maker, Side::Breaker, m - 2),
        ] {
            let position = named(&format!("{family}:{m}x{n}"), p, q, first);
            let text = certificate(&theorems().solve(&position).unwrap());
            assert_eq!(position.verify(text.as_bytes()).unwrap().winner(), winner);
        }
    }
}

#[test]
fn the_engine_wins_by_three_forests_on_small_and_large_boards() {
    let mut rng = Rng::with_seed(4);
    for (name, p, q, hero) in [
        ("tri:12x10", 1, 2, Side::Breaker),
        ("tri:46x44", 1, 2, Side::Breaker),
        ("honeycomb:12x10", 2, 1, Side::Maker),
        ("honeycomb:46x44", 2, 1, Side::Maker),
    ] {
        let (mut game, mut players) =
            (Game::new(named(name, p, q, hero.opponent())), [Player::new(), Player::new()]);
        let mut items: Vec<Item> = game.position().free_items().collect();
        rng.shuffle(&mut items);
        while game.winner().is_none() {
            let side = game.position().to_move();
            let made = match side == hero || game.moves().len() < 60 {
                true => players[side as usize].choose(&game, side).unwrap(),
                false => std::iter::from_fn(|| items.pop())
                    .find(|&it| game.position().owner(it).is_none())
                    .unwrap()
                    .into(),
            };
            assert!(side != hero || players[side as usize].is_proved());
            game.play(made).unwrap();
        }
        assert_eq!(game.winner(), Some(hero), "{name}");
    }
}
