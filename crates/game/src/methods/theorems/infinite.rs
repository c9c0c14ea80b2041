//! The rules of the infinite boards that depend on the position: those of percolation, and the defender's on a strip.

use super::brackets::{Bound, BracketStrategy};
use super::ownership::Groups;
use super::percolation;
use super::strategy::WinningStrategy;
use crate::model::{Brackets, Grid, Infinite, Position, Side};

#[derive(Clone, Copy, Debug)]
pub enum Rule {
    Percolation(Grid, percolation::Rule),
    Brackets(Bound),
    /// On the honeycomb, the defender takes every edge beside the attacker's.
    Walls(Side),
    Peeling(Side),
}

/// The rule that holds an unfinished position, with the winner's strategy.
pub fn solve(position: &Position) -> Option<(Rule, WinningStrategy)> {
    let (board, rules) = (position.board().infinite()?, position.rules());
    let Some(strip) = board.strip() else {
        let grid = board.plane().grid;
        return percolation::solve(position, grid)
            .map(|(rule, strategy)| (Rule::Percolation(grid, rule), strategy));
    };
    let (defender, walls) = (strip.defender(), Brackets::walls_only());
    let by_brackets =
        || Some((Rule::Brackets(Bound::met_by(position)?), WinningStrategy::by_theorem(position)?));
    by_brackets().or_else(|| match strip.grid {
        Grid::Honeycomb
            if rules.answers_each_with(defender, walls.reply)
                && rules.bias(strip.attacker) < strip.shortest_crossing() =>
        {
            let walls = BracketStrategy::new(walls, strip, position);
            Some((Rule::Walls(defender), WinningStrategy::by_brackets(position, walls)?))
        }
        Grid::Triangular if strip.width >= 4 => {
            Some((Rule::Peeling(defender), WinningStrategy::by_ownership(position, Groups::Peeled(strip))?))
        }
        _ => None,
    })
}

impl Rule {
    /// The rule with its bound. `after` names the winner's opening.
    pub fn explain(self, position: &Position, after: &str) -> String {
        match self {
            Rule::Percolation(grid, rule) => rule.explain(grid, after),
            Rule::Brackets(bound) if position.is_fresh() => {
                format!("{}, however long the board is", bound.citation())
            }
            Rule::Brackets(bound) => {
                format!("{}, however long the board is; {after}this position is secure", bound.citation())
            }
            Rule::Walls(defender) => format!(
                "as {own} ≥ 4{other} and {other} < 2N−1, {after}{defender} can take every edge beside {attacker}'s, who \
                 cannot cross in one turn",
                own = defender.letter(),
                other = defender.opponent().letter(),
                attacker = defender.opponent()
            ),
            Rule::Peeling(defender) => format!(
                "by peeling, as {defender} has three moves against one: the edges near one shore fall into groups, and \
                 {after}{defender} answers each edge within its group"
            ),
        }
    }
}

/// What the rules need, for a position that none holds.
pub fn refusal(board: Infinite) -> String {
    let Some(strip) = board.strip() else { return percolation::refusal(board.plane().grid) };
    let (attacker, defender) = (strip.attacker, strip.defender());
    let [a, b] = [attacker, defender].map(Side::letter);
    let (attack, defence) = match strip.grid {
        Grid::Honeycomb => (format!("{a} > {b}"), format!("{b} ≥ {a} and N > {a}, or {b} ≥ 4{a}")),
        Grid::Square => (format!("{b} < 2{a}"), format!("{b} ≥ 2{a}")),
        Grid::Triangular => (format!("{b} < 2{a}"), format!("{b} ≥ 4{a}, or three moves against one")),
    };
    format!(
        "{attacker}'s attack needs {attack}, or a narrow strip; {defender}'s defence needs a secure position, and {defence}"
    )
}
