//! A network's structure as overlays show it, and its critical edges and new links in words.

use super::words;
use crate::base::{Graph, count};
use crate::methods::rigidity::{contract_clumps, each_block};
use crate::model::{Board, Item, Outcome};
use crate::network::{Critical, Measure, Reinforcement};

/// The edges within each clump of two or more vertices, and within each block of three or more clumps.
#[derive(Clone, Default)]
pub struct Groups {
    pub clumps: Vec<Vec<Item>>,
    pub blocks: Vec<Vec<Item>>,
}

impl Groups {
    /// Sorts the `edges` of a board by the clumps and blocks of a `graph` on its vertices. The edges of a block are
    /// those between its clumps.
    pub fn of(board: &Board, graph: &Graph, edges: impl Iterator<Item = Item>) -> Groups {
        let (clumps, between) = contract_clumps(graph);
        let (mut blocks_at, mut count) = (vec![Vec::new(); between.vertex_count], 0);
        each_block(&between, |block| {
            block.iter().for_each(|&clump| blocks_at[clump as usize].push(count));
            count += 1;
        });
        let mut groups =
            Groups { clumps: vec![Vec::new(); between.vertex_count], blocks: vec![Vec::new(); count] };
        for edge in edges.filter(|&edge| board.ends(edge)[0] != board.ends(edge)[1]) {
            let mut ends = board.ends(edge).map(|end| clumps[end.index()] as usize);
            ends.sort_by_key(|&clump| blocks_at[clump].len());
            if ends[0] == ends[1] {
                groups.clumps[ends[0]].push(edge);
            } else if let Some(&block) =
                blocks_at[ends[0]].iter().find(|it| blocks_at[ends[1]].binary_search(it).is_ok())
            {
                groups.blocks[block].push(edge);
            }
        }
        groups.clumps.retain(|edges| !edges.is_empty());
        groups.blocks.retain(|edges| edges.len() > 1);
        groups
    }
}

/// What the critical edges are, as a sentence without its full stop.
pub fn critical(critical: &Critical) -> String {
    let size = critical.items().len();
    let edges = format!(
        "{} critical: without {}",
        count(size, "edge is", "edges are"),
        ["any one", "it"][usize::from(size == 1)]
    );
    match critical.outcome() {
        Outcome::Breaker => "Breaker wins whoever starts, so no edge is critical".into(),
        Outcome::Maker if size == 0 => "Maker wins whoever starts, even without any one edge".into(),
        Outcome::Maker => format!("Maker wins whoever starts, and {edges}, whoever starts wins"),
        Outcome::First => format!("Whoever starts wins, and {edges}, Breaker always does"),
    }
}

/// What the links do and cost, as a sentence without its full stop.
pub fn reinforcement(board: &Board, reinforcement: &Reinforcement) -> String {
    let joins = format!("Maker joins {} whoever starts", words::goal(board));
    let (links, cost) = match reinforcement.links().zip(reinforcement.cost()) {
        None => {
            return "The candidates do not suffice: even with all of them, Breaker wins if he starts".into();
        }
        Some(([], _)) => return format!("No link is needed: {joins}"),
        Some((links, cost)) => (count(links.len(), "more link", "more links"), cost),
    };
    let (total, least) = match reinforcement.measure() {
        Measure::Count { .. } => (String::new(), "fewer"),
        Measure::Price => (format!(", at a cost of {}", amount(Measure::Price, cost)), "cheaper ones"),
        measure => (format!(", {} long in all", amount(measure, cost)), "shorter ones"),
    };
    let claim = match reinforcement.is_cheapest() {
        true => format!("No {least} would do"),
        false => format!("Each is needed, but {least} may exist"),
    };
    format!("With {links}{total}, {joins}. {claim}")
}

/// A cost with its unit, and without the digits that only rounding has made.
pub fn amount(measure: Measure, cost: f64) -> String {
    let rounded = |digits: usize| format!("{cost:.digits$e}").parse().unwrap_or(cost);
    match measure {
        Measure::Kilometres if cost >= 100.0 => format!("{cost:.0} km"),
        Measure::Kilometres => format!("{} km", rounded(2)),
        Measure::Distance => rounded(5).to_string(),
        _ => rounded(11).to_string(),
    }
}
