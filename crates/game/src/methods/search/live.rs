//! What can still matter in a position of any size, by Hopcroft and Tarjan's search for blocks. It takes
//! linear time and space.

use crate::base::{Adjacency, Graph, NONE};
use crate::model::{Minor, Position, SOURCE, TARGET};

/// The free edges that lie on some path between the terminals, for a game that is not over.
pub fn live_part(position: &Position) -> Minor {
    let Minor { graph, items, .. } = Minor::of(position);
    let numbers = number_live_vertices(&graph);
    let renumbered = graph.ends.iter().map(|ends| ends.map(|end| numbers[end as usize]));
    let (ends, items) = renumbered.zip(items).filter(|(ends, _)| !ends.contains(&NONE)).unzip();
    let vertex_count = numbers.iter().filter(|&&number| number != NONE).count();
    Minor { graph: Graph { vertex_count, ends }, items, sites: Vec::new() }
}

/// New numbers for the vertices that lie on some path between the terminals, and `NONE` for the others.
///
/// They are the block of an extra edge between the terminals, found by a depth-first search that starts along it.
pub fn number_live_vertices(graph: &Graph) -> Vec<u32> {
    let adjacency = Adjacency::new(graph);
    // Vertices are known by the time of their visit. `lowest` is the earliest that a subtree has an edge to.
    let mut times = vec![NONE; graph.vertex_count];
    (times[SOURCE as usize], times[TARGET as usize]) = (0, 1);
    let (mut parents, mut lowest) = (vec![0, 0], vec![0, 1]);
    let mut path = vec![(1, adjacency.at(TARGET).iter())];
    while let Some((time, arcs)) = path.last_mut() {
        let time = *time;
        let Some(arc) = arcs.next() else {
            lowest[parents[time]] = lowest[parents[time]].min(lowest[time]);
            path.pop();
            continue;
        };
        let seen = &mut times[arc.to as usize];
        if *seen == NONE {
            *seen = parents.len() as u32;
            path.push((parents.len(), adjacency.at(arc.to).iter()));
            parents.push(time);
            lowest.push(time);
        } else {
            lowest[time] = lowest[time].min(*seen as usize);
        }
    }
    let (mut numbers, mut count) = (vec![SOURCE, TARGET], 2);
    for (&parent, &lowest) in parents.iter().zip(&lowest).skip(2) {
        let is_live = numbers[parent] != NONE && lowest < parent;
        numbers.push(if is_live { count } else { NONE });
        count += u32::from(is_live);
    }
    times.into_iter().map(|time| numbers.get(time as usize).copied().unwrap_or(NONE)).collect()
}
