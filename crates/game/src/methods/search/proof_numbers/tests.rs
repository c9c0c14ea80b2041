//! The solver against plain minimax, with each deduction on and off.

use std::cell::Cell;
use std::collections::HashMap;

use fastrand::Rng;
use shannon_check as check;

use super::{Budget, Goal, Halt, Input, MOST_CELLS, Solver, Techniques};
use crate::base::{Graph, UnionFind};
use crate::methods::certificate;
use crate::model::Side;
use crate::model::Side::{Breaker, Maker};

const AMPLE: Budget = Budget { bytes: 1 << 30, stop: &|_| false };

/// A game whose terminals are the last two vertices.
#[derive(Clone, Debug)]
struct Case {
    graph: Graph,
    dual: Option<Graph>,
    owners: Vec<Option<Side>>,
}

impl Case {
    fn hex(width: u32, height: u32) -> Case {
        let count = width * height;
        let graph = |place: &dyn Fn(u32) -> u32, last: u32| {
            let mut ends = Vec::new();
            for cell in 0..count {
                let (column, has_below) = (cell % width, cell + width < count);
                ends.extend((column + 1 < width).then_some([cell, cell + 1]));
                ends.extend(has_below.then_some([cell, cell + width]));
                ends.extend((has_below && column > 0).then_some([cell, cell + width - 1]));
                ends.extend((place(cell) == 0).then_some([cell, count]));
                ends.extend((place(cell) == last).then_some([cell, count + 1]));
            }
            Graph { vertex_count: count as usize + 2, ends }
        };
        let dual = Some(graph(&|cell| cell % width, width - 1));
        Case { graph: graph(&|cell| cell / width, height - 1), dual, owners: vec![None; count as usize + 2] }
    }

    /// Hex with or without its dual, or any graph, with at most `most_free` vertices left free.
    fn random(rng: &mut Rng, most_free: usize) -> Case {
        let mut case = Case::hex(rng.u32(1..=5), rng.u32(1..=5));
        if rng.bool() {
            let count = rng.u32(4..=18);
            let ends = (0..rng.u32(count..3 * count)).map(|_| [rng.u32(..count), rng.u32(..count)]).collect();
            let graph = Graph { vertex_count: count as usize, ends };
            case = Case { graph, dual: None, owners: vec![None; count as usize] };
        }
        case.dual.take_if(|_| rng.u8(..4) == 0);
        while case.free().len() > most_free {
            let vertex = rng.selection(case.free()).unwrap();
            case.owners[vertex] = rng.selection([Maker, Breaker]);
        }
        if case.winner().is_some() { Case::random(rng, most_free) } else { case }
    }

    fn terminals(&self) -> [u32; 2] {
        [2, 1].map(|back| self.graph.vertex_count as u32 - back)
    }

    fn free(&self) -> Vec<usize> {
        (0..self.owners.len() - 2).filter(|&vertex| self.owners[vertex].is_none()).collect()
    }

    fn with(&self, side: Side, vertex: usize) -> Case {
        let mut next = self.clone();
        assert_eq!(next.owners[vertex].replace(side), None);
        next
    }

    fn winner(&self) -> Option<Side> {
        let [source, target] = self.terminals();
        let is_joined = |is_open: fn(Option<Side>) -> bool| {
            let mut sets = UnionFind::new(self.owners.len());
            let is_open = |&end: &u32| end >= source || is_open(self.owners[end as usize]);
            self.graph
                .ends
                .iter()
                .filter(|ends| ends.iter().all(is_open))
                .for_each(|&[u, v]| _ = sets.join(u, v));
            sets.joined(source, target)
        };
        let is_cut = || !is_joined(|owner| owner != Some(Breaker));
        is_joined(|owner| owner == Some(Maker)).then_some(Maker).or_else(|| is_cut().then_some(Breaker))
    }

    fn minimax(&mut self, mover: Side, known: &mut HashMap<(Vec<u8>, bool), Side>) -> Side {
        let key =
            (self.owners.iter().map(|owner| owner.map_or(2, |side| side as u8)).collect(), mover == Maker);
        if let Some(winner) = known.get(&key).copied().or_else(|| self.winner()) {
            return winner;
        }
        let wins = self.free().into_iter().any(|vertex| {
            self.owners[vertex] = Some(mover);
            let winner = self.minimax(mover.opponent(), known);
            self.owners[vertex] = None;
            winner == mover
        });
        *known.entry(key).or_insert(if wins { mover } else { mover.opponent() })
    }

