//! No certificate, however damaged or misapplied, proves a false claim.

mod common;

use common::{Minimax, SIDES, certificate, numbered_board, random_position, with_rules};
use fastrand::Rng;
use shannon_game::{Board, Position, Rules, Side, Solver};

fn mutate(rng: &mut Rng, text: &str, edge_count: usize) -> String {
    let mut lines: Vec<Vec<String>> =
        text.lines().map(|line| line.split(' ').map(String::from).collect()).collect();
    let edge = format!("e{}", rng.usize(1..=edge_count));
    let keyword = ["opening", "one", "two"][rng.usize(..3)].to_string();
    let at = rng.usize(3.min(lines.len() - 1)..lines.len());
    let word = rng.usize(..lines[at].len());
    match rng.usize(..6) {
        0 => lines.insert(at, vec![keyword, edge]),
        1 => lines[at][0] = keyword,
        2 => lines[at][word] = edge,
        3 => drop(lines[at].remove(word)),
        4 => drop(lines.remove(at)),
        _ if text.contains("maker") => return text.replace("maker", "breaker").replace("trees", "forests"),
        _ => return text.replace("breaker", "maker").replace("forests", "trees"),
    }
    lines.iter().map(|line| line.join(" ") + "\n").collect()
}

#[test]
fn no_mutation_proves_a_false_claim() {
    let mut rng = Rng::with_seed(1);
    let mut verdicts = [0; 2];
    for _ in 0..600 {
        let (vertices, edges) = (rng.usize(2..6), rng.usize(2..9));
        let position = random_position(&mut rng, vertices, edges, Rules::default());
        let original = certificate(&Solver::new().solve(&position).unwrap());
        let biased = Rules::default().with_bias(rng.u32(1..3), rng.u32(1..3)).unwrap();
        let other_starter = with_rules(&position, Rules::default().with_first(position.to_move().opponent()));
        let other_bias = with_rules(&position, biased.with_first(SIDES[rng.usize(..2)]));
        let other_board = random_position(&mut rng, vertices, edges, Rules::default());
        for position in [position, other_starter, other_bias, other_board] {
            let winner = Minimax::new(&position).winner();
            for mutations in (0..60).map(|round| round % 5) {
                let text = (0..mutations).fold(original.clone(), |text, _| mutate(&mut rng, &text, edges));
                let verdict = position.verify(text.as_bytes());
                verdicts[usize::from(verdict.is_ok())] += 1;
                if let Ok(verdict) = verdict {
                    assert_eq!(verdict.winner(), winner, "{text}{position:?}");
                }
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 5000), "{verdicts:?}");
}

#[test]
fn a_rejection_gives_the_reason_and_the_line() {
    let board = numbered_board(&[[0, 2], [0, 2], [2, 1], [2, 1], [1, 3]]);
    let position = Position::new(board, Rules::default().with_first(Side::Breaker)).unwrap();
    let trees = "shannon-certificate 1\nwinner maker\nproof two-trees\n";
    let forests = "shannon-certificate 1\nwinner breaker\nproof two-forests\n";
    for (start, rest, line, reason) in [
        ("", "", 1, "empty"),
        ("", "0 1\n", 1, "expected \"shannon-certificate\""),
        ("", "shannon-certificate 4\n", 1, "version \"4\" is unknown"),
        (
            "",
            "shannon-certificate 1\nwinner breaker\nproof two-trees\nend",
            3,
            "no kind of proof for Breaker",
        ),
        (trees, "one e1 e3\ntwo e2 e4\n", 5, "stops before its line \"end\""),
        (trees, "one e1 e3\ntwo e2 e4\nend\none e5\n", 7, "text follows"),
        (trees, "one e1 e3\n\n# a remark\ntwo e2 e3\nend\n", 7, "\"e3\" is listed twice"),
        (trees, "one e1 e3\ntwo e2 e9\nend\n", 5, "no edge \"e9\""),
        (trees, "one e1 e2\ntwo e3 e4\nend\n", 4, "\"e2\" closes a cycle"),
        (trees, "one e1 e3\ntwo e2 e4 e5\nend\n", 5, "tree one does not reach"),
        (trees, "one e1\ntwo e2\nend\n", 3, "does not join the terminals"),
        (trees, "opening e1\none e3\ntwo e4\nend\n", 4, "the other side starts"),
        (forests, "opening e1 e2\nend\n", 4, "one move more than Breaker has"),
        (forests, "opening e1\nend\n", 3, "outside the forests"),
        (forests, "opening e1\none e2\nend\n", 5, "joins the terminals in forest one"),
    ] {
        let rejection = position.verify(format!("{start}{rest}").as_bytes()).unwrap_err();
        assert!(
            rejection.line() == Some(line) && rejection.message().contains(reason),
            "{rest}: {rejection}"
        );
    }
}

#[test]
fn certificates_of_version_1_still_verify() {
    let samples = [
        (Side::Maker, include_str!("samples/certificates/1-two-trees.txt")),
        (Side::Breaker, include_str!("samples/certificates/1-two-forests.txt")),
    ];
    for (first, text) in samples {
        let position =
            Position::new(Board::named("bridgit:3").unwrap(), Rules::default().with_first(first)).unwrap();
        for text in [text.to_string(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
            assert_eq!(position.verify(text.as_bytes()).unwrap().winner(), first);
        }
    }
}
