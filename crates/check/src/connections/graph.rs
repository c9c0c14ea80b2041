//! The graph on which a proof is played. The *joiner* wins with a path between its terminals: that is Maker, or
//! Breaker on his dual. Building it takes a pass over the board, and no later step looks at the board again.

use std::collections::HashMap;

use super::nodes::{MOST_NODES, Nodes};
use super::{TERMINALS, dual};
use crate::text::{Line, quote};
use crate::{Claim, Rejection, Side};

/// The terminals, and then the listed cells.
pub struct Graph {
    /// For each node, those that it touches, directly or through vertices that the joiner has.
    near: Vec<Nodes>,
    /// The nodes that are free. The joiner has the others.
    pub free: Nodes,
    pub winner_joins: bool,
}

impl Graph {
    /// The loser is given every free vertex that is not among the `cells`.
    pub fn new(claim: &Claim, rows: &[Line], cells: &[Line]) -> Result<Graph, Rejection> {
        let position = claim.position;
        let dual = if rows.is_empty() { None } else { Some(dual::edges(claim, rows)?) };
        let joiner = if dual.is_some() { Side::Breaker } else { Side::Maker };
        let edges = dual.as_deref().unwrap_or(position.edges);

        let mut is_joiners: Vec<bool> = claim.worst_owners().iter().map(|&owner| owner == joiner).collect();
        let mut is_listed = vec![false; position.vertex_count];
        for &terminal in position.terminals.into_iter().flatten() {
            (is_joiners[terminal as usize], is_listed[terminal as usize]) = (true, true);
        }
        let (mut vertices, mut free) = (position.poles().to_vec(), Nodes::default());
        for (line, name) in cells.iter().flat_map(|line| line.words.clone().map(move |name| (line, name))) {
            let vertex = claim.vertex(line, name)?;
            let fault = match position.owners[vertex] {
                _ if is_listed[vertex] => "is a terminal, or is listed twice",
                _ if vertices.len() == MOST_NODES => "is one more than a proof may list",
                Some(owner) if owner != joiner => "is claimed, and no path may use it",
                owner => {
                    (is_joiners[vertex], is_listed[vertex]) = (owner.is_some(), true);
                    free = free | Nodes::of(owner.is_none().then_some(vertices.len()));
                    vertices.push(vertex as u32);
                    continue;
                }
            };
            return Err(line.reject(format!("vertex {} {fault}", quote(name))));
        }

        let mut groups = position.merged_along(|_| false);
        for &ends in edges.iter().filter(|ends| ends.iter().all(|&end| is_joiners[end as usize])) {
            groups.join(ends);
        }
        // The nodes in each of the joiner's groups or next to it are a clique, as are two that share an edge.
        let numbers: HashMap<u32, usize> = vertices.iter().copied().zip(0..).collect();
        let (mut near, mut cliques) = (vec![Nodes::default(); vertices.len()], HashMap::new());
        let arcs = edges.iter().flat_map(|&[u, v]| [[u, v], [v, u]]);
        let touches = arcs.filter_map(|[u, v]| Some((*numbers.get(&u)?, v)));
        for (node, v) in touches.chain(vertices.iter().copied().enumerate()) {
            near[node] = near[node] | Nodes::of(numbers.get(&v).copied());
            if is_joiners[v as usize] {
                let clique: &mut Nodes = cliques.entry(groups.root(v)).or_default();
                *clique = *clique | Nodes::of([node]);
            }
        }
        for clique in cliques.into_values() {
            clique.iter().for_each(|node| near[node] = near[node] | clique);
        }
        Ok(Graph { near, free, winner_joins: claim.winner == joiner })
    }

    pub fn node_count(&self) -> usize {
        self.near.len()
    }

    /// The joiner's cells, if the winner has `stones` and the loser all others outside the `carrier`.
    fn joiners(&self, stones: Nodes, carrier: Nodes) -> Nodes {
        if self.winner_joins { stones - carrier } else { self.free - stones - carrier }
    }

    /// The nodes that `start` touches, directly or `through` these cells. It touches itself.
    fn reach(&self, start: usize, through: Nodes) -> Nodes {
        let (mut reached, mut passed) = (self.near[start], Nodes::default());
        loop {
            let fresh = (reached & through) - passed;
            if fresh.is_empty() {
                return reached;
            }
            reached = fresh.iter().fold(reached, |reached, cell| reached | self.near[cell]);
            passed = passed | fresh;
        }
    }

    /// Whether the winner's `stones` join the ends or, if the loser is the joiner, separate them.
    pub fn is_won(&self, [x, y]: [usize; 2], stones: Nodes) -> bool {
        self.reach(x, self.joiners(stones, Nodes::default())).has(y) == self.winner_joins
    }

    /// The game on the `carrier` if the winner has `stones` and the loser all else, as its reduced graph: what
    /// each terminal and each cell of the carrier touches. There is none if the terminals are joined.
    pub fn reduced(&self, stones: Nodes, carrier: Nodes) -> Option<Vec<Nodes>> {
        let (kept, mut through) = (carrier | Nodes::of(TERMINALS), self.joiners(stones, carrier));
        let mut near: Vec<Nodes> = kept.iter().map(|node| self.near[node] & kept).collect();
        while let Some(stone) = through.iter().next() {
            let reached = self.reach(stone, through);
            through = through - reached;
            for (row, _) in near.iter_mut().zip(kept.iter()).filter(|&(_, node)| reached.has(node)) {
                *row = *row | (reached & kept);
            }
        }
        (!near[0].has(1)).then_some(near)
    }
}
