//! Thin cuts between many sites, and the pairs of sites that are likeliest to be cut apart.
//!
//! As in Hao and Orlin's algorithm, each site in turn draws flow from all earlier ones, and then becomes one of them.
//! The flow is kept, so that most searches end nearby. Each is linear at worst. Hubs go first, as a search that
//! passes through one has to scan all its edges.

use std::cmp::Reverse;

use hashbrown::HashSet;

use crate::base::{Adjacency, Arc, NONE, distances};
use crate::model::{Item, Minor, SOURCE, Site, TARGET};

pub struct Cut {
    /// In file order.
    pub items: Vec<Item>,
    /// A pole that it separates from the source.
    pub pole: u32,
}

/// A smallest cut that separates some two poles, unless it has more edges than `most`.
pub fn thin_cut(minor: &Minor, most: u32) -> Option<Cut> {
    let (adjacency, count) = (Adjacency::new(&minor.graph), minor.graph.vertex_count);
    let (flow, trail) = (vec![0; minor.items.len()], vec![None; count]);
    let mut network =
        Network { minor, adjacency, flow, trail, is_source: vec![false; count], reached: Vec::new() };
    network.is_source[SOURCE as usize] = true;
    // The edges at the target are a cut, so no larger one need be looked for.
    let (mut best, mut bound) = (None, most.min(network.adjacency.at(TARGET).len() as u32) + 1);
    let degree = |&vertex: &u32| network.adjacency.at(vertex).len();
    let mut poles: Vec<u32> = minor.poles().skip(1).collect();
    poles.sort_by_key(|pole| Reverse(degree(pole)));
    let is_hub = |vertex: &u32| poles.len() > 1 && degree(vertex).pow(2) > 4 * minor.items.len();
    for hub in Vec::from_iter((1..count as u32).filter(is_hub)) {
        network.add_if_inseparable(hub, bound);
    }
    for pole in poles {
        if network.is_source[pole as usize] {
            continue;
        }
        if let Some(size) = (0..bound).find(|_| !network.augment(pole)) {
            (best, bound) = (Some(Cut { items: network.boundary(), pole }), size);
        }
        network.is_source[pole as usize] = true;
    }
    best
}

struct Network<'a> {
    minor: &'a Minor,
    adjacency: Adjacency,
    /// What each edge carries from its first end to its second.
    flow: Vec<i8>,
    is_source: Vec<bool>,
    /// The vertices that the last search reached, and for each the arc back to its start.
    reached: Vec<u32>,
    trail: Vec<Option<Arc>>,
}

impl Network<'_> {
    /// Makes any vertex a source, unless a cut of fewer edges than `bound` separates it from them.
    fn add_if_inseparable(&mut self, vertex: u32, bound: u32) {
        let before = self.flow.clone();
        self.is_source[vertex as usize] = (0..bound).all(|_| self.augment(vertex));
        if !self.is_source[vertex as usize] {
            self.flow = before;
        }
    }

    /// Sends one more unit from a pole to the nearest source, if there is a way.
    fn augment(&mut self, pole: u32) -> bool {
        self.reached.drain(..).for_each(|vertex| self.trail[vertex as usize] = None);
        self.reached.push(pole);
        self.trail[pole as usize] = Some(Arc { to: pole, edge: NONE });
        let direction =
            |from: u32, edge: u32| if self.minor.graph.ends[edge as usize][0] == from { 1 } else { -1 };
        let mut next = 0;
        while let Some(&from) = self.reached.get(next) {
            next += 1;
            for &Arc { to, edge } in self.adjacency.at(from) {
                if self.trail[to as usize].is_some() || self.flow[edge as usize] == direction(from, edge) {
                    continue;
                }
                self.trail[to as usize] = Some(Arc { to: from, edge });
                self.reached.push(to);
                if self.is_source[to as usize] {
                    let back = |arc: &Arc| self.trail[arc.to as usize];
                    let path = std::iter::successors(self.trail[to as usize], back)
                        .take_while(|arc| arc.edge != NONE);
                    path.for_each(|arc| self.flow[arc.edge as usize] += direction(arc.to, arc.edge));
                    return true;
                }
            }
        }
        false
    }

    /// The items that leave what the last search reached.
    fn boundary(&self) -> Vec<Item> {
        let arcs = self.reached.iter().flat_map(|&vertex| self.adjacency.at(vertex));
        let leaving = arcs.filter(|arc| self.trail[arc.to as usize].is_none());
        let mut items: Vec<Item> = leaving.map(|arc| self.minor.items[arc.edge as usize]).collect();
        items.sort_unstable();
        items
    }
}

/// Up to so many pairs of sites. First come the target with the site furthest from it, and a pair across a thinnest
/// cut. Then come those with the fewest edges.
pub fn weak_pairs(minor: &Minor, most: usize) -> Vec<[Site; 2]> {
    let (adjacency, mut sites) = (Adjacency::new(&minor.graph), minor.sites.clone());
    sites.sort_by_key(|site| adjacency.at(site.vertex).len());
    let steps =
        distances(minor.graph.vertex_count, [TARGET], |from| adjacency.at(from).iter().map(|arc| arc.to));
    let furthest = minor.poles().max_by_key(|&pole| steps[pole as usize]).unwrap_or(SOURCE);
    let across = thin_cut(minor, u32::MAX).map_or(TARGET, |cut| cut.pole);
    let place = |vertex| sites.iter().position(|site| site.vertex == vertex).expect("a pole is a site");
    let first = [[TARGET, furthest], [SOURCE, across]].map(|pair| pair.map(place));
    let others = (1..sites.len()).flat_map(|high| (0..high).map(move |low| [low, high]));
    let mut seen = HashSet::new();
    let pairs = first.into_iter().chain(others).filter(|&[a, b]| seen.insert([a.min(b), a.max(b)]));
    pairs.take(most).map(|pair| pair.map(|at| sites[at])).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Graph;

    #[test]
    fn no_cut_is_thinner_with_or_without_hubs() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let (count, hub) = (rng.u32(3..9), rng.u32(..9));
            let edge =
                |_| [if hub < count && rng.u8(..3) > 0 { hub } else { rng.u32(..count) }, rng.u32(..count)];
            let ends: Vec<_> = (0..4 * count).map(edge).filter(|[u, v]| u != v).collect();
            let sites =
                (0..count).filter(|&it| it <= TARGET || rng.bool()).map(|it| Site { vertex: it, origin: it });
            let minor = Minor {
                sites: sites.collect(),
                ..Minor::of_graph(Graph { vertex_count: count as usize, ends })
            };
            let separates = |side: &u32| side & 1 == 0 && minor.poles().any(|pole| side >> pole & 1 == 1);
            let size = |side: u32| {
                minor.graph.ends.iter().filter(|&&[u, v]| (side >> u ^ side >> v) & 1 == 1).count()
            };
            let (least, most) = ((0..1 << count).filter(separates).map(size).min(), rng.u32(..8));
            assert_eq!(
                thin_cut(&minor, most).map(|cut| cut.items.len()),
                least.filter(|&it| it <= most as usize)
            );
        }
    }
}
