//! What the model sees of a subgame.

pub const EDGE_FEATURES: usize = 16;
pub const VERTEX_FEATURES: usize = 8;
pub const GAME_FEATURES: usize = 20;

#[derive(Clone, Debug, Default)]
pub struct Features {
    /// Each edge's ends, in the direction of its current.
    pub ends: Vec<[u16; 2]>,
    /// An edge's first feature is its share of the power. Those add up to 1.
    pub edges: Vec<[f32; EDGE_FEATURES]>,
    pub vertices: Vec<[f32; VERTEX_FEATURES]>,
    pub game: [f32; GAME_FEATURES],
    /// Buffers for working those out: each vertex's distances from the terminals, and its potential.
    pub distances: [Vec<f32>; 2],
    pub potentials: Vec<f32>,
}
