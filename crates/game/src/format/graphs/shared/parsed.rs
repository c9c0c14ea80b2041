//! A graph as its file gives it: one row for each edge that is written down, before repeats are dealt with.

use super::keys::Keys;
use crate::base::{Choice, DoubtKind, Error, Limits, Names, Note, Result, quote};
use crate::model::{Board, Claim, Listing, Vertex};

/// The most attributes to remember by name.
const MOST_LEFT_OUT: usize = 100;

#[derive(Debug, Default)]
pub(crate) struct Parsed {
    pub listing: Listing,
    pub ends: Vec<[u32; 2]>,
    pub marks: EdgeMarks,
    /// Sources, then targets, where the file declares them.
    pub terminals: [Option<Vec<u32>>; 2],
    /// These go before any terminals.
    pub sites: Vec<u32>,
    pub claim: Claim,
    pub repeats: Repeats,
    pub notes: Vec<Note>,
    pub left_out: LeftOut,
}

/// What a file means by joining two vertices more than once, where it gives no direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Repeats {
    /// The rows may give each edge once from each end.
    #[default]
    MayMirror,
    /// Parallel edges, though the file does not say that it has any.
    Unannounced,
    /// Parallel edges.
    Meant,
    /// One edge: the file says that it has no parallel ones.
    Same,
}

/// What a file says about its rows, besides their ends. Each list may stop short.
#[derive(Debug, Default)]
pub(crate) struct EdgeMarks {
    /// Whether each row has a direction.
    arcs: Vec<bool>,
    /// The `key` of JSON, and our own attribute in other formats.
    pub keys: Keys,
    /// Whether rows with the same ends and key are one edge.
    pub keys_identify: bool,
    pub ids: Keys,
    multiplicities: Vec<u32>,
    /// The first multiplicity that is no count. It does not matter if each row is to be one edge.
    pub fault: Option<Error>,
}

impl EdgeMarks {
    #[inline]
    pub fn set_arc(&mut self, row: usize, is_arc: bool) {
        if is_arc {
            self.arcs.resize(row, false);
            self.arcs.push(true);
        }
    }

    pub fn set_all_arcs(&mut self, rows: usize) {
        self.arcs = vec![true; rows];
    }

    pub fn is_arc(&self, row: usize) -> bool {
        self.arcs.get(row) == Some(&true)
    }

    pub fn has_arcs(&self) -> bool {
        !self.arcs.is_empty()
    }

    /// An empty value leaves the row one edge.
    pub fn set_multiplicity(&mut self, row: usize, value: &str, line: usize) {
        match value.trim().parse::<f64>() {
            Ok(count) if count >= 0.0 && count.fract() == 0.0 => {
                self.multiplicities.resize(row, 1);
                self.multiplicities.push(count as u32);
            }
            _ if value.trim().is_empty() => {}
            _ => {
                let message = format!("the multiplicity {} is not a number of edges", quote(value));
                let doubt = Error::doubtful(DoubtKind::Multiplicity, message, [Choice::KeepRows]);
                self.fault.get_or_insert(doubt.at_line(line));
            }
        }
    }

    /// How many edges each of so many rows stands for, unless that is always one.
    pub fn multiplicities(&self, rows: usize) -> Option<impl Iterator<Item = u32> + Clone> {
        let counts = self.multiplicities.iter().copied();
        counts.clone().any(|count| count != 1).then(|| counts.chain(std::iter::repeat(1)).take(rows))
    }
}

/// The names of the attributes and columns that a board does not hold.
#[derive(Debug, Default)]
pub(crate) struct LeftOut(Names);

impl LeftOut {
    pub fn add(&mut self, name: &str) {
        if self.0.len() < MOST_LEFT_OUT && !name.is_empty() {
            self.0.intern(name);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter()
    }
}

impl Parsed {
    pub fn note(&mut self, note: impl Into<Note>) {
        self.notes.push(note.into());
    }

    /// Keeps these rows, each as often as it is listed.
    pub fn select(&mut self, rows: &[u32]) {
        fn pick<T: Copy>(list: &mut Vec<T>, rows: &[u32]) {
            *list = rows.iter().map_while(|&row| list.get(row as usize).copied()).collect();
        }
        let EdgeMarks { arcs, keys, ids, multiplicities, .. } = &mut self.marks;
        pick(&mut self.ends, rows);
        pick(arcs, rows);
        pick(multiplicities, rows);
        keys.select(rows);
        ids.select(rows);
    }

    /// Drops the first row, which was no edge, and any vertex that only it had.
    pub fn drop_counts(&mut self, line: usize) {
        self.select(&Vec::from_iter(1..self.ends.len() as u32));
        let old = std::mem::take(&mut self.listing.ids);
        self.ends.as_flattened_mut().iter_mut().for_each(|end| *end = self.listing.ids.intern(old.get(*end)));
        self.note(format!("skipped line {line}, which counts the vertices and edges"));
    }

    pub fn into_board(self, limits: Limits) -> Result<Board> {
        let board = Board::of_listing(self.listing, self.ends).with_claim(self.claim);
        board.check_within(limits)?;
        match Vec::from_iter(self.sites.into_iter().map(Vertex))[..] {
            [] => {}
            // The others are yet to be named.
            [site] if board.vertex_count() > 1 => return board.with_terminals(&[site], &[]),
            ref sites => return board.with_sites(sites),
        }
        let [sources, targets] = [0, 1].map(|side| {
            let side = self.terminals[side].as_ref().unwrap_or(&board.terminals()[side]);
            side.iter().copied().map(Vertex).collect::<Vec<_>>()
        });
        board.with_terminals(&sources, &targets)
    }
}
