//! The case analysis behind a crossing theorem, run over a family's own table.

use std::collections::HashSet;
use std::fmt;

use super::bounds::Bound;
use super::family::{Brackets, Placement, Shore};
use super::parse::REACH;
use super::witness::{self, Scene};
use crate::model::{Dart, Game, Item};

/// A strip so wide that no case at one shore comes near the other.
const WIDE: i32 = 8 * REACH;
/// Least sizes are derived for an attacker's bias up to this, and shown up to the next.
const BIASES_DERIVED: u32 = 24;
const BIASES_SHOWN: usize = 6;

/// What the audit of a family found. `Display` gives the counts and the least safe sizes.
#[derive(Clone, Debug)]
pub struct Audit<'a> {
    family: &'a Brackets,
    base: Tally,
    joins: Tally,
    gates: Tally,
    flaws: Vec<Flaw<'a>>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    cases: usize,
    failures: usize,
}

impl Tally {
    /// Counts a case, and says whether it failed.
    fn fails(&mut self, is_sound: bool) -> bool {
        self.cases += 1;
        self.failures += usize::from(!is_sound);
        !is_sound
    }
}

/// A case in which the defender's reply is too short. `Display` describes it.
#[derive(Clone, Debug)]
pub struct Flaw<'a> {
    family: &'a Brackets,
    description: String,
    scene: Option<Scene<'a>>,
}

impl Flaw<'_> {
    /// A game on a named board that starts secure, and whose one move the defender cannot answer, with
    /// the fewest edges that an answer would take.
    /// There is none for a flaw of the base case, or where no real components fit the brackets.
    pub fn replay(&self) -> Option<(Game, Vec<Item>)> {
        witness::replay(self.family, self.scene.as_ref()?)
    }
}

impl fmt::Display for Flaw<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.description)
    }
}

