//! Thin cuts between many sites, and the pairs of sites that are likeliest to be cut apart.
//!
//! As in Hao and Orlin's algorithm, each site in turn draws flow from all earlier ones, and then becomes one of them.
//! The flow is kept, so that most searches end nearby. Each is linear at worst.

use crate::base::{Adjacency, Arc, NONE};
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
    let (mut best, mut bound) = (None, most.saturating_add(1));
    for pole in minor.poles().skip(1) {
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

/// Up to so many pairs of sites: one across a thinnest cut, and then those with the fewest edges.
pub fn weak_pairs(minor: &Minor, most: usize) -> Vec<[Site; 2]> {
    let (degrees, mut sites) = (minor.degrees(), minor.sites.clone());
    sites.sort_by_key(|site| degrees[site.vertex as usize]);
    let across = [SOURCE, thin_cut(minor, degrees[TARGET as usize]).map_or(TARGET, |cut| cut.pole)];
    let is_across = |pair: &[Site; 2]| pair.iter().all(|site| across.contains(&site.vertex));
    let first =
        across.map(|vertex| *sites.iter().find(|site| site.vertex == vertex).expect("a pole is a site"));
    let others = (1..sites.len()).flat_map(|high| (0..high).map(move |low| [low, high]));
    let others = others.map(|pair| pair.map(|at| sites[at])).filter(|pair| !is_across(pair));
    [first].into_iter().chain(others).take(most).collect()
}
