//! Exact search: two engines, with their limits and results in common.

mod finding;
mod hitting_sets;
mod limits;
mod proof_numbers;
mod techniques;

pub use finding::{Finding, Win};
pub use limits::{Halt, Progress, SearchLimits};

use crate::model::{Item, Position};
use finding::SearchProof;
use hitting_sets::HittingSetSearch;
use limits::{MOST_ITEMS, SearchControl};
use proof_numbers::ProofNumberSearch;
use techniques::Techniques;

/// The two search algorithms. `plan` chooses between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    /// For any bias, on edges or vertices.
    HittingSets,
    /// For the (1,1) vertex game.
    ProofNumbers,
}

impl Engine {
    /// The free items that can still matter, in file order, or their number if they are too many to search.
    pub fn live_items(self, position: &Position) -> Result<Vec<Item>, usize> {
        match self {
            Engine::HittingSets => hitting_sets::live_items(position),
            Engine::ProofNumbers => proof_numbers::live_items(position),
        }
    }
}

/// Searches positions, and remembers what it has solved from one to the next.
pub struct Search {
    control: SearchControl,
    hitting_sets: HittingSetSearch,
    proof_numbers: ProofNumberSearch,
}

impl Search {
    pub fn new(limits: SearchLimits, keeps_proof: bool) -> Search {
        let control = SearchControl::new(limits, keeps_proof);
        Search { hitting_sets: HittingSetSearch::new(&control), proof_numbers: Default::default(), control }
    }

    pub fn positions(&self) -> u64 {
        self.control.positions()
    }

    /// Counts positions from zero again, for the next question of a caller.
    pub fn restart_count(&mut self) {
        self.control.positions = 0.into();
    }

    /// Asks the stop callback, between two searches.
    pub fn should_stop(&self) -> bool {
        self.control.should_stop(self.hitting_sets.bytes(), 1)
    }

    /// Searches a position whose game is not over, giving up after about `effort` positions.
    pub fn run(&mut self, engine: Engine, position: &Position, effort: u64) -> Finding {
        self.control.most_positions = self.positions().saturating_add(effort);
        let finding = match engine {
            Engine::HittingSets => self.hitting_sets.run(&self.control, position),
            Engine::ProofNumbers => self.proof_numbers.run(&self.control, position),
        };
        self.control.most_positions = u64::MAX;
        finding
    }
}
