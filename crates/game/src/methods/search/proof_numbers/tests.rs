//! The search against plain minimax and the checker, with each deduction on and off.

use std::collections::HashMap;
use std::sync::Arc;

use fastrand::Rng;

use super::analysis::StaticAnalysis;
use super::cells::{CellGraph, CellMap};
use super::dfpn::Dfpn;
use super::{MOST_ITEMS, Outlook, ProofNumberSearch, model};
use crate::base::Set;
use crate::methods::search::{Finding, Halt, Progress, SearchControl, SearchLimits, Techniques, Win};
use crate::model::Side::{self, Breaker, Maker};
use crate::model::{Board, Claim, Item, Position, Rules};

fn hex(width: u32, height: u32) -> Position {
    Position::new(Board::named(&format!("hex:{width}x{height}")).unwrap(), Rules::default()).unwrap()
}

/// The game on the vertices `0..count`, in that order, between the given terminals.
fn on_graph(count: usize, ends: &[[u32; 2]], terminals: [u32; 2]) -> Position {
    let loops = (0..count as u32).map(|vertex| [vertex; 2]);
    let edges = loops.chain(ends.iter().copied()).map(|[u, v]| (format!("v{u}"), format!("v{v}")));
    let board = Board::from_edges(edges).unwrap();
    let [source, target] = terminals.map(|end| [board.vertex(&format!("v{end}")).unwrap()]);
    let board = board.with_terminals(&source, &target).unwrap().with_claim(Claim::Vertices);
    Position::new(board, Rules::default()).unwrap()
}

/// The same game without a dual graph, after so many new leaves at the source.
fn with_leaves(position: &Position, leaves: u32) -> Position {
    let (board, shift) = (position.board(), |vertex: u32| vertex + leaves);
    let terminals = board.terminals().each_ref().map(|terminals| shift(terminals[0]));
    let mut ends: Vec<[u32; 2]> = board.graph().ends.iter().map(|ends| ends.map(shift)).collect();
    ends.extend((0..leaves).map(|leaf| [leaf, terminals[0]]));
    let empty = on_graph(board.vertex_count() + leaves as usize, &ends, terminals);
    let claims = board.items().filter_map(|item| Some((position.owner(item)?, Item::at(shift(item.0)))));
    claims.fold(empty, |position, (side, item)| with(&position, side, item))
}

fn with(position: &Position, side: Side, item: Item) -> Position {
    position.clone().with_claimed(side, item).unwrap()
}

fn any_free(rng: &mut Rng, position: &Position) -> Item {
    rng.choice(position.free_items().collect::<Vec<_>>()).unwrap()
}

fn any_side(rng: &mut Rng) -> Side {
    rng.choice(Side::BOTH).unwrap()
}

/// Hex with or without its dual, or any graph, with at most `most_free` vertices left free.
fn random_case(rng: &mut Rng, most_free: usize) -> Position {
    let mut case = hex(rng.u32(1..=5), rng.u32(1..=5));
    if rng.bool() {
        let count = rng.u32(4..=18);
        let ends: Vec<_> =
            (0..rng.u32(count..3 * count)).map(|_| [rng.u32(..count), rng.u32(..count)]).collect();
        case = on_graph(count as usize, &ends, [count - 2, count - 1]);
    } else if rng.u8(..4) == 0 {
        case = with_leaves(&case, 0);
    }
    while case.free_items().count() > most_free {
        case = with(&case, any_side(rng), any_free(rng, &case));
    }
    if case.winner().is_some() { random_case(rng, most_free) } else { case }
}

/// Minimax on one board, which keeps its results from one position to the next.
#[derive(Default)]
struct Reference(HashMap<(Vec<Option<Side>>, Side), Side>);

impl Reference {
    fn winner(&mut self, position: &Position, mover: Side) -> Side {
        let key = (position.owners().to_vec(), mover);
        if let Some(&winner) = self.0.get(&key) {
            return winner;
        }
        let wins = |item| self.winner(&with(position, mover, item), mover.opponent()) == mover;
        let searched = || if position.free_items().any(wins) { mover } else { mover.opponent() };
        let winner = position.winner().unwrap_or_else(searched);
        *self.0.entry(key).or_insert(winner)
    }
}

