//! The (1,1) vertex game: against Lehman's solution, and against Hex results that Benzene computed.

#[path = "../common/mod.rs"]
mod common;
mod play;
mod proofs;

use common::{SIDES, numbered_board, random_position};
use fastrand::Rng;
use serde_json::Value;
use shannon_game::{Board, Claim, Item, Method, Move, Position, Rules, Side, Solver, Vertex};

fn hex(size: impl std::fmt::Display, first: Side) -> Position {
    Position::new(Board::named(&format!("hex:{size}")).unwrap(), Rules::default().with_first(first)).unwrap()
}

fn with(position: &Position, side: Side, name: &str) -> Position {
    position.clone().with_claimed(side, position.item(name).unwrap()).unwrap()
}

/// The same game as a plain graph, for which the solver knows no dual.
fn as_graph(position: &Position) -> Position {
    let board = position.board();
    let edges = board.clone().with_claim(Claim::Edges);
    let ends = edges.items().map(|edge| edges.ends(edge).map(|end| board.vertex_id(end).into_owned()).into());
    let graph = Board::from_edges::<String>(ends).unwrap();
    let [source, target] = ["north", "south"].map(|name| graph.vertex(name).unwrap());
    let graph = graph.with_terminals(&[source], &[target]).unwrap().with_claim(Claim::Vertices);
    let claims =
        board.items().filter_map(|item| Some((position.owner(item)?, board.item_name(item).to_string())));
    claims.fold(Position::new(graph, position.rules()).unwrap(), |graph, (side, name)| {
        with(&graph, side, &name)
    })
}

/// A vertex game on a random graph, now and then with sets of terminals, and with a few vertices claimed.
fn random_vertex_game(rng: &mut Rng, vertices: usize, rules: Rules) -> Position {
    let edges = rng.usize(vertices..3 * vertices);
    let board = common::random_board(rng, vertices, edges).with_claim(Claim::Vertices);
    let claimed: Vec<Item> = board.items().filter(|_| rng.usize(..8) == 0).collect();
    let position = Position::new(board, rules.with_first(SIDES[rng.usize(..2)])).unwrap();
    claimed
        .into_iter()
        .fold(position, |position, item| position.with_claimed(SIDES[rng.usize(..2)], item).unwrap())
}

fn rows(text: &str) -> impl Iterator<Item = Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap())
}

fn names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|name| name.as_str().unwrap()).collect()
}

fn winning_moves(position: &Position) -> Vec<String> {
    let moves = Solver::new().moves(position).unwrap();
    assert_eq!(moves.undecided(), []);
    moves.winning().iter().map(|&item| position.board().item_name(item).to_string()).collect()
}

#[test]
fn the_winning_openings_are_the_known_ones() {
    for row in
        rows(include_str!("../samples/hex/openings.jsonl")).filter(|row| row["size"].as_u64() <= Some(6))
    {
        assert_eq!(winning_moves(&hex(&row["size"], Side::Maker)), names(&row["winning"]));
    }
}

#[test]
fn positions_have_their_known_winners_with_and_without_the_dual() {
    for row in rows(include_str!("../samples/hex/positions.jsonl")) {
        let side = |key: &str| row[key].as_str().unwrap().parse().unwrap();
        let mut position = hex(&row["size"], side("to_move"));
        for (key, side) in [("black", Side::Maker), ("white", Side::Breaker)] {
            position =
                names(&row[key]).into_iter().fold(position, |position, name| with(&position, side, name));
        }
        let graph = (row["size"].as_u64() <= Some(6)).then(|| as_graph(&position));
        for position in graph.into_iter().chain([position]) {
            assert_eq!(Solver::new().solve(&position).unwrap().winner(), Some(side("winner")), "{row}");
        }
    }
}

#[test]
fn the_side_with_the_nearer_edges_wins_an_oblong_board() {
    for (size, winner) in
        [("5x4", Side::Maker), ("4x5", Side::Breaker), ("9x2", Side::Maker), ("3x25", Side::Breaker)]
    {
        for method in [Method::Theorem, Method::Search] {
            let answer = Solver::new().with_method(method).solve(&hex(size, winner.opponent())).unwrap();
            assert_eq!(answer.winner(), Some(winner), "{size}");
        }
    }
}

/// A vertex for each edge, numbered from 2, and a terminal next to the edges at each set of terminals.
fn line_graph(position: &Position) -> Position {
    let board = position.board();
    let mut edges = Vec::new();
    for item in board.items() {
        let touches = |vertex: Vertex| board.ends(item).contains(&vertex);
        let others =
            board.items().filter(|&other| other <= item && board.ends(other).into_iter().any(touches));
        let terminals =
            [board.sources().any(touches).then_some(0), board.targets().any(touches).then_some(1)];
        let near = others.map(|other| other.index() + 2).chain(terminals.into_iter().flatten());
        edges.extend(near.map(|other| [item.index() + 2, other]));
    }
    let line = Position::new(numbered_board(&edges).with_claim(Claim::Vertices), position.rules()).unwrap();
    let claims = board.items().filter_map(|item| Some((position.owner(item)?, item.index() + 2)));
    claims.fold(line, |line, (side, vertex)| with(&line, side, &vertex.to_string()))
}

#[test]
fn the_edge_game_is_the_vertex_game_on_the_line_graph() {
    let (mut rng, mut wins) = (Rng::with_seed(1), [0; 2]);
    for _ in 0..400 {
        let vertices = rng.usize(2..11);
        let edges = rng.usize(vertices..2 * vertices + 2);
        let position = random_position(&mut rng, vertices, edges, Rules::default());
        let line = line_graph(&position);
        let winner = Solver::new().solve(&position).unwrap().winner().unwrap();
        assert_eq!(Solver::new().solve(&line).unwrap().winner(), Some(winner), "{position:?}");
        wins[winner as usize] += 1;
        let moves = Solver::new().moves(&position).unwrap();
        let mut expected: Vec<Move> = moves
            .winning()
            .iter()
            .map(|edge| line.parse_move(&(edge.item().unwrap().index() + 2).to_string()).unwrap())
            .collect();
        expected.sort();
        assert_eq!(Solver::new().moves(&line).unwrap().winning(), expected, "{position:?}");
    }
    assert!(wins.iter().all(|&count| count > 80), "{wins:?}");
}

#[test]
fn past_a_limit_the_answer_is_undecided_and_says_why() {
    for (solver, size, cause) in [
        (Solver::new().with_stop(|progress| progress.positions() > 5), 9, "stopped"),
        (Solver::new().with_memory_limit(1000), 9, "memory"),
        (Solver::new().with_stop(|progress| progress.positions() > 200), 26, "minors"),
    ] {
        let position = with(&hex(size, Side::Breaker), Side::Maker, "a2");
        let answer = solver.solve(&position).unwrap();
        assert_eq!((answer.winner(), answer.winning_move()), (None, None));
        assert!(answer.reason().contains(cause), "{}", answer.reason());
        assert_eq!(solver.moves(&position).unwrap().undecided().len(), size * size - 1);
    }
}
