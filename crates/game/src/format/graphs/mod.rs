//! Graph files. Each format turns the shared `Text` into a `Parsed` graph.

pub mod dimacs;
pub mod dot;
pub mod gexf;
pub mod gml;
pub mod graph6;
pub mod graphml;
pub mod json;
pub mod losses;
pub mod matrix_market;
pub mod pajek;
pub mod shared;
pub mod table;
