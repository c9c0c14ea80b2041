//! The audit: the case analysis behind a crossing theorem, run over a family's own table.
//!
//! It tries every way for one edge to join two brackets, or a bracket and a gate, so the cases grow with the
//! square of the table and not with any board. The least safe sizes are shortest paths over darts.

use std::collections::HashSet;
use std::fmt;

use super::bounds::Bound;

use super::witness::{self, Case};
use crate::model::{Bracket, Brackets, Dart, Game, Item, Placement, REACH, Shore};

/// A strip so wide that no case at one shore comes near the other.
const WIDE: i32 = 8 * REACH;
/// Least sizes are derived for an attacker's bias up to this, and shown up to the next.
const BIASES_DERIVED: u32 = 24;
const BIASES_SHOWN: usize = 6;

/// What the audit of a family found. `Display` gives the counts and the least safe sizes.
#[derive(Clone, Debug)]
pub struct Audit<'a> {
    family: &'a Brackets,
    /// For each of `PARTS`, how many cases were checked.
    checked: [usize; 3],
    flaws: Vec<Flaw<'a>>,
}

const PARTS: [&str; 3] = ["Base: ", "Joins:", "Gates:"];

/// A case in which the defender's reply is too short. `Display` describes it.
#[derive(Clone, Debug)]
pub struct Flaw<'a> {
    family: &'a Brackets,
    part: usize,
    case: Case<'a>,
    needed: usize,
}

impl Flaw<'_> {
    /// A game on a named board that starts secure, and whose one move the defender cannot answer, with
    /// the fewest edges that an answer would take.
    /// There is none for a flaw of the base case, or where no real components fit the brackets.
    pub fn replay(&self) -> Option<(Game, Vec<Item>)> {
        witness::replay(self.family, self.case)
    }
}

impl fmt::Display for Flaw<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (needed, reply) = (self.needed, self.family.reply);
        match self.case {
            Case::Vertex([x, y]) => {
                return write!(
                    f,
                    "the lone vertex {x},{y} fits no bracket, so the empty board is not secure"
                );
            }
            Case::Size(Bracket { name, darts }) => {
                return write!(
                    f,
                    "bracket {name} has {} darts, and the reply allows {}",
                    darts.len(),
                    reply + 2
                );
            }
            Case::Join { edge, first, second } => {
                let (name, other, nth) = (&first.bracket.name, &second.bracket.name, ordinal(first, edge));
                write!(f, "bracket {name} joins bracket {other} by its {nth} edge, {edge}")?;
            }
            Case::Gate { shore, width, gate, entered } => {
                let (name, nth) = (&entered.bracket.name, ordinal(entered, gate.reversed()));
                write!(f, "bracket {name} joins the {} shore by its {nth} edge, ", shore.name())?;
                write!(
                    f,
                    "through a gate at level {}, and a gate is missing",
                    shore.level(gate.tail[0], width)
                )?;
            }
        }
        write!(f, ": the defender needs {needed} edges and has {reply}")
    }
}

