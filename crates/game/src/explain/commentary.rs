//! What to tell those who watch a game: whose move it is, who wins, and why.

use std::collections::BTreeMap;

use super::blunders::{Verdicts, start_of_turn};
use super::facts::Explainer;
use super::overlay::Overlay;
use super::words;
use crate::base::count;
use crate::methods::theorems::Theorem;
use crate::methods::words::after_unnamed;
use crate::model::{Game, Infinite, Outcome, Position, Side};
use crate::solve::{Answer, Method, Solver};

/// Who is told, and what they have seen.
#[derive(Clone, Copy, Debug)]
pub struct Audience<'a> {
    /// The side of a person who plays against the engine.
    pub person: Option<Side>,
    /// The overlays of their picture.
    pub shown: &'a [Overlay],
    /// What is known of this game.
    pub verdicts: &'a Verdicts,
    /// The seconds after which the search for the answer was cut short, if it was.
    pub cut_short: Option<f64>,
}

/// The sentences about a position.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Commentary {
    /// Whose move it is, or who has won.
    pub headline: String,
    /// The headline while the engine looks for its move.
    pub thinking: String,
    /// What the player must do, or how the game has ended.
    pub task: String,
    /// The side that is known to win.
    pub winner: Option<Side>,
    /// That in words.
    pub verdict: String,
    /// Why.
    pub reason: String,
    /// The moves that are seen to have thrown a win away, by their places in the history.
    pub blunders: BTreeMap<usize, String>,
}

impl Commentary {
    /// The commentary on a game's position, of which `answer` is the solution.
    pub fn new(game: &Game, answer: &Answer, audience: Audience) -> Commentary {
        let (position, history) = (game.position(), game.history().collect::<Vec<_>>());
        let is_searched = matches!(answer.method(), None | Some(Method::Search));
        let earlier = is_searched.then(|| win_before_this_turn(game)).flatten();
        let winner =
            answer.winner().or(earlier.as_ref().map(|it| it.0)).or_else(|| audience.verdicts.winner(game));
        let reason =
            earlier.map(|it| it.1).unwrap_or_else(|| match (answer.winner(), winner, audience.cut_short) {
                (Some(winner), ..) if game.winner().is_none() => why(game, answer, winner, audience.shown),
                (None, Some(_), _) => "this follows from an earlier look at this game".into(),
                (None, _, Some(0.0)) => {
                    "no rule settles this position, and it has not been searched to the end".into()
                }
                (None, _, Some(seconds)) => {
                    format!("no rule settles this position, and the search ran out of time after {seconds} s")
                }
                _ => answer.reason(),
            });
        let blunder = |at: usize| (at, format!("{} threw the win away.", words::name(game, history[at].1)));
        Commentary {
            headline: headline(game, audience.person),
            thinking: format!("{} is thinking…", position.to_move()),
            task: task(game, audience.person),
            winner,
            verdict: match winner {
                Some(winner) if game.winner().is_some() => format!("{winner} has won"),
                Some(winner) => format!("{winner} wins with best play"),
                None => "Undecided".into(),
            },
            reason: words::sentence(&reason),
            blunders: audience.verdicts.blunders(&history).into_iter().map(blunder).collect(),
        }
    }
}

/// The side that waits, if a rule gave it the win when this turn began, and why. Most rules speak of whole turns only.
fn win_before_this_turn(game: &Game) -> Option<(Side, String)> {
    let (mover, earlier) = (game.position().to_move(), start_of_turn(game));
    let (waiting, start) = (mover.opponent(), earlier.position());
    if earlier.moves().len() == game.moves().len() || Solver::new().quick_winner(start)? != waiting {
        return None;
    }
    let kept = || format!("{waiting} had a win when this turn began, and no move of {mover}'s can undo that");
    Some((waiting, by_brackets(start).map_or_else(kept, |theorem| theorem.explain_plainly(start))))
}

/// The crossing theorem that holds a position on a finite lattice, if its strategy is the brackets and not peeling.
fn by_brackets(position: &Position) -> Option<Theorem> {
    position.board().lattice()?;
    Theorem::by_brackets(position).filter(Theorem::is_by_brackets)
}

