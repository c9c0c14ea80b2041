//! The calls that start from a file, a graph or the name of a board.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use shannon_game::network::{Link, Reinforcement};
use shannon_game::{Board, Claim, Format, Game, Parallel, Picture, Result, Setup, Stopwatch, explain};

use crate::{Call, limits};

/// How to read a file.
#[derive(Deserialize)]
pub struct Open {
    /// Only its extension counts, as a hint at the format. It is never opened.
    #[serde(default)]
    name: String,
    /// Those of [`Reader::with_option`](shannon_game::Reader::with_option).
    #[serde(flatten)]
    options: BTreeMap<String, String>,
    #[serde(skip)]
    file: Vec<u8>,
}

impl Open {
    pub fn with_file(self, file: Vec<u8>) -> Open {
        Open { file, ..self }
    }
}

#[derive(Serialize)]
pub struct Opened {
    graph: Value,
    record: Option<String>,
    notes: Vec<String>,
}

impl Call for Open {
    type Reply = Opened;

    fn answer(self, _: &Stopwatch) -> Result<Opened> {
        let reader = limits::reader().with_file_name(&self.name);
        let reader = self
            .options
            .iter()
            .try_fold(reader, |reader, (option, value)| reader.with_option(option, value))?;
        let (reading, mut graph) = (reader.read(&*self.file)?, Vec::new());
        if reading.board().is_infinite() {
            graph.extend(b"null");
        } else {
            reading.board().write(Format::Json, &mut graph)?;
        }
        Ok(Opened {
            graph: serde_json::from_slice(&graph).map_err(std::io::Error::from)?,
            record: reading.game().map(record).transpose()?,
            notes: reading.notes().iter().map(ToString::to_string).collect(),
        })
    }
}

/// The page keeps a game as its moves alone.
fn record(game: &Game) -> Result<String> {
    let mut text = Vec::new();
    game.write(Format::Record, &mut text)?;
    Ok(String::from_utf8_lossy(&text).into())
}

/// The board with this name, or this graph in node-link JSON.
fn board(board: &Value) -> Result<Board> {
    let reader = limits::reader().with_format(Format::Json).with_parallel(Parallel::Keep);
    match board {
        Value::String(name) => reader.named_board(name),
        graph => Ok(reader.read(graph.to_string().as_bytes())?.into_board()),
    }
}

/// Asks for the record of a game without moves.
#[derive(Deserialize)]
pub struct NewGame {
    board: Value,
    /// The options of [`Setup::set`].
    #[serde(default)]
    setup: BTreeMap<String, String>,
}

impl Call for NewGame {
    type Reply = Value;

    fn answer(self, _: &Stopwatch) -> Result<Value> {
        let mut setup = Setup::default();
        self.setup.iter().try_for_each(|(option, value)| setup.set(option, value))?;
        Ok(json!({ "record": record(&Game::new(setup.position(board(&self.board)?)?))? }))
    }
}

/// Asks where a picture has each vertex.
#[derive(Deserialize)]
pub struct Layout {
    board: Value,
}

impl Call for Layout {
    type Reply = Value;

    fn answer(self, stopwatch: &Stopwatch) -> Result<Value> {
        let places =
            Picture::of_board(&board(&self.board)?).with_stop(&|| stopwatch.is_cancelled()).places()?;
        let rounded = places.into_iter().map(|place| place.map(|length| (length * 10.0).round() / 10.0));
        Ok(json!({ "places": rounded.collect::<Vec<_>>() }))
    }
}

/// Asks for the links that make a graph safe. One with no terminals is taken as a whole.
#[derive(Deserialize)]
pub struct Reinforce {
    board: Value,
    /// The bytes of a table of links.
    candidates: Option<Vec<u8>>,
}

impl Call for Reinforce {
    type Reply = Value;

    fn answer(self, _: &Stopwatch) -> Result<Value> {
        let position =
            Setup::default().position(board(&self.board)?.with_claim(Claim::Edges).or_all_sites()?)?;
        let board = position.board();
        let found = match self.candidates {
            Some(file) => {
                Reinforcement::from_candidates(&position, limits::reader().read_candidates(&*file, board)?)?
            }
            None => Reinforcement::of(&position)?,
        };
        let ids = |links: &[Link]| {
            links.iter().map(|link| link.ends.map(|end| board.vertex_id(end))).collect::<Vec<_>>()
        };
        let says = explain::reinforcement(board, &found) + ".";
        Ok(
            json!({ "links": found.links().map(ids), "cost": found.cost(), "cheapest": found.is_cheapest(), "says": says }),
        )
    }
}
