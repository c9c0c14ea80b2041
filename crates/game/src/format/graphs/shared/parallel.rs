//! Keeping, folding or merging parallel edges. They change the winner, so none is dropped without a note.

use hashbrown::HashSet;

use super::DIRECTION_IGNORED;
use super::parsed::{Parsed, Repeats};
use crate::base::{Choice, Limits, NONE, Note, Result, counted, keywords};

/// What becomes of rows that join the same two vertices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Parallel {
    /// As the file means it: an arc and its mirror are one edge, and so are mirrored rows in a list where
    /// every row has a mirror. Other rows stay.
    #[default]
    Auto,
    /// Every row is exactly one edge, whatever its multiplicity.
    Keep,
    /// A row `a b` and its mirror `b a` are one edge. Rows without a mirror stay.
    Fold,
    /// Only the first row between two vertices is an edge.
    Merge,
}

keywords!(Parallel, "a way to treat parallel edges", { Auto: "auto", Keep: "keep", Fold: "fold", Merge: "merge" });

impl Parallel {
    /// Turns the rows into edges, and names them.
    pub(crate) fn apply(self, parsed: &mut Parsed, limits: Limits) -> Result<()> {
        let (keys, rows) = (&parsed.marks.keys, parsed.ends.len());
        let has_keys_in_version_1 = keys.are_usable(rows) && !keys.are_usual();
        if self != Parallel::Keep {
            drop_restated(parsed);
            let has_copies = multiply(parsed, limits)?;
            self.drop_repeats(parsed, has_copies);
        }
        parsed.listing.is_numbered_in_version_1 = !has_keys_in_version_1;
        let given = [&mut parsed.marks.keys, &mut parsed.marks.ids].map(std::mem::take);
        let has_words = given.iter().any(|names| names.has_words());
        match given.into_iter().find(|names| names.are_usable(parsed.ends.len())) {
            Some(names) => parsed.listing.item_names = names.into_names(),
            None if has_words => parsed
                .note("the edges do not all have distinct, valid ids, so they are e1, e2, … in file order"),
            None => {}
        }
        Ok(())
    }

    fn drop_repeats(self, parsed: &mut Parsed, has_copies: bool) {
        let Parsed { ends, marks, repeats: meaning, .. } = &*parsed;
        let is_directed = self == Parallel::Auto && marks.has_arcs();
        if self == Parallel::Auto && !is_directed && matches!(meaning, Repeats::Meant | Repeats::Same) {
            return;
        }
        let Repeated { repeats, mirrors } = Repeated::among(ends, |row| !is_directed || marks.is_arc(row));
        // A loop is its own mirror.
        let unmatched = ends.iter().filter(|[u, v]| u != v).count() - 2 * mirrors.len();
        let all_mirrored = unmatched == 0 && !mirrors.is_empty() && *meaning == Repeats::MayMirror;
        let (pairs, repeated) = (counted(mirrors.len(), "pair"), counted(repeats.len(), "parallel edge"));
        let folded = |rows: String| Note::new(rows + " into one edge each", Choice::KeepRows, "keeps both");
        let kept = |choice, effect| Note::new(format!("kept {repeated}"), choice, effect);
        let (dropped, note) = match self {
            Parallel::Fold => {
                let left = format!(", and kept {} without a mirror", counted(unmatched, "row"));
                let left = if unmatched == 0 { "" } else { &left };
                (mirrors, format!("folded {pairs} of mirrored rows into one edge each{left}").into())
            }
            _ if repeats.is_empty() => return,
            Parallel::Merge => (repeats, format!("merged away {repeated}").into()),
            _ if is_directed && !mirrors.is_empty() => {
                (mirrors, folded(format!("folded {pairs} of opposite arcs")))
            }
            _ if all_mirrored => (mirrors, folded(format!("every row has its mirror, so folded {pairs}"))),
            _ if has_copies => return,
            _ if mirrors.is_empty() => (mirrors, kept(Choice::MergeRows, "drops repeats")),
            _ => (Vec::new(), kept(Choice::FoldRows, "joins mirrored rows, merge drops all repeats")),
        };
        parsed.note(note);
        drop_rows(parsed, &dropped);
    }
}

/// Drops the rows that give an earlier edge again: with its ends and its key, or in a simple graph.
fn drop_restated(parsed: &mut Parsed) {
    let Parsed { ends, marks, repeats, .. } = &*parsed;
    let is_simple = *repeats == Repeats::Same;
    if !marks.keys_identify || (marks.keys.are_usual() && !is_simple) {
        return;
    }
    let mut seen = HashSet::new();
    let mut is_restated = |row: usize| {
        let [u, v] = ends[row];
        let key = if is_simple { Some(NONE) } else { marks.keys.number(row) };
        key.is_some_and(|key| {
            !seen.insert((if marks.is_arc(row) { [u, v] } else { [u.min(v), u.max(v)] }, key))
        })
    };
    let mut restated: Vec<u32> = suspects(ends).into_iter().map(|(_, row)| row).collect();
    restated.retain(|&row| is_restated(row as usize));
    if !restated.is_empty() {
        let reason =
            if is_simple { "the graph is no multigraph" } else { "the ends and the key are the same" };
        let count = counted(restated.len(), "repeated edge");
        parsed.note(Note::new(format!("merged away {count}, as {reason}"), Choice::KeepRows, "keeps all"));
        drop_rows(parsed, &restated);
    }
}

