//! The public [`Reader`] with its options, and the [`Reading`] that it returns.

use std::io::Read;

use super::charset::declared_encoding;
use super::graphs::{self, Columns, Parallel, ReadOptions};
use super::{Format, detect, no_columns, records};
use crate::base::{Encoding, Limits, Note, Result, Source, Text, bail, quote};
use crate::model::{Board, Game};
use crate::network::Link;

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
    pub(super) options: ReadOptions,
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
        Reader { options: ReadOptions { format: Some(format), ..self.options }, ..self }
    }

    /// Sets what becomes of repeated edges.
    pub fn with_parallel(self, parallel: Parallel) -> Reader {
        Reader { options: ReadOptions { parallel, ..self.options }, ..self }
    }

    /// Says which two columns of a table hold an edge's ends. Every row is then an edge.
    pub fn with_columns(self, columns: Columns) -> Reader {
        Reader { options: ReadOptions { columns: Some(columns), ..self.options }, ..self }
    }

    /// Says whether the first row of a table is to be passed over.
    pub fn with_header(self, has_header: bool) -> Reader {
        Reader { options: ReadOptions { header: Some(has_header), ..self.options }, ..self }
    }

    /// Sets whether every name in a table is taken just as it is written.
    pub fn with_exact_names(self, exact_names: bool) -> Reader {
        Reader { options: ReadOptions { exact_names, ..self.options }, ..self }
    }

    /// Overrides the encoding that the file or its format declares. A byte order mark goes before both.
    pub fn with_encoding(self, encoding: Encoding) -> Reader {
        Reader { encoding: Some(encoding), ..self }
    }

    /// Sets an option by its name and its text, as [`Choice::option`](crate::Choice::option) gives them.
    pub fn with_option(self, option: &str, value: &str) -> Result<Reader> {
        Ok(match (option, value) {
            ("format", _) => self.with_format(value.parse()?),
            ("parallel", _) => self.with_parallel(value.parse()?),
            ("columns", _) => self.with_columns(value.parse()?),
            ("encoding", _) => self.with_encoding(value.parse()?),
            ("header", "true" | "false") => self.with_header(value == "true"),
            ("exact_names", "true" | "false") => self.with_exact_names(value == "true"),
            _ => bail!("{} is no option", quote(&format!("{option}={value}"))),
        })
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

    /// Reads a table of links that may be added to a board, with the columns `source,target,cost`. Of the options,
    /// only the encoding and the limits apply.
    pub fn read_candidates(&self, mut input: impl Read, board: &Board) -> Result<Vec<Link>> {
        match self.clone().with_format(Format::Csv).open(&mut input)? {
            Opened::Text(_, mut text) => {
                text.check_not_empty().and_then(|()| graphs::read_candidates(&mut text, board))
            }
            Opened::Workbook(_) => bail!("candidates are read from text, so save the sheet as CSV"),
        }
    }

    /// The format of a text, going by its start.
    pub(crate) fn format_of(&self, mut input: impl Read) -> Option<Format> {
        let Opened::Text(format, _) = self.open(&mut input).ok()? else { return None };
        Some(format)
    }

    pub(super) fn open<'a>(&self, input: &'a mut dyn Read) -> Result<Opened<'a>> {
        let source = Source::open(input, self.limits)?;
        if source.block.starts_with(graphs::ZIP_MAGIC) {
            return Ok(Opened::Workbook(source));
        }
        source.refuse_binary()?;
        // Formats and declarations are spelt in ASCII, so bad bytes do not matter yet.
        let head = self.encoding.unwrap_or_default().0.decode(&source.block).0;
        let head = head.replace("\r\n", "\n").replace('\r', "\n");
        let format = match self.options.format {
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
        let (format, mut parsed) = match opened {
            Opened::Workbook(source) => graphs::read_workbook(source, &self.options)?,
            Opened::Text(format, mut text) => {
                text.check_not_empty()?;
                if format.holds_game() {
                    return self.replay(format, &mut text);
                }
                graphs::read(&mut text, format, &self.options)?
            }
        };
        self.options.parallel.apply(&mut parsed, self.limits)?;
        let notes = std::mem::take(&mut parsed.notes);
        let left_out = parsed.left_out.iter().map(String::from).collect();
        Ok(Reading {
            content: Content::Board(parsed.into_board(self.limits)?.into()),
            format,
            notes,
            left_out,
        })
    }

    fn replay(&self, format: Format, text: &mut Text) -> Result<Reading> {
        let mut notes = match self.options.parallel {
            _ if self.options.columns.is_some() => return Err(no_columns(format)),
            Parallel::Auto => Vec::new(),
            Parallel::Keep => {
                vec!["a saved game always keeps its parallel edges, so the option changes nothing".into()]
            }
            Parallel::Fold | Parallel::Merge => {
                bail!(Inapplicable, "the edges of a saved game cannot be folded or merged");
            }
        };
        let game = match format {
            Format::Sgf => records::read_sgf(text, &mut notes),
            Format::HexWorld => records::read_link(text, &mut notes),
            _ => records::read_record(text),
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
