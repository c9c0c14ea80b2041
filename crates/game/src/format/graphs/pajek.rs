//! Pajek: `*Vertices 3`, perhaps their labels, then any sections of edges, arcs, neighbours or matrices.

use html_escape::decode_html_entities;

use super::shared::numbered::{Numbered, count, value, words};
use super::shared::{EdgeAttributes, NodeAttributes, OPEN_QUOTE, Parsed, Repeats, coordinate};
use crate::base::{Error, LONGEST_LINE, Limits, Result, Text, bail, counted, error, quote};

pub(crate) fn read(text: &mut Text) -> Result<Parsed> {
    let mut project = Project { limits: text.limits(), ..Project::default() };
    let size = |network: &PajekNetwork| network.graph.builder.ends.len() + network.described.len();
    text.each_line(LONGEST_LINE, |row, line| {
        project.last_line = line;
        match row.strip_prefix('*') {
            _ if row.starts_with(['%', '#']) => {}
            Some(heading) => project.begin(heading, line)?,
            None => project.take(row, line)?,
        }
        Ok(project.network.as_ref().map_or(0, size))
    })?;
    project.finish()
}

#[derive(Clone, Copy, Default)]
enum Section {
    #[default]
    Start,
    Vertices,
    Pairs {
        directed: bool,
    },
    Neighbours {
        directed: bool,
    },
    /// With the line of its heading, and the number of entries so far.
    Matrix {
        line: usize,
        entries: u64,
    },
    /// A partition, a vector or the like.
    Foreign,
}

/// A file, which may hold other objects beside its network.
#[derive(Default)]
struct Project {
    limits: Limits,
    network: Option<PajekNetwork>,
    section: Section,
    skipped: usize,
    has_edges: bool,
    last_line: usize,
}

struct PajekNetwork {
    graph: Numbered,
    /// In a two-mode network, how many vertices the first mode has.
    first_mode: Option<u32>,
    /// Vertices with their lines, labels and places.
    described: Vec<(u32, usize, String, [Option<f64>; 2])>,
    /// Whether edges were given one a row, where a mirrored row is surely a second edge.
    has_plain_edges: bool,
}

impl Project {
    fn begin(&mut self, heading: &str, line: usize) -> Result<()> {
        self.check_complete()?;
        let heading = heading.trim_start();
        let (name, rest) =
            heading.split_at(heading.find(|c: char| !c.is_alphabetic()).unwrap_or(heading.len()));
        self.section = match (name.to_ascii_lowercase().as_str(), self.section) {
            ("partition" | "vector" | "permutation" | "cluster" | "hierarchy", _) => {
                self.skipped += 1;
                Section::Foreign
            }
            ("vertices", Section::Foreign) => Section::Foreign,
            ("description", _) => return Ok(()),
            ("network" | "vertices", _) if self.network.is_some() => {
                bail!("the file holds more than one network");
            }
            ("network", _) => Section::Start,
            ("vertices", _) => {
                self.network = Some(PajekNetwork::new(rest, line, self.limits)?);
                Section::Vertices
            }
            (name @ ("edges" | "arcs"), _) => Section::Pairs { directed: name == "arcs" },
            (name @ ("edgeslist" | "arcslist"), _) => Section::Neighbours { directed: name == "arcslist" },
            ("matrix", _) => Section::Matrix { line, entries: 0 },
            (_, Section::Start) => return Ok(()),
            _ => {
                bail!("the section {} cannot be read", quote(&format!("*{name}")));
            }
        };
        // A heading may name a relation, as in `*Edges :1 "lanes"`, or count its rows, but it holds none.
        let numbers = rest.split_whitespace().take_while(|word| crate::format::is_integer(word)).count();
        let holds_edges = !matches!(self.section, Section::Start | Section::Vertices | Section::Foreign);
        self.has_edges |= holds_edges;
        if numbers > 1 && holds_edges {
            bail!("the heading is followed by a row; give each its own line");
        }
        Ok(())
    }

    fn take(&mut self, row: &str, line: usize) -> Result<()> {
        let mut words = words(row);
        match (&mut self.section, &mut self.network) {
            (Section::Start | Section::Foreign, _) => {}
            (_, None) => {
                let message = format!("expected a Pajek line such as \"*Vertices 5\", found {}", quote(row));
                return Err(Error::new(message));
            }
            (Section::Vertices, Some(network)) => network.describe(row, line)?,
            (Section::Pairs { directed }, Some(network)) => {
                let ends = network.graph.ends(&mut words)?;
                network.graph.builder.has_weights |= value(words.next()).is_ok_and(|weight| weight != 1.0);
                if value(words.next()).is_ok() {
                    bail!("the row has more numbers than two ends and a weight");
                }
                network.has_plain_edges |= !*directed;
                // NetworkX adds its attributes as pairs of words.
                let mut edge = EdgeAttributes { is_arc: *directed, ..EdgeAttributes::default() };
                for (key, value) in row.split_whitespace().zip(row.split_whitespace().skip(1)).skip(2) {
                    edge.set(key, value.trim_matches('"'));
                }
                network.graph.builder.add_edge(ends.map(Some), &edge, line)?;
            }
            (Section::Neighbours { directed }, Some(network)) => {
                let from = network.graph.vertex(words.next())?;
                for word in words {
                    // The sign is that of the edge's weight.
                    let to = network.graph.vertex(Some(word.strip_prefix('-').unwrap_or(word)))?;
                    network.graph.add_edge([from, to], *directed)?;
                }
            }
            (Section::Matrix { entries, .. }, Some(network)) => {
                for word in words {
                    network.add_entry(*entries, value(Some(word))?)?;
                    *entries += 1;
                }
            }
        }
        Ok(())
    }

