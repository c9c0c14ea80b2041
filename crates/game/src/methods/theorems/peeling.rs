//! Peeling, a strategy on any graph against an attacker with one move a turn.
//!
//! A vertex with at most one edge more than the defender has moves is useless to the attacker: when one
//! of its edges is taken, the defender takes the rest. Remove such vertices until none is left. If that
//! separates the terminals, the defender wins. Maker defends by peeling the faces of `honeycomb`.
//! Like the search for a k-core, this takes linear time for a fixed bias. A reply looks at one group.
//!
//! One kind of pair is useless too, and `tri:4xN` needs it. Neighbours a and b each have a bundle of as
//! many parallel edges as the defender has moves, and one edge to a common neighbour c, and no more.

use std::collections::BTreeSet;
use std::io::{self, Write};

use super::brackets;
use crate::base::{Adjacency, Arc, NONE, UnionFind};
use crate::model::{Family, Item, Minor, Position, SOURCE, Side, TARGET};

/// The edges of each peeled vertex or pair, as a group through which the attacker gets no path.
#[derive(Clone, Debug)]
pub struct Peeling {
    pub defender: Side,
    bias: usize,
    group_of: Vec<u32>,
    /// The groups in the order of peeling. A pair's is a's bundle, ab, ac, bc, and b's bundle.
    members: Vec<Item>,
    /// Where each group starts, and one entry past the last.
    starts: Vec<u32>,
    /// The free edges that answer the attacker's moves.
    pub owed: BTreeSet<Item>,
}

impl Peeling {
    /// Peels an unfinished position. If that succeeds, `defender` wins it, whoever is to move.
    pub fn of(position: &Position, defender: Side) -> Option<Peeling> {
        if position.rules().bias(defender.opponent()) != 1 || position.board().has_sites() {
            return None;
        }
        let honeycomb = || position.board().lattice().filter(|lattice| lattice.family == Family::Honeycomb);
        let minor = match defender {
            Side::Breaker => Minor::of(position),
            Side::Maker => brackets::minor(position, honeycomb()?, Side::Breaker),
        };
        let mut peeling = Peeling {
            defender,
            bias: (position.rules().bias(defender) as usize).min(minor.items.len()),
            group_of: vec![NONE; position.board().edge_count()],
            members: Vec::new(),
            starts: vec![0],
            owed: BTreeSet::new(),
        };
        peeling.peel(&minor);
        let mut rest = UnionFind::new(minor.graph.vertex_count);
        for (&[u, v], item) in minor.graph.ends.iter().zip(&minor.items) {
            if peeling.group_of[item.index()] == NONE {
                rest.join(u, v);
            }
        }
        (!rest.joined(SOURCE, TARGET)).then_some(peeling)
    }

    fn peel(&mut self, minor: &Minor) {
        let (adjacency, most) = (Adjacency::new(&minor.graph), self.bias + 1);
        let vertices = 0..minor.graph.vertex_count as u32;
        let mut degrees: Vec<usize> = vertices.clone().map(|vertex| adjacency.at(vertex).len()).collect();
        // A vertex is looked at when it has one edge too many, and when it first has few enough.
        let mut waiting: Vec<u32> = vertices.filter(|&vertex| degrees[vertex as usize] <= most + 1).collect();
        while let Some(vertex) = waiting.pop() {
            let arcs_at = |vertex: u32| -> Vec<Arc> {
                let is_left = |arc: &Arc| self.group_of[minor.items[arc.edge as usize].index()] == NONE;
                let is_low = vertex > TARGET && degrees[vertex as usize] <= most + 1;
                adjacency.at(vertex).iter().copied().take_while(|_| is_low).filter(is_left).collect()
            };
            let mut group = arcs_at(vertex);
            if group.len() > most {
                group = pair(vertex, self.bias, arcs_at).unwrap_or_default();
            }
            for arc in &group {
                let item = minor.items[arc.edge as usize];
                debug_assert_eq!(self.group_of[item.index()], NONE, "the groups are disjoint");
                self.group_of[item.index()] = self.starts.len() as u32 - 1;
                self.members.push(item);
                degrees[arc.to as usize] -= 1;
                if (most..=most + 1).contains(&degrees[arc.to as usize]) {
                    waiting.push(arc.to);
                }
            }
            if !group.is_empty() {
                self.starts.push(self.members.len() as u32);
            }
        }
    }

