//! What is left to play for: the board with Maker's edges contracted and Breaker's deleted.

use super::board::Item;
use super::position::Position;
use crate::base::{Graph, NONE, UnionFind};

/// The vertex that stands for all sources.
pub const SOURCE: u32 = 0;
/// The vertex that stands for all targets.
pub const TARGET: u32 = 1;

/// A loopless multigraph of free edges, with no isolated vertices but perhaps those that Maker must join.
#[derive(Clone, Debug, Default)]
pub struct Minor {
    pub graph: Graph,
    /// The item behind each edge, in file order.
    pub items: Vec<Item>,
    /// On a board with sites, those that are still apart. The source and the target are two of them.
    pub sites: Vec<Site>,
}

#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub vertex: u32,
    /// The vertex of the board.
    pub origin: u32,
}

impl Minor {
    /// The minor of a position in which Maker has not yet won.
    pub fn of(position: &Position) -> Minor {
        let (board, mut components) = (position.board(), position.maker_components());
        let goal: Vec<Site> = board.poles().map(|pole| Site { vertex: pole, origin: pole }).collect();
        let free = position.free_items().map(|item| (item, board.graph().ends[item.index()]));
        let mut minor =
            Minor::quotient(board.graph(), &mut components, &goal, free).expect("Maker has not won");
        minor.sites.retain(|_| board.has_sites());
        minor.with_weakest_target()
    }

    /// A graph whose edges are the items 0, 1, and so on.
    pub fn of_graph(graph: Graph) -> Minor {
        Minor { items: (0..graph.ends.len() as u32).map(Item::at).collect(), graph, sites: Vec::new() }
    }

    /// The minor in which Maker has been given all edges but the `kept` ones, unless she has then won.
    pub fn conceded(&self, is_kept: impl Fn(usize) -> bool) -> Option<Minor> {
        let (mut parts, edges) = (UnionFind::new(self.graph.vertex_count), 0..self.items.len());
        for [u, v] in edges.clone().filter(|&edge| !is_kept(edge)).map(|edge| self.graph.ends[edge]) {
            parts.join(u, v);
        }
        let kept = edges.filter(|&edge| is_kept(edge)).map(|edge| (self.items[edge], self.graph.ends[edge]));
        let terminals = [SOURCE, TARGET].map(|vertex| Site { vertex, origin: NONE });
        let goal = if self.sites.is_empty() { &terminals } else { &self.sites[..] };
        let mut minor = Minor::quotient(&self.graph, &mut parts, goal, kept)?;
        minor.sites.retain(|_| !self.sites.is_empty());
        Some(minor.with_weakest_target())
    }

    /// Some `edges` of a graph between the `parts` of its vertices, unless one part holds the whole `goal`.
    pub fn quotient(
        graph: &Graph,
        parts: &mut UnionFind,
        goal: &[Site],
        edges: impl Iterator<Item = (Item, [u32; 2])>,
    ) -> Option<Minor> {
        let mut is_met = vec![false; graph.vertex_count];
        let roots = goal.iter().map(|&site| Site { vertex: parts.find(site.vertex), ..site });
        let is_new = |site: &Site| !std::mem::replace(&mut is_met[site.vertex as usize], true);
        let mut sites: Vec<Site> = roots.filter(is_new).collect();
        let &[source, target] = sites.first_chunk()?;
        let mut numbers = vec![NONE; graph.vertex_count];
        (numbers[source.vertex as usize], numbers[target.vertex as usize]) = (SOURCE, TARGET);
        // Room for the two extra edges between the terminals.
        let mut ends = Vec::with_capacity(graph.ends.len() + 2);
        let (mut items, mut count) = (Vec::with_capacity(graph.ends.len()), 2);
        // A vertex without a number takes the next. This is written without a branch, as that cannot be foreseen.
        let mut number = |root: u32| {
            let number = &mut numbers[root as usize];
            *number = count.min(*number);
            count += u32::from(*number == count);
            *number
        };
        for (item, [u, v]) in edges {
            let [u, v] = [parts.find(u), parts.find(v)];
            if u != v {
                items.push(item);
                ends.push([number(u), number(v)]);
            }
        }
        sites.iter_mut().for_each(|site| site.vertex = number(site.vertex));
        Some(Minor { graph: Graph { vertex_count: count as usize, ends }, items, sites })
    }

    /// The vertices that Maker must join.
    pub fn poles(&self) -> impl Iterator<Item = u32> + Clone {
        let others = self.sites.iter().map(|site| site.vertex).filter(|&vertex| vertex > TARGET);
        [SOURCE, TARGET].into_iter().chain(others)
    }

    /// The sites of the board that are the source and the target, if it has sites.
    pub fn pair(&self) -> Option<[u32; 2]> {
        let origin = |vertex| self.sites.iter().find(|site| site.vertex == vertex).map(|site| site.origin);
        Some([origin(SOURCE)?, origin(TARGET)?])
    }

    /// The number of edges at each vertex.
    pub fn degrees(&self) -> Vec<u32> {
        let mut degrees = vec![0; self.graph.vertex_count];
        self.graph.ends[..self.items.len()].as_flattened().iter().for_each(|&end| degrees[end as usize] += 1);
        degrees
    }

    /// Makes two sites the source and the target, by exchanging numbers.
    pub fn set_pair(&mut self, [source, target]: [u32; 2]) {
        let exchanged = |vertex: u32, [a, b]: [u32; 2]| {
            if vertex == a {
                b
            } else if vertex == b {
                a
            } else {
                vertex
            }
        };
        let exchanges = [[SOURCE, source], [TARGET, exchanged(target, [SOURCE, source])]];
        let sites = self.sites.iter_mut().map(|site| &mut site.vertex);
        for vertex in self.graph.ends.as_flattened_mut().iter_mut().chain(sites) {
            *vertex = exchanges.into_iter().fold(*vertex, exchanged);
        }
    }

    /// Of many sites, the one with the fewest edges is the likeliest to be cut off from the one with the most.
    fn with_weakest_target(mut self) -> Minor {
        if !self.sites.is_empty() {
            let degrees = self.degrees();
            let degree = |&vertex: &u32| degrees[vertex as usize];
            // Of equals these are the last and the first, so they differ.
            let [source, target] = [self.poles().max_by_key(degree), self.poles().min_by_key(degree)];
            self.set_pair([source.unwrap_or(SOURCE), target.unwrap_or(TARGET)]);
        }
        self
    }
}
