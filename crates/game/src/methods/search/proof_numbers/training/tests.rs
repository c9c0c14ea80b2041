//! The gradient against finite differences, the network's symmetry, and a short training.

use fastrand::Rng;

use super::gradient::{Pass, matrices};
use super::sample::{Lesson, Sample};
use super::{Trainer, analysis, game, lessons, losses};
use crate::base::Set;
use crate::methods::neural::learning::{random_weights, transposed};
use crate::methods::neural::{Row, WIDTH, decode};
use crate::methods::search::proof_numbers::model::{self, Weights};

fn stored() -> Weights {
    model::weights().unwrap()
}

fn samples(seed: u64, games: usize) -> Vec<Sample> {
    let mut rng = Rng::with_seed(seed);
    (0..games).flat_map(|_| game(&stored(), &[7], &mut rng)).collect()
}

fn dot(a: &[Row], b: &[Row]) -> f64 {
    a.iter().zip(b).flat_map(|(a, b)| a.iter().zip(b.0).map(|(&a, b)| f64::from(a * b))).sum()
}

#[test]
fn the_gradient_of_each_matrix_is_the_slope_of_the_outputs() {
    let lessons = lessons(&stored(), &samples(1, 4));
    let has_groups = |lesson: &&Lesson| {
        let groups = lesson.features(false).groups;
        [false, true].iter().all(|&is| groups.iter().any(|group| group.is_opponents == is))
    };
    let features = lessons.iter().find(has_groups).unwrap().features(true);
    let mut rng = Rng::with_seed(2);
    let (weights, mut pass) = (random_weights(&mut rng, &matrices()), Pass::default());
    pass.forward(&weights, &features);
    pass.value_errors.iter_mut().chain(&mut pass.policy_errors).for_each(|error| *error = rng.f32() - 0.5);
    let mut gradient = vec![Row::default(); weights.len()];
    pass.backward(&transposed(&weights, &matrices()), &features, &mut gradient);

    for rows in matrices() {
        let length = dot(&gradient[rows.clone()], &gradient[rows.clone()]).sqrt();
        let output_after = |step: f64| {
            let (mut weights, mut moved) = (weights.clone(), Pass::default());
            for (row, unit) in rows.clone().flat_map(|row| (0..WIDTH).map(move |unit| (row, unit))) {
                weights[row][unit] += (step / length) as f32 * gradient[row][unit];
            }
            moved.forward(&weights, &features);
            let logits = pass.policy_errors.iter().enumerate();
            let policy: f64 =
                logits.map(|(place, error)| f64::from(error * moved.units.logit(&weights, place))).sum();
            policy + dot(&[moved.units.value], &[pass.value_errors])
        };
        // A long step may cross a rectifier's corner, and a short one is lost in rounding.
        let slopes = [1e-2, 1e-3, 1e-4].map(|step| (output_after(step) - output_after(-step)) / (2.0 * step));
        let is_right = |slope: &f64| (slope / length - 1.0).abs() < 0.02;
        assert!(slopes.iter().any(is_right), "rows {rows:?}: {slopes:?} against {length}");
    }
}

/// H-search keeps a few connections, in the order of the cells, so the features are not quite symmetric.
#[test]
fn a_position_looks_the_same_turned_round_or_with_the_colours_exchanged() {
    let (weights, mut pass) = (stored(), Pass::default());
    let mut analysis = analysis([7, 7], &weights, false);
    let mut value = |sample: &Sample, is_turned: bool| {
        pass.forward(&weights, &Lesson::of(sample, &mut analysis)?.features(is_turned));
        Some((pass.units.value[model::ODDS] / 2.0).tanh())
    };
    let moved = |cells: [_; 3], to: fn(usize) -> usize| {
        cells.map(|words| Set::from_iter(Set::from_words(words).into_iter().map(to)).words())
    };
    let mut gaps = [const { Vec::new() }; 2];
    for sample in samples(3, 4) {
        let [makers, breakers, free] = sample.cells;
        let turned = Sample { cells: moved(sample.cells, |cell| 48 - cell), ..sample.clone() };
        let cells = moved([breakers, makers, free], |cell| cell % 7 * 7 + cell / 7);
        let exchanged = Sample { cells, is_makers_turn: !sample.is_makers_turn, ..sample.clone() };
        for (gaps, other) in gaps.iter_mut().zip([value(&turned, true), value(&exchanged, false)]) {
            gaps.extend(value(&sample, false).zip(other).map(|(own, other)| (own - other).abs()));
        }
    }
    for mut gaps in gaps {
        gaps.sort_by(f32::total_cmp);
        assert!(gaps.len() > 30 && gaps[gaps.len() / 2] < 0.02, "{gaps:?}");
    }
}

#[test]
fn training_resumes_exactly_and_learns() {
    let folders = [0, 1].map(|_| tempfile::tempdir().unwrap());
    let open = |index: usize| Trainer::open(5, folders[index].path()).unwrap();
    let mut straight = open(0);
    let untrained = decode(&straight.weights());
    for _ in 0..3 {
        straight.round(4, 0.0).unwrap();
        open(1).round(4, 0.0).unwrap();
    }
    assert_eq!((open(1).rounds(), open(1).weights()), (3, straight.weights()));

    let lessons = lessons(&stored(), &samples(6, 4));
    let [untrained, briefly, stored] =
        [untrained, decode(&straight.weights()), stored().to_vec()].map(|weights| losses(&weights, &lessons));
    assert!(briefly.policy.get() < untrained.policy.get(), "{briefly} against {untrained}");
    assert!(stored.policy.get() < briefly.policy.get(), "{stored} against {briefly}");
    assert!(stored.value.get() < untrained.value.get() / 2.0, "{stored} against {untrained}");
}