    fn solver(&self, techniques: Techniques) -> Solver {
        let [source, target] = self.terminals().map(|terminal| [terminal]);
        let goal = |graph| Goal { graph, terminals: [&source, &target] };
        let input =
            Input { maker: goal(&self.graph), breaker: self.dual.as_ref().map(goal), owners: &self.owners };
        Solver::new(&input, techniques).unwrap()
    }

    fn is_certified(&self, mover: Side, winner: Side) -> bool {
        let proof = self.solver(Techniques::ALL).prove(mover, winner, AMPLE).unwrap();
        let mut text = Vec::new();
        let board = crate::Board::from_edges([("s", "t")]).unwrap();
        certificate::write(&mut text, &board, winner, "forks", |out| {
            proof.write(out, &|vertex| vertex.to_string())
        })
        .unwrap();
        let side = |side| if side == Maker { check::Side::Maker } else { check::Side::Breaker };
        let [source, target] = self.terminals().map(|terminal| [terminal]);
        let position = check::Position::new(self.owners.len(), &self.graph.ends, &source, &target)
            .with_vertex_owners(self.owners.iter().map(|owner| owner.map(side)).collect())
            .with_turn(side(mover), 1);
        check::verify(&position, &|name| name.parse().ok(), str::from_utf8(&text).unwrap()).is_ok()
    }
}

fn techniques(bits: u8) -> Techniques {
    let [dead, captured, dominated, connections, shrinking, lemmas] =
        [0, 1, 2, 3, 4, 5].map(|bit| bits >> bit & 1 == 1);
    Techniques { dead, captured, dominated, connections, shrinking, lemmas }
}

#[test]
fn every_choice_of_deductions_agrees_with_minimax() {
    let (mut rng, mut wins) = (Rng::with_seed(1), [0; 2]);
    for _ in 0..300 {
        let (mut case, mut known) = (Case::random(&mut rng, 10), HashMap::new());
        for mover in [Maker, Breaker] {
            let winner = case.minimax(mover, &mut known);
            wins[winner as usize] += 1;
            for bits in 0..64 {
                let report = case.solver(techniques(bits)).solve(&case.owners, mover, AMPLE);
                assert_eq!(report.winner, Ok(winner), "{case:?} {mover} {bits}");
                let mut next = case.with(mover, report.advice.unwrap() as usize);
                assert_eq!(next.minimax(mover.opponent(), &mut known), winner, "{case:?} {mover} {bits}");
                let unused =
                    case.free().into_iter().filter(|&vertex| !report.carrier.contains(&(vertex as u32)));
                let mut confined =
                    unused.fold(case.clone(), |case, vertex| case.with(winner.opponent(), vertex));
                assert_eq!(confined.minimax(mover, &mut known), winner, "{case:?} {mover} {bits}");
            }
        }
    }
    assert!(wins.iter().all(|&count| count > 150), "{wins:?}");
}

#[test]
fn one_solver_follows_a_game_whoever_moves() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..500 {
        let (mut case, mut known) = (Case::random(&mut rng, 10), HashMap::new());
        let mut solver = case.solver(Techniques::ALL);
        while case.winner().is_none() {
            let mover = rng.selection([Maker, Breaker]).unwrap();
            let report = solver.solve(&case.owners, mover, AMPLE);
            assert_eq!(report.winner, Ok(case.minimax(mover, &mut known)), "{case:?} {mover}");
            case = case.with(
                mover,
                if rng.bool() {
                    report.advice.unwrap() as usize
                } else {
                    rng.selection(case.free()).unwrap()
                },
            );
        }
    }
}

#[test]
fn the_checker_confirms_games_too_large_for_minimax() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..400 {
        let (case, mover) = (Case::random(&mut rng, 22), rng.selection([Maker, Breaker]).unwrap());
        let winner = case.solver(Techniques::ALL).solve(&case.owners, mover, AMPLE).winner.unwrap();
        assert!(case.is_certified(mover, winner), "{case:?} {mover}");
    }
}

#[test]
fn wide_sets_give_the_answers_of_narrow_ones() {
    let mut rng = Rng::with_seed(4);
    for leaves in [55, 120, 480].repeat(30) {
        let case = Case { dual: None, ..Case::random(&mut rng, 16) };
        // Leaves at the source come first, and push the other cells across the ends of words.
        let mut ends: Vec<[u32; 2]> =
            case.graph.ends.iter().map(|ends| ends.map(|end| end + leaves)).collect();
        ends.extend((0..leaves).map(|leaf| [leaf, case.terminals()[0] + leaves]));
        let owners = [vec![None; leaves as usize], case.owners.clone()].concat();
        let wide = Case { graph: Graph { vertex_count: owners.len(), ends }, dual: None, owners };
        let mover = rng.selection([Maker, Breaker]).unwrap();
        let [narrow, wide] =
            [case, wide].map(|case| case.solver(Techniques::ALL).solve(&case.owners, mover, AMPLE));
        assert_eq!(narrow.winner, wide.winner);
    }
}