fn ample(keeps_proof: bool) -> SearchControl {
    SearchControl::new(SearchLimits::default(), keeps_proof)
}

fn limited(bytes: usize, stop: impl Fn(Progress) -> bool + Send + Sync + 'static) -> SearchControl {
    SearchControl::new(SearchLimits { bytes, stop: Some(Arc::new(stop)), ..SearchLimits::default() }, false)
}

fn run(search: &mut ProofNumberSearch, control: &SearchControl, position: &Position, mover: Side) -> Finding {
    let mut position = position.clone();
    position.give_turn_to(mover);
    search.run(control, &position)
}

fn solve(control: &SearchControl, position: &Position, mover: Side) -> Win {
    match run(&mut ProofNumberSearch::default(), control, position, mover) {
        Finding::Win(win) => win,
        other => panic!("{other:?} {position:?}"),
    }
}

/// The winner, once the checker has confirmed it.
fn certify(control: &SearchControl, position: &Position, mover: Side) -> Side {
    let (win, mut case, mut text) = (solve(control, position, mover), position.clone(), Vec::new());
    case.give_turn_to(mover);
    win.write(case.board(), &mut text).unwrap();
    assert_eq!(case.verify(text.as_slice()).map(|verdict| verdict.winner()), Ok(win.winner), "{case:?}");
    win.winner
}

fn best_move(finding: &Finding) -> Item {
    match finding {
        Finding::Win(Win { defence: Some(item), .. }) => *item,
        Finding::Win(Win { turn, .. }) | Finding::Unfinished { turn, .. } => turn[0],
    }
}

fn techniques(bits: u8) -> Techniques {
    let [dead, captures, dominated, connections, small_carriers, patterns] =
        [0, 1, 2, 3, 4, 5].map(|bit| bits >> bit & 1 == 1);
    let ordering = bits.count_ones().is_multiple_of(2);
    Techniques {
        dead,
        captures,
        dominated,
        connections,
        small_carriers,
        patterns,
        ordering,
        ..Techniques::all(true)
    }
}

#[test]
fn every_choice_of_deductions_agrees_with_minimax() {
    let (mut rng, mut wins) = (Rng::with_seed(1), [0; 2]);
    for _ in 0..300 {
        let (case, mut reference) = (random_case(&mut rng, 10), Reference::default());
        for mover in Side::BOTH {
            let winner = reference.winner(&case, mover);
            wins[winner as usize] += 1;
            for bits in 0..64 {
                let win =
                    solve(&SearchControl { techniques: techniques(bits), ..ample(false) }, &case, mover);
                assert_eq!(win.winner, winner, "{case:?} {mover} {bits}");
                let unused = case.free_items().filter(|item| !win.carrier.contains(item));
                let confined = unused.fold(case.clone(), |case, item| with(&case, winner.opponent(), item));
                assert_eq!(reference.winner(&confined, mover), winner, "{case:?} {mover} {bits}");
                let next = with(&case, mover, best_move(&Finding::Win(win)));
                assert_eq!(reference.winner(&next, mover.opponent()), winner, "{case:?} {mover} {bits}");
            }
        }
    }
    assert!(wins.iter().all(|&count| count > 150), "{wins:?}");
}

#[test]
fn one_search_follows_a_game_whoever_moves() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..500 {
        let (mut case, mut reference) = (random_case(&mut rng, 10), Reference::default());
        let mut search = ProofNumberSearch::default();
        while case.winner().is_none() {
            let mover = any_side(&mut rng);
            let finding = run(&mut search, &ample(false), &case, mover);
            assert_eq!(finding.winner(), Some(reference.winner(&case, mover)), "{case:?} {mover}");
            case =
                with(&case, mover, if rng.bool() { best_move(&finding) } else { any_free(&mut rng, &case) });
        }
    }
}

