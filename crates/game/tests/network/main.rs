//! Many sites, critical edges, weak spots and links to add, against minimax and brute force.

#[path = "../common/mod.rs"]
mod common;

mod candidates;
mod critical;
mod reinforce;
mod sites;
mod weak_spots;

use common::{Minimax, SIDES, numbered_board, with_rules};
use fastrand::Rng;
use shannon_game::{Board, Outcome, Position, Rules, Side, Solver};

/// A connected multigraph whose goal is a pair, a few sites or every vertex.
fn random_network(rng: &mut Rng, vertices: usize, edges: usize) -> Board {
    let edge = |index: usize| match index + 1 {
        next if next < vertices => [next, rng.usize(..next)],
        _ => [rng.usize(..vertices), rng.usize(..vertices)],
    };
    let board = numbered_board(&(0..edges.max(vertices - 1)).map(edge).collect::<Vec<_>>());
    let count = [2, 3, rng.usize(3..=vertices), vertices][rng.usize(..4)];
    let sites = rng.choose_multiple(board.vertices(), count);
    board.with_sites(&sites).unwrap()
}

fn outcome_by(position: &Position, mut winner: impl FnMut(&Position) -> Side) -> Outcome {
    match SIDES.map(|first| winner(&with_rules(position, Rules::default().with_first(first)))) {
        [Side::Breaker, _] => Outcome::Breaker,
        [_, Side::Maker] => Outcome::Maker,
        _ => Outcome::First,
    }
}

fn true_outcome(position: &Position) -> Outcome {
    outcome_by(position, |position| Minimax::new(position).winner())
}

/// The worst outcome among all pairs of sites, each solved on its own.
fn outcome_of_pairs(position: &Position) -> Outcome {
    let sites: Vec<_> = position.board().sites().collect();
    let outcome = |position: &Position| Solver::new().solve(position).unwrap().outcome().unwrap();
    let pairs = (0..sites.len()).flat_map(|high| (0..high).map(move |low| [low, high]));
    let boards =
        pairs.map(|[u, v]| position.board().clone().with_terminals(&[sites[u]], &[sites[v]]).unwrap());
    let outcomes = boards.map(|board| outcome(&position.on_board(board).unwrap()));
    outcomes.max_by_key(|&outcome| outcome as u8).unwrap_or_else(|| outcome(position))
}