/// Repeats each row by its multiplicity, and says whether any has one.
fn multiply(parsed: &mut Parsed, limits: Limits) -> Result<bool> {
    parsed.marks.fault.take().map_or(Ok(()), Err)?;
    let Some(counts) = parsed.marks.multiplicities(parsed.ends.len()) else { return Ok(false) };
    limits.check_rows(0, counts.clone().map(u64::from).sum())?;
    let rows: Vec<u32> =
        (0..).zip(counts).flat_map(|(row, count)| std::iter::repeat_n(row, count as usize)).collect();
    let [edges, before] = [counted(rows.len(), "edge"), counted(parsed.ends.len(), "row")];
    let text = format!("made {edges} of {before}, by multiplicity");
    parsed.note(Note::new(text, Choice::KeepRows, "makes each row one"));
    parsed.select(&rows);
    Ok(true)
}

impl Parsed {
    /// Takes the rows for the entries of a whole matrix, which are arcs.
    pub(crate) fn take_as_matrix(&mut self) {
        self.marks.set_all_arcs(self.ends.len());
        let mirrors = Repeated::among(&self.ends, |_| true).mirrors;
        if self.ends.iter().filter(|[u, v]| u != v).count() > 2 * mirrors.len() {
            self.note(DIRECTION_IGNORED);
        }
    }
}

/// The rows that join two vertices again.
#[derive(Debug, Default)]
struct Repeated {
    /// All but the first row between each two vertices.
    repeats: Vec<u32>,
    /// The later row of each mirrored pair.
    mirrors: Vec<u32>,
}

impl Repeated {
    fn among(ends: &[[u32; 2]], may_fold: impl Fn(usize) -> bool) -> Repeated {
        let mut suspects = suspects(ends);
        suspects.sort_unstable();
        let mut found = Repeated::default();
        for rows in suspects.chunk_by(|a, b| a.0 == b.0).filter(|rows| rows.len() > 1) {
            found.repeats.extend(rows[1..].iter().map(|&(_, row)| row));
            // Forward rows minus backward rows so far: those in excess wait for a mirror.
            let mut excess = 0i32;
            for &(_, row) in rows.iter().filter(|&&(_, row)| may_fold(row as usize)) {
                let [u, v] = ends[row as usize];
                let direction = v.cmp(&u) as i32;
                if direction * excess.signum() < 0 {
                    found.mirrors.push(row);
                }
                excess += direction;
            }
        }
        found
    }
}

/// Every row that shares its ends with another, and a few that do not, each with its ends in order.
/// A Bloom filter small enough for the cache spares ordinary lists a sort.
fn suspects(ends: &[[u32; 2]]) -> Vec<([u32; 2], u32)> {
    let words = ends.len() / 6 + 1;
    let ordered = |&[u, v]: &[u32; 2]| [u.min(v), u.max(v)];
    let mark = |[u, v]: [u32; 2]| {
        let product = u128::from(u64::from(u) << 32 | u64::from(v)) * 0x9E37_79B9_7F4A_7C15;
        let hash = (product as u64 ^ (product >> 64) as u64).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        let bits = 1u64 << (hash >> 14 & 63) | 1 << (hash >> 20 & 63) | 1 << (hash >> 26 & 63);
        ((((hash >> 32) * words as u64) >> 32) as usize, bits)
    };
    let (mut once, mut twice) = (vec![0u64; words], vec![0u64; words / 8 + 1]);
    for (word, bits) in ends.iter().map(ordered).map(mark) {
        if once[word] & bits == bits {
            twice[word / 8] |= bits;
        }
        once[word] |= bits;
    }
    let is_suspect = |&(pair, _): &([u32; 2], u32)| {
        let (word, bits) = mark(pair);
        twice[word / 8] & bits == bits
    };
    ends.iter().map(ordered).zip(0..).filter(is_suspect).collect()
}

fn drop_rows(parsed: &mut Parsed, rows: &[u32]) {
    if !rows.is_empty() {
        let mut is_kept = vec![true; parsed.ends.len()];
        rows.iter().for_each(|&row| is_kept[row as usize] = false);
        parsed.select(
            &(0..).zip(is_kept).filter_map(|(row, is_kept)| is_kept.then_some(row)).collect::<Vec<_>>(),
        );
    }
}
