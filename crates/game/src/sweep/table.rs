//! What is known about cells, and what follows from it by monotonicity.
//!
//! Each side's wins are an up-set in a partial order on cells, which is kept as its antichain of minimal elements.
//! A look-up or an insertion is linear in that antichain.

use std::collections::BTreeMap;

use super::cell::{Cell, Trend};
use super::region::Region;
use crate::base::{Result, bail, error};
use crate::model::{BySide, Side};
use crate::solve::Method;

pub(super) const MONOTONICITY: &str = "monotonicity";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Row {
    Solved(Side, Method),
    /// The win carries over from a solved cell.
    Follows(Side, Cell),
    /// With the seconds that did not suffice, if time was what ran out.
    Undecided(Option<f64>),
}

impl Row {
    pub fn winner(self) -> Option<Side> {
        match self {
            Row::Solved(winner, _) | Row::Follows(winner, _) => Some(winner),
            Row::Undecided(_) => None,
        }
    }

    pub fn method(self) -> Option<&'static str> {
        match self {
            Row::Solved(_, method) => Some(method.as_str()),
            Row::Follows(..) => Some(MONOTONICITY),
            Row::Undecided(_) => None,
        }
    }

    fn says_more_than(self, other: Row) -> bool {
        match (self, other) {
            (Row::Undecided(new), Row::Undecided(old)) => new > old,
            (_, Row::Undecided(_)) | (Row::Solved(..), Row::Follows(..)) => true,
            _ => false,
        }
    }
}

/// Results for one family of boards, with at most one row for each cell. It never contradicts itself.
#[derive(Clone, Debug, Default)]
pub struct Table {
    pub(super) rows: BTreeMap<Cell, Row>,
    /// For each side, the wins that follow from no other. All its wins follow from these.
    frontiers: BySide<Vec<Cell>>,
}

impl Table {
    /// A table without rows.
    pub fn new() -> Table {
        Table::default()
    }

    /// The cells that have a row, decided or not.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.rows.keys().copied()
    }

    /// Who wins `cell`, if its row says so.
    pub fn winner(&self, cell: Cell) -> Option<Side> {
        self.rows.get(&cell)?.winner()
    }

    /// How `cell` was settled: the name of a [`Method`], or `"monotonicity"`.
    pub fn method(&self, cell: Cell) -> Option<&'static str> {
        self.rows.get(&cell)?.method()
    }

    /// The cell whose certificate vouches for `cell`: itself, or the one that it follows from.
    pub fn source(&self, cell: Cell) -> Option<Cell> {
        match self.rows.get(&cell)? {
            Row::Solved(..) => Some(cell),
            Row::Follows(_, source) => Some(*source),
            Row::Undecided(_) => None,
        }
    }

    /// The smallest region that holds all rows. It is an error if there are none.
    pub fn region(&self) -> Result<Region> {
        let some = self.cells().next().ok_or_else(|| error!("the table has no rows"))?;
        let ranges = [0, 1, 2, 3].map(|axis| {
            let values = self.cells().map(|cell| cell.numbers()[axis]);
            let (least, most) = values.fold((u32::MAX, 0), |(least, most), x| (least.min(x), most.max(x)));
            least..=most
        });
        let has_one_starter = self.cells().all(|cell| cell.first == some.first);
        Region::new(some.trend.name(), ranges, has_one_starter.then_some(some.first))
    }

    /// Takes in the rows of `other`, and settles the undecided rows that then follow. It is an error if the
    /// tables disagree on a cell, or on what follows from one.
    pub fn merge(mut self, other: &Table) -> Result<Table> {
        for (&cell, &row) in &other.rows {
            self.insert(cell, row)?;
        }
        let undecided: Vec<_> = self.cells().filter(|&cell| self.winner(cell).is_none()).collect();
        for cell in undecided {
            self.infer(cell);
        }
        Ok(self)
    }

    /// Whether `other` has a row for each of these cells.
    pub(crate) fn is_within(&self, other: &Table) -> bool {
        self.cells().all(|cell| other.rows.contains_key(&cell))
    }

    pub(super) fn check_family(&self, trend: &Trend) -> Result<()> {
        if let Some(cell) = self.cells().next().filter(|cell| cell.trend != trend) {
            bail!("a table holds one family, and this one has {}, not {}", cell.trend.name(), trend.name());
        }
        Ok(())
    }

    /// Keeps the row if it says more than the one that the cell has, and returns whether it did.
    pub(super) fn insert(&mut self, cell: Cell, row: Row) -> Result<bool> {
        self.check_family(cell.trend)?;
        match row {
            Row::Solved(winner, _) => self.note_win(cell, winner)?,
            Row::Follows(winner, source) if source.carries_over(winner, &cell) => {
                self.note_win(source, winner)?
            }
            Row::Follows(winner, source) => {
                bail!("contradiction: a win for {winner} in {cell} does not follow from one in {source}");
            }
            Row::Undecided(_) => {}
        }
        let is_news = self.rows.get(&cell).is_none_or(|&old| row.says_more_than(old));
        if is_news {
            self.rows.insert(cell, row);
        }
        Ok(is_news)
    }

    /// Settles a cell that has no winner, if it follows from a known win. Returns whether it does.
    pub(super) fn infer(&mut self, cell: Cell) -> bool {
        // Other rows may still cite a cell whose own row was deleted. That cell is to be solved again.
        let source = |winner| self.implying(cell, winner).filter(|&source| source != cell);
        let follows = |winner| Some(Row::Follows(winner, source(winner)?));
        let Some(row) = Side::BOTH.into_iter().find_map(follows) else { return false };
        self.rows.insert(cell, row);
        true
    }

    /// The smallest board among the wins that carry over to `cell`.
    fn implying(&self, cell: Cell, winner: Side) -> Option<Cell> {
        let sources = self.frontiers[winner].iter().filter(|win| win.carries_over(winner, &cell));
        sources.copied().min_by_key(|&win| (win.edge_count(), win))
    }

    fn note_win(&mut self, cell: Cell, winner: Side) -> Result<()> {
        if self.frontiers[winner].iter().any(|win| win.carries_over(winner, &cell)) {
            return Ok(());
        }
        let loser = winner.opponent();
        if let Some(source) = self.implying(cell, loser) {
            let clash = match self.winner(cell) {
                Some(_) => format!("another row gives it to {loser}"),
                None => format!("it follows from {source} that {loser} does"),
            };
            bail!("contradiction: {winner} is said to win {cell}, but {clash}");
        }
        let frontier = &mut self.frontiers[winner];
        frontier.retain(|win| !cell.carries_over(winner, win));
        frontier.push(cell);
        Ok(())
    }
}
