//! Times the bracket strategy: how a reply's cost grows with the board, a whole game on a large one, and
//! the commands that cite and audit the theorems.
//!
//! Start it with `cargo bench --bench brackets`.

mod attacker;
#[path = "../common/mod.rs"]
mod common;

use std::env;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use shannon_game::{Board, Game, Player, Position, Rules, Side};

use attacker::{Attacker, Style};
use common::report::{Table, figure, hardware};
use common::timing::Run;

const RUNS: u64 = 5;
/// Makes this program play the large game, so that its peak memory can be measured alone.
const LARGE_GAME: &str = "--large-game";
const SHANNON: &str = env!("CARGO_BIN_EXE_shannon");

fn main() -> Result<()> {
    if env::args().any(|argument| argument == LARGE_GAME) {
        let (game, _) = play(&start(1000, Side::Maker)?, Style::Random, 0)?;
        println!("[{}, {}]", game.moves().len(), game.start().board().edge_count());
    // `cargo test --all-targets` runs this program too, but without the flag.
    } else if env::args().any(|argument| argument == "--bench") {
        println!("{}. Replies are medians of {RUNS} games.\n", hardware());
        println!("{}\n{}\n{}", large_game()?, commands()?, replies()?);
    }
    Ok(())
}

/// `tri`, with five moves a turn for the attacker, who starts, and the least bias that the defender needs.
fn start(size: u32, defender: Side) -> Result<Position> {
    let rules = Rules::default().with_bias(5, if defender == Side::Maker { 5 } else { 20 })?;
    Ok(Position::new(Board::named(&format!("tri:{size}x{size}"))?, rules.with_first(defender.opponent()))?)
}

/// Returns the game and the mean microseconds for each move of the defender's, with the refereeing of both
/// sides' moves. The first reply sets the player up, and the last move has the referee confirm the end.
/// Both look at the whole board, so the mean is given without them and with them.
fn play(start: &Position, style: Style, seed: u64) -> Result<(Game, [f64; 2])> {
    let (mut game, mut player) = (Game::new(start.clone()), Player::new());
    let (mut attacker, defender) = (Attacker::new(style, start, seed), start.to_move().opponent());
    let (mut steady, mut once, mut replies) = (Duration::ZERO, Duration::ZERO, 0);
    while game.winner().is_none() {
        let attack = (game.position().to_move() != defender).then(|| attacker.choose(game.position()));
        let clock = Instant::now();
        game.play(attack.map_or_else(|| player.choose(&game, defender), |item| Ok(item.into()))?)?;
        let is_once = attack.is_none() && (replies == 0 || game.winner().is_some());
        *(if is_once { &mut once } else { &mut steady }) += clock.elapsed();
        replies += u32::from(attack.is_none());
    }
    ensure!(game.winner() == Some(defender), "the defender lost");
    Ok((game, [steady, steady + once].map(|spent| 1e6 * spent.as_secs_f64() / f64::from(replies))))
}

fn largest_component(game: &Game, defender: Side) -> Result<usize> {
    let security = game.position().security(defender)?;
    Ok(security.components().iter().map(|component| component.edges().len()).fold(0, usize::max))
}

fn replies() -> Result<Table> {
    let mut table = Table::new([
        "Defender",
        "Attacker",
        "Moves, tri:316x316",
        "Largest component",
        "µs a reply, tri:100x100",
        "µs a reply, tri:316x316",
        "Growth",
        "With first and last",
    ]);
    for (defender, style) in
        [Side::Maker, Side::Breaker].into_iter().flat_map(|side| Style::ALL.map(|style| (side, style)))
    {
        let [small, large] = [start(100, defender)?, start(316, defender)?];
        let mut runs = Vec::new();
        for seed in 0..RUNS {
            let ((_, before), (game, after)) = (play(&small, style, seed)?, play(&large, style, seed)?);
            runs.push([
                game.moves().len() as f64,
                largest_component(&game, defender)? as f64,
                before[0],
                after[0],
                after[1] / before[1],
            ]);
        }
        let [moves, component, before, after, overall] = [0, 1, 2, 3, 4].map(|column| {
            runs.sort_by(|a, b| a[column].total_cmp(&b[column]));
            runs[runs.len() / 2][column]
        });
        let counts = [defender.to_string(), style.name().into(), moves.to_string(), component.to_string()];
        table.push(counts.into_iter().chain([before, after, after / before, overall].map(figure)));
    }
    Ok(table)
}

fn large_game() -> Result<Table> {
    let run = Run::of(Command::new(env::current_exe()?).arg(LARGE_GAME))?.succeeded()?;
    let [moves, edges]: [u64; 2] = run.json()?;
    let mut table = Table::new(["Game", "Moves", "Seconds", "Bytes an edge"]);
    let figures = [run.usage.seconds, run.usage.peak_bytes as f64 / edges as f64].map(figure);
    table.push(["tri:1000x1000 at 5,5, random Breaker".into(), moves.to_string()].into_iter().chain(figures));
    Ok(table)
}

/// These boards have nearly as many edges as a board may.
fn commands() -> Result<Table> {
    let mut table = Table::new(["Command", "Seconds"]);
    for arguments in [
        "audit",
        "solve tri:2880x2880 --bias 5,5",
        "solve tri:2880x2880 --bias 1,3",
        "solve tri-tips:2880x2880 --bias 5,5",
    ] {
        let run = Run::of(Command::new(SHANNON).args(arguments.split(' ')))?.succeeded()?;
        table.push([format!("`{arguments}`"), figure(run.usage.seconds)]);
    }
    Ok(table)
}
