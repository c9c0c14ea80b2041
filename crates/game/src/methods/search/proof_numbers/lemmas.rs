//! Lemmas, a form of nogood learning: each win is kept as the stones and the carrier that it needs, and so fits
//! many other positions. A bit-sliced index tests 64 lemmas with a few operations for each cell.

use std::array;

use super::hsearch::Threat;
use crate::base::Set;

/// Words in a column of the index.
const LANES: usize = 8;
const BLOCK: usize = 64 * LANES;

/// A side that has `stones` wins, even with the opponent to move, if the opponent has nothing in `carrier`.
#[derive(Clone, Copy, Debug)]
pub struct Lemma<const W: usize> {
    pub stones: Set<W>,
    pub carrier: Set<W>,
}

impl<const W: usize> Lemma<W> {
    /// Whether it avoids the `lost` cells and has at most one stone on a `free` cell.
    pub fn fits(&self, lost: Set<W>, free: Set<W>) -> bool {
        !(self.stones | self.carrier).meets(lost) && (self.stones & free).has_at_most_one()
    }

    /// What it offers on a board where it lacks at most one stone.
    pub fn threat(&self, free: Set<W>) -> Threat<W> {
        debug_assert!((self.stones & free).has_at_most_one());
        Threat { key: (self.stones & free).first(), carrier: (self.stones | self.carrier) & free }
    }
}

/// For one cell, a bit for each lemma of a block that has it as a stone, and for each that has it at all.
#[derive(Clone, Copy, Debug, Default)]
struct IndexColumn {
    needed: [u64; LANES],
    used: [u64; LANES],
}

/// One side's lemmas, oldest first, with an index that tests a word of them at a time.
pub struct Lemmas<const W: usize, Label = ()> {
    lemmas: Vec<Lemma<W>>,
    labels: Vec<Label>,
    /// The work that each took to prove.
    works: Vec<u64>,
    columns: Vec<IndexColumn>,
    cell_count: usize,
}

impl<const W: usize, Label: Copy> Lemmas<W, Label> {
    pub fn new(cell_count: usize) -> Self {
        Lemmas { lemmas: Vec::new(), labels: Vec::new(), works: Vec::new(), columns: Vec::new(), cell_count }
    }

    pub fn len(&self) -> usize {
        self.lemmas.len()
    }

    pub fn add(&mut self, lemma: Lemma<W>, label: Label, work: u64) {
        let (block, place) = (self.len() / BLOCK, self.len() % BLOCK);
        self.columns.resize((block + 1) * self.cell_count, IndexColumn::default());
        for cell in lemma.stones | lemma.carrier {
            let column = &mut self.columns[block * self.cell_count + cell];
            column.used[place / 64] |= 1 << (place % 64);
            column.needed[place / 64] |= u64::from(lemma.stones.has(cell)) << (place % 64);
        }
        self.lemmas.push(lemma);
        self.labels.push(label);
        self.works.push(work);
    }

    pub fn label(&self, number: usize) -> Label {
        self.labels[number]
    }

    pub fn bytes(&self) -> usize {
        self.len() * self.bytes_each()
    }

    /// The memory that a lemma may take, when the lists have just grown.
    pub fn bytes_each(&self) -> usize {
        2 * (size_of::<Lemma<W>>() + size_of::<Label>() + size_of::<u64>() + self.cell_count.div_ceil(4))
    }

    /// Keeps the half that took most work, and of equals the newest.
    pub fn halve(&mut self) {
        let Lemmas { lemmas, labels, works, .. } = std::mem::replace(self, Lemmas::new(self.cell_count));
        let mut all: Vec<_> = works.into_iter().zip(lemmas.into_iter().zip(labels)).collect();
        all.sort_by_key(|&(work, _)| work);
        all[all.len().div_ceil(2)..].iter().for_each(|&(work, (lemma, label))| self.add(lemma, label, work));
    }

    /// Reports the lemmas from number `first` on that [fit](Lemma::fits).
    pub fn find(&self, first: usize, lost: Set<W>, free: Set<W>, mut found: impl FnMut(usize, &Lemma<W>)) {
        if self.len() - first <= 32 {
            let new = self.lemmas.iter().enumerate().skip(first);
            return new
                .filter(|(_, lemma)| lemma.fits(lost, free))
                .for_each(|(number, lemma)| found(number, lemma));
        }
        for (block, columns) in self.columns.chunks(self.cell_count).enumerate().skip(first / BLOCK) {
            let (mut unfit, mut lacking) = ([0; LANES], [0; LANES]);
            for cell in lost {
                unfit = array::from_fn(|lane| unfit[lane] | columns[cell].used[lane]);
            }
            if unfit == [u64::MAX; LANES] {
                continue;
            }
            for cell in free {
                let needed = &columns[cell].needed;
                unfit = array::from_fn(|lane| unfit[lane] | lacking[lane] & needed[lane]);
                lacking = array::from_fn(|lane| lacking[lane] | needed[lane]);
            }
            for (lane, unfit) in unfit.into_iter().enumerate() {
                let mut fit = !unfit;
                while fit != 0 {
                    let number = block * BLOCK + 64 * lane + fit.trailing_zeros() as usize;
                    fit &= fit - 1;
                    if (first..self.len()).contains(&number) {
                        found(number, &self.lemmas[number]);
                    }
                }
            }
        }
    }
}
