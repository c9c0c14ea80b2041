//! `shannon sweep`: a table of winners over ranges of size and bias.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::{self, Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use shannon_game::Side;
use shannon_game::explain::count;
use shannon_game::files::{Certificates, Kind, OutputFile, TableFile};
use shannon_game::sweep::{Region, Table, Threads};

use crate::exit::{Failure, Result, Status, report};
use crate::interrupt;
use crate::options::{SolverOptions, hinted, parse_range};
use crate::output::{printable, warn};
use crate::progress::{Progress, note_no_limit};

const OTHER_EXTENSIONS: [&str; 14] =
    ["svg", "tex", "png", "pdf", "ps", "eps", "jpg", "jpeg", "gif", "webp", "bmp", "tif", "tiff", "csv"];

#[derive(clap::Args)]
#[command(
    override_usage = "shannon sweep <FAMILY> --m <A..B> --n <A..B> --p <A..B> --q <A..B> --out <FILE> [OPTIONS]\n       \
                      shannon sweep --merge <TABLE>... --out <FILE> [--svg <FILE>] [--latex <FILE>]",
    after_help = "The time limit is for each cell; the memory limit is for all threads together.\n\n\
                  Try: shannon sweep tri --m 4..6 --n 1..5 --p 1..2 --q 2..4 --time-limit 1 --out tri.csv --svg tri.svg"
)]
pub struct Options {
    /// The boards: square, tri, tri-tips or honeycomb
    #[arg(required_unless_present = "merge")]
    family: Option<String>,
    /// The range of M in FAMILY:MxN. A range includes both ends, and may be one number
    #[arg(long, value_name = "A..B", value_parser = parse_range, required_unless_present = "merge")]
    m: Option<RangeInclusive<u32>>,
    /// The range of N
    #[arg(long, value_name = "A..B", value_parser = parse_range, required_unless_present = "merge")]
    n: Option<RangeInclusive<u32>>,
    /// The range of Maker's moves in a turn
    #[arg(long, value_name = "A..B", value_parser = parse_range, required_unless_present = "merge")]
    p: Option<RangeInclusive<u32>>,
    /// The range of Breaker's moves in a turn
    #[arg(long, value_name = "A..B", value_parser = parse_range, required_unless_present = "merge")]
    q: Option<RangeInclusive<u32>>,
    /// Who starts: maker, breaker or both
    #[arg(long, value_name = "SIDE", value_parser = hinted::<Starters>("maker breaker both"), hide_possible_values = true, default_value = "maker")]
    first: Starters,
    /// The table, as CSV. If it exists, the sweep goes on from it
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Do only part K of N, where K is from 1 to N
    #[arg(long, value_name = "K/N", value_parser = parse_shard)]
    shard: Option<(u32, u32)>,
    /// Keep a certificate for each solved cell in this folder
    #[arg(long, value_name = "FOLDER")]
    certificates: Option<PathBuf>,
    /// Draw the phase diagram
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Write a LaTeX table of the least N at which Maker wins
    #[arg(long, value_name = "FILE")]
    latex: Option<PathBuf>,
    /// Solve nothing, but add these tables to --out
    #[arg(long, value_name = "TABLE", num_args = 1.., conflicts_with_all = [
        "family", "m", "n", "p", "q", "first", "shard", "certificates", "SolverOptions",
    ])]
    merge: Vec<PathBuf>,
    #[command(flatten)]
    solver: SolverOptions,
}

/// One side, or with `None` both.
#[derive(Clone, Copy)]
struct Starters(Option<Side>);

pub fn run(options: &Options) -> Result {
    let region = options.region()?;
    let (svg, latex) =
        (options.picture(&options.svg, Kind::Svg)?, options.picture(&options.latex, Kind::Latex)?);
    let (region, table) = match region {
        Some(region) => fill(options, &region).map(|table| (region, table))?,
        None => merge(options)?,
    };
    if let Some(file) = svg {
        file.write(|out| out.write_all(table.to_svg(&region).as_bytes()))?;
    }
    if let Some(file) = latex {
        file.write(|out| out.write_all(table.to_latex(&region).as_bytes()))?;
    }
    // A missing shard counts even where its cells follow from the others.
    let is_whole = options.merge.is_empty() || absent(&region, &table) == 0;
    let is_decided = is_whole && region.cells().all(|cell| table.winner(cell).is_some());
    report(Status::decided_if(is_decided), |out| write_summary(out, &options.out, &region, &table))
}

impl Options {
    fn region(&self) -> Result<Option<Region>> {
        let (Some(family), [Some(m), Some(n), Some(p), Some(q)]) =
            (&self.family, [&self.m, &self.n, &self.p, &self.q].map(Option::clone))
        else {
            return Ok(None);
        };
        let (k, shards) = self.shard.unwrap_or((1, 1));
        Ok(Some(Region::new(family, [m, n, p, q], self.first.0)?.with_shard(k, shards)?))
    }

