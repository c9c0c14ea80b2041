//! `shannon critical`: the edges without which the (1,1) outcome changes.

use std::io::{self, Write};

use shannon_game::network::Critical;
use shannon_game::{Position, explain};

use crate::exit::{Result, Status, report};
use crate::options::PositionOptions;
use crate::output;

#[derive(clap::Args)]
#[command(after_help = "A board with no terminals is taken as a whole, as with --connect-all.")]
pub struct Options {
    /// Answer in JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionOptions,
}

pub fn run(options: &Options) -> Result {
    let position = options.position.load_network()?;
    let critical = Critical::of(&position)?;
    report(Status::Answered, |out| {
        if options.json {
            return write_json(out, &position, &critical);
        }
        output::network(out, &options.position.title(), position.board())?;
        writeln!(out, "{}.", explain::critical(&critical))?;
        critical
            .items()
            .iter()
            .try_for_each(|&item| writeln!(out, "{}", explain::item(position.board(), item)))
    })
}

fn write_json(out: &mut dyn Write, position: &Position, critical: &Critical) -> io::Result<()> {
    write!(out, "{{\"outcome\":\"{}\",\"critical\":", critical.outcome().as_str())?;
    output::json_names(out, position.board(), critical.items().iter().map(|&item| item.into()))?;
    writeln!(out, "}}")
}
