//! A largest packing of two forests in a graph that has no terminals.

use super::forest::RootedForest;
use super::{Forest, Packing};
use crate::base::{Graph, NONE};
use crate::model::Minor;

/// The edges of both forests, each from child to parent. The graph has two vertices or more, and no loops.
pub fn two_rooted_forests(graph: Graph) -> Graph {
    let Packing { minor, forests, .. } = Packing::by_passes(Minor::of_graph(graph), 2);
    // The extra edges come last, and take no other edge's room.
    let forests = &forests[..minor.items.len()];
    let edges = Forest::all(2).flat_map(|forest| {
        let nodes = (0..).zip(RootedForest::new(&minor.graph, forests, forest).nodes);
        nodes.filter(|(_, node)| node.edge != NONE).map(|(child, node)| [child, node.parent])
    });
    Graph { ends: edges.collect(), ..minor.graph }
}
