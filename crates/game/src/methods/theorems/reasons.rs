//! A theorem in words, and why none applies.

use super::brackets::Bound;
use super::{Argument, Theorem, infinite};
use crate::base::counted;
use crate::methods::words::{after, after_unnamed, listed, listed_with_ends};
use crate::model::{Claim, Position, Side};

/// Ends the reason for a result that no program checks.
const WRITTEN: &str = " (a written argument)";

impl Theorem {
    /// The theorem with its conditions and source, and how the position meets them.
    pub fn explain(&self, position: &Position) -> String {
        let (board, winner, loser) = (position.board(), self.winner, self.winner.opponent());
        let list = if board.claim() == Claim::Edges { listed_with_ends } else { listed };
        let (opening, after) = (list(board, &self.opening), after(board, &self.opening));
        let effect = if winner == Side::Maker { "joins" } else { "separates" };
        match &self.argument {
            Argument::OneTurn => {
                format!("{winner} wins within this turn: taking {opening} {effect} {}", board.goal_noun())
            }
            Argument::Brackets(bound) => match (bound.citation(), opening.is_empty()) {
                (theorem, false) => format!("{theorem}; taking {opening} makes this position secure"),
                (theorem, true) if position.is_fresh() => theorem,
                (theorem, true) => {
                    format!("{theorem}; this position is secure, so the same strategy wins it whoever moves")
                }
            },
            Argument::Peeling => {
                let defence = match winner {
                    Side::Maker => "hold a short cycle together",
                    Side::Breaker => "seal a vertex of low degree",
                };
                format!(
                    "by peeling, which needs {loser} to have one move a turn: {after}{winner} can {defence} \
                     when {loser} takes one of its edges, and peeling these off one by one {effect} the terminals"
                )
            }
            Argument::Forests(proof) => proof.explain(position),
            Argument::Boxes(boxes) => boxes.explain(winner),
            Argument::LongStrip(strip) if strip.is_proved_in_lean(position) => strip.explain(position),
            Argument::LongStrip(strip) => format!("{}{WRITTEN}", strip.explain(position)),
            Argument::Infinite(rule, _) => format!("{}{WRITTEN}", rule.explain(position, &after)),
            Argument::Secure if winner == Side::Maker => format!(
                "Maker wins the secure game from every secure position (Wallwork's Lemmas 3.1 and 4.3, repaired), and \
                 {after}this one is secure{WRITTEN}"
            ),
            Argument::Secure => format!(
                "the walls lack {}, and Maker has {} left",
                counted(position.walls().shortfall.len(), "blue"),
                counted(position.moves_left() as usize, "move")
            ),
            Argument::Mirror => format!(
                "by the mirror pairing: {winner} has the shorter way across, and {after}wins by answering each \
                 stone with its mirror image"
            ),
            Argument::Stealing => format!(
                "whoever starts wins {} if p = q (strategy stealing: the board is the same for both sides, and \
                 extra moves never hurt)",
                if board.claim() == Claim::Edges { "bridgit:N" } else { "hex:N" }
            ),
        }
    }

    /// The same for a player: without its source and its bound.
    pub fn explain_plainly(&self, position: &Position) -> String {
        let (winner, loser) = (self.winner, self.winner.opponent());
        match &self.argument {
            _ if self.is_by_brackets() => format!(
                "by the bracket strategy: {winner} has enough moves a turn to wall in every component of {loser}'s"
            ),
            Argument::Secure if winner == Side::Maker => {
                "whatever Breaker takes, Maker has the moves to make the position secure again".into()
            }
            Argument::Secure => format!(
                "the breaches take {} to close, and Maker has {} left",
                counted(position.walls().shortfall.len(), "move"),
                position.moves_left()
            ),
            Argument::Infinite(infinite::Rule::Percolation(_, rule), _) => {
                rule.idea(after_unnamed(&self.opening))
            }
            Argument::Stealing => {
                "whoever starts wins, by strategy stealing: the board is the same for both \
                 sides, and extra moves never hurt"
                    .into()
            }
            _ => self.explain(position).replace(WRITTEN, ""),
        }
    }

    /// Why neither brackets nor peeling hold a position, or on an infinite board no rule.
    pub fn refusal(position: &Position) -> String {
        if let Some(board) = position.board().infinite() {
            let passes = position.rules().passer().map(|passer| {
                format!("; and as {passer} may pass, {}'s rules need enough answers to every shorter turn, or do not apply", passer.opponent())
            });
            return infinite::refusal(board) + &passes.unwrap_or_default();
        }
        const PEELING: &str = "peeling needs an attacker with one move a turn, and vertices of low degree";
        let fault = if position.is_fresh() { "Breaker starts" } else { "this position is not secure" };
        match (position.board().lattice(), Bound::met_by(position)) {
            (_, Some(bound)) => format!("{}, but {fault}", bound.statement()),
            (Some(lattice), None) => {
                let [maker, breaker] = Side::BOTH.map(|side| Bound::of(lattice.family, side).statement());
                format!("{maker}; {breaker}; {PEELING}")
            }
            (None, None) => format!("brackets need a named board with its own terminals, and {PEELING}"),
        }
    }
}
