//! Back-propagation through the network.

use std::ops::Range;
use std::slice::{from_mut, from_ref};

use fearless_simd::{Level, dispatch, prelude::*};

use crate::methods::neural::learning::where_active;
use crate::methods::neural::{Row, Vector, WIDTH};
use crate::methods::resistors::refill;
use crate::methods::search::proof_numbers::model::features::Features;
use crate::methods::search::proof_numbers::model::network::{
    BIAS, BLOCKS, ITSELF, LAYOUT, Layer, LayerUnits, Units, groups, mix, pool,
};

/// The rows of each matrix, in order.
pub fn matrices() -> Vec<Range<usize>> {
    let layer = |layer: Layer| [layer.game.rows(), layer.mean.rows(), layer.cell.rows()];
    let mut matrices = vec![LAYOUT.cell.rows(), LAYOUT.halves[0].rows(), LAYOUT.halves[1].rows()];
    for block in LAYOUT.blocks {
        matrices.extend(layer(block.layer).into_iter().chain([block.kernel.rows(), block.change.rows()]));
    }
    matrices.extend(layer(LAYOUT.head).into_iter().chain([LAYOUT.policy.rows()]));
    matrices.extend(layer(LAYOUT.summary).into_iter().chain([LAYOUT.value.rows()]));
    matrices
}

#[derive(Default)]
struct BlockUnits {
    cells: Vec<Row>,
    layer: LayerUnits,
    mixed: Vec<Row>,
}

/// One position on its way through the network and back.
#[derive(Default)]
pub struct Pass {
    pub units: Units,
    blocks: [BlockUnits; BLOCKS],
    /// The slopes of the loss for the value, and for each cell's logit.
    pub value_errors: Row,
    pub policy_errors: Vec<f32>,
    /// The slopes for the cells, a layer's rows, and a block's mixed rows.
    errors: [Vec<Row>; 3],
}

/// What each step of back-propagation needs.
struct Backward<'a, S> {
    simd: S,
    /// The weights, with each square matrix transposed.
    transposed: &'a [Row],
    features: &'a Features,
    gradient: &'a mut [Row],
}

impl Pass {
    pub fn forward(&mut self, weights: &[Row], features: &Features) {
        let mut blocks = self.blocks.iter_mut();
        self.units.evaluate_and_show(weights, features, |units| {
            let block = blocks.next().expect("each block is shown once");
            block.cells.clone_from(&units.cells);
            block.layer.mean = units.layer.mean;
            block.layer.rows.clone_from(&units.layer.rows);
            block.mixed.clone_from(&units.mixed);
        });
        self.value_errors = Row::default();
        refill(&mut self.policy_errors, features.cells.len());
    }

    /// Adds to the gradient what follows from the errors.
    pub fn backward(&mut self, transposed: &[Row], features: &Features, gradient: &mut [Row]) {
        dispatch!(Level::new(), simd => self.propagate(Backward { simd, transposed, features, gradient }));
    }

