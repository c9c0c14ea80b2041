//! `shannon threshold`: for each p, the bias q at which the game tips.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::time::Duration;

use serde_json::json;
use shannon_game::{Position, Threshold, explain};

use crate::exit::{Failure, Result, Status, report};
use crate::options::{PositionOptions, SolverOptions, parse_range};
use crate::output::{self, json};

const TIME_LIMIT: Duration = Duration::from_secs(10);
/// The options of a position that would contradict the question.
const REFUSED: [&str; 5] = ["bias", "moves_left", "response", "secure", "swap"];

#[derive(clap::Args)]
#[command(
    mut_args = |option| if REFUSED.contains(&option.get_id().as_str()) { option.hide(true) } else { option },
    after_help = "Try: shannon threshold tri:7x4 --p 1..3"
)]
pub struct Options {
    /// The range of Maker's moves in a turn. It includes both ends, and may be one number
    #[arg(long, value_name = "A..B", value_parser = parse_range, default_value = "1")]
    p: RangeInclusive<u32>,
    /// Answer in JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionOptions,
    #[command(flatten)]
    solver: SolverOptions,
}

pub fn run(options: &Options) -> Result {
    let setup = options.position.setup();
    if setup.bias.is_some() || setup.moves_left.is_some() {
        let refusal = "threshold tries each bias with whole turns: give --p, and not --bias or --moves-left";
        return Err(Failure::Message(refusal.into()));
    }
    let position = options.position.load()?;
    let watch = options.solver.watch_within(TIME_LIMIT);
    let rows = watch.time(|solver| solver.thresholds(&position, options.p.clone()))?;
    report(Status::decided_if(rows.iter().all(|row| row.undecided().is_none())), |out| {
        if options.json {
            return writeln!(out, "{}", json(json!({ "rows": rows })));
        }
        output::board(out, &options.position.title(), position.board())?;
        write_text(out, &position, &rows)
    })
}

fn write_text(out: &mut dyn Write, position: &Position, rows: &[Threshold]) -> io::Result<()> {
    writeln!(
        out,
        "Game:   {}; {} starts, with a whole turn",
        explain::task(position.board()),
        position.to_move()
    )?;
    for row in rows {
        let Some((up_to, from)) = row.maker_up_to.zip(row.breaker_from) else {
            writeln!(out, "{:7} Maker wins at every q", format!("p = {}:", row.p))?;
            continue;
        };
        let parts = [
            (up_to > 0).then(|| format!("Maker wins at q ≤ {up_to}")),
            row.undecided().map(|open| match open.into_inner() {
                (low, high) if low == high => format!("q = {low} is undecided"),
                (low, high) => format!("q = {low}..{high} is undecided"),
            }),
            Some(format!("Breaker wins at q ≥ {from}")),
        ];
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        writeln!(out, "{:7} {}", format!("p = {}:", row.p), parts.join("; "))?;
    }
    Ok(())
}
