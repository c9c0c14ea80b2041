//! `shannon moves`: every winning move of the side to move.

use std::io::{self, Write};

use shannon_game::{Move, Moves, Position, explain};

use crate::exit::{Result, Status, report};
use crate::options::{PositionOptions, SolverOptions};
use crate::output::json_names;

#[derive(clap::Args)]
pub struct Options {
    /// Answer in JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionOptions,
    #[command(flatten)]
    solver: SolverOptions,
}

pub fn run(options: &Options) -> Result {
    let position = options.position.load()?;
    let moves = options.solver.watch().time(|solver| solver.moves(&position))?;
    let write = if options.json { write_json } else { write_text };
    report(Status::decided_if(moves.undecided().is_empty()), |out| write(out, &position, &moves))
}

fn write_json(out: &mut dyn Write, position: &Position, moves: &Moves) -> io::Result<()> {
    write!(out, "{{\"to_move\":\"{}\"", position.to_move().as_str())?;
    for (key, items) in [("winning", moves.winning()), ("undecided", moves.undecided())] {
        write!(out, ",\"{key}\":")?;
        json_names(out, position.board(), items.iter().copied())?;
    }
    writeln!(out, "}}")
}

fn write_text(out: &mut dyn Write, position: &Position, moves: &Moves) -> io::Result<()> {
    let (mover, free) =
        (position.to_move(), position.legal_items().count() + usize::from(position.may_pass()));
    let mut list = |heading: &str, items: &[Move]| {
        writeln!(out, "{heading}")?;
        items.iter().try_for_each(|&item| writeln!(out, "{}", explain::item(position.board(), item)))
    };
    match moves.winning() {
        [] if !moves.undecided().is_empty() => {}
        [] => match position.winner() {
            Some(winner) => list(&format!("The game is over: {winner} has won."), &[])?,
            None => list(&format!("{mover} has no winning move."), &[])?,
        },
        winning => list(
            &format!("{mover} wins with {} of {}:", winning.len(), explain::count(free, "move", "moves")),
            winning,
        )?,
    }
    match moves.undecided() {
        [] => Ok(()),
        undecided => list(&format!("Undecided for {mover}:"), undecided),
    }
}
