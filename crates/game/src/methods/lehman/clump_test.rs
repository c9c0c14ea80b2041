//! Tells whether two vertices lie in a small clump, by the local search for cuts of Forster and Yang.
//!
//! The pebble game takes an edge if three pebbles can be gathered at its ends. Here a search that grows large
//! makes up a pebble where it stops. If that is outside the clump, the clump is still left with only two.

use super::orientation::Orientation;
use crate::base::NONE;

/// A search stops when it has seen so many vertices. The smallest clumps are the commonest, and are looked for first.
const REACHES: [usize; 2] = [24, 400];
/// All searches together see about so many vertices for each that the graph has.
const VISITS_A_VERTEX: usize = 40;

pub struct ClumpTest {
    is_seen: Vec<bool>,
    /// The vertices that a search has seen, each with the step that led there. Step 2i + j is along arc j of the i-th.
    seen: Vec<(u32, u32)>,
    /// The slots that were changed, and where their arcs led.
    changes: Vec<(usize, u32)>,
    visits_left: usize,
}

impl ClumpTest {
    pub fn new(vertex_count: usize) -> ClumpTest {
        let (is_seen, seen) = (vec![false; vertex_count], vec![(NONE, NONE); REACHES[1]]);
        ClumpTest {
            is_seen,
            seen,
            changes: Vec::new(),
            visits_left: vertex_count.saturating_mul(VISITS_A_VERTEX),
        }
    }

    /// If true, an edge between these ends cannot fit. A large clump is missed, and so is any once the visits are
    /// used up. The orientation is left as it was.
    pub fn is_within_clump(&mut self, orientation: &mut Orientation, ends: [u32; 2]) -> bool {
        self.visits_left > 0 && REACHES.into_iter().any(|reach| self.lacks_pebbles(orientation, ends, reach))
    }

    fn lacks_pebbles(&mut self, orientation: &mut Orientation, ends: [u32; 2], reach: usize) -> bool {
        let pebbles = ends.iter().flat_map(|&end| orientation.at(end)).filter(|arc| arc.to == NONE).count();
        let is_short = (pebbles..3).any(|_| !self.gather(orientation, ends, reach));
        self.changes.drain(..).rev().for_each(|(slot, to)| orientation.slots[slot].to = to);
        is_short
    }

    /// Brings one more pebble to the ends, if it can.
    fn gather(&mut self, orientation: &mut Orientation, ends: [u32; 2], reach: usize) -> bool {
        let Some(mut step) = self.search(orientation, ends, reach) else { return false };
        while let Some(&(vertex, from)) = self.seen.get(step as usize / 2) {
            let slot = (2 * vertex + step % 2) as usize;
            let back = self.seen.get(from as usize / 2).map_or(NONE, |&(before, _)| before);
            self.changes.push((slot, std::mem::replace(&mut orientation.slots[slot].to, back)));
            step = from;
        }
        true
    }

    /// The step at which a breadth-first search meets a pebble beyond the ends, or stops.
    fn search(&mut self, orientation: &Orientation, ends: [u32; 2], reach: usize) -> Option<u32> {
        let (is_seen, seen) = (&mut self.is_seen[..], &mut self.seen[..]);
        for (place, end) in ends.into_iter().enumerate() {
            (seen[place], is_seen[end as usize]) = ((end, NONE), true);
        }
        let (mut step, mut count) = (0, 2);
        while step < 2 * count && count < reach {
            let to = orientation.slots[2 * seen[step / 2].0 as usize + step % 2].to;
            if to != NONE {
                seen[count] = (to, step as u32);
                count += usize::from(!std::mem::replace(&mut is_seen[to as usize], true));
            } else if step / 2 >= ends.len() {
                break;
            }
            step += 1;
        }
        seen[..count].iter().for_each(|&(vertex, _)| is_seen[vertex as usize] = false);
        self.visits_left = self.visits_left.saturating_sub(count);
        (step < 2 * count).then_some(step as u32)
    }
}