impl Brackets {
    /// Checks the base case, every join of two brackets and every way into a bracket through a gate.
    pub fn audit(&self) -> Audit<'_> {
        let mut audit = Audit { family: self, checked: [0; 3], flaws: Vec::new() };
        audit.check_base();
        audit.check_joins();
        Shore::BOTH.into_iter().for_each(|shore| audit.check_gates(shore));
        audit
    }

    /// How many of the distinct `darts` the best bracket leaves out. Two opposite darts are never both open,
    /// so this is the worst result over the ways to keep one of each pair.
    fn shortfall(&self, darts: &[Dart]) -> usize {
        let (pairs, single): (Vec<Dart>, Vec<Dart>) =
            darts.iter().partition(|dart| darts.contains(&dart.reversed()));
        let pairs: Vec<Dart> = pairs.into_iter().filter(|dart| dart.tail < dart.head).collect();
        let missed = |choice: usize| {
            let kept = (0..).zip(&pairs).map(|(bit, &dart)| [dart, dart.reversed()][choice >> bit & 1]);
            let mut open: Vec<Dart> = single.iter().copied().chain(kept).collect();
            open.sort_unstable();
            let best = self.best_cover(&open);
            open.into_iter().filter(|&dart| !best.is_some_and(|best| best.covers(dart))).count()
        };
        (0..1 << pairs.len()).map(missed).max().unwrap_or(0)
    }

    /// One of each kind of gate that leads off a shore.
    fn gates_of(&self, shore: Shore, width: i32) -> impl Iterator<Item = Dart> {
        let darts = (-1..=REACH).flat_map(move |level| self.grid.darts_from(shore.level(level, width)));
        darts.filter(move |&dart| shore.level(dart.head[0], width) > 0 && self.is_gate(shore, width, dart))
    }

    /// Whether every chain gate, bracket, …, bracket, gate across a strip has more than `bias` edges.
    fn is_safe(&self, width: i32, bias: u32) -> bool {
        let is_inland = |x: i32| 0 < x && x < width;
        let mut seen = HashSet::new();
        let mut reached: Vec<Dart> =
            self.gates_of(Shore::Left, width).filter(|gate| gate.tail[0] < width).collect();
        for _ in 0..bias {
            if reached.iter().any(|dart| self.is_gate(Shore::Right, width, dart.reversed())) {
                return false;
            }
            let onward = reached.iter().flat_map(|entry| {
                let back = entry.reversed();
                self.placements(back).flat_map(Placement::darts).filter(move |&exit| exit != back)
            });
            let lowered =
                |dart: Dart| dart.shifted([0, dart.tail[1].rem_euclid(self.grid.period()) - dart.tail[1]]);
            let useful = onward.filter(|exit| is_inland(exit.tail[0]) && exit.head[0] > 0);
            reached = useful.map(lowered).filter(|&exit| seen.insert(exit)).collect();
        }
        true
    }

    /// For each bias from 1 up, the least size of board on which one turn cannot cross a secure position.
    fn least_sizes(&self, bound: Bound) -> Vec<u32> {
        let mut size = (1..).find(|&size| bound.width(size) > 0).unwrap_or(1);
        let least = |bias| {
            while !self.is_safe(bound.width(size), bias) {
                size += 1;
            }
            size
        };
        (1..=BIASES_DERIVED).map(least).collect()
    }
}

impl<'a> Audit<'a> {
    /// The cases that fail. The family proves its bounds if there are none.
    pub fn flaws(&self) -> &[Flaw<'a>] {
        &self.flaws
    }

    /// Counts a case in which the defender needs so many edges, and keeps it if that is too many.
    fn record(&mut self, case: Case<'a>, needed: usize) {
        let (family, reply) = (self.family, self.family.reply as usize);
        let (part, allowed) = match case {
            Case::Vertex(_) => (0, 0),
            // A bracket entered through a breach must be closed with the reply and the breach's refund.
            Case::Size(_) => (0, reply + 2),
            Case::Join { .. } => (1, reply),
            Case::Gate { .. } => (2, reply),
        };
        self.checked[part] += 1;
        self.flaws.extend((needed > allowed).then_some(Flaw { family, part, case, needed }));
    }

    /// Darts from a shore are gates, so the empty board is secure if each lone vertex fits a bracket.
    fn check_base(&mut self) {
        let Brackets { grid, brackets, .. } = self.family;
        for point in (0..grid.period()).map(|y| [0, y]).filter(|&point| !grid.steps(point).is_empty()) {
            self.record(Case::Vertex(point), self.family.shortfall(&grid.star(point).collect::<Vec<_>>()));
        }
        brackets.iter().for_each(|bracket| self.record(Case::Size(bracket), bracket.darts.len()));
    }

