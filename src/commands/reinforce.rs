//! `shannon reinforce`: links to add, so that Maker wins whoever starts.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::json;
use shannon_game::files::{Kind, OutputFile};
use shannon_game::network::{Link, Measure, Reinforcement};
use shannon_game::{Board, Format, Position, explain};

use crate::exit::{Failure, Result, Status, report};
use crate::options::{PositionOptions, hinted};
use crate::output::{self, json, printable, warn};

const FORMATS: &str = "json graphml dot edgelist csv tsv graph6 sparse6";

#[derive(clap::Args)]
#[command(after_help = "A board with no terminals is taken as a whole, as with --connect-all.")]
pub struct Options {
    /// A table of the links that may be added, each once, with the columns source,target,cost [default: any two
    /// vertices that are not adjacent, at their distance if all have places, else at cost 1]
    #[arg(long, value_name = "FILE")]
    candidates: Option<PathBuf>,
    /// Write the graph with the new links to a new file
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The format of that file [default: by its extension]
    #[arg(long, value_name = "FORMAT", requires = "out", value_parser = hinted::<Format>(FORMATS))]
    to: Option<Format>,
    /// Answer in JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionOptions,
}

pub fn run(options: &Options) -> Result {
    let file = options.out.as_deref().map(|path| graph_file(path, options.to)).transpose()?;
    let position = options.position.load_network()?;
    let board = position.board();
    let reinforcement = match &options.candidates {
        Some(path) => Reinforcement::from_candidates(&position, options.position.candidates(path, board)?)?,
        None => Reinforcement::of(&position)?,
    };
    if let Measure::Count { unplaced } = reinforcement.measure()
        && unplaced < board.vertex_count()
    {
        let vertices = explain::count(unplaced, "vertex has", "vertices have");
        warn(format_args!("note: {vertices} no place, so each link costs 1; short ones are still preferred"));
    }
    match (file, reinforcement.links()) {
        (Some((file, format)), Some(links)) => write_graph(&file, format, &position, links)?,
        (Some(_), None) => warn("note: no graph was written, as the candidates do not suffice"),
        (None, _) => {}
    }
    report(Status::Answered, |out| {
        if options.json {
            return write_json(out, board, &reinforcement);
        }
        output::network(out, &options.position.title(), board)?;
        write_text(out, board, &reinforcement)
    })
}

fn graph_file(path: &Path, format: Option<Format>) -> Result<(OutputFile, Format)> {
    let by_name = || path.extension()?.to_str()?.replace("txt", "edgelist").parse().ok();
    let is_known = |format: &Format| FORMATS.split(' ').any(|name| name == format.as_str());
    let Some(format) = format.or_else(by_name).filter(is_known) else {
        let names = FORMATS.replace(' ', ", ");
        return Err(Failure::at(
            path.display(),
            format_args!("its extension or --to must be one of {names}"),
        ));
    };
    Ok((OutputFile::new(path, Kind::Graph)?, format))
}

fn write_graph(file: &OutputFile, format: Format, position: &Position, links: &[Link]) -> Result<()> {
    let board = position.board().with_links(&links.iter().map(|link| link.ends).collect::<Vec<_>>())?;
    file.write(|out| board.write(format, out))?;
    if position.claimed().next().is_some() {
        warn(format_args!("note: {format} holds the board alone, so the claimed edges are free in it"));
    }
    board.lost_in(format).iter().for_each(|loss| warn(format_args!("note: {loss}")));
    Ok(())
}

fn write_json(out: &mut dyn Write, board: &Board, reinforcement: &Reinforcement) -> io::Result<()> {
    let names = |links: &[Link]| {
        links.iter().map(|link| link.ends.map(|end| board.vertex_name(end))).collect::<Vec<_>>()
    };
    let (links, cost) = (reinforcement.links().map(names), reinforcement.cost());
    writeln!(
        out,
        "{}",
        json(json!({ "links": links, "cost": cost, "cheapest": reinforcement.is_cheapest() }))
    )
}

fn write_text(out: &mut dyn Write, board: &Board, reinforcement: &Reinforcement) -> io::Result<()> {
    writeln!(out, "{}.", explain::reinforcement(board, reinforcement))?;
    for link in reinforcement.links().unwrap_or_default() {
        let ends = link.ends.map(|end| board.vertex_name(end)).join(" -- ");
        match reinforcement.measure() {
            Measure::Count { .. } => writeln!(out, "{}", printable(&ends))?,
            measure => writeln!(out, "{} ({})", printable(&ends), explain::amount(measure, link.cost))?,
        }
    }
    Ok(())
}
