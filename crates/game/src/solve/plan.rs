//! The one place that picks a method or a search engine. Solving, certifying and playing all start here.

use super::{Method, Solver};
use crate::base::{ErrorKind, Result, bail, error};
use crate::methods::lehman::{Analysis, ForestProof};
use crate::methods::search::Engine;
use crate::methods::steiner;
use crate::methods::theorems::Theorem;
use crate::model::{Claim, Minor, Position, Side};

/// Up to this many edges a packing takes no noticeable time.
const QUICK_PACKING: usize = 50_000;

/// What a plan must yield. Strategy stealing gives only the winner, and the mirror pairing no certificate.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Answer,
    Certificate,
    Strategy,
}

impl Purpose {
    fn is_served_by(self, theorem: &Theorem) -> bool {
        match self {
            Purpose::Answer => true,
            Purpose::Certificate => theorem.lack_of_certificate().is_none(),
            Purpose::Strategy => theorem.has_strategy(),
        }
    }
}

type Prover = fn(&Position) -> Option<Theorem>;

/// The theorems of each game, in the order in which they are tried.
const ON_EDGES: [Prover; 7] = [
    Theorem::by_one_turn,
    Theorem::by_brackets,
    Theorem::by_forests,
    Theorem::by_stealing,
    Theorem::by_bundles,
    Theorem::by_crossings,
    Theorem::by_blocks,
];
const ON_SITES: [Prover; 2] = [Theorem::by_one_turn, Theorem::by_forests];
const ON_VERTICES: [Prover; 3] = [Theorem::by_one_turn, Theorem::by_mirror, Theorem::by_stealing];

/// How a position is settled.
pub(crate) enum Plan {
    /// The game is over, with this winner.
    Finished(Side),
    /// The winner of the (1,1) game wins, since the loser has one move a turn.
    Lehman(Analysis),
    /// The position meets the hypotheses of a theorem.
    Theorem(Theorem),
    /// Nothing quicker applies. The search may yet be stopped, or find no minor that is small enough.
    Search(Engine),
    /// No theorem holds a position on an infinite board, so finite windows of it are solved.
    Windows,
    /// This side is yet to choose whether to swap, and so wins.
    Swap(Side),
}

impl Plan {
    /// The winner of the position that it was made for, unless that takes a search.
    pub fn winner(&self, position: &Position) -> Option<Side> {
        match self {
            Plan::Finished(winner) | Plan::Swap(winner) => Some(*winner),
            Plan::Lehman(analysis) => Some(analysis.outcome.winner(position.to_move())),
            Plan::Theorem(theorem) => Some(theorem.winner),
            Plan::Search(_) | Plan::Windows => None,
        }
    }
}

impl Solver {
    /// Tries the methods that this solver allows, cheapest first. An `earlier` analysis is a head start.
    ///
    /// A response game has the bias of its longest turns, which the first player may always choose. So a
    /// method for that bias is sound if the first player wins or has one move a turn. Of the others the
    /// brackets answer edge by edge, and the search tries the passes.
    pub(crate) fn plan(
        &self,
        position: &Position,
        purpose: Purpose,
        earlier: Option<&Analysis>,
    ) -> Result<Plan> {
        if let Some(game) = position.uncertifiable().filter(|_| purpose == Purpose::Certificate) {
            let instead = match position.board().is_infinite() {
                _ if position.rules().is_secure() => "",
                true => ": certify a ball or a finite part of the strip",
                false => ": certify the position without it",
            };
            bail!(Inapplicable, "{game} has no certificate{instead}");
        } else if let Some(winner) = position.winner() {
            return Ok(Plan::Finished(winner));
        } else if let Some(swapper) = position.swapper() {
            return Ok(Plan::Swap(swapper));
        } else if position.rules().is_secure() {
            let refusal = || error!(Inapplicable, "the secure game is settled only by its theorem");
            return self
                .allows(Method::Theorem)
                .then(|| Plan::Theorem(Theorem::of_secure_game(position)))
                .ok_or_else(refusal);
        }
        let by_theorems = |theorems: &[Prover]| {
            let mut found =
                theorems.iter().filter(|_| self.allows(Method::Theorem)).filter_map(|by| by(position));
            found.find(|theorem| purpose.is_served_by(theorem)).map(Plan::Theorem)
        };
        let by_lehman = || self.allows(Method::Lehman).then(|| lehman(position, earlier))?.map(Plan::Lehman);
        let plan = match position.board().claim() {
            Claim::Vertices => by_theorems(&ON_VERTICES),
            Claim::Edges if position.board().is_infinite() => by_theorems(&[Theorem::on_infinite_board]),
            Claim::Edges if position.board().has_sites() => by_lehman().or_else(|| by_theorems(&ON_SITES)),
            // The criterion is exact, and far quicker than a packing.
            Claim::Edges if position.board().boxes().is_some() && purpose != Purpose::Certificate => {
                by_theorems(&[Theorem::by_bundles]).or_else(by_lehman).or_else(|| by_theorems(&ON_EDGES))
            }
            // Two forests take nothing on trust and find more moves, but other theorems are quicker at any size.
            Claim::Edges
                if position.rules().is_unbiased() || position.board().edge_count() <= QUICK_PACKING =>
            {
                by_lehman().or_else(|| by_theorems(&ON_EDGES))
            }
            Claim::Edges if needs_more_forests(position) => by_theorems(&ON_EDGES).or_else(by_lehman),
            Claim::Edges => {
                let (quick, others) = ON_EDGES.split_at(2);
                by_theorems(quick).or_else(by_lehman).or_else(|| by_theorems(others))
            }
        };
        plan.map_or_else(|| self.last_resort(position, purpose), Ok)
    }

