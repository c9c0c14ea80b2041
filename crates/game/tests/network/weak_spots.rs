use fastrand::Rng;
use shannon_game::{Board, Item, Position, Rules, Side, Solver};

use crate::common::{SIDES, certificate, numbered_board};
use crate::random_network;

/// The items that a certificate names.
fn named(position: &Position, certificate: &str) -> Vec<Item> {
    certificate
        .lines()
        .skip(3)
        .flat_map(|line| line.split(' ').skip(1))
        .map(|name| position.item(name).unwrap())
        .collect()
}

fn wins_on(position: &Position, kept: &[Item]) -> bool {
    let given = position.free_items().filter(|item| !kept.contains(item));
    let rest = given.fold(position.clone(), |rest, item| rest.with_claimed(Side::Maker, item).unwrap());
    Solver::new().solve(&rest).unwrap().winner() == Some(Side::Breaker)
}

#[test]
fn breaker_can_spare_no_edge_of_his_proof_and_finds_bridges() {
    let (mut rng, mut sizes) = (Rng::with_seed(1), [0; 3]);
    for _ in 0..500 {
        let (vertices, first) = (rng.usize(5..25), SIDES[rng.usize(..2)]);
        let edges = vertices + rng.usize(..vertices);
        let position =
            Position::new(random_network(&mut rng, vertices, edges), Rules::default().with_first(first))
                .unwrap();
        let answer = Solver::new().solve(&position).unwrap();
        if answer.winner() == Some(Side::Maker) {
            continue;
        }
        let (proof, needed) =
            (named(&position, &certificate(&answer)), if first == Side::Maker { 2 } else { 1 });
        assert!((0..proof.len()).all(|at| !wins_on(&position, &[&proof[..at], &proof[at + 1..]].concat())));
        let is_bridge =
            |&item: &Item| position.clone().with_claimed(Side::Breaker, item).unwrap().winner().is_some();
        let has_bridges = position.free_items().filter(is_bridge).count() >= needed;
        assert_eq!((proof.len() == needed, answer.reason().contains("bridge")), (has_bridges, has_bridges));
        sizes[if has_bridges { needed } else { 0 }] += 1;
    }
    assert!(sizes.iter().all(|&count| count > 40), "{sizes:?}");
}

#[test]
fn the_reason_for_a_leaf_is_the_leaf_on_a_graph_of_any_size() {
    for size in [10, 200] {
        let grid = (0..size * size).flat_map(|at| {
            [[at, at + size], [at, at + 1]].into_iter().take(1 + usize::from((at + 1) % size > 0))
        });
        let mut edges: Vec<_> =
            grid.filter(|&[_, far]| far < size * size).map(|ends| ends.map(|end| end + 1)).collect();
        edges.push([0, size * size / 2 + size / 2]);
        let position =
            Position::new(numbered_board(&edges), Rules::default().with_first(Side::Breaker)).unwrap();
        let answer = Solver::new().solve(&position).unwrap();
        let leaf = position.free_items().last().unwrap();
        assert_eq!(
            (named(&position, &certificate(&answer)), answer.winning_move()),
            (vec![leaf], Some(leaf.into()))
        );
        assert!(answer.reason().starts_with(&format!("the weak spot is the bridge e{} (0 -- ", edges.len())));
    }
}

#[test]
fn a_ring_of_parts_is_named_by_its_edges() {
    let doubled = [("s", "a"), ("s", "a"), ("t", "d"), ("t", "d")];
    let board =
        Board::from_edges([("a", "b"), ("b", "t"), ("s", "c"), ("c", "d")].into_iter().chain(doubled))
            .unwrap();
    let reason = Solver::new().solve(&Position::new(board, Rules::default()).unwrap()).unwrap().reason();
    assert!(
        reason.contains("4 edges between 4 parts") && reason.ends_with("e3 (s -- c), e4 (c -- d)"),
        "{reason}"
    );
}
