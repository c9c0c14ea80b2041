//! Streaming text input for every reader. Any file is decoded into a sliding window of UTF-8 whose lines end in `\n`,
//! and the limits on its size are enforced as it passes.

mod encoding;
mod source;

use std::io::{self, BufRead, Read};

use encoding_rs::{Decoder, DecoderResult};

use super::doubt::{Choice, DoubtKind};
use super::error::{Error, ErrorKind, Result, bail, error};
use super::limits::{self, Limits};
pub use encoding::Encoding;
pub(crate) use source::Source;

const MIB: usize = limits::MIB as usize;
/// The most text without a vertex, an edge or a step. It stops endless junk long before the limit on bytes would.
const LONGEST_GAP: usize = 64 * MIB;
/// The longest line, in formats that are read by lines.
pub(crate) const LONGEST_LINE: usize = MIB;
/// The deepest nesting, in formats that nest.
const DEEPEST: usize = 100;

pub(crate) fn check_depth(depth: usize) -> Result<()> {
    if depth > DEEPEST {
        bail!(TooLarge, "nested too deeply: the limit is {DEEPEST} levels");
    }
    Ok(())
}

/// Trims white space, and the invisible marks that come with joined or pasted files.
pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}'))
}

/// The whole of a text that is no graph, up to `most` bytes. `check_start` sees it once it has more than comments.
/// Only remarks in such a text go beyond ASCII or UTF-8, so bad bytes are replaced and not refused.
pub(crate) fn read_whole(
    mut input: impl Read,
    most: u64,
    check_start: impl FnOnce(&str) -> Result<()>,
) -> Result<String> {
    let source = Source::open(&mut input, Limits::default().with_bytes_up_to(most))?;
    source.refuse_binary()?;
    let (mut text, mut whole, mut check_start) = (Text::lossy(source)?, String::new(), Some(check_start));
    text.check_not_empty()?;
    loop {
        let lines = Text::lines(&mut text)?;
        let length = lines.len();
        if length == 0 {
            return Ok(whole);
        }
        let no_room = |_| error!(TooLarge, "the file is too large for the memory that is free");
        whole.try_reserve(length).map_err(no_room)?;
        whole.push_str(lines);
        if lines.split('\n').map(str::trim_start).any(|line| !line.is_empty() && !line.starts_with('#')) {
            check_start.take().map_or(Ok(()), |check| check(&whole))?;
            text.made_progress();
        }
        text.advance(length);
    }
}

pub(crate) struct Text<'a> {
    source: Source<'a>,
    decoder: Decoder,
    /// Whether bad bytes are replaced, and not refused.
    is_lossy: bool,
    window: String,
    /// Where the unread part of `window` starts.
    at: usize,
    /// A place in `window`, no later than `at`, and the line that it is on.
    counted: (usize, usize),
    after_return: bool,
    /// Whether the last `\n` is ours, not the file's.
    added_line_end: bool,
    gap: usize,
}

