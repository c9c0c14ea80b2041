//! A fixed set of searches on one thread. They cover both search engines, at each width of their bit sets, with and
//! without proofs, and with too little memory.

use fastrand::Rng;
use shannon_game::Side::{self, Breaker, Maker};
use shannon_game::{Board, Claim, Game, Method, Player, Position, Result, Rules, Solver};

/// The board, the bias, the first player and the moves so far.
type Start = (&'static str, [u32; 2], Side, &'static str);

const SOLVED: [Start; 12] = [
    ("tri:4x5", [1, 2], Maker, ""),
    ("square:5x4", [2, 2], Maker, ""),
    ("tri:5x4", [2, 3], Breaker, ""),
    ("honeycomb:5x4", [3, 2], Maker, ""),
    ("square:6x4", [2, 2], Maker, ""),
    ("random edges", [2, 3], Maker, ""),
    ("hex:5", [2, 2], Breaker, ""),
    ("hex:6", [1, 1], Maker, "b1"),
    ("hex:6", [1, 1], Maker, "b3"),
    ("hex:7", [1, 1], Maker, "d2"),
    ("hex:7", [1, 1], Maker, "c2"),
    ("random vertices", [1, 1], Maker, ""),
];

/// The boards that are solved again for a proof, and again in little memory.
const REPEATED: [&str; 2] = ["tri:5x4", "hex:6"];

/// Too large to solve, so the moves that the engine picks after a short search stand in for a count.
const PLAYED: [Start; 6] = [
    ("tri:8x5", [2, 3], Maker, ""),
    ("tri:12x7", [2, 3], Maker, ""),
    ("hex:9", [2, 2], Maker, ""),
    ("hex:9", [1, 1], Maker, "a2"),
    ("hex:12", [1, 1], Maker, "a2"),
    ("bridgit:7", [1, 1], Maker, "e3"),
];

/// A grid with random diagonals, between its left and right sides.
fn random_board(claim: Claim) -> Result<Board> {
    let (mut rng, mut edges) = (Rng::with_seed(1), Vec::new());
    let (width, height) = if claim == Claim::Edges { (3, 4) } else { (6, 6) };
    let name = |x: i32, y: i32| match x {
        -1 => "s".to_string(),
        _ if x == width => "t".to_string(),
        _ => format!("x{x}y{y}"),
    };
    for (x, y) in (-1..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
        edges.push((name(x, y), name(x + 1, y)));
        if x >= 0 && y > 0 {
            edges.push((name(x, y), name(x, y - 1)));
            edges.extend((rng.u8(..4) > 0).then(|| (name(x, y), name(x + 1, y - 1))));
        }
    }
    Ok(Board::from_edges(edges)?.with_claim(claim))
}

fn game((name, [p, q], first, moves): Start) -> Result<(Game, String)> {
    let board = match name.strip_prefix("random ") {
        Some(claim) => random_board(claim.parse()?)?,
        None => Board::named(name)?,
    };
    let mut game = Game::new(Position::new(board, Rules::default().with_bias(p, q)?.with_first(first))?);
    moves.split_whitespace().try_for_each(|name| game.play(game.position().item(name)?))?;
    Ok((game, format!("{name} ({p},{q}) {moves}").trim_end().into()))
}

/// A line for each solved position, with its node count and winner, and a line for each played one.
pub fn signature() -> Result<String> {
    let solver = Solver::new().with_method(Method::Search);
    let variants = [
        ("", solver.clone()),
        (", with a proof", solver.clone().with_certificate(true)),
        (", in 1 MiB", solver.with_memory_limit(1 << 20)),
    ];
    let mut lines = String::new();
    for start in SOLVED {
        let (game, title) = game(start)?;
        for (variant, solver) in &variants[..if REPEATED.contains(&start.0) { variants.len() } else { 1 }] {
            let answer = solver.solve(game.position())?;
            let winner = answer.winner().map_or("undecided", Side::as_str);
            lines += &format!("{:>7} {winner:7} {title}{variant}\n", answer.positions());
        }
    }
    // The positions of `hex:6` are too few to fill any table.
    let answer = Solver::new().with_memory_limit(200_000).solve(game(SOLVED[10])?.0.position())?;
    lines += &format!(
        "{:>7} {:7} hex:7 (1,1) c2, in 200 kB\n",
        answer.positions(),
        answer.winner().map_or("undecided", Side::as_str)
    );
    for start in PLAYED {
        let (mut game, title) = game(start)?;
        let limit = if start.1 == [1, 1] { 40 } else { 1000 };
        let mut player = Player::new().with_solver(Solver::new().with_stop(move |at| at.positions() > limit));
        lines += &format!("{title}:");
        for _ in 0..10 {
            let item = player.choose(&game, game.position().to_move())?;
            lines += &format!(" {}", game.position().board().item_name(item));
            game.play(item)?;
        }
        lines += "\n";
    }
    Ok(lines)
}
