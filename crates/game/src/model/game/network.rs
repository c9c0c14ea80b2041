//! The graph on which the referee follows a game.

use fastrand::Rng;
use hashbrown::HashMap;

use crate::base::Arc;
use crate::model::board::{Board, Claim, Item};

/// A vertex with more edges than this is a hub.
const FEW_EDGES: usize = 8;

/// A finite board's graph, in which one source and one target stand for their sets.
#[derive(Clone, Debug)]
pub struct Network {
    /// The vertex that stands for each.
    nodes: Vec<u32>,
    /// The edges at each set of terminals and each hub, in a random order.
    shuffled: HashMap<u32, Vec<Arc>>,
}

impl Network {
    pub fn new(board: &Board) -> Network {
        let (adjacency, mut rng) = (board.adjacency(), Rng::with_seed(1));
        let mut nodes: Vec<u32> = (0..board.vertex_count() as u32).collect();
        let hubs = nodes.iter().filter(|&&vertex| adjacency.at(vertex).len() > FEW_EDGES);
        let mut shuffled = HashMap::new();
        let sides = board.terminals().iter().map(Vec::as_slice).filter(|side| !side.is_empty());
        for set in hubs.map(std::slice::from_ref).chain(sides) {
            let mut arcs: Vec<Arc> = set.iter().flat_map(|&vertex| adjacency.at(vertex)).copied().collect();
            rng.shuffle(&mut arcs);
            shuffled.insert(set[0], arcs);
        }
        for side in board.terminals() {
            side.iter().for_each(|&terminal| nodes[terminal as usize] = side[0]);
        }
        Network { nodes, shuffled }
    }

    pub fn ends(&self, board: &Board, edge: u32) -> [u32; 2] {
        board.graph().ends[edge as usize].map(|end| self.nodes[end as usize])
    }

    /// The edges at a node, each with the node that it leads to.
    pub fn arcs<'a>(&'a self, board: &'a Board, node: u32) -> impl Iterator<Item = Arc> {
        let own = board.adjacency().at(node);
        let is_shuffled =
            own.len() > FEW_EDGES || board.terminals().iter().any(|side| side.first() == Some(&node));
        let arcs = if is_shuffled { &self.shuffled[&node] } else { own };
        arcs.iter().map(|&arc| Arc { to: self.nodes[arc.to as usize], ..arc })
    }

    /// The edge that an item is, or in the vertex game the edges at it.
    pub fn edges_of<'a>(&'a self, board: &'a Board, item: Item) -> impl Iterator<Item = u32> {
        let is_edge = board.claim() == Claim::Edges;
        let arcs = (!is_edge).then(|| self.arcs(board, item.0)).into_iter().flatten();
        is_edge.then_some(item.0).into_iter().chain(arcs.map(|arc| arc.edge))
    }
}
