//! Collecting a graph from a format that gives the number of its vertices, and calls each by its number.

use super::builder::GraphBuilder;
use crate::base::{Error, Limits, Result, bail, error, quote};
use crate::format::is_integer;

/// The most vertices beyond two for each edge. Without it, a header of a few bytes could ask for gigabytes.
const MOST_IDLE: usize = 1_000_000;

/// Refuses a number of vertices that is out of all proportion to the file.
pub(crate) fn check_declared(vertices: usize, edges: usize) -> Result<()> {
    if vertices > MOST_IDLE + 2 * edges {
        bail!(
            TooLarge,
            "too many vertices without an edge: {vertices} are declared, \
             and the limit is 1 million beyond two for each edge"
        );
    }
    Ok(())
}

/// The words of a row, up to a comment.
pub(crate) fn words(row: &str) -> impl Iterator<Item = &str> {
    row.split_whitespace().take_while(|word| !word.starts_with(['%', '#']))
}

/// The number of `what` that a header gives.
pub(crate) fn count(word: Option<&str>, what: &str) -> Result<u64> {
    match word {
        Some(word) if is_integer(word) => Ok(word.parse().unwrap_or(u64::MAX)),
        _ => Err(expected(&format!("the number of {what}"), word)),
    }
}

/// A weight, or an entry of a matrix. Fortran writes `1D-3`, and some locales `0,5`.
pub(crate) fn value(word: Option<&str>) -> Result<f64> {
    let parse =
        |word: &str| word.parse().or_else(|_| word.replace(['d', 'D'], "e").replace(',', ".").parse());
    word.and_then(|word| parse(word).ok()).ok_or_else(|| expected("a number", word))
}

fn expected(what: &str, found: Option<&str>) -> Error {
    error!("expected {what}, found {}", found.map_or("the end of the line".into(), quote))
}

/// Nothing is allocated for the vertices until the edges have shown that their number is credible.
pub(crate) struct Numbered {
    pub builder: GraphBuilder,
    pub count: u32,
    /// The number of the first vertex.
    first: u32,
    /// The line that gave the count.
    pub line: usize,
}

impl Numbered {
    pub fn new(count: u64, first: u32, line: usize, limits: Limits) -> Result<Numbered> {
        limits.check_rows(count, 0)?;
        Ok(Numbered { builder: GraphBuilder::new(limits), count: count as u32, first, line })
    }

    pub fn vertex(&self, word: Option<&str>) -> Result<u32> {
        let Numbered { count, first, line, .. } = *self;
        let word =
            word.filter(|word| is_integer(word)).ok_or_else(|| expected("the number of a vertex", word))?;
        let vertex = word.parse().ok().and_then(|number: u32| number.checked_sub(first));
        vertex.filter(|&vertex| vertex < count).ok_or_else(|| {
            let word = quote(word);
            error!("there is no vertex {word}: line {line} declares {count}, numbered from {first}")
        })
    }

    /// The two vertices that `words` starts with.
    pub fn ends<'a>(&self, words: &mut impl Iterator<Item = &'a str>) -> Result<[u32; 2]> {
        Ok([self.vertex(words.next())?, self.vertex(words.next())?])
    }

    pub fn add_edge(&mut self, ends: [u32; 2], is_arc: bool) -> Result<()> {
        self.builder.marks.set_arc(self.builder.ends.len(), is_arc);
        self.builder.ends.push(ends);
        self.builder.limits.check_rows(0, self.builder.ends.len() as u64)
    }

    /// The builder, with every vertex declared.
    pub fn into_builder(mut self) -> Result<GraphBuilder> {
        check_declared(self.count as usize, self.builder.ends.len())
            .map_err(|error| error.at_line(self.line))?;
        for number in self.first..self.first + self.count {
            self.builder.declare(&number.to_string(), self.line)?;
        }
        Ok(self.builder)
    }
}
