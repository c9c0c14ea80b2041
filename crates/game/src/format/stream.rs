//! Streams of graph6 and sparse6, cut into batches that can be decoded apart.

use std::io::Read;

use super::graphs::{LONGEST_GRAPH6, Parallel, decode_graph6, graph6_codes};
use super::reader::Opened;
use super::{Format, Reader, Reading, detect};
use crate::base::{Graph, Limits, Result, Text, error};

/// About how many bytes make a batch.
const BATCH: usize = 1 << 15;

/// Some whole lines of a stream.
pub(crate) struct Batch {
    lines: String,
    first_line: usize,
    merges: bool,
    limits: Limits,
}

impl Batch {
    /// Gives `take` each graph with its text, and places its errors on that line.
    pub fn each_graph(&self, mut take: impl FnMut(&Graph, &str) -> Result<()>) -> Result<()> {
        let mut graph = Graph::default();
        for (line, code) in graph6_codes(&self.lines, self.first_line) {
            decode_graph6(code, &mut graph, self.limits).map_err(|error| error.at_line(line))?;
            if self.merges {
                graph.ends.sort_unstable();
                graph.ends.dedup();
            }
            take(&graph, code).map_err(|error| error.at_line(line))?;
        }
        Ok(())
    }
}

impl Reader {
    /// Hands a stream to `take` for as long as that answers true, or else reads the input's one graph.
    /// An empty input is a stream.
    pub(crate) fn read_stream(
        &self,
        mut input: impl Read,
        mut take: impl FnMut(Batch) -> bool,
    ) -> Result<Option<Reading>> {
        let is_stream = |format: Format, text: &Text| match format {
            Format::Graph6 | Format::Sparse6 => true,
            Format::EdgeList => self.options.format.is_none() && detect::is_damaged_stream(text.rest()),
            _ => false,
        };
        let mut text = match self.open(&mut input)? {
            Opened::Text(_, text) if text.is_empty() => return Ok(None),
            Opened::Text(format, text) if is_stream(format, &text) => text,
            opened => return self.read_opened(opened).map(Some),
        };
        let (mut first_graph, merges) = (None, self.options.parallel == Parallel::Merge);
        loop {
            let first_line = text.line();
            let lines = text.lines_up_to(LONGEST_GRAPH6)?;
            let end = lines.as_bytes().get(BATCH..).and_then(|rest| memchr::memchr(b'\n', rest));
            let lines = String::from(&lines[..end.map_or(lines.len(), |end| BATCH + end + 1)]);
            text.advance(lines.len());
            if let Some((line, _)) = graph6_codes(&lines, first_line).next() {
                first_graph.get_or_insert(line);
                text.passed_graph();
            }
            // The stump of a sparse6 line is a valid graph with fewer edges.
            if text.stopped_midline()
                && let Some((line, code)) = graph6_codes(&lines, first_line).last()
                && code.starts_with(':')
                && first_graph != Some(line)
            {
                return Err(error!("the last line has no end; is the stream cut short?").at_line(line));
            }
            if lines.is_empty() || !take(Batch { lines, first_line, merges, limits: self.limits }) {
                return Ok(None);
            }
        }
    }
}
