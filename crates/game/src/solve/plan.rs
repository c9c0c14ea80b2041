//! The one place that picks a method or a search engine. Solving, certifying and playing all start here.

use super::{Method, Solver};
use crate::base::{ErrorKind, Result, error};
use crate::methods::lehman::Analysis;
use crate::methods::search::{Engine, Finding};
use crate::methods::theorems::{NO_CERTIFICATE, Theorem};
use crate::model::{Claim, Position, Side};

/// Up to this many edges a packing takes no noticeable time.
const QUICK_PACKING: usize = 50_000;

/// What a plan must yield. Strategy stealing gives only the winner, so it serves only for an answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Answer,
    Certificate,
    Strategy,
}

/// How a position is settled.
pub(crate) enum Plan {
    /// The game is over, with this winner.
    Finished(Side),
    /// The winner of the (1,1) game wins, since the loser has one move a turn.
    Lehman(Analysis),
    /// The position meets the hypotheses of a theorem.
    Theorem(Theorem),
    /// Nothing quicker applies. The search may yet be too large, or be stopped.
    Search(Engine),
    /// A response game with passes. The search takes every turn to be whole, so only a win for the first player counts.
    OneSidedSearch(Engine),
    /// This side is yet to choose whether to swap, and so wins.
    Swap(Side),
}

impl Solver {
    /// Tries the methods that this solver allows, cheapest first. An `earlier` analysis is a head start.
    ///
    /// A response game has the bias of its longest turns, which the first player may always choose. So a
    /// method for that bias is sound if the first player wins or has one move a turn. Of the others only
    /// the brackets are, as they answer edge by edge.
    pub(crate) fn plan(
        &self,
        position: &Position,
        purpose: Purpose,
        earlier: Option<&Analysis>,
    ) -> Result<Plan> {
        if let Some(winner) = position.winner() {
            return Ok(Plan::Finished(winner));
        } else if let Some(swapper) = position.swapper() {
            return match purpose {
                Purpose::Certificate => Err(error!(
                    Inapplicable,
                    "the swap rule has no certificate: certify the position without it"
                )),
                _ => Ok(Plan::Swap(swapper)),
            };
        }
        if position.board().claim() == Claim::Vertices {
            return match self.method {
                None | Some(Method::Search)
                    if purpose == Purpose::Certificate && !position.rules().is_unbiased() =>
                {
                    Err(error!(Inapplicable, "a biased vertex game has no certificate"))
                }
                None | Some(Method::Search) => self.last_resort(position),
                Some(method) => Err(error!(
                    Inapplicable,
                    "the method {} does not apply to the vertex game",
                    method.as_str()
                )),
            };
        }
        let by_lehman = || self.allows(Method::Lehman).then(|| lehman(position, earlier))?.map(Plan::Lehman);
        let by_stealing = || Theorem::by_stealing(position).filter(|_| purpose == Purpose::Answer);
        let by_theorem = || {
            self.allows(Method::Theorem)
                .then(|| Theorem::of(position).or_else(by_stealing))?
                .map(Plan::Theorem)
        };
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
        let engine = engine_for(position);
        let reason = match self.method {
            None if is_searchable(position) => return Ok(Plan::Search(engine)),
            None => return Ok(Plan::OneSidedSearch(engine)),
            Some(Method::Search) if !is_searchable(position) => {
                "search does not apply to a response game in which the first player has several moves a turn"
            }
            Some(Method::Search) => match engine.live_items(position) {
                Ok(_) => return Ok(Plan::Search(engine)),
                Err(count) => &Finding::TooLarge(count).explain(position.board().claim()),
            },
            Some(Method::Theorem) if Theorem::by_stealing(position).is_some() => NO_CERTIFICATE,
            Some(Method::Theorem) => &format!("no theorem applies: {}", Theorem::refusal(position)),
            Some(Method::Finished) => "the game is not finished",
            Some(Method::Lehman) => {
                "Lehman's method does not apply: it needs the loser of the (1,1) game to have one move a turn"
            }
        };
        Err(ErrorKind::Inapplicable.because(reason))
    }

    /// The winner, if that takes no search.
    pub(crate) fn quick_winner(&self, position: &Position) -> Option<Side> {
        match self.plan(position, Purpose::Answer, None).ok()? {
            Plan::Finished(winner) | Plan::Swap(winner) => Some(winner),
            Plan::Lehman(analysis) => Some(analysis.outcome.winner(position.to_move())),
            Plan::Theorem(theorem) => Some(theorem.winner),
            Plan::Search(_) | Plan::OneSidedSearch(_) => None,
        }
    }

    /// Refuses a position to which a forced method does not apply.
    pub(crate) fn check_method(&self, position: &Position) -> Result<()> {
        self.method.map_or(Ok(()), |_| self.plan(position, self.purpose(), None).map(drop))
    }

    /// The engine for the moves that the plan for a position leaves open, if they may be searched.
    pub(super) fn engine_for_moves(&self, position: &Position) -> Option<Engine> {
        (self.allows(Method::Search) && is_searchable(position)).then(|| engine_for(position))
    }

    fn allows(&self, method: Method) -> bool {
        self.method.is_none_or(|forced| forced == method)
    }
}

fn engine_for(position: &Position) -> Engine {
    let is_like_hex = position.board().claim() == Claim::Vertices && position.rules().is_unbiased();
    if is_like_hex { Engine::ProofNumbers } else { Engine::HittingSets }
}

/// The search takes every turn to be a whole one. In a response game that holds only if nobody can pass.
fn is_searchable(position: &Position) -> bool {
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
