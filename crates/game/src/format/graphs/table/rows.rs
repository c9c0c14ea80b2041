//! Splitting lines into rows of fields. `csv_core` parses delimited rows, a field at a time, as `csv` does not tell
//! the name `"NA"` from the missing value `NA`. Neither splits at runs of blanks or keeps NetworkX's `(0, 1)` whole.

use std::borrow::Cow;

use csv_core::ReadFieldResult;

use crate::base::{Error, LONGEST_LINE, Result, Text, leading_number, trim};
use crate::format::graphs::shared::OPEN_QUOTE;

/// The separator that stands for any run of blanks and tabs.
pub const BLANK: u8 = b' ';
/// How far to look for a closing bracket, since a line may be full of opening ones.
const LONGEST_GROUP: usize = 300;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Field<'a> {
    pub text: Cow<'a, str>,
    pub is_quoted: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TableRow<'a> {
    pub line: usize,
    pub text: &'a str,
    /// Without the empty fields at the end, which `width` counts.
    pub fields: Vec<Field<'a>>,
    pub width: usize,
    /// What follows the mark, if the row looks like a comment.
    pub comment: Option<&'a str>,
    /// In place of the fields, if the ends are small numbers and the splitter may say just that.
    pub numbers: Option<[u32; 2]>,
}

impl TableRow<'_> {
    pub fn field(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", |field| &field.text)
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> + Clone {
        self.fields.iter().map(|field| &*field.text)
    }

    pub fn filled(&self) -> usize {
        self.texts().filter(|text| !text.is_empty()).count()
    }

    /// Whether this is a line such as `|---|:-:|`, which Markdown and databases draw under a header.
    pub fn is_rule(&self) -> bool {
        self.text.bytes().all(|byte| b"-=|+: ".contains(&byte))
            && (self.text.contains("---") || (self.text.contains('-') && self.text.contains('|')))
    }
}

#[derive(Default)]
pub struct Splitter {
    pub separator: u8,
    /// Whether each row opens with the separator, as in Markdown.
    pub is_framed: bool,
    /// Whether ` # ` and a word in small letters start a comment, if the separator is not blanks.
    pub has_comments: bool,
    /// Whether a row may come as its [`TableRow::numbers`].
    pub gives_numbers: bool,
    csv: csv_core::Reader,
    buffer: Vec<u8>,
}

impl Splitter {
    pub fn new(separator: u8) -> Splitter {
        let csv = csv_core::ReaderBuilder::new().delimiter(separator).build();
        Splitter { separator, has_comments: true, csv, ..Splitter::default() }
    }

    /// Gives `take` each row that has something in it, and places its errors there. It answers with the size of
    /// the graph so far.
    pub fn each_row(
        &mut self,
        text: &mut Text,
        mut take: impl FnMut(&TableRow) -> Result<usize>,
    ) -> Result<()> {
        let mut size = 0;
        loop {
            let (line, before) = (text.line(), size);
            let (lines, mut row) = (text.lines()?, TableRow { line, ..TableRow::default() });
            let mut rest = lines;
            while let Some(height) = self.split(rest, &mut row) {
                if row.numbers.is_some() || !row.fields.is_empty() {
                    size = take(&row).map_err(|error| error.at_line(row.line))?;
                }
                (rest, row.line) = (&rest[row.text.len() + 1..], row.line + height);
            }
            let (length, open, line) = (lines.len() - rest.len(), rest.len(), row.line);
            text.advance(length);
            if size > before {
                text.made_progress();
            }
            if open > LONGEST_LINE || (open > 0 && !text.extend()?) {
                return Err(Error::new(OPEN_QUOTE).at_line(line));
            } else if length + open == 0 {
                return Ok(());
            }
        }
    }

