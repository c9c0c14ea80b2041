//! Reading the rows as edges, once the layout is known.

use super::header::Head;
use super::rows::{BLANK, Row};
use super::sample::{Sample, column, width};
use super::words::{IDS, WEIGHTS, is_among};
use crate::doubt::{Choice, DoubtKind};
use crate::error::{Error, Result, quote};
use crate::format::attributes::MULTIPLICITY;
use crate::format::collector::{ARROWS, Collector, is_text, name_doubt};
use crate::format::{Parallel, Reader, Repeats, is_one_of};

const SECOND_TABLE: &str = "the file holds more than one table";

pub struct Edges<'a> {
    sample: &'a Sample<'a>,
    head: &'a Head<'a>,
    reader: &'a Reader,
    ends: [usize; 2],
    /// The header, if a row that repeats it is no edge.
    repeated: Option<&'a str>,
    is_directed: bool,
    /// The columns beside the ends that bear on the graph.
    pub id: Option<usize>,
    pub multiplicity: Option<usize>,
    pub direction: Option<usize>,
    weights: Vec<usize>,
    /// The first doubt about what follows the ends. It waits for any doubt about the first row.
    pub doubt: Option<Error>,
    is_below_rule: bool,
}

impl<'a> Edges<'a> {
    pub fn new(sample: &'a Sample, head: &'a Head, ends: [usize; 2], reader: &'a Reader) -> Edges<'a> {
        let others = || (0..width(head.body).max(head.headings.len())).filter(|at| !ends.contains(at));
        let headed = |words| others().filter(move |&at| is_among(head.heading(at), words));
        let is_direction =
            |value| is_one_of(value, &["directed", "undirected", "mutual"]) || ARROWS.contains(&value);
        let by_value = others().take(100).find(|&at| column(head.body, at).next().is_some_and(is_direction));
        let shares_name =
            |header: &Row, row: &Row| ends.iter().any(|&end| row.field(end) == header.field(end));
        let is_apart =
            |header: &&Row| head.body.iter().all(|row| row.text == header.text || !shares_name(header, row));
        Edges {
            sample,
            head,
            reader,
            ends,
            repeated: head
                .row
                .filter(|header| header.texts().any(is_text))
                .filter(is_apart)
                .map(|header| header.text),
            is_directed: sample.says(&["directed graph", "asym "]),
            id: headed(IDS).chain(headed("name").filter(|&at| at == 0)).next(),
            multiplicity: headed(MULTIPLICITY).next(),
            direction: headed("directed").next().or(by_value),
            weights: headed(WEIGHTS).collect(),
            doubt: None,
            is_below_rule: false,
        }
    }

    #[inline]
    pub fn take(&mut self, row: &Row, graph: &mut Collector) -> Result<()> {
        match row.numbers {
            Some(ends) if !self.is_below_rule => graph.add_numbers(ends, self.is_directed, row.line),
            Some(_) => Err(Error::new(SECOND_TABLE)),
            None => self.take_fields(row, graph),
        }
    }

    fn take_fields(&mut self, row: &Row, graph: &mut Collector) -> Result<()> {
        let ends = [row.field(self.ends[0]), row.field(self.ends[1])];
        if !self.is_edge(row, ends, graph)? {
            return Ok(());
        }
        let is_bare = self.ends.map(|column| row.fields.get(column).is_some_and(|field| !field.is_quoted));
        self.check_ends(row, ends, is_bare, graph.is_exact)?;
        if row.fields.len() > 2 && self.doubt.is_none() && self.reader.columns.is_none() {
            self.doubt = self.check_extras(row);
        }
        let (at, direction) = (graph.len(), self.direction.map_or("", |column| row.field(column)));
        if is_one_of(direction, &["undirected", "mutual", "false", "0"]) {
            graph.parsed.repeats = Repeats::Unannounced;
        }
        let count = self.multiplicity.map(|column| row.field(column)).or(multiplicity_in(row));
        count.inspect(|count| graph.parsed.marks.set_multiplicity(at, count, row.line));
        self.id.inspect(|&column| graph.parsed.marks.ids.set(at, row.field(column)));
        let is_arc =
            self.is_directed || is_one_of(direction, &["directed", "true", "1", "->", "-->", "=>", "→"]);
        graph.add([graph.check(ends[0], is_bare[0])?, graph.check(ends[1], is_bare[1])?], is_arc, row.line)
    }

    fn is_edge(&mut self, row: &Row, ends: [&str; 2], graph: &Collector) -> Result<bool> {
        // Markdown may have prose below its table.
        let is_prose = self.sample.separator == b'|' && self.sample.rule.is_some() && !row.text.contains('|');
        self.is_below_rule |= row.is_rule() && graph.len() > 0;
        if row.is_rule() || is_prose || ends == ["", ""] || self.repeated == Some(row.text) {
            return Ok(false);
        }
        let Some(comment) = row.comment else {
            return if self.is_below_rule { Err(Error::new(SECOND_TABLE)) } else { Ok(true) };
        };
        let has_ends = self.sample.separator != BLANK && !ends.contains(&"");
        let has_width = self.head.row.is_some_and(|header| header.width == row.width);
        let is_above = self.head.row.is_none() && !self.head.headings.is_empty() && graph.len() == 0;
        match has_ends && !comment.starts_with(' ') && !is_above {
            _ if has_ends && has_width && row.field(0).starts_with('#') => Ok(true),
            true if !has_width && !graph.is_exact => Err(name_doubt(row.text, "an edge, or a comment")),
            may_be_name => Ok(may_be_name),
        }
    }

    fn check_ends(&self, row: &Row, ends: [&str; 2], is_bare: [bool; 2], is_exact: bool) -> Result<()> {
        let is_arrow =
            |row: &Row| self.ends[1] == self.ends[0] + 2 && ARROWS.contains(&row.field(self.ends[0] + 1));
        let (fault, end) = match ends {
            [end, ""] | ["", end] => ("the row has one end only:", end),
            [end, other] if is_bare[1] && (other == "{}" || other.starts_with("{'")) => {
                ("the row has one end only:", end)
            }
            [end, _] if is_bare[0] && self.sample.separator == BLANK && end.ends_with([',', ';']) => {
                ("other rows are separated by blanks, but this has", end)
            }
            [end, _] | [_, end] if end.contains('\n') => {
                ("a quotation mark is never closed, or a name spans lines:", end)
            }
            [_, end] if is_bare[1] && end.contains(" # ") && self.head.row.is_none() && !is_exact => {
                return Err(name_doubt(end, "a name, or a name and a comment"));
            }
            _ if self.head.headings.is_empty()
                && self.head.body.first().is_some_and(is_arrow)
                && (!is_arrow(row) || row.field(self.ends[0] + 3) == row.field(self.ends[0] + 1)) =>
            {
                ("each row needs one arrow, and a chain one row for each edge:", row.text)
            }
            _ => return Ok(()),
        };
        Err(Error::new(format!("{fault} {}", quote(end))))
    }

    /// Text where no heading calls for it is likely the rest of a name that was cut at a separator.
    fn check_extras(&self, row: &Row) -> Option<Error> {
        let (last, headings) = (self.ends[0].max(self.ends[1]), self.head.headings.len());
        let is_wider = row.fields.len() > headings;
        let is_surplus = |&(at, text): &(usize, &str)| match self.sample.separator {
            // The surplus may lie before the ends, and have shifted them.
            _ if is_wider => is_text(text) || (headings > 0 && last > 1),
            separator => separator == BLANK && self.weights.contains(&at) && is_text(text),
        };
        let is_zero = |text: &str| {
            !text.starts_with(|c| matches!(c, '1'..='9')) && text.replace(',', ".").parse() == Ok(0.0)
        };
        let (kind, what) = match row.texts().enumerate().skip(last + 1).find(is_surplus) {
            Some((_, text)) => (
                DoubtKind::Columns,
                format!("{}, which may be part of a name that needs quotes", quote(text)),
            ),
            None if self.weights.iter().any(|&at| is_zero(row.field(at)))
                && self.reader.parallel != Parallel::Keep =>
            {
                (DoubtKind::Zero, "a zero, which may mean that there is no edge".into())
            }
            None => return None,
        };
        let message = format!("the row {} goes on with {what}", quote(row.text.trim()));
        Some(Error::doubtful(kind, message, [Choice::columns(self.ends)]).at_line(row.line))
    }
}

/// The count in NetworkX's `a b {'multiplicity': 2}`.
fn multiplicity_in<'a>(row: &'a Row) -> Option<&'a str> {
    let (before, after) =
        row.texts().last().filter(|last| last.starts_with('{'))?.split_once(MULTIPLICITY)?;
    before.strip_suffix(['\'', '"']).and(after.strip_prefix(['\'', '"']))?.split([':', ',', '}']).nth(1)
}
