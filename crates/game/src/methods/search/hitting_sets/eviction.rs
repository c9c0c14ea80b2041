//! Keeps a thread's plies within their room, by forgetting what the search can do without.

use super::memory::heap_bytes;
use super::ply::Ply;
use super::subgame::Subgame;

pub fn bytes<F: Subgame<W>, const W: usize>(plies: &Vec<Ply<F, W>>) -> usize {
    heap_bytes(plies) + plies.iter().map(Ply::bytes).sum::<usize>()
}

/// Frees what is least missed first, and leaves some of the `room` to grow into. The ply at `depth` must be
/// between two turns.
pub fn make_room<F: Subgame<W>, const W: usize>(plies: &mut Vec<Ply<F, W>>, depth: usize, room: usize) {
    plies.truncate(depth + 1);
    plies[..depth].iter_mut().for_each(|ply| ply.game.free_buffers());
    halve_until(plies, room / 2, Ply::halve_patterns);
    halve_until(plies, room / 8 * 7, Ply::halve_threats);
}

/// Halves a list in all plies alike, until they hold no more than `goal` or that frees nothing.
fn halve_until<F: Subgame<W>, const W: usize>(
    plies: &mut Vec<Ply<F, W>>,
    goal: usize,
    halve: fn(&mut Ply<F, W>),
) {
    let mut before = usize::MAX;
    while (goal + 1..before).contains(&bytes(plies)) {
        before = bytes(plies);
        plies.iter_mut().for_each(halve);
    }
}
