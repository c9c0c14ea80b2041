//! Collecting a graph from a table. It declares no vertices, so only the spelling shows whether two names are one.

use std::hash::BuildHasher;

use hashbrown::DefaultHashBuilder;

use super::values::{is_missing, unguarded};
use crate::base::{Choice, DoubtKind, Error, Limits, Names, Result, essence, quote, usual};
use crate::format::graphs::shared::Parsed;

pub fn name_doubt(text: &str, readings: &str) -> Error {
    Error::doubtful(DoubtKind::Names, format!("{} may be {readings}", quote(text)), [Choice::ExactNames])
}

/// How many edges are looked up together.
const BATCH: usize = 256;

/// Collects edges by the names of their ends.
#[derive(Default)]
pub struct Collector {
    pub parsed: Parsed,
    pub is_exact: bool,
    /// Whether a `'` before a formula is there only to hide it from spreadsheets.
    has_guards: bool,
    /// Whether the two columns number their vertices apart. They are then L1, L2, … and R1, R2, ….
    is_bipartite: bool,
    /// The first line of each vertex.
    lines: Vec<u32>,
    /// The edges that wait for their ends to be looked up, each with its line. An end is its name's small number
    /// as long as all are such, and after that the place in `text` where its name stops.
    waiting: Vec<[u32; 2]>,
    waiting_lines: Vec<u32>,
    text: String,
    has_words: bool,
    limits: Limits,
}

impl Collector {
    pub fn new(is_exact: bool, has_guards: bool, is_bipartite: bool, limits: Limits) -> Collector {
        let has_words = is_bipartite;
        Collector { is_exact, has_guards, is_bipartite, has_words, limits, ..Collector::default() }
    }

    /// The number of edges.
    pub fn len(&self) -> usize {
        self.parsed.ends.len() + self.waiting.len()
    }

    pub fn size(&self) -> usize {
        self.len() + self.lines.len()
    }

    /// Adds an edge whose ends are called by these small numbers. This is the quickest way.
    #[inline]
    pub fn add_numbers(&mut self, ends: [u32; 2], is_arc: bool, line: usize) -> Result<()> {
        if self.has_words {
            let [mut u, mut v] = [itoa::Buffer::new(); 2];
            return self.add([u.format(ends[0]), v.format(ends[1])], is_arc, line);
        }
        self.wait(ends, is_arc, line)
    }

    pub fn add(&mut self, ends: [&str; 2], is_arc: bool, line: usize) -> Result<()> {
        if !self.has_words {
            self.flush()?;
            self.has_words = true;
        }
        let stops = [0, 1].map(|end| {
            self.text.extend(self.is_bipartite.then_some(["L", "R"][end]));
            self.text.push_str(ends[end]);
            self.text.len() as u32
        });
        self.wait(stops, is_arc, line)
    }

    #[inline]
    fn wait(&mut self, ends: [u32; 2], is_arc: bool, line: usize) -> Result<()> {
        self.parsed.marks.set_arc(self.len(), is_arc);
        self.waiting.push(ends);
        self.waiting_lines.push(line as u32);
        if self.waiting.len() < BATCH { Ok(()) } else { self.flush() }
    }

    /// Adds a vertex that may have no edge.
    pub fn add_vertex(&mut self, name: &str, line: usize) -> Result<()> {
        self.add([name; 2], false, line)?;
        self.flush()?;
        self.parsed.ends.pop();
        self.limits.check_rows(self.lines.len() as u64, 0)
    }

    /// The name that a field stands for, unless it may be a missing value.
    pub fn check<'a>(&self, name: &'a str, is_bare: bool) -> Result<&'a str> {
        if is_bare && !self.is_exact && is_missing(name) {
            return Err(name_doubt(name, "a vertex, or a missing value"));
        }
        Ok(unguarded(name).filter(|_| self.has_guards).unwrap_or(name))
    }

    fn flush(&mut self) -> Result<()> {
        self.limits.check_rows(0, self.len() as u64)?;
        let (ids, ends) = (&mut self.parsed.listing.ids, self.waiting.as_flattened_mut());
        if self.has_words {
            let mut start = 0;
            let name = |&stop: &u32| &self.text[std::mem::replace(&mut start, stop as usize)..stop as usize];
            ids.intern_all(&ends.iter().map(name).collect::<Vec<_>>(), ends);
        } else {
            ids.intern_numbers(ends);
        }
        // A vertex is new if its number is the next. This is written without a branch, as that cannot be foreseen.
        let mut next = self.lines.len();
        self.lines.resize(ids.len() + 1, 0);
        for (ends, line) in self.waiting.iter().zip(self.waiting_lines.drain(..)) {
            for &vertex in ends {
                self.lines[next] = line;
                next += usize::from(vertex as usize == next);
            }
        }
        self.lines.pop();
        self.parsed.ends.append(&mut self.waiting);
        self.text.clear();
        Ok(())
    }

    pub fn finish(mut self) -> Result<Parsed> {
        self.flush()?;
        if !self.is_exact {
            settle_names(&mut self.parsed, &self.lines)?;
        }
        Ok(self.parsed)
    }
}

