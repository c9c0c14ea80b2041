//! Every winning move: from the plan where it tells them, and else by a search of each move.

use super::Solver;
use super::plan::{Plan, Purpose};
use crate::base::Result;
use crate::methods::search::{Engine, Finding, Halt, Search, Win};
use crate::model::{Item, Move, Outcome, Position, Side};

/// The positions that each move gets at first, so that a hard move does not use up the time of easy ones.
const FIRST_EFFORT: u64 = 100_000;
/// With more moves than this, each first gets no search, and then a very short one.
const MANY_MOVES: usize = 128;
const LEAST_EFFORT: u64 = 2000;

/// The legal moves of a position, sorted by what they do for the side to move. Unlisted ones lose.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Moves {
    pub(super) winning: Vec<Move>,
    pub(super) undecided: Vec<Move>,
}

impl Moves {
    /// The moves that win, in file order. A pass in a response game comes last.
    pub fn winning(&self) -> &[Move] {
        &self.winning
    }

    /// The moves that may win or lose, in file order.
    pub fn undecided(&self) -> &[Move] {
        &self.undecided
    }

    pub(crate) fn wins(&self, made: impl Into<Move>) -> bool {
        self.winning.binary_search(&made.into()).is_ok()
    }

    pub(crate) fn is_undecided(&self, made: impl Into<Move>) -> bool {
        self.undecided.binary_search(&made.into()).is_ok()
    }

    /// Records that the undecided claims which `is_known` picks all win, or all lose.
    fn settle(&mut self, they_win: bool, is_known: impl Fn(Item) -> bool) {
        let known = self.undecided.extract_if(.., |open| open.item().is_some_and(&is_known));
        self.winning.extend(known.filter(|_| they_win));
        self.winning.sort();
    }
}

impl Solver {
    /// Finds every winning move of the side to move. In the (1,1) game that costs about two solves. It is an error
    /// on an infinite board.
    pub fn moves(&self, position: &Position) -> Result<Moves> {
        self.moves_until(&mut self.new_search(), position, None)
    }

    /// Finds winning moves, and may leave the rest undecided once `enough` is among them.
    pub(super) fn moves_until(
        &self,
        search: &mut Search,
        position: &Position,
        enough: Option<Item>,
    ) -> Result<Moves> {
        position.board().check_finite("a list of all winning moves")?;
        let mover = position.to_move();
        // A forced theorem may be strategy stealing, which leaves every move undecided.
        let purpose = if self.method.is_none() { Purpose::Strategy } else { Purpose::Answer };
        let free = || position.legal_items().map(Move::Claim);
        let known_if = |wins: &dyn Fn(Item) -> bool| {
            let (winning, undecided) = free().partition(|open| open.item().is_some_and(wins));
            Moves { winning, undecided }
        };
        let mut moves = match self.plan(position, purpose, None)? {
            Plan::Swap(_) => return self.moves_before_swap(position),
            Plan::Finished(_) => Moves::default(),
            Plan::Lehman(analysis) if analysis.outcome.winner(mover) != mover => Moves::default(),
            Plan::Lehman(analysis) if analysis.outcome != Outcome::First || position.moves_left() > 1 => {
                known_if(&|_| true)
            }
            Plan::Lehman(analysis) => {
                let openings = analysis.winning_openings(mover);
                match position.rules().is_unbiased() {
                    true => Moves {
                        winning: openings.into_iter().map(Move::Claim).collect(),
                        undecided: Vec::new(),
                    },
                    false => known_if(&|item| openings.binary_search(&item).is_ok()),
                }
            }
            Plan::Theorem(theorem) if theorem.winner != mover => Moves::default(),
            Plan::Theorem(theorem)
                if theorem.has_strategy() && theorem.opening.len() < position.moves_left() as usize =>
            {
                known_if(&|_| true)
            }
            Plan::Theorem(_) if position.rules().is_secure() => self.moves_one_by_one(search, position),
            Plan::Theorem(theorem) => match theorem.winning_moves(position) {
                Some(items) => {
                    Moves { winning: items.into_iter().map(Move::Claim).collect(), undecided: Vec::new() }
                }
                None => known_if(&|item| theorem.opening.binary_search(&item).is_ok()),
            },
            Plan::Search(_) | Plan::Windows => known_if(&|_| false),
        };
        if position.board().has_sites() {
            self.settle_among_sites(search, position, &mut moves, enough);
        } else if !moves.undecided.is_empty()
            && let Some(engine) = self.engine_for_moves(position)
        {
            let live = engine.live_items(position);
            MoveSearch { solver: self, search, engine, position, live, moves: &mut moves }.run(enough);
        }
        if position.may_pass() && position.winner().is_none() && enough.is_none_or(|item| !moves.wins(item)) {
            match self.winner_after_pass(search, position) {
                Some(winner) => moves.winning.extend((winner == mover).then_some(Move::Pass)),
                None => moves.undecided.push(Move::Pass),
            }
        }
        Ok(moves)
    }

    /// The winning moves of a game that takes no search.
    fn moves_one_by_one(&self, search: &Search, position: &Position) -> Moves {
        let (mut moves, mut after) = (Moves::default(), position.clone());
        for made in position.legal_items().map(Move::Claim) {
            let before = after.make_move(position.to_move(), made);
            match (!search.should_stop()).then(|| self.quick_winner(&after)).flatten() {
                Some(winner) => moves.winning.extend((winner == position.to_move()).then_some(made)),
                None => moves.undecided.push(made),
            }
            after.take_back(made, before);
        }
        moves
    }