    fn check_complete(&self) -> Result<()> {
        if let (Section::Matrix { line, entries }, Some(network)) = (self.section, &self.network)
            && let [rows, columns] = network.shape()
            && entries < rows * columns
        {
            let message = format!("the matrix should be {rows} by {columns}, but has only {entries} entries");
            return Err(Error::new(message).at_line(line));
        }
        Ok(())
    }

    fn finish(self) -> Result<Parsed> {
        self.check_complete()?;
        let network = self.network.ok_or_else(|| error!("the file is not Pajek: it has no *Vertices"))?;
        let mut parsed = network.finish()?;
        if !self.has_edges {
            return Err(
                error!("the file ends before any *Edges or *Arcs; is it cut short?").at_line(self.last_line)
            );
        }
        if self.skipped > 0 {
            parsed.note(format!("skipped {} beside the network", counted(self.skipped, "object")));
        }
        Ok(parsed)
    }
}

impl PajekNetwork {
    fn new(sizes: &str, line: usize, limits: Limits) -> Result<PajekNetwork> {
        let mut words = words(sizes);
        let graph = Numbered::new(count(words.next(), "vertices")?, 1, line, limits)?;
        let first_mode =
            words.next().map(|word| count(Some(word), "vertices in the first mode")).transpose()?;
        if first_mode.is_some_and(|first| first > u64::from(graph.count)) {
            bail!("the first mode has more vertices than the network");
        }
        let first_mode = first_mode.map(|first| first as u32).filter(|&first| first > 0);
        Ok(PajekNetwork { graph, first_mode, described: Vec::new(), has_plain_edges: false })
    }

    fn describe(&mut self, row: &str, line: usize) -> Result<()> {
        let first_word = |text| str::split_once(text, char::is_whitespace).unwrap_or((text, ""));
        let (number, rest) = first_word(row);
        let (vertex, rest) = (self.graph.vertex(Some(number))?, rest.trim_start());
        let (label, rest) = match rest.strip_prefix(['"', '“']) {
            Some(inside) => {
                let closes = |&(at, mark): &(usize, &str)| {
                    inside[at + mark.len()..].chars().next().is_none_or(char::is_whitespace)
                };
                let (at, mark) =
                    inside.match_indices(['"', '”']).find(closes).ok_or_else(|| Error::new(OPEN_QUOTE))?;
                (&inside[..at], &inside[at + mark.len()..])
            }
            None => first_word(rest),
        };
        let mut numbers = rest.split_whitespace().map(coordinate);
        // In Pajek's window y grows downward.
        let place = [numbers.next().flatten(), numbers.next().flatten().map(|y| 0.0 - y)];
        self.described.push((vertex, line, decode_html_entities(label).into(), place));
        if self.described.len() > self.graph.count as usize {
            bail!("more vertices are listed than declared; is *Edges or *Arcs missing?");
        }
        Ok(())
    }

    /// The rows and columns of a matrix. With two modes, these are the first and the second.
    fn shape(&self) -> [u64; 2] {
        let count = self.graph.count;
        self.first_mode.map_or([count; 2], |first| [first, count - first]).map(u64::from)
    }

    fn add_entry(&mut self, index: u64, entry: f64) -> Result<()> {
        let [rows, columns] = self.shape();
        if index >= rows * columns {
            bail!("the matrix should be {rows} by {columns}, but has more entries");
        }
        if entry == 0.0 {
            return Ok(());
        }
        self.graph.builder.has_weights |= entry != 1.0;
        let ends = [(index / columns) as u32, (index % columns) as u32 + self.first_mode.unwrap_or(0)];
        self.graph.add_edge(ends, self.first_mode.is_none())
    }

    fn finish(self) -> Result<Parsed> {
        let mut builder = self.graph.into_builder()?;
        let mut is_described = vec![false; builder.declared().len()];
        // NetworkX puts vertices without a place all at the origin.
        let has_places = self.described.iter().any(|(.., place)| *place != [Some(0.0); 2]);
        for (vertex, line, label, place) in self.described {
            if std::mem::replace(&mut is_described[vertex as usize], true) {
                let message = format!("vertex {} is listed twice; is *Edges or *Arcs missing?", vertex + 1);
                return Err(Error::new(message).at_line(line));
            }
            let mut description = NodeAttributes::default();
            description.set("label", &label);
            description.place = if has_places { place } else { [None; 2] };
            builder.describe(vertex, description);
        }
        let repeats = if self.has_plain_edges { Repeats::Unannounced } else { Repeats::MayMirror };
        Ok(Parsed { repeats, ..builder.finish()? })
    }
}
