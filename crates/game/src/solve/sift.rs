//! Sorts moves into winning and losing by search. What is found about one move often settles others.

use super::plan::is_searchable;
use super::{Method, Moves, Solver};
use crate::methods::search::{self, Finding, Search, Win};
use crate::model::{Item, Position};

/// The positions that each move gets at first, so that a hard move does not use up the time of easy ones.
const FIRST_EFFORT: u64 = 100_000;

struct Sieve<'a> {
    solver: &'a Solver,
    search: &'a Search,
    position: &'a Position,
    /// The items that can still matter. Taking any other is like passing.
    live: Vec<Item>,
    moves: &'a mut Moves,
}

impl Solver {
    /// Settles as many undecided `moves` as the limits allow, but ends as soon as `enough` is seen to win.
    pub(super) fn sift(&self, search: &Search, position: &Position, moves: &mut Moves, enough: Option<Item>) {
        if !moves.undecided.is_empty()
            && self.allows(Method::Search)
            && is_searchable(position)
            && let Ok(live) = search::live_items(position)
        {
            Sieve { solver: self, search, position, live, moves }.run(enough);
        }
    }
}

impl Sieve<'_> {
    /// Like the methods below, returns `None` when the work must end.
    fn run(&mut self, enough: Option<Item>) -> Option<()> {
        if let Some(item) = enough {
            self.try_move(item, u64::MAX).filter(|()| !self.moves.wins(item))?;
        }
        if self.moves.winning.is_empty() {
            let finding = self.search.run(self.position, u64::MAX);
            self.learn(None, finding)?;
        }
        let mut effort = FIRST_EFFORT;
        while !self.moves.undecided.is_empty() {
            self.moves.undecided.clone().into_iter().try_for_each(|item| self.try_move(item, effort))?;
            effort = effort.saturating_mul(4);
        }
        Some(())
    }

    fn try_move(&mut self, item: Item, effort: u64) -> Option<()> {
        if self.moves.undecided.binary_search(&item).is_err() {
            return Some(());
        }
        let (mover, mut after) = (self.position.to_move(), self.position.clone());
        after.make_move(mover, item);
        let Some(winner) = self.solver.quick_winner(&after) else {
            return self.learn(Some(item), self.search.run(&after, effort));
        };
        // What goes for one item that cannot matter goes for all of them.
        let is_live = |item: Item| self.live.binary_search(&item).is_ok();
        self.moves.settle(winner == mover, |other| other == item || !(is_live(item) || is_live(other)));
        self.may_go_on()
    }

    /// Takes in what a search found for the position after `first`, or for the position itself.
    fn learn(&mut self, first: Option<Item>, finding: Finding) -> Option<()> {
        match finding {
            // A move that leaves the opponent's carrier whole is no better than `first`.
            Finding::Win(Win { winner, carrier, .. }) if winner != self.position.to_move() => {
                self.moves.settle(false, |item| first.is_none() || carrier.binary_search(&item).is_err());
            }
            Finding::Win(Win { mut turn, .. }) => {
                turn.extend(first.filter(|first| self.live.binary_search(first).is_ok()));
                let has_spare = turn.len() < self.position.moves_left() as usize;
                self.moves.settle(true, |item| has_spare || turn.contains(&item));
            }
            Finding::Unfinished { overflow: None, .. } => {}
            Finding::Unfinished { .. } | Finding::TooLarge(_) => return None,
        }
        self.may_go_on()
    }

    fn may_go_on(&self) -> Option<()> {
        (!self.moves.undecided.is_empty() && !self.search.should_stop()).then_some(())
    }
}
