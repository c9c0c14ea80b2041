//! The census against one solve for each pair. On small graphs the two share no algorithm.

use std::collections::BTreeSet;

use fastrand::Rng;
use shannon_game::census::{Census, Filter, Table, Totals};
use shannon_game::{Board, Outcome, Position, Reader, Rules, Solver, Vertex};

const OUTCOMES: [Outcome; 3] = [Outcome::Maker, Outcome::First, Outcome::Breaker];

fn solve(board: &Board, [source, target]: [Vertex; 2]) -> Outcome {
    let board = board.clone().with_terminals(&[source], &[target]).unwrap();
    Solver::new().solve(&Position::new(board, Rules::default()).unwrap()).unwrap().outcome().unwrap()
}

/// Edges join vertices at most `reach` apart, so that clumps and blocks of all sizes form.
fn banded_board(random: &mut Rng, vertices: usize, reach: usize) -> Board {
    let edges = (0..random.usize(vertices..=2 * vertices)).map(|_| {
        let from = random.usize(..vertices);
        let step = if random.u8(..30) == 0 { 0 } else { random.usize(1..=reach) };
        (from.to_string(), ((from + step) % vertices).to_string())
    });
    Board::from_edges(edges).unwrap()
}

fn counts(totals: Totals) -> [u64; 3] {
    OUTCOMES.map(|outcome| totals.count(outcome))
}

#[test]
fn every_pair_has_the_outcome_that_a_solve_gives() {
    let mut random = Rng::with_seed(1);
    for _ in 0..600 {
        let (vertices, reach) = (random.usize(1..20), random.usize(1..12));
        let board = banded_board(&mut random, vertices, reach);
        let (table, mut expected) = (Table::of(&board).unwrap(), [0; 3]);
        for ([u, v], outcome) in table.pairs() {
            assert_eq!([outcome, table.outcome(v, u)], [solve(&board, [u, v]); 2]);
            expected[outcome as usize] += 1;
        }
        assert_eq!(counts(table.totals()), expected);
    }
}

#[test]
fn large_graphs_agree_on_samples_of_each_outcome() {
    let (mut random, mut seen) = (Rng::with_seed(2), BTreeSet::new());
    for reach in [5, 20, 100, 1000] {
        let board = banded_board(&mut random, 1000, reach);
        let table = Table::of(&board).unwrap();
        for outcome in OUTCOMES {
            let pairs = table.pairs().filter(|&(_, found)| found == outcome);
            for (pair, _) in random.choose_multiple(pairs, 15) {
                assert_eq!(solve(&board, pair), outcome);
                seen.insert(outcome.as_str());
            }
        }
    }
    assert_eq!(seen.len(), 3);
}

/// Henneberg's construction: each new vertex is joined to two others, or splits an edge and is joined to a third.
fn laman_edges(random: &mut Rng, vertices: usize) -> Vec<[usize; 2]> {
    let (mut edges, splitting) = (vec![[0, 1], [1, 2], [2, 0]], random.f64());
    for new in 3..vertices {
        let (mut others, mut degree) = (BTreeSet::new(), 2);
        if random.f64() < splitting {
            (others, degree) = (edges.swap_remove(random.usize(..edges.len())).into(), 3);
        }
        while others.len() < degree {
            others.insert(random.usize(..new));
        }
        edges.extend(others.into_iter().map(|other| [new, other]));
    }
    edges
}

fn numbered_board(edges: &[[usize; 2]]) -> Board {
    Board::from_edges(edges.iter().map(|[u, v]| (u.to_string(), v.to_string()))).unwrap()
}

#[test]
fn whoever_starts_wins_between_any_two_vertices_of_a_laman_graph() {
    let mut random = Rng::with_seed(3);
    for vertices in [3, 16, 17, 100, 3000] {
        let totals = Table::of(&numbered_board(&laman_edges(&mut random, vertices))).unwrap().totals();
        assert_eq!(counts(totals), [0, totals.pairs(), 0]);
    }
}

