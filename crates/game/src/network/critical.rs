//! The critical edges, from one packing.

use crate::base::Result;
use crate::methods::lehman::{Analysis, Extent};
use crate::model::{Item, Minor, Outcome, Position};

/// The free edges without any one of which the outcome of the (1,1) game gets worse for Maker.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Critical {
    outcome: Outcome,
    items: Vec<Item>,
}

impl Critical {
    /// Takes about as long as solving the position.
    pub fn of(position: &Position) -> Result<Critical> {
        super::check(position, "the search for critical edges")?;
        if let Some(winner) = position.winner() {
            return Ok(Critical { outcome: Outcome::always(winner), items: Vec::new() });
        }
        let analysis = Analysis::of_minor(Minor::of(position), Extent::Largest);
        Ok(Critical { outcome: analysis.outcome, items: analysis.critical_items() })
    }

    /// The outcome with all the edges.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The critical edges, in file order. There are none if Breaker wins whoever starts.
    pub fn items(&self) -> &[Item] {
        &self.items
    }
}