    /// Refuses a picture that would overwrite a table or the other picture, or whose name promises another kind.
    fn picture(&self, path: &Option<PathBuf>, kind: Kind) -> Result<Option<OutputFile>> {
        let Some(path) = path else { return Ok(None) };
        let files = self.merge.iter().chain([&self.out]).chain(&self.svg).chain(&self.latex);
        if files.filter(|other| resolved(other) == resolved(path)).count() > 1 {
            return Err(Failure::at(path.display(), "it is named twice; give each output a file of its own"));
        }
        let (own, name) = if kind == Kind::Svg { ("svg", "SVG") } else { ("tex", "LaTeX") };
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if extension != own && OTHER_EXTENSIONS.contains(&&*extension) {
            return Err(Failure::at(
                path.display(),
                format_args!("the file would hold {name}; end its name with .{own}"),
            ));
        }
        Ok(Some(OutputFile::new(path, kind)?))
    }
}

/// One spelling for a file, which need not exist yet.
fn resolved(path: &Path) -> PathBuf {
    let by_folder =
        || Some(path::absolute(path).ok()?.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(by_folder).unwrap_or_else(|| path.into())
}

fn fill(options: &Options, region: &Region) -> Result<Table> {
    let (mut file, table) = TableFile::open(&options.out, tell)?;
    let (limits, folder) =
        (&options.solver, options.certificates.as_deref().map(Certificates::new).transpose()?.map(Arc::new));
    let mut sweep = file.resume(&table, region, limits.time_limit(), folder.as_deref())?;
    let mut threads =
        Threads::new(limits.solver(), limits.threads(), limits.memory_limit(), limits.time_limit());
    if let Some(folder) = folder.clone() {
        threads = threads
            .with_certificates(move |cell, answer| folder.write(cell, |out| answer.write_certificate(out)));
    }

    interrupt::catch_once();
    let progress = Progress::default();
    sweep.run(&mut threads, |sweep| {
        if limits.is_unlimited() && sweep.undecided() > 0 {
            note_no_limit();
        }
        progress.show("Sweeping", || format!("{} undecided", sweep.undecided()));
        file.append(&sweep.take_rows()).map(|()| !interrupt::has_come())
    })?;
    drop((threads, progress));
    file.finish(sweep.table(), region, folder.as_deref())?;
    if interrupt::has_come() {
        warn("note: stopped early; the same command resumes");
    }
    Ok(sweep.table().clone())
}

fn tell(note: String) {
    warn(format_args!("warning: {note}"));
}

fn merge(options: &Options) -> Result<(Region, Table)> {
    let add = |table: Table, other: &Table, path: &Path| {
        table.merge(other).map_err(|error| Failure::at(path.display(), error))
    };
    let shards = options
        .merge
        .iter()
        .try_fold(Table::new(), |table, path| add(table, &TableFile::read(path, tell)?, path))?;
    shards.region().map_err(|error| Failure::at("--merge", error))?;
    // Only now, so that tables which cannot be merged leave no file behind.
    let (mut file, table) = TableFile::open(&options.out, tell)?;
    let table = add(shards, &table, &options.out)?;
    let region = table.region()?;
    file.replace(&table)?;
    if let absent @ 1.. = absent(&region, &table) {
        let cells = count(absent, "cell has", "cells have");
        warn(format_args!("warning: {cells} no row in any table: is a shard missing or unfinished?"));
    }
    Ok((region, table))
}

/// How many cells of a merged table's region have no row.
fn absent(region: &Region, table: &Table) -> usize {
    region.cells().count() - table.cells().count()
}

fn write_summary(out: &mut dyn Write, path: &Path, region: &Region, table: &Table) -> io::Result<()> {
    let [maker, breaker, undecided] = [Some(Side::Maker), Some(Side::Breaker), None]
        .map(|winner| region.cells().filter(|&cell| table.winner(cell) == winner).count());
    let mut methods = BTreeMap::new();
    for method in region.cells().filter_map(|cell| table.method(cell)) {
        *methods.entry(method).or_insert(0) += 1;
    }
    let methods: Vec<_> = methods.iter().map(|(method, cells)| format!("{cells} by {method}")).collect();
    writeln!(out, "Sweep:  {region}")?;
    writeln!(
        out,
        "Cells:  {}; Maker wins {maker}, Breaker wins {breaker}, undecided {undecided}",
        maker + breaker + undecided
    )?;
    if !methods.is_empty() {
        writeln!(out, "How:    {}", methods.join(", "))?;
    }
    writeln!(out, "Table:  {}", printable(&path.display().to_string()))
}

impl FromStr for Starters {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        if text.eq_ignore_ascii_case("both") {
            return Ok(Starters(None));
        }
        text.parse().map(|side| Starters(Some(side))).map_err(|_| "write maker, breaker or both")
    }
}

fn parse_shard(text: &str) -> std::result::Result<(u32, u32), &'static str> {
    let shard = text.split_once('/').and_then(|(k, n)| k.parse().ok().zip(n.parse().ok()));
    shard.ok_or("write K/N, such as 2/8")
}
