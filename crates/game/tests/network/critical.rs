use fastrand::Rng;
use shannon_game::network::Critical;
use shannon_game::{Board, ErrorKind, Item, Outcome, Position, Rules, Side, Solver};

use crate::common::{random_claims, random_position};
use crate::{random_network, true_outcome};

/// Says how many edges are critical, having taken each free one away in turn.
fn check(position: &Position, outcome: impl Fn(&Position) -> Outcome) -> usize {
    let (critical, whole) = (Critical::of(position).unwrap(), outcome(position));
    let changes =
        |&item: &Item| outcome(&position.clone().with_claimed(Side::Breaker, item).unwrap()) != whole;
    let items: Vec<Item> = position.free_items().filter(changes).collect();
    assert_eq!((critical.outcome(), critical.items()), (whole, &items[..]), "{position:?}");
    items.len()
}

fn solved(position: &Position) -> Outcome {
    Solver::new().solve(position).unwrap().outcome().unwrap()
}

#[test]
fn critical_edges_agree_with_minimax() {
    let mut rng = Rng::with_seed(1);
    let counts = (0..250).map(|_| {
        let (vertices, edges) = (rng.usize(3..6), rng.usize(5..10));
        let board = random_network(&mut rng, vertices, edges);
        check(&random_claims(&mut rng, board, Rules::default()), true_outcome)
    });
    assert!(counts.filter(|&count| count > 0).count() > 80);
}

#[test]
fn critical_edges_agree_with_a_solve_for_each_edge() {
    let mut rng = Rng::with_seed(2);
    let counts = (0..300).map(|round| {
        let vertices = rng.usize(8..40);
        let edges = 2 * vertices + rng.usize(..2 * vertices);
        let board = random_network(&mut rng, vertices, edges);
        let position = match round % 3 {
            0 => random_position(&mut rng, vertices, edges, Rules::default()),
            _ => random_claims(&mut rng, board, Rules::default()),
        };
        check(&position, solved)
    });
    assert!(counts.filter(|&count| count > 0).count() > 80);
}

#[test]
fn a_large_safe_pair_is_packed_to_the_end() {
    let board = Board::named("tri:50x40").unwrap();
    let [thin, middle] = [200, 1000].map(|index| board.vertices().nth(index).unwrap());
    let position =
        Position::new(board.with_terminals(&[thin], &[middle]).unwrap(), Rules::default()).unwrap();
    let at_thin = position.free_items().filter(|&edge| position.board().ends(edge).contains(&thin));
    let (kept, cut): (Vec<_>, Vec<_>) = (0..).zip(at_thin).partition(|&(index, _)| index < 2);
    let position =
        cut.iter().fold(position.clone(), |it, &(_, edge)| it.with_claimed(Side::Breaker, edge).unwrap());
    let critical = Critical::of(&position).unwrap();
    assert_eq!((critical.outcome(), critical.items()), (Outcome::Maker, &[kept[0].1, kept[1].1][..]));
}

#[test]
fn other_games_are_refused() {
    for (name, bias) in [("hex:3", 1), ("bridgit:3", 2), ("percolation:square", 1)] {
        let position =
            Position::new(Board::named(name).unwrap(), Rules::default().with_bias(bias, 1).unwrap());
        assert_eq!(Critical::of(&position.unwrap()).unwrap_err().kind(), ErrorKind::Inapplicable);
    }
}
