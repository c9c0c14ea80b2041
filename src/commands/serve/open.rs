//! `POST /api/1/open`: what a file holds.

use std::str::FromStr;
use std::time::Duration;

use axum::Json;
use axum::body::Bytes;
use axum::extract::Query;
use axum::extract::rejection::{BytesRejection, QueryRejection};
use serde::{Deserialize, Serialize};
use shannon_game::{Format, Game, Reader};

use super::refusal::{Refusal, Result};
use super::{limits, work};

#[derive(Deserialize)]
pub struct Request {
    /// Only its extension counts, as a hint at the format. It is never opened.
    #[serde(default)]
    name: String,
    format: Option<String>,
    parallel: Option<String>,
    columns: Option<String>,
    header: Option<bool>,
    #[serde(default)]
    exact_names: bool,
    encoding: Option<String>,
}

impl Request {
    fn reader(&self) -> shannon_game::Result<Reader> {
        let reader = Reader::new().with_file_name(&self.name).with_exact_names(self.exact_names);
        let reader = self.header.into_iter().fold(reader, Reader::with_header);
        let reader = parsed(&self.format)?.into_iter().fold(reader, Reader::with_format);
        let reader = parsed(&self.parallel)?.into_iter().fold(reader, Reader::with_parallel);
        let reader = parsed(&self.columns)?.into_iter().fold(reader, Reader::with_columns);
        Ok(parsed(&self.encoding)?.into_iter().fold(reader, Reader::with_encoding))
    }
}

fn parsed<T: FromStr>(text: &Option<String>) -> std::result::Result<Option<T>, T::Err> {
    text.as_deref().map(str::parse).transpose()
}

#[derive(Serialize)]
pub struct Opened {
    graph: serde_json::Value,
    record: Option<String>,
    notes: Vec<String>,
}

pub async fn answer(
    request: std::result::Result<Query<Request>, QueryRejection>,
    file: std::result::Result<Bytes, BytesRejection>,
) -> Result<Json<Opened>> {
    let (reader, file) = (request?.reader()?, file?);
    work::run(Duration::ZERO, move |_| {
        let (reading, mut graph) = (limits::read(reader, &file)?, Vec::new());
        reading.board().write(Format::Json, &mut graph).map_err(Refusal::bad)?;
        Ok(Json(Opened {
            graph: serde_json::from_slice(&graph).map_err(Refusal::bad)?,
            record: reading.game().map(record).transpose()?,
            notes: reading.notes().iter().map(ToString::to_string).collect(),
        }))
    })
    .await
}

/// The page keeps a game as its moves alone.
fn record(game: &Game) -> Result<String> {
    let mut text = Vec::new();
    game.write(Format::Record, &mut text).map_err(Refusal::bad)?;
    String::from_utf8(text).map_err(Refusal::bad)
}
