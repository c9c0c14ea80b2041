//! One of the two engines of a match. Its program is started again after each forfeit.

use std::time::Duration;

use serde::{Serialize, Serializer};
use shannon_game::gtp::Reply;

use super::program::{CommandLine, Program, Silence};
use crate::exit::{Failure, Result};

/// The most characters of a program's own words that a message repeats.
const MOST_QUOTED: usize = 200;

/// How a game was lost.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Finished,
    Resignation,
    IllegalMove,
    /// It refused a command, or wrote something that is no reply.
    BadReply,
    Timeout,
    Crash,
}

impl Ending {
    pub fn as_str(self) -> &'static str {
        match self {
            Ending::Finished => "finished",
            Ending::Resignation => "resignation",
            Ending::IllegalMove => "illegal move",
            Ending::BadReply => "bad reply",
            Ending::Timeout => "timeout",
            Ending::Crash => "crash",
        }
    }

    pub fn is_forfeit(self) -> bool {
        !matches!(self, Ending::Finished | Ending::Resignation)
    }
}

impl Serialize for Ending {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

pub struct Loss {
    /// The loser's place on the command line, from 0.
    pub engine: usize,
    pub ending: Ending,
    /// What it did, for a forfeit.
    pub cause: Option<String>,
}

/// Why a game goes no further.
pub enum Stop {
    Lost(Loss),
    Interrupted,
}

pub type Asked<T> = std::result::Result<T, Stop>;

pub struct Seat {
    engine: usize,
    line: CommandLine,
    program: Option<Program>,
    cpu_time: Duration,
}

impl Seat {
    /// It is an error if the program cannot be started.
    pub fn new(engine: usize, line: &CommandLine) -> Result<Seat> {
        let program = Program::start(line).map_err(|error| {
            Failure::at("--engine", format_args!("cannot start {:?}: {error}", line.text))
        })?;
        Ok(Seat { engine, line: line.clone(), program: Some(program), cpu_time: Duration::ZERO })
    }

    /// The reply, which may be a refusal.
    pub fn ask(&mut self, command: &str, limit: Duration) -> Asked<Reply> {
        let asked = match self.program.take().map_or_else(|| Program::start(&self.line), Ok) {
            Ok(program) => self.program.insert(program).ask(command, limit),
            Err(error) => {
                return Err(self.forfeit(Ending::Crash, format!("it could not be started again: {error}")));
            }
        };
        asked.map_err(|silence| match silence {
            Silence::Late => self.forfeit(
                Ending::Timeout,
                format!(
                    "no reply to {command:?} was ended by an empty line within {} s",
                    limit.as_secs_f64()
                ),
            ),
            Silence::Ended => {
                self.forfeit(Ending::Crash, format!("it ended before its reply to {command:?}"))
            }
            Silence::Garbled(cause) => self.forfeit(Ending::BadReply, format!("after {command:?}, {cause}")),
            Silence::Interrupted => Stop::Interrupted,
        })
    }

    /// The reply, where a refusal loses the game.
    pub fn order(&mut self, command: &str, limit: Duration) -> Asked<String> {
        self.ask(command, limit)?.map_err(|words| self.refusal(command, &words))
    }

    pub fn refusal(&mut self, command: &str, words: &str) -> Stop {
        self.forfeit(Ending::BadReply, format!("it answered {command:?} with {}", quoted(words)))
    }

    pub fn loss(&self, ending: Ending) -> Stop {
        Stop::Lost(Loss { engine: self.engine, ending, cause: None })
    }

    /// Ends the program, whose state is no longer known.
    pub fn forfeit(&mut self, ending: Ending, mut cause: String) -> Stop {
        if let Some(exit) = self.program.take().map(Program::kill) {
            self.cpu_time += exit.cpu_time;
            if matches!(ending, Ending::Crash | Ending::BadReply) && !exit.last_words.is_empty() {
                cause += &format!("; it said {}", quoted(&exit.last_words));
            }
        }
        Stop::Lost(Loss { engine: self.engine, ending, cause: Some(cause) })
    }

    /// Ends the program, and gives the CPU time of all its runs.
    pub fn leave(&mut self) -> Duration {
        self.cpu_time += self.program.take().map_or(Duration::ZERO, |program| program.quit().cpu_time);
        self.cpu_time
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.leave();
    }
}

pub fn quoted(words: &str) -> String {
    format!("{:?}", words.chars().take(MOST_QUOTED).collect::<String>())
}
