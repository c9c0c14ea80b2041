//! `shannon census`: outcomes for all pairs of terminals, in one graph or in a stream of them.

mod show;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use shannon_game::census::{Census, Filter, Report, Table, Totals};
use shannon_game::{Board, Outcome};

use crate::exit::{Failure, Result, Status, report};
use crate::options::{FileOptions, named, one_of, read_with, show_notes, threads, title};
use crate::output::warn;
use crate::progress::Progress;

#[derive(clap::Args)]
#[command(after_help = "Try: nauty-geng -c 7 | shannon census")]
pub struct Options {
    /// One graph in any format, a named board, or a stream of graph6 or sparse6; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// List every pair of one graph, as CSV or with --json as one object a line
    #[arg(long, conflicts_with_all = ["filter", "source"])]
    pairs: bool,
    /// Pass on the graphs in which some pair has this outcome; the totals go to standard error
    #[arg(long, value_name = "OUTCOME", value_parser = one_of(Outcome::ALL, Outcome::as_str))]
    filter: Option<Outcome>,
    /// Pass on only the graphs in which every pair has it
    #[arg(long, requires = "filter")]
    every: bool,
    /// With --target, look at one pair only in each graph of a stream; vertices count from 0
    #[arg(short, long, value_name = "N", requires = "target", value_parser = parse_vertex)]
    source: Option<u32>,
    /// The other vertex of that pair
    #[arg(short, long, value_name = "N", requires = "source", value_parser = parse_vertex)]
    target: Option<u32>,
    /// Share a stream among so many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Answer in JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: FileOptions,
}

fn parse_vertex(text: &str) -> std::result::Result<u32, &'static str> {
    text.parse().or(Err("write the number of a vertex in a stream; for named vertices, use --pairs or solve"))
}

pub fn run(options: &Options) -> Result {
    if let Some(name) = named(&options.file) {
        if options.filter.is_some() || options.source.is_some() {
            return Err(Failure::at(name, "a filter or a single pair needs a stream of graph6 or sparse6"));
        }
        let board = Board::named(name)?;
        return answer(options, Table::of(&board)?.totals(), Some(&board));
    }
    let found = count(options)?;
    if found.totals().graphs() == 0 {
        warn(format_args!("note: {} holds no graph", title(&options.file)));
    }
    if options.filter.is_some() {
        let _ = show::totals(&mut io::stderr(), found.totals(), options.json);
        return Ok(Status::Answered);
    }
    if let Some(reading) = found.reading() {
        show_notes(&options.file, reading);
        if reading.game().is_some() {
            warn("note: the census is of the empty board; the game's rules and moves are left out");
        }
    }
    let board = found.reading().filter(|_| options.source.is_none()).map(|reading| reading.board());
    answer(options, found.totals(), board)
}

/// Reads the input, and writes the graphs that the filter passes on.
fn count(options: &Options) -> Result<Report> {
    let mut census = Census::new().with_threads(threads(options.threads));
    if let Some((source, target)) = options.source.zip(options.target) {
        census = census.with_pair(source, target)?;
    }
    if let Some(outcome) = options.filter {
        census =
            census.with_filter(if options.every { Filter::Every(outcome) } else { Filter::Any(outcome) });
    }
    // Progress would mix with graphs that go to the same terminal.
    let progress = (options.filter.is_none() || !io::stdout().is_terminal()).then(Progress::default);
    let mut written = Ok(());
    let found = read_with(&options.file, options.reading.reader(), |reader, input| {
        census.with_reader(reader).run(input, |lines, totals| {
            progress.iter().for_each(|line| line.show("Counting", || format!("{} graphs", totals.graphs())));
            written = io::stdout().write_all(lines.as_bytes());
            written.is_ok()
        })
    });
    written?;
    found
}

/// `board` is the graph, if there was just one.
fn answer(options: &Options, totals: Totals, board: Option<&Board>) -> Result {
    if options.pairs && board.is_none() {
        let cause = format!("--pairs takes one graph, but there are {}", totals.graphs());
        return Err(Failure::at(title(&options.file), cause));
    }
    let is_small = |board: &&Board| board.vertex_count() <= show::MOST_COLUMNS;
    let shown = if options.pairs { board } else { board.filter(is_small).filter(|_| !options.json) };
    if board.is_some() && shown.is_none() && !options.json {
        warn("note: the table is too wide to show; --pairs lists it as CSV");
    }
    let table = shown.map(Table::of).transpose()?;
    report(Status::Answered, |out| {
        match shown.zip(table.as_ref()) {
            Some((board, table)) if options.json => show::json_pairs(out, board, table)?,
            Some((board, table)) if options.pairs => return table.write_csv(board, out),
            Some((board, table)) => show::matrix(out, board, table)?,
            None => {}
        }
        show::totals(out, totals, options.json)
    })
}
