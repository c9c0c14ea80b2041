//! Who wins, and with which moves.

mod answer;
mod moves;
mod plan;
mod review;
mod stopwatch;
mod swap;

use std::sync::Arc;

pub use answer::Answer;
pub use moves::Moves;
pub(crate) use plan::{Plan, Purpose};
pub use review::Grade;
pub use stopwatch::Stopwatch;

use crate::base::{Result, keywords};
use crate::methods::lehman::Analysis;
use crate::methods::search::{Finding, Progress, Search, SearchLimits};
use crate::methods::theorems::Theorem;
use crate::methods::theorems::pairing::Pairing;
use crate::model::{Claim, Item, Move, Outcome, Position};
use answer::Basis;

/// A way to settle a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The game is already over.
    Finished,
    /// Lehman's packing of two forests.
    Lehman,
    /// A crossing theorem, peeling, strategy stealing or the argument for the swap rule.
    Theorem,
    /// Exact search, for any bias, with at most 512 free items that can still matter.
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

    /// With `true`, passes over methods that cannot write a certificate, which strategy stealing cannot,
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
        let (basis, outcome, winning_move) = match self.plan(position, purpose, None)? {
            Plan::Swap(swapper) => return self.solve_before_swap(position, swapper),
            Plan::Finished(winner) => (Basis::Finished(winner), Some(Outcome::always(winner)), None),
            Plan::Lehman(analysis) => {
                let proof = analysis.proof(mover);
                let winning_move =
                    (proof.winner == mover).then(|| proof.opening.or_else(|| analysis.edge_at_source(mover)));
                (Basis::Lehman(proof), Some(analysis.outcome), winning_move.flatten())
            }
            Plan::Theorem(theorem) => {
                let (outcome, winning_move) = conclusions(&theorem, position);
                (Basis::Theorem(theorem), outcome, winning_move)
            }
            ref plan @ (Plan::Search(engine) | Plan::OneSidedSearch(engine)) => {
                let finding = search.run(engine, position, u64::MAX);
                let second = position.rules().first().opponent();
                if matches!(plan, Plan::OneSidedSearch(_)) && finding.winner() == Some(second) {
                    (Basis::Unknown, None, None)
                } else {
                    let winning_move = match &finding {
                        Finding::Win(win) if win.winner == mover => {
                            win.turn.first().copied().or(position.free_items().next())
                        }
                        _ => None,
                    };
                    // The search answers for one starter only.
                    let outcome = (has_outcome && finding.winner().is_some())
                        .then(|| Analysis::of(position, None).outcome);
                    (Basis::Search(finding), outcome, winning_move)
                }
            }
        };
        let (outcome, winning_move) = (outcome.filter(|_| has_outcome), winning_move.map(Move::Claim));
        Ok(Answer { position: position.clone(), basis, outcome, winning_move, positions: search.positions() })
    }
}

/// The outcome, if the game is unbiased, and a winning move, as far as a theorem gives them.
fn conclusions(theorem: &Theorem, position: &Position) -> (Option<Outcome>, Option<Item>) {
    let is_unbiased = position.rules().is_unbiased();
    if !theorem.has_strategy() {
        // With one move a turn, Gross's pairing is a strategy for the starter.
        let pairing = is_unbiased.then(|| Pairing::new(position)).flatten();
        return (Some(Outcome::First), pairing.and_then(|pairing| pairing.owed()));
    }
    // A winner who needs the move may or may not win without it.
    let outcome = match theorem.opening[..] {
        [] => Some(Outcome::always(theorem.winner)),
        _ => is_unbiased.then(|| Analysis::of(position, None).outcome),
    };
    let item = theorem.opening.first().copied().or_else(|| position.free_items().next());
    (outcome, item.filter(|_| theorem.winner == position.to_move()))
}