/// Makes one vertex of names that surely are, and refuses those that may be. `lines` has the first line of each.
pub fn settle_names(parsed: &mut Parsed, lines: &[u32]) -> Result<()> {
    let Parsed { listing, ends, notes, .. } = parsed;
    if let Some(note) = compare(&listing.ids, lines)? {
        let old = std::mem::take(&mut listing.ids);
        let numbers: Vec<u32> = old.iter().map(|name| listing.ids.intern(&usual(name))).collect();
        ends.as_flattened_mut().iter_mut().for_each(|end| *end = numbers[*end as usize]);
        notes.push(note.into());
    }
    Ok(())
}

/// Whether a table with these names would be refused, or lose a vertex.
pub fn raise_doubt(names: &Names) -> bool {
    names.iter().any(is_missing) || compare(names, &vec![0; names.len()]) != Ok(None)
}

/// Gives a note if some names are surely one vertex.
fn compare(names: &Names, lines: &[u32]) -> Result<Option<String>> {
    // Long numbers and words in small letters have only one spelling.
    let is_bare = |name: &str| {
        (name == "0" || !name.starts_with('0'))
            && name.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'z' | b'_'))
    };
    if names.are_numbers() || names.iter().all(is_bare) {
        return Ok(None);
    }
    let (hasher, mut note) = (DefaultHashBuilder::default(), None);
    let mut hashes: Vec<(u64, u32)> =
        names.iter().map(|name| hasher.hash_one(essence(&usual(name)))).zip(0..).collect();
    hashes.sort_unstable();
    let mut twins: Vec<[u32; 2]> =
        hashes.windows(2).filter(|two| two[0].0 == two[1].0).map(|two| [two[1].1, two[0].1]).collect();
    twins.sort_unstable();
    for [later, earlier] in twins {
        let [first, second] = [earlier, later].map(|name| usual(names.get(name)));
        if essence(&first) == essence(&second) {
            let [name, other] = [later, earlier].map(|name| names.get(name));
            if first != second {
                let readings = format!("a vertex of its own, or {}", quote(other));
                return Err(name_doubt(name, &readings).at_line(lines[later as usize] as usize));
            }
            let [name, other] = [name, other].map(quote);
            note.get_or_insert(format!("read spellings such as {other} and {name} as one vertex"));
        }
    }
    if let Some((list, &line)) = names.iter().zip(lines).find(|(name, _)| is_list(name, names)) {
        return Err(name_doubt(list, "one vertex, or a list of others").at_line(line as usize));
    }
    Ok(note)
}

/// A comma is common within a name, so all of its parts must be vertices. A semicolon is not.
fn is_list(name: &str, names: &Names) -> bool {
    if !name.bytes().any(|byte| b",;|[".contains(&byte)) {
        return false;
    }
    let is_bracketed = [("[", ']'), ("{", '}'), ("c(", ')')]
        .iter()
        .any(|&(open, close)| name.starts_with(open) && name.ends_with(close));
    let is_vertex = |part: &str| {
        names
            .find(part.trim_start_matches("c(").trim_matches([' ', '[', ']', '{', '}', ')', '\'', '"']))
            .is_some()
    };
    let mut parts = name.split([';', '|', ',']).filter(|part| !part.trim().is_empty());
    if is_bracketed || name.contains([';', '|']) {
        parts.any(|part| part != name && is_vertex(part)) || (is_bracketed && is_vertex(name))
    } else {
        name.contains(',') && name.len() > 1 && parts.all(is_vertex)
    }
}
