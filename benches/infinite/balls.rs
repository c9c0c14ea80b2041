//! The winners on balls that `docs/infinite.md` lists, each with a verified certificate.

use std::time::Duration;

use anyhow::Result;
use shannon_game::{Board, Position, Rules, Solver, Stopwatch};

use crate::common::report::{Table, figure};

const TIME_LIMIT: Duration = Duration::from_secs(120);

/// A lattice, a bias, and the radii to solve: the greatest that Maker is known to win, and the next if Breaker wins it.
const BALLS: [(&str, (u32, u32), &[u32]); 21] = [
    ("square", (1, 2), &[2, 3]),
    ("square", (2, 4), &[3, 4]),
    ("square", (3, 6), &[4, 5]),
    ("square", (2, 2), &[6]),
    ("square", (2, 3), &[4]),
    ("square", (3, 4), &[6]),
    ("square", (3, 5), &[5]),
    ("tri", (1, 3), &[2, 3]),
    ("tri", (2, 7), &[2, 3]),
    ("tri", (1, 2), &[4]),
    ("tri", (2, 3), &[6]),
    ("tri", (2, 4), &[4]),
    ("tri", (2, 5), &[3]),
    ("tri", (2, 6), &[3]),
    ("tri", (3, 10), &[4]),
    ("honeycomb", (1, 1), &[3, 4]),
    ("honeycomb", (2, 2), &[4, 5]),
    ("honeycomb", (3, 2), &[7]),
    ("honeycomb", (3, 3), &[5]),
    ("honeycomb", (4, 3), &[7]),
    ("honeycomb", (5, 4), &[8]),
];

pub fn table() -> Result<Table> {
    let (mut table, stopwatch) =
        (Table::new(["Ball", "Bias", "Winner, as verified", "Seconds"]), Stopwatch::new());
    for (lattice, (p, q), radii) in BALLS {
        for name in radii.iter().map(|radius| format!("{lattice}-ball:{radius}")) {
            let position = Position::new(Board::named(&name)?, Rules::default().with_bias(p, q)?)?;
            stopwatch.restart(Some(TIME_LIMIT));
            let answer = Solver::new().with_stopwatch(&stopwatch).with_certificate(true).solve(&position)?;
            let (seconds, mut certificate) = (stopwatch.elapsed().as_secs_f64(), Vec::new());
            let winner = match answer.write_certificate(&mut certificate) {
                Ok(()) => position.verify(certificate.as_slice())?.winner().to_string(),
                Err(_) => "undecided".into(),
            };
            table.push([name, format!("({p},{q})"), winner, figure(seconds)]);
        }
    }
    Ok(table)
}
