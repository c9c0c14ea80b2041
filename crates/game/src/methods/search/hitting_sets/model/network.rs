//! The graph network. Each edge holds a row of figures. In each layer, a vertex gathers those of its edges, hears of
//! the whole game, and answers its edges. Time is linear in the edges.

use std::slice::{from_mut, from_ref};

use fearless_simd::{Level, dispatch, prelude::*};

use crate::methods::neural::{Matrix, Row, Vector, WIDTH};
use crate::methods::resistors::refill;
use crate::methods::search::hitting_sets::features::{
    EDGE_FEATURES, Features, GAME_FEATURES, VERTEX_FEATURES,
};

pub const LAYERS: usize = 3;
/// An edge's weight in the plain sum over all edges.
pub const SUM_SHARE: f32 = 1.0 / 32.0;

#[derive(Clone, Copy)]
pub struct Layer {
    pub game: Matrix<GAME_FEATURES>,
    pub mean: Matrix<WIDTH>,
    pub vertex: Matrix<VERTEX_FEATURES>,
    pub gather: Matrix<WIDTH>,
    pub answer: Matrix<WIDTH>,
    pub keep: Matrix<WIDTH>,
}

/// Where each matrix is among the weights.
pub struct Layout {
    pub game: Matrix<GAME_FEATURES>,
    pub edge: Matrix<EDGE_FEATURES>,
    pub layers: [Layer; LAYERS],
    pub last_game: Matrix<GAME_FEATURES>,
    pub last_mean: Matrix<WIDTH>,
    pub last_sum: Matrix<WIDTH>,
    pub value: Matrix<WIDTH>,
    pub policy: Matrix<WIDTH>,
}

impl Layer {
    const fn next(rows: &mut usize) -> Layer {
        Layer {
            game: Matrix::next(rows),
            mean: Matrix::next(rows),
            vertex: Matrix::next(rows),
            gather: Matrix::next(rows),
            answer: Matrix::next(rows),
            keep: Matrix::next(rows),
        }
    }
}

pub const LAYOUT: Layout = {
    let rows = &mut 0;
    Layout {
        game: Matrix::next(rows),
        edge: Matrix::next(rows),
        layers: [Layer::next(rows), Layer::next(rows), Layer::next(rows)],
        last_game: Matrix::next(rows),
        last_mean: Matrix::next(rows),
        last_sum: Matrix::next(rows),
        value: Matrix::next(rows),
        policy: Matrix::next(rows),
    }
};

/// What one layer has worked out. Training needs all of it.
#[derive(Default)]
pub struct LayerUnits {
    /// The mean of the edges before it, weighted by power.
    pub mean: Row,
    pub gathered: Vec<Row>,
    pub vertices: Vec<Row>,
    /// What it adds to each edge, before that is rectified.
    pub changes: Vec<Row>,
}

/// The units of the network, for the last subgame that it saw.
#[derive(Default)]
pub struct Units {
    /// Before each layer, and after the last.
    pub edges: [Vec<Row>; LAYERS + 1],
    pub layers: [LayerUnits; LAYERS],
    answers: Vec<Row>,
    pub mean: Row,
    pub sum: Row,
    pub summary: Row,
    pub value: Row,
}

impl Units {
    pub fn evaluate(&mut self, weights: &[Row], features: &Features) {
        dispatch!(Level::new(), simd => self.forward(simd, weights, features));
    }

    /// Each edge's figures for the policy, after [`Units::evaluate`].
    pub fn policy(&self, weights: &[Row], rows: &mut Vec<Row>) {
        let edges = &self.edges[LAYERS];
        refill(rows, edges.len());
        dispatch!(Level::new(), simd => LAYOUT.policy.multiply(simd, weights, edges, rows));
    }

