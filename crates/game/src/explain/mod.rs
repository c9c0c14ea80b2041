//! Facts and sentences about a position, for every front end. The words may change between versions.

mod advice;
mod annotation;
mod blunders;
mod commentary;
mod course;
mod facts;
mod key;
mod lesson;
mod network;
mod overlay;
#[cfg(test)]
mod truth;
mod winning_set;
mod words;

pub use crate::base::count;
pub use advice::{Advice, engine_move, hint};
pub use annotation::annotation;
pub use blunders::Verdicts;
pub use commentary::{Audience, Commentary};
pub use course::LESSONS;
pub(crate) use facts::{Explainer, Facts};
pub(crate) use key::key;
pub use key::{KeyLine, absence};
pub use lesson::{Lesson, Outcome, Step, Task, puzzle};
pub use network::{amount, critical, reinforcement};
pub use overlay::Overlay;
pub use words::{ending, goal, how_to_move, item, item_nouns, rules, state, task};
