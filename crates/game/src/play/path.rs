//! A move in a vertex game that is not searched, by 0-1 breadth-first search: a free vertex costs one move, and
//! one of Maker's none. It takes linear time.

use std::collections::VecDeque;

use crate::base::NONE;
use crate::model::{Item, Position, Side};

/// The middle one of the fewest free vertices that would join the terminals. It serves either side.
pub fn on_shortest_path(position: &Position) -> Option<Item> {
    let (board, owners) = (position.board(), position.owners());
    let [sources, targets] = board.terminals();
    let (mut came_from, mut is_target) = (vec![NONE; owners.len()], vec![false; owners.len()]);
    sources.iter().for_each(|&source| came_from[source as usize] = source);
    targets.iter().for_each(|&target| is_target[target as usize] = true);
    let mut queue = VecDeque::from(sources.clone());
    let mut vertex = queue.pop_front()?;
    while !is_target[vertex as usize] {
        for arc in board.adjacency().at(vertex) {
            let (next, owner) = (arc.to as usize, owners[arc.to as usize]);
            if came_from[next] == NONE && (is_target[next] || owner != Some(Side::Breaker)) {
                came_from[next] = vertex;
                let costs_a_move = !is_target[next] && owner.is_none();
                if costs_a_move { queue.push_back(arc.to) } else { queue.push_front(arc.to) }
            }
        }
        vertex = queue.pop_front()?;
    }
    let mut free = Vec::new();
    loop {
        vertex = came_from[vertex as usize];
        if came_from[vertex as usize] == vertex {
            return free.get(free.len() / 2).copied();
        }
        debug_assert_ne!(owners[vertex as usize], Some(Side::Breaker));
        free.extend(owners[vertex as usize].is_none().then_some(Item(vertex)));
    }
}
