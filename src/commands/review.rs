//! `shannon review`: marks each move that threw a win away.

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::json;
use shannon_game::{Game, Grade, Move, Side, explain};

use crate::exit::{Result, Status, report};
use crate::options::{SolverOptions, TextOptions, saved_game};
use crate::output::json;

#[derive(clap::Args)]
pub struct Options {
    /// A saved game, or - for standard input
    record: PathBuf,
    /// Answer in JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    text: TextOptions,
    #[command(flatten)]
    solver: SolverOptions,
}

pub fn run(options: &Options) -> Result {
    let game = saved_game(&options.record, options.text.reader())?;
    let grades = options.solver.watch().review(&game)?;
    let write = if options.json { write_json } else { write_text };
    report(Status::decided_if(!grades.contains(&Grade::Undecided)), |out| write(out, &game, &grades))
}

/// How many of a side's moves have the given verdict.
fn total(game: &Game, grades: &[Grade], side: Side, verdict: &str) -> usize {
    game.moves().zip(grades).filter(|((mover, _), grade)| *mover == side && grade.as_str() == verdict).count()
}

fn out_of_turn(game: &Game, side: Side) -> usize {
    game.moves()
        .zip(game.out_of_turn())
        .filter(|&((mover, _), is_out_of_turn)| mover == side && is_out_of_turn)
        .count()
}

fn write_json(out: &mut dyn Write, game: &Game, grades: &[Grade]) -> io::Result<()> {
    let name = |&item: &Move| game.start().board().item_name(item).to_string();
    let moves =
        game.moves().zip(grades).zip(game.out_of_turn()).map(|(((side, item), grade), is_out_of_turn)| {
            let mut entry = json!({ "side": side, "item": name(&item), "verdict": grade.as_str() });
            if is_out_of_turn {
                entry["out_of_turn"] = true.into();
            }
            if let Grade::Blunder(winning) = grade {
                entry["winning"] = winning.iter().map(name).collect();
            }
            entry
        });
    let [maker, breaker] = Side::BOTH.map(|side| total(game, grades, side, "blunder"));
    let report = json!({
        "moves": moves.collect::<Vec<_>>(),
        "blunders": { "maker": maker, "breaker": breaker },
        "out_of_turn": { "maker": out_of_turn(game, Side::Maker), "breaker": out_of_turn(game, Side::Breaker) },
        "winner": game.winner(),
    });
    writeln!(out, "{}", json(report))
}

pub fn write_text(out: &mut dyn Write, game: &Game, grades: &[Grade]) -> io::Result<()> {
    const SHOWN: usize = 8;
    let board = game.start().board();
    let names: Vec<String> = game.moves().map(|(_, item)| explain::item(board, item)).collect();
    let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    for (index, (((side, _), grade), is_out_of_turn)) in
        game.moves().zip(grades).zip(game.out_of_turn()).enumerate()
    {
        write!(out, "{:>4}. {side:7} {:width$}  ", index + 1, names[index])?;
        if is_out_of_turn {
            write!(out, "OUT OF TURN; ")?;
        }
        match grade {
            Grade::Keeps => writeln!(out, "keeps the win")?,
            Grade::Lost => writeln!(out, "already lost")?,
            Grade::Blunder(winning) => {
                let names = winning.iter().map(|&item| board.item_name(item));
                writeln!(out, "BLUNDER: {} would have won", explain::some_of(names, SHOWN))?;
            }
            _ => writeln!(out, "undecided")?,
        }
    }
    for side in Side::BOTH {
        let [keeps, blunders, lost, undecided] =
            ["keeps", "blunder", "lost", "undecided"].map(|verdict| total(game, grades, side, verdict));
        let (blunders, chances) = (explain::count(blunders, "blunder", "blunders"), keeps + blunders);
        write!(
            out,
            "{side}: {blunders} in {} from won positions; {lost} from lost ones",
            explain::count(chances, "move", "moves")
        )?;
        for (count, what) in [(undecided, "undecided"), (out_of_turn(game, side), "out of turn")] {
            if count > 0 {
                write!(out, "; {count} {what}")?;
            }
        }
        writeln!(out)?;
    }
    match game.winner() {
        Some(winner) if out_of_turn(game, winner) > 0 => {
            writeln!(out, "{winner} won, but moved out of turn.")
        }
        Some(winner) => writeln!(out, "{winner} won."),
        None => writeln!(out, "The game is not over."),
    }
}
