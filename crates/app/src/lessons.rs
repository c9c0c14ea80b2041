//! The calls about lessons and puzzles.

use serde::Deserialize;
use serde_json::{Value, json};
use shannon_game::explain::{self, LESSONS, Step, Task, Verdicts};
use shannon_game::{ErrorKind, Game, Result, Stopwatch};

use crate::Call;
use crate::limits::replay;

/// Asks for all lessons, with their steps.
#[derive(Deserialize)]
pub struct Lessons {}

impl Call for Lessons {
    type Reply = Value;

    fn answer(self, _: &Stopwatch) -> Result<Value> {
        Ok(json!({ "lessons": LESSONS }))
    }
}

/// What a game is played for.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum Exercise {
    Step {
        lesson: String,
        step: usize,
    },
    /// A winning turn is to be found after so many moves.
    Puzzle {
        puzzle: usize,
    },
}

impl Exercise {
    pub fn task(&self, game: &Game, verdicts: &Verdicts) -> Result<Option<Task>> {
        match self {
            Exercise::Puzzle { puzzle } => Ok(Some(explain::puzzle(game, *puzzle, verdicts))),
            Exercise::Step { .. } => {
                let step =
                    self.step().ok_or_else(|| ErrorKind::Invalid.because("there is no such lesson"))?;
                Ok(step.task(&replay(step.record)?, game))
            }
        }
    }

    pub fn step(&self) -> Option<&'static Step> {
        let Exercise::Step { lesson, step } = self else { return None };
        LESSONS.iter().find(|it| it.name == lesson)?.steps.get(*step)
    }
}
