//! No certificate of a theorem, however damaged or misapplied, proves a false claim.

use fastrand::Rng;
use shannon_game::{Format, Position, Reader, Rules, Side};

use crate::common::{Minimax, certificate, random_position, with_rules};
use crate::solving::small_position;
use crate::{ROWS, by_theorem, named};

fn certified(position: &Position) -> String {
    certificate(&by_theorem().solve(position).unwrap())
}

fn mutate(rng: &mut Rng, text: &str, position: &Position) -> String {
    let mut lines: Vec<Vec<String>> =
        text.lines().map(|line| line.split(' ').map(String::from).collect()).collect();
    let board = position.board();
    let edge = board.item_name(rng.choice(board.items().collect::<Vec<_>>()).unwrap()).to_string();
    let direction = rng.choice(["N", "E", "S", "W", "NE", "NW", "SE", "SW"]).unwrap();
    let dart = format!("{},{}:{direction}", rng.i32(-1..6), rng.i32(0..7));
    let [at, other] = [(); 2].map(|()| rng.usize(3.min(lines.len() - 1)..lines.len()));
    let last = lines[at].len() - 1;
    match rng.usize(..10) {
        0 => lines.insert(3.min(at), vec!["opening".into(), edge]),
        1 => lines.insert(at, vec!["group".into(), edge]),
        2 => lines.insert(at, vec!["given".into(), dart]),
        3 => lines[at][last] = if rng.bool() { dart } else { edge },
        4 => lines[at][last] = lines[other].last().unwrap().clone(),
        5 => lines.swap(at, other),
        6 => drop(lines.remove(at)),
        7 if rng.bool() => lines[at].push(edge),
        7 => drop(lines[at].pop()),
        8 => lines
            .iter_mut()
            .filter(|line| line[0] == "width")
            .for_each(|line| *line = vec!["width".into(), rng.u32(1..9).to_string()]),
        _ if text.contains("maker") => return text.replace("maker", "breaker"),
        _ => return text.replace("breaker", "maker"),
    }
    lines.iter().map(|line| line.join(" ") + "\n").collect()
}

#[test]
fn no_mutation_proves_a_false_claim() {
    let mut rng = Rng::with_seed(5);
    let (mut verdicts, mut false_claims) = ([0; 2], 0);
    for round in 0..900 {
        let rules = Rules::default().with_bias(1, rng.u32(1..4)).unwrap();
        let position =
            if round % 4 == 0 { random_position(&mut rng, 6, 10, rules) } else { small_position(&mut rng) };
        let Ok(answer) = by_theorem().with_certificate(true).solve(&position) else { continue };
        let (original, proved) = (certificate(&answer), answer.winner().unwrap());
        // The loser gets more moves, or the move, or more edges.
        let mut bias = Side::BOTH.map(|side| position.rules().bias(side));
        bias[proved.opponent() as usize] += 1;
        let stronger = with_rules(&position, position.rules().with_bias(bias[0], bias[1]).unwrap());
        let to_move = with_rules(&position, position.rules().with_first(proved.opponent()));
        let gifts: Vec<_> = position.free_items().filter(|_| rng.usize(..4) == 0).collect();
        let richer = gifts
            .into_iter()
            .fold(position.clone(), |position, item| position.with_claimed(proved.opponent(), item).unwrap());
        for position in [position, stronger, to_move, richer, small_position(&mut rng)] {
            let winner = Minimax::new(&position).winner();
            false_claims += usize::from(winner != proved);
            for mutations in (0..16).map(|round| round % 4) {
                let text =
                    (0..mutations).fold(original.clone(), |text, _| mutate(&mut rng, &text, &position));
                let verdict = position.verify(text.as_bytes());
                verdicts[usize::from(verdict.is_ok())] += 1;
                assert!(
                    verdict.is_err() || verdict.is_ok_and(|verdict| verdict.winner() == winner),
                    "{text}{position:?}"
                );
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 2000) && false_claims > 300, "{verdicts:?} {false_claims}");
}

#[test]
fn the_checker_needs_every_bracket_and_gate() {
    for row in ROWS {
        let position = row.start(3, 6);
        let text = certified(&position);
        for line in text.lines().filter(|line| line.starts_with("bracket ") || line.starts_with("gate ")) {
            let rejection = position.verify(text.replace(&format!("{line}\n"), "").as_bytes()).unwrap_err();
            assert!(
                ["too short", "not secure"].iter().any(|cause| rejection.message().contains(cause)),
                "{rejection}"
            );
        }
    }
}

#[test]
fn the_checker_reads_the_graph_and_not_its_name() {
    let as_file = |json: &str, rules| {
        Position::new(Reader::new().read(json.as_bytes()).unwrap().into_board(), rules).unwrap()
    };
    for row in ROWS {
        let position = row.start(2, 6);
        let (text, mut json) = (certified(&position), Vec::new());
        position.board().write(Format::Json, &mut json).unwrap();
        let json = String::from_utf8(json).unwrap();
        assert_eq!(as_file(&json, position.rules()).verify(text.as_bytes()).unwrap().winner(), row.defender);

        // The same names, but with one edge's end moved far away.
        let mut graph: serde_json::Value = serde_json::from_str(&json).unwrap();
        let count = graph["edges"].as_array().unwrap().len();
        graph["edges"][2]["target"] = graph["edges"][count - 4]["source"].clone();
        let rejection = as_file(&graph.to_string(), position.rules()).verify(text.as_bytes()).unwrap_err();
        assert!(
            ["not a dual", "laid apart"].iter().any(|cause| rejection.message().contains(cause)),
            "{rejection}"
        );
    }
}

#[test]
fn a_rejection_names_the_hypothesis_that_fails() {
    let text = certified(&named("tri:6x4", 3, 3, Side::Breaker));
    let breached = named("tri:6x4", 3, 3, Side::Breaker);
    let item = breached.item("g3").unwrap();
    for (position, cause) in [
        (named("tri:6x4", 2, 3, Side::Maker), "1 times the bias"),
        (named("tri:6x4", 4, 4, Side::Maker), "too narrow"),
        (named("tri:7x4", 3, 3, Side::Maker), "not a dual"),
        (named("tri:5x4", 3, 3, Side::Maker), "no edge"),
        (breached.with_claimed(Side::Breaker, item).unwrap(), "not secure"),
    ] {
        let rejection = position.verify(text.as_bytes()).unwrap_err();
        assert!(rejection.message().contains(cause), "{rejection}");
    }
    let rejection = named("tri:6x5", 1, 4, Side::Maker)
        .verify(certified(&named("tri:6x4", 1, 4, Side::Maker)).as_bytes());
    assert!(rejection.unwrap_err().message().contains("not laid"));
}

#[test]
fn certificates_of_version_1_still_verify() {
    for (position, winner, text) in [
        (
            named("tri-tips:4x3", 2, 2, Side::Maker),
            Side::Maker,
            include_str!("../samples/certificates/1-brackets.txt"),
        ),
        (
            named("tri:4x3", 1, 3, Side::Maker),
            Side::Breaker,
            include_str!("../samples/certificates/1-peeling.txt"),
        ),
    ] {
        assert_eq!(position.verify(text.as_bytes()).unwrap().winner(), winner);
    }
}
