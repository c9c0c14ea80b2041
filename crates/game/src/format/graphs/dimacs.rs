//! The DIMACS formats for colouring, cliques, paths and flows: `p edge 3 2`, then lines such as `e 1 2`.

use std::str::SplitWhitespace;

use super::shared::numbered::{Numbered, count, value};
use super::shared::{Parsed, Repeats, SECOND_GRAPH};
use crate::base::{Error, LONGEST_LINE, Limits, Result, Text, bail, counted, error, quote};
use crate::format::{is_integer, is_one_of};

pub(crate) fn read(text: &mut Text) -> Result<Parsed> {
    let (mut problem, limits) = (None::<Problem>, text.limits());
    text.each_line(LONGEST_LINE, |row, line| {
        let mut words = row.split_whitespace();
        match (words.next().unwrap_or_default(), &mut problem) {
            _ if row.starts_with(['c', 'C', '#', '%']) => {}
            ("p" | "P", None) => problem = Some(Problem::new(words, line, limits)?),
            (_, None) => {
                let message = format!("expected a DIMACS line such as \"p edge 5 4\", found {}", quote(row));
                return Err(Error::new(message));
            }
            (_, Some(problem)) => problem.take(row)?,
        }
        Ok(problem.as_ref().map_or(0, |problem| problem.graph.builder.ends.len()))
    })?;
    problem.ok_or_else(|| error!("the file is not DIMACS: it has no line such as \"p edge 5 4\""))?.finish()
}

struct Problem {
    graph: Numbered,
    /// How many edges the problem line declares.
    edges: usize,
    /// Whether edges are bare pairs, as in the PACE challenges.
    is_bare: bool,
}

impl Problem {
    fn new(mut words: SplitWhitespace, line: usize, limits: Limits) -> Result<Problem> {
        let kind = words.next().unwrap_or_default();
        if is_one_of(kind, &["cnf", "wcnf", "sat", "hs", "aux"]) {
            bail!("a DIMACS problem of the kind {} is not a graph", quote(kind));
        }
        let (vertices, edges) = (count(words.next(), "vertices")?, count(words.next(), "edges")?);
        limits.check_rows(vertices, edges)?;
        let is_bare = is_one_of(kind, &["tw", "td", "tdp", "cep", "tww", "ds"]);
        Ok(Problem { graph: Numbered::new(vertices, 1, line, limits)?, edges: edges as usize, is_bare })
    }

    fn take(&mut self, row: &str) -> Result<()> {
        let mut words = row.split_whitespace();
        let is_pair = self.is_bare && words.clone().next().is_some_and(is_integer);
        match if is_pair { "e" } else { words.next().unwrap_or_default() } {
            kind @ ("e" | "E" | "a" | "A") => {
                let ends = self.graph.ends(&mut words)?;
                // Only numbers may follow, or an edge whose line end was lost would go unseen.
                for word in words.take_while(|word| !word.starts_with(['c', '#', '%'])) {
                    self.graph.builder.has_weights |= value(Some(word))? != 1.0;
                }
                self.graph.add_edge(ends, kind.eq_ignore_ascii_case("a"))?;
            }
            "n" | "N" => {
                let vertex = self.graph.vertex(words.next())?;
                if let Some(side @ ("s" | "S" | "t" | "T")) = words.next() {
                    self.graph.builder.terminals[usize::from(side.eq_ignore_ascii_case("t"))].insert(vertex);
                }
            }
            // The geometry and the parameters that a graph was generated from.
            "d" | "v" | "x" => {}
            "p" | "P" => return Err(Error::new(SECOND_GRAPH)),
            _ => {
                let message = format!("a DIMACS line starts with c, p, n, e or a, unlike {}", quote(row));
                return Err(Error::new(message));
            }
        }
        Ok(())
    }

    fn finish(self) -> Result<Parsed> {
        let (declared, found, line) = (self.edges, self.graph.builder.ends.len(), self.graph.line);
        let mismatch = format!("declares {}, but the file has {found}", counted(declared, "edge"));
        // Well-known collections count each edge from both ends, and list it once.
        if found < declared && 2 * found != declared {
            let message = format!("the problem line {mismatch}; is it cut short?");
            return Err(Error::new(message).at_line(line));
        }
        let mut parsed = self.graph.into_builder()?.finish()?;
        parsed.notes.extend((found != declared).then(|| format!("line {line} {mismatch}").into()));
        Ok(Parsed { repeats: Repeats::MayMirror, ..parsed })
    }
}