#[test]
fn graphs_near_to_laman_graphs_agree_with_solves() {
    let mut random = Rng::with_seed(4);
    for _ in 0..80 {
        let vertices = random.usize(12..36);
        let mut edges = laman_edges(&mut random, vertices);
        for _ in 0..random.usize(..4) {
            edges.swap_remove(random.usize(..edges.len()));
        }
        for _ in 0..random.usize(..4) {
            edges.push([random.usize(..vertices), random.usize(..vertices)]);
        }
        let board = numbered_board(&edges);
        let (table, mut expected) = (Table::of(&board).unwrap(), [0; 3]);
        for (pair, outcome) in table.pairs() {
            assert_eq!(outcome, solve(&board, pair), "{edges:?}");
            expected[outcome as usize] += 1;
        }
        assert_eq!(counts(table.totals()), expected);
    }
}

/// All connected graphs on 4 to 7 vertices, as `geng -c` lists them.
const CONNECTED: &str = include_str!("../samples/connected.g6");

fn run(census: Census, input: &str) -> (shannon_game::Result<Totals>, String) {
    let mut passed = String::new();
    let report = census.run(input.as_bytes(), |lines, _| {
        passed += lines;
        true
    });
    (report.map(|report| report.totals()), passed)
}

#[test]
fn connected_graphs_have_the_known_totals() {
    for (size, graphs, expected) in [
        ('C', 6, [6, 20, 10]),
        ('D', 21, [46, 103, 61]),
        ('E', 112, [545, 703, 432]),
        ('F', 853, [8415, 6002, 3496]),
    ] {
        let lines: String = CONNECTED.split_inclusive('\n').filter(|line| line.starts_with(size)).collect();
        let totals = run(Census::new(), &lines).0.unwrap();
        assert_eq!((totals.graphs(), counts(totals)), (graphs, expected));
    }
}

#[test]
fn threads_keep_the_totals_the_order_and_the_first_bad_line() {
    const COPIES: usize = 100;
    let census = Census::new().with_filter(Filter::Any(Outcome::Breaker));
    let (once, passed_once) = run(census.clone(), CONNECTED);
    let long = CONNECTED.repeat(COPIES);
    for threads in [1, 3] {
        let (totals, passed) = run(census.clone().with_threads(threads), &long);
        assert_eq!(counts(totals.unwrap()), counts(once.clone().unwrap()).map(|count| count * COPIES as u64));
        assert!(passed == passed_once.repeat(COPIES));

        let (totals, passed) = run(census.clone().with_threads(threads), &format!("{long}F?\n{CONNECTED}\0"));
        assert!(totals.is_err() && passed_once.repeat(COPIES).starts_with(&passed));
        let (totals, passed) = run(census.clone().with_threads(threads), &format!("{long}F?\n{long}F\n"));
        assert_eq!(totals.unwrap_err().line(), Some(long.lines().count() + 1));
        assert!(passed == passed_once.repeat(COPIES));
    }
}

#[test]
fn filters_pass_on_what_solves_would() {
    let graphs = || CONNECTED.split_inclusive('\n').take(139);
    let input: String = graphs().collect();
    let those = |keeps: &dyn Fn(Vec<Outcome>) -> bool| -> String {
        let outcomes = |line: &str| {
            let board = Reader::new().read(line.as_bytes()).unwrap().into_board();
            Table::of(&board).unwrap().pairs().map(|(pair, _)| solve(&board, pair)).collect()
        };
        graphs().filter(|line| keeps(outcomes(line))).collect()
    };
    for outcome in OUTCOMES {
        let [any, every] = [Filter::Any, Filter::Every].map(|kind| Census::new().with_filter(kind(outcome)));
        assert_eq!(run(any.clone(), &input).1, those(&|all| all.contains(&outcome)));
        assert_eq!(run(every, &input).1, those(&|all| all.iter().all(|&found| found == outcome)));
        assert_eq!(run(any.with_pair(2, 0).unwrap(), &input).1, those(&|all| all[1] == outcome));
    }
}

#[test]
fn an_endless_stream_stops_when_asked() {
    struct Endless;
    impl std::io::Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            buffer.chunks_mut(2).for_each(|pair| pair.copy_from_slice(&b"@\n"[..pair.len()]));
            Ok(buffer.len())
        }
    }
    let report = Census::new().with_threads(2).run(Endless, |_, totals| totals.graphs() < 50_000);
    assert!((50_000..100_000).contains(&report.unwrap().totals().graphs()));
}
