//! Shows that Breaker has not yet separated the terminals: a path between them, mended whenever he cuts it.
//!
//! A search for a detour is linear at worst. Three things keep the sum of them small. It goes from both ends by turns,
//! an edge at a time, so it ends soon if either end has an easy way out. It takes a hub's edges in a random order,
//! so that of k equal ways Breaker cuts only about log k while they are in use. And once detours have cost as much as
//! two searches of the whole board, a shortest path takes their place.
//!
//! Between many sites no path is kept. Each edge that Breaker cuts needs a detour, or all the sites on one side.

use super::network::Network;
use crate::base::NONE;
use crate::model::board::{Claim, Item};
use crate::model::position::Position;
use crate::model::side::Side;

/// A list with room for most searches, which are so short that growing it would be much of their cost.
fn list_from(first: u32) -> Vec<u32> {
    let mut list = Vec::with_capacity(64);
    list.push(first);
    list
}

#[derive(Clone, Debug)]
pub struct Witness {
    /// Edges that Breaker has left, with odd degree at the poles alone: a path between them, plus cycles.
    /// The terminals cannot be cut apart without cutting one of these.
    holds: Vec<bool>,
    /// How a search came to each node: from which of its two starts, and along which edge.
    trail: Vec<Option<(u8, u32)>>,
    /// The steps of all searches since the witness was a shortest path.
    steps: usize,
}

impl Witness {
    pub fn new(network: &Network, position: &Position) -> Witness {
        let holds = vec![false; position.board().edge_count()];
        let mut witness = Witness { holds, trail: vec![None; position.board().vertex_count()], steps: 0 };
        if let [[source, ..], [target, ..]] = position.board().terminals().each_ref().map(Vec::as_slice) {
            witness.add_path(network, position, [*source, *target]);
        }
        Witness { steps: 0, ..witness }
    }

    /// Goes round an item that Breaker has just claimed, and says whether that is possible.
    /// If it is not, the witness stays valid for the position before.
    pub fn avoid(&mut self, network: &Network, position: &Position, item: Item) -> bool {
        if position.board().has_sites() {
            return !self.separates_sites(network, position, item);
        }
        for edge in network.edges_of(position.board(), item) {
            // An edge of the witness that lies on no cycle is on every path between the poles.
            if std::mem::take(&mut self.holds[edge as usize])
                && !self.add_path(network, position, network.ends(position.board(), edge))
            {
                self.holds[edge as usize] = true;
                return false;
            }
        }
        if self.steps > 4 * self.holds.len() + self.trail.len() {
            *self = Witness::new(network, position);
        }
        true
    }

    fn separates_sites(&mut self, network: &Network, position: &Position, edge: Item) -> bool {
        let board = position.board();
        let ends @ [u, v] = network.ends(board, edge.0);
        let has_some_sites = |side: Vec<u32>| {
            (1..board.sites().len()).contains(&side.iter().filter(|&&vertex| board.is_site(vertex)).count())
        };
        u != v && self.path(network, position, ends).is_err_and(has_some_sites)
    }

    /// Adds, modulo 2, a path between two nodes, and says whether there is one.
    fn add_path(&mut self, network: &Network, position: &Position, starts: [u32; 2]) -> bool {
        let Ok(path) = self.path(network, position, starts) else { return false };
        path.into_iter().for_each(|edge| self.holds[edge as usize] ^= true);
        true
    }

    /// Breadth-first search from both ends. The edges at a vertex of Breaker's serve while the witness holds them.
    /// If there is no path, it returns the nodes that one of the ends reaches.
    fn path(
        &mut self,
        network: &Network,
        position: &Position,
        starts: [u32; 2],
    ) -> Result<Vec<u32>, Vec<u32>> {
        let board = position.board();
        let is_left = |index: u32| position.owners()[index as usize] != Some(Side::Breaker);
        let (mut queues, mut places) = (starts.map(list_from), [0; 2]);
        let mut arcs = starts.map(|start| network.arcs(board, start));
        for (half, start) in (0..).zip(starts) {
            self.trail[start as usize] = Some((half, NONE));
        }
        let meeting = loop {
            self.steps += 1;
            let half = self.steps % 2;
            let Some(arc) = arcs[half].next() else {
                places[half] += 1;
                let Some(&node) = queues[half].get(places[half]) else { break Err(half) };
                arcs[half] = network.arcs(board, node);
                continue;
            };
            let is_open = match board.claim() {
                Claim::Edges => is_left(arc.edge),
                Claim::Vertices => {
                    is_left(queues[half][places[half]]) && is_left(arc.to) || self.holds[arc.edge as usize]
                }
            };
            match self.trail[arc.to as usize] {
                _ if !is_open => {}
                Some((other, _)) if usize::from(other) != half => break Ok(arc.edge),
                Some(_) => {}
                None => {
                    self.trail[arc.to as usize] = Some((half as u8, arc.edge));
                    queues[half].push(arc.to);
                }
            }
        };
        let path = meeting.map(|meeting| {
            let mut path = list_from(meeting);
            for mut node in network.ends(board, meeting) {
                while let Some((_, edge)) = self.trail[node as usize].filter(|&(_, edge)| edge != NONE) {
                    path.push(edge);
                    let [u, v] = network.ends(board, edge);
                    node ^= u ^ v;
                }
            }
            path
        });
        queues.iter().flatten().for_each(|&node| self.trail[node as usize] = None);
        path.map_err(|half| std::mem::take(&mut queues[half]))
    }
}
