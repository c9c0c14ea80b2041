//! `shannon audit`: checks the case analysis behind the crossing theorems.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use shannon_game::{Audit, Brackets, Game, Item, Side, explain};

use crate::exit::{Failure, Result, Status, report};
use crate::output::printable;

/// A family that is far from closed fails in thousands of ways.
const FLAWS_SHOWN: usize = 20;

#[derive(clap::Args)]
pub struct Options {
    /// Your own family of brackets, or - for standard input [default: the families that the engine plays]
    file: Option<PathBuf>,
    /// Check the families of Wallwork's paper as published, which fail
    #[arg(long, conflicts_with = "file")]
    paper: bool,
}

pub fn run(options: &Options) -> Result {
    let own = options.file.as_deref().map(read).transpose()?;
    let families = match &own {
        Some(family) => std::slice::from_ref(family),
        None if options.paper => Brackets::published(),
        None => Brackets::built_in(),
    };
    let audits: Vec<Audit> = families.iter().map(Brackets::audit).collect();
    let flaws: usize = audits.iter().map(|audit| audit.flaws().len()).sum();
    report(if flaws == 0 { Status::Answered } else { Status::Rejected }, |out| {
        audits.iter().try_for_each(|audit| write_audit(out, audit))?;
        match flaws {
            0 => writeln!(out, "The audit passed."),
            _ => writeln!(out, "The audit failed in {}.", explain::count(flaws, "case", "cases")),
        }
    })
}

pub fn read(path: &Path) -> Result<Brackets> {
    if path == Path::new("-") {
        return Brackets::read(io::stdin().lock()).map_err(|error| Failure::at("standard input", error));
    }
    let file = File::open(path).map_err(|error| Failure::at(path.display(), error))?;
    Brackets::read(file).map_err(|error| Failure::at(path.display(), error))
}

fn write_audit(out: &mut dyn Write, audit: &Audit) -> io::Result<()> {
    audit.to_string().lines().try_for_each(|line| writeln!(out, "{}", printable(line)))?;
    for flaw in audit.flaws().iter().take(FLAWS_SHOWN) {
        writeln!(out, "Failed: {}", printable(&flaw.to_string()))?;
        flaw.replay().map_or(Ok(()), |(game, needed)| write_replay(out, &game, &needed))?;
    }
    if let Some(more @ 1..) = audit.flaws().len().checked_sub(FLAWS_SHOWN) {
        writeln!(out, "Failed: {} more", explain::count(more, "case", "cases"))?;
    }
    writeln!(out)
}

/// Writes the command that sets up the secure position, the move that breaks it, and what would mend it.
fn write_replay(out: &mut dyn Write, game: &Game, needed: &[Item]) -> io::Result<()> {
    let (start, board) = (game.start(), game.start().board());
    let ([p, q], first) = (start.rules().biases().0, start.to_move().as_str());
    let name = board.name().expect("a flaw is replayed on a named board");
    write!(out, "Replay: shannon play {name} --bias {p},{q} --first {first}")?;
    for side in Side::BOTH {
        let items = board.items().filter(|&item| start.owner(item) == Some(side));
        let names: Vec<String> = items.map(|item| board.item_name(item).to_string()).collect();
        if !names.is_empty() {
            write!(out, " --{} {}", side.as_str(), names.join(","))?;
        }
    }
    writeln!(out)?;
    game.moves()
        .try_for_each(|(side, item)| writeln!(out, "Then:   {side} takes {}", board.item_name(item)))?;
    let needed: Vec<String> = needed.iter().map(|&item| board.item_name(item).to_string()).collect();
    writeln!(out, "Needed: {}", needed.join(", "))
}
