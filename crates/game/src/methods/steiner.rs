//! Steiner trees: the fewest edges that join many sites. That is NP-hard, so the answer is exact only for a few
//! sites, by Dreyfus and Wagner's dynamic programme, or where every vertex is one. Otherwise it is Mehlhorn's
//! approximation, which has at most twice the fewest edges and takes near-linear time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::base::{Adjacency, Arc, NONE, UnionFind};
use crate::model::{Item, Minor, SOURCE};

/// The dynamic programme may take so many steps.
const MOST_STEPS: f64 = 4e6;

/// Whether [`steiner_tree`] finds the fewest edges.
pub fn is_exact(minor: &Minor) -> bool {
    minor.sites.len() == minor.graph.vertex_count || has_few_sites(minor)
}

fn has_few_sites(minor: &Minor) -> bool {
    3f64.powf(minor.sites.len() as f64 - 1.0) * minor.items.len() as f64 <= MOST_STEPS
}

/// Items that join the sites of an unfinished game, unless it finds no way with `most` of them.
pub fn steiner_tree(minor: &Minor, most: u32) -> Option<Vec<Item>> {
    if minor.sites.len() > most as usize + 1 {
        return None;
    }
    let adjacency = Adjacency::new(&minor.graph);
    let mut edges = approximate(minor, &adjacency);
    // A tree with no vertices but the sites cannot be beaten.
    if edges.len() >= minor.sites.len() && has_few_sites(minor) {
        edges = exact(minor, &adjacency);
    }
    (edges.len() <= most as usize).then(|| edges.into_iter().map(|edge| minor.items[edge as usize]).collect())
}

/// How a vertex is joined to some sites: by so many edges, and by an arc back or else by two trees that meet here.
#[derive(Clone, Copy)]
struct Way {
    length: u32,
    back: Option<Arc>,
    /// The sites of one of those two trees, as bits.
    half: usize,
}

const NO_WAY: Way = Way { length: NONE / 2, back: None, half: 0 };
const AT_SITE: Way = Way { length: 0, ..NO_WAY };

/// Lengthens the ways along edges wherever that is shorter, by Dijkstra's algorithm.
fn spread(ways: &mut [Way], adjacency: &Adjacency) {
    let starts = (0..).zip(&*ways).filter(|(_, way)| way.length < NO_WAY.length);
    let mut nearest: BinaryHeap<_> = starts.map(|(vertex, way)| Reverse((way.length, vertex))).collect();
    while let Some(Reverse((length, from))) = nearest.pop() {
        for &arc in adjacency.at(from) {
            if length + 1 < ways[arc.to as usize].length {
                ways[arc.to as usize] =
                    Way { length: length + 1, back: Some(Arc { to: from, ..arc }), half: 0 };
                nearest.push(Reverse((length + 1, arc.to)));
            }
        }
    }
}

fn exact(minor: &Minor, adjacency: &Adjacency) -> Vec<u32> {
    let sites: Vec<u32> = minor.poles().skip(1).collect();
    let mut table: Vec<Vec<Way>> = vec![Vec::new()];
    for set in 1..1usize << sites.len() {
        let mut ways = vec![NO_WAY; minor.graph.vertex_count];
        if set.is_power_of_two() {
            ways[sites[set.ilog2() as usize] as usize] = AT_SITE;
        }
        let subsets = std::iter::successors(Some(set), |half| Some(half.checked_sub(1)? & set)).skip(1);
        for half in subsets.take_while(|&half| half > set ^ half) {
            for ((way, one), other) in ways.iter_mut().zip(&table[half]).zip(&table[set ^ half]) {
                if one.length + other.length < way.length {
                    *way = Way { length: one.length + other.length, back: None, half };
                }
            }
        }
        spread(&mut ways, adjacency);
        table.push(ways);
    }
    let (mut edges, mut open) = (Vec::new(), vec![(table.len() - 1, SOURCE)]);
    while let Some((set, vertex)) = open.pop() {
        match table[set][vertex as usize] {
            Way { back: Some(arc), .. } => {
                edges.push(arc.edge);
                open.push((set, arc.to));
            }
            Way { half: 0, .. } => {}
            Way { half, .. } => open.extend([(half, vertex), (set ^ half, vertex)]),
        }
    }
    edges
}

/// Each vertex belongs to its nearest site, and the shortest ways between those regions are taken first.
fn approximate(minor: &Minor, adjacency: &Adjacency) -> Vec<u32> {
    let (ends, mut ways) = (&minor.graph.ends, vec![NO_WAY; minor.graph.vertex_count]);
    minor.poles().for_each(|site| ways[site as usize] = AT_SITE);
    spread(&mut ways, adjacency);
    let mut regions = UnionFind::new(ways.len());
    (0..).zip(&ways).for_each(|(vertex, way)| _ = way.back.map(|arc| regions.join(vertex, arc.to)));
    let length = |edge: u32| ends[edge as usize].iter().map(|&end| ways[end as usize].length).sum::<u32>();
    let mut crossings: Vec<u32> =
        (0..ends.len() as u32).filter(|&edge| length(edge) < NO_WAY.length).collect();
    crossings.sort_by_key(|&edge| length(edge));
    crossings.retain(|&edge| regions.join(ends[edge as usize][0], ends[edge as usize][1]));
    let mut edges = crossings.clone();
    for mut vertex in crossings.into_iter().flat_map(|edge| ends[edge as usize]) {
        while let Some(arc) = ways[vertex as usize].back.take() {
            edges.push(arc.edge);
            vertex = arc.to;
        }
    }
    edges
}