    fn check_joins(&mut self) {
        let family = self.family;
        let darts = family.brackets.iter().flat_map(|it| it.darts.iter().map(move |&dart| (it, dart)));
        for (count, (bracket, edge)) in darts.clone().enumerate() {
            for (other, back) in darts.clone().take(count) {
                let Some(shift) = family.grid.shift(back, edge.reversed()) else { continue };
                let (first, second) =
                    (Placement { bracket, shift: [0, 0] }, Placement { bracket: other, shift });
                debug_assert!(second.covers(edge.reversed()));
                let leads_out = |dart: &Dart| dart.head != edge.tail && dart.head != edge.head;
                let mut rest: Vec<Dart> = first.darts().chain(second.darts()).filter(leads_out).collect();
                rest.sort_unstable();
                rest.dedup();
                self.record(Case::Join { edge, first, second }, family.shortfall(&rest));
            }
        }
    }

    fn check_gates(&mut self, shore: Shore) {
        let family = self.family;
        for gate in family.gates_of(shore, WIDE) {
            for entered in family.placements(gate.reversed()) {
                let leads_out = |dart: &Dart| dart.head != gate.tail && shore.level(dart.head[0], WIDE) > 0;
                let is_breach = |dart: &Dart| leads_out(dart) && !family.is_gate(shore, WIDE, *dart);
                let needed = entered.darts().filter(is_breach).count();
                self.record(Case::Gate { shore, width: WIDE, gate, entered }, needed);
            }
        }
    }
}

/// Which of a bracket's darts this is.
fn ordinal(bracket: Placement, dart: Dart) -> &'static str {
    let index = bracket.darts().position(|own| own == dart).unwrap_or(0);
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"][index]
}

impl fmt::Display for Audit<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let family = self.family;
        writeln!(f, "Family: {}", family.name.as_deref().unwrap_or("unnamed"))?;
        let (lattice, brackets, gates) = (family.grid.name(), family.brackets.len(), family.gates.len());
        writeln!(f, "Table:  {lattice} lattice; reply {}; brackets {brackets}; gates {gates}", family.reply)?;
        for (part, heading) in PARTS.iter().enumerate() {
            let failed = self.flaws.iter().filter(|flaw| flaw.part == part).count();
            writeln!(f, "{heading}  {} checked, {failed} failed", self.checked[part])?;
        }
        if !self.flaws.is_empty() {
            return Ok(());
        }
        for bound in Bound::on(family.grid) {
            let (sizes, letter) = (family.least_sizes(bound), bound.attacker_bias());
            let shown: Vec<String> = sizes[..BIASES_SHOWN].iter().map(u32::to_string).collect();
            let (premise, shown) = (bound.premise(family.reply), shown.join(", "));
            write!(f, "Bound:  {premise}{shown} for {letter} = 1 to {BIASES_SHOWN}")?;
            if sizes.is_sorted_by(|size, next| size + 1 == *next) {
                write!(f, ", that is {letter}+{}", sizes[0] - 1)?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Family, Side};

    #[test]
    fn the_cited_sizes_are_the_least_that_the_tables_allow() {
        for bound in Family::ALL.into_iter().flat_map(|family| Side::BOTH.map(|side| Bound::of(family, side)))
        {
            let cited: Vec<u32> = (1..=BIASES_DERIVED).map(|bias| bias + bound.margin).collect();
            assert_eq!(bound.brackets().least_sizes(bound), cited, "{bound:?}");
            let is_safe =
                |bias, extra| bound.brackets().is_safe(bound.width(bias + bound.margin + extra), bias);
            assert!([1, 2, 7, 500].into_iter().all(|bias| (0..5).all(|extra| is_safe(bias, extra))));
        }
    }

    #[test]
    fn no_bracket_or_gate_can_be_spared() {
        for family in Brackets::built_in() {
            assert!(family.audit().flaws().is_empty());
            for index in 0..family.brackets.len() + family.gates.len() {
                let mut smaller = family.clone();
                match index.checked_sub(family.brackets.len()) {
                    None => drop(smaller.brackets.remove(index)),
                    Some(gate) => drop(smaller.gates.remove(gate)),
                }
                assert!(!smaller.audit().flaws().is_empty(), "{smaller:?}");
            }
        }
    }
}
