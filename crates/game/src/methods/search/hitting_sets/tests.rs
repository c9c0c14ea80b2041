//! The search against plain minimax and the checker, with each technique on and off.

#[path = "../../../../tests/common/mod.rs"]
mod common;

use fastrand::Rng;

use super::{EdgeGame, Subgame, model};
use crate::base::Set;
use crate::methods::neural::Row;
use crate::methods::search::{Engine, Finding, Halt, Search, SearchLimits, Techniques, Win};
use crate::model::{Board, Claim, Position, Rules, Side};
use common::{Crossing, Minimax, random_position};

fn all_and_each_off() -> [Techniques; 7] {
    let all = Techniques::all(true);
    [
        all,
        Techniques { table: false, ..all },
        Techniques { patterns: false, ..all },
        Techniques { captures: false, ..all },
        Techniques { ordering: false, ..all },
        Techniques { small_carriers: false, ..all },
        Techniques::all(false),
    ]
}

fn search_with(techniques: Techniques) -> Search {
    let mut search = Search::new(SearchLimits::default(), true);
    search.control.techniques = techniques;
    search
}

/// The win that the search finds, once the checker has accepted its proof.
fn proved(search: &mut Search, position: &Position) -> Win {
    let Finding::Win(win) = search.run(Engine::HittingSets, position, u64::MAX) else {
        panic!("unfinished: {position:?}")
    };
    checked(win, position)
}

fn checked(win: Win, position: &Position) -> Win {
    let mut text = Vec::new();
    win.write(position.board(), &mut text).unwrap();
    let verdict = position.verify(text.as_slice()).map(|verdict| verdict.winner());
    assert_eq!(verdict, Ok(win.winner), "{position:?}\n{}", String::from_utf8_lossy(&text));
    win
}

/// The position after the winner's turn, with all but the carrier given to the loser.
fn narrowed(position: &Position, &Win { winner, ref carrier, ref turn, .. }: &Win) -> Position {
    let mut narrowed = position.clone();
    for item in position.free_items().filter(|item| !carrier.contains(item)) {
        narrowed = narrowed.with_claimed(winner.opponent(), item).unwrap();
    }
    assert!(turn.len() <= if winner == position.to_move() { position.moves_left() as usize } else { 0 });
    for &item in turn {
        narrowed = narrowed.with_claimed(winner, item).unwrap();
    }
    narrowed.give_turn_to(winner.opponent());
    narrowed
}

/// An unfinished position, perhaps in the middle of a turn.
fn random_case(rng: &mut Rng, most_edges: usize) -> Position {
    loop {
        let rules = Rules::default().with_bias(rng.u32(1..=3), rng.u32(1..=3)).unwrap();
        let edges = rng.usize(most_edges / 2..=most_edges);
        let vertices = rng.usize(edges / 3 + 2..=2 * edges / 3 + 2);
        let mut position = random_position(rng, vertices, edges, rules);
        for _ in 0..rng.usize(..3) {
            if let Some(item) = rng.choice(position.free_items().collect::<Vec<_>>()) {
                position.make_move(position.to_move(), item);
            }
        }
        if position.winner().is_none() {
            return position;
        }
    }
}

#[test]
fn every_mix_of_techniques_agrees_with_minimax() {
    let mut rng = Rng::with_seed(1);
    // Each keeps its table from case to case, so games of all shapes and biases meet in it.
    let mut searches = all_and_each_off().map(search_with);
    for _ in 0..600 {
        let position = random_case(&mut rng, 12);
        let winner = Minimax::new(&position).winner();
        for search in &mut searches {
            assert_eq!(
                proved(search, &position).winner,
                winner,
                "{:?} {position:?}",
                search.control.techniques
            );
        }
    }
}

#[test]
fn the_winner_needs_only_the_carrier_and_the_turn() {
    let (mut rng, mut search) = (Rng::with_seed(2), Search::new(SearchLimits::default(), true));
    for _ in 0..600 {
        let position = random_case(&mut rng, 13);
        let win = proved(&mut search, &position);
        assert_eq!(Minimax::new(&narrowed(&position, &win)).winner(), win.winner, "{position:?}");
    }
}

#[test]
fn games_too_large_for_minimax_are_proved() {
    let (mut rng, mut search) = (Rng::with_seed(3), Search::new(SearchLimits::default(), true));
    for _ in 0..3000 {
        proved(&mut search, &random_case(&mut rng, 40));
    }
}

#[test]
fn every_mix_of_techniques_agrees_with_the_table_of_lattices() {
    let mut rows: Vec<_> = Crossing::all().filter(|row| (50..400).contains(&row.nodes)).collect();
    rows.retain(|row| row.position().board().edge_count() <= 24);
    assert!(rows.len() > 20);
    for techniques in all_and_each_off() {
        let mut search = search_with(techniques);
        for row in &rows {
            assert_eq!(
                proved(&mut search, &row.position()).winner,
                row.winner,
                "{} {techniques:?}",
                row.board
            );
        }
    }
}

