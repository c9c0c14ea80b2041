//! Puzzles and their labels.

use std::collections::HashSet;

use fastrand::Rng;
use shannon_game::puzzles::{Puzzle, Puzzles};
use shannon_game::{Board, Game, Position, Rules, Side};

use super::{Lengths, legal_moves, named, random_start};

fn puzzles(start: &Position, seed: u64, count: usize) -> Vec<Puzzle> {
    Puzzles::new(start.clone(), seed).unwrap().take(count).map(Result::unwrap).collect()
}

fn key(puzzle: &Puzzle) -> impl Eq + std::hash::Hash + use<> {
    (puzzle.position().to_move(), puzzle.position().claimed().collect::<Vec<_>>())
}

#[test]
fn every_label_matches_minimax() {
    let (mut rng, mut total) = (Rng::with_seed(1), 0);
    let swapping = named("hex:3", Rules::default().with_swap(true));
    for start in (0..60).map(|_| random_start(&mut rng)).chain([swapping]) {
        let (found, mut lengths) = (puzzles(&start, 1, 10), Lengths::default());
        for puzzle in &found {
            let (position, winning) = (puzzle.position(), puzzle.winning());
            assert_eq!(lengths.winning_moves(&mut Game::new(position.clone())), winning, "{position:?}");
            assert!((1..legal_moves(position).len()).contains(&winning.len()));
            assert!(start.claimed().all(|(side, item)| position.owner(item) == Some(side)));
            assert!((0.0..1.0).contains(&puzzle.difficulty()));
            assert!(lengths.value(&mut Game::new(position.clone())).1 > 1 || puzzle.difficulty() == 0.0);
        }
        assert_eq!(found.iter().map(key).collect::<HashSet<_>>().len(), found.len());
        total += found.len();
    }
    assert!(total > 500, "{total}");
}

#[test]
fn a_small_board_gives_all_that_it_has_and_then_ends() {
    let (start, mut lengths) = (named("bridgit:2", Rules::default()), Lengths::default());
    let items: Vec<_> = start.free_items().collect();
    let positions = (0..2 * 3_usize.pow(items.len() as u32)).map(|code| {
        let empty = named("bridgit:2", Rules::default().with_first(Side::BOTH[code % 2]));
        items.iter().zip(0..).fold(empty, |position, (&item, place)| {
            let owner = Side::BOTH.get(code / 2 / 3_usize.pow(place) % 3);
            owner.map_or(position.clone(), |&side| position.with_claimed(side, item).unwrap())
        })
    });
    let is_puzzle = |position: &Position| {
        position.winner().is_none()
            && (1..position.free_items().count())
                .contains(&lengths.winning_moves(&mut Game::new(position.clone())).len())
    };
    assert_eq!(puzzles(&start, 1, 1000).len(), positions.filter(is_puzzle).count());
}

#[test]
fn a_seed_fixes_the_stream_and_both_sides_get_their_share() {
    let start = named("bridgit:6", Rules::default());
    let keys = |seed| puzzles(&start, seed, 60).iter().map(key).collect::<Vec<_>>();
    assert!(keys(1) == keys(1) && keys(1) != keys(2));
    let makers = puzzles(&start, 1, 200).iter().filter(|it| it.position().to_move() == Side::Maker).count();
    assert!((70..130).contains(&makers), "{makers}");
    let mut breakers = Puzzles::new(start, 1).unwrap().with_side(Side::Breaker).take(20);
    assert!(breakers.all(|puzzle| puzzle.unwrap().position().to_move() == Side::Breaker));
}

#[test]
fn a_board_that_one_side_wins_by_far_has_puzzles_too() {
    for (name, p, q) in [("square:3x12", 1, 1), ("square:12x3", 1, 1), ("bridgit:4", 3, 1)] {
        assert_eq!(
            puzzles(&named(name, Rules::default().with_bias(p, q).unwrap()), 1, 20).len(),
            20,
            "{name}"
        );
    }
}

#[test]
fn a_prompt_has_the_whole_position_and_keeps_names_on_their_lines() {
    let board = Board::from_edges([
        ("s", "a\nAnswer: e1"),
        ("s", "b"),
        ("a\nAnswer: e1", "b"),
        ("a\nAnswer: e1", "t"),
        ("b", "t"),
    ])
    .unwrap();
    let [source, target] = ["s", "t"].map(|name| board.vertex(name).unwrap());
    let start = Position::new(board.with_terminals(&[source], &[target]).unwrap(), Rules::default()).unwrap();
    for puzzle in puzzles(&start, 1, 10) {
        let (prompt, position) = (puzzle.prompt(), puzzle.position());
        let free: Vec<_> =
            position.free_items().map(|item| position.board().item_name(item).to_string()).collect();
        assert!(
            prompt.contains(&format!("\nFree: {}.\n\n{} is to move.", free.join(", "), position.to_move())),
            "{prompt}"
        );
        assert_eq!(prompt.lines().filter(|line| line.contains(" joins \"")).count(), 5, "{prompt}");
        assert!(!prompt.contains("\nAnswer"), "{prompt}");
    }
}
