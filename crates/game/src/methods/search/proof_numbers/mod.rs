//! Proof-number search for the (1,1) vertex game, with the deductions of Hex solvers restated for any graph. Its
//! time is exponential, and its space stays within the memory limit. `docs/vertex-game.md` explains it.
//! Hex is played by a tree search on the same nodes, which `docs/hex-engine.md` explains.

mod analysis;
mod carriers;
mod cells;
mod currents;
mod dfpn;
mod evaluation;
mod fill_in;
mod hsearch;
mod lemmas;
mod measures;
mod model;
mod node;
mod outlook;
mod proof;
mod puct;
#[cfg(any(test, feature = "training"))]
mod record;
mod reduced;
mod solver;
mod templates;
#[cfg(test)]
mod tests;
#[cfg(any(test, feature = "training"))]
pub mod training;

pub use model::set_hex_weights;
pub use outlook::{Candidate, Outlook};

use super::{Finding, MOST_ITEMS, SearchControl};
use crate::model::{Item, Position};
use cells::CellMap;
use solver::{AnyWidth, CellSolver};

pub fn live_items(position: &Position) -> Vec<Item> {
    CellMap::of(position).items
}

/// Keeps the last position's solver, for the positions that follow from it.
#[derive(Default)]
pub struct ProofNumberSearch(Option<Box<dyn AnyWidth>>);

impl ProofNumberSearch {
    pub fn run(&mut self, control: &SearchControl, position: &Position) -> Finding {
        self.solver(control, position, MOST_ITEMS)
            .map_or(Finding::TOO_LARGE, |solver| solver.solve(control, position))
    }

    /// Searches a position of Hex for the best move, rather than for the quickest proof.
    pub fn think(&mut self, control: &SearchControl, position: &Position) -> Outlook {
        let solver = self.solver(control, position, usize::MAX).expect("every board of Hex fits");
        solver.think(control, position)
    }

    fn solver(
        &mut self,
        control: &SearchControl,
        position: &Position,
        most_cells: usize,
    ) -> Option<&mut Box<dyn AnyWidth>> {
        // A proof starts from the position that its solver was made for.
        let earlier = self.0.take().filter(|solver| solver.suits(position) && !control.keeps_proof);
        // The widths hold Hex up to 8, 11, 13, 19 and 26 cells a side. The page has one less, to stay small.
        let new = |cells: CellMap| match cells.count() {
            ..=64 => CellSolver::<1>::boxed(control, position, cells),
            65..=128 => CellSolver::<2>::boxed(control, position, cells),
            129..=192 => CellSolver::<3>::boxed(control, position, cells),
            193..=384 if !cfg!(target_family = "wasm") => CellSolver::<6>::boxed(control, position, cells),
            _ => CellSolver::<11>::boxed(control, position, cells),
        };
        self.0 = earlier
            .or_else(|| Some(CellMap::of(position)).filter(|cells| cells.count() <= most_cells).map(new));
        self.0.as_mut()
    }
}
