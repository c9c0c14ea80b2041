//! Long games that nobody has won yet, written as records.

use std::fmt::Write;

use fastrand::Rng;
use serde_json::json;
use shannon_game::{Claim, Side};

use crate::shapes::{Edge, vertex_count};

pub struct LongGame {
    edges: Vec<Edge>,
    claim: Claim,
    /// Each with the index of its edge or vertex.
    moves: Vec<(Side, usize)>,
}

impl LongGame {
    /// The items are claimed in file order or at random, but for the path that would last longest. Breaker takes
    /// two in three of them, and all that are next to the source.
    pub fn new(edges: Vec<Edge>, claim: Claim, is_shuffled: bool, rng: &mut Rng) -> LongGame {
        let items_of = |edge: usize| if claim == Claim::Edges { [edge; 2] } else { edges[edge] };
        let count = if claim == Claim::Edges { edges.len() } else { vertex_count(&edges) };
        let mut times: Vec<usize> = (0..count).collect();
        if is_shuffled {
            rng.shuffle(&mut times);
        }
        let mut sides: Vec<_> =
            (0..count).map(|_| Some(if rng.u8(..3) == 0 { Side::Maker } else { Side::Breaker })).collect();
        for edge in (0..edges.len()).filter(|&edge| edges[edge].contains(&0)) {
            items_of(edge).into_iter().for_each(|item| sides[item] = Some(Side::Breaker));
        }
        let lifetime = |edge| {
            let items = items_of(edge).into_iter().filter(|&item| claim == Claim::Edges || item > 1);
            items.map(|item| times[item]).min().unwrap_or(count)
        };
        lasting_path(&edges, lifetime).into_iter().flat_map(items_of).for_each(|item| sides[item] = None);
        let mut moves: Vec<_> = (0..count).filter_map(|item| Some((sides[item]?, item))).collect();
        moves.sort_by_key(|&(_, item)| times[item]);
        LongGame { edges, claim, moves }
    }

    /// The moves, with each edge called by its name or by its ends.
    pub fn moves(&self, by_ends: bool) -> impl Iterator<Item = (&str, String)> {
        self.moves.iter().map(move |&(side, item)| {
            let name = match self.claim {
                Claim::Vertices => item.to_string(),
                Claim::Edges if by_ends => format!("{}--{}", self.edges[item][0], self.edges[item][1]),
                Claim::Edges => format!("e{}", item + 1),
            };
            (side.as_str(), name)
        })
    }

    /// A record of some of the moves.
    pub fn record<'a>(&self, moves: impl Iterator<Item = (&'a str, String)>) -> String {
        let mut record = format!("shannon-record 1\nclaim {}\nsource 0\ntarget 1\n", self.claim);
        moves.for_each(|(side, item)| _ = writeln!(record, "move {side} {item}"));
        let nodes: Vec<_> = (0..vertex_count(&self.edges)).map(|id| json!({ "id": id })).collect();
        let edges: Vec<_> = self.edges.iter().map(|[u, v]| json!({ "source": u, "target": v })).collect();
        format!("{record}graph\n{}\n", json!({ "multigraph": true, "nodes": nodes, "edges": edges }))
    }
}

/// A path between the terminals in a spanning tree of the longest lifetimes, by Prim's method.
fn lasting_path(edges: &[Edge], lifetime: impl Fn(usize) -> usize) -> Vec<usize> {
    let mut stars = vec![Vec::new(); vertex_count(edges)];
    for (edge, ends) in edges.iter().enumerate() {
        ends.iter().for_each(|&end| stars[end].push(edge));
    }
    let beyond = |edge: usize, vertex| edges[edge][0] ^ edges[edge][1] ^ vertex;
    let (mut ways_in, mut heap) = (vec![None; stars.len()], std::collections::BinaryHeap::from([(0, 0, 0)]));
    while let Some((_, way_in, vertex)) = heap.pop() {
        if ways_in[vertex].is_none() {
            ways_in[vertex] = Some(way_in);
            heap.extend(stars[vertex].iter().map(|&edge| (lifetime(edge), edge, beyond(edge, vertex))));
        }
    }
    let (mut path, mut vertex) = (Vec::new(), 1);
    while vertex != 0 {
        let edge = ways_in[vertex].expect("the terminals are connected");
        path.push(edge);
        vertex = beyond(edge, vertex);
    }
    path
}
