//! Exact search: two engines, with their limits and results in common, on a whole board and on its minors.

mod finding;
mod hitting_sets;
mod horizon;
mod limits;
mod live;
mod minors;
mod pairs;
mod proof_numbers;
mod techniques;

pub use finding::{Finding, Tried, Win};
#[cfg(feature = "training")]
pub use hitting_sets::training;
pub use horizon::{Horizon, Verdict};
pub use limits::{Halt, MOST_ITEMS, Progress, SearchLimits};
pub use live::live_part;
#[cfg(feature = "training")]
pub use proof_numbers::training as hex_training;
pub use proof_numbers::{Candidate, Outlook, set_hex_weights};

use crate::model::{BySide, Item, Position};
use finding::SearchProof;
use hitting_sets::HittingSetSearch;
use limits::SearchControl;
use minors::WonMinor;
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
    /// The free items that can still matter, in file order.
    pub fn live_items(self, position: &Position) -> Vec<Item> {
        match self {
            Engine::HittingSets => hitting_sets::live_items(position),
            Engine::ProofNumbers => proof_numbers::live_items(position),
        }
    }

    /// About how many positions of an edge game take as long as one with so many items, as measured.
    pub fn cost(self, items: usize) -> u64 {
        match self {
            Engine::HittingSets => 1,
            Engine::ProofNumbers => 1 + items as u64 / 4 + (items as u64).pow(2) / 400,
        }
    }
}

/// Searches positions, and remembers what it has solved from one to the next.
pub struct Search {
    control: SearchControl,
    hitting_sets: HittingSetSearch,
    proof_numbers: ProofNumberSearch,
    tried: Tried,
    /// The last minor on which each side won. It is tried first, so that an engine keeps to it.
    won_minors: BySide<Option<WonMinor>>,
}

impl Search {
    pub fn new(limits: SearchLimits, keeps_proof: bool) -> Search {
        let control = SearchControl::new(limits, keeps_proof);
        let (proof_numbers, tried, won_minors) = Default::default();
        Search { hitting_sets: HittingSetSearch::new(&control), proof_numbers, control, tried, won_minors }
    }

    /// Makes it see Hex as a beginner does: without the network, and without virtual connections.
    pub fn naive(mut self) -> Search {
        self.control.techniques =
            Techniques { ordering: false, connections: false, ..self.control.techniques };
        self
    }

    pub fn positions(&self) -> u64 {
        self.control.positions()
    }

    /// Counts positions from zero again, for the next question of a caller.
    pub fn restart_count(&mut self) {
        (self.control.positions, self.control.is_spent) = Default::default();
    }

    /// Asks the stop callback, between two searches.
    pub fn should_stop(&self) -> bool {
        self.control.should_stop(self.hitting_sets.bytes(), 1)
    }

    /// What the last [`Search::run`] has looked at.
    pub fn tried(&self) -> Tried {
        self.tried
    }

    /// Searches a position whose game is not over, and its minors, giving up after about `effort` positions.
    /// Among many sites it searches one pair at a time.
    pub fn run(&mut self, engine: Engine, position: &Position, effort: u64) -> Finding {
        self.tried = Tried::default();
        let search = if position.board().has_sites() { pairs::search } else { minors::search };
        search(self, engine, position, effort)
    }

    /// Searches a position of Hex with one move a turn for its best move, for at most `effort` positions.
    pub fn think(&mut self, position: &Position, effort: u64) -> Outlook {
        self.control.most_positions = (self.positions().saturating_add(effort)).saturating_sub(1);
        let outlook = self.proof_numbers.think(&self.control, position);
        self.control.most_positions = u64::MAX;
        outlook
    }

    /// Searches just this position, until the count of positions passes `limit`.
    fn run_whole(&mut self, engine: Engine, position: &Position, limit: u64) -> Finding {
        self.control.most_positions = limit;
        let finding = match engine {
            Engine::HittingSets => self.hitting_sets.run(&self.control, position),
            Engine::ProofNumbers => self.proof_numbers.run(&self.control, position),
        };
        self.control.most_positions = u64::MAX;
        finding
    }

    /// Frees all that has been solved, with its proofs.
    fn forget(&mut self) {
        (self.hitting_sets, self.proof_numbers) = (HittingSetSearch::new(&self.control), Default::default());
    }
}