impl Brackets {
    /// Checks the base case, every join of two brackets and every way into a bracket through a gate.
    pub fn audit(&self) -> Audit<'_> {
        let [base, joins, gates] = [Tally::default(); 3];
        let mut audit = Audit { family: self, base, joins, gates, flaws: Vec::new() };
        audit.check_base();
        audit.check_joins();
        Shore::BOTH.into_iter().for_each(|shore| audit.check_gates(shore));
        audit
    }

    /// How many of `darts` the best bracket leaves out. Two opposite darts are never both open, so this
    /// is the worst result over the ways to keep one of each pair.
    fn shortfall(&self, darts: &[Dart]) -> usize {
        let is_paired = |dart: &Dart| darts.contains(&dart.reversed());
        let pairs: Vec<Dart> =
            darts.iter().copied().filter(|dart| dart.tail < dart.head && is_paired(dart)).collect();
        let missed = |choice: u32| {
            let kept = pairs
                .iter()
                .enumerate()
                .map(|(bit, dart)| if choice >> bit & 1 == 0 { *dart } else { dart.reversed() });
            let mut open: Vec<Dart> =
                darts.iter().copied().filter(|dart| !is_paired(dart)).chain(kept).collect();
            open.sort_unstable();
            open.dedup();
            open.len()
                - self
                    .best_cover(&open)
                    .map_or(0, |best| open.iter().filter(|&&dart| best.covers(dart)).count())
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

    fn report(&mut self, description: String, scene: Option<Scene<'a>>) {
        self.flaws.push(Flaw { family: self.family, description, scene });
    }

    /// Darts from a shore are gates, so the empty board is secure if each lone vertex fits a bracket.
    /// And a bracket entered through a breach must be closed with the reply and the breach's refund.
    fn check_base(&mut self) {
        let family = self.family;
        for [x, y] in (0..family.grid.period()).map(|y| [0, y]) {
            let star: Vec<Dart> = family.grid.star([x, y]).collect();
            if !star.is_empty() && self.base.fails(family.shortfall(&star) == 0) {
                self.report(
                    format!("the lone vertex {x},{y} fits no bracket, so the empty board is not secure"),
                    None,
                );
            }
        }
        for bracket in &family.brackets {
            let (darts, most) = (bracket.darts.len(), family.reply as usize + 2);
            if self.base.fails(darts <= most) {
                self.report(
                    format!("bracket {} has {darts} darts, and the reply allows {most}", bracket.name),
                    None,
                );
            }
        }
    }

    fn check_joins(&mut self) {
        let family = self.family;
        let darts = family
            .brackets
            .iter()
            .flat_map(|bracket| (0..bracket.darts.len()).map(move |index| (bracket, index)));
        let darts: Vec<_> = darts.collect();
        for (count, &(bracket, index)) in darts.iter().enumerate() {
            let (first, edge) = (Placement { bracket, shift: [0, 0] }, bracket.darts[index]);
            for &(other, other_index) in &darts[..count] {
                let Some(shift) = family.grid.shift(other.darts[other_index], edge.reversed()) else {
                    continue;
                };
                let second = Placement { bracket: other, shift };
                let leads_out = |dart: &Dart| dart.head != edge.tail && dart.head != edge.head;
                let mut rest: Vec<Dart> = first.darts().chain(second.darts()).filter(leads_out).collect();
                rest.sort_unstable();
                rest.dedup();
                let needed = family.shortfall(&rest);
                if self.joins.fails(needed <= family.reply as usize) {
                    let description = format!(
                        "bracket {} joins bracket {} by its {} edge, {edge}: {}",
                        bracket.name,
                        other.name,
                        ordinal(index),
                        self.overrun(needed)
                    );
                    self.report(description, Some(Scene::Join { edge, first, second }));
                }
            }
        }
    }

    fn check_gates(&mut self, shore: Shore) {
        let family = self.family;
        for gate in family.gates_of(shore, WIDE) {
            for entered in family.placements(gate.reversed()) {
                let leads_out = |dart: &Dart| dart.head != gate.tail && shore.level(dart.head[0], WIDE) > 0;
                let needed = entered
                    .darts()
                    .filter(leads_out)
                    .filter(|&dart| !family.is_gate(shore, WIDE, dart))
                    .count();
                if self.gates.fails(needed <= family.reply as usize) {
                    let index = entered.darts().position(|dart| dart == gate.reversed()).unwrap_or(0);
                    let description = format!(
                        "bracket {} joins the {} shore by its {} edge, through a gate at level {}, and a gate is missing: {}",
                        entered.bracket.name,
                        shore.name(),
                        ordinal(index),
                        shore.level(gate.tail[0], WIDE),
                        self.overrun(needed)
                    );
                    self.report(description, Some(Scene::Gate { shore, width: WIDE, gate, entered }));
                }
            }
        }
    }

    fn overrun(&self, needed: usize) -> String {
        format!("the defender needs {needed} edges and has {}", self.family.reply)
    }
}

fn ordinal(index: usize) -> &'static str {
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"][index]
}

impl fmt::Display for Audit<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let family = self.family;
        writeln!(f, "Family: {}", family.name.as_deref().unwrap_or("unnamed"))?;
        let (lattice, brackets, gates) = (family.grid.name(), family.brackets.len(), family.gates.len());
        writeln!(f, "Table:  {lattice} lattice; reply {}; brackets {brackets}; gates {gates}", family.reply)?;
        for (heading, tally) in [("Base: ", self.base), ("Joins:", self.joins), ("Gates:", self.gates)] {
            writeln!(f, "{heading}  {} checked, {} failed", tally.cases, tally.failures)?;
        }
        if !self.flaws.is_empty() {
            return Ok(());
        }
        for bound in Bound::on(family.grid) {
            let (sizes, letter) = (family.least_sizes(bound), bound.attacker_bias());
            let shown: Vec<String> = sizes[..BIASES_SHOWN].iter().map(u32::to_string).collect();
            write!(
                f,
                "Bound:  {}{} for {letter} = 1 to {BIASES_SHOWN}",
                bound.premise(family.reply),
                shown.join(", ")
            )?;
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
