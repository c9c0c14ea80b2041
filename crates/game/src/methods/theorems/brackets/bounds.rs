//! The bounds of the crossing theorems: for each named board and winner, the strip that is defended.

use super::family::Brackets;
use crate::model::grid::{Grid, Point};
use crate::model::{Family, Lattice, Rules, Side};

/// One side's theorem on one family of boards. Maker defends the dual; Breaker, the board itself.
#[derive(Debug)]
pub struct Bound {
    pub family: Family,
    pub defender: Side,
    /// The size that counts must be at least the attacker's bias plus this. The audit derives it.
    pub margin: u32,
    /// Moves the middle of an edge into the strip, after the dual has exchanged x and y.
    pub(super) offset: Point,
    source: &'static str,
}

const NINE_BRACKETS: &str = "Wallwork's Theorem 1.2, repaired and sharpened";
const TIGHT_BRACKETS: &str = "Wallwork's Theorem 4.1, sharpened by new brackets";
const SQUARE: &str = "the theorem of Day and Falgas-Ravry";

const fn bound(family: Family, defender: Side, margin: u32, offset: Point, source: &'static str) -> Bound {
    Bound { family, defender, margin, offset, source }
}

pub static BOUNDS: [Bound; 8] = [
    bound(Family::Tri, Side::Maker, 1, [-1, 0], NINE_BRACKETS),
    bound(Family::TriTips, Side::Maker, 1, [-1, 0], NINE_BRACKETS),
    bound(
        Family::Honeycomb,
        Side::Breaker,
        1,
        [0, 0],
        "the dual of Wallwork's Theorem 1.2, repaired and sharpened",
    ),
    bound(Family::TriTips, Side::Breaker, 2, [-2, 2], TIGHT_BRACKETS),
    bound(Family::Tri, Side::Breaker, 3, [-4, 0], TIGHT_BRACKETS),
    bound(
        Family::Honeycomb,
        Side::Maker,
        3,
        [-4, 1],
        "the dual of Wallwork's Theorem 4.1, sharpened by new brackets",
    ),
    bound(Family::Square, Side::Breaker, 2, [-2, 0], "the dual of the theorem of Day and Falgas-Ravry"),
    bound(Family::Square, Side::Maker, 1, [-1, -1], SQUARE),
];

impl Bound {
    pub fn of(family: Family, defender: Side) -> &'static Bound {
        let is_it = |bound: &&Bound| (bound.family, bound.defender) == (family, defender);
        BOUNDS.iter().find(is_it).expect("each side has a bound on each family")
    }

    /// The attacker's lattice.
    pub(super) fn grid(&self) -> Grid {
        let own = Grid::of(self.family);
        if self.defender == Side::Maker { own.dual() } else { own }
    }

    pub(super) fn brackets(&self) -> &'static Brackets {
        Brackets::on(self.grid())
    }

    /// Whether the attacker's way across grows with N, and not with M.
    pub(super) fn depends_on_n(&self) -> bool {
        (self.defender == Side::Maker) != (self.family == Family::Honeycomb)
    }

    pub(super) fn size(&self, lattice: Lattice) -> u32 {
        if self.depends_on_n() { lattice.n } else { lattice.m }
    }

    /// The distance between the shores, on a board whose [`Bound::size`] is given.
    pub(super) fn width(&self, size: u32) -> i32 {
        let size = size as i32;
        match self.family {
            _ if self.depends_on_n() => size,
            Family::Square => size - 1,
            Family::TriTips => 2 * size - 2,
            Family::Tri | Family::Honeycomb => 2 * size - 4,
        }
    }

    /// On `tri-tips` each short row leaves a notch at both ends, which Breaker passes for nothing.
    pub fn has_notches(&self) -> bool {
        (self.family, self.defender) == (Family::TriTips, Side::Maker)
    }

    /// Whether the bias and the size meet this bound. The position must also be secure.
    pub fn holds(&self, lattice: Lattice, rules: Rules) -> bool {
        let [own, other] = [self.defender, self.defender.opponent()].map(|side| u64::from(rules.bias(side)));
        own >= u64::from(self.brackets().reply) * other
            && u64::from(self.size(lattice)) >= other + u64::from(self.margin)
    }

    /// The letter for the attacker's bias.
    pub(super) fn attacker_bias(&self) -> char {
        if self.defender == Side::Maker { 'q' } else { 'p' }
    }

    /// Such as "Maker wins tri:MxN if p ≥ q and N ≥ ", which a size completes.
    pub(super) fn premise(&self, reply: u32) -> String {
        let own = if self.defender == Side::Maker { 'p' } else { 'q' };
        let times = if reply == 1 { String::new() } else { reply.to_string() };
        let size = if self.depends_on_n() { 'N' } else { 'M' };
        let starts = if self.has_notches() { "she starts, " } else { "" };
        let (winner, board, other) = (self.defender, self.family.name(), self.attacker_bias());
        format!("{winner} wins {board}:MxN if {starts}{own} ≥ {times}{other} and {size} ≥ ")
    }

    /// The theorem, with its conditions.
    pub fn statement(&self) -> String {
        format!("{}{}+{}", self.premise(self.brackets().reply), self.attacker_bias(), self.margin)
    }

    /// The theorem, with its conditions and its source.
    pub fn citation(&self) -> String {
        format!("{} ({})", self.statement(), self.source)
    }
}
