//! Times replies in the percolation game and solves of the box game, and settles the table of balls.
//!
//! Start it with `cargo bench --bench infinite`.

mod balls;
#[path = "../common/mod.rs"]
mod common;
mod replies;

use anyhow::{Result, ensure};
use shannon_game::{Board, Position, Rules, Solver};

use common::report::{Table, figure, hardware};
use common::timing::{median, timed};

const RUNS: usize = 21;

fn main() -> Result<()> {
    // `cargo test --all-targets` runs this program too, but without the flag.
    if std::env::args().any(|argument| argument == "--bench") {
        println!("{}. Times are medians of {RUNS} runs.\n", hardware());
        println!("{}\n{}", replies::table(RUNS)?, boxes()?);
        println!("{}", balls::table()?);
    }
    Ok(())
}

fn boxes() -> Result<Table> {
    let mut table = Table::new(["Board", "Bias", "Winner", "ms to build", "ms to solve", "Solve / build"]);
    let games = [(1, 1), (1, 2), (2, 3), (3, 4), (5, 5), (7, 2)].map(|bias| ("box:100000x8", bias));
    for (name, (p, q)) in games.into_iter().chain([("box:1000000x8", (1, 2))]) {
        let (mut builds, mut solves, mut winner) = (vec![0.0; RUNS], vec![0.0; RUNS], None);
        for (build, solve) in builds.iter_mut().zip(&mut solves) {
            let position =
                timed(build, || Position::new(Board::named(name)?, Rules::default().with_bias(p, q)?))?;
            winner = timed(solve, || Solver::new().solve(&position))?.winner();
        }
        ensure!(winner.is_some(), "{name} is undecided");
        let [build, solve] = [builds, solves].map(median);
        let words =
            [name.into(), format!("({p},{q})"), winner.map(|side| side.to_string()).unwrap_or_default()];
        table.push(words.into_iter().chain([1e3 * build, 1e3 * solve, solve / build].map(figure)));
    }
    Ok(table)
}
