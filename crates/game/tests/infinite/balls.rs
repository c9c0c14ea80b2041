//! Balls: their shape, and who wins on them.

use std::collections::{BTreeMap, BTreeSet};

use shannon_game::{Board, BoardName, Side, Solver};

use crate::common::certificate;
use crate::lattice::{Referee, edge, parse, point};
use crate::position;

#[test]
fn a_ball_holds_what_lies_within_its_radius() {
    for (lattice, radius) in
        ["square", "tri", "honeycomb"].into_iter().flat_map(|it| (1..9).map(move |radius| (it, radius)))
    {
        let (plane, mut distances) =
            (Referee::of(&format!("percolation:{lattice}")), BTreeMap::from([((0, 0), 0)]));
        let mut edges = BTreeSet::new();
        for distance in 1..=radius {
            for from in distances.clone().into_keys() {
                for to in plane.neighbours(from) {
                    distances.entry(to).or_insert(distance);
                    edges.insert(edge(from, to));
                }
            }
        }
        let name = format!("{lattice}-ball:{radius}");
        let board = Board::named(&name).unwrap();
        assert_eq!(
            board.items().map(|item| parse(&board.item_name(item).to_string())).collect::<BTreeSet<_>>(),
            edges
        );
        assert_eq!([board.edge_count(), name.parse::<BoardName>().unwrap().edge_count()], [edges.len(); 2]);
        assert!(board.sources().map(|source| point(&board.vertex_id(source))).eq([(0, 0)]));
        let targets: BTreeSet<_> = board.targets().map(|target| point(&board.vertex_id(target))).collect();
        assert!(distances.iter().all(|(point, &distance)| targets.contains(point) == (distance == radius)));
    }
}

/// The quick entries of the manual's table. The benchmark `infinite` has them all.
#[test]
fn the_winners_of_small_balls_have_certificates() {
    for (lattice, bias, least_for_breaker) in [
        ("square", (1, 2), 3),
        ("square", (2, 4), 4),
        ("tri", (1, 3), 3),
        ("honeycomb", (1, 1), 4),
        ("honeycomb", (2, 2), 5),
    ] {
        for (radius, winner) in [(least_for_breaker - 1, Side::Maker), (least_for_breaker, Side::Breaker)] {
            let position = position(&format!("{lattice}-ball:{radius}"), bias, Side::Maker);
            let answer = Solver::new().with_certificate(true).solve(&position).unwrap();
            assert_eq!(
                position.verify(certificate(&answer).as_bytes()).unwrap().winner(),
                winner,
                "{lattice} {bias:?}"
            );
        }
    }
}
