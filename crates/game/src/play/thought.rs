//! Moves by search. What one search has solved is kept for the next.

use std::fmt;

use super::guide::Guide;
use crate::methods::search::{Finding, Search, Win};
use crate::model::{Claim, Item, Position};
use crate::solve::Solver;

#[derive(Default)]
pub struct Thought(Option<Box<Search>>);

impl Thought {
    /// A winning move, or if the search is stopped a hopeful one. There may be none in a lost
    /// position, or where any move wins. It also says whether the search has settled the position.
    pub fn choose(&mut self, solver: &Solver, position: &Position) -> (Option<Item>, bool) {
        let search = self.0.get_or_insert_with(|| solver.new_search().into());
        search.restart_count();
        let is_on_vertices = position.board().claim() == Claim::Vertices;
        if is_on_vertices && position.rules().is_unbiased() {
            return search.advise(position);
        }
        let side = position.to_move();
        let finding = search.run(position, u64::MAX);
        let is_settled = matches!(finding, Finding::Win(_));
        let turn = match finding {
            Finding::Win(Win { winner, turn, .. }) if winner == side => turn,
            Finding::Unfinished { turn, .. } if !turn.is_empty() => turn,
            _ => return (None, is_settled),
        };
        if is_on_vertices {
            return (turn.first().copied(), is_settled);
        }
        (Guide::new(position).finish(side, |item| turn.is_empty() || turn.contains(&item)), is_settled)
    }
}

/// A clone starts afresh, so that it does not share a memory limit.
impl Clone for Thought {
    fn clone(&self) -> Thought {
        Thought::default()
    }
}

impl fmt::Debug for Thought {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Thought").finish_non_exhaustive()
    }
}
