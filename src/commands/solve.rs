//! `shannon solve`: who wins, why, and a winning move.

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::json;
use shannon_game::files::{Kind, OutputFile};
use shannon_game::{Answer, Method, Move, Outcome, Position, Solver, explain};

use crate::exit::{Result, Status, report};
use crate::options::{PositionOptions, SolverOptions};
use crate::output::{self, json, printable, warn};

const SHOWN_MOVES: usize = 50;

#[derive(clap::Args)]
pub struct Options {
    /// Write a proof of the answer, for `shannon verify`
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// Search for the shortest forced win, and give its length in turns
    #[arg(long)]
    fastest: bool,
    /// Answer in JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionOptions,
    #[command(flatten)]
    solver: SolverOptions,
}

pub fn run(options: &Options) -> Result {
    let certificate =
        options.certificate.as_deref().map(|path| OutputFile::new(path, Kind::Certificate)).transpose()?;
    let position = options.position.load()?;
    let solve = if options.fastest { Solver::fastest } else { Solver::solve };
    let answer = options
        .solver
        .watch()
        .time(|solver| solve(&solver.clone().with_certificate(certificate.is_some()), &position))?;
    match (certificate, answer.winner()) {
        (Some(file), Some(_)) => file.write(|out| answer.write_certificate(out))?,
        (Some(_), None) => warn("note: no certificate was written, as the position is undecided"),
        (None, _) => {}
    }
    let is_decided = if options.fastest { answer.turns().is_some() } else { answer.winner().is_some() };
    report(Status::decided_if(is_decided), |out| {
        if options.json {
            return write_json(out, &position, &answer, options.fastest);
        }
        output::position(out, &options.position.title(), &position)?;
        write_text(out, &position, &answer)?;
        if options.fastest { write_length(out, &answer) } else { Ok(()) }
    })
}

fn write_json(out: &mut dyn Write, position: &Position, answer: &Answer, has_turns: bool) -> io::Result<()> {
    let board = position.board();
    let name = |made: &Move| board.item_name(*made).to_string();
    let finite = |count: usize| (!board.is_infinite()).then_some(count);
    let mut report = json!({
        "winner": answer.winner(),
        "outcome": answer.outcome(),
        "method": answer.method(),
        "move": answer.winning_move().as_ref().map(name),
        "turn": answer.turn().map(|turn| turn.iter().map(name).collect::<Vec<_>>()),
        "vertices": finite(board.vertex_count()),
        "edges": finite(board.edge_count()),
    });
    if has_turns {
        report["turns"] = json!(answer.turns());
    }
    writeln!(out, "{}", json(report))
}

fn write_length(out: &mut dyn Write, answer: &Answer) -> io::Result<()> {
    let turns = explain::count(answer.least_turns() as usize, "turn", "turns");
    match (answer.winner(), answer.turns()) {
        (None, _) | (_, Some(0)) => Ok(()),
        (Some(winner), Some(_)) => {
            writeln!(out, "Length: {winner} can force the win in {turns}, and no sooner")
        }
        (Some(winner), None) => writeln!(out, "Length: undecided; {winner} needs at least {turns}"),
    }
}

fn write_text(out: &mut dyn Write, position: &Position, answer: &Answer) -> io::Result<()> {
    let is_over = answer.method() == Some(Method::Finished);
    match (answer.winner(), answer.outcome()) {
        (None, _) => writeln!(out, "Winner: undecided")?,
        (Some(winner), _) if is_over => writeln!(out, "Winner: {winner}; the game is over")?,
        (Some(winner), Some(Outcome::First)) => writeln!(out, "Winner: whoever starts, so {winner}")?,
        (Some(winner), Some(_)) => writeln!(out, "Winner: {winner}, whoever starts")?,
        (Some(winner), None) => writeln!(out, "Winner: {winner}")?,
    }
    writeln!(out, "Why:    {}", printable(&answer.reason()))?;
    match answer.turn() {
        Some(turn) => {
            let name = |&made: &Move| explain::item(position.board(), made);
            let mut moves: Vec<String> = turn.iter().take(SHOWN_MOVES).map(name).collect();
            let more = turn.len() - moves.len();
            moves.extend((more > 0).then(|| format!("and {more} more, which --json lists")));
            writeln!(out, "Move:   {}", moves[0])?;
            if moves.len() > 1 { writeln!(out, "Turn:   {}", moves.join(", ")) } else { Ok(()) }
        }
        None if !is_over && answer.winner() == Some(position.to_move().opponent()) => {
            writeln!(out, "Move:   none saves {}", position.to_move())
        }
        None => Ok(()),
    }
}
