//! The positions to solve.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use serde::Deserialize;

pub const SHANNON: &str = env!("CARGO_BIN_EXE_shannon");

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Colour {
    #[serde(alias = "maker")]
    Black,
    #[serde(alias = "breaker")]
    White,
}

impl Colour {
    pub fn name(self) -> &'static str {
        if self == Colour::Black { "black" } else { "white" }
    }
}

#[derive(Clone, Debug, Deserialize)]
pub struct Problem {
    pub size: u8,
    pub black: Vec<String>,
    pub white: Vec<String>,
    pub to_move: Colour,
    pub winner: Option<Colour>,
}

impl Problem {
    /// The positions after each first move of Black's.
    pub fn openings(size: u8) -> Vec<Problem> {
        let cells = (1..=size)
            .flat_map(|row| (0..size).map(move |column| format!("{}{row}", char::from(b'a' + column))));
        cells
            .map(|cell| Problem {
                size,
                black: vec![cell],
                white: Vec::new(),
                to_move: Colour::White,
                winner: None,
            })
            .collect()
    }

    /// Runs a subcommand of `shannon` on this position.
    pub fn command(&self, program: &Path, name: &str) -> Command {
        let mut command = Command::new(program);
        command.args([name, &format!("hex:{}", self.size), "--json", "--first", self.to_move.name()]);
        for (option, cells) in [("--maker", &self.black), ("--breaker", &self.white)] {
            if !cells.is_empty() {
                command.args([option, &cells.join(",")]);
            }
        }
        command
    }

    pub fn solving(&self, program: &Path) -> Command {
        let mut command = self.command(program, "solve");
        // Strategy stealing would settle the empty board.
        command.args(["--method", "search", "--threads", "1"]);
        command
    }

    pub fn read_all(path: &Path) -> Result<Vec<Problem>> {
        let context = || format!("cannot read {}", path.display());
        let text = fs::read_to_string(path).with_context(context)?;
        serde_json::Deserializer::from_str(&text).into_iter().collect::<Result<_, _>>().with_context(context)
    }
}
