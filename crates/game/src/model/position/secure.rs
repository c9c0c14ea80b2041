//! The rules of the secure game, in which Breaker's edges are red and Maker's blue. He attacks on the dual.

use super::walls::Walls;
use super::{Position, Turn};
use crate::base::{ErrorKind, Result, bail, error};
use crate::model::board::{Board, Item};
use crate::model::lattice::{Brackets, Components, Dart, Family, Grid, Strip};
use crate::model::rules::Rules;
use crate::model::side::Side;

/// An edge is blue at most so often.
const MOST_BLUES: u32 = 2;

/// The rules with the length of Maker's longest turn on this board.
pub(super) fn rules_on(board: &Board, rules: Rules) -> Result<Rules> {
    let has_tips = board.lattice().is_some_and(|lattice| lattice.family == Family::TriTips);
    match board.strip(Side::Breaker).filter(|strip| strip.grid != Grid::Square && !has_tips) {
        Some(strip) => rules.with_bias(strip.grid.degree(), 1),
        None => Err(error!(
            Inapplicable,
            "the secure game needs a board tri:MxN, tri:infxN, honeycomb:MxN or honeycomb:Mxinf, with its own terminals"
        )),
    }
}

impl Position {
    /// How often an edge is blue in the secure game: 0, 1 or 2. In other games it is 0.
    pub fn blues(&self, edge: Item) -> u32 {
        self.blues.get(&edge).copied().filter(|_| self.owner(edge) == Some(Side::Maker)).unwrap_or(0)
    }

    /// The strip that Breaker attacks, in the secure game.
    pub(crate) fn secure_strip(&self) -> Strip {
        self.board.strip(Side::Breaker).expect("the secure game has a strip")
    }

    pub(crate) fn walls(&self) -> Walls {
        Walls::of(self, self.secure_strip())
    }

    /// Maker's turn in answer to Breaker's `edge`: the table's reply, and one move for each blue that it erases.
    pub(super) fn turn_after_taking(&self, edge: Item) -> Turn {
        Turn {
            side: Side::Maker,
            moves_left: self.rules.bias(Side::Maker) - MOST_BLUES + self.blues(edge),
            ..self.turn
        }
    }

    /// The side that has crossed a finite board, in time that does not grow with the board.
    pub(super) fn winner_by_crossing(&self) -> Option<Side> {
        let has_crossed =
            |&side: &Side| self.board.strip(side).is_some_and(|strip| self.components(strip).is_crossed());
        Side::BOTH.into_iter().find(has_crossed)
    }

    /// Once Maker's turn is over she has lost if the position is not secure, and won if Breaker has no move.
    pub(super) fn winner_of_secure_game(&self) -> Option<Side> {
        match self.to_move() {
            Side::Maker => None,
            Side::Breaker if !self.walls().shortfall.is_empty() => Some(Side::Breaker),
            Side::Breaker => {
                (!self.board.is_infinite() && self.legal_items().next().is_none()).then_some(Side::Maker)
            }
        }
    }

    /// The items that the side to move may claim, in file order, if the game is on. They are the
    /// [free](Position::free_items) ones, except in the secure game.
    pub fn legal_items(&self) -> impl Iterator<Item = Item> {
        self.legal_among(self.board.items())
    }

    /// Those of some edges that the side to move may claim.
    pub(crate) fn legal_among(&self, edges: impl Iterator<Item = Item>) -> impl Iterator<Item = Item> {
        let components = self.rules.is_secure().then(|| self.components(self.secure_strip()));
        edges.filter(move |&edge| match &components {
            Some(components) => self.forbids(components, edge).is_none(),
            None => self.owner(edge).is_none(),
        })
    }

    /// Refuses a move out of turn in the secure game.
    pub(crate) fn check_turn(&self, side: Side) -> Result<()> {
        if self.rules.is_secure() && side != self.to_move() {
            bail!(
                IllegalMove,
                "it is {}'s turn, and the secure game has no moves out of turn",
                self.to_move()
            );
        }
        Ok(())
    }

    /// Refuses a claim that the rules forbid.
    pub(crate) fn check_claim(&self, side: Side, item: Item) -> Result<()> {
        if !self.rules.is_secure() {
            return self.check_free(item);
        }
        self.check_turn(side)?;
        let cause = self.forbids(&self.components(self.secure_strip()), self.board.checked(item)?);
        let refusal = |cause| format!("{side} may not take {}: {cause}", self.board.item_name(item));
        cause.map_or(Ok(()), |cause| Err(ErrorKind::IllegalMove.because(refusal(cause))))
    }

    /// The condition that the side to move would break by taking an edge.
    fn forbids(&self, components: &Components, edge: Item) -> Option<&'static str> {
        if self.owner(edge) == Some(Side::Breaker) {
            return Some("it is red");
        } else if self.to_move() == Side::Maker {
            return (self.blues(edge) == MOST_BLUES).then_some("it is a double edge already");
        }
        let dart = self.board.dart(self.secure_strip(), edge);
        let roots = [dart.tail, dart.head].map(|end| components.root(end));
        match roots.map(|root| components.shore(root)) {
            [None, None] if roots[0] == roots[1] => Some("it would close a red cycle (condition 1)"),
            _ if roots[0] == roots[1] => Some("it would close a red cycle or arch (condition 1)"),
            [Some(_), Some(_)] => Some("it would join the two shores (condition 2)"),
            [None, None] => None,
            [shore, _] => self
                .is_secured_by(components, if shore.is_none() { dart } else { dart.reversed() }, edge)
                .then_some(
                    "it is a wall of a floating component, which it would join to a shore (condition 3)",
                ),
        }
    }

    /// Whether a blue `edge` leaves a floating red component along `dart`, and some bracket holds all the free darts
    /// of that component but not this one.
    fn is_secured_by(&self, components: &Components, dart: Dart, edge: Item) -> bool {
        if self.blues(edge) == 0 {
            return false;
        }
        let strip = self.secure_strip();
        let pieces = self.pieces(strip, components);
        let Some(piece) = pieces.iter().find(|piece| piece.darts.contains(&(dart, edge))) else {
            return false;
        };
        let open = self.open_darts(piece);
        let Some(&first) = open.first() else { return true };
        let mut brackets = Brackets::on(strip.grid).placements(first);
        brackets.any(|bracket| !bracket.covers(dart) && open.iter().all(|&dart| bracket.covers(dart)))
    }
}
