//! The cheapest links within a *region*: a set of clumps that holds the sites.
//!
//! The sites are safe exactly if two disjoint trees span some region. The greedy algorithm finds the cheapest links
//! that give one region its trees, and one packing then drops those that the sites do not need.

use super::candidates::{Candidates, Link, Within};
use crate::base::{Adjacency, Graph, NONE, distances};
use crate::methods::lehman::{Analysis, Extent};
use crate::methods::rigidity::{Growth, contract_clumps, graph_in_play};
use crate::model::{Minor, Outcome, Position, Site};

/// What trying a region costs besides its vertices, counted in vertices.
const LEAST_COST: usize = 8;

/// Links that make the sites safe.
#[derive(Clone)]
pub struct Remedy {
    pub links: Vec<Link>,
    pub cost: f64,
    /// The clumps without a site that the two trees then pass through.
    pub others: Vec<u32>,
}

/// A graph with its clumps contracted. A region is given by its clumps that have no site.
pub struct Regions {
    /// The clump of each vertex, and the vertices of each clump.
    clumps: Vec<u32>,
    members: Vec<Vec<u32>>,
    between: Graph,
    adjacency: Adjacency,
    /// The clumps that have a site.
    pub goal: Vec<u32>,
    /// Each clump's place in the region that is being tried, or `NONE`.
    numbers: Vec<u32>,
    /// The vertices of all the regions that were tried.
    pub spent: usize,
}

impl Regions {
    pub fn of(position: &Position) -> Regions {
        let (clumps, between) = contract_clumps(&graph_in_play(position));
        let mut members = vec![Vec::new(); between.vertex_count];
        (0..).zip(&clumps).for_each(|(vertex, &clump)| members[clump as usize].push(vertex));
        let mut goal: Vec<u32> = position.board().poles().map(|pole| clumps[pole as usize]).collect();
        goal.sort_unstable();
        goal.dedup();
        let (adjacency, numbers) = (Adjacency::new(&between), vec![NONE; between.vertex_count]);
        Regions { clumps, members, between, adjacency, goal, numbers, spent: 0 }
    }

    /// The clumps without a site, those first that are nearest to the sites and to some `others`, which are left out.
    pub fn around(&self, others: &[u32]) -> Vec<u32> {
        let (count, starts) = (self.between.vertex_count, self.goal.iter().chain(others).copied());
        let steps = distances(count, starts, |from| self.adjacency.at(from).iter().map(|arc| arc.to));
        let mut clumps: Vec<u32> = (0..count as u32).filter(|&clump| steps[clump as usize] > 0).collect();
        clumps.sort_by_key(|&clump| steps[clump as usize]);
        clumps
    }

    /// The outcome as things are. Unless Breaker wins, also the smallest region within which it holds.
    pub fn outcome(&mut self, all: &[u32]) -> (Outcome, Vec<u32>) {
        let region = [&self.goal, all].concat();
        let graph = self.within(&region, |_, graph| graph);
        let (outcome, edges) = self.critical(graph.clone());
        (outcome, self.others(&region, &graph, &edges))
    }

    /// The cheapest links for a region, less those that the sites do not need, if they make the sites safe.
    pub fn remedy(&mut self, others: &[u32], candidates: &Candidates) -> Option<Remedy> {
        let region = [&self.goal, others].concat();
        let vertices: Vec<u32> =
            region.iter().flat_map(|&clump| &self.members[clump as usize]).copied().collect();
        self.spent += vertices.len() + candidates.overhead() + LEAST_COST;
        let (graph, links) = self.within(&region, |number, mut graph| {
            let (growth, missing) = (Growth::holding(&graph), 2 * (region.len() - 1) - graph.ends.len());
            let links = candidates.greedy(Within { vertices, number, growth, missing });
            graph.ends.extend(links.iter().map(|link| link.ends.map(|end| number(end.0))));
            (graph, links)
        });
        // Each link is in every largest packing, so those that are not critical can go all at once.
        let (Outcome::Maker, edges) = self.critical(graph.clone()) else { return None };
        let first_link = graph.ends.len() - links.len();
        let links: Vec<Link> =
            edges.iter().filter_map(|edge| Some(links[edge.checked_sub(first_link)?])).collect();
        let cost = links.iter().map(|link| link.cost).sum();
        Some(Remedy { links, cost, others: self.others(&region, &graph, &edges) })
    }

    /// Gives `take` the graph of a region, and the number that each vertex has in it.
    fn within<T>(&mut self, region: &[u32], take: impl FnOnce(&dyn Fn(u32) -> u32, Graph) -> T) -> T {
        (0..).zip(region).for_each(|(number, &clump)| self.numbers[clump as usize] = number);
        let own = region.iter().flat_map(|&clump| {
            let ends = self.adjacency.at(clump).iter().map(|arc| self.between.ends[arc.edge as usize]);
            ends.filter(move |ends| ends[0] == clump)
        });
        let ends = own.map(|ends| ends.map(|end| self.numbers[end as usize])).filter(|ends| ends[1] != NONE);
        let graph = Graph { vertex_count: region.len(), ends: ends.collect() };
        let result = take(&|vertex| self.numbers[self.clumps[vertex as usize] as usize], graph);
        region.iter().for_each(|&clump| self.numbers[clump as usize] = NONE);
        result
    }

    /// The outcome and the critical edges of a region's graph, whose first vertices are the sites.
    fn critical(&self, graph: Graph) -> (Outcome, Vec<usize>) {
        let sites = (0..).zip(&self.goal).map(|(vertex, &origin)| Site { vertex, origin }).collect();
        let analysis = Analysis::of_minor(Minor { sites, ..Minor::of_graph(graph) }, Extent::Largest);
        (analysis.outcome, analysis.critical_items().iter().map(|item| item.index()).collect())
    }

    /// The clumps without a site at which these edges of a region's graph end.
    fn others(&self, region: &[u32], graph: &Graph, edges: &[usize]) -> Vec<u32> {
        let mut is_met = vec![false; region.len()];
        edges.iter().flat_map(|&edge| graph.ends[edge]).for_each(|end| is_met[end as usize] = true);
        (self.goal.len()..region.len()).filter(|&at| is_met[at]).map(|at| region[at]).collect()
    }
}
