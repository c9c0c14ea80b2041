//! The network. Each free cell holds a row of figures. In each residual block, a cell hears of the whole game, of its
//! six neighbours, and of the cells that share a group with it. Time is linear in the free cells, on a board of any size.

use std::slice::{from_mut, from_ref};

use fearless_simd::{Level, dispatch, prelude::*};

use super::features::{CELL_FEATURES, Features, GAME_FEATURES, HALF_FEATURES};
use crate::methods::neural::{Matrix, Row, Vector, WIDTH};

pub const BLOCKS: usize = 8;

/// The rows of a block's kernel. The first six are for the neighbours.
pub const KERNEL: usize = 10;
pub const ITSELF: usize = 6;
/// For the mover's groups, and the next for the opponent's.
pub const GROUPS: usize = 7;
pub const BIAS: usize = 9;

/// Gives each cell a rectified row, from its own, the mean of all, and the features of the game.
#[derive(Clone, Copy)]
pub struct Layer {
    pub game: Matrix<GAME_FEATURES>,
    pub mean: Matrix<WIDTH>,
    pub cell: Matrix<WIDTH>,
}

#[derive(Clone, Copy)]
pub struct Block {
    pub layer: Layer,
    /// Mixes the layer's rows among the cells, each unit apart from the others: a depthwise convolution.
    pub kernel: Matrix<KERNEL>,
    pub change: Matrix<WIDTH>,
}

/// Where each matrix is among the weights.
pub struct Layout {
    pub cell: Matrix<CELL_FEATURES>,
    pub halves: [Matrix<HALF_FEATURES>; 2],
    pub blocks: [Block; BLOCKS],
    pub head: Layer,
    pub policy: Matrix<1>,
    /// Sums up the head. Its `cell` takes the greatest figures of all cells.
    pub summary: Layer,
    pub value: Matrix<WIDTH>,
    pub rows: usize,
}

impl Layer {
    const fn next(rows: &mut usize) -> Layer {
        Layer { game: Matrix::next(rows), mean: Matrix::next(rows), cell: Matrix::next(rows) }
    }
}

impl Block {
    const fn next(rows: &mut usize) -> Block {
        Block { layer: Layer::next(rows), kernel: Matrix::next(rows), change: Matrix::next(rows) }
    }
}

pub const LAYOUT: Layout = {
    let rows = &mut 0;
    let (cell, halves) = (Matrix::next(rows), [Matrix::next(rows), Matrix::next(rows)]);
    let (mut blocks, mut index) = ([Block::next(rows); BLOCKS], 1);
    while index < BLOCKS {
        blocks[index] = Block::next(rows);
        index += 1;
    }
    let (head, policy) = (Layer::next(rows), Matrix::next(rows));
    Layout {
        cell,
        halves,
        blocks,
        head,
        policy,
        summary: Layer::next(rows),
        value: Matrix::next(rows),
        rows: *rows,
    }
};

/// What one layer has worked out.
#[derive(Clone, Default)]
pub struct LayerUnits {
    /// The mean of the cells before it.
    pub mean: Row,
    /// It ends with a row of zeros, for the neighbours that are not free.
    pub rows: Vec<Row>,
}

/// The units of the network, for the last position that it saw.
#[derive(Default)]
pub struct Units {
    pub cells: Vec<Row>,
    pub layer: LayerUnits,
    pub mixed: Vec<Row>,
    pub greatest: Row,
    pub summary: LayerUnits,
    pub value: Row,
}

impl Units {
    pub fn evaluate(&mut self, weights: &[Row], features: &Features) {
        self.evaluate_and_show(weights, features, |_| {});
    }

    /// Shows the units in each block, before its change is added to the cells.
    pub fn evaluate_and_show(&mut self, weights: &[Row], features: &Features, show: impl FnMut(&Units)) {
        dispatch!(Level::new(), simd => self.forward(simd, weights, features, show));
    }

    /// The policy's figure for the cell in this place.
    pub fn logit(&self, weights: &[Row], place: usize) -> f32 {
        self.layer.rows[place]
            .iter()
            .zip(LAYOUT.policy.of(weights)[0].0)
            .map(|(unit, weight)| unit * weight)
            .sum()
    }