#[test]
fn little_memory_gives_the_right_answer_or_none() {
    // Black wins with f1, and loses with a2.
    for (opening, winner) in [(5, Maker), (6, Breaker)] {
        let case = Case::hex(6, 6).with(Maker, opening);
        let within = |bytes: usize| {
            let stop = |used| (used > bytes).then(|| panic!("{used} of {bytes} bytes")).is_some();
            case.solver(Techniques::ALL).solve(&case.owners, Breaker, Budget { bytes, stop: &stop }).winner
        };
        assert_eq!(within(100_000), Ok(winner));
        assert_eq!(within(1000), Err(Halt::OutOfMemory));
    }
}

#[test]
fn a_tree_that_never_fits_changes_no_winner_and_no_winning_move() {
    let mut rng = Rng::with_seed(6);
    for _ in 0..200 {
        let (mut case, mover) = (Case::hex(6, 6), rng.selection([Maker, Breaker]).unwrap());
        for side in [mover.opponent(), mover, mover.opponent()] {
            case = case.with(side, rng.selection(case.free()).unwrap());
        }
        let solve =
            |case: &Case, mover, budget| case.solver(Techniques::ALL).solve(&case.owners, mover, budget);
        let (winner, report) =
            (solve(&case, mover, AMPLE).winner, solve(&case, mover, Budget { bytes: 20_000, ..AMPLE }));
        assert_eq!(report.winner, winner, "{case:?}");
        if winner == Ok(mover) {
            let next = case.with(mover, report.advice.unwrap() as usize);
            assert_eq!(solve(&next, mover.opponent(), AMPLE).winner, winner, "{case:?}");
        }
    }
}

#[test]
fn a_win_is_held_with_no_time_to_think() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..10 {
        let mut case = Case::hex(6, 6);
        let (mut solver, hero) = (case.solver(Techniques::ALL), rng.selection([Maker, Breaker]).unwrap());
        let mut budget = AMPLE;
        while case.winner().is_none() {
            let report = solver.solve(&case.owners, hero, budget);
            budget.stop = &|_| true;
            case = case.with(hero, report.advice.unwrap() as usize);
            let probes = report
                .carrier
                .iter()
                .map(|&vertex| vertex as usize)
                .filter(|&vertex| case.owners[vertex].is_none());
            if let Some(probe) = rng.selection(probes.collect::<Vec<_>>()).filter(|_| case.winner().is_none())
            {
                case = case.with(hero.opponent(), probe);
            }
        }
        assert_eq!(case.winner(), Some(hero));
    }
}

#[test]
fn a_stopped_search_still_gives_a_move() {
    let (case, calls) = (Case::hex(19, 19), Cell::new(0));
    let stop = |_| calls.replace(calls.get() + 1) >= 2;
    let report = case.solver(Techniques::ALL).solve(&case.owners, Maker, Budget { stop: &stop, ..AMPLE });
    assert_eq!((report.winner, calls.get()), (Err(Halt::Stopped), 3));
    assert!(report.advice.is_some_and(|cell| cell < 361));
}

#[test]
fn the_deepest_proof_fits_on_a_small_stack() {
    // A chain of pairs, each next to both cells of the one before.
    let count = MOST_CELLS as u32;
    let mut ends = vec![[0, count], [1, count], [count - 2, count + 1], [count - 1, count + 1]];
    ends.extend((2..count).flat_map(|cell| [[cell, (cell & !1) - 2], [cell, (cell & !1) - 1]]));
    let owners = vec![None; MOST_CELLS + 2];
    let case = Case { graph: Graph { vertex_count: owners.len(), ends }, dual: None, owners };
    let (mut solver, calls) = (case.solver(Techniques::ALL), Cell::new(0));
    assert_eq!(solver.solve(&case.owners, Breaker, AMPLE).winner, Ok(Maker));
    let stop = |_| calls.replace(calls.get() + 1) > MOST_CELLS / 2;
    assert_eq!(solver.prove(Breaker, Maker, Budget { stop: &stop, ..AMPLE }).err(), Some(Halt::Stopped));
}
