//! The outcome for every pair of terminals in one graph.

use std::io::{self, BufWriter, Write};

use super::Totals;
use crate::base::{Graph, Result, bail};
use crate::format::{edge_list_field, one_line};
use crate::methods::rigidity::{contract_clumps, each_block};
use crate::model::{Board, Claim, Outcome, Vertex};

/// The outcome of the (1,1) edge game between every two vertices of a board, in linear space.
///
/// As with a [`Board`], its methods panic on a vertex that the board does not have.
#[derive(Clone, Debug)]
pub struct Table {
    clumps: Vec<u32>,
    /// The blocks of each clump, in order, fill `blocks[starts[clump]..starts[clump + 1]]`.
    starts: Vec<u32>,
    blocks: Vec<u32>,
    totals: Totals,
}

impl Table {
    /// Takes O(nm) time at worst, and near-linear time on every family that we have tried. The board's own terminals play no part.
    pub fn of(board: &Board) -> Result<Table> {
        if board.claim() != Claim::Edges {
            bail!("a census is of the edge game, but on this board the players claim vertices");
        }
        board.check_finite("a census").map(|()| Table::of_graph(board.graph()))
    }

    pub(super) fn of_graph(graph: &Graph) -> Table {
        let (mut memberships, mut count) = (Vec::new(), 0);
        let (clumps, totals) = survey(graph, |block| {
            memberships.extend(block.iter().map(|&clump| (clump, count)));
            count += 1;
        });
        memberships.sort_unstable();
        let starts =
            (0..=clumps.len() as u32).map(|clump| memberships.partition_point(|&(at, _)| at < clump) as u32);
        let blocks = memberships.iter().map(|&(_, block)| block).collect();
        Table { starts: starts.collect(), clumps, blocks, totals }
    }

    /// Who wins between two vertices. Between a vertex and itself, Maker has already won.
    pub fn outcome(&self, source: Vertex, target: Vertex) -> Outcome {
        let clumps = [source, target].map(|vertex| self.clumps[vertex.index()] as usize);
        let mut lists = clumps.map(|at| &self.blocks[self.starts[at] as usize..self.starts[at + 1] as usize]);
        lists.sort_by_key(|list| list.len());
        if clumps[0] == clumps[1] {
            Outcome::Maker
        } else if lists[0].iter().any(|block| lists[1].binary_search(block).is_ok()) {
            Outcome::First
        } else {
            Outcome::Breaker
        }
    }

    /// Every two vertices, the earlier one first, with their outcome.
    pub fn pairs(&self) -> impl Iterator<Item = ([Vertex; 2], Outcome)> {
        let count = self.clumps.len() as u32;
        let pairs = (0..count).flat_map(move |u| (u + 1..count).map(move |v| [Vertex(u), Vertex(v)]));
        pairs.map(|[u, v]| ([u, v], self.outcome(u, v)))
    }

    /// How many pairs have each outcome.
    pub fn totals(&self) -> Totals {
        self.totals
    }

    /// Writes the columns `source,target,outcome`, with the names that the vertices have in `board`, which must be
    /// this table's. A name that a line cannot hold gives way to the vertex's id. `out` needs no buffer.
    pub fn write_csv(&self, board: &Board, out: impl Write) -> io::Result<()> {
        let field = |vertex: Vertex| {
            let names = [board.vertex_name(vertex), format!("id:{}", board.vertex_id(vertex)).into()];
            let name =
                names.into_iter().find(|name| !name.is_empty() && one_line(name.as_ref().into()) == *name);
            edge_list_field(&name.unwrap_or_else(|| format!("v{}", vertex.index() + 1).into())).into_owned()
        };
        let fields: Vec<String> = board.vertices().map(field).collect();
        let mut out = BufWriter::with_capacity(1 << 16, out);
        writeln!(out, "source,target,outcome")?;
        for ([u, v], outcome) in self.pairs() {
            writeln!(out, "{},{},{}", fields[u.index()], fields[v.index()], outcome.as_str())?;
        }
        out.flush()
    }
}

/// Returns each vertex's clump and the totals, and shows `take` each block.
pub(super) fn survey(graph: &Graph, mut take: impl FnMut(&[u32])) -> (Vec<u32>, Totals) {
    let pairs_of = |count: u64| count * count.saturating_sub(1) / 2;
    let (clumps, between) = contract_clumps(graph);
    let mut sizes = vec![0; between.vertex_count];
    clumps.iter().for_each(|&clump| sizes[clump as usize] += 1);
    let (maker, mut first) = (sizes.iter().map(|&size| pairs_of(size)).sum(), 0);
    each_block(&between, |block| {
        let mut earlier = 0;
        for &clump in block {
            first += earlier * sizes[clump as usize];
            earlier += sizes[clump as usize];
        }
        take(block);
    });
    let breaker = pairs_of(clumps.len() as u64) - maker - first;
    (clumps, Totals { graphs: 1, counts: [maker, first, breaker] })
}