    fn group(&self, group: usize) -> &[Item] {
        &self.members[self.starts[group] as usize..self.starts[group + 1] as usize]
    }

    /// Takes note of a move, and returns false if it spoils the strategy. `position` may be further on.
    pub fn follow(&mut self, position: &Position, side: Side, item: Item) -> bool {
        self.owed.remove(&item);
        if side == self.defender || self.group_of[item.index()] == NONE {
            return true;
        }
        let group = self.group(self.group_of[item.index()] as usize);
        let Some(due) = answer(position, side, group, self.bias) else { return false };
        self.owed.extend(due);
        true
    }

    /// Writes what is left of the groups once the owed edges are taken, as the lines of a certificate.
    pub fn write(&self, position: &Position, out: &mut dyn Write) -> io::Result<()> {
        for group in 0..self.starts.len() - 1 {
            let is_left = |&&item: &&Item| position.owner(item).is_none() && !self.owed.contains(&item);
            let mut items = self.group(group).iter().filter(is_left).peekable();
            if items.peek().is_some() {
                out.write_all(b"group")?;
                items.try_for_each(|&item| write!(out, " {}", position.board().item_name(item)))?;
                writeln!(out)?;
            }
        }
        Ok(())
    }
}

/// The free edges that answer the `attacker`'s in a group, unless it is too late for that.
pub(super) fn answer(position: &Position, attacker: Side, group: &[Item], bias: usize) -> Option<Vec<Item>> {
    let lost = |items: &[Item]| items.iter().filter(|&&item| position.owner(item) == Some(attacker)).count();
    let (mut due, is_spoilt) = if group.len() <= bias + 1 {
        (group.to_vec(), lost(group) > 1)
    } else {
        debug_assert_eq!(group.len(), 2 * bias + 3);
        // Either bundle must be kept apart from the triangle abc, and b's only from a way to c.
        let (at_a, (triangle, at_b)) = (&group[..bias], group[bias..].split_at(3));
        let (leaves_a, joins_bc) =
            (lost(&triangle[..2]) > 0, lost(&triangle[..2]) == 2 || lost(&triangle[2..]) > 0);
        let rules = [
            (lost(at_a) > 0, &triangle[..2]),
            (leaves_a, at_a),
            (lost(at_b) > 0, triangle),
            (joins_bc, at_b),
        ];
        let due = rules.iter().filter(|rule| rule.0).flat_map(|rule| rule.1).copied().collect();
        (due, (leaves_a && lost(at_a) > 0) || (joins_bc && lost(at_b) > 0))
    };
    due.retain(|&item| position.owner(item).is_none());
    (!is_spoilt).then_some(due)
}

/// The group of a pair that `a` belongs to. Answering its triangle takes three moves.
fn pair(a: u32, bias: usize, arcs_at: impl Fn(u32) -> Vec<Arc>) -> Option<Vec<Arc>> {
    let split = |vertex: u32| {
        let mut arcs = Some(arcs_at(vertex)).filter(|arcs| bias >= 3 && arcs.len() == bias + 2)?;
        // A bundle is more than half of the arcs, so it holds the middle one.
        arcs.sort_unstable_by_key(|arc| arc.to);
        let (bundle, others): (Vec<Arc>, Vec<Arc>) =
            arcs.iter().partition(|arc| arc.to == arcs[arcs.len() / 2].to);
        let [one, other] = others[..].try_into().ok()?;
        Some((bundle, [[one, other], [other, one]]))
    };
    let (at_a, orders): (_, [[Arc; 2]; 2]) = split(a)?;
    orders.into_iter().find_map(|[ab, ac]| {
        let (at_b, orders) = split(ab.to)?;
        let [_, bc] = orders.into_iter().find(|[ba, bc]| ba.edge == ab.edge && bc.to == ac.to)?;
        Some([&at_a[..], &[ab, ac, bc], &at_b].concat())
    })
}
