//! From a file's bytes to a board: the reader with its options, and what it returns.

use std::io::Read;

use super::charset::declared_encoding;
use super::graphs::shared::options::Columns;
use super::graphs::shared::parallel::Parallel;
use super::graphs::shared::parsed::Parsed;
use super::graphs::table::{self, workbook};
use super::graphs::{dimacs, dot, gexf, gml, graph6, graphml, json, matrix_market, pajek};
use super::records::{hexworld, record, sgf};
use super::{Format, detect};
use crate::base::{Encoding, Error, Limits, Note, Result, Source, Text};
use crate::model::{Board, Game};

/// Reads graph files, gzipped or not. A file with two readings is refused with a [`Doubt`](crate::Doubt),
/// which the options here settle.
///
/// ```
/// use shannon_game::{Format, Reader};
///
/// let reading = Reader::new().read("from,to\ns,a\na,t\n".as_bytes())?;
/// assert_eq!(reading.format(), Format::EdgeList);
/// assert_eq!(reading.board().edge_count(), 2);
/// assert_eq!(reading.notes(), [r#"skipped line 1 as a header: "from,to""#]);
/// # Ok::<(), shannon_game::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader {
    pub(super) format: Option<Format>,
    pub(super) parallel: Parallel,
    pub(super) columns: Option<Columns>,
    pub(super) header: Option<bool>,
    pub(super) exact_names: bool,
    encoding: Option<Encoding>,
    file_name: String,
    pub(super) limits: Limits,
}

