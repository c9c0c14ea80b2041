//! Learning by gradient descent: back-propagation through a matrix, and the optimiser.

use std::array;
use std::ops::Range;

use fastrand::Rng;
use fearless_simd::{Level, dispatch, f32x16, prelude::*};

use super::{Input, Matrix, Row, Vector, WIDTH};

/// The share of its velocity that a weight keeps from step to step.
const MOMENTUM: f32 = 0.9;
/// How fast weights shrink, for each unit of the learning rate.
const DECAY: f32 = 0.02;

/// The learning rate when the `progress` of a training is from 0 to 1. It holds its `peak` for the first half, and
/// then falls to zero.
pub fn scheduled_rate(peak: f32, progress: f32) -> f32 {
    peak * (2.0 - 2.0 * progress).min(1.0)
}

impl<const K: usize> Matrix<K> {
    pub fn rows(self) -> Range<usize> {
        self.start..self.start + K
    }

    /// Adds to the gradient what follows from the `errors` of the sums.
    #[inline(never)]
    pub fn learn<S: Simd>(self, simd: S, gradient: &mut [Row], inputs: &[impl Input<K>], errors: &[Row]) {
        simd.vectorize(
            #[inline(always)]
            || Self::add_outer_products(simd, &mut gradient[self.rows()], inputs, errors),
        );
    }

    #[inline(always)]
    fn add_outer_products<S: Simd>(simd: S, matrix: &mut [Row], inputs: &[impl Input<K>], errors: &[Row]) {
        const { assert!(K.is_multiple_of(2)) };
        for (k, [first, second]) in matrix.as_chunks_mut().0.iter_mut().enumerate() {
            let (mut a, mut b) = (Vector::of(simd, first), Vector::of(simd, second));
            for (input, error) in inputs.iter().zip(errors) {
                let [x, y] = input.figures().as_chunks().0[k];
                (a, b) = (a.plus_times(x, error), b.plus_times(y, error));
            }
            (*first, *second) = (a.row(), b.row());
        }
    }
}

/// Transposes each square matrix. Multiplying by those takes errors from the sums back to the inputs.
pub fn transposed(weights: &[Row], matrices: &[Range<usize>]) -> Vec<Row> {
    let mut transposed = weights.to_vec();
    for Range { start, .. } in matrices.iter().filter(|rows| rows.len() == WIDTH) {
        for row in 0..WIDTH {
            transposed[start + row] = Row(array::from_fn(|unit| weights[start + unit][row]));
        }
    }
    transposed
}

/// Zero in place of each error whose unit was rectified to zero.
#[inline(always)]
pub fn where_active<S: Simd>(simd: S, errors: &Row, units: &Row) -> Row {
    let (Vector([a, b]), Vector([x, y])) = (Vector::of(simd, errors), Vector::of(simd, units));
    let zero = f32x16::splat(simd, 0.0);
    Vector([x.simd_gt(zero).select(a, zero), y.simd_gt(zero).select(b, zero)]).row()
}

/// Random weights, small enough that a deep network starts near the identity.
pub fn random_weights(rng: &mut Rng, matrices: &[Range<usize>]) -> Vec<Row> {
    let scales = matrices.iter().flat_map(|rows| rows.clone().map(|_| (rows.len() as f32).sqrt().recip()));
    scales.map(|scale| Row(array::from_fn(|_| 0.7 * scale * (2.0 * rng.f32() - 1.0)))).collect()
}

pub fn encode(weights: &[Row]) -> Vec<u8> {
    weights.iter().flat_map(|row| row.0).flat_map(f32::to_le_bytes).collect()
}

/// The Muon optimiser (Jordan and others, 2024): Nesterov's momentum, with each matrix's step made nearly orthogonal.
pub struct Muon {
    matrices: Vec<Range<usize>>,
    pub velocity: Vec<Row>,
}

impl Muon {
    /// The matrices cover all the weights, in order.
    pub fn new(matrices: Vec<Range<usize>>) -> Muon {
        Muon { velocity: vec![Row::default(); matrices.last().map_or(0, |rows| rows.end)], matrices }
    }

    pub fn step(&mut self, weights: &mut [Row], gradient: &[Row], rate: f32) {
        let mix = |a: f32, x: &Row, b: f32, y: &Row| Row(array::from_fn(|unit| a * x[unit] + b * y[unit]));
        for rows in &self.matrices {
            let mut step = [Row::default(); WIDTH];
            for (step, row) in step.iter_mut().zip(rows.clone()) {
                self.velocity[row] = mix(MOMENTUM, &self.velocity[row], 1.0, &gradient[row]);
                *step = mix(MOMENTUM, &self.velocity[row], 1.0, &gradient[row]);
            }
            dispatch!(Level::new(), simd => orthogonalise(simd, &mut step));
            for (weights, step) in weights[rows.clone()].iter_mut().zip(&step) {
                *weights = mix(1.0 - rate * DECAY, weights, -rate, step);
            }
        }
    }
}

/// Brings the singular values near 1, by a Newton–Schulz iteration of the fifth degree.
#[inline(always)]
fn orthogonalise<S: Simd>(simd: S, x: &mut [Row; WIDTH]) {
    let square = Matrix::<WIDTH> { start: 0 };
    let times = |factor: f32, rows: &[Row; WIDTH]| rows.map(|row| Row(row.map(|figure| factor * figure)));
    let norm = x.iter().flat_map(|row| row.iter()).map(|figure| figure * figure).sum::<f32>().sqrt();
    *x = times(1.0 / (norm + 1e-12), x);
    for _ in 0..5 {
        let mut gram = [Row::default(); WIDTH];
        square.learn(simd, &mut gram, x, x);
        let mut polynomial = times(-4.775, &gram);
        square.multiply(simd, &gram, &times(2.0315, &gram), &mut polynomial);
        let mut next = times(3.4445, x);
        square.multiply(simd, &polynomial, x, &mut next);
        *x = next;
    }
}
