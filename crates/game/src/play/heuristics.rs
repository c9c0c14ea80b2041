//! Heuristics for the edge game, where theory allows several moves or none: which move finishes soonest, or resists longest.

use crate::methods::paths::Paths;
use crate::model::{Item, Position, SOURCE, Side, TARGET};

/// Looks at what is left of an unfinished game.
pub struct Heuristics {
    paths: Paths,
}

impl Heuristics {
    pub fn new(position: &Position) -> Heuristics {
        Heuristics { paths: Paths::new(position) }
    }

    /// For a side that is losing: a win in one if there is one, else the edge that matters most to both.
    pub fn resist(&self, side: Side) -> Item {
        let edges = self.by_current(|_| true);
        let wins_at_once = match side {
            Side::Maker => {
                edges.iter().copied().find(|&edge| self.ends(edge).iter().all(|&end| end <= TARGET))
            }
            // A bridge between the terminals carries all the current, so it is first anyway.
            Side::Breaker => None,
        };
        self.paths.minor.items[wins_at_once.unwrap_or(edges[0]) as usize]
    }

    /// Among the allowed items, one on a shortest path for Maker, or in a minimum cut for Breaker.
    pub fn finish(&self, side: Side, is_allowed: impl Fn(Item) -> bool) -> Option<Item> {
        let edges = self.by_current(is_allowed);
        let best = match side {
            Side::Maker => {
                let distances = [SOURCE, TARGET].map(|pole| self.paths.distances(pole));
                let via = |u: u32, v: u32| distances[0][u as usize].saturating_add(distances[1][v as usize]);
                edges.iter().copied().min_by_key(|&edge| {
                    let [u, v] = self.ends(edge);
                    via(u, v).min(via(v, u))
                })
            }
            Side::Breaker => self.paths.first_in_minimum_cut(&edges).or(edges.first().copied()),
        };
        best.map(|edge| self.paths.minor.items[edge as usize])
    }

    fn ends(&self, edge: u32) -> [u32; 2] {
        self.paths.minor.graph.ends[edge as usize]
    }

    /// The allowed edges, those first that carry most current when each is a resistor of one ohm.
    fn by_current(&self, is_allowed: impl Fn(Item) -> bool) -> Vec<u32> {
        let voltages = self.voltages();
        let current = |edge: u32| {
            let [u, v] = self.ends(edge).map(|end| voltages[end as usize]);
            (u - v).abs()
        };
        let allowed = (0..).zip(&self.paths.minor.items).filter(|&(_, &item)| is_allowed(item));
        let mut edges: Vec<u32> = allowed.map(|(edge, _)| edge).collect();
        edges.sort_by(|&a, &b| current(b).total_cmp(&current(a)));
        edges
    }

    /// Voltages with the source at 1 and the target at 0, by conjugate gradients.
    /// Large graphs get a rough answer, so that a move stays quick.
    fn voltages(&self) -> Vec<f64> {
        const MOST_WORK: usize = 4_000_000;
        let graph = &self.paths.minor.graph;
        // The current that the given voltages would draw out of each inner vertex.
        let outflow = |voltages: &[f64]| {
            let mut outflow = vec![0.0; voltages.len()];
            for [u, v] in graph.ends.iter().map(|ends| ends.map(|end| end as usize)) {
                outflow[u] += voltages[u] - voltages[v];
                outflow[v] -= voltages[u] - voltages[v];
            }
            outflow[..=TARGET as usize].fill(0.0);
            outflow
        };
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        // Distances give a first guess that is already right on a path or an empty grid.
        let [near, far] = [SOURCE, TARGET].map(|pole| self.paths.distances(pole));
        let guess = |(&near, &far): (&u32, &u32)| f64::from(far) / (f64::from(near) + f64::from(far));
        let mut voltages: Vec<f64> = near.iter().zip(&far).map(guess).collect();
        let mut residual: Vec<f64> = outflow(&voltages).into_iter().map(|current| -current).collect();
        let (mut direction, mut error) = (residual.clone(), dot(&residual, &residual));
        for _ in 0..(MOST_WORK / graph.ends.len()).max(4) {
            if error < 1e-14 {
                break;
            }
            let change = outflow(&direction);
            let step = error / dot(&direction, &change);
            for vertex in 0..voltages.len() {
                voltages[vertex] += step * direction[vertex];
                residual[vertex] -= step * change[vertex];
            }
            let before = std::mem::replace(&mut error, dot(&residual, &residual));
            direction
                .iter_mut()
                .zip(&residual)
                .for_each(|(direction, residual)| *direction = residual + *direction * error / before);
        }
        voltages
    }
}
