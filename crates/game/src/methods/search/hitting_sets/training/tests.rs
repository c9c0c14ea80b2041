//! The gradient against finite differences, and a short training.

use fastrand::Rng;
use fearless_simd::{Level, dispatch};

use super::Trainer;
use super::games::Games;
use super::gradient::{Errors, matrices};
use super::sample::Examiner;
use crate::methods::neural::learning::{random_weights, transposed};
use crate::methods::neural::{Row, WIDTH, decode};
use crate::methods::search::hitting_sets::model::WEIGHTS;
use crate::methods::search::hitting_sets::model::network::{LAYOUT, Units};

fn dot(a: &[Row], b: &[Row]) -> f64 {
    a.iter().zip(b).flat_map(|(a, b)| a.iter().zip(b.0).map(|(&a, b)| f64::from(a * b))).sum()
}

#[test]
fn the_gradient_of_each_matrix_is_the_slope_of_the_outputs() {
    (2..5).for_each(check_gradient);
}

fn check_gradient(seed: u64) {
    let mut rng = Rng::with_seed(seed);
    let samples = Games::new(rng.fork(), &[], &WEIGHTS).play(20_000);
    let (weights, mut examiner, mut errors) =
        (random_weights(&mut rng, &matrices()), Examiner::default(), Errors::default());
    let sample = samples.iter().find(|sample| !sample.turn.is_empty()).unwrap();
    examiner.examine(&weights, sample, &mut rng, &mut errors);
    let mut gradient = vec![Row::default(); weights.len()];
    errors.propagate(&transposed(&weights, &matrices()), &examiner.features, &examiner.units, &mut gradient);

    for rows in matrices() {
        let length = dot(&gradient[rows.clone()], &gradient[rows.clone()]).sqrt();
        let output_after = |step: f64| {
            let (mut weights, mut units, mut policy) = (weights.clone(), Units::default(), Vec::new());
            for (row, unit) in rows.clone().flat_map(|row| (0..WIDTH).map(move |unit| (row, unit))) {
                weights[row][unit] += (step / length) as f32 * gradient[row][unit];
            }
            units.evaluate(&weights, &examiner.features);
            units.policy(&weights, &mut policy);
            dot(&[units.value], &[errors.value]) + dot(&policy, &errors.policy)
        };
        // A long step may cross a rectifier's corner, and a short one is lost in rounding.
        let slopes = [1e-2, 1e-3, 1e-4].map(|step| (output_after(step) - output_after(-step)) / (2.0 * step));
        let is_right = |slope: &f64| (slope / length - 1.0).abs() < 0.01;
        assert!(slopes.iter().any(is_right), "rows {rows:?}: {slopes:?} against {length}");
    }
}

#[test]
fn a_product_in_vectors_equals_the_plain_one_bit_for_bit() {
    let inputs = &WEIGHTS[..5];
    let mut sums = [Row::default(); 5];
    dispatch!(Level::new(), simd => LAYOUT.policy.multiply(simd, &WEIGHTS, inputs, &mut sums));
    for (input, sum) in inputs.iter().zip(sums) {
        let matrix = &WEIGHTS[LAYOUT.policy.rows()];
        let plain =
            |unit: usize| input.iter().zip(matrix).fold(0.0, |sum, (factor, row)| sum + row[unit] * factor);
        assert_eq!(sum.0, std::array::from_fn(plain));
    }
}

#[test]
fn training_repeats_with_its_seed_and_learns_who_wins() {
    let trained = |rounds: usize| {
        let mut trainer = Trainer::new(1, &[]);
        (0..rounds).for_each(|_| _ = trainer.round(15_000, 0.0));
        assert_eq!(trainer.sample_count() > 0, rounds > 0);
        decode(&trainer.weights())
    };
    assert_eq!(trained(2), trained(2));

    let samples = Games::new(Rng::with_seed(2), &[], &WEIGHTS).play(30_000);
    let loss = |weights: &[Row]| {
        let (mut examiner, mut errors, mut rng) = (Examiner::default(), Errors::default(), Rng::with_seed(3));
        samples.iter().for_each(|sample| examiner.examine(weights, sample, &mut rng, &mut errors));
        examiner.losses.winner
    };
    let [untrained, briefly, stored] = [loss(&trained(0)), loss(&trained(16)), loss(&WEIGHTS)];
    assert!(stored < briefly && briefly < 0.8 * untrained, "{untrained} {briefly} {stored}");
    assert_eq!(WEIGHTS.len(), trained(0).len());
}