fn headline(game: &Game, person: Option<Side>) -> String {
    let (position, side) = (game.position(), game.position().to_move());
    let left = count(position.moves_left() as usize, "move", "moves");
    let left = if position.rules().bias(side) > 1 { format!(", {left} left") } else { String::new() };
    match game.winner() {
        Some(winner) if person == Some(winner) => "You win!".into(),
        Some(winner) => format!("{winner} wins"),
        None if person == Some(side) => format!("Your move{left}"),
        None => format!("{side} to move{left}"),
    }
}

fn task(game: &Game, person: Option<Side>) -> String {
    let position = game.position();
    let side = person.unwrap_or(position.to_move());
    match (game.winner(), person) {
        (Some(Side::Maker), _) if position.winner_by_connection().is_some() => {
            format!("Maker has joined {}.", words::goal(position.board()))
        }
        (Some(winner), _) => format!("{}.", position.ending(winner)),
        (None, Some(_)) => format!("You are {side}: claim {}.", aim(position, side)),
        (None, None) => format!("{side} claims {}.", aim(position, side)),
    }
}

/// What a side claims, and what for.
fn aim(position: &Position, side: Side) -> String {
    let (board, goal) = (position.board(), words::goal(position.board()));
    let is_percolation = matches!(board.infinite(), Some(Infinite::Percolation(_)));
    let aim = match (side, board.attacker()) {
        (Side::Maker, _) if position.rules().is_secure() => "to close every breach within the turn".into(),
        (Side::Breaker, _) if position.rules().is_secure() => {
            "that are free or blue, to open more breaches than Maker can close".into()
        }
        (Side::Maker, _) if is_percolation => "to keep the origin from being enclosed".into(),
        (Side::Breaker, _) if is_percolation => "to enclose the origin".into(),
        (Side::Maker, Some(Side::Breaker)) => "to keep Breaker from cutting the strip".into(),
        (Side::Breaker, Some(Side::Breaker)) => "to cut the strip from bottom to top".into(),
        (Side::Maker, _) => format!("to join {goal}"),
        (Side::Breaker, _) => format!("to stop Maker joining {goal}"),
    };
    format!("{} {aim}", board.nouns()[1])
}

/// Why the winner of an unfinished game wins, in words that fit the overlays that are `shown`.
/// The answer's own reason may name other trees than the picture shows, and would give the next move away.
fn why(game: &Game, answer: &Answer, winner: Side, shown: &[Overlay]) -> String {
    let (position, explainer) = (game.position(), Explainer::of(game));
    let holds = |overlay| shown.contains(&overlay) && explainer.owed(overlay, winner).is_some();
    let is_by_lehman = answer.method() == Some(Method::Lehman);
    if let Some(finish) = is_by_lehman.then(|| Theorem::by_one_turn(position)).flatten() {
        return finish.explain(position);
    } else if let Some(spot) = answer.weak_spot().filter(|_| !shown.contains(&Overlay::Forests)) {
        return spot;
    } else if holds(Overlay::Pairs) {
        return format!(
            "by Gross's pairing: {winner} gets the corner and an edge of every pair, which is enough"
        );
    } else if holds(Overlay::Brackets)
        && let Some(theorem) = by_brackets(position)
        && theorem.winner == winner
        && !position.rules().is_secure()
    {
        return theorem.explain_plainly(position);
    }
    let strategy = if winner == Side::Maker { Overlay::Trees } else { Overlay::Forests };
    let proof = (is_by_lehman || holds(strategy)).then(|| explainer.forests(strategy)).flatten();
    let Some(proof) = proof.filter(|proof| proof.lists.iter().any(|list| !list.is_empty())) else {
        return answer.plain_reason();
    };
    if let Some(spot) = proof.weak_spot(position) {
        return spot;
    }
    let goal = position.board().goal_noun();
    let when = match answer.outcome() {
        Some(Outcome::First) => "whoever moves now wins. After the right move, ",
        _ => after_unnamed(&proof.opening),
    };
    let (count, moves) = (proof.lists.len(), proof.lists.len() - 1);
    match (winner, count) {
        (Side::Maker, 2) => format!("{when}two trees span {goal}, and each can mend the other"),
        (Side::Breaker, 2) => {
            format!("{when}two forests hold every way across, and Breaker can keep both broken")
        }
        (Side::Maker, _) => format!(
            "{when}edges in {count} colours hold {goal} together without any one colour, and Maker can keep \
             that so with {moves} moves a turn"
        ),
        (Side::Breaker, _) => format!(
            "{when}{count} forests hold every way across, and Breaker can keep them all broken with {moves} cuts a turn"
        ),
    }
}
