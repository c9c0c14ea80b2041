//! How a task of a sweep came out, as it travels between processes.

use pyo3::prelude::*;
use shannon_game::sweep::Attempt;
use shannon_game::{Method, Side};

use crate::error::{Failure, Result};

/// An attempt in one word, with its certificate: plain data that can come from another machine.
#[derive(FromPyObject, IntoPyObject)]
pub struct Report(pub String, pub Option<String>);

fn word(attempt: Attempt) -> String {
    match attempt {
        Attempt::Won(winner, method) => format!("{}-by-{}", winner.as_str(), method.as_str()),
        Attempt::NeedsEffort => "needs-effort".into(),
        Attempt::NeedsTime => "needs-time".into(),
        _ => "out-of-reach".into(),
    }
}

impl Report {
    pub fn new(attempt: Attempt, certificate: Option<String>) -> Report {
        Report(word(attempt), certificate)
    }

    pub fn attempt(&self) -> Result<Attempt> {
        let wins = Method::ALL.iter().map(|&method| Side::BOTH.map(|side| Attempt::Won(side, method)));
        let others = [Attempt::NeedsEffort, Attempt::NeedsTime, Attempt::OutOfReach];
        wins.flatten().chain(others).find(|&attempt| word(attempt) == self.0).ok_or_else(|| {
            Failure::new(format_args!("a worker reports {:?}: does it run another version?", self.0))
        })
    }
}
