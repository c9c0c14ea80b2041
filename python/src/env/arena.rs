//! What all the episodes of an environment share: the start, the actions, the opponent and the grader.

use pyo3::prelude::*;
use shannon_game as lib;
use shannon_game::{Claim, Grade, Move, Position, Side};

use super::observation::{Arrays, Layout};
use super::starts::Starts;
use crate::background::{self, Call};
use crate::error::{Failure, Result};
use crate::game::Game;
use crate::player::{Player, Style};
use crate::solver::Solver;

/// Work without search on up to this many items in all is too short to need a thread of its own.
const FEW_ITEMS: usize = 2000;

#[pyclass(frozen)]
pub struct Arena {
    pub start: Game,
    pub starts: Starts,
    /// The items in file order, and then the swap if there is one.
    pub actions: Vec<Move>,
    pub layout: Layout,
    pub opponent: Option<(Side, Style)>,
    pub solver: Solver,
    pub is_graded: bool,
}

impl Arena {
    pub fn position(&self) -> &Position {
        self.start.inner.position()
    }

    pub fn new_game(&self) -> lib::Game {
        lib::Game::clone(&self.start.inner)
    }

    /// The one agent, or in self-play the side to move.
    pub fn agent(&self, position: &Position) -> Side {
        self.opponent.as_ref().map_or(position.to_move(), |(side, _)| side.opponent())
    }

    /// How the opponent plays, if it is to move in a game that goes on.
    pub fn opponent_to_move(&self, game: &lib::Game) -> Option<&Style> {
        let (side, style) = self.opponent.as_ref()?;
        (game.winner().is_none() && game.position().to_move() == *side).then_some(style)
    }

    /// Whether a step or a reset of so many games is too short to need a thread of its own.
    pub fn is_quick(&self, games: usize) -> bool {
        let thinks = self.opponent.as_ref().is_some_and(|(_, style)| !style.is_random());
        match thinks || self.is_graded || self.starts.is_winnable {
            true => self.is_quick_to_solve(games),
            false => !self.starts.is_random() || games * self.actions.len() <= FEW_ITEMS,
        }
    }

    /// Only the (1,1) edge game is sure to need no search.
    pub fn is_quick_to_solve(&self, games: usize) -> bool {
        let (rules, board) = (self.position().rules(), self.position().board());
        rules.biases().0 == [1, 1] && board.claim() == Claim::Edges && games * self.actions.len() <= FEW_ITEMS
    }

    pub fn move_of(&self, action: i64) -> Result<Move> {
        let made = usize::try_from(action).ok().and_then(|action| self.actions.get(action));
        made.copied().ok_or_else(|| self.refusal(action))
    }

    /// The same for any object.
    pub fn move_meant_by(&self, action: &Bound<'_, PyAny>) -> Result<Move> {
        self.move_of(action.extract().map_err(|_| self.refusal(action))?)
    }

    fn refusal(&self, action: impl std::fmt::Debug) -> Failure {
        let last = self.actions.len() - 1;
        Failure::new(format_args!("an action is a number from 0 to {last}, not {action:?}"))
    }

    pub fn actions_of(&self, moves: &[Move]) -> Vec<usize> {
        moves.iter().filter_map(|made| self.actions.binary_search(made).ok()).collect()
    }

    pub fn grade(&self, position: &Position, made: Move, call: &Call) -> Result<Grade> {
        let mut trial = lib::Game::new(position.clone());
        trial.play(made)?;
        Ok(self.solver.started(call).review(&trial).next().expect("the trial has a move")?)
    }

    /// The actions that are known to win for the side to move.
    pub fn winning(&self, position: &Position, call: &Call) -> Result<Vec<usize>> {
        Ok(self.actions_of(self.solver.started(call).moves(position)?.winning()))
    }
}

/// Once a game is over, any action will do.
pub fn allows(game: &lib::Game, made: Move) -> bool {
    let position = game.position();
    game.winner().is_some()
        || made.item().map_or_else(|| position.may_swap(), |it| position.owner(it).is_none())
}

#[pymethods]
impl Arena {
    #[new]
    fn new(
        start: &Game,
        has_planes: bool,
        opponent: Option<(String, Py<Player>)>,
        solver: &Solver,
        is_graded: bool,
        random_moves: (usize, usize),
        is_winnable: bool,
    ) -> Result<Arena> {
        Ok(Arena {
            start: start.copy(),
            starts: Starts::new(&start.inner, random_moves.0..=random_moves.1, is_winnable)?,
            layout: Layout::new(start.inner.position(), has_planes)?,
            actions: start.all_moves().collect(),
            opponent: opponent
                .map(|(side, player)| side.parse().map(|side| (side, player.get().style.clone())))
                .transpose()?,
            solver: solver.clone(),
            is_graded,
        })
    }

    /// That of one observation.
    fn shape(&self) -> Vec<usize> {
        self.layout.shape.clone()
    }

    /// The observation and the mask. In a game that is over, the mask is all `after_end`.
    fn observe<'py>(&self, py: Python<'py>, game: &Game, side: &str, after_end: bool) -> Result<Arrays<'py>> {
        Ok(self.layout.observe(py, None, std::iter::once((&*game.inner, side.parse()?)), after_end))
    }

    fn allows(&self, game: &Game, action: &Bound<'_, PyAny>) -> Result<bool> {
        Ok(allows(&game.inner, self.move_meant_by(action)?))
    }

    fn winning_actions(this: Py<Arena>, py: Python<'_>, game: &Game) -> Result<Vec<usize>> {
        let (game, is_quick) = (game.inner.clone(), this.get().is_quick_to_solve(1));
        background::run_unless(py, is_quick, move |call| this.get().winning(game.position(), &call))
    }
}