/// A file whose format is known.
pub(super) enum Opened<'a> {
    Text(Format, Box<Text<'a>>),
    Workbook(Source<'a>),
}

impl Reader {
    /// A reader that detects the format, with [`Parallel::Auto`].
    pub fn new() -> Reader {
        Reader::default()
    }

    /// Overrides the detection of the format.
    pub fn with_format(self, format: Format) -> Reader {
        Reader { format: Some(format), ..self }
    }

    /// Sets what becomes of repeated edges.
    pub fn with_parallel(self, parallel: Parallel) -> Reader {
        Reader { parallel, ..self }
    }

    /// Says which two columns of a table hold an edge's ends. Every row is then an edge.
    pub fn with_columns(self, columns: Columns) -> Reader {
        Reader { columns: Some(columns), ..self }
    }

    /// Says whether the first row of a table is to be passed over.
    pub fn with_header(self, has_header: bool) -> Reader {
        Reader { header: Some(has_header), ..self }
    }

    /// Sets whether every name in a table is taken just as it is written.
    pub fn with_exact_names(self, exact_names: bool) -> Reader {
        Reader { exact_names, ..self }
    }

    /// Overrides the encoding that the file or its format declares. A byte order mark goes before both.
    pub fn with_encoding(self, encoding: Encoding) -> Reader {
        Reader { encoding: Some(encoding), ..self }
    }

    /// Gives the file's name, whose extension decides the format when the content does not.
    pub fn with_file_name(self, name: &str) -> Reader {
        Reader { file_name: name.into(), ..self }
    }

    /// Refuses a board with more edges, or more vertices, before it is built. A file may list each edge twice.
    pub fn with_size_limit(self, size: usize) -> Reader {
        Reader { limits: Limits { size: size as u64, ..self.limits }, ..self }
    }

    /// Refuses a file with more bytes, after unpacking.
    pub fn with_byte_limit(self, bytes: usize) -> Reader {
        Reader { limits: self.limits.with_bytes_up_to(bytes as u64), ..self }
    }

    /// Builds a board as [`Board::named`] does, unless its name shows that it passes the size limit.
    pub fn named_board(&self, name: &str) -> Result<Board> {
        Board::named_within(name, self.limits)
    }

    /// Reads one graph, in near-linear time. The input needs no buffer.
    pub fn read(&self, mut input: impl Read) -> Result<Reading> {
        self.read_opened(self.open(&mut input)?)
    }

    /// The format of a text, going by its start.
    #[cfg(feature = "files")]
    pub(crate) fn format_of(&self, mut input: impl Read) -> Option<Format> {
        let Opened::Text(format, _) = self.open(&mut input).ok()? else { return None };
        Some(format)
    }

    pub(super) fn open<'a>(&self, input: &'a mut dyn Read) -> Result<Opened<'a>> {
        let source = Source::open(input, self.limits)?;
        if source.block.starts_with(workbook::MAGIC) {
            return Ok(Opened::Workbook(source));
        }
        source.refuse_binary()?;
        // Formats and declarations are spelt in ASCII, so bad bytes do not matter yet.
        let head = self.encoding.unwrap_or_default().0.decode(&source.block).0;
        let head = head.replace("\r\n", "\n").replace('\r', "\n");
        let format = match self.format {
            // JSON has rows too.
            Some(Format::Matrix | Format::AdjacencyList) if head.trim_start().starts_with('[') => {
                Format::Json
            }
            Some(format) => format,
            None => detect::format(&head, &self.file_name)?,
        };
        let encoding = self.encoding.unwrap_or_else(|| declared_encoding(format, &head));
        Ok(Opened::Text(format, Text::new(source, encoding)?.into()))
    }

    pub(super) fn read_opened(&self, opened: Opened) -> Result<Reading> {
        let (format, mut text) = match opened {
            Opened::Text(format, text) => (format, text),
            Opened::Workbook(source) => {
                let (format, parsed) = workbook::read(source, self)?;
                return self.finish(format, parsed);
            }
        };
        let text = &mut *text;
        text.check_not_empty()?;
        let parsed = match format {
            Format::EdgeList | Format::Csv | Format::Tsv | Format::Matrix | Format::AdjacencyList => {
                let (format, parsed) = table::read(text, None, format, self)?;
                return self.finish(format, parsed);
            }
            Format::Json => json::read(text, self),
            Format::Xlsx | Format::Ods => {
                Err(Error::new("the file is not a workbook, which is a zip archive"))
            }
            _ if self.columns.is_some() => {
                Err(Error::new(format!("the file is {format}, which has no columns")))
            }
            Format::Gml => gml::read(text),
            Format::GraphMl => graphml::read(text),
            Format::Gexf => gexf::read(text),
            Format::Dot => dot::read(text),
            Format::Graph6 | Format::Sparse6 => graph6::read(text),
            Format::Dimacs => dimacs::read(text),
            Format::MatrixMarket => matrix_market::read(text),
            Format::Pajek => pajek::read(text),
            Format::Record | Format::Sgf | Format::HexWorld => return self.replay(format, text),
        }?;
        self.finish(format, parsed)
    }

    fn finish(&self, format: Format, mut parsed: Parsed) -> Result<Reading> {
        self.parallel.apply(&mut parsed, self.limits)?;
        let (notes, left_out) =
            (std::mem::take(&mut parsed.notes), parsed.left_out.iter().map(String::from).collect());
        let board = parsed.into_board()?;
        board.check_within(self.limits)?;
        Ok(Reading { content: Content::Board(board.into()), format, notes, left_out })
    }

    fn replay(&self, format: Format, text: &mut Text) -> Result<Reading> {
        if matches!(self.parallel, Parallel::Fold | Parallel::Merge) {
            return Err(Error::new("the edges of a saved game cannot be folded or merged"));
        }
        let mut notes = Vec::new();
        if self.parallel == Parallel::Keep {
            notes.push("a saved game always keeps its parallel edges, so the option changes nothing".into());
        }
        let game = match format {
            Format::Sgf => sgf::read(text, &mut notes),
            Format::HexWorld => hexworld::read(text, &mut notes),
            _ => record::read(text),
        }?;
        let notes = notes.into_iter().map(Note::from).collect();
        Ok(Reading { content: Content::Game(game.into()), format, notes, left_out: Vec::new() })
    }
}

/// A board, and how its file was understood.
#[derive(Clone, Debug)]
pub struct Reading {
    content: Content,
    format: Format,
    notes: Vec<Note>,
    left_out: Vec<String>,
}

#[derive(Clone, Debug)]
enum Content {
    Board(Box<Board>),
    Game(Box<Game>),
}

impl Reading {
    /// The board that was read.
    pub fn board(&self) -> &Board {
        match &self.content {
            Content::Board(board) => board,
            Content::Game(game) => game.start().board(),
        }
    }

    /// Takes the board.
    pub fn into_board(self) -> Board {
        match self.content {
            Content::Board(board) => *board,
            Content::Game(game) => game.start().board().clone(),
        }
    }

    /// The game, if the file held one.
    pub fn game(&self) -> Option<&Game> {
        match &self.content {
            Content::Board(_) => None,
            Content::Game(game) => Some(game),
        }
    }

    /// The format that the file was read in.
    pub fn format(&self) -> Format {
        self.format
    }

    /// What was skipped, ignored or folded, in short sentences to show the user.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The attributes and columns of the file that a board does not hold.
    pub fn left_out(&self) -> &[String] {
        &self.left_out
    }
}
