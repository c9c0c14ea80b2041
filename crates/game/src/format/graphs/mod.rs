//! Graph files. Each format turns the shared `Text` into a `Parsed` graph.

pub mod attributes;
pub mod dimacs;
pub mod dot;
pub mod draft;
pub mod export;
pub mod gexf;
pub mod gml;
pub mod graph6;
pub mod graphml;
pub mod json;
pub mod keys;
pub mod losses;
pub mod matrix_market;
pub mod numbered;
pub mod pajek;
pub mod parallel;
pub mod parsed;
pub mod table;
pub mod xml;