#[test]
fn the_checker_confirms_games_too_large_for_minimax() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..400 {
        certify(&ample(true), &random_case(&mut rng, 22), any_side(&mut rng));
    }
}

#[test]
fn every_choice_of_deductions_is_certified() {
    let mut rng = Rng::with_seed(7);
    for bits in (0..64).cycle().take(1280) {
        let control = SearchControl { techniques: techniques(bits), ..ample(true) };
        certify(&control, &random_case(&mut rng, 12), any_side(&mut rng));
    }
}

#[test]
fn a_proof_costs_less_than_three_searches() {
    for (opening, winner) in [("c1", Breaker), ("b3", Maker)] {
        let (empty, plain, proving) = (hex(7, 7), ample(false), ample(true));
        let case = with(&empty, Maker, empty.item(opening).unwrap());
        assert_eq!([solve(&plain, &case, Breaker).winner, certify(&proving, &case, Breaker)], [winner; 2]);
        assert!(proving.positions() < 3 * plain.positions(), "{opening}: {}", proving.positions());
    }
}

/// A game of Hex after so many random moves.
fn opened(rng: &mut Rng, size: u32, moves: usize) -> Position {
    let mut case = hex(size, size);
    for side in Side::BOTH.into_iter().cycle().take(moves) {
        case = with(&case, side, any_free(rng, &case));
        case.give_turn_to(side.opponent());
    }
    case
}

/// Minimax for a side that must join the ends of a graph, with its opponent to move.
fn holds(graph: &CellGraph<1>, own: Set<1>, free: Set<1>, known: &mut HashMap<[[u64; 1]; 2], bool>) -> bool {
    if let Some(&holds) = known.get(&[own.words(), free.words()]) {
        return holds;
    }
    let mut is_answered = |cell: usize| {
        let left = free - Set::of(cell);
        left.into_iter().any(|reply| holds(graph, own | Set::of(reply), left - Set::of(reply), known))
    };
    let holds =
        graph.is_joined_by(own) || (graph.is_joined_by(own | free) && free.into_iter().all(&mut is_answered));
    known.insert([own.words(), free.words()], holds);
    holds
}

#[test]
fn every_small_template_is_a_connection_by_minimax() {
    let (mut rng, control, mut checked) = (Rng::with_seed(7), ample(false), 0);
    while checked < 150 {
        let case = opened(&mut rng, 7, 6);
        let cells = CellMap::of(&case);
        let mut analysis = StaticAnalysis::<1>::new(&cells, &case, model::weights(), control.techniques);
        assert!(Dfpn::new(&mut analysis, &control, 1).solve(cells.stones(&case), Maker).is_ok());
        for side in Side::BOTH {
            let (templates, fixed) = (&analysis.templates[side], cells.stones(&case).held[side]);
            templates.lemmas.find(0, Set::EMPTY, Set::EMPTY, |number, lemma| {
                let ends = templates.lemmas.label(number).map(|end| templates.around(end));
                let graph = CellGraph { ends, ..analysis.fill_in.graphs[side].clone() };
                if lemma.carrier.len() <= 12 {
                    checked += 1;
                    assert!(
                        holds(&graph, lemma.stones | fixed, lemma.carrier, &mut HashMap::new()),
                        "{case:?} {lemma:?}"
                    );
                }
            });
        }
    }
}

#[test]
fn templates_change_no_winner_and_save_positions() {
    let (mut rng, mut counts) = (Rng::with_seed(8), [0; 2]);
    for round in 0..60 {
        let case = opened(&mut rng, 8, 12);
        // The same game on a graph without a dual is much harder.
        let case = if round % 4 == 0 { with_leaves(&opened(&mut rng, 6, 4), 0) } else { case };
        let [plain, quick] = [false, true].map(|templates| {
            let control = SearchControl {
                techniques: Techniques { templates, ..Techniques::all(true) },
                ..ample(false)
            };
            let win = solve(&control, &case, Maker);
            counts[usize::from(templates)] += control.positions();
            win
        });
        assert_eq!(plain.winner, quick.winner, "{case:?}");
    }
    assert!(counts[1] < counts[0], "{counts:?}");
}

