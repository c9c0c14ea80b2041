//! The bounds of the crossing theorems: for each named board and winner, the strip that is defended.

use crate::model::{Board, Brackets, Family, Grid, LatticeBoard, Position, Rules, Side, Strip};

/// One side's theorem on one family of boards. Maker defends the dual; Breaker, the board itself.
#[derive(Clone, Copy, Debug)]
pub struct Bound {
    pub family: Family,
    pub defender: Side,
    /// The size that counts must be at least the attacker's bias plus this. The audit derives it.
    pub margin: u32,
    source: &'static str,
}

impl Bound {
    pub fn of(family: Family, defender: Side) -> Bound {
        use {Family::*, Side::*};
        let (margin, source) = match (family, defender) {
            (Tri | TriTips, Maker) => (1, "Wallwork's Theorem 1.2, repaired and sharpened"),
            (Honeycomb, Breaker) => (1, "the dual of Wallwork's Theorem 1.2, repaired and sharpened"),
            (TriTips, Breaker) => (2, "Wallwork's Theorem 4.1, sharpened by new brackets"),
            (Tri, Breaker) => (3, "Wallwork's Theorem 4.1, sharpened by new brackets"),
            (Honeycomb, Maker) => (3, "the dual of Wallwork's Theorem 4.1, sharpened by new brackets"),
            (Square, Maker) => (1, "the theorem of Day and Falgas-Ravry"),
            (Square, Breaker) => (2, "the dual of the theorem of Day and Falgas-Ravry"),
        };
        Bound { family, defender, margin, source }
    }

    /// The bound that the size and the bias meet, which chooses the defender. The position must also be secure.
    pub fn met_by(position: &Position) -> Option<Bound> {
        let (board, rules) = (position.board(), position.rules());
        let lattice = board.shape()?;
        Side::BOTH.map(|side| Bound::of(lattice.family, side)).into_iter().find(|bound| {
            board.strip(bound.attacker()).is_some()
                && rules.answers_each_with(bound.defender, bound.brackets().reply)
                && bound.size(lattice) >= rules.bias(bound.attacker()).saturating_add(bound.margin)
        })
    }

    /// The part of a board that the defender holds, if the other side attacks there. Each notch in it may cost an
    /// opening move, so Maker keeps to the rows that she needs.
    pub fn strip(board: &Board, defender: Side, rules: Rules) -> Option<Strip> {
        let strip = board.strip(defender.opponent())?;
        let bound =
            board.lattice().map(|lattice| Bound::of(lattice.family, defender)).filter(Bound::has_notches);
        let rows =
            |bound: Bound| rules.bias(Side::Breaker).saturating_add(bound.margin).min(strip.width as u32);
        Some(bound.map_or(strip, |bound| strip.narrowed(rows(bound) as i32)))
    }

    /// The bounds that a table on this lattice proves. Notches need an opening, which is no part of a table.
    pub(super) fn on(grid: Grid) -> impl Iterator<Item = Bound> {
        let families = [Family::TriTips, Family::Tri, Family::Honeycomb, Family::Square].into_iter();
        let bounds =
            families.flat_map(|family| [Side::Breaker, Side::Maker].map(|side| Bound::of(family, side)));
        bounds.filter(move |bound| bound.grid() == grid && !bound.has_notches())
    }

    pub fn attacker(&self) -> Side {
        self.defender.opponent()
    }

    /// The attacker's lattice.
    pub(super) fn grid(&self) -> Grid {
        if self.defender == Side::Maker { self.family.grid().dual() } else { self.family.grid() }
    }

    pub fn brackets(&self) -> &'static Brackets {
        Brackets::on(self.grid())
    }

    /// Whether the attacker's way across grows with N, and not with M.
    pub(super) fn depends_on_n(&self) -> bool {
        self.family.is_crossed_along_n(self.attacker())
    }

    fn size(&self, lattice: LatticeBoard) -> u32 {
        if self.depends_on_n() { lattice.n } else { lattice.m }
    }

    /// The distance between the shores, on a board whose [`Bound::size`] is given.
    pub(super) fn width(&self, size: u32) -> i32 {
        LatticeBoard { family: self.family, m: size, n: size }.strip(self.attacker()).width
    }

    /// On `tri-tips` each short row leaves a notch at both ends, which Breaker passes for nothing.
    pub fn has_notches(&self) -> bool {
        (self.family, self.defender) == (Family::TriTips, Side::Maker)
    }

    /// The letter for the attacker's bias.
    pub(super) fn attacker_bias(&self) -> char {
        self.attacker().letter()
    }

    /// Such as "Maker wins tri:MxN if p ≥ q and N ≥ ", which a size completes.
    pub(super) fn premise(&self, reply: u32) -> String {
        let own = self.defender.letter();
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
