//! The links that may be added, and the greedy algorithm on them: cheapest first, each is taken if it fits into the
//! two forests.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashSet;

use super::measure::{LARGEST, Measure, Places};
use super::nearest::{KdTree, Query};
use crate::base::{NONE, Result, bail, quote};
use crate::methods::rigidity::Growth;
use crate::model::{Board, Vertex};

/// An edge that may be added, at a cost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    /// Two different vertices.
    pub ends: [Vertex; 2],
    /// From 0 up.
    pub cost: f64,
}

impl Link {
    /// Refuses a link that cannot be a candidate on this board.
    pub fn checked(self, board: &Board) -> Result<Link> {
        let Link { ends: [u, v], cost } = self;
        if u.max(v).index() >= board.vertex_count() {
            bail!("a link ends at a vertex of another board");
        } else if u == v {
            bail!("the link joins {} to itself", quote(&board.vertex_name(u)));
        } else if !(0.0..=LARGEST).contains(&cost) {
            bail!("a cost is a number from 0 to {LARGEST:e}, and {cost:?} is not");
        }
        Ok(Link { cost: cost.abs(), ..self })
    }
}

pub enum Candidates {
    /// The cheapest come first.
    Listed(Vec<Link>),
    /// Any two vertices but these pairs, which are adjacent already.
    Unlinked(Places, HashSet<[u32; 2]>),
}

/// Some clumps of a graph, on which the greedy algorithm runs.
pub struct Within<'a> {
    /// The vertices of those clumps.
    pub vertices: Vec<u32>,
    /// The number of a vertex's clump among them, or `NONE`.
    pub number: &'a dyn Fn(u32) -> u32,
    pub growth: Growth,
    /// How many more edges two spanning trees need.
    pub missing: usize,
}

fn sorted([u, v]: [u32; 2]) -> [u32; 2] {
    [u.min(v), u.max(v)]
}

impl Candidates {
    pub fn listed(mut links: Vec<Link>) -> Candidates {
        links.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        Candidates::Listed(links)
    }

    pub fn unlinked(board: &Board) -> Candidates {
        Candidates::Unlinked(Places::of(board), board.graph().ends.iter().copied().map(sorted).collect())
    }

    pub fn measure(&self) -> Measure {
        if let Candidates::Unlinked(places, _) = self { places.measure } else { Measure::Price }
    }

    /// No link costs less.
    pub fn least_cost(&self) -> f64 {
        match self {
            Candidates::Listed(links) => links.first().map_or(0.0, |link| link.cost),
            Candidates::Unlinked(places, _) => f64::from(matches!(places.measure, Measure::Count { .. })),
        }
    }

    /// About how many vertices take as long as a pass over the list.
    pub fn overhead(&self) -> usize {
        if let Candidates::Listed(links) = self { links.len() / 200 } else { 0 }
    }

    /// The cheapest links that make the two forests as large as they can be.
    pub fn greedy(&self, mut within: Within) -> Vec<Link> {
        match self {
            Candidates::Listed(links) => {
                let fits = |link: &&Link| {
                    let ends = link.ends.map(|end| (within.number)(end.0));
                    !ends.contains(&NONE) && within.growth.offer(ends)
                };
                links.iter().filter(fits).take(within.missing).copied().collect()
            }
            Candidates::Unlinked(places, adjacent) => nearest_first(within, places, adjacent),
        }
    }
}

/// Each vertex waits with its nearest candidate. That is then taken, or its ends share a clump, so it never comes again.
fn nearest_first(within: Within, places: &Places, adjacent: &HashSet<[u32; 2]>) -> Vec<Link> {
    let Within { vertices, number, mut growth, missing } = within;
    let mut tree = KdTree::new(vertices.iter().map(|&vertex| (vertex, places.points[vertex as usize])));
    let mut next = |from: u32, growth: &mut Growth, taken: &HashSet<[u32; 2]>| {
        let (distance, to) = tree.nearest(Query {
            point: places.points[from as usize],
            clump: growth.clump(number(from)),
            clump_of: |to| growth.clump(number(to)),
            is_allowed: |to| [adjacent, taken].iter().all(|pairs| !pairs.contains(&sorted([from, to]))),
            best: None,
        })?;
        // Numbers from 0 up are in the order of their bits. Equals take turns, or one vertex would get all their links.
        Some(Reverse((distance.to_bits(), taken.len(), from, to)))
    };
    let (mut links, mut taken) = (Vec::new(), HashSet::new());
    let mut waiting: BinaryHeap<_> =
        vertices.iter().filter_map(|&from| next(from, &mut growth, &taken)).collect();
    while links.len() < missing
        && let Some(Reverse((.., from, to))) = waiting.pop()
    {
        let pair = sorted([from, to]);
        if !taken.contains(&pair) && growth.offer(pair.map(number)) {
            taken.insert(pair);
            links.push(Link { ends: pair.map(Vertex), cost: places.cost(pair.map(Vertex)) });
        }
        waiting.extend(next(from, &mut growth, &taken));
    }
    links
}
