//! Heuristics for the edge game, where theory allows several moves or none: shortest paths, minimum cuts and
//! Shannon's electric currents say which move finishes soonest, or resists longest. Each takes a few passes over a
//! large graph, and a cut one more for each candidate.

use crate::base::{Adjacency, NONE, distances};
use crate::methods::flow::Flow;
use crate::methods::resistors::conjugate_gradients;
use crate::model::{Item, Minor, Position, SOURCE, Side, TARGET};

/// Looks at what is left of an unfinished game.
pub struct Heuristics {
    minor: Minor,
    adjacency: Adjacency,
}

impl Heuristics {
    pub fn new(position: &Position) -> Heuristics {
        let minor = Minor::of(position);
        Heuristics { adjacency: Adjacency::new(&minor.graph), minor }
    }

    /// For a side that is losing: a win in one if there is one, else the edge that matters most to both.
    pub fn resist(&self, side: Side) -> Item {
        let edges = self.by_current(|_| true);
        // A bridge between the terminals, with which Breaker wins, carries all the current and is first anyway.
        let wins = |&edge: &u32| side == Side::Maker && self.ends(edge).iter().all(|&end| end <= TARGET);
        self.minor.items[edges.iter().copied().find(wins).unwrap_or(edges[0]) as usize]
    }

    /// Among the allowed items, one on a shortest path for Maker, or in a minimum cut for Breaker.
    pub fn finish(&self, side: Side, is_allowed: impl Fn(Item) -> bool) -> Option<Item> {
        let edges = self.by_current(is_allowed);
        let best = match side {
            Side::Maker => {
                let distances = self.distances();
                let via = |u: u32, v: u32| distances[0][u as usize].saturating_add(distances[1][v as usize]);
                edges.iter().copied().min_by_key(|&edge| {
                    let [u, v] = self.ends(edge);
                    via(u, v).min(via(v, u))
                })
            }
            Side::Breaker => self.first_in_minimum_cut(&edges).or(edges.first().copied()),
        };
        best.map(|edge| self.minor.items[edge as usize])
    }

    fn distances(&self) -> [Vec<u32>; 2] {
        let next = |from| self.adjacency.at(from).iter().map(|arc| arc.to);
        [SOURCE, TARGET].map(|terminal| distances(self.minor.graph.vertex_count, [terminal], next))
    }

    /// An edge is in some minimum cut if a maximum flow fills it and cannot be led around it.
    fn first_in_minimum_cut(&self, edges: &[u32]) -> Option<u32> {
        let mut flow = Flow::new(&self.minor.graph, &self.adjacency, vec![[1; 2]; self.minor.items.len()]);
        flow.saturate([&[SOURCE], &[TARGET]], u32::MAX);
        edges.iter().copied().find(|&edge| {
            let [u, v] = self.ends(edge);
            let is_cut =
                |from, to: u32| !flow.has_room(from, edge) && flow.levels(&[from])[to as usize] == NONE;
            is_cut(u, v) || is_cut(v, u)
        })
    }

    fn ends(&self, edge: u32) -> [u32; 2] {
        self.minor.graph.ends[edge as usize]
    }

    /// The allowed edges, those first that carry most current when each is a resistor of one ohm.
    fn by_current(&self, is_allowed: impl Fn(Item) -> bool) -> Vec<u32> {
        // Distances give a first guess that is already right on a path or an empty grid.
        let [near, far] = self.distances();
        let guess = |(near, far): (u32, u32)| f64::from(far) / (f64::from(near) + f64::from(far));
        let voltages = conjugate_gradients(&self.minor.graph, near.into_iter().zip(far).map(guess).collect());
        let current = |edge: u32| {
            let [u, v] = self.ends(edge).map(|end| voltages[end as usize]);
            (u - v).abs()
        };
        let allowed = (0..).zip(&self.minor.items).filter(|&(_, &item)| is_allowed(item));
        let mut edges: Vec<u32> = allowed.map(|(edge, _)| edge).collect();
        edges.sort_by(|&a, &b| current(b).total_cmp(&current(a)));
        edges
    }
}
