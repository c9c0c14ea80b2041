//! Whether a position is secure: each of the attacker's components, with its walls and its bracket or gates.
//! It is worked out afresh in near-linear time, for pictures and explanations.

use super::bounds::Bound;
use crate::base::{Result, error};
use crate::model::{Brackets, Item, Piece, Placement, Position, Side, Strip};

/// How well a defender has the attacker walled in. See [`Position::security`].
#[derive(Clone, Debug)]
pub struct Security {
    components: Vec<Component>,
    has_crossed: bool,
}

/// A connected set of the attacker's edges, and the edges that leave it.
///
/// Breaker's edges are connected through the faces between them. Components that meet only on a shore
/// are listed apart.
#[derive(Clone, Debug, Default)]
pub struct Component {
    edges: Vec<Item>,
    walls: Vec<Item>,
    exits: Vec<Item>,
    breaches: Vec<Item>,
    bracket: Option<&'static str>,
    is_floating: bool,
}

impl Security {
    /// The same in other items, less those that `item` does not know.
    pub(crate) fn renamed(mut self, item: impl Fn(Item) -> Option<Item>) -> Security {
        for Component { edges, walls, exits, breaches, .. } in &mut self.components {
            for list in [edges, walls, exits, breaches] {
                *list = list.iter().copied().filter_map(&item).collect();
            }
        }
        self
    }

    /// Whether the attacker has not crossed, and no component has a breach.
    pub fn is_secure(&self) -> bool {
        !self.has_crossed && self.components.iter().all(|component| component.breaches.is_empty())
    }

    /// The attacker's components. Lone vertices, which are always secure, are left out.
    pub fn components(&self) -> &[Component] {
        &self.components
    }
}

impl Component {
    /// The attacker's edges. A notch at the side of `tri-tips` is a component without any.
    pub fn edges(&self) -> &[Item] {
        &self.edges
    }

    /// Whether it touches neither of the shores that the attacker must join.
    pub fn is_floating(&self) -> bool {
        self.is_floating
    }

    /// The defender's edges that leave it.
    pub fn walls(&self) -> &[Item] {
        &self.walls
    }

    /// The name of the bracket that fits best, if it floats and a free edge leaves it.
    pub fn bracket(&self) -> Option<&str> {
        self.bracket
    }

    /// The free edges that may stay free: those of its bracket if it floats, or else its gates.
    pub fn exits(&self) -> &[Item] {
        &self.exits
    }

    /// The other free edges that leave it, which the defender must take. In the secure game they include the blue
    /// edges that she must double.
    pub fn breaches(&self) -> &[Item] {
        &self.breaches
    }
}

impl Position {
    /// Looks at a named board as the bracket strategy of `defender` does. Takes near-linear time.
    ///
    /// ```
    /// use shannon_game::{Board, Game, Position, Rules, Side};
    ///
    /// let mut game = Game::new(Position::new(Board::named("tri:6x4")?, Rules::default())?);
    /// game.play_as(Side::Breaker, game.position().item("x5y3--x7y3")?)?;
    /// let security = game.position().security(Side::Maker)?;
    /// let &[breach] = security.components()[0].breaches() else { panic!("one edge secures it") };
    /// game.play_as(Side::Maker, breach)?;
    /// assert!(game.position().security(Side::Maker)?.is_secure());
    /// # Ok::<(), shannon_game::Error>(())
    /// ```
    pub fn security(&self, defender: Side) -> Result<Security> {
        let strip = Bound::strip(self.board(), defender, self.rules()).ok_or_else(|| {
            error!(
                Inapplicable,
                "brackets need a named board with its own terminals, which {defender} can defend"
            )
        })?;
        Ok(self.security_in(strip))
    }

    pub(crate) fn security_in(&self, strip: Strip) -> Security {
        let (family, joined) = (Brackets::on(strip.grid), self.components(strip));
        let components = if self.rules().is_secure() && strip.attacker == Side::Breaker {
            let walls = self.walls();
            let lacks = |edge: Item| walls.shortfall.binary_search(&edge).is_ok();
            walls
                .pieces
                .iter()
                .map(|(piece, bracket)| describe(self, strip, piece, *bracket, lacks))
                .collect()
        } else {
            let describe = |piece: &Piece| {
                let bracket = family.best_cover(&self.open_darts(piece)).filter(|_| piece.shore.is_none());
                describe(self, strip, piece, bracket, |edge| self.owner(edge).is_none())
            };
            self.pieces(strip, &joined).iter().map(describe).collect()
        };
        Security { components, has_crossed: joined.is_crossed() }
    }
}

/// Sorts the darts of a piece. `lacks` says whether an edge that must be a wall is yet to be taken.
fn describe(
    position: &Position,
    strip: Strip,
    piece: &Piece,
    bracket: Option<Placement<'static>>,
    lacks: impl Fn(Item) -> bool,
) -> Component {
    let mut component = Component {
        edges: piece.edges.clone(),
        bracket: bracket.map(|placement| placement.bracket.name.as_str()),
        is_floating: piece.shore.is_none(),
        ..Component::default()
    };
    for &(dart, edge) in &piece.darts {
        let may_stay = Brackets::on(strip.grid).leaves_open(piece.shore, strip.width, bracket, dart);
        match (may_stay, position.owner(edge)) {
            (true, None) => component.exits.push(edge),
            (false, _) if lacks(edge) => component.breaches.push(edge),
            _ => component.walls.push(edge),
        }
    }
    component
}
