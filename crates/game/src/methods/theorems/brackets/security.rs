//! Whether a position is secure: each of the attacker's components, with its walls and its bracket or gates.
//! It is worked out afresh in near-linear time, for pictures and explanations.

use std::collections::BTreeMap;

use super::family::Shore;
use super::strip::Strip;
use crate::base::{Result, UnionFind, error};
use crate::model::{Dart, Item, Point, Position, Side};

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

    /// The other free edges that leave it, which the defender must take.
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
        let board = self.board();
        let lattice = board
            .lattice()
            .ok_or_else(|| error!(Inapplicable, "brackets need a named board with its own terminals"))?;
        let strip = Strip::defended(lattice, defender, self.rules());
        let (darts, is_inland) =
            (|| strip.attacker_darts(self), |point: &Point| strip.shore(*point).is_none());
        let mut joined = strip.components(darts());
        let mut pieces =
            strip.components(darts().filter(|dart| is_inland(&dart.tail) && is_inland(&dart.head)));
        let mut points = BTreeMap::<u32, Vec<_>>::new();
        for end in darts().flat_map(|dart| [dart.tail, dart.head]).filter(is_inland) {
            points.entry(pieces.find(strip.node(end))).or_default().push(end);
        }
        let components = points.into_iter().map(|(node, points)| {
            let mut darts: Vec<_> = points.into_iter().flat_map(|point| strip.exits(board, point)).collect();
            darts.sort_unstable();
            darts.dedup();
            describe(self, strip, &mut joined, node, darts)
        });
        let components = components.collect();
        Ok(Security { components, has_crossed: joined.joined(Shore::Left as u32, Shore::Right as u32) })
    }
}

/// Sorts the darts from the points of one component, of which `node` is one.
fn describe(
    position: &Position,
    strip: Strip,
    joined: &mut UnionFind,
    node: u32,
    darts: Vec<(Dart, Item)>,
) -> Component {
    let shore = Shore::BOTH.into_iter().find(|&shore| joined.joined(shore as u32, node));
    let mut component = Component { is_floating: shore.is_none(), ..Component::default() };
    let mut open = Vec::new();
    for (dart, item) in darts {
        match position.owner(item) {
            Some(owner) if owner == strip.attacker() => component.edges.push(item),
            _ if joined.joined(strip.node(dart.head), node) => {}
            Some(_) => component.walls.push(item),
            None => open.push((dart, item)),
        }
    }
    component.edges.sort_unstable();
    component.edges.dedup();
    let (family, darts) = (strip.bound.brackets(), open.iter().map(|exit| exit.0).collect::<Vec<_>>());
    let placement = if shore.is_none() { family.best_cover(&darts) } else { None };
    component.bracket = placement.map(|placement| placement.bracket.name.as_str());
    for (dart, item) in open {
        let may_stay = placement.is_some_and(|placement| placement.covers(dart))
            || shore.is_some_and(|shore| family.is_gate(shore, strip.width, dart));
        if may_stay { component.exits.push(item) } else { component.breaches.push(item) }
    }
    component
}
