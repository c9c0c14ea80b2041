//! Who wins, and with which moves.

mod annotation;
mod answer;
mod fastest;
mod moves;
mod plan;
mod review;
mod stopwatch;
mod swap;
mod threshold;
mod windows;

use std::sync::Arc;

pub use annotation::Annotation;
pub use answer::Answer;
pub(crate) use fastest::{has_horizon, longest_defence, quick_win};
pub use moves::Moves;
pub(crate) use plan::{Plan, Purpose};
pub use review::Grade;
pub use stopwatch::Stopwatch;
pub use threshold::Threshold;

use crate::base::{Result, error, keywords};
use crate::methods::lehman::{Analysis, ForestProof, WeakSpots};
use crate::methods::search::{Finding, Progress, Search, SearchLimits};
use crate::methods::theorems::Theorem;
use crate::methods::theorems::pairing::Pairing;
use crate::model::{Claim, Item, Move, Outcome, Position, Side};
use answer::Basis;

/// The positions that the search of one window of an infinite board may take.
const WINDOW_EFFORT: u64 = 20_000;

/// A way to settle a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The game is already over.
    Finished,
    /// Lehman's packing of two forests.
    Lehman,
    /// A win within one turn, a crossing theorem, peeling, a forest criterion, the box game, a rule of an infinite
    /// board or of the secure game, or one of the arguments for Hex.
    Theorem,
    /// Exact search, for any bias, of the whole board or of a minor.
    Search,
}

keywords!(Method, "a method", {
    Finished: "finished", Lehman: "lehman", Theorem: "theorem", Search: "search",
});

/// Settles positions, by the cheapest method that applies.
#[derive(Clone, Debug, Default)]
pub struct Solver {
    method: Option<Method>,
    needs_certificate: bool,
    limits: SearchLimits,
}

impl Solver {
    /// A solver that may use every method.
    pub fn new() -> Solver {
        Solver::default()
    }

    /// Allows one method only. Where it does not apply, and the game is not over, solving is an error.
    pub fn with_method(mut self, method: Method) -> Solver {
        self.method = Some(method);
        self
    }

    /// With `true`, passes over methods that cannot write a certificate, such as strategy stealing,
    /// and has a search keep its proof, which takes more memory.
    pub fn with_certificate(mut self, is_needed: bool) -> Solver {
        self.needs_certificate = is_needed;
        self
    }

    /// Has a search call `should_stop` every millisecond or so, on the thread that called the solver. Once
    /// that returns true, and for as long as it does, what is still open is undecided. Without it, a search
    /// runs to its end.
    ///
    /// ```
    /// use std::time::{Duration, Instant};
    /// use shannon_game::{Board, Position, Rules, Solver};
    ///
    /// let position = Position::new(Board::named("tri:9x6")?, Rules::default().with_bias(2, 3)?)?;
    /// let deadline = Instant::now() + Duration::from_millis(10);
    /// let solver = Solver::new().with_stop(move |_| Instant::now() > deadline);
    /// assert_eq!(solver.solve(&position)?.winner(), None);
    /// # Ok::<(), shannon_game::Error>(())
    /// ```
    pub fn with_stop(mut self, should_stop: impl Fn(Progress) -> bool + Send + Sync + 'static) -> Solver {
        self.limits.stop = Some(Arc::new(should_stop));
        self
    }

    /// Stops a search when the stopwatch's time is up. This replaces the callback of [`Solver::with_stop`].
    pub fn with_stopwatch(self, stopwatch: &Stopwatch) -> Solver {
        let stopwatch = stopwatch.clone();
        self.with_stop(move |_| stopwatch.is_up())
    }

    /// Stops a search soon after so many positions. On one thread that gives the same result on any machine.
    /// In a review, and for a [`Player`](crate::Player), the limit is for each move.
    pub fn with_node_limit(mut self, positions: u64) -> Solver {
        self.limits.positions = positions;
        self
    }

