//! Who wins, and with which moves.

mod answer;
mod plan;
mod review;
mod sift;
mod swap;

use std::sync::Arc;

pub use answer::{Answer, Moves};
pub(crate) use plan::Plan;
pub use review::Grade;

use crate::base::{ErrorKind, Result, keywords};
use crate::methods::lehman::Analysis;
use crate::methods::search::{Finding, Limits, Progress, Search};
use crate::methods::theorems::Theorem;
use crate::methods::theorems::pairing::Pairing;
use crate::model::{Claim, Item, Outcome, Position};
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
    limits: Limits,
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

    pub(crate) fn new_search(&self) -> Search {
        Search::new(self.limits.clone(), false)
    }

    /// Says who wins. Lehman's method takes a few near-linear passes, and about 100 bytes an edge.
    /// A search takes exponential time: see [`Solver::with_stop`].
    pub fn solve(&self, position: &Position) -> Result<Answer> {
        if let Some(swapper) = position.swapper() {
            return self.solve_before_swap(position, swapper);
        }
        let (mover, search) = (position.to_move(), Search::new(self.limits.clone(), self.needs_certificate));
        let has_outcome = position.rules().is_unbiased() && position.board().claim() == Claim::Edges;
        let (basis, outcome, winning_move) = match self.plan(position, None)? {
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
            plan @ (Plan::Search | Plan::Unknown) => match self.search(&search, position)? {
                // The search knows no passes, so a win for the side that must answer them shows nothing.
                Finding::Win(win)
                    if matches!(plan, Plan::Unknown) && win.winner != position.rules().first() =>
                {
                    (Basis::Unknown, None, None)
                }
                finding => {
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
            },
        };
        let outcome = outcome.filter(|_| has_outcome);
        Ok(Answer { position: position.clone(), basis, outcome, winning_move, positions: search.positions() })
    }

    fn search(&self, search: &Search, position: &Position) -> Result<Finding> {
        if self.needs_certificate
            && position.board().claim() == Claim::Vertices
            && !position.rules().is_unbiased()
        {
            return Err(ErrorKind::Inapplicable.because("a biased vertex game has no certificate"));
        }
        Ok(search.run(position, u64::MAX))
    }

    /// Finds every winning move of the side to move. In the (1,1) game that costs about two solves.
    pub fn moves(&self, position: &Position) -> Result<Moves> {
        self.moves_until(&self.new_search(), position, None)
    }

    /// Finds winning moves, and may leave the rest undecided once `enough` is among them.
    pub(crate) fn moves_until(
        &self,
        search: &Search,
        position: &Position,
        enough: Option<Item>,
    ) -> Result<Moves> {
        if position.swapper().is_some() {
            return self.moves_before_swap(position);
        }
        let mover = position.to_move();
        let mut moves = Moves::default();
        // What cannot be certified names no move either.
        match self.clone().with_certificate(self.method.is_none()).plan(position, None)? {
            Plan::Finished(_) => {}
            Plan::Lehman(analysis) if analysis.outcome.winner(mover) != mover => {}
            Plan::Lehman(analysis) if analysis.outcome != Outcome::First || position.moves_left() > 1 => {
                moves.winning = position.free_items().collect();
            }
            Plan::Lehman(analysis) => {
                moves.winning = analysis.winning_openings(mover);
                if !position.rules().is_unbiased() {
                    let is_open = |item: &_| moves.winning.binary_search(item).is_err();
                    moves.undecided = position.free_items().filter(is_open).collect();
                }
            }
            Plan::Theorem(theorem) if theorem.winner != mover => {}
            Plan::Theorem(theorem) => {
                let has_spare =
                    theorem.has_strategy() && theorem.opening.len() < position.moves_left() as usize;
                let wins = |item: &Item| has_spare || theorem.opening.binary_search(item).is_ok();
                (moves.winning, moves.undecided) = position.free_items().partition(wins);
            }
            Plan::Search | Plan::Unknown => moves.undecided = position.free_items().collect(),
        }
        self.sift(search, position, &mut moves, enough);
        Ok(moves)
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
