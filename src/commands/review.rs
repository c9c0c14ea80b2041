//! `shannon review`: marks each move that threw a win away, and says what it overlooked.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::json;
use shannon_game::files::{Kind, OutputFile};
use shannon_game::{Annotation, Game, Grade, Item, Move, Side, explain};

use crate::exit::{Failure, Result, Status, report};
use crate::options::{SolverOptions, TextOptions, rewind, saved_game};
use crate::output::{json, warn};

pub const TIME_LIMIT: Duration = Duration::from_secs(20);
/// The time past the limit for moves that take no search.
pub const GRACE: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Options {
    /// A saved game, or - for standard input
    record: PathBuf,
    /// Review only the first so many moves
    #[arg(long, value_name = "MOVES")]
    after: Option<usize>,
    /// Write a game of Hex here too, with a comment on each move and the better moves as variations
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// Answer in JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    text: TextOptions,
    #[command(flatten)]
    solver: SolverOptions,
}

pub fn run(options: &Options) -> Result {
    let mut game = saved_game(&options.record, options.text.reader())?;
    rewind(&mut game, options.after)?;
    let sgf = options.sgf.as_deref().map(|path| sgf_file(path, &options.record, &game)).transpose()?;
    let annotations = options.solver.watch_within(TIME_LIMIT).annotate(&game, GRACE)?;
    sgf.iter().try_for_each(|file| file.write(|out| game.write_annotated(&annotations, out)))?;
    let write = if options.json { write_json } else { write_text };
    let is_decided = annotations.iter().all(|annotation| annotation.grade != Grade::Undecided);
    if !is_decided && !options.json {
        warn("note: a larger --time-limit or --node-limit may grade more moves");
    }
    report(Status::decided_if(is_decided), |out| write(out, &game, &annotations))
}

fn sgf_file(path: &Path, record: &Path, game: &Game) -> Result<OutputFile> {
    game.write_annotated(&[], io::sink()).map_err(|error| Failure::at("--sgf", error))?;
    if path.canonicalize().is_ok_and(|path| record.canonicalize().is_ok_and(|record| record == path)) {
        return Err(Failure::at(path.display(), "it holds the game under review; write to another file"));
    }
    Ok(OutputFile::new(path, Kind::Review)?)
}

/// How many of a side's moves are counted.
fn count(
    game: &Game,
    annotations: &[Annotation],
    side: Side,
    is_counted: impl Fn(&Annotation) -> bool,
) -> usize {
    game.moves().zip(annotations).filter(|((mover, _), it)| *mover == side && is_counted(it)).count()
}

/// How many of them have the given verdict.
fn total(game: &Game, annotations: &[Annotation], side: Side, verdict: &str) -> usize {
    count(game, annotations, side, |it| it.grade.as_str() == verdict)
}

fn out_of_turn(game: &Game, side: Side) -> usize {
    game.moves()
        .zip(game.out_of_turn())
        .filter(|&((mover, _), is_out_of_turn)| mover == side && is_out_of_turn)
        .count()
}

fn write_json(out: &mut dyn Write, game: &Game, annotations: &[Annotation]) -> io::Result<()> {
    let name = |&item: &Move| game.start().board().item_name(item).to_string();
    let claims = |items: &[Item]| items.iter().copied().map(Move::Claim).collect();
    let moves = game.moves().zip(annotations).zip(game.out_of_turn());
    let moves = moves.map(|(((side, item), annotation), is_out_of_turn)| {
        let mut entry = json!({ "side": side, "item": name(&item), "verdict": annotation.grade.as_str() });
        if is_out_of_turn {
            entry["out_of_turn"] = true.into();
        }
        if let Grade::Blunder(winning) = &annotation.grade {
            entry["winning"] = winning.iter().map(name).collect();
        }
        let notes: [(_, Vec<Move>); 3] = [
            ("refutation", annotation.refutation.clone()),
            ("missed_win", claims(&annotation.missed_win)),
            ("ignored_threat", claims(&annotation.ignored_threat)),
        ];
        for (key, moves) in notes.iter().filter(|(_, moves)| !moves.is_empty()) {
            entry[key] = moves.iter().map(name).collect();
        }
        entry
    });
    let [maker, breaker] = Side::BOTH.map(|side| total(game, annotations, side, "blunder"));
    let report = json!({
        "moves": moves.collect::<Vec<_>>(),
        "blunders": { "maker": maker, "breaker": breaker },
        "out_of_turn": { "maker": out_of_turn(game, Side::Maker), "breaker": out_of_turn(game, Side::Breaker) },
        "winner": game.winner(),
    });
    writeln!(out, "{}", json(report))
}

pub fn write_text(out: &mut dyn Write, game: &Game, annotations: &[Annotation]) -> io::Result<()> {
    let board = game.start().board();
    let names: Vec<String> = game.moves().map(|(_, item)| explain::item(board, item)).collect();
    let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    for (index, (((side, _), annotation), is_out_of_turn)) in
        game.moves().zip(annotations).zip(game.out_of_turn()).enumerate()
    {
        write!(out, "{:>4}. {side:7} {:width$}  ", index + 1, names[index])?;
        if is_out_of_turn {
            write!(out, "OUT OF TURN; ")?;
        }
        writeln!(out, "{}", explain::annotation(board, side, annotation))?;
    }
    for side in Side::BOTH {
        let [keeps, blunders, lost, undecided] =
            ["keeps", "blunder", "lost", "undecided"].map(|verdict| total(game, annotations, side, verdict));
        let (blunders, chances) = (explain::count(blunders, "blunder", "blunders"), keeps + blunders);
        write!(
            out,
            "{side}: {blunders} in {} from won positions; {lost} from lost ones",
            explain::count(chances, "move", "moves")
        )?;
        let missed = count(game, annotations, side, |it| !it.missed_win.is_empty());
        let ignored = count(game, annotations, side, |it| !it.ignored_threat.is_empty());
        for (count, one, many) in [
            (undecided, "undecided", "undecided"),
            (out_of_turn(game, side), "out of turn", "out of turn"),
            (missed, "missed win", "missed wins"),
            (ignored, "ignored threat", "ignored threats"),
        ] {
            if count > 0 {
                write!(out, "; {}", explain::count(count, one, many))?;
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
