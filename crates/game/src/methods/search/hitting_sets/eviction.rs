//! Keeps a thread's frames within their room, by forgetting what the search can do without.

use super::memory::held;
use super::ply::Frame;
use super::subgame::Field;

pub fn bytes<F: Field<W>, const W: usize>(frames: &Vec<Frame<F, W>>) -> usize {
    held(frames) + frames.iter().map(Frame::bytes).sum::<usize>()
}

/// Frees what is least missed first, and leaves some of the `room` to grow into. The frame at `depth` must be
/// between two turns.
pub fn make_room<F: Field<W>, const W: usize>(frames: &mut Vec<Frame<F, W>>, depth: usize, room: usize) {
    frames.truncate(depth + 1);
    frames[..depth].iter_mut().for_each(|frame| frame.field.free_buffers());
    halve_until(frames, room / 2, Frame::halve_patterns);
    halve_until(frames, room / 8 * 7, Frame::halve_threats);
}

/// Halves a list in all frames alike, until they hold no more than `goal` or that frees nothing.
fn halve_until<F: Field<W>, const W: usize>(
    frames: &mut Vec<Frame<F, W>>,
    goal: usize,
    halve: fn(&mut Frame<F, W>),
) {
    let mut before = usize::MAX;
    while (goal + 1..before).contains(&bytes(frames)) {
        before = bytes(frames);
        frames.iter_mut().for_each(halve);
    }
}
