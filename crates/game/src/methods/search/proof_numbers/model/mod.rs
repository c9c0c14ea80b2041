//! The learned model of Hex. It estimates who wins a position, how long that takes to prove, and which moves are
//! best. It only orders moves, so no answer depends on it. `docs/hex-engine.md` says how it was trained.

pub mod features;
pub mod network;

use std::sync::{Arc, OnceLock};

use libm::tanhf;

use crate::methods::neural::{Row, decode};
use features::{Features, Surroundings};
use network::{LAYOUT, Units};

/// The places in the network's value: the log-odds that the mover wins, and the work to prove a win and a loss.
pub const ODDS: usize = 0;
pub const WORK: [usize; 2] = [1, 2];
/// The network gives a logarithm of work as so many units away from a usual one.
pub const USUAL_WORK: f32 = 4.0;
pub const WORK_UNIT: f32 = 2.0;

pub type Weights = Arc<[Row]>;

static SOURCE: OnceLock<fn() -> Vec<u8>> = OnceLock::new();

/// Says where the weights of the Hex network come from, in place of those of the feature `hex-weights`. The `source`
/// is asked when Hex is searched, until it gives a file of weights. It counts only if it is set before any search.
pub fn set_hex_weights(source: fn() -> Vec<u8>) {
    SOURCE.get_or_init(|| source);
}

/// There are none while the source fails to give them.
pub fn weights() -> Option<Weights> {
    static WEIGHTS: OnceLock<Weights> = OnceLock::new();
    #[cfg(feature = "hex-weights")]
    SOURCE.get_or_init(|| || include_bytes!("weights.bin").to_vec());
    WEIGHTS.get().cloned().or_else(|| {
        let rows = Some(decode(&SOURCE.get()?())).filter(|rows| rows.len() == LAYOUT.rows)?;
        Some(WEIGHTS.get_or_init(|| rows.into()).clone())
    })
}

#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    /// The natural logarithm of the odds that the mover wins.
    pub odds: f32,
    /// The natural logarithms of the positions that the solver will take, if the mover wins and if the mover loses.
    pub work: [f32; 2],
}

impl Estimate {
    /// From -1 for a sure loss to 1 for a sure win.
    pub fn value(self) -> f32 {
        tanhf(self.odds / 2.0)
    }
}

pub struct Model {
    weights: Weights,
    pub surroundings: Surroundings,
    pub features: Features,
    units: Units,
}

impl Model {
    pub fn new(weights: Weights, surroundings: Surroundings) -> Model {
        Model { weights, surroundings, features: Features::default(), units: Units::default() }
    }

    /// Runs the network on the features.
    pub fn estimate(&mut self) -> Estimate {
        self.units.evaluate(&self.weights, &self.features);
        let value = &self.units.value;
        Estimate { odds: value[ODDS], work: WORK.map(|place| USUAL_WORK + WORK_UNIT * value[place]) }
    }

    /// The logarithm of a free cell's prior, up to a constant, in the position that was estimated last.
    pub fn logit(&self, cell: usize) -> f32 {
        self.units.logit(&self.weights, self.surroundings.place(cell))
    }
}
