//! The crossing theorems of Day and Falgas-Ravry and of Wallwork: one strategy, run from tables of brackets.
//!
//! An attacker tries to cross a strip of a lattice, which is the board or its dual. The defender keeps
//! each of the attacker's components walled in, but for one bracket, or for gates if it touches a shore.
//! `docs/brackets.md` has the argument.

mod audit;
mod bounds;
mod crossing;
#[cfg(test)]
mod exhaustive;
mod family;
mod parse;
mod security;
mod strategy;
mod strip;
mod witness;

pub use audit::{Audit, Flaw};
pub(crate) use bounds::Bound;
pub(crate) use crossing::BestFirstCrossing;
pub use family::Brackets;
pub(crate) use family::Shore;
pub use security::{Component, Security};
pub(crate) use strategy::BracketStrategy;
pub(crate) use strip::Strip;
