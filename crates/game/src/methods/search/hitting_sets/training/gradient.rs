//! Back-propagation through the graph network. It mirrors `model/network.rs`, from the last step to the first.

use std::ops::Range;
use std::slice::{from_mut, from_ref};

use fearless_simd::{Level, dispatch, prelude::*};

use crate::methods::neural::learning::where_active;
use crate::methods::neural::{Row, Vector};
use crate::methods::resistors::refill;
use crate::methods::search::hitting_sets::features::Features;
use crate::methods::search::hitting_sets::model::network::{
    LAYERS, LAYOUT, SUM_SHARE, Units, at_ends, gather,
};

/// The rows of each matrix, in order.
pub fn matrices() -> Vec<Range<usize>> {
    let mut all = vec![LAYOUT.game.rows(), LAYOUT.edge.rows()];
    for it in LAYOUT.layers {
        all.extend([it.game.rows(), it.mean.rows(), it.vertex.rows()]);
        all.extend([it.gather, it.answer, it.keep].map(|matrix| matrix.rows()));
    }
    all.push(LAYOUT.last_game.rows());
    all.extend([LAYOUT.last_mean, LAYOUT.last_sum, LAYOUT.value, LAYOUT.policy].map(|matrix| matrix.rows()));
    all
}

/// The derivatives of the loss by the network's outputs, and by its units on the way back.
#[derive(Default)]
pub struct Errors {
    pub value: Row,
    pub policy: Vec<Row>,
    edges: Vec<Row>,
    changes: Vec<Row>,
    answers: Vec<Row>,
    vertices: Vec<Row>,
    gathered: Vec<Row>,
}

impl Errors {
    /// Adds to the `gradient`, given the errors of the outputs.
    pub fn propagate(
        &mut self,
        transposed: &[Row],
        features: &Features,
        units: &Units,
        gradient: &mut [Row],
    ) {
        dispatch!(Level::new(), simd => self.backward(simd, transposed, features, units, gradient));
    }

    #[inline(always)]
    fn backward<S: Simd>(
        &mut self,
        simd: S,
        back: &[Row],
        features: &Features,
        units: &Units,
        gradient: &mut [Row],
    ) {
        let Features { ends, game, .. } = features;
        let (zero, game) = (Vector::of(simd, &Row::default()), from_ref(game));
        let [mut context, mut mean, mut sum] = [Row::default(); 3];
        LAYOUT.value.learn(simd, gradient, from_ref(&units.summary), from_ref(&self.value));
        LAYOUT.value.multiply(simd, back, from_ref(&self.value), from_mut(&mut context));
        let context = [where_active(simd, &context, &units.summary)];
        LAYOUT.last_game.learn(simd, gradient, game, &context);
        LAYOUT.last_mean.learn(simd, gradient, from_ref(&units.mean), &context);
        LAYOUT.last_sum.learn(simd, gradient, from_ref(&units.sum), &context);
        LAYOUT.last_mean.multiply(simd, back, &context, from_mut(&mut mean));
        LAYOUT.last_sum.multiply(simd, back, &context, from_mut(&mut sum));
        self.edges.clear();
        for &[power, ..] in &features.edges {
            self.edges.push(zero.plus_times(power, &mean).plus_times(SUM_SHARE, &sum).row());
        }
        LAYOUT.policy.learn(simd, gradient, &units.edges[LAYERS], &self.policy);
        LAYOUT.policy.multiply(simd, back, &self.policy, &mut self.edges);

        for ((layer, edges), units) in LAYOUT.layers.iter().zip(&units.edges).zip(&units.layers).rev() {
            self.changes.clear();
            for (error, change) in self.edges.iter().zip(&units.changes) {
                self.changes.push(where_active(simd, error, change));
            }
            layer.keep.learn(simd, gradient, edges, &self.changes);
            layer.keep.multiply(simd, back, &self.changes, &mut self.edges);
            for errors in [&mut self.answers, &mut self.vertices, &mut self.gathered] {
                refill(errors, features.vertices.len());
            }
            gather(simd, ends, &self.changes, &mut self.answers);
            layer.answer.learn(simd, gradient, &units.vertices, &self.answers);
            layer.answer.multiply(simd, back, &self.answers, &mut self.vertices);
            let mut context = zero;
            for (error, vertex) in self.vertices.iter_mut().zip(&units.vertices) {
                *error = where_active(simd, error, vertex);
                context = context.plus(error);
            }
            layer.vertex.learn(simd, gradient, &features.vertices, &self.vertices);
            layer.gather.learn(simd, gradient, &units.gathered, &self.vertices);
            layer.gather.multiply(simd, back, &self.vertices, &mut self.gathered);
            let (context, mut mean) = ([context.row()], Row::default());
            layer.game.learn(simd, gradient, game, &context);
            layer.mean.learn(simd, gradient, from_ref(&units.mean), &context);
            layer.mean.multiply(simd, back, &context, from_mut(&mut mean));
            for ((error, &ends), &[power, ..]) in self.edges.iter_mut().zip(ends).zip(&features.edges) {
                *error = at_ends(simd, ends, &self.gathered).plus(error).plus_times(power, &mean).row();
            }
        }
        let mut context = zero;
        for (error, edge) in self.edges.iter_mut().zip(&units.edges[0]) {
            *error = where_active(simd, error, edge);
            context = context.plus(error);
        }
        LAYOUT.edge.learn(simd, gradient, &features.edges, &self.edges);
        LAYOUT.game.learn(simd, gradient, game, &[context.row()]);
    }
}
