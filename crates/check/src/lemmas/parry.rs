//! Whether one turn can take an item from every carrier: a hitting set, by a bounded search tree. The time is
//! exponential in the moves.

use super::MOST;

/// The `carriers` are bit sets of `width` words each.
pub fn exists<'a>(carriers: impl Iterator<Item = &'a [u64]>, width: usize, moves: u32) -> bool {
    match width {
        1 => exists_within::<1>(carriers, moves),
        2 => exists_within::<2>(carriers, moves),
        _ => exists_within::<{ MOST / 64 + 1 }>(carriers, moves),
    }
}

fn exists_within<'a, const W: usize>(carriers: impl Iterator<Item = &'a [u64]>, moves: u32) -> bool {
    let widen = |set: &[u64]| std::array::from_fn(|word| set.get(word).copied().unwrap_or(0));
    meets_all::<W>(&mut carriers.map(widen).collect(), 0, moves)
}

/// Whether `moves` items can meet all sets from `start` on. The smallest set needs one of them: try each.
/// Every call takes another item, so they nest no deeper than there are items.
fn meets_all<const W: usize>(sets: &mut Vec<[u64; W]>, start: usize, moves: u32) -> bool {
    let end = sets.len();
    if moves == 1 {
        return (0..W).any(|word| sets[start..].iter().fold(u64::MAX, |common, set| common & set[word]) != 0);
    }
    let size = |set: &&[u64; W]| set.iter().map(|word| word.count_ones()).sum::<u32>();
    let Some(&smallest) = sets[start..].iter().min_by_key(size) else { return true };
    for (word, mut untried) in smallest.into_iter().enumerate().filter(|_| moves > 0) {
        while untried != 0 {
            let bit = 1 << untried.trailing_zeros();
            untried ^= bit;
            for index in start..end {
                if sets[index][word] & bit == 0 {
                    sets.push(sets[index]);
                }
                // Once the turns with this item are tried, the later ones may leave it out.
                sets[index][word] &= !bit;
            }
            if meets_all(sets, end, moves - 1) {
                return true;
            }
            sets.truncate(end);
        }
    }
    false
}
