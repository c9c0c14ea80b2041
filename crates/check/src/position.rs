//! The position that a certificate is checked against.

use crate::sets::Sets;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Joins the terminals.
    Maker,
    /// Separates them.
    Breaker,
}

impl Side {
    pub(crate) fn opponent(self) -> Side {
        match self {
            Side::Maker => Side::Breaker,
            Side::Breaker => Side::Maker,
        }
    }
}

/// A multigraph on the vertices `0..vertex_count`, with terminals, claimed items and a side to move.
#[derive(Clone, Debug)]
pub struct Position<'a> {
    pub(crate) vertex_count: usize,
    pub(crate) edges: &'a [[u32; 2]],
    pub(crate) terminals: [&'a [u32]; 2],
    /// If there are any, Maker must join them all, and there are no terminals.
    pub(crate) sites: &'a [u32],
    pub(crate) owners: Vec<Option<Side>>,
    pub(crate) claims_vertices: bool,
    pub(crate) bias: [u32; 2],
    pub(crate) to_move: Side,
    pub(crate) moves_left: u32,
    /// The side that may pass, and the numbers of [`Position::with_response`].
    response: Option<(Side, &'a [u32])>,
}

impl<'a> Position<'a> {
    /// The (1,1) game with every edge free and Maker to move.
    pub fn new(vertex_count: usize, edges: &'a [[u32; 2]], sources: &'a [u32], targets: &'a [u32]) -> Self {
        let (terminals, owners) = ([sources, targets], vec![None; edges.len()]);
        Position {
            vertex_count,
            edges,
            terminals,
            sites: &[],
            owners,
            claims_vertices: false,
            bias: [1, 1],
            to_move: Side::Maker,
            moves_left: 1,
            response: None,
        }
    }

    /// Has Maker join all these vertices in place of the terminals, unless there are none.
    pub fn with_sites(self, sites: &'a [u32]) -> Self {
        Position { sites, terminals: if sites.is_empty() { self.terminals } else { [&[]; 2] }, ..self }
    }

    /// Says who has claimed each edge.
    pub fn with_owners(self, owners: Vec<Option<Side>>) -> Self {
        Position { owners, claims_vertices: false, ..self }
    }

    /// Makes it the vertex game, and says who has claimed each vertex. The terminals' entries are ignored.
    pub fn with_vertex_owners(self, owners: Vec<Option<Side>>) -> Self {
        Position { owners, claims_vertices: true, ..self }
    }

    /// Gives Maker `p` moves a turn and Breaker `q`.
    pub fn with_bias(self, p: u32, q: u32) -> Self {
        Position { bias: [p, q], ..self }
    }

    /// Says who is to move, and how many moves remain in that turn.
    pub fn with_turn(self, to_move: Side, moves_left: u32) -> Self {
        Position { to_move, moves_left, ..self }
    }

    /// Makes it a response game, unless `moves` is empty. `first` may end a turn after k ≥ 1 moves, and the other
    /// side then has the k-th of `moves`, or k times the only one. The bias must give the longest turns.
    pub fn with_response(self, first: Side, moves: &'a [u32]) -> Self {
        Position { response: (!moves.is_empty()).then_some((first, moves)), ..self }
    }

    /// The ways in which `side` may end a turn that has so many moves `left`: after how many more, and with how many
    /// for the opponent. There is one way unless `side` may pass.
    pub(crate) fn turn_lengths(&self, side: Side, left: u32) -> impl Iterator<Item = (u32, u32)> {
        let response = self.response.filter(|&(first, _)| first == side);
        let bias = self.bias[side as usize];
        let (left, taken) =
            (if response.is_some() { left.min(bias) } else { left }, bias.saturating_sub(left));
        let least = if response.is_some() { u32::from(taken == 0) } else { left };
        (least..=left).map(move |more| match response {
            None => (more, self.bias[side.opponent() as usize]),
            Some((_, [each])) => (more, each.saturating_mul(taken + more)),
            Some((_, vector)) => (more, vector[(taken + more - 1) as usize]),
        })
    }

    /// The side that may cut its turns short, if there is one.
    pub(crate) fn passer(&self) -> Option<Side> {
        self.response.map(|(first, _)| first).filter(|&first| self.bias[first as usize] > 1)
    }

    /// Whether the bias gives the longest turns of the response game, if this is one.
    fn response_fits(&self) -> bool {
        let Some((first, moves)) = self.response else { return true };
        let [own, other] = [first, first.opponent()].map(|side| self.bias[side as usize]);
        match moves {
            [each] => other == each.saturating_mul(own),
            _ => moves.len() == own as usize && moves.iter().max() == Some(&other) && !moves.contains(&0),
        }
    }

    /// Whether `side` gets at least `ratio` moves for each of the opponent's, in every turn.
    pub(crate) fn answers_each_with(&self, side: Side, ratio: u64) -> bool {
        let is_enough = |own: u32, other: u32| u64::from(own) >= ratio * u64::from(other);
        match self.response {
            Some((first, moves)) if first != side => {
                (1..).zip(moves).all(|(other, &own)| is_enough(own, other))
            }
            _ => is_enough(self.bias[side as usize], self.bias[side.opponent() as usize]),
        }
    }

    /// Refuses a description that is no position, so that the proofs can index freely.
    pub(crate) fn check(&self) -> Result<(), &'static str> {
        let goal = self.terminals.into_iter().flatten().chain(self.sites);
        let mut vertices = self.edges.as_flattened().iter().chain(goal);
        if self.vertex_count > i32::MAX as usize
            || vertices.any(|&vertex| vertex as usize >= self.vertex_count)
        {
            Err("the position names a vertex that it does not have")
        } else if self.sites.is_empty() && self.terminals.iter().any(|side| side.is_empty()) {
            Err("the position lacks a terminal")
        } else if self.claims_vertices && self.owners.len() != self.vertex_count {
            Err("the position does not give one owner for each vertex")
        } else if !self.claims_vertices && self.owners.len() != self.edges.len() {
            Err("the position does not give one owner for each edge")
        } else if self.bias.contains(&0) || !(1..=self.bias[self.to_move as usize]).contains(&self.moves_left)
        {
            Err("the position's turn does not fit its bias")
        } else if !self.response_fits() {
            Err("the position's response does not fit its bias")
        } else {
            Ok(())
        }
    }

    /// One source and one target, which stand for their sets. A position with sites has none.
    pub(crate) fn poles(&self) -> [u32; 2] {
        self.terminals.map(|side| side[0])
    }

    /// Whether one of the sets holds all that Maker must join.
    pub(crate) fn is_joined_in(&self, sets: &mut Sets) -> bool {
        let mut goal = self.terminals.iter().filter_map(|side| side.first()).chain(self.sites);
        goal.next().is_some_and(|&first| goal.all(|&other| sets.together([first, other])))
    }

    /// A vertex that Maker must join.
    pub(crate) fn root(&self) -> u32 {
        *self.sites.first().unwrap_or_else(|| &self.terminals[0][0])
    }

    /// The vertices, merged within each set of terminals and along the chosen edges.
    pub(crate) fn merged_along(&self, chosen: impl Fn(usize) -> bool) -> Sets {
        let mut sets = Sets::new(self.vertex_count);
        for side in self.terminals {
            for &terminal in side {
                sets.join([side[0], terminal]);
            }
        }
        for (_, &ends) in self.edges.iter().enumerate().filter(|&(edge, _)| chosen(edge)) {
            sets.join(ends);
        }
        sets
    }
}
