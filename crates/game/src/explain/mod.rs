//! Facts and sentences about a position, for every front end. The words may change between versions.

mod blunders;
mod facts;
mod overlay;
mod reasons;
mod winning_set;
mod words;

pub use crate::base::count;
pub use blunders::Verdicts;
pub(crate) use facts::{Explainer, Facts};
pub use overlay::Overlay;
pub use reasons::{Advice, engine_move, hint, verdict};
pub use words::{ending, goal, how_to_move, item, item_nouns, rules, some_of, state, task};
