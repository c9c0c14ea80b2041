//! Maximum flows and minimum cuts, by Dinic's blocking flows. With unit capacities that takes O(m √m) time, and no
//! more than linear time for each unit of flow.

use crate::base::{Adjacency, Arc, Graph, NONE, distances};

/// A capacity that no cut pays for.
pub const UNLIMITED: u32 = u32::MAX / 2;

/// A flow in a network in which every path between the terminals has an edge of limited capacity.
pub struct Flow<'a> {
    graph: &'a Graph,
    adjacency: &'a Adjacency,
    /// How much more each edge can carry away from each of its ends.
    room: Vec<[u32; 2]>,
}

impl<'a> Flow<'a> {
    pub fn new(graph: &'a Graph, adjacency: &'a Adjacency, capacities: Vec<[u32; 2]>) -> Flow<'a> {
        Flow { graph, adjacency, room: capacities }
    }

    /// Makes the flow largest, unless that is more than `most`. Returns which vertices the sources still reach.
    pub fn saturate(&mut self, [sources, targets]: [&[u32]; 2], mut most: u32) -> Option<Vec<bool>> {
        let mut is_target = vec![false; self.graph.vertex_count];
        targets.iter().for_each(|&target| is_target[target as usize] = true);
        loop {
            let levels = self.levels(sources);
            if targets.iter().all(|&target| levels[target as usize] == NONE) {
                return Some(levels.into_iter().map(|level| level != NONE).collect());
            }
            // How many of each vertex's arcs lead nowhere.
            let mut used = vec![0; levels.len()];
            for &source in sources {
                while self.augment(source, &levels, &mut used, &is_target) {
                    most = most.checked_sub(1)?;
                }
            }
        }
    }

    /// How far each vertex is from the `starts`, along edges that have room.
    pub fn levels(&self, starts: &[u32]) -> Vec<u32> {
        distances(self.graph.vertex_count, starts.iter().copied(), |from| {
            self.adjacency.at(from).iter().filter(move |arc| self.has_room(from, arc.edge)).map(|arc| arc.to)
        })
    }

    pub fn has_room(&self, from: u32, edge: u32) -> bool {
        self.room[edge as usize][self.end(from, edge)] > 0
    }

    fn end(&self, vertex: u32, edge: u32) -> usize {
        usize::from(self.graph.ends[edge as usize][0] != vertex)
    }

    /// Sends one unit along a path that goes up a level at each step, if there is one.
    fn augment(&mut self, source: u32, levels: &[u32], used: &mut [u32], is_target: &[bool]) -> bool {
        let (mut at, mut path) = (source, Vec::<(u32, Arc)>::new());
        while !is_target[at as usize] {
            match self.adjacency.at(at).get(used[at as usize] as usize) {
                Some(&arc)
                    if levels[arc.to as usize] == levels[at as usize] + 1 && self.has_room(at, arc.edge) =>
                {
                    path.push((std::mem::replace(&mut at, arc.to), arc));
                    continue;
                }
                Some(_) => {}
                None => match path.pop() {
                    Some((from, _)) => at = from,
                    None => return false,
                },
            }
            used[at as usize] += 1;
        }
        for (from, Arc { edge, .. }) in path {
            let end = self.end(from, edge);
            self.room[edge as usize][end] -= 1;
            self.room[edge as usize][1 - end] += 1;
        }
        true
    }
}
