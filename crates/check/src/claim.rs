//! What a proof sets out to show, and the edges that it names.

use crate::sets::Sets;
use crate::text::{Line, quote};
use crate::{Position, Rejection, Side};

/// Turns an item's name into its index.
pub type Lookup<'a> = dyn Fn(&str) -> Option<usize> + 'a;

/// That `winner` wins `position`.
pub struct Claim<'a> {
    pub position: &'a Position<'a>,
    pub item_called: &'a Lookup<'a>,
    pub winner: Side,
    /// The line that names the kind of proof.
    pub line: usize,
}

impl Claim<'_> {
    /// How many items the winner may claim before the loser moves.
    pub fn moves_now(&self) -> u32 {
        if self.position.to_move == self.winner { self.position.moves_left } else { 0 }
    }

    /// Who owns each item if the loser is given all that are free.
    pub fn worst_owners(&self) -> Vec<Side> {
        self.position.owners.iter().map(|owner| owner.unwrap_or(self.winner.opponent())).collect()
    }

    /// A fault of the proof as a whole.
    pub fn reject(&self, reason: impl Into<String>) -> Rejection {
        Rejection::new(self.line, reason)
    }

    pub fn vertex(&self, line: &Line, name: &str) -> Result<usize, Rejection> {
        let vertex = (self.item_called)(name).filter(|&vertex| vertex < self.position.vertex_count);
        vertex.ok_or_else(|| line.reject(format!("the board has no vertex {}", quote(name))))
    }

    pub fn edge(&self, line: &Line, name: &str) -> Result<usize, Rejection> {
        let edge = (self.item_called)(name).filter(|&edge| edge < self.position.edges.len());
        edge.ok_or_else(|| line.reject(format!("the board has no edge {}", quote(name))))
    }
}

/// The edges, as far as the proof has been read.
pub struct Opened {
    /// Who owns each once the winner's opening is played.
    pub owners: Vec<Option<Side>>,
    is_listed: Vec<bool>,
    moves_left: u32,
}

impl Opened {
    pub fn new(claim: &Claim) -> Opened {
        let owners = claim.position.owners.clone();
        Opened { is_listed: vec![false; owners.len()], owners, moves_left: claim.moves_now() }
    }

    /// Notes that the proof lists an edge, and says whether that is the first time.
    pub fn list(&mut self, edge: usize) -> bool {
        !std::mem::replace(&mut self.is_listed[edge], true)
    }

    /// The vertices, merged along Maker's edges and the free ones that are not listed.
    pub fn conceded(&self, position: &Position) -> Sets {
        position.merged_along(|edge| self.owners[edge] != Some(Side::Breaker) && !self.is_listed[edge])
    }

    /// Gives the edges of a line `opening` to the winner.
    pub fn play(&mut self, claim: &Claim, line: &Line) -> Result<(), Rejection> {
        for name in line.words.clone() {
            let fault = match (self.owners[claim.edge(line, name)?].replace(claim.winner), self.moves_left) {
                (Some(_), _) => "is not free".into(),
                _ if claim.position.to_move != claim.winner => "is no opening: the other side starts".into(),
                (None, 0) => format!("is one move more than {:?} has now", claim.winner),
                (None, _) => {
                    self.moves_left -= 1;
                    continue;
                }
            };
            return Err(line.reject(format!("edge {} {fault}", quote(name))));
        }
        Ok(())
    }
}
