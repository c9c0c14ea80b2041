//! A game and its position now. Copies share it until one of them moves.

use std::io::Read;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use shannon_game as lib;
use shannon_game::files::{OtherGame, Saver};
use shannon_game::{Diagram, Format, Item, Move, Position, Setup, Side};

use crate::background;
use crate::board::{Board, index, move_at};
use crate::error::{Result, open, written};

/// The winner, and the lemmas that are taken on trust.
type Verdict = (&'static str, Vec<&'static str>);

#[pyclass]
#[derive(Clone)]
pub struct Game {
    pub inner: Arc<lib::Game>,
    saver: Arc<Mutex<Saver>>,
}

/// `"maker"` or `"breaker"`, for any name of a side.
#[pyfunction]
pub fn side(name: &str) -> Result<&'static str> {
    Ok(name.parse::<Side>()?.as_str())
}

impl Game {
    pub fn of(game: lib::Game) -> Game {
        let saver = Mutex::new(Saver::new(&game, OtherGame::MovesAside)).into();
        Game { inner: game.into(), saver }
    }

    /// A later state of this game, which goes its own way.
    pub fn continued_as(&self, game: lib::Game) -> Game {
        Game { inner: game.into(), ..self.copy() }
    }

    /// Every move that the rules know, legal now or not.
    pub fn all_moves(&self) -> impl Iterator<Item = Move> {
        let swap = self.has_swap().then_some(Move::SwapPieces);
        self.position().board().items().map(Move::Claim).chain(swap)
    }

    fn position(&self) -> &Position {
        self.inner.position()
    }

    fn verify_from(&self, py: Python<'_>, certificate: impl Read + Send + 'static) -> Result<Verdict> {
        let game = self.inner.clone();
        background::run(py, move |_| {
            let verdict = game.position().verify(certificate)?;
            Ok((verdict.winner().as_str(), verdict.assumptions().to_vec()))
        })
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(py: Python<'_>, board: &Board, options: Vec<(String, String)>) -> Result<Game> {
        let mut setup = Setup::default();
        options.iter().try_for_each(|(option, value)| setup.set(option, value))?;
        let start = setup.start(board.0.clone())?;
        Ok(Game::of(py.detach(|| lib::Game::new(start))))
    }

    /// A game without moves that starts here, once the items are given out.
    fn restarted(&self, py: Python<'_>, claims: Vec<(String, usize)>) -> Result<Game> {
        let mut position = self.position().clone();
        for (side, index) in claims {
            position =
                position.with_claimed(side.parse()?, self.position().board().item_with_index(index)?)?;
        }
        Ok(Game::of(py.detach(|| lib::Game::new(position))))
    }

    /// A game without moves that starts here, on a board that has this one's edges and more.
    fn moved_to(&self, board: &Board) -> Result<Game> {
        Ok(Game::of(lib::Game::new(self.position().on_board(board.0.clone())?)))
    }

    /// A copy goes its own way, so it must not take what this game saves later for its own.
    pub fn copy(&self) -> Game {
        let saver = self.saver.lock().unwrap_or_else(PoisonError::into_inner).clone();
        Game { saver: Mutex::new(saver).into(), ..self.clone() }
    }

    fn bias(&self) -> (u32, u32) {
        let rules = self.position().rules();
        (rules.bias(Side::Maker), rules.bias(Side::Breaker))
    }

    /// In a response game, who may pass and how many moves answer.
    fn response(&self) -> Option<(&'static str, Vec<u32>)> {
        let rules = self.position().rules();
        rules.response().map(|moves| (rules.first().as_str(), moves.to_vec()))
    }

    fn is_secure(&self) -> bool {
        self.position().rules().is_secure()
    }

    fn may_swap(&self) -> bool {
        self.position().may_swap()
    }

    fn has_swap(&self) -> bool {
        self.position().rules().has_swap()
    }

    fn to_move(&self) -> &'static str {
        self.position().to_move().as_str()
    }

    fn moves_left(&self) -> u32 {
        self.position().moves_left()
    }

    fn winner(&self) -> Option<&'static str> {
        self.inner.winner().map(Side::as_str)
    }

    fn owner(&self, index: usize) -> Result<Option<&'static str>> {
        Ok(self.position().owner(self.position().board().item_with_index(index)?).map(Side::as_str))
    }

    fn owned_by(&self, side: &str) -> Result<Vec<usize>> {
        let side: Side = side.parse()?;
        Ok(self
            .position()
            .claimed()
            .filter(|&(owner, _)| owner == side)
            .map(|(_, item)| item.index())
            .collect())
    }

    /// The edges that Maker holds twice, in the secure game.
    fn doubled(&self) -> Vec<usize> {
        let edges = self.position().claimed().map(|(_, edge)| edge);
        edges.filter(|&edge| self.position().blues(edge) > 1).map(Item::index).collect()
    }

    fn legal_moves(&self) -> Vec<usize> {
        let swap = self.position().may_swap().then_some(Move::SwapPieces);
        let items = self.position().legal_items().map(Move::Claim).chain(swap);
        if self.inner.winner().is_some() { Vec::new() } else { items.map(index).collect() }
    }

    fn actions(&self) -> Vec<usize> {
        self.all_moves().map(index).collect()
    }

    fn find_item(&self, name: &str) -> Result<usize> {
        Ok(index(self.position().parse_move(name)?))
    }

    fn history(&self) -> Vec<(&'static str, usize)> {
        self.inner.moves().map(|(side, made)| (side.as_str(), index(made))).collect()
    }

    fn out_of_turn(&self) -> Vec<bool> {
        self.inner.out_of_turn().collect()
    }

    fn play(&mut self, index: usize, side: Option<&str>) -> Result<()> {
        let side = side.map_or(Ok(self.position().to_move()), str::parse)?;
        let made = move_at(self.position().board(), index)?;
        Ok(Arc::make_mut(&mut self.inner).play_as(side, made)?)
    }

    fn pass_turn(&mut self) -> Result<()> {
        Ok(Arc::make_mut(&mut self.inner).pass()?)
    }

    fn undo(&mut self) -> bool {
        Arc::make_mut(&mut self.inner).undo().is_some()
    }

    fn rewind_to(&mut self, kept: usize) -> Result<()> {
        Ok(Arc::make_mut(&mut self.inner).rewind_to(kept)?)
    }

    fn verify(&self, py: Python<'_>, certificate: &[u8]) -> Result<Verdict> {
        self.verify_from(py, std::io::Cursor::new(certificate.to_vec()))
    }

    fn verify_file(&self, py: Python<'_>, path: PathBuf) -> Result<Verdict> {
        self.verify_from(py, py.detach(|| open(&path))?)
    }

    fn record(&self, py: Python<'_>) -> Result<String> {
        let game = self.inner.clone();
        background::run(py, move |_| written(|out| game.write(Format::Record, out)))
    }

    /// Returns a note if the game had to take another name.
    fn save(&self, py: Python<'_>, path: PathBuf) -> Result<Option<String>> {
        let saved =
            py.detach(|| self.saver.lock().unwrap_or_else(PoisonError::into_inner).save(&self.inner, &path))?;
        Ok(saved.note.filter(|_| saved.path != path))
    }

    fn diagram(&self) -> String {
        Diagram::new(self.position())
            .with_marked(self.inner.moves().next_back().map(|(_, made)| made))
            .to_string()
    }
}
