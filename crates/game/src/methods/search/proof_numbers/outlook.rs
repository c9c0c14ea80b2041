//! What the tree search thinks of a position.

use std::cmp::Reverse;
use std::iter::successors;

use super::node::{Branch, SearchNode};
use crate::model::{Item, Side};

/// How a game of Hex stands, as far as the engine has looked. Only the `winner` is proved: the rest is its opinion.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outlook {
    /// Who wins, if the search has settled that.
    pub winner: Option<Side>,
    /// The mover's chance to win.
    pub win_rate: f32,
    /// The moves that are worth a look, the best first. A settled position has just one.
    pub candidates: Vec<Candidate>,
}

/// A move of an [`Outlook`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Candidate {
    /// The move, and the play that is expected to follow.
    pub line: Vec<Item>,
    /// The chance that it is the best move, at first sight.
    pub prior: f32,
    /// The simulations that began with it.
    pub simulations: u32,
    /// The mover's chance to win after it, if it has been tried.
    pub win_rate: Option<f32>,
}

impl Outlook {
    pub(super) fn settled(mover: Side, winner: Side, best: Option<Item>) -> Outlook {
        let win_rate = f32::from(winner == mover);
        let candidate =
            |item| Candidate { line: vec![item], prior: 1.0, simulations: 0, win_rate: Some(win_rate) };
        Outlook { winner: Some(winner), win_rate, candidates: Vec::from_iter(best.map(candidate)) }
    }

    pub(super) fn of<const W: usize>(root: &SearchNode<W>, items: &[Item]) -> Outlook {
        let (open, win_rate) = (root.undominated(), |value: f32| (1.0 + value) / 2.0);
        let mut branches: Vec<_> =
            root.branches.iter().filter(|branch| open.has(branch.cell) || branch.visits > 0).collect();
        branches.sort_by_key(|branch| Reverse((branch.visits, branch.work())));
        let total: f32 = branches.iter().map(|branch| branch.prior).sum();
        let candidate = |branch: &Branch<W>| Candidate {
            line: successors(Some(branch), |branch| branch.child.as_ref()?.best_branch())
                .map(|branch| items[branch.cell])
                .collect(),
            prior: branch.prior / total,
            simulations: branch.visits,
            win_rate: (branch.visits > 0).then(|| win_rate(branch.value)),
        };
        let candidates: Vec<Candidate> = branches.into_iter().map(candidate).collect();
        let best = candidates.first().and_then(|best| best.win_rate);
        Outlook { winner: None, win_rate: best.unwrap_or(win_rate(root.estimate)), candidates }
    }

    /// The move that the engine would play.
    pub fn best(&self) -> Option<Item> {
        self.candidates.first().map(|best| best.line[0])
    }
}
