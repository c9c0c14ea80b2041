//! Critical edges, and links to add.

use std::path::PathBuf;

use pyo3::prelude::*;
use shannon_game as lib;
use shannon_game::network::{Critical, Link, Reinforcement};
use shannon_game::{Reader, Vertex, explain};

use crate::background;
use crate::board::{Board, vertices};
use crate::error::{Failure, Result, open};
use crate::game::Game;

/// The indices of its ends, and its cost.
pub type Row = (usize, usize, f64);
/// The links, their cost, whether that is the least, and all this in words.
type Reinforced = (Option<Vec<Row>>, Option<f64>, bool, String);

pub fn links(board: &lib::Board, rows: Vec<Row>) -> Result<Vec<Link>> {
    let ends = vertices(board, rows.iter().flat_map(|&(u, v, _)| [u, v]));
    let link = |(number, (&ends, &(.., cost))): (usize, (&[Vertex; 2], &Row))| {
        Link { ends, cost }
            .checked(board)
            .map_err(|error| Failure::new(format_args!("candidate {number}: {error}")))
    };
    (1..).zip(ends.as_chunks().0.iter().zip(&rows)).map(link).collect()
}

fn rows(links: &[Link]) -> Vec<Row> {
    links.iter().map(|link| (link.ends[0].index(), link.ends[1].index(), link.cost)).collect()
}

#[pyfunction]
pub fn read_candidates(py: Python<'_>, board: &Board, path: PathBuf) -> Result<Vec<Row>> {
    let board = board.0.clone();
    background::run(py, move |_| {
        let links = Reader::new().read_candidates(open(&path)?, &board);
        Ok(rows(&links.map_err(|error| Failure::of(format_args!("{}: {error}", path.display()), &error))?))
    })
}

/// The outcome, the critical edges, and both in words.
#[pyfunction]
pub fn critical(py: Python<'_>, game: &Game) -> Result<(&'static str, Vec<usize>, String)> {
    let game = game.inner.clone();
    background::run(py, move |_| {
        let found = Critical::of(game.position())?;
        Ok((
            found.outcome().as_str(),
            found.items().iter().map(|item| item.index()).collect(),
            explain::critical(&found),
        ))
    })
}

#[pyfunction]
pub fn reinforce(py: Python<'_>, game: &Game, candidates: Option<Vec<Row>>) -> Result<Reinforced> {
    let game = game.inner.clone();
    background::run(py, move |_| {
        let (position, board) = (game.position(), game.position().board());
        let found = match candidates {
            Some(rows) => Reinforcement::from_candidates(position, links(board, rows)?)?,
            None => Reinforcement::of(position)?,
        };
        Ok((
            found.links().map(rows),
            found.cost(),
            found.is_cheapest(),
            explain::reinforcement(board, &found),
        ))
    })
}