    /// The fields of one line, as far as they can be told.
    pub fn row<'a>(&mut self, line: &'a str) -> TableRow<'a> {
        let mut row = TableRow::default();
        self.split(line, &mut row);
        row
    }

    /// Splits the row that `lines` starts with, and counts its lines, unless it does not end within them.
    #[inline]
    pub fn split<'a>(&mut self, lines: &'a str, row: &mut TableRow<'a>) -> Option<usize> {
        row.numbers = None;
        self.split_numbers(lines, row)
            .or_else(|| self.split_plain(lines, row))
            .or_else(|| self.split_any(lines, row))
    }

    /// Most large lists are pairs of numbers, perhaps with a weight other than zero.
    #[inline]
    fn split_numbers<'a>(&self, lines: &'a str, row: &mut TableRow<'a>) -> Option<usize> {
        let bytes = lines.as_bytes();
        let (u, gap) =
            leading_number(bytes).filter(|&(_, gap)| self.gives_numbers && bytes[gap] == self.separator)?;
        let (v, length) = leading_number(&bytes[gap + 1..])?;
        let mut end = gap + 1 + length;
        if bytes[end] == self.separator {
            let weight = bytes[end + 1..].split(|byte| !matches!(byte, b'0'..=b'9' | b'.')).next()?;
            end += 1 + weight.iter().any(|&digit| digit > b'0').then_some(weight.len())?;
        }
        (row.text, row.numbers) = (&lines[..end], Some([u, v]).filter(|_| bytes[end] == b'\n'));
        row.numbers.and(Some(1))
    }

    /// Bare words and numbers need no parser, and are read twice as fast without.
    #[inline]
    fn split_plain<'a>(&self, lines: &'a str, row: &mut TableRow<'a>) -> Option<usize> {
        row.fields.clear();
        let (bytes, mut start) = (lines.as_bytes(), 0);
        while bytes.get(start)?.is_ascii_alphanumeric() {
            let is_inside = |byte: &u8| byte.is_ascii_graphic() && *byte != self.separator;
            let end = start + bytes[start..].iter().position(|byte| !is_inside(byte))?;
            row.fields.push(Field { text: lines[start..end].into(), is_quoted: false });
            if bytes[end] == b'\n' {
                (row.text, row.width, row.comment) = (&lines[..end], row.fields.len(), None);
                return Some(1);
            }
            start = (bytes[end] == self.separator).then_some(end + 1)?;
        }
        None
    }

    fn split_any<'a>(&mut self, lines: &'a str, row: &mut TableRow<'a>) -> Option<usize> {
        row.fields.clear();
        let line = &lines[..=lines.find('\n')?];
        row.comment = ["#", "%", "//", "```"].iter().find_map(|mark| trim(line).strip_prefix(mark));
        let whole = if row.comment.is_some() { line } else { lines };
        let mut rest = self.unpadded(whole);
        rest = self.unpadded(rest.strip_prefix('|').filter(|_| self.is_framed).unwrap_or(rest));
        while !rest.starts_with('\n') {
            let Some((field, length)) = self.enclosed(rest, row.fields.len()).or_else(|| self.field(rest))
            else {
                row.comment?;
                break;
            };
            row.fields.push(field);
            let after = self.unpadded(&rest[length..]);
            rest = self.unpadded(after.strip_prefix(self.separator as char).unwrap_or(after));
            if after.starts_with('#') || (rest.starts_with("# ") && row.fields.len() > 1 && self.has_comments)
            {
                break;
            } else if rest.starts_with('\n') && after.starts_with(self.separator as char) && !self.is_framed {
                row.fields.push(Field::default());
            }
        }
        (row.text, row.width) = (&whole[..whole.len() - rest.len() + rest.find('\n')?], row.fields.len());
        while row.fields.pop_if(|field| field.text.is_empty()).is_some() {}
        Some(1 + row.text.matches('\n').count())
    }

    fn unpadded<'a>(&self, text: &'a str) -> &'a str {
        let is_separator = |c: char| c == '\n' || (c == '\t' && self.separator == b'\t');
        text.trim_start_matches(|c: char| (c.is_whitespace() || c == '\u{FEFF}') && !is_separator(c))
    }

    /// The field that `text` starts with, and its length there.
    fn field<'a>(&mut self, text: &'a str) -> Option<(Field<'a>, usize)> {
        if self.separator == BLANK {
            let bare = &text[..text.find([' ', '\t', '\n'])?];
            let is_open = bare.starts_with('"') && !bare[1..].contains('"');
            return (!is_open).then(|| (Field { text: trim(bare).into(), is_quoted: false }, bare.len()));
        }
        self.buffer.resize(self.buffer.len().max(text.len()), 0);
        self.csv.reset();
        let (result, read, written) = self.csv.read_field(text.as_bytes(), &mut self.buffer);
        let raw = &text[..matches!(result, ReadFieldResult::Field { .. }).then(|| read - 1)?];
        let remark = (self.has_comments && raw.contains('#')).then(|| raw.find(" # "));
        let is_remark =
            |&at: &usize| raw[at + 3..].starts_with(char::is_lowercase) && !trim(raw).ends_with('"');
        let (text, length) = match remark.flatten().filter(is_remark) {
            Some(at) => (trim(&raw[..at]).trim_matches('"').into(), at),
            None if raw.starts_with('"') => {
                (trim(&String::from_utf8_lossy(&self.buffer[..written])).to_owned().into(), raw.len())
            }
            None => (trim(raw).into(), raw.len()),
        };
        let is_quoted = raw.starts_with('"') && trim(&raw[..length]).ends_with('"');
        // A stray quote swallows the rows up to the next one.
        (is_quoted || !raw.contains('\n')).then_some((Field { text, is_quoted }, length))
    }

    /// The same for a field in other quotes, or in brackets: NetworkX writes `(0, 0) (0, 1) {'a': 1}`.
    fn enclosed<'a>(&self, text: &'a str, column: usize) -> Option<(Field<'a>, usize)> {
        let pairs = [('\'', '\''), ('“', '”'), ('(', ')'), ('{', '}'), ('"', '"')];
        let pairs = &pairs[..if self.separator == BLANK { 5 } else { 4 }];
        let &(open, close) = pairs.iter().find(|(open, _)| text.starts_with(*open))?;
        let reach = if open == '"' || (open == '{' && column == 2) { LONGEST_LINE } else { LONGEST_GROUP };
        let mut depth = 0;
        let (last, _) =
            text.char_indices().take(reach).take_while(|&(_, c)| c != '\n').find(|&(at, c)| {
                depth += if c == close && depth > 0 { -1 } else { i32::from(c == open) };
                depth == 0 && !text[at + c.len_utf8()..].starts_with(close)
            })?;
        let (length, is_quoted) = (last + close.len_utf8(), !matches!(open, '(' | '{'));
        let after = if self.separator == BLANK { &text[length..] } else { self.unpadded(&text[length..]) };
        let inside = trim(&text[open.len_utf8()..last])
            .replace(&format!("{close}{close}"), close.encode_utf8(&mut [0; 4]));
        let field = Field { text: if is_quoted { inside.into() } else { text[..length].into() }, is_quoted };
        after.starts_with([self.separator as char, '\t', '\n']).then_some((field, length))
    }
}
