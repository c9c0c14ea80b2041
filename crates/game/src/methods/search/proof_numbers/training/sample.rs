//! A position with what the network should say of it, and how far it is from saying so.

use std::fmt;
use std::ops::{AddAssign, ControlFlow::Continue};

use libm::{expf, logf};
use serde::{Deserialize, Serialize};

use super::gradient::Pass;
use super::{Analysis, WORDS};
use crate::base::Set;
use crate::methods::neural::Row;
use crate::methods::search::proof_numbers::cells::Stones;
use crate::methods::search::proof_numbers::model::features::Features;
use crate::methods::search::proof_numbers::model::{ODDS, USUAL_WORK, WORK, WORK_UNIT};
use crate::model::{BySide, Side};

/// The weights of the value and of the work in the loss, against 1 for the policy.
const VALUE_WEIGHT: f32 = 2.0;
const WORK_WEIGHT: f32 = 0.5;
/// Features are stored as multiples of this.
const STEP: f32 = 1.0 / 32.0;

/// As it is stored in a checkpoint. Its cells are those of the empty board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub size: [u32; 2],
    /// Maker's cells, Breaker's, and the free ones.
    pub cells: [[u64; WORDS]; 3],
    pub is_makers_turn: bool,
    /// The mover's chance to win.
    pub win_rate: Option<f32>,
    /// The positions that the solver needs, if the mover wins and if the mover loses.
    pub work: [Option<u64>; 2],
    /// Cells, with the chance that each is the best move.
    pub policy: Vec<(u16, f32)>,
}

impl Sample {
    /// A sample that says nothing yet.
    pub fn of(size: [u32; 2], stones: &Stones<WORDS>, mover: Side) -> Sample {
        let cells = [stones.held[Side::Maker], stones.held[Side::Breaker], stones.free].map(Set::words);
        Sample {
            size,
            cells,
            is_makers_turn: mover == Side::Maker,
            win_rate: None,
            work: [None; 2],
            policy: Vec::new(),
        }
    }
}

/// A sample with its features worked out.
pub struct Lesson {
    features: Features<i8>,
    win_rate: Option<f32>,
    work: [Option<f32>; 2],
    /// The place of each move in the mustplay region, with its chance. It is empty if there is nothing to learn.
    policy: Vec<(u16, f32)>,
}

impl<T: Copy> Features<T> {
    fn map<U>(&self, convert: impl Fn(T) -> U + Copy) -> Features<U> {
        Features {
            game: self.game.map(convert),
            cells: self.cells.iter().map(|cell| cell.map(convert)).collect(),
            halves: self.halves.each_ref().map(|half| half.iter().map(|cell| cell.map(convert)).collect()),
            neighbours: self.neighbours.clone(),
            shares: self.shares.clone(),
            liberties: self.liberties.clone(),
            groups: self.groups.clone(),
        }
    }
}

impl Lesson {
    /// There is none if the analysis, which must keep no lemmas, settles the position.
    pub fn of(sample: &Sample, analysis: &mut Analysis) -> Option<Lesson> {
        let [makers, breakers, free] = sample.cells.map(Set::from_words);
        let stones = Stones { held: BySide([makers, breakers]), captured: Set::EMPTY, free };
        let mover = if sample.is_makers_turn { Side::Maker } else { Side::Breaker };
        let Continue(node) = analysis.analyse(stones, mover, None) else { return None };
        let model = analysis.evaluator.model.as_ref()?;
        let chance = |cell: usize| {
            sample.policy.iter().find(|&&(other, _)| usize::from(other) == cell).map_or(0.0, |pair| pair.1)
        };
        let total: f32 = node.mustplay.into_iter().map(chance).sum();
        let moves = node.mustplay.only_if(total > 0.0).into_iter();
        Some(Lesson {
            features: model.features.map(|figure| (figure / STEP).round() as i8),
            win_rate: sample.win_rate,
            work: sample
                .work
                .map(|work| work.map(|work| (logf(work.max(1) as f32) - USUAL_WORK) / WORK_UNIT)),
            policy: moves.map(|cell| (model.surroundings.place(cell) as u16, chance(cell) / total)).collect(),
        })
    }

    /// The features, perhaps of the board turned round.
    pub fn features(&self, is_turned: bool) -> Features {
        let mut features = self.features.map(|figure| f32::from(figure) * STEP);
        if is_turned {
            features.halves.reverse();
            features.neighbours.iter_mut().for_each(|neighbours| neighbours.rotate_left(3));
        }
        features
    }

    /// Sets the errors of a pass that has gone forward.
    pub fn examine(&self, weights: &[Row], pass: &mut Pass) -> Losses {
        let (mut losses, value) = (Losses::default(), pass.units.value);
        if let Some(target) = self.win_rate {
            let chance = 1.0 / (1.0 + expf(-value[ODDS]));
            pass.value_errors[ODDS] = VALUE_WEIGHT * (chance - target);
            losses.value.add((chance - target).powi(2));
        }
        for (place, target) in
            WORK.into_iter().zip(self.work).filter_map(|(place, work)| Some((place, work?)))
        {
            pass.value_errors[place] = WORK_WEIGHT * (value[place] - target).clamp(-1.0, 1.0);
            losses.work.add(WORK_UNIT * (value[place] - target).abs());
        }
        if self.policy.len() > 1 {
            let logits: Vec<f32> =
                self.policy.iter().map(|&(place, _)| pass.units.logit(weights, place.into())).collect();
            let top = logits.iter().copied().fold(f32::NEG_INFINITY, f32::max);
            let log_total = top + logf(logits.iter().map(|logit| expf(logit - top)).sum());
            let mut loss = 0.0;
            for (&(place, target), logit) in self.policy.iter().zip(logits) {
                pass.policy_errors[usize::from(place)] = expf(logit - log_total) - target;
                loss += target * (log_total - logit);
            }
            losses.policy.add(loss);
        }
        losses
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Mean {
    total: f64,
    count: u64,
}

impl Mean {
    fn add(&mut self, figure: f32) {
        (self.total, self.count) = (self.total + f64::from(figure), self.count + 1);
    }

    pub fn get(self) -> f64 {
        self.total / self.count.max(1) as f64
    }
}

/// The policy's cross-entropy, the squared error of the win rate, and the error of the logarithm of the work.
#[derive(Clone, Copy, Debug, Default)]
pub struct Losses {
    pub(super) policy: Mean,
    pub(super) value: Mean,
    pub(super) work: Mean,
}

impl AddAssign for Losses {
    fn add_assign(&mut self, other: Losses) {
        for (own, other) in
            [(&mut self.policy, other.policy), (&mut self.value, other.value), (&mut self.work, other.work)]
        {
            *own = Mean { total: own.total + other.total, count: own.count + other.count };
        }
    }
}

impl fmt::Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "policy {:.3}, value {:.4}, work {:.3}",
            self.policy.get(),
            self.value.get(),
            self.work.get()
        )
    }
}