    /// A node limit that suits the game, and takes about a second: 250,000 positions, or fewer in the vertex game.
    pub fn with_short_node_limit(mut self) -> Solver {
        self.limits.work = 250_000;
        self
    }

    /// Sets the most memory that a search may use: 1 GiB by default. It takes what it needs as it goes.
    pub fn with_memory_limit(mut self, bytes: usize) -> Solver {
        self.limits.bytes = bytes;
        self
    }

    /// Searches on so many threads. The default is one, which starts none.
    pub fn with_threads(mut self, threads: usize) -> Solver {
        self.limits.threads = threads.max(1);
        self
    }

    pub(crate) fn purpose(&self) -> Purpose {
        if self.needs_certificate { Purpose::Certificate } else { Purpose::Answer }
    }

    pub(crate) fn limits(&self) -> &SearchLimits {
        &self.limits
    }

    pub(crate) fn new_search(&self) -> Search {
        Search::new(self.limits.clone(), false)
    }

    /// Says who wins. Lehman's method takes a few near-linear passes, and about 100 bytes an edge.
    /// A search takes exponential time: see [`Solver::with_stop`].
    pub fn solve(&self, position: &Position) -> Result<Answer> {
        self.solve_for(self.purpose(), position)
    }

    pub(crate) fn solve_for(&self, purpose: Purpose, position: &Position) -> Result<Answer> {
        let (mover, mut search) =
            (position.to_move(), Search::new(self.limits.clone(), self.needs_certificate));
        let has_outcome = position.rules().is_unbiased() && position.board().claim() == Claim::Edges;
        let packed_outcome = || has_outcome.then(|| self.outcome(position))?;
        // What the winner must take now, or any fair move if that is nothing.
        let claims = |items: &[Item]| items.iter().copied().map(Move::Claim).collect::<Vec<_>>();
        let or_any = |turn: Vec<Move>, any: Option<Item>| {
            if turn.is_empty() { claims(any.as_slice()) } else { turn }
        };
        let any = position.any_free_item();
        let plan = self.plan(position, purpose, None)?;
        if let Some(answer) = self.full_proof(&plan, purpose, position) {
            return Ok(answer);
        }
        let (basis, outcome, turn) = match plan {
            Plan::Swap(swapper) => return self.solve_before_swap(position, swapper),
            Plan::Finished(winner) => (Basis::Finished(winner), Some(Outcome::always(winner)), Vec::new()),
            Plan::Lehman(analysis) => {
                let finish = (position.moves_left() > 1).then(|| Theorem::by_one_turn(position)).flatten();
                let finish = finish.map(|theorem| ForestProof::finished(mover, theorem.opening));
                let proof = finish.unwrap_or_else(|| WeakSpots::default().proof(position, &analysis));
                let turn = or_any(claims(&proof.opening), analysis.edge_at_source(mover));
                (Basis::Lehman(proof), Some(analysis.outcome), turn)
            }
            Plan::Theorem(theorem) if !theorem.has_strategy() => {
                let turn = claims(&self.turn_after_stealing(&mut search, position));
                (Basis::Theorem(theorem), Some(Outcome::First), turn)
            }
            Plan::Theorem(theorem) => {
                // A winner who needs the move may or may not win without it.
                let is_always = theorem.opening.is_empty();
                let outcome = is_always.then_some(Outcome::always(theorem.winner));
                let turn = or_any(claims(&theorem.opening), any);
                (Basis::Theorem(theorem), outcome.or_else(packed_outcome), turn)
            }
            Plan::Windows => match self.solve_windows(position, None, WINDOW_EFFORT) {
                Some(window) if window.winner() == position.board().attacker() => {
                    let turn = or_any(window.turn_within(position), any);
                    (Basis::Window(window.into()), packed_outcome(), turn)
                }
                _ => (Basis::Open { has_tried_rules: self.allows(Method::Theorem) }, None, Vec::new()),
            },
            Plan::Search(engine) => match search.run(engine, position, u64::MAX) {
                // The search answers for one starter only.
                Finding::Win(win) => {
                    let turn = or_any(win.moves(position), any);
                    (Basis::Search(win, search.tried()), packed_outcome(), turn)
                }
                Finding::Unfinished { halt, .. } => {
                    let has_tried_theorems = self.allows(Method::Theorem);
                    (Basis::Undecided { halt, tried: search.tried(), has_tried_theorems }, None, Vec::new())
                }
            },
        };
        let turn = if basis.winner() == Some(mover) { turn } else { Vec::new() };
        let outcome = outcome.filter(|_| has_outcome);
        Ok(Answer {
            position: position.clone(),
            basis,
            outcome,
            turn,
            positions: search.positions(),
            turns: None,
        })
    }

