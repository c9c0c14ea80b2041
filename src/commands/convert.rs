//! `shannon convert`: writes a board in another format.

use std::io::{self, IsTerminal, Write};

use shannon_game::Format;

use crate::exit::{Failure, Result, Status, report};
use crate::options::{Opened, PositionOptions, one_of};
use crate::output::{printable, warn};

#[derive(clap::Args)]
pub struct Options {
    /// json, graphml and dot keep the whole board; record, or in Hex sgf, the whole game
    #[arg(long, value_name = "FORMAT", value_parser = one_of(Format::WRITABLE, Format::as_str).as_text())]
    to: String,
    #[command(flatten)]
    position: PositionOptions,
}

pub fn run(options: &Options) -> Result {
    let Some(format) = options.to.parse().ok().filter(|format| Format::WRITABLE.contains(format)) else {
        let names: Vec<_> = Format::WRITABLE.iter().map(|format| format.as_str()).collect();
        return Err(Failure::at("--to", format_args!("a board can be written only as {}", names.join(", "))));
    };
    let (opened, left_out) = options.position.open(usize::MAX)?;
    if !left_out.is_empty() {
        warn(format_args!(
            "note: left out the attributes and columns that a board does not hold: {}",
            left_out.join(", ")
        ));
    }
    if format.holds_game() {
        let game = options.position.game_of(opened)?;
        if game.has_remarks() {
            warn("note: wrote the game alone, without the file's comments, players and variations");
        }
        return show(|out| game.write(format, out));
    }
    let status = show(|out| opened.board().write(format, out))?;
    if !options.position.setup().is_board_only() || matches!(opened, Opened::Game(_)) {
        warn(format_args!(
            "note: {format} holds the board alone, so the rules and claimed items are left out"
        ));
    }
    opened.board().lost_in(format).iter().for_each(|loss| warn(format_args!("note: {loss}")));
    Ok(status)
}

/// A file gets each name exactly, but no name may steer a terminal.
fn show(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result {
    if !io::stdout().is_terminal() {
        return report(Status::Answered, write);
    }
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    report(Status::Answered, |out| {
        String::from_utf8_lossy(&bytes).lines().try_for_each(|line| {
            writeln!(out, "{}", line.split('\t').map(printable).collect::<Vec<_>>().join("\t"))
        })
    })
}
