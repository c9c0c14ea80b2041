//! The learned model of the edge game. It estimates who wins a subgame and how long that takes to prove, and
//! suggests edges. It only orders turns, so no answer depends on it. `docs/ordering.md` says how it was trained.

pub mod network;
pub mod policy;

use std::sync::LazyLock;

use hashbrown::HashMap;

pub use policy::Policy;

use super::features::Features;
use super::subgame::{HashKey, Subgame, TurnOrder};
use crate::base::Set;
use crate::methods::neural::{Row, decode, rough_exp2};
use network::Units;

/// The model has seen no larger subgames.
pub const MOST_EDGES: usize = 128;
/// So many estimates are remembered.
const REMEMBERED: usize = 28_000;
/// The most memory that a [`Model`] takes, for its units and the estimates that it remembers.
pub const MODEL_BYTES: usize = 2 << 20;

pub static WEIGHTS: LazyLock<Vec<Row>> = LazyLock::new(|| decode(include_bytes!("weights.bin")));

/// The places in the network's value. Those in pairs are for a mover who loses, and one who wins.
pub const ODDS: usize = 0;
pub const WORK: [usize; 2] = [1, 2];
pub const SIZE: [usize; 2] = [3, 4];
/// The network gives a logarithm of work as so many units away from a usual one.
pub const USUAL_WORK: f32 = 6.0;
pub const WORK_UNIT: f32 = 3.0;

/// All figures are logarithms to base 2.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    /// The odds that the mover wins.
    pub odds: f32,
    /// The positions that the search will take.
    pub work: f32,
    /// The same if the mover loses, and then the leaves in the proof, unfolded into a tree.
    pub work_if_lost: f32,
    pub size_if_lost: f32,
}

pub struct Model<'a> {
    weights: &'a [Row],
    features: Features,
    units: Units,
    remembered: HashMap<u64, Estimate>,
}

impl<'a> Model<'a> {
    pub fn new(weights: &'a [Row]) -> Self {
        let (features, units, remembered) = Default::default();
        Model { weights, features, units, remembered }
    }

    pub fn remembered(&self, key: HashKey) -> Option<Estimate> {
        self.remembered.get(&key[0]).copied()
    }

    /// Runs the network on a subgame with features, and remembers the estimate.
    pub fn estimate<const W: usize>(
        &mut self,
        game: &mut impl Subgame<W>,
        order: TurnOrder,
        key: HashKey,
    ) -> Estimate {
        game.features(order, &mut self.features);
        self.units.evaluate(self.weights, &self.features);
        let (odds, count) =
            (self.units.value[ODDS], |place: usize| USUAL_WORK + WORK_UNIT * self.units.value[place]);
        let [lost, won] = WORK.map(count);
        let work = won + (lost - won) / (1.0 + rough_exp2(odds));
        let estimate = Estimate { odds, work, work_if_lost: lost, size_if_lost: count(SIZE[0]) };
        if self.remembered.len() == REMEMBERED {
            self.remembered.clear();
        }
        self.remembered.insert(key[0], estimate);
        estimate
    }

    /// Sets the policy for the subgame that was estimated last.
    pub fn advise<const W: usize>(&self, game: &mut impl Subgame<W>, order: TurnOrder, policy: &mut Policy) {
        self.units.policy(self.weights, &mut policy.rows);
        policy.start(game.gains(order.mover, Set::EMPTY));
    }
}
