//! Carrier shrinking for one move a turn, a form of the deletion filter: it tries to do without each cell in turn.
//! Each try costs a pass over the threats.

use crate::base::Set;

/// Given that no cell is in all `threats`, returns a set such that the same goes for the threats within it.
pub fn narrowest<const W: usize>(threats: &[Set<W>]) -> Set<W> {
    let all = threats.iter().fold(Set::EMPTY, |union, &threat| union | threat);
    debug_assert!(threats.iter().fold(all, |common, &threat| common & threat).is_empty());
    let mut cells: Vec<usize> = all.into_iter().collect();
    // A cell that few threats use is the cheapest to do without.
    cells.sort_by_cached_key(|&cell| threats.iter().filter(|threat| threat.has(cell)).count());
    let mut carrier = all;
    for cell in cells {
        if carrier.has(cell) {
            let fewer = carrier - Set::of(cell);
            let within = threats.iter().filter(|&&threat| threat.is_subset(fewer));
            let (union, common) =
                within.fold((Set::EMPTY, all), |(union, common), &threat| (union | threat, common & threat));
            if common.is_empty() {
                carrier = union;
            }
        }
    }
    carrier
}
