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
mod layout;
mod security;
mod strategy;

mod witness;

pub use audit::{Audit, Flaw};
pub(crate) use bounds::Bound;
pub(crate) use crossing::BestFirstCrossing;
pub(crate) use layout::{minor, write_layout};
pub use security::{Component, Security};
pub(crate) use strategy::BracketStrategy;