#[test]
fn trimming_keeps_every_cycle_of_the_core() {
    // An edge between the terminals, and a triangle that hangs on the target by edge 1.
    let graph = crate::base::Graph { vertex_count: 5, ends: vec![[0, 1], [1, 2], [2, 3], [3, 4], [4, 2]] };
    let set = |edges: &[usize]| edges.iter().copied().collect::<Set<1>>();
    let mut game = EdgeGame::<1>::new(&graph);
    assert_eq!(game.trim(Side::Maker, set(&[0]), set(&[1, 4])), set(&[]));
    assert_eq!(game.trim(Side::Maker, set(&[0, 2, 3]), set(&[1, 4])), set(&[4]));
    assert_eq!(game.trim(Side::Maker, set(&[0, 2, 3]), set(&[4])), set(&[4]));
}

/// The wins that a search finds with ever less memory, until not even one line of play fits.
fn wins_in_ever_less_memory(position: &Position, threads: usize, keeps_proof: bool) -> Vec<Win> {
    let limits = std::iter::successors(Some(200_000), |bytes| Some(bytes * 3 / 4));
    let win =
        |bytes| match Search::new(SearchLimits { bytes, threads, ..SearchLimits::default() }, keeps_proof)
            .run(Engine::HittingSets, position, u64::MAX)
        {
            Finding::Win(win) => Some(win),
            Finding::Unfinished { halt: Halt::OutOfMemory | Halt::ProofTooLarge, .. } => None,
            other => panic!("{other:?}"),
        };
    limits.map_while(win).collect()
}

/// A lattice with a few random claims, whose search is long enough to have something to forget, and its winner.
fn lasting_case(rng: &mut Rng) -> (Position, Side) {
    loop {
        let name =
            rng.choice(["square:5x4", "tri:4x4", "tri:5x3", "honeycomb:6x5", "hex:5", "hex:6x4"]).unwrap();
        let rules = Rules::default().with_bias(rng.u32(1..=3), rng.u32(2..=3)).unwrap();
        let mut position = Position::new(Board::named(name).unwrap(), rules).unwrap();
        for _ in 0..rng.usize(..6) {
            let item = rng.choice(position.free_items().collect::<Vec<_>>()).unwrap();
            position.make_move(position.to_move(), item);
        }
        let mut search = Search::new(SearchLimits::default(), false);
        if position.winner().is_none()
            && let Some(winner) = search.run(Engine::HittingSets, &position, 5000).winner()
            && search.positions() > 500
        {
            return (position, winner);
        }
    }
}

#[test]
fn forgetting_changes_no_winner_and_leaves_carriers_that_win() {
    let (mut rng, mut ample) = (Rng::with_seed(4), Search::new(SearchLimits::default(), false));
    for case in 0..30 {
        let (position, winner) = lasting_case(&mut rng);
        let wins = wins_in_ever_less_memory(&position, 1 + 2 * usize::from(case % 4 == 0), false);
        assert!(!wins.is_empty(), "{position:?}");
        for win in wins {
            assert_eq!(win.winner, winner, "{position:?}");
            let rest = narrowed(&position, &win);
            assert_eq!(
                rest.winner().or_else(|| ample.run(Engine::HittingSets, &rest, u64::MAX).winner()),
                Some(winner),
                "{position:?}"
            );
        }
    }
}

#[test]
fn forgetting_leaves_proofs_that_the_checker_accepts() {
    let (mut rng, mut proofs) = (Rng::with_seed(5), 0);
    while proofs < 20 {
        let (position, winner) = lasting_case(&mut rng);
        if position.board().claim() == Claim::Edges {
            for win in wins_in_ever_less_memory(&position, 1, true) {
                assert_eq!(checked(win, &position).winner, winner);
                proofs += 1;
            }
        }
    }
}

/// Weights that are as confident as they are wrong. Some overflow, so that the model's figures are not numbers.
fn nonsense(rng: &mut Rng) -> &'static [Row] {
    let scale = rng.choice([0.3, 0.5, 1.0, 1e6]).unwrap();
    model::WEIGHTS.iter().map(|row| Row(row.map(|_| scale * (rng.f32() - 0.5)))).collect::<Vec<_>>().leak()
}

#[test]
fn no_winner_depends_on_the_weights() {
    let (mut rng, mut proofs) = (Rng::with_seed(6), 0);
    for case in 0..60 {
        let (position, winner) = lasting_case(&mut rng);
        let mut search = Search::new(SearchLimits { threads: 1 + case % 2, ..SearchLimits::default() }, true);
        search.hitting_sets.weights = nonsense(&mut rng);
        // A bad order can make a search very long.
        if position.board().claim() == Claim::Edges
            && let Finding::Win(win) = search.run(Engine::HittingSets, &position, 50_000)
        {
            assert_eq!(checked(win, &position).winner, winner, "{position:?}");
            proofs += 1;
        }
    }
    assert!(proofs >= 10, "{proofs}");
}

#[test]
fn the_model_finds_short_proofs_that_the_currents_miss() {
    let rules = Rules::default().with_bias(3, 4).unwrap().with_first(Side::Breaker);
    let position = Position::new(Board::named("square:5x8").unwrap(), rules).unwrap();
    let winner_within = |bytes| {
        let mut search = Search::new(SearchLimits { bytes, ..SearchLimits::default() }, false);
        search.run(Engine::HittingSets, &position, 30_000).winner()
    };
    // The second limit leaves no room for the model.
    assert_eq!([1 << 30, 2 * model::MODEL_BYTES].map(winner_within), [Some(Side::Breaker), None]);
}
