//! Times whole games, reviews and puzzles through the library, in units of one solve of the same board.
//!
//! Start it with `cargo bench --bench play`.

#[path = "../common/mod.rs"]
mod common;
mod opponent;

use anyhow::{Context, Result, ensure};
use shannon_game::puzzles::Puzzles;
use shannon_game::{Board, Game, Grade, Player, Position, Rules, Side, Solver};

use common::report::{Table, figure, hardware};
use common::timing::{median, timed};
use opponent::{Opponent, Style};

const RUNS: u64 = 3;

fn main() -> Result<()> {
    // `cargo test --all-targets` runs this program too, but without the flag.
    if std::env::args().any(|argument| argument == "--bench") {
        println!("{}. Times are medians of {RUNS} runs.\n", hardware());
        println!("{}\n{}\n{}", games()?, reviews()?, puzzles()?);
    }
    Ok(())
}

fn bridgit(size: u32, first: Side) -> Result<Position> {
    Ok(Position::new(Board::named(&format!("bridgit:{size}"))?, Rules::default().with_first(first))?)
}

fn solve_seconds(position: &Position) -> f64 {
    let once = |_| {
        let mut seconds = 0.0;
        let _ = timed(&mut seconds, || Solver::new().solve(position));
        seconds
    };
    median((0..9).map(once).collect())
}

/// What a game cost, apart from the opponent's choosing.
struct Cost {
    moves: usize,
    /// Setting up and the engine's first move, which has to solve the board.
    opening_seconds: f64,
    reply_seconds: f64,
}

impl Cost {
    fn microseconds_a_reply(&self) -> f64 {
        1e6 * self.reply_seconds / (self.moves / 2) as f64
    }
}

/// The engine starts, and must win.
fn play(start: &Position, style: Style, seed: u64) -> Result<Cost> {
    let (mut player, mut opponent, hero) =
        (Player::new(), Opponent::new(style, start, seed), start.to_move());
    let (mut opening_seconds, mut reply_seconds) = (0.0, 0.0);
    let mut game = timed(&mut opening_seconds, || Game::new(start.clone()));
    timed(&mut opening_seconds, || game.play(player.choose(&game, hero)?))?;
    while game.winner().is_none() {
        let item = match game.position().to_move() == hero {
            true => timed(&mut reply_seconds, || player.choose(&game, hero))?,
            false => opponent.choose(&game).into(),
        };
        timed(&mut reply_seconds, || game.play(item))?;
    }
    ensure!(game.winner() == Some(hero), "the engine lost a won game");
    Ok(Cost { moves: game.moves().len(), opening_seconds, reply_seconds })
}

fn games() -> Result<Table> {
    let mut table = Table::new([
        "Engine",
        "Opponent",
        "Moves, bridgit:300",
        "Game / solve",
        "µs a reply, bridgit:100",
        "µs a reply, bridgit:316",
        "Growth",
    ]);
    for (hero, style) in
        [Side::Maker, Side::Breaker].into_iter().flat_map(|hero| Style::ALL.map(|style| (hero, style)))
    {
        let [small, middle, large] = [bridgit(100, hero)?, bridgit(300, hero)?, bridgit(316, hero)?];
        let mut samples: [Vec<f64>; 4] = Default::default();
        for seed in 0..RUNS {
            let game = play(&middle, style, seed)?;
            let solves = (game.opening_seconds + game.reply_seconds) / solve_seconds(&middle);
            let reply = |start| play(start, style, seed).map(|cost| cost.microseconds_a_reply());
            let figures = [game.moves as f64, solves, reply(&small)?, reply(&large)?];
            samples.iter_mut().zip(figures).for_each(|(sample, figure)| sample.push(figure));
        }
        let [moves, solves, small, large] = samples.map(median);
        table.push(
            [hero.to_string(), style.name().into()]
                .into_iter()
                .chain([moves, solves, small, large, large / small].map(figure)),
        );
    }
    Ok(table)
}

fn reviews() -> Result<Table> {
    let start = bridgit(30, Side::Maker)?;
    let mut table = Table::new(["Review on bridgit:30", "Moves", "Blunders", "Solves a move"]);
    for (name, slip_rates) in [
        ("engine against random", [0.0, 1.0]),
        ("both slip half the time", [0.5, 0.5]),
        ("random against random", [1.0, 1.0]),
    ] {
        let mut players =
            [0, 1].map(|side| Player::new().with_slip_rate(slip_rates[side]).with_seed(side as u64));
        let mut game = Game::new(start.clone());
        while game.winner().is_none() {
            let side = game.position().to_move();
            game.play(players[side as usize].choose(&game, side)?)?;
        }
        let (mut blunders, mut ratios) = (0, Vec::new());
        for _ in 0..RUNS {
            let mut seconds = 0.0;
            let grades =
                timed(&mut seconds, || Solver::new().annotate(&game).collect::<Result<Vec<_>, _>>())?;
            blunders = grades.iter().filter(|it| matches!(it.grade, Grade::Blunder(_))).count();
            ratios.push(seconds / solve_seconds(&start) / grades.len() as f64);
        }
        table.push([
            name.into(),
            game.moves().len().to_string(),
            blunders.to_string(),
            figure(median(ratios)),
        ]);
    }
    Ok(table)
}

/// A puzzle's cost includes the draws that came to nothing, its difficulty and its JSON.
fn puzzles() -> Result<Table> {
    const COUNT: usize = 2000;
    let mut table = Table::new(["Puzzles", "Solves each, mean", "Worst seed", "Mean difficulty"]);
    for size in [5, 10, 30] {
        let (start, mut ratios, mut difficulty) = (bridgit(size, Side::Maker)?, Vec::new(), 0.0);
        for seed in 101..=100 + RUNS {
            let (mut puzzles, mut seconds, mut solving) = (Puzzles::new(start.clone(), seed)?, 0.0, 0.0);
            for _ in 0..COUNT {
                let puzzle = timed(&mut seconds, || puzzles.next()).context("too few puzzles")??;
                timed(&mut seconds, || serde_json::to_string(&puzzle.fields(false)))?;
                timed(&mut solving, || Solver::new().solve(&start))?;
                difficulty += puzzle.difficulty() / (COUNT as f64 * RUNS as f64);
            }
            ratios.push(seconds / solving);
        }
        let (mean, worst) =
            (ratios.iter().sum::<f64>() / RUNS as f64, ratios.into_iter().fold(0.0, f64::max));
        table.push([format!("bridgit:{size}")].into_iter().chain([mean, worst, difficulty].map(figure)));
    }
    Ok(table)
}