fn think(search: &mut ProofNumberSearch, position: &Position, positions: u64, threads: usize) -> Outlook {
    search.think(
        &SearchControl::new(SearchLimits { positions, threads, ..SearchLimits::default() }, false),
        position,
    )
}

fn after(position: &Position, item: Item) -> Position {
    let mut next = with(position, position.to_move(), item);
    next.give_turn_to(position.to_move().opponent());
    next
}

#[test]
fn the_tree_search_settles_games_as_the_solver_does_on_any_number_of_threads() {
    let mut rng = Rng::with_seed(9);
    for threads in [1, 2, 5].repeat(8) {
        let (mut case, mut search) = (opened(&mut rng, 7, 4), ProofNumberSearch::default());
        while case.winner().is_none() {
            // A short look leaves a tree for the next to build on.
            let outlook = think(&mut search, &case, if rng.bool() { 40 } else { u64::MAX }, threads);
            let (mover, best) = (case.to_move(), outlook.best().unwrap());
            if let Some(winner) = outlook.winner {
                assert_eq!(winner, solve(&ample(false), &case, mover).winner, "{case:?}");
                let next = after(&case, best);
                assert_eq!(
                    winner,
                    next.winner().unwrap_or_else(|| solve(&ample(false), &next, mover.opponent()).winner)
                );
            }
            case = after(&case, if rng.u8(..4) > 0 { best } else { any_free(&mut rng, &case) });
        }
    }
}

#[test]
fn the_tree_is_kept_along_the_moves_that_are_played() {
    let (case, mut search) = (hex(11, 11), ProofNumberSearch::default());
    let line = think(&mut search, &case, 400, 1).candidates.swap_remove(0).line;
    let later = line[..2].iter().fold(case, |case, &item| after(&case, item));
    let simulations = |search: &mut ProofNumberSearch| -> u32 {
        think(search, &later, 0, 1).candidates.iter().map(|candidate| candidate.simulations).sum()
    };
    assert!(simulations(&mut search) > 3);
    assert_eq!(simulations(&mut ProofNumberSearch::default()), 0);
}

#[test]
fn the_tree_search_keeps_to_its_memory_and_holds_what_it_has_proved() {
    let (mut rng, bytes) = (Rng::with_seed(10), 1 << 20);
    let stop = move |at: Progress| {
        assert!(at.bytes() <= bytes, "{at:?}");
        at.positions() > 300
    };
    for _ in 0..6 {
        let (mut case, mut searches) = (opened(&mut rng, 9, 2), [0, 1].map(|_| ProofNumberSearch::default()));
        let mut proved = None;
        while case.winner().is_none() {
            let (mover, has_won) = (case.to_move(), proved == Some(case.to_move()));
            let control = if has_won { limited(bytes, |_| true) } else { limited(bytes, stop) };
            let outlook = searches[mover as usize].think(&control, &case);
            assert!(!has_won || outlook.winner == proved, "{case:?}");
            proved = proved.or(outlook.winner.filter(|&winner| winner == mover));
            case = after(&case, outlook.best().unwrap());
        }
        assert_eq!(case.winner(), proved);
    }
}

#[test]
fn wide_sets_give_the_answers_of_narrow_ones() {
    let mut rng = Rng::with_seed(4);
    for leaves in [55, 120, 480].repeat(30) {
        let (case, mover) = (random_case(&mut rng, 16), any_side(&mut rng));
        // The leaves come first, and push the other cells across the ends of words.
        let [narrow, wide] =
            [0, leaves].map(|leaves| certify(&ample(true), &with_leaves(&case, leaves), mover));
        assert_eq!(narrow, wide);
    }
}

