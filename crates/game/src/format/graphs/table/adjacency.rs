//! Adjacency lists: each row gives a vertex and then its neighbours.

use super::collector::Collector;
use super::rows::Splitter;
use super::sample::Sample;
use crate::base::{Result, Text, bail};
use crate::format::graphs::shared::{Parsed, ReadOptions};

/// The two parts of `a: b c` or `0 [1, 2]`.
pub(crate) fn head_and_list(row: &str) -> Option<(&str, &str)> {
    let row = row.trim().trim_matches(['{', '}', ',']);
    let after_colon =
        row.split_once(':').filter(|(_, list)| list.is_empty() || list.starts_with([' ', '\t', '[']));
    let in_brackets = || row.strip_suffix(']')?.split_once(" [");
    let (head, list) = after_colon
        .or_else(in_brackets)
        .filter(|(head, list)| !head.contains(['{', ',', '\t']) && !list.contains([':', '{']))?;
    let list = list.trim().trim_matches(['[', ']']);
    (!list.contains(['[', ']'])).then_some((head, list))
}

/// Each neighbour is an edge. A list that gives every edge from both ends is folded, as any list is.
pub(crate) fn read(
    text: &mut Text,
    sample: &Sample,
    mut splitter: Splitter,
    mut graph: Collector,
    options: &ReadOptions,
) -> Result<Parsed> {
    let has_commas =
        sample.rows.iter().filter_map(|row| head_and_list(row.text)).any(|(_, list)| list.contains(','));
    let mut inner = Splitter::new(if has_commas { b',' } else { splitter.separator });
    let (separator, mut is_header) = (inner.separator as char, options.header == Some(true));
    splitter.each_row(text, |row| {
        if row.comment.is_some() || std::mem::take(&mut is_header) {
            return Ok(graph.size());
        }
        let line = head_and_list(row.text).map(|(head, list)| format!("{head}{separator}{list}\n"));
        let unpacked = line.as_ref().map(|line| inner.row(line));
        let mut fields =
            unpacked.as_ref().unwrap_or(row).fields.iter().filter(|field| !field.text.is_empty());
        let Some(head) = fields.next() else { return Ok(graph.size()) };
        let head = graph.check(&head.text, !head.is_quoted)?;
        graph.add_vertex(head, row.line)?;
        for field in fields {
            if field.text.starts_with('{') && !field.is_quoted {
                bail!("an adjacency list has no attributes; is this NetworkX's multiline format?");
            }
            graph.add([head, graph.check(&field.text, !field.is_quoted)?], false, row.line)?;
        }
        Ok(graph.size())
    })?;
    graph.finish()
}
