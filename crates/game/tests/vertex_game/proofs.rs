//! Certificates of the kinds `connections` and `forks`.

use fastrand::Rng;
use shannon_game::{Board, Game, Item, Position, Rules, Side, Solver};

use crate::common::{SIDES, certificate, with_rules};
use crate::{as_graph, hex, random_vertex_game, with};

fn proof(position: &Position) -> String {
    certificate(&Solver::new().with_certificate(true).solve(position).unwrap())
}

/// Plain minimax, under any bias.
fn winner(game: &mut Game) -> Side {
    let mover = game.position().to_move();
    game.winner().unwrap_or_else(|| {
        let wins = game.position().free_items().collect::<Vec<Item>>().into_iter().any(|item| {
            game.play(item).unwrap();
            let winner = winner(game);
            game.undo();
            winner == mover
        });
        if wins { mover } else { mover.opponent() }
    })
}

#[test]
fn every_opening_of_five_by_five_is_certified_with_and_without_the_dual() {
    let empty = hex(5, Side::Breaker);
    let mut wins = [0; 2];
    for item in empty.free_items() {
        let position = empty.clone().with_claimed(Side::Maker, item).unwrap();
        for position in [as_graph(&position), position] {
            let verdict = position.verify(proof(&position).as_bytes()).unwrap();
            assert!(verdict.assumptions().is_empty());
            wins[verdict.winner() as usize] += 1;
        }
    }
    assert_eq!(wins, [2 * 13, 2 * 12]);
}

#[test]
fn graphs_of_that_size_are_certified() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..300 {
        let position = random_vertex_game(&mut rng, 27, Rules::default());
        let winner = Solver::new().solve(&position).unwrap().winner();
        assert_eq!(Some(position.verify(proof(&position).as_bytes()).unwrap().winner()), winner);
    }
}

#[test]
fn a_proof_that_does_not_fit_in_memory_leaves_the_position_undecided() {
    let (position, solver) =
        (with(&hex(6, Side::Breaker), Side::Maker, "f1"), Solver::new().with_memory_limit(100_000));
    assert_eq!(solver.solve(&position).unwrap().winner(), Some(Side::Maker));
    assert_eq!(solver.with_certificate(true).solve(&position).unwrap().winner(), None);
}

/// Adds the lines of a proof by forks for `side`, who has just taken `stones`, and returns the last one's number.
fn add_forks(game: &mut Game, side: Side, stones: &str, lines: &mut Vec<String>) -> usize {
    let free = |game: &Game| game.position().free_items().collect::<Vec<Item>>();
    let line = if game.winner().is_some() {
        format!("won{stones}")
    } else {
        free(game).into_iter().fold("fork".into(), |line: String, item| {
            game.play(item).unwrap();
            let prong = add_prong(game, side, stones, lines);
            game.undo();
            line + &prong
        })
    };
    lines.push(line + "\n");
    lines.len()
}

/// The same after a winning move. Returns that move and the number.
fn add_prong(game: &mut Game, side: Side, stones: &str, lines: &mut Vec<String>) -> String {
    let prong = game.position().free_items().collect::<Vec<Item>>().into_iter().find_map(|item| {
        let name = game.position().board().item_name(item).to_string();
        game.play(item).unwrap();
        let number =
            (winner(game) == side).then(|| add_forks(game, side, &format!("{stones} {name}"), lines));
        game.undo();
        Some(format!(" {name} {}", number?))
    });
    prong.unwrap()
}

fn proof_by_forks(position: &Position) -> String {
    let (mut game, mut lines) = (Game::new(position.clone()), Vec::new());
    let side = winner(&mut game);
    if position.to_move() == side {
        add_prong(&mut game, side, "", &mut lines);
    } else {
        add_forks(&mut game, side, "", &mut lines);
    }
    format!("shannon-certificate 1\nwinner {}\nproof forks\n{}end\n", side.as_str(), lines.concat())
}

