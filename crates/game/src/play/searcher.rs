//! Moves by search. What one search has solved is kept for the next.

use std::fmt;

use super::heuristics::Heuristics;
use crate::methods::search::{Engine, Finding, Outlook, Search, Win};
use crate::model::{Claim, Move, Position};
use crate::solve::Solver;

#[derive(Default)]
pub struct Searcher(Option<Box<Search>>);

/// Whether it is Hex with one move a turn, and may be searched.
pub fn has_tree_search(solver: &Solver, position: &Position) -> bool {
    position.board().hex().is_some() && solver.engine_for_moves(position) == Some(Engine::ProofNumbers)
}

impl Searcher {
    /// The search, with all of its node limit left.
    pub fn restart(&mut self, solver: &Solver) -> &mut Search {
        let search = self.0.get_or_insert_with(|| solver.new_search().into());
        search.restart_count();
        search
    }

    /// A winning move, or if the search is stopped a hopeful one. There may be none in a lost
    /// position, or where any move wins. It also says whether the search has settled the position.
    pub fn choose(&mut self, solver: &Solver, engine: Engine, position: &Position) -> (Option<Move>, bool) {
        let (search, side) = (self.restart(solver), position.to_move());
        if has_tree_search(solver, position) {
            // A forced move is played at once. It can be no mistake.
            let is_clear = |outlook: &Outlook| outlook.winner.is_some() || outlook.candidates.len() == 1;
            let glance = Some(search.think(position, 1)).filter(is_clear);
            let outlook = glance.unwrap_or_else(|| search.think(position, u64::MAX));
            return (outlook.best().map(Move::Claim), is_clear(&outlook));
        }
        let (turn, is_settled) = match search.run(engine, position, u64::MAX) {
            Finding::Win(Win { pass_after: Some(0), .. }) => return (Some(Move::Pass), true),
            Finding::Win(Win { winner, turn, .. }) if winner == side => (turn, true),
            Finding::Win(Win { defence, .. }) => return (defence.map(Move::Claim), true),
            Finding::Unfinished { turn, .. } if !turn.is_empty() => (turn, false),
            _ => return (None, false),
        };
        let best = match position.board().claim() {
            Claim::Vertices => turn.first().copied(),
            Claim::Edges => {
                Heuristics::new(position).finish(side, |item| turn.is_empty() || turn.contains(&item))
            }
        };
        (best.map(Move::Claim), is_settled)
    }
}

/// A clone starts afresh, so that it does not share a memory limit.
impl Clone for Searcher {
    fn clone(&self) -> Searcher {
        Searcher::default()
    }
}

impl fmt::Debug for Searcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").finish_non_exhaustive()
    }
}