    #[inline(always)]
    fn forward<S: Simd>(&mut self, simd: S, weights: &[Row], features: &Features) {
        let Features { ends, game, .. } = features;
        let (zero, game) = (Vector::of(simd, &Row::default()), from_ref(game));
        let (mut context, mut mean) = (Row::default(), zero);
        LAYOUT.game.multiply(simd, weights, game, from_mut(&mut context));
        self.edges[0].clear();
        self.edges[0].resize(ends.len(), context);
        LAYOUT.edge.multiply(simd, weights, &features.edges, &mut self.edges[0]);
        for (edge, &[power, ..]) in self.edges[0].iter_mut().zip(&features.edges) {
            *edge = Vector::of(simd, edge).rectified().row();
            mean = mean.plus_times(power, edge);
        }
        for (index, (layer, units)) in LAYOUT.layers.iter().zip(&mut self.layers).enumerate() {
            let [edges, next] = self.edges.get_disjoint_mut([index, index + 1]).expect("each layer has both");
            (units.mean, context, mean) = (mean.row(), Row::default(), zero);
            layer.game.multiply(simd, weights, game, from_mut(&mut context));
            layer.mean.multiply(simd, weights, from_ref(&units.mean), from_mut(&mut context));

            refill(&mut units.gathered, features.vertices.len());
            gather(simd, ends, edges, &mut units.gathered);
            units.vertices.clear();
            units.vertices.resize(features.vertices.len(), context);
            layer.vertex.multiply(simd, weights, &features.vertices, &mut units.vertices);
            layer.gather.multiply(simd, weights, &units.gathered, &mut units.vertices);
            for vertex in &mut units.vertices {
                *vertex = Vector::of(simd, vertex).rectified().row();
            }
            refill(&mut self.answers, features.vertices.len());
            layer.answer.multiply(simd, weights, &units.vertices, &mut self.answers);

            units.changes.resize(ends.len(), Row::default());
            for (change, &ends) in units.changes.iter_mut().zip(ends) {
                *change = at_ends(simd, ends, &self.answers).row();
            }
            layer.keep.multiply(simd, weights, edges, &mut units.changes);
            next.resize(ends.len(), Row::default());
            for (edge, next) in next.iter_mut().enumerate() {
                *next = Vector::of(simd, &units.changes[edge]).rectified().plus(&edges[edge]).row();
                mean = mean.plus_times(features.edges[edge][0], next);
            }
        }
        let mut sum = zero;
        for edge in &self.edges[LAYERS] {
            sum = sum.plus_times(SUM_SHARE, edge);
        }
        (self.mean, self.sum, context, self.value) = (mean.row(), sum.row(), Row::default(), Row::default());
        LAYOUT.last_game.multiply(simd, weights, game, from_mut(&mut context));
        LAYOUT.last_mean.multiply(simd, weights, from_ref(&self.mean), from_mut(&mut context));
        LAYOUT.last_sum.multiply(simd, weights, from_ref(&self.sum), from_mut(&mut context));
        self.summary = Vector::of(simd, &context).rectified().row();
        LAYOUT.value.multiply(simd, weights, from_ref(&self.summary), from_mut(&mut self.value));
    }
}

/// Adds each edge's row to its two ends. Half of the figures change their sign where the current comes from.
#[inline(always)]
pub fn gather<S: Simd>(simd: S, ends: &[[u16; 2]], edges: &[Row], vertices: &mut [Row]) {
    for (edge, &[tail, head]) in edges.iter().zip(ends) {
        let (tail, head) = (usize::from(tail), usize::from(head));
        vertices[tail] = Vector::of(simd, &vertices[tail]).plus_mirrored(edge).row();
        vertices[head] = Vector::of(simd, &vertices[head]).plus(edge).row();
    }
}

/// The transpose of [`gather`], for one edge.
#[inline(always)]
pub fn at_ends<S: Simd>(simd: S, [tail, head]: [u16; 2], vertices: &[Row]) -> Vector<S> {
    Vector::of(simd, &vertices[usize::from(head)]).plus_mirrored(&vertices[usize::from(tail)])
}