    /// Search, or the reason why the forced method does not apply.
    fn last_resort(&self, position: &Position, purpose: Purpose) -> Result<Plan> {
        let (engine, claim) = (engine_for(position), position.board().claim());
        let reason = match self.method {
            None | Some(Method::Search)
                if purpose == Purpose::Certificate
                    && claim == Claim::Vertices
                    && engine == Engine::HittingSets =>
            {
                "a biased vertex game has no certificate, unless it is won within one turn"
            }
            Some(Method::Search) if position.board().has_sites() => "the search needs a source and a target",
            None | Some(Method::Search) if position.board().is_infinite() => return Ok(Plan::Windows),
            None | Some(Method::Search) => return Ok(Plan::Search(engine)),
            Some(Method::Theorem) if position.board().is_infinite() => {
                &format!("no theorem applies: {}", Theorem::refusal(position))
            }
            Some(Method::Theorem) => match Theorem::uncertified(position) {
                Some((_, lack)) => lack,
                None => &format!("no theorem applies: {}", refusals(position).join("; ")),
            },
            Some(Method::Finished) => "the game is not finished",
            Some(Method::Lehman) if position.board().is_infinite() => "Lehman's method needs a finite board",
            Some(Method::Lehman) if claim == Claim::Vertices => {
                "Lehman's method does not apply to the vertex game"
            }
            Some(Method::Lehman) => {
                "Lehman's method does not apply: it needs the loser of the (1,1) game to have one move a turn"
            }
        };
        Err(ErrorKind::Inapplicable.because(reason))
    }

    /// The winner, if that takes no search.
    pub(crate) fn quick_winner(&self, position: &Position) -> Option<Side> {
        self.plan(position, Purpose::Answer, None).ok()?.winner(position)
    }

    /// Refuses a position to which a forced method does not apply.
    pub(crate) fn check_method(&self, position: &Position) -> Result<()> {
        self.method.map_or(Ok(()), |_| self.plan(position, self.purpose(), None).map(drop))
    }

    /// The engine for the moves that the plan for a position leaves open, if they may be searched.
    pub(crate) fn engine_for_moves(&self, position: &Position) -> Option<Engine> {
        let is_searchable = !position.rules().is_secure() && !position.board().is_infinite();
        (self.allows(Method::Search) && is_searchable).then(|| engine_for(position))
    }

    pub(crate) fn allows(&self, method: Method) -> bool {
        self.method.is_none_or(|forced| forced == method)
    }
}

/// Why each theorem fails, for a position that none holds.
fn refusals(position: &Position) -> Vec<String> {
    let mut refusals = vec![no_win_in_turn(position)];
    if position.board().claim() == Claim::Vertices {
        refusals.push("strategy stealing needs an empty board hex:N with p = q".into());
        let mirror =
            "the mirror pairing needs an oblong board of Hex, no pair lost, and a loser with one move a turn";
        refusals.push(mirror.into());
        return refusals;
    }
    refusals.push(match ForestProof::side_with_more_forests(position) {
        Some(side) => format!("the forest criterion fails for {side}"),
        None => "the forest criteria need one side to have one move a turn, and the other more".into(),
    });
    if position.board().has_sites() {
        refusals.push("the other theorems need a source and a target".into());
        return refusals;
    }
    refusals.insert(1, Theorem::refusal(position));
    refusals.push("the box game needs a path of bundles, and the play on boxes or blocks a lattice with enough untouched length".into());
    refusals
}

/// Whether a win of the side to move within its turn is sure to be found.
pub(super) fn finds_wins_in_turn(position: &Position) -> bool {
    let is_steiner_tree = position.to_move() == Side::Maker && position.board().has_sites();
    !is_steiner_tree || position.winner().is_some() || steiner::is_exact(&Minor::of(position))
}

pub(super) fn no_win_in_turn(position: &Position) -> String {
    let verb = if finds_wins_in_turn(position) { "cannot win" } else { "is not seen to win" };
    format!("{} {verb} within this turn", position.to_move())
}

/// Whether the count of edges suggests that the side with more moves loses the (1,1) game.
fn needs_more_forests(position: &Position) -> bool {
    let is_dense = position.board().edge_count() > 2 * position.board().vertex_count();
    ForestProof::side_with_more_forests(position) == Some(if is_dense { Side::Breaker } else { Side::Maker })
}

fn engine_for(position: &Position) -> Engine {
    let is_like_hex = position.board().claim() == Claim::Vertices && position.rules().is_unbiased();
    if is_like_hex { Engine::ProofNumbers } else { Engine::HittingSets }
}

/// Extra moves never hurt, so a (1,1) win holds under any bias that leaves the loser one move.
fn lehman(position: &Position, earlier: Option<&Analysis>) -> Option<Analysis> {
    let has_one_move = |side| position.rules().bias(side) == 1;
    let analysis = (has_one_move(Side::Maker) || has_one_move(Side::Breaker))
        .then(|| Analysis::of(position, earlier))?;
    has_one_move(analysis.outcome.winner(position.to_move()).opponent()).then_some(analysis)
}
