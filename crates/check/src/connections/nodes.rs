//! Sets of the nodes of a proof, as bits.

use std::array;
use std::ops::{BitAnd, BitOr, Sub};

/// The two terminals and 512 cells.
pub const MOST_NODES: usize = 514;
const WORDS: usize = MOST_NODES.div_ceil(64);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Nodes([u64; WORDS]);

impl Nodes {
    pub fn of(members: impl IntoIterator<Item = usize>) -> Nodes {
        let mut set = Nodes::default();
        members.into_iter().for_each(|node| set.0[node / 64] |= 1 << (node % 64));
        set
    }

    pub fn has(self, node: usize) -> bool {
        self.0[node / 64] >> (node % 64) & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self == Nodes::default()
    }

    /// The members, in rising order.
    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let (index, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
            let bit = word.trailing_zeros() as usize;
            *word &= *word - 1;
            Some(64 * index + bit)
        })
    }
}

impl BitOr for Nodes {
    type Output = Nodes;

    fn bitor(self, other: Nodes) -> Nodes {
        Nodes(array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

impl BitAnd for Nodes {
    type Output = Nodes;

    fn bitand(self, other: Nodes) -> Nodes {
        Nodes(array::from_fn(|index| self.0[index] & other.0[index]))
    }
}

impl Sub for Nodes {
    type Output = Nodes;

    fn sub(self, other: Nodes) -> Nodes {
        Nodes(array::from_fn(|index| self.0[index] & !other.0[index]))
    }
}