    /// The winner, and the free items that are enough for the win, unless the search is stopped. In the (1,1) edge
    /// game they are those of Lehman's forests.
    pub(crate) fn carrier(&self, position: &Position) -> Result<Option<(Side, Vec<Item>)>> {
        if let Plan::Lehman(analysis) = self.plan(position, Purpose::Answer, None)? {
            let ForestProof { winner, opening, lists, .. } = WeakSpots::default().proof(position, &analysis);
            return Ok(Some((winner, [opening, lists.concat()].concat())));
        }
        let refusal = || error!(Inapplicable, "a carrier needs a search or Lehman's method");
        let engine = self.engine_for_moves(position).ok_or_else(refusal)?;
        Ok(match self.new_search().run(engine, position, u64::MAX) {
            Finding::Win(win) => Some((win.winner, win.carrier)),
            Finding::Unfinished { .. } => None,
        })
    }

    /// In place of a certificate that trusts the box lemma, one that trusts nothing, if a short search finds it.
    fn full_proof(&self, plan: &Plan, purpose: Purpose, position: &Position) -> Option<Answer> {
        const MOST_EDGES: usize = 128;
        const EFFORT: u64 = 200_000;
        let is_trusting =
            purpose == Purpose::Certificate && matches!(plan, Plan::Theorem(it) if it.is_by_boxes());
        if !is_trusting || !self.allows(Method::Search) || position.board().edge_count() > MOST_EDGES {
            return None;
        }
        let answer =
            self.with_effort(EFFORT).with_method(Method::Search).solve_for(purpose, position).ok()?;
        answer.winner().map(|_| answer)
    }

    /// The same solver on one thread, whose searches stop after so many positions too.
    fn with_effort(&self, effort: u64) -> Solver {
        self.clone().with_threads(1).with_node_limit(effort.min(self.limits.positions))
    }

    /// The outcome of a (1,1) edge game. Without a packing, it is known if both starts are settled by theorems.
    fn outcome(&self, position: &Position) -> Option<Outcome> {
        if !position.board().is_infinite() && position.board().boxes().is_none() {
            return Some(Analysis::of(position, None).outcome);
        }
        let winner = |starter: Side| {
            let mut position = position.clone();
            position.give_turn_to(starter);
            Solver::new().quick_winner(&position)
        };
        match Side::BOTH.map(winner) {
            [Some(Side::Breaker), _] => Some(Outcome::Breaker),
            [_, Some(Side::Maker)] => Some(Outcome::Maker),
            [first, second] => first.and(second).map(|_| Outcome::First),
        }
    }

    /// Strategy stealing names no move. Gross's pairing does in Bridg-it, and a short search on a small board of Hex.
    fn turn_after_stealing(&self, search: &mut Search, position: &Position) -> Vec<Item> {
        const MOST_CELLS: usize = 49;
        const EFFORT: u64 = 200_000;
        if position.board().claim() == Claim::Edges {
            return Pairing::new(position).and_then(|pairing| pairing.owed()).into_iter().collect();
        }
        let engine = self.engine_for_moves(position).filter(|_| position.free_items().count() <= MOST_CELLS);
        match engine.map(|engine| search.run(engine, position, EFFORT)) {
            Some(Finding::Win(win)) => win.turn,
            _ => Vec::new(),
        }
    }
}
