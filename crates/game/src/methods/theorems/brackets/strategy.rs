//! The bracket strategy, kept in step with a game.
//!
//! Union-find holds the attacker's components, each with its open darts. Only those that a turn has changed are
//! fitted to a bracket again, so a turn of k edges costs O(k log n) amortised, with n edges claimed.

use std::collections::BTreeSet;

use hashbrown::HashMap;

use crate::model::{Brackets, Components, Dart, Item, Point, Position, Shore, Side, Strip};

/// Knows which edges the defender must take to make the position secure.
#[derive(Clone, Debug)]
pub struct BracketStrategy<'a> {
    pub strip: Strip,
    family: &'a Brackets,
    components: Components,
    /// By root, the darts that were open when last looked at, less the gates. Lone vertices have no
    /// entry. Walls drop out, so a secure component lists at most a bracket, however large it is.
    exits: HashMap<Point, Vec<(Dart, Item)>>,
    /// A node of each component that has changed since it was last secure.
    changed: Vec<Point>,
    owed: BTreeSet<Item>,
    /// Other edges that the defender must take before the attacker moves.
    opening: BTreeSet<Item>,
    /// Whether the attacker has moved since `owed` was worked out.
    is_stale: bool,
}

impl<'a> BracketStrategy<'a> {
    pub fn new(family: &'a Brackets, strip: Strip, position: &Position) -> Self {
        let mut strategy = BracketStrategy {
            strip,
            family,
            components: Components::new(strip, []),
            exits: Shore::BOTH.into_iter().map(|shore| (shore.node(), Vec::new())).collect(),
            changed: Vec::new(),
            owed: BTreeSet::new(),
            opening: BTreeSet::new(),
            is_stale: false,
        };
        position.attacker_darts(strip).for_each(|dart| strategy.join(position, dart));
        strategy
    }

    /// Has the defender owe these free edges too.
    pub fn with_opening(mut self, position: &Position, opening: Vec<Item>) -> Self {
        self.owed(position);
        self.owed.extend(&opening);
        BracketStrategy { opening: opening.into_iter().collect(), ..self }
    }

    /// Whether the attacker has joined the shores. On a strip that is only part of the board, the game goes on.
    pub fn is_crossed(&self) -> bool {
        self.components.is_crossed()
    }

    /// Takes note of a move, and returns false once the strip is crossed. `position` may be further on.
    pub fn follow(&mut self, position: &Position, side: Side, item: Item) -> bool {
        if side == self.strip.attacker && !self.opening.is_empty() {
            return false;
        }
        self.opening.remove(&item);
        if side == self.strip.attacker {
            self.join(position, position.board().dart(self.strip, item));
        } else if self.owed.remove(&item) && self.owed.is_empty() && !self.is_stale {
            self.changed.clear();
        }
        !self.is_crossed()
    }

    /// The free edges that secure the position, once all its moves have been followed.
    pub fn owed(&mut self, position: &Position) -> &BTreeSet<Item> {
        if std::mem::take(&mut self.is_stale) {
            self.owed.clear();
            let mut roots = std::mem::take(&mut self.changed);
            roots.iter_mut().for_each(|node| *node = self.components.root(*node));
            roots.sort_unstable();
            roots.dedup();
            roots.retain(|&root| self.find_breaches(position, root));
            self.changed = roots;
        }
        debug_assert!(self.owed.first().is_none_or(|&item| position.owner(item).is_none()));
        &self.owed
    }

    fn join(&mut self, position: &Position, dart: Dart) {
        let [a, b] = [dart.tail, dart.head].map(|end| self.components.root(end));
        if a == b {
            return;
        }
        let mut lists =
            [(a, dart.tail), (b, dart.head)].map(|(root, end)| self.take_exits(position, root, end));
        lists.sort_by_key(Vec::len);
        let [shorter, mut longer] = lists;
        longer.extend(shorter);
        self.components.join(dart);
        self.exits.insert(self.components.root(a), longer);
        self.changed.push(a);
        self.is_stale = true;
    }

    fn take_exits(&mut self, position: &Position, root: Point, member: Point) -> Vec<(Dart, Item)> {
        let is_free = |&(_, item): &(Dart, Item)| position.owner(item).is_none();
        let lone = || position.board().exits(self.strip, member).filter(is_free).collect();
        self.exits.remove(&root).unwrap_or_else(lone)
    }

    /// Adds what one component needs to `owed`, and says whether it needs anything.
    fn find_breaches(&mut self, position: &Position, root: Point) -> bool {
        let BracketStrategy { strip, family, components, .. } = self;
        let shore = components.shore(root);
        let exits = self.exits.get_mut(&root).expect("a joined component has an entry");
        exits.retain(|&(dart, item)| {
            position.owner(item).is_none()
                && components.root(dart.head) != root
                && !shore.is_some_and(|shore| family.is_gate(shore, strip.width, dart))
        });
        exits.sort_unstable();
        let darts = || exits.iter().map(|exit| exit.0).collect::<Vec<_>>();
        let bracket = if shore.is_none() { family.best_cover(&darts()) } else { None };
        let mut breaches =
            exits.iter().filter(|exit| !bracket.is_some_and(|it| it.covers(exit.0))).peekable();
        let is_breached = breaches.peek().is_some();
        self.owed.extend(breaches.map(|exit| exit.1));
        is_breached
    }
}