fn mutate(rng: &mut Rng, text: &str) -> String {
    let mut lines: Vec<Vec<String>> =
        text.lines().map(|line| line.split(' ').map(String::from).collect()).collect();
    let (vertex, number) = (format!("v{}", rng.usize(1..9)), rng.usize(1..6).to_string());
    let at = rng.usize(3.min(lines.len() - 1)..lines.len());
    let word = rng.usize(..lines[at].len());
    let letters: String = (0..rng.usize(1..4)).map(|_| rng.char('a'..='h')).collect();
    match rng.usize(..11) {
        0 => lines.insert(at, vec!["won".into(), vertex]),
        1 => lines.insert(at, vec!["fork".into(), vertex, number]),
        2 => lines[at][word] = vertex,
        3 => lines[at][word] = number,
        4 => lines[at].truncate(word | 1),
        5 => drop(lines.remove(at)),
        6 => drop(lines[at].remove(word)),
        7 => lines[at][word] = letters,
        8 => lines.insert(at, vec!["capture".into(), number, letters]),
        9 => lines.insert(at, vec!["restate".into(), number, "-".into(), letters]),
        _ if text.contains("maker") => return text.replace("maker", "breaker"),
        _ => return text.replace("breaker", "maker"),
    }
    lines.iter().map(|line| line.join(" ") + "\n").collect()
}