    #[inline(always)]
    fn propagate<S: Simd>(&mut self, mut back: Backward<S>) {
        let (Backward { simd, transposed, features, .. }, units) = (&back, &self.units);
        let (simd, transposed, features, count) = (*simd, *transposed, *features, units.cells.len());
        let [cells, rows, mixed] = &mut self.errors;
        let (mut summary, mut greatest) = (Row::default(), Row::default());
        LAYOUT.value.learn(simd, back.gradient, &units.summary.rows[..1], from_ref(&self.value_errors));
        LAYOUT.value.multiply(simd, transposed, from_ref(&self.value_errors), from_mut(&mut summary));
        let inputs = from_ref(&units.greatest);
        let mean = back.layer(
            LAYOUT.summary,
            &units.summary,
            inputs,
            from_mut(&mut summary),
            from_mut(&mut greatest),
        );

        refill(rows, count);
        back.spread(&mean, rows);
        let policy = LAYOUT.policy.rows().start;
        for ((errors, row), &error) in rows.iter_mut().zip(&units.layer.rows).zip(&self.policy_errors) {
            back.gradient[policy] = Vector::of(simd, &back.gradient[policy]).plus_times(error, row).row();
            *errors = Vector::of(simd, errors).plus_times(error, &transposed[policy]).row();
            for unit in 0..WIDTH {
                errors[unit] += if row[unit] == units.greatest[unit] { greatest[unit] } else { 0.0 };
            }
        }
        refill(cells, count);
        let mean = back.layer(LAYOUT.head, &units.layer, &units.cells, rows, cells);
        back.spread(&mean, cells);

        for (block, units) in LAYOUT.blocks.iter().zip(&self.blocks).rev() {
            block.change.learn(simd, back.gradient, &units.mixed, cells);
            refill(mixed, count + 1);
            block.change.multiply(simd, transposed, cells, &mut mixed[..count]);
            for (errors, units) in mixed.iter_mut().zip(&units.mixed) {
                *errors = where_active(simd, errors, units);
            }
            back.kernel(block.kernel.rows(), &units.layer.rows, mixed);
            // Errors flow back along the opposite steps.
            let mut kernel = *block.kernel.of(transposed);
            kernel[..ITSELF].rotate_left(3);
            kernel[BIAS] = Row::default();
            mix(simd, &kernel, features, mixed, rows);
            let mean = back.layer(block.layer, &units.layer, &units.cells, rows, cells);
            back.spread(&mean, cells);
        }
        LAYOUT.cell.learn(simd, back.gradient, &features.cells, cells);
        for (matrix, half) in LAYOUT.halves.iter().zip(&features.halves) {
            matrix.learn(simd, back.gradient, half, cells);
        }
    }
}

impl<S: Simd> Backward<'_, S> {
    /// Takes the `errors` of a layer's rows back to its inputs, and returns those of its mean.
    #[inline(always)]
    fn layer(
        &mut self,
        layer: Layer,
        units: &LayerUnits,
        inputs: &[Row],
        errors: &mut [Row],
        input_errors: &mut [Row],
    ) -> Row {
        let (simd, mut mean) = (self.simd, Row::default());
        let mut context = Vector::of(simd, &mean);
        for (errors, row) in errors.iter_mut().zip(&units.rows) {
            *errors = where_active(simd, errors, row);
            context = context.plus(errors);
        }
        let context = [context.row()];
        layer.cell.learn(simd, self.gradient, inputs, errors);
        layer.cell.multiply(simd, self.transposed, errors, input_errors);
        layer.game.learn(simd, self.gradient, from_ref(&self.features.game), &context);
        layer.mean.learn(simd, self.gradient, from_ref(&units.mean), &context);
        layer.mean.multiply(simd, self.transposed, &context, from_mut(&mut mean));
        mean
    }

    /// Hands the errors of a mean to the cells.
    #[inline(always)]
    fn spread(&self, mean: &Row, errors: &mut [Row]) {
        for (errors, &share) in errors.iter_mut().zip(&self.features.shares) {
            *errors = Vector::of(self.simd, errors).plus_times(share, mean).row();
        }
    }

    #[inline(always)]
    fn kernel(&mut self, kernel: Range<usize>, rows: &[Row], errors: &[Row]) {
        let (simd, gradient) = (self.simd, &mut self.gradient[kernel]);
        for ((errors, own), neighbours) in errors.iter().zip(rows).zip(&self.features.neighbours) {
            for (gradient, &neighbour) in gradient.iter_mut().zip(neighbours) {
                *gradient =
                    Vector::of(simd, gradient).plus_product(errors, &rows[usize::from(neighbour)]).row();
            }
            gradient[ITSELF] = Vector::of(simd, &gradient[ITSELF]).plus_product(errors, own).row();
            gradient[BIAS] = Vector::of(simd, &gradient[BIAS]).plus(errors).row();
        }
        for (tap, liberties) in groups(self.features) {
            let pooled = pool(simd, liberties, rows);
            for &place in liberties {
                gradient[tap] =
                    Vector::of(simd, &gradient[tap]).plus_product(&errors[usize::from(place)], &pooled).row();
            }
        }
    }
}