impl<'a> Text<'a> {
    /// Starts with the first block in the window. A byte order mark goes before `encoding`.
    pub fn new(source: Source<'a>, encoding: Encoding) -> Result<Text<'a>> {
        Text::start(source, encoding, false)
    }

    pub fn lossy(source: Source<'a>) -> Result<Text<'a>> {
        Text::start(source, Encoding::default(), true)
    }

    fn start(source: Source<'a>, encoding: Encoding, is_lossy: bool) -> Result<Text<'a>> {
        let mut text = Text {
            source,
            decoder: encoding.0.new_decoder(),
            is_lossy,
            window: String::new(),
            at: 0,
            counted: (0, 1),
            after_return: false,
            added_line_end: false,
            gap: 0,
        };
        text.take_block()?;
        Ok(text)
    }

    pub fn limits(&self) -> Limits {
        self.source.limits
    }

    /// The encoding that the text is read in.
    pub fn encoding(&self) -> Encoding {
        Encoding(self.decoder.encoding())
    }

    /// All the text, for a format that has at most so many bytes.
    pub fn whole(&mut self, most: u64) -> Result<&str> {
        self.source.limits = self.limits().with_bytes_up_to(most);
        while self.extend()? {}
        Ok(self.rest())
    }

    pub fn check_not_empty(&self) -> Result<()> {
        if self.is_empty() { Err(error!("the file is empty")) } else { Ok(()) }
    }

    /// Whether only white space is left.
    pub fn is_empty(&self) -> bool {
        self.source.ended && self.rest().trim().is_empty()
    }

    /// The unread part of the window.
    pub fn rest(&self) -> &str {
        &self.window[self.at..]
    }

    pub fn advance(&mut self, bytes: usize) {
        self.at += bytes;
    }

    /// Whether the window reaches the end of the file.
    pub fn is_whole(&self) -> bool {
        self.source.ended
    }

    /// Whether all is read, and the file stopped in the middle of a line.
    pub fn stopped_midline(&self) -> bool {
        self.added_line_end && self.rest().is_empty()
    }

    /// The line on which [`Text::rest`] starts.
    pub fn line(&mut self) -> usize {
        let (from, line) = self.counted;
        self.counted = (self.at, line + count_lines(&self.window.as_bytes()[from..self.at]));
        self.counted.1
    }

    /// Records that the text has given another vertex or edge.
    pub fn made_progress(&mut self) {
        self.gap = 0;
    }

    /// Records that a whole graph has passed. A stream of graphs may be of any length.
    pub fn passed_graph(&mut self) {
        (self.gap, self.source.bytes) = (0, 0);
    }

    /// The whole lines at the start of [`Text::rest`], each with its `\n`. Empty only at the end of the file.
    pub fn lines(&mut self) -> Result<&str> {
        self.lines_up_to(LONGEST_LINE)
    }

    /// The same, with another limit on the length of the first line.
    pub fn lines_up_to(&mut self, longest: usize) -> Result<&str> {
        self.find_line_end(longest)?;
        Ok(&self.rest()[..self.rest().rfind('\n').map_or(0, |last| last + 1)])
    }

    /// The first of those lines, without its `\n`.
    pub fn first_line(&mut self) -> Result<Option<&str>> {
        Ok(self.find_line_end(LONGEST_LINE)?.map(|end| &self.rest()[..end]))
    }

    /// Reads on until [`Text::rest`] holds a whole line, and says where that ends.
    fn find_line_end(&mut self, longest: usize) -> Result<Option<usize>> {
        let mut searched = 0;
        loop {
            let first = memchr::memchr(b'\n', &self.rest().as_bytes()[searched..]).map(|at| searched + at);
            searched = self.rest().len();
            if first.unwrap_or(searched) > longest {
                let message = format!("the line is too long: the limit is {} MiB", longest / MIB);
                return Err(ErrorKind::TooLarge.because(message).at_line(self.line()));
            }
            // Where such a line is allowed, it is a whole graph.
            if first.is_none() && searched > LONGEST_LINE {
                self.made_progress();
            }
            if first.is_some() || !self.extend()? {
                return Ok(first);
            }
        }
    }

    /// Gives `take` each line that is not blank, trimmed, with its number, and places its errors there.
    /// It answers with the size of the graph so far.
    pub fn each_line(
        &mut self,
        longest: usize,
        mut take: impl FnMut(&str, usize) -> Result<usize>,
    ) -> Result<()> {
        let mut size = 0;
        loop {
            let (first, before) = (self.line(), size);
            let lines = self.lines_up_to(longest)?;
            let length = lines.len();
            if length == 0 {
                return Ok(());
            }
            for (line, row) in (first..).zip(lines.lines().map(trim)).filter(|(_, row)| !row.is_empty()) {
                size = take(row, line).map_err(|error| error.at_line(line))?;
            }
            self.advance(length);
            if size > before {
                self.made_progress();
            }
        }
    }

    /// The offset in [`Text::rest`] of the first byte from `from` on that `stop` accepts, reading on as needed.
    pub fn find(&mut self, mut from: usize, mut stop: impl FnMut(u8) -> bool) -> Result<Option<usize>> {
        loop {
            let rest = &self.window.as_bytes()[self.at..];
            if let Some(found) = rest[from..].iter().position(|&byte| stop(byte)) {
                return Ok(Some(from + found));
            }
            from = rest.len();
            if !self.extend()? {
                return Ok(None);
            }
        }
    }

    /// Passes white space, and shows the byte after it.
    pub fn skip_blanks(&mut self) -> Result<Option<u8>> {
        let found = self.find(0, |byte| !byte.is_ascii_whitespace())?;
        // At the end, stay on the last line that has text: errors are placed there.
        self.at += found.unwrap_or(0);
        Ok(found.map(|_| self.window.as_bytes()[self.at]))
    }

    /// Adds a block to the window, and says whether there was one.
    pub fn extend(&mut self) -> Result<bool> {
        if self.source.ended {
            return Ok(false);
        }
        self.line();
        self.window.drain(..self.at);
        (self.at, self.counted.0) = (0, 0);
        self.source.read_block()?;
        self.take_block()?;
        Ok(true)
    }

    fn take_block(&mut self) -> Result<()> {
        self.gap += self.source.block.len();
        if self.gap > LONGEST_GAP {
            let what = "too much text without a vertex, an edge or a step";
            bail!(TooLarge, "{what}: the limit is {} MiB", LONGEST_GAP / MIB);
        }
        let Text { source: Source { block, ended, .. }, decoder, window, .. } = self;
        let start = window.len();
        window.reserve(decoder.max_utf8_buffer_length(block.len()).unwrap_or(0));
        let mut decoded = Ok(());
        if self.is_lossy {
            _ = decoder.decode_to_string(block, window, *ended);
        } else if decoder.decode_to_string_without_replacement(block, window, *ended).0
            != DecoderResult::InputEmpty
        {
            decoded = Err(Encoding(decoder.encoding()).refusal());
        }
        // On failure the window ends at the fault.
        let result = self.tidy(start).and(decoded);
        result.map_err(|error| error.at_line(self.line() + count_lines(self.rest().as_bytes())))?;
        if self.source.ended && !self.window.ends_with('\n') {
            self.added_line_end = !self.window.is_empty();
            self.window.push('\n');
        }
        Ok(())
    }

    /// Turns the line ends from `start` on into `\n`, and refuses what no text holds.
    /// On failure the window ends at the fault.
    fn tidy(&mut self, start: usize) -> Result<()> {
        let is_odd = |byte: u8| (byte < b' ') & (byte != b'\n') & (byte != b'\t');
        // Without an early exit, this test is vectorised.
        let any_odd = self.window.as_bytes()[start..].iter().fold(false, |any, &byte| any | is_odd(byte));
        if !any_odd && !self.after_return {
            return Ok(());
        }
        let fresh = self.window.split_off(start);
        let mut rest = fresh.as_str();
        loop {
            if std::mem::take(&mut self.after_return) {
                rest = rest.strip_prefix('\n').unwrap_or(rest);
            }
            let odd = rest.bytes().position(is_odd);
            self.window.push_str(&rest[..odd.unwrap_or(rest.len())]);
            let Some(odd) = odd else { return Ok(()) };
            match rest.as_bytes()[odd] {
                b'\r' => {
                    self.window.push('\n');
                    self.after_return = true;
                }
                b'\x0B' | b'\x0C' => self.window.push(' '),
                // DOS marks the end of a file so.
                b'\x1A' if self.source.ended && rest[odd + 1..].trim().is_empty() => {}
                0 if self.window.len() <= 1 => {
                    let message = "the file is not text, or is UTF-16 without a byte order mark";
                    let choices = ["utf-16le", "utf-16be"].map(Choice::Encoding);
                    return Err(Error::doubtful(DoubtKind::Encoding, message, choices));
                }
                byte => {
                    bail!("the file is not text: it holds the byte {byte:#04x}");
                }
            }
            rest = &rest[odd + 1..];
            if rest.is_empty() {
                return Ok(());
            }
        }
    }
}

/// For parsers that pull bytes. An error of ours travels inside the `io::Error`.
impl BufRead for Text<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.at == self.window.len() && self.extend().map_err(io::Error::other)? {}
        Ok(&self.window.as_bytes()[self.at..])
    }

    fn consume(&mut self, bytes: usize) {
        self.advance(bytes);
    }
}

/// The error of ours that `error` carries, if any.
pub(crate) fn carried(error: &io::Error) -> Option<Error> {
    error.get_ref()?.downcast_ref().cloned()
}

impl Read for Text<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

fn count_lines(bytes: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', bytes).count()
}
