//! Sets of small numbers, `W` words wide.

use std::array;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign};

/// A subset of `0..64 * W`. It iterates in rising order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Set<const W: usize>([u64; W]);

impl<const W: usize> Default for Set<W> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const W: usize> Set<W> {
    pub const EMPTY: Self = Set([0; W]);

    pub fn of(member: usize) -> Self {
        Self::of_if(member, true)
    }

    /// The set of one member or of none, without a branch.
    pub fn of_if(member: usize, is_in: bool) -> Self {
        let (mut set, word) = (Self::EMPTY, u64::from(is_in) << (member % 64));
        // A short set stays in registers unless it is indexed.
        if W == 2 {
            return Set(array::from_fn(|index| word & u64::from(member / 64 % W == index).wrapping_neg()));
        }
        set.0[member / 64 % W] = word;
        set
    }

    /// The numbers below `count`.
    pub fn below(count: usize) -> Self {
        let word = |index: usize| u64::MAX.checked_shl(count.saturating_sub(64 * index) as u32).unwrap_or(0);
        Set(array::from_fn(|index| !word(index)))
    }

    /// This set or the empty one, without a branch.
    pub fn only_if(self, is_kept: bool) -> Self {
        Set(self.0.map(|word| word & u64::from(is_kept).wrapping_neg()))
    }

    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    pub fn has(self, member: usize) -> bool {
        self.0[member / 64 % W] >> (member % 64) & 1 == 1
    }

    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn is_subset(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn has_at_most_one(self) -> bool {
        self.into_iter().nth(1).is_none()
    }

    pub fn list(self) -> Vec<u16> {
        self.into_iter().map(|member| member as u16).collect()
    }

    pub fn first(self) -> Option<usize> {
        let index = self.0.iter().position(|&word| word != 0)?;
        Some(64 * index + self.0[index].trailing_zeros() as usize)
    }

    pub fn from_words(words: [u64; W]) -> Self {
        Set(words)
    }

    pub fn words(self) -> [u64; W] {
        self.0
    }

    /// The set of the members' entries in `images`.
    pub fn mapped(self, images: &[u16]) -> Self {
        self.into_iter().map(|member| usize::from(images[member])).collect()
    }

    /// The numbers whose entries in `images` are members.
    pub fn preimage(self, images: &[u16]) -> Self {
        (0..)
            .zip(images)
            .fold(Self::EMPTY, |set, (number, &image)| set | Self::of_if(number, self.has(image.into())))
    }
}

pub struct Members<const W: usize>([u64; W]);

impl<const W: usize> Iterator for Members<W> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let (index, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let member = 64 * index + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(member)
    }
}

impl<const W: usize> IntoIterator for Set<W> {
    type Item = usize;
    type IntoIter = Members<W>;

    fn into_iter(self) -> Members<W> {
        Members(self.0)
    }
}

impl<const W: usize> FromIterator<usize> for Set<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        members.into_iter().fold(Self::EMPTY, |set, member| set | Self::of(member))
    }
}

macro_rules! word_by_word {
    ($Operator:ident $operate:ident, $Assign:ident $assign:ident, $combine:expr) => {
        impl<const W: usize> $Operator for Set<W> {
            type Output = Self;

            fn $operate(mut self, other: Self) -> Self {
                self.$assign(other);
                self
            }
        }

        impl<const W: usize> $Assign for Set<W> {
            fn $assign(&mut self, other: Self) {
                for index in 0..W {
                    self.0[index] = $combine(self.0[index], other.0[index]);
                }
            }
        }
    };
}

word_by_word!(BitAnd bitand, BitAndAssign bitand_assign, u64::bitand);
word_by_word!(BitOr bitor, BitOrAssign bitor_assign, u64::bitor);
word_by_word!(BitXor bitxor, BitXorAssign bitxor_assign, u64::bitxor);
word_by_word!(Sub sub, SubAssign sub_assign, |own: u64, other: u64| own & !other);
