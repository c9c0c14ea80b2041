//! Reading a graph file or standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use shannon_game::{BoardName, Columns, Encoding, Format, Game, Parallel, Reader, Reading};

use super::hints::one_of;
use super::remedy;
use crate::exit::{Failure, Result};
use crate::output::warn;

#[derive(Args)]
pub struct FileOptions {
    /// The file's format, if detection gets it wrong
    #[arg(long, value_name = "NAME", value_parser = one_of(Format::ALL, Format::as_str))]
    format: Option<Format>,
    /// Repeated rows: keep each as one edge, fold each with its mirror, or merge to a simple graph; auto
    /// folds arcs, and a list in which every row has its mirror
    #[arg(long, value_name = "auto|keep|fold|merge", value_parser = one_of(Parallel::ALL, Parallel::as_str), hide_possible_values = true)]
    parallel: Option<Parallel>,
    /// The two columns of a table that hold an edge's ends, by heading or by number from 1
    #[arg(long, value_name = "A,B")]
    columns: Option<Columns>,
    /// Whether the first row of a table is to be passed over
    #[arg(long, value_name = "yes|no", value_parser = PossibleValuesParser::new(["yes", "no"]).map(|word| word == "yes"), hide_possible_values = true)]
    header: Option<bool>,
    /// Take every name in a table just as it is written
    #[arg(long)]
    exact_names: bool,
    #[command(flatten)]
    text: TextOptions,
}

#[derive(Args)]
pub struct TextOptions {
    /// The text's encoding, such as windows-1252 [default: what the file declares, else UTF-8]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
}

impl FileOptions {
    pub fn reader(&self) -> Reader {
        let reader = self.text.reader().with_parallel(self.parallel.unwrap_or_default());
        let reader = self.format.into_iter().fold(reader, Reader::with_format);
        let reader = self.columns.clone().into_iter().fold(reader, Reader::with_columns);
        self.header.into_iter().fold(reader, Reader::with_header).with_exact_names(self.exact_names)
    }
}

impl TextOptions {
    pub fn reader(&self) -> Reader {
        self.encoding.into_iter().fold(Reader::new(), Reader::with_encoding)
    }
}

/// The argument, if it is meant as the name of a board, rightly spelt or not.
pub fn named(path: &Path) -> Option<&str> {
    path.to_str().filter(|text| BoardName::is_meant_by(text) && !path.is_file() && link(path).is_none())
}

/// The argument, if it is a link that holds a game.
pub fn link(path: &Path) -> Option<&str> {
    path.to_str().filter(|text| Format::is_link(text) && !path.is_file())
}

/// What to call the input in messages.
pub fn title(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

/// Reads one graph or game. Notes on how it was read go to standard error.
pub fn read(path: &Path, reader: Reader) -> Result<Reading> {
    read_with(path, reader, |reader, input| reader.read(input)).inspect(|reading| show_notes(path, reading))
}

/// Opens a file or standard input for `read`, and names it in errors.
pub fn read_with<T>(
    path: &Path,
    reader: Reader,
    read: impl FnOnce(Reader, &mut dyn Read) -> shannon_game::Result<T>,
) -> Result<T> {
    let result = if path == Path::new("-") {
        if io::stdin().is_terminal() {
            warn("note: reading from the keyboard; finish with Ctrl-D");
        }
        read(reader, &mut io::stdin().lock())
    } else if let Some(link) = link(path) {
        read(reader, &mut link.as_bytes())
    } else {
        let mut file = File::open(path).map_err(|error| Failure::at(title(path), error))?;
        read(reader.with_file_name(&path.to_string_lossy()), &mut file)
    };
    result.map_err(|error| Failure::at(title(path), remedy::added_to(&error)))
}

pub fn show_notes(path: &Path, reading: &Reading) {
    for note in reading.notes() {
        warn(format_args!("note: {}: {}", title(path), remedy::of_note(note)));
    }
}

/// Reads a file that must hold a game.
pub fn saved_game(path: &Path, reader: Reader) -> Result<Game> {
    let refusal = || {
        Failure::at(
            title(path),
            "this is a graph, not a saved game, which starts with \"shannon-record\" or is SGF",
        )
    };
    read(path, reader)?.game().cloned().ok_or_else(refusal)
}
