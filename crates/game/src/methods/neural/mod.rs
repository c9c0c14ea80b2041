//! The arithmetic of small neural networks, in the widest vector instructions that the processor has.
//!
//! Products and sums are never fused or reordered, so a network gives the same figures on every machine.

#[cfg(any(test, feature = "training"))]
pub mod learning;

use std::array;
use std::ops::{Deref, DerefMut};

use fearless_simd::{f32x16, prelude::*};

/// The units in a layer.
pub const WIDTH: usize = 32;
const VECTOR: usize = 16;

/// One figure for each unit of a layer.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
pub struct Row(pub [f32; WIDTH]);

impl Deref for Row {
    type Target = [f32; WIDTH];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Row {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

/// What a matrix multiplies: a row, or a list of features.
pub trait Input<const K: usize> {
    fn figures(&self) -> &[f32; K];
}

impl Input<WIDTH> for Row {
    #[inline(always)]
    fn figures(&self) -> &[f32; WIDTH] {
        self
    }
}

impl<const K: usize> Input<K> for [f32; K] {
    #[inline(always)]
    fn figures(&self) -> &[f32; K] {
        self
    }
}

/// A row in registers.
#[derive(Clone, Copy)]
pub struct Vector<S: Simd>([f32x16<S>; WIDTH / VECTOR]);

impl<S: Simd> Vector<S> {
    #[inline(always)]
    pub fn of(simd: S, row: &Row) -> Self {
        Vector([f32x16::from_slice(simd, &row[..VECTOR]), f32x16::from_slice(simd, &row[VECTOR..])])
    }

    #[inline(always)]
    pub fn row(self) -> Row {
        let mut row = Row::default();
        self.0[0].store_slice(&mut row[..VECTOR]);
        self.0[1].store_slice(&mut row[VECTOR..]);
        row
    }

    #[inline(always)]
    pub fn plus(self, row: &Row) -> Self {
        let other = Vector::of(self.0[0].simd, row);
        Vector([self.0[0] + other.0[0], self.0[1] + other.0[1]])
    }

    #[inline(always)]
    pub fn plus_times(self, factor: f32, row: &Row) -> Self {
        let other = Vector::of(self.0[0].simd, row);
        Vector([self.0[0] + other.0[0] * factor, self.0[1] + other.0[1] * factor])
    }

    /// Adds two rows, multiplied unit by unit.
    #[inline(always)]
    pub fn plus_product(self, first: &Row, second: &Row) -> Self {
        let (Vector([a, b]), Vector([x, y])) =
            (Vector::of(self.0[0].simd, first), Vector::of(self.0[0].simd, second));
        Vector([self.0[0] + a * x, self.0[1] + b * y])
    }

    /// The greater figure for each unit.
    #[inline(always)]
    pub fn max(self, row: &Row) -> Self {
        let other = Vector::of(self.0[0].simd, row);
        Vector([self.0[0].max(other.0[0]), self.0[1].max(other.0[1])])
    }

    /// Adds one half of a row, and subtracts the other.
    #[inline(always)]
    pub fn plus_mirrored(self, row: &Row) -> Self {
        let other = Vector::of(self.0[0].simd, row);

        Vector([self.0[0] + other.0[0], self.0[1] - other.0[1]])
    }

    /// The rectifier: zero in place of each negative figure.
    #[inline(always)]
    pub fn rectified(self) -> Self {
        Vector([self.0[0].max(0.0), self.0[1].max(0.0)])
    }
}

/// The place of a matrix with K rows among a network's weights.
#[derive(Clone, Copy)]
pub struct Matrix<const K: usize> {
    start: usize,
}

impl<const K: usize> Matrix<K> {
    /// Takes the next rows, and counts them.
    pub const fn next(rows: &mut usize) -> Self {
        *rows += K;
        Matrix { start: *rows - K }
    }

    #[inline(always)]
    pub fn of(self, weights: &[Row]) -> &[Row; K] {
        weights[self.start..].first_chunk().expect("the weights fit the network")
    }

    /// Adds to each sum the product of its input with this matrix.
    #[inline(never)]
    pub fn multiply<S: Simd>(self, simd: S, weights: &[Row], inputs: &[impl Input<K>], sums: &mut [Row]) {
        debug_assert_eq!(inputs.len(), sums.len());
        let matrix = self.of(weights);
        simd.vectorize(
            #[inline(always)]
            || Self::add_products(simd, matrix, inputs, sums),
        );
    }

    #[inline(always)]
    fn add_products<S: Simd>(simd: S, matrix: &[Row; K], inputs: &[impl Input<K>], sums: &mut [Row]) {
        // Two rows at a time share the loads of the matrix.
        let ((inputs, last_input), (sums, last_sum)) = (inputs.as_chunks::<2>(), sums.as_chunks_mut::<2>());
        for ([x, y], [first, second]) in inputs.iter().zip(sums) {
            let (mut a, mut b) = (Vector::of(simd, first), Vector::of(simd, second));
            for ((&x, &y), row) in x.figures().iter().zip(y.figures()).zip(matrix) {
                (a, b) = (a.plus_times(x, row), b.plus_times(y, row));
            }
            (*first, *second) = (a.row(), b.row());
        }
        for (x, sum) in last_input.iter().zip(last_sum) {
            let mut a = Vector::of(simd, sum);
            for (&factor, row) in x.figures().iter().zip(matrix) {
                a = a.plus_times(factor, row);
            }
            *sum = a.row();
        }
    }
}

/// Reads weights that are stored as little-endian `f32`.
pub fn decode(bytes: &[u8]) -> Vec<Row> {
    let rows = bytes.as_chunks().0.as_chunks::<WIDTH>().0;
    rows.iter().map(|row| Row(array::from_fn(|unit| f32::from_le_bytes(row[unit])))).collect()
}

/// The logarithm to base 2, joined by straight lines between the powers of two. It is never 0.09 too low.
#[inline(always)]
pub fn rough_log2(x: f32) -> f32 {
    x.to_bits() as i32 as f32 / (1 << 23) as f32 - 127.0
}

/// The inverse of [`rough_log2`].
#[inline(always)]
pub fn rough_exp2(x: f32) -> f32 {
    f32::from_bits(((x.clamp(-100.0, 100.0) + 127.0) * (1 << 23) as f32) as u32)
}