#[test]
fn no_mutation_proves_a_false_claim() {
    let (mut rng, mut verdicts) = (Rng::with_seed(2), [0; 2]);
    for round in 0..900 {
        let mut unfinished = || loop {
            let mut position = random_vertex_game(&mut rng, 8, Rules::default());
            if round % 3 == 2 {
                position = hex(3, position.to_move());
                for side in SIDES {
                    let item = rng.choice(position.free_items().collect::<Vec<_>>()).unwrap();
                    position = position.with_claimed(side, item).unwrap();
                }
            }
            if position.winner().is_none() {
                break position;
            }
        };
        let (position, other_board) = (unfinished(), unfinished());
        let original = if round % 3 == 0 { proof_by_forks(&position) } else { proof(&position) };
        assert!(position.verify(original.as_bytes()).is_ok(), "{original}{position:?}");
        let biased = Rules::default().with_bias(rng.u32(1..3), rng.u32(1..3)).unwrap();
        let other_starter = with_rules(&position, Rules::default().with_first(position.to_move().opponent()));
        let other_bias = with_rules(&position, biased.with_first(SIDES[rng.usize(..2)]));
        for position in [position, other_starter, other_bias, other_board] {
            let winner = winner(&mut Game::new(position.clone()));
            for mutations in (0..40).map(|round| round % 4) {
                let text = (0..mutations).fold(original.clone(), |text, _| mutate(&mut rng, &text));
                let verdict = position.verify(text.as_bytes());
                verdicts[usize::from(verdict.is_ok())] += 1;
                assert!(!verdict.is_ok_and(|verdict| verdict.winner() != winner), "{text}{position:?}");
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 5000), "{verdicts:?}");
}

#[test]
fn the_sample_of_version_1_is_accepted_and_each_fault_has_its_reason_and_line() {
    let sample = include_str!("../samples/certificates/1-forks.txt");
    let position = hex(2, Side::Maker);
    assert_eq!(position.verify(sample.as_bytes()).unwrap().winner(), Side::Maker);
    let edge_game = Position::new(Board::named("bridgit:2").unwrap(), Rules::default()).unwrap();
    let biased = with_rules(&position, Rules::default().with_bias(1, 2).unwrap());
    for (position, [old, new], line, reason) in [
        (&position, ["won b1 a2", "won a1 b2"], 4, "do not join"),
        (&position, ["won b1 a2", "won b1 z9"], 4, "no vertex \"z9\""),
        (&position, ["maker", "breaker"], 5, "do not separate"),
        (&position, ["b2 2", "b2 3"], 6, "no earlier lemma"),
        (&position, ["b2 2", "b2"], 6, "pairs"),
        (&position, ["b2 2", "a1 2"], 6, "no stone of lemma 2"),
        (&position, [" b2 2", ""], 6, "more stones"),
        (&position, ["forks", "two-trees"], 3, "vertex game"),
        (&hex(2, Side::Breaker), ["", ""], 6, "more stones"),
        (&with(&position, Side::Breaker, "b2"), ["", ""], 5, "not free"),
        (&biased, ["", ""], 6, "one move a turn"),
        (&edge_game, ["", ""], 3, "edge game"),
    ] {
        let error = position.verify(sample.replace(old, new).as_bytes()).unwrap_err();
        assert!(error.line() == Some(line) && error.to_string().contains(reason), "{new}: {error}");
    }
}

#[test]
fn the_sample_of_version_3_is_accepted_and_each_fault_has_its_reason_and_line() {
    let sample = include_str!("../samples/certificates/3-connections.txt");
    let position = hex(3, Side::Breaker);
    assert_eq!(position.verify(sample.as_bytes()).unwrap().winner(), Side::Breaker);
    let edge_game = Position::new(Board::named("bridgit:2").unwrap(), Rules::default()).unwrap();
    let biased = with_rules(&position, Rules::default().with_bias(2, 1).unwrap());
    let rows = "row a1 b1 c1\nrow a2 b2 c2\nrow a3 b3 c3";
    for (position, [old, new], line, reason) in [
        (&position, ["certificate 3", "certificate 2"], 3, "version 2"),
        (&position, ["breaker", "maker"], 4, "nothing for Maker"),
        (&position, ["row a2 b2 c2", "row a2 b2"], 5, "one length"),
        (&position, ["row a2 b2 c2", "row a2 b2 a1"], 5, "laid twice"),
        (&position, ["row a2 b2 c2", "row c2 b2 a2"], 4, "has an edge"),
        (&position, [rows, "row a1 a2 a3\nrow b1 b2 b3\nrow c1 c2 c3"], 4, "has an edge"),
        (&position, ["cells a2", "cells z9"], 7, "no vertex \"z9\""),
        (&position, ["cells a2", "cells a3"], 7, "listed twice"),
        (&position, [rows, "\n\n"], 8, "do not separate"),
        (&position, ["won ae c", "won ae f"], 8, "do not join"),
        (&position, ["won ae c", "won aeb c"], 8, "no pair"),
        (&position, ["won ae c", "won ae h"], 8, "not listed"),
        (&position, ["won ae c", "won ae a"], 8, "not free"),
        (&position, ["won ae c", "won ae"], 8, "too few words"),
        (&position, ["won ae c", "win ae c"], 8, "expected won"),
        (&position, ["fork cd 1 2", "fork cd 1 3"], 10, "no earlier lemma"),
        (&position, ["fork cd 1 2", "fork cd 1"], 10, "a lemma for each"),
        (&position, ["fork cd 1 2", "fork dc 1 2"], 10, "no stone"),
        (&position, ["won ae d", "won ad d"], 10, "different ends"),
        (&position, ["chain 3 4", "chain 3 3"], 12, "overlap"),
        (&position, ["chain 3 4", "capture 3 cd"], 12, "not about the terminals"),
        (&position, ["restate 5 efg cd", "restate 5 fg cd"], 13, "not dead"),
        (&position, ["restate 5 efg cd", "restate 5 fg cde"], 13, "holds a stone"),
        (&position, ["capture 6 fg", "capture 6 ef"], 14, "do not kill"),
        (&position, ["capture 6 fg", "capture 6 cg"], 14, "two stones"),
        (&position, ["capture 6 fg", "capture 6 cd"], 14, "do not kill"),
        (&position, ["capture 6 fg", "won ae c"], 14, "last lemma is not about"),
        (&hex(3, Side::Maker), ["", ""], 14, "more stones"),
        (&with(&position, Side::Maker, "a2"), ["", ""], 7, "is claimed"),
        (&biased, ["", ""], 3, "one move a turn"),
        (&edge_game, ["", ""], 3, "edge game"),
    ] {
        let error = position.verify(sample.replace(old, new).as_bytes()).unwrap_err();
        assert!(error.line() == Some(line) && error.to_string().contains(reason), "{new}: {error}");
    }
}
