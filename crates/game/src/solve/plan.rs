//! The one place that picks a method. Solving, certifying and playing all start here.

use super::{Method, Solver};
use crate::base::{ErrorKind, Result};
use crate::methods::lehman::Analysis;
use crate::methods::search;
use crate::methods::theorems::{NO_CERTIFICATE, Theorem};
use crate::model::{Claim, Position, Side};

/// Up to this many edges a packing takes no noticeable time.
const QUICK_PACKING: usize = 50_000;

/// How a position is settled.
pub(crate) enum Plan {
    /// The game is over, with this winner.
    Finished(Side),
    /// The winner of the (1,1) game wins, since the loser has one move a turn.
    Lehman(Analysis),
    /// The position meets the hypotheses of a theorem.
    Theorem(Theorem),
    /// Nothing quicker applies. The search may yet be too large, or be stopped.
    Search,
    /// No method applies in full: it is a response game with passes.
    Unknown,
}

impl Solver {
    /// Tries the methods that this solver allows, cheapest first. An `earlier` analysis is a head start.
    ///
    /// A response game has the bias of its longest turns, which the first player may always choose. So a
    /// method for that bias is sound if the first player wins or has one move a turn. Of the others only
    /// the brackets are, as they answer edge by edge.
    pub(crate) fn plan(&self, position: &Position, earlier: Option<&Analysis>) -> Result<Plan> {
        if let Some(winner) = position.winner() {
            return Ok(Plan::Finished(winner));
        }
        if position.board().claim() == Claim::Vertices {
            return match self.method {
                None | Some(Method::Search) => self.last_resort(position),
                Some(method) => Err(ErrorKind::Inapplicable
                    .because(format!("the method {} does not apply to the vertex game", method.as_str()))),
            };
        }
        let by_lehman = || self.allows(Method::Lehman).then(|| lehman(position, earlier))?.map(Plan::Lehman);
        let by_theorem = || self.allows(Method::Theorem).then(|| self.theorem(position))?.map(Plan::Theorem);
        // A packing takes nothing on trust and finds more moves, but a theorem is quick at any size.
        let plan = if position.rules().is_unbiased() || position.board().edge_count() <= QUICK_PACKING {
            by_lehman().or_else(by_theorem)
        } else {
            by_theorem().or_else(by_lehman)
        };
        plan.map_or_else(|| self.last_resort(position), Ok)
    }

    /// Search, or the reason why the forced method does not apply.
    fn last_resort(&self, position: &Position) -> Result<Plan> {
        match self.method {
            None => Ok(if is_searchable(position) { Plan::Search } else { Plan::Unknown }),
            Some(Method::Search) if !is_searchable(position) => Err(ErrorKind::Inapplicable.because(
                "search does not apply to a response game in which the first player has several moves a turn",
            )),
            Some(Method::Search) => match search::live_items(position) {
                Ok(_) => Ok(Plan::Search),
                Err(count) => Err(ErrorKind::Inapplicable.because(search::too_large(count, position.board().claim()))),
            },
            Some(Method::Theorem) if Theorem::by_stealing(position).is_some() => {
                Err(ErrorKind::Inapplicable.because(NO_CERTIFICATE))
            }
            Some(Method::Theorem) => {
                Err(ErrorKind::Inapplicable.because(format!("no theorem applies: {}", Theorem::refusal(position))))
            }
            Some(Method::Finished) => Err(ErrorKind::Inapplicable.because("the game is not finished")),
            Some(Method::Lehman) => Err(ErrorKind::Inapplicable.because(
                "Lehman's method does not apply: it needs the loser of the (1,1) game to have one move a turn",
            )),
        }
    }

    /// The winner, if that takes no search.
    pub(crate) fn quick_winner(&self, position: &Position) -> Option<Side> {
        match self.plan(position, None).ok()? {
            Plan::Finished(winner) => Some(winner),
            Plan::Lehman(analysis) => Some(analysis.outcome.winner(position.to_move())),
            Plan::Theorem(theorem) => Some(theorem.winner),
            Plan::Search | Plan::Unknown => None,
        }
    }

    /// Refuses a position to which a forced method does not apply.
    pub(crate) fn check_method(&self, position: &Position) -> Result<()> {
        self.method.map_or(Ok(()), |_| self.plan(position, None).map(drop))
    }

    fn theorem(&self, position: &Position) -> Option<Theorem> {
        Theorem::of(position).or_else(|| Theorem::by_stealing(position).filter(|_| !self.needs_certificate))
    }

    pub(crate) fn allows(&self, method: Method) -> bool {
        self.method.is_none_or(|forced| forced == method)
    }
}

/// The search takes every turn to be a whole one. In a response game that holds only if nobody can pass.
pub(super) fn is_searchable(position: &Position) -> bool {
    let rules = position.rules();
    rules.response().is_none() || rules.bias(rules.first()) == 1
}

/// Extra moves never hurt, so a (1,1) win holds under any bias that leaves the loser one move.
fn lehman(position: &Position, earlier: Option<&Analysis>) -> Option<Analysis> {
    let has_one_move = |side| position.rules().bias(side) == 1;
    let analysis = (has_one_move(Side::Maker) || has_one_move(Side::Breaker))
        .then(|| Analysis::of(position, earlier))?;
    has_one_move(analysis.outcome.winner(position.to_move()).opponent()).then_some(analysis)
}