    #[inline(always)]
    fn forward<S: Simd>(
        &mut self,
        simd: S,
        weights: &[Row],
        features: &Features,
        mut show: impl FnMut(&Units),
    ) {
        let count = features.cells.len();
        self.cells.clear();
        self.cells.resize(count, Row::default());
        self.mixed.resize(count, Row::default());
        LAYOUT.cell.multiply(simd, weights, &features.cells, &mut self.cells);
        for (matrix, half) in LAYOUT.halves.iter().zip(&features.halves) {
            matrix.multiply(simd, weights, half, &mut self.cells);
        }
        for block in &LAYOUT.blocks {
            self.layer.mean = mean(simd, features, &self.cells);
            self.layer.apply(simd, block.layer, weights, features, &self.cells);
            mix(simd, block.kernel.of(weights), features, &self.layer.rows, &mut self.mixed);
            rectify(simd, &mut self.mixed);
            show(self);
            block.change.multiply(simd, weights, &self.mixed, &mut self.cells);
        }
        self.layer.mean = mean(simd, features, &self.cells);
        self.layer.apply(simd, LAYOUT.head, weights, features, &self.cells);
        let mut greatest = Vector::of(simd, &Row::default());
        for row in &self.layer.rows {
            greatest = greatest.max(row);
        }
        (self.greatest, self.value) = (greatest.row(), Row::default());
        self.summary.mean = mean(simd, features, &self.layer.rows);
        self.summary.apply(simd, LAYOUT.summary, weights, features, from_ref(&self.greatest));
        LAYOUT.value.multiply(simd, weights, &self.summary.rows[..1], from_mut(&mut self.value));
    }
}

impl LayerUnits {
    #[inline(always)]
    fn apply<S: Simd>(&mut self, simd: S, layer: Layer, weights: &[Row], features: &Features, cells: &[Row]) {
        let mut context = Row::default();
        layer.game.multiply(simd, weights, from_ref(&features.game), from_mut(&mut context));
        layer.mean.multiply(simd, weights, from_ref(&self.mean), from_mut(&mut context));
        self.rows.clear();
        self.rows.resize(cells.len(), context);
        layer.cell.multiply(simd, weights, cells, &mut self.rows);
        rectify(simd, &mut self.rows);
        self.rows.push(Row::default());
    }
}

#[inline(always)]
fn rectify<S: Simd>(simd: S, rows: &mut [Row]) {
    for row in rows {
        *row = Vector::of(simd, row).rectified().row();
    }
}

#[inline(always)]
fn mean<S: Simd>(simd: S, features: &Features, rows: &[Row]) -> Row {
    let mut mean = Vector::of(simd, &Row::default());
    for (&share, row) in features.shares.iter().zip(rows) {
        mean = mean.plus_times(share, row);
    }
    mean.row()
}

/// Sets the `mixed` rows by the kernel.
#[inline(always)]
pub fn mix<S: Simd>(simd: S, kernel: &[Row; KERNEL], features: &Features, rows: &[Row], mixed: &mut [Row]) {
    for ((mixed, own), neighbours) in mixed.iter_mut().zip(rows).zip(&features.neighbours) {
        let mut sum = Vector::of(simd, &kernel[BIAS]).plus_product(&kernel[ITSELF], own);
        for (weights, &neighbour) in kernel.iter().zip(neighbours) {
            sum = sum.plus_product(weights, &rows[usize::from(neighbour)]);
        }
        *mixed = sum.row();
    }
    for (tap, liberties) in groups(features) {
        let pooled = pool(simd, liberties, rows);
        for &place in liberties {
            let mixed = &mut mixed[usize::from(place)];
            *mixed = Vector::of(simd, mixed).plus_product(&kernel[tap], &pooled).row();
        }
    }
}

/// Each group's row of the kernel, and its liberties.
#[inline(always)]
pub fn groups(features: &Features) -> impl Iterator<Item = (usize, &[u16])> {
    features.groups.iter().scan(&features.liberties[..], |rest, group| {
        Some((GROUPS + usize::from(group.is_opponents), rest.split_off(..usize::from(group.liberties))?))
    })
}

/// The sum of a group's rows, scaled so that it grows with the root of their number.
#[inline(always)]
pub fn pool<S: Simd>(simd: S, liberties: &[u16], rows: &[Row]) -> Row {
    let (mut sum, scale) = (Vector::of(simd, &Row::default()), 0.5 / (liberties.len() as f32).sqrt());
    for &place in liberties {
        sum = sum.plus_times(scale, &rows[usize::from(place)]);
    }
    sum.row()
}