    /// Settles what it can of the undecided moves: all by the theorems first, and then each by a search of pairs.
    fn settle_among_sites(
        &self,
        search: &mut Search,
        position: &Position,
        moves: &mut Moves,
        enough: Option<Item>,
    ) {
        let (mover, engine) = (position.to_move(), self.engine_for_moves(position));
        let winner = |search: &mut Search, position: &Position, effort: u64| {
            let searched =
                || engine.filter(|_| effort > 0).and_then(|it| search.run(it, position, effort).winner());
            self.quick_winner(position).or_else(searched)
        };
        for effort in [0, FIRST_EFFORT, u64::MAX] {
            let may_be_lost = moves.winning.is_empty() && !moves.undecided.is_empty();
            if may_be_lost && winner(search, position, effort) == Some(mover.opponent()) {
                moves.undecided.clear();
            }
            let open: Vec<Item> = moves.undecided.iter().filter_map(|open| open.item()).collect();
            for item in enough.into_iter().chain(open) {
                if enough.is_some_and(|item| moves.wins(item)) || search.should_stop() {
                    return;
                }
                let mut after = position.clone();
                after.make_move(mover, item);
                if let Some(winner) =
                    moves.is_undecided(item).then(|| winner(search, &after, effort)).flatten()
                {
                    moves.settle(winner == mover, |other| other == item);
                }
            }
        }
    }

    fn winner_after_pass(&self, search: &mut Search, position: &Position) -> Option<Side> {
        let mut after = position.clone();
        after.make_move(position.to_move(), Move::Pass);
        self.quick_winner(&after)
            .or_else(|| search.run(self.engine_for_moves(&after)?, &after, u64::MAX).winner())
    }
}

/// Sorts undecided moves into winning and losing. What is found about one move often settles others.
struct MoveSearch<'a> {
    solver: &'a Solver,
    search: &'a mut Search,
    engine: Engine,
    position: &'a Position,
    /// The items that can still matter. Taking any other is like passing.
    live: Vec<Item>,
    moves: &'a mut Moves,
}

impl MoveSearch<'_> {
    /// Like the methods below, returns `None` when the work must end.
    fn run(&mut self, enough: Option<Item>) -> Option<()> {
        if let Some(item) = enough {
            self.try_move(item, u64::MAX).filter(|()| !self.moves.wins(item))?;
        }
        if self.moves.winning.is_empty() {
            let finding = self.search.run(self.engine, self.position, u64::MAX);
            self.learn(None, finding)?;
        }
        let is_large = self.live.len() > MANY_MOVES;
        let (mut effort, mut has_passed) = (if is_large { 0 } else { FIRST_EFFORT }, !is_large);
        while !self.moves.undecided.is_empty() {
            has_passed = has_passed || self.try_pass(effort.saturating_mul(16).max(FIRST_EFFORT))?;
            let undecided: Vec<Item> = self.moves.undecided.iter().filter_map(|open| open.item()).collect();
            undecided.into_iter().try_for_each(|item| self.try_move(item, effort))?;
            effort = effort.saturating_mul(4).max(LEAST_EFFORT);
        }
        Some(())
    }

    /// If the mover wins without this move, every move wins. If not, only those in the opponent's carrier can.
    /// Returns whether that is now known.
    fn try_pass(&mut self, effort: u64) -> Option<bool> {
        let (mover, mut after) = (self.position.to_move(), self.position.clone());
        after.waste_move();
        let finding = self.search.run(self.engine, &after, effort);
        if let Finding::Win(Win { winner, carrier, .. }) = &finding {
            self.moves
                .settle(*winner == mover, |item| *winner == mover || carrier.binary_search(&item).is_err());
        }
        self.may_go_on().map(|()| !matches!(finding, Finding::Unfinished { halt: Halt::Stopped, .. }))
    }

    fn try_move(&mut self, item: Item, effort: u64) -> Option<()> {
        if !self.moves.is_undecided(item) {
            return Some(());
        }
        let (mover, mut after) = (self.position.to_move(), self.position.clone());
        after.make_move(mover, item);
        let Some(winner) = self.solver.quick_winner(&after) else {
            if effort == 0 {
                return self.may_go_on();
            }
            let finding = self.search.run(self.engine, &after, effort);
            return self.learn(Some(item), finding);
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
            Finding::Win(Win { mut turn, pass_after, .. }) => {
                turn.extend(first.filter(|first| self.live.binary_search(first).is_ok()));
                let length =
                    pass_after.map_or(self.position.moves_left(), |more| more + u32::from(first.is_some()));
                let has_spare = turn.len() < length as usize;
                self.moves.settle(true, |item| has_spare || turn.contains(&item));
            }
            Finding::Unfinished { halt: Halt::Stopped, .. } => {}
            Finding::Unfinished { .. } => return None,
        }
        self.may_go_on()
    }

    fn may_go_on(&self) -> Option<()> {
        (!self.moves.undecided.is_empty() && !self.search.should_stop()).then_some(())
    }
}
