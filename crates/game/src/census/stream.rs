//! A census of a stream of graphs. Batches go to the threads in turn, so their summaries come back in order.

use std::io::Read;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, Scope};

use super::table::survey;
use super::{Table, Totals};
use crate::base::{Error, Graph, Result, bail};
use crate::format::{Batch, Format, Reader, Reading};
use crate::model::{Outcome, Vertex};

/// How many batches each thread may have waiting.
const BACKLOG: usize = 4;

/// Which graphs a [`Census`] passes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Filter {
    /// Those in which some pair has this outcome.
    Any(Outcome),
    /// Those in which no pair has another outcome.
    Every(Outcome),
}

/// Counts outcomes over a stream of graph6 or sparse6, in constant memory, or in one graph of any format.
#[derive(Clone, Debug, Default)]
pub struct Census {
    reader: Reader,
    threads: usize,
    pair: Option<[u32; 2]>,
    filter: Option<Filter>,
}

/// What a [`Census`] found.
#[derive(Clone, Debug)]
pub struct Report {
    totals: Totals,
    reading: Option<Reading>,
}

impl Report {
    /// The counts over all graphs, passed on or not.
    pub fn totals(&self) -> Totals {
        self.totals
    }

    /// The graph, if the input held just one.
    pub fn reading(&self) -> Option<&Reading> {
        self.reading.as_ref()
    }
}

/// What one batch held, up to its first bad line.
#[derive(Default)]
struct Summary {
    totals: Totals,
    passed: String,
    first: Option<String>,
    fault: Option<Error>,
}

impl Census {
    /// A census of all pairs on one thread, which passes on no graph.
    pub fn new() -> Census {
        Census::default()
    }

    /// Sets how the input is read.
    pub fn with_reader(self, reader: Reader) -> Census {
        Census { reader, ..self }
    }

    /// Sets how many threads share a stream.
    pub fn with_threads(self, threads: usize) -> Census {
        Census { threads, ..self }
    }

    /// Counts only one pair in each graph of a stream, whose vertices are numbered from 0.
    pub fn with_pair(self, source: u32, target: u32) -> Result<Census> {
        if source == target {
            bail!("{source} is both a source and a target");
        }
        Ok(Census { pair: Some([source, target]), ..self })
    }

    /// Sets which graphs of a stream are passed on.
    pub fn with_filter(self, filter: Filter) -> Census {
        Census { filter: Some(filter), ..self }
    }

    /// Reads `input` up to its end or its first bad line. As a stream goes by, `pass` gets the next lines that
    /// the filter passes on, in order, and the totals so far. If it answers false, the census ends there.
    pub fn run(&self, input: impl Read, mut pass: impl FnMut(&str, Totals) -> bool) -> Result<Report> {
        let mut whole = Summary::default();
        let read = thread::scope(|scope| {
            let mut workers = Pool { census: self, scope, channels: Vec::new(), sent: 0, received: 0 };
            let mut add = |summary: Summary| {
                whole.totals += summary.totals;
                (whole.first, whole.fault) = (whole.first.take().or(summary.first), summary.fault);
                pass(&summary.passed, whole.totals) && whole.fault.is_none()
            };
            let mut goes_on = true;
            let read = self.reader.read_stream(input, |batch| {
                goes_on = workers.exchange(batch).is_none_or(&mut add);
                goes_on
            });
            while goes_on && let Some(summary) = workers.receive() {
                goes_on = add(summary);
            }
            read
        });
        if let Some(reading) = whole.fault.map_or(read, Err)? {
            return self.of_one(reading);
        }
        let only = whole.first.filter(|_| whole.totals.graphs == 1);
        let reader = self.reader.clone().with_format(Format::Graph6);
        let reading = only.map(|code| reader.read(code.as_bytes())).transpose()?;
        Ok(Report { totals: whole.totals, reading })
    }

    fn of_one(&self, reading: Reading) -> Result<Report> {
        if self.pair.is_some() || self.filter.is_some() {
            bail!(
                "a filter or a single pair needs a stream of graph6 or sparse6, but this is {}",
                reading.format()
            );
        }
        Ok(Report { totals: Table::of(reading.board())?.totals(), reading: Some(reading) })
    }

    fn summarise(&self, batch: &Batch) -> Summary {
        let mut summary = Summary::default();
        let result = batch.each_graph(|graph, code| {
            let totals = self.count(graph)?;
            summary.totals += totals;
            summary.first.get_or_insert_with(|| code.into());
            if self.filter.is_some_and(|filter| match filter {
                Filter::Any(outcome) => totals.count(outcome) > 0,
                Filter::Every(outcome) => totals.count(outcome) == totals.pairs(),
            }) {
                summary.passed.extend([code, "\n"]);
            }
            Ok(())
        });
        Summary { fault: result.err(), ..summary }
    }

    fn count(&self, graph: &Graph) -> Result<Totals> {
        let Some([source, target]) = self.pair else { return Ok(survey(graph, |_| ()).1) };
        let (last, count) = (source.max(target), graph.vertex_count);
        if last as usize >= count {
            bail!("there is no vertex {last}: the graph has {count}, numbered from 0");
        }
        let mut counts = [0; 3];
        counts[Table::of_graph(graph).outcome(Vertex(source), Vertex(target)) as usize] = 1;
        Ok(Totals { graphs: 1, counts })
    }
}

/// Threads start as batches come, and end when this is dropped.
struct Pool<'scope, 'env> {
    census: &'env Census,
    scope: &'scope Scope<'scope, 'env>,
    channels: Vec<(Sender<Batch>, Receiver<Summary>)>,
    sent: usize,
    received: usize,
}

impl Pool<'_, '_> {
    /// Takes a batch, and gives back the oldest summary if enough are waiting.
    fn exchange(&mut self, batch: Batch) -> Option<Summary> {
        let census = self.census;
        if census.threads <= 1 {
            return Some(census.summarise(&batch));
        }
        if self.channels.len() < census.threads {
            let ((to_worker, batches), (results, from_worker)) = (mpsc::channel(), mpsc::channel());
            let work = move || batches.iter().all(|batch| results.send(census.summarise(&batch)).is_ok());
            self.scope.spawn(work);
            self.channels.push((to_worker, from_worker));
        }
        // Only a thread that has panicked hangs up, and the scope reports that.
        let _ = self.channels[self.sent % census.threads].0.send(batch);
        self.sent += 1;
        (self.sent - self.received > BACKLOG * census.threads).then(|| self.receive()).flatten()
    }

    fn receive(&mut self) -> Option<Summary> {
        if self.received == self.sent {
            return None;
        }
        self.received += 1;
        self.channels[(self.received - 1) % self.census.threads].1.recv().ok()
    }
}
