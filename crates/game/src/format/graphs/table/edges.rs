//! Reading the rows as edges, once the layout is known.

use super::collector::{Collector, name_doubt};
use super::header::Head;
use super::rows::{BLANK, TableRow};
use super::sample::{Sample, column, width};
use super::values::{ARROWS, is_text, is_zero};
use super::words::{IDS, ROW_NAMES, WEIGHTS, is_among, pairs};
use crate::base::{Choice, DoubtKind, Error, Result, error, quote};
use crate::format::graphs::shared::{
    MULTIPLICITY, Parallel, ReadOptions, Repeats, direction, multiplicity_in,
};
use crate::format::is_integer;

const ONE_END: &str = "the row has one end only:";
const SECOND_TABLE: &str = "the file holds more than one table";

pub struct EdgeReader<'a> {
    sample: &'a Sample<'a>,
    head: &'a Head<'a>,
    options: &'a ReadOptions,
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

impl<'a> EdgeReader<'a> {
    pub fn new(sample: &'a Sample, head: &'a Head, ends: [usize; 2], options: &'a ReadOptions) -> Self {
        let others = || (0..width(head.body).max(head.headings.len())).filter(|at| !ends.contains(at));
        let headed = |words| others().filter(move |&at| is_among(head.heading(at), words));
        let is_direction = |&at: &usize| {
            column(head.body, at).next().and_then(|value| direction(head.heading(at), value)).is_some()
        };
        let is_paired = |at: &usize| pairs(head.headings()).iter().any(|pair| pair.columns.contains(at));
        let is_own_id = |at: &usize| head.heading(*at).to_lowercase().ends_with("id") && !is_paired(at);
        let is_vertex = |row: &TableRow| ends.iter().any(|&end| row.field(end) == head.heading(end));
        let is_apart =
            |header: &&TableRow| head.body.iter().all(|row| row.text == header.text || !is_vertex(row));
        let header = head.row.filter(|header| header.texts().any(is_text)).filter(is_apart);
        let ids = headed(IDS).chain(headed(ROW_NAMES).filter(|&at| at == 0));
        EdgeReader {
            sample,
            head,
            options,
            ends,
            repeated: header.map(|header| header.text),
            is_directed: sample.says(&["directed graph", "asym "]),
            id: ids.chain(others().find(is_own_id)).next(),
            multiplicity: headed(MULTIPLICITY).next(),
            direction: others().take(100).find(is_direction),
            weights: headed(WEIGHTS).collect(),
            doubt: None,
            is_below_rule: false,
        }
    }

    #[inline]
    pub fn take(&mut self, row: &TableRow, graph: &mut Collector) -> Result<()> {
        match row.numbers {
            Some(ends) if !self.is_below_rule => graph.add_numbers(ends, self.is_directed, row.line),
            Some(_) => Err(Error::new(SECOND_TABLE)),
            None => self.take_fields(row, graph),
        }
    }

    fn take_fields(&mut self, row: &TableRow, graph: &mut Collector) -> Result<()> {
        let ends = [row.field(self.ends[0]), row.field(self.ends[1])];
        if row.fields.len() == 2 && ends.into_iter().all(is_integer) && !self.is_below_rule {
            return graph.add(ends, self.is_directed, row.line);
        } else if !self.is_edge(row, ends, graph)? {
            return Ok(());
        }
        let is_bare = self.ends.map(|column| row.fields.get(column).is_some_and(|field| !field.is_quoted));
        self.check_ends(row, ends, is_bare, graph.is_exact)?;
        if row.fields.len() > 2 && self.doubt.is_none() && self.options.columns.is_none() {
            self.doubt = self.check_extras(row);
        }
        let at = graph.len();
        let is_arc =
            self.direction.and_then(|column| direction(self.head.heading(column), row.field(column)));
        if is_arc == Some(false) {
            graph.parsed.repeats = Repeats::Unannounced;
        }
        let count = self.multiplicity.map(|at| row.field(at)).or(multiplicity_in(row.field(2)));
        count.inspect(|count| graph.parsed.marks.set_multiplicity(at, count, row.line));
        self.id.inspect(|&column| graph.parsed.marks.ids.set(at, row.field(column)));
        let is_arc = is_arc.unwrap_or(self.is_directed);
        graph.add([graph.check(ends[0], is_bare[0])?, graph.check(ends[1], is_bare[1])?], is_arc, row.line)
    }

    fn is_edge(&mut self, row: &TableRow, ends: [&str; 2], graph: &Collector) -> Result<bool> {
        // Markdown may have prose below its table.
        let is_prose =
            self.sample.separator == b'|' && self.sample.ruled.is_some() && !row.text.contains('|');
        self.is_below_rule |= row.is_rule() && graph.len() > 0;
        let is_remark = ends == ["", ""] && row.fields.len() <= self.head.headings.len();
        if row.is_rule() || is_prose || is_remark || self.repeated == Some(row.text) {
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

    fn check_ends(&self, row: &TableRow, ends: [&str; 2], is_bare: [bool; 2], is_exact: bool) -> Result<()> {
        let is_arrow = |row: &TableRow| {
            self.ends[1] == self.ends[0] + 2 && ARROWS.contains(&row.field(self.ends[0] + 1))
        };
        let may_be_comment = is_bare[1] && self.head.row.is_none() && !is_exact;
        let (fault, end) = match ends {
            ["", ""] => ("the row has no ends:", row.text),
            [end, ""] | ["", end] => (ONE_END, end),
            [end, other] if is_bare[1] && (other == "{}" || other.starts_with("{'")) => (ONE_END, end),
            [end, _] if is_bare[0] && self.sample.separator == BLANK && end.ends_with([',', ';']) => {
                ("other rows are separated by blanks, but this has", end)
            }
            [end, _] if is_bare[0] && end.starts_with('[') && !end.contains(']') => {
                ("a bracket is still open in", end)
            }
            [end, _] | [_, end] if end.contains('\n') => {
                ("a quotation mark is never closed, or a name spans lines:", end)
            }
            [_, end] if may_be_comment && end.contains('#') && end.contains(" # ") => {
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
        Err(error!("{fault} {}", quote(end)))
    }

    /// Text where no heading calls for it is likely the rest of a name that was cut at a separator.
    fn check_extras(&self, row: &TableRow) -> Option<Error> {
        let (last, headings) = (self.ends[0].max(self.ends[1]), self.head.headings.len());
        let is_wider = row.fields.len() > headings;
        let is_surplus = |&(at, text): &(usize, &str)| match self.sample.separator {
            // The surplus may lie before the ends, and have shifted them.
            _ if is_wider => is_text(text) || (headings > 0 && last > 1),
            separator => separator == BLANK && self.weights.contains(&at) && is_text(text),
        };
        let has_zero =
            self.options.parallel != Parallel::Keep && self.weights.iter().any(|&at| is_zero(row.field(at)));
        let (kind, text, what) = match row.texts().enumerate().skip(last + 1).find(is_surplus) {
            Some((_, text)) => (DoubtKind::Columns, text, "be part of a name that needs quotes"),
            None if has_zero => (DoubtKind::Zero, "0", "mean that there is no edge"),
            None => return None,
        };
        let message =
            format!("the row {} goes on with {}, which may {what}", quote(row.text.trim()), quote(text));
        Some(Error::doubtful(kind, message, [Choice::columns(self.ends)]).at_line(row.line))
    }
}