#[test]
fn little_memory_gives_the_right_answer_or_none() {
    for (opening, winner) in [("f1", Maker), ("a2", Breaker)] {
        let empty = hex(6, 6);
        let case = with(&empty, Maker, empty.item(opening).unwrap());
        let within = |bytes: usize| {
            let stop =
                move |at: Progress| (at.bytes() > bytes).then(|| panic!("{at:?} of {bytes}")).is_some();
            run(&mut ProofNumberSearch::default(), &limited(bytes, stop), &case, Breaker)
        };
        assert_eq!(within(100_000).winner(), Some(winner));
        assert!(matches!(within(1000), Finding::Unfinished { halt: Halt::OutOfMemory, .. }));
    }
}

#[test]
fn a_tree_that_never_fits_changes_no_winner_and_no_winning_move() {
    let mut rng = Rng::with_seed(6);
    for _ in 0..200 {
        let (mut case, mover) = (hex(6, 6), any_side(&mut rng));
        for side in [mover.opponent(), mover, mover.opponent()] {
            case = with(&case, side, any_free(&mut rng, &case));
        }
        let win = solve(&limited(20_000, |_| false), &case, mover);
        assert_eq!(win.winner, solve(&ample(false), &case, mover).winner, "{case:?}");
        if win.winner == mover {
            let next = with(&case, mover, win.turn[0]);
            assert_eq!(solve(&ample(false), &next, mover.opponent()).winner, mover, "{case:?}");
        }
    }
}

#[test]
fn a_win_is_held_with_no_time_to_think() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..10 {
        let (mut case, hero) = (hex(6, 6), any_side(&mut rng));
        let (mut search, mut control) = (ProofNumberSearch::default(), ample(false));
        while case.winner().is_none() {
            let finding = run(&mut search, &control, &case, hero);
            control = limited(1 << 30, |_| true);
            case = with(&case, hero, best_move(&finding));
            let mut probes = if let Finding::Win(win) = finding { win.carrier } else { Vec::new() };
            probes.retain(|&item| case.owner(item).is_none());
            if let Some(probe) = rng.choice(probes).filter(|_| case.winner().is_none()) {
                case = with(&case, hero.opponent(), probe);
            }
        }
        assert_eq!(case.winner(), Some(hero));
    }
}

#[test]
fn a_stopped_search_still_gives_a_move() {
    let (case, control) = (hex(19, 19), limited(1 << 30, |at| at.positions() > 2));
    let finding = run(&mut ProofNumberSearch::default(), &control, &case, Maker);
    assert!(matches!(finding, Finding::Unfinished { halt: Halt::Stopped, .. }));
    assert_eq!(control.positions(), 3);
    assert!(case.free_items().any(|item| item == best_move(&finding)));
}

#[test]
fn the_deepest_proof_fits_on_a_small_stack() {
    // A chain of pairs, each next to both cells of the one before.
    let count = MOST_ITEMS as u32;
    let mut ends = vec![[0, count], [1, count], [count - 2, count + 1], [count - 1, count + 1]];
    ends.extend((2..count).flat_map(|cell| [[cell, (cell & !1) - 2], [cell, (cell & !1) - 1]]));
    let case = on_graph(MOST_ITEMS + 2, &ends, [count, count + 1]);
    assert_eq!(certify(&ample(true), &case, Breaker), Maker);
    // With a stone in every other pair it is a chain of bridges, which H-search connects if they are not captured.
    let case = (0..count).step_by(4).fold(case, |case, cell| with(&case, Maker, Item::at(cell)));
    let techniques = Techniques { captures: false, ..Techniques::all(true) };
    assert_eq!(certify(&SearchControl { techniques, ..ample(true) }, &case, Breaker), Maker);
}

#[test]
fn a_proof_obeys_the_limit_on_positions() {
    let (case, control) = (hex(6, 6), ample(false));
    solve(&control, &case, Maker);
    let control = SearchControl { most_positions: control.positions() + 1, ..ample(true) };
    let finding = run(&mut ProofNumberSearch::default(), &control, &case, Maker);
    assert!(matches!(finding, Finding::Unfinished { halt: Halt::Stopped, .. }));
}
