//! A hash of the graphic matroid, so that most 2-isomorphic graphs share a key, in O(m²) steps for m edges. The
//! game depends only on which sets of edges are cycles, once an edge joins the terminals. So parts in series may
//! change places, and a part that hangs on two vertices may be turned round.

use super::currents::EdgeCurrents;
use super::multigraph::{Multigraph, SOURCE};
use crate::base::Set;
use crate::methods::resistors::LANE;
use crate::methods::search::hitting_sets::memory::heap_bytes;
use crate::methods::search::hitting_sets::subgame::{HashKey, hash_into};

#[derive(Clone, Debug, Default)]
pub struct CanonicalOrder<const W: usize> {
    pub ranked: Vec<u16>,
    sort_keys: Vec<[i32; LANE]>,
    /// For each vertex, its tree in the growing forest and the ranks on its path to that tree's root.
    places: Vec<(u16, Set<W>)>,
    members: Vec<Set<W>>,
}

impl<const W: usize> CanonicalOrder<W> {
    pub fn bytes(&self) -> usize {
        heap_bytes(&self.ranked)
            + heap_bytes(&self.sort_keys)
            + heap_bytes(&self.places)
            + heap_bytes(&self.members)
    }

    /// Keeps only the ranks.
    pub fn free_buffers(&mut self) {
        (self.sort_keys, self.places, self.members) = Default::default();
    }

    /// Sorts the edges by their signatures. A tie that falls the wrong way only costs a miss in the table.
    #[inline(always)]
    pub fn sort(&mut self, count: usize, currents: &EdgeCurrents<W>) {
        self.sort_keys.clear();
        self.sort_keys.extend(currents.signatures().zip((0..).step_by(LANE)).map(|(lane, start)| {
            // Adding 512 rounds to a multiple of 2^-14, which lands in the low bits.
            std::array::from_fn(|i| {
                ((lane[i] + 512.0).to_bits() << 16 >> 1 & !0x3ff | (start + i as u32)) as i32
            })
        }));
        self.sort_keys.as_flattened_mut()[count..].fill(i32::MAX);
        self.ranked.resize(count, 0);
        let sort_keys = &self.sort_keys.as_flattened()[..count];
        for (start, lane) in (0..).step_by(LANE).zip(&self.sort_keys) {
            let mut ranks = [0; LANE];
            for &sort_key in sort_keys {
                ranks = std::array::from_fn(|i| ranks[i] + i32::from(sort_key < lane[i]));
            }
            for (edge, rank) in (start..count).zip(ranks) {
                self.ranked[rank as usize] = edge as u16;
            }
        }
    }

    /// Takes the edges in order, and hashes the cycle that each closes in the forest of those before it.
    #[inline(always)]
    pub fn key(&mut self, graph: &Multigraph<W>) -> HashKey {
        let count = graph.stars.len();
        self.places.clear();
        self.places.extend((0..count).map(|vertex| (vertex as u16, Set::EMPTY)));
        self.members.clear();
        self.members.extend((0..count).map(Set::of));
        let mut key = [0x243f_6a88_85a3_08d3, 0x1319_8a2e_0370_7344];
        for (rank, &edge) in self.ranked.iter().enumerate() {
            let [(tree, path), (other, other_path)] = graph.ends(edge.into()).map(|end| self.places[end]);
            let cycle = path ^ other_path | Set::of(rank);
            if tree == other {
                hash_into(&mut key, cycle);
                continue;
            }
            let (kept, moved) = (tree.min(other), self.members[usize::from(tree.max(other))]);
            self.members[usize::from(kept)] |= moved;
            for vertex in moved {
                self.places[vertex] = (kept, self.places[vertex].1 ^ cycle);
            }
        }
        debug_assert_eq!(self.places[SOURCE].0, self.places[graph.target].0, "a path joins the terminals");
        hash_into(&mut key, self.places[SOURCE].1 ^ self.places[graph.target].1);
        key
    }
}
