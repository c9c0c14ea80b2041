//! Many games that step together. One that has ended starts anew in its next step.

use std::sync::{Mutex, PoisonError};

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use shannon_game as lib;
use shannon_game::{Grade, Side};

use super::arena::{Arena, allows};
use super::episode::Episode;
use super::observation::Arrays;
use crate::background::{self, Call};
use crate::board::{index, move_at};
use crate::error::{Failure, Result};
use crate::game::Game;

/// The most games, times the size of each.
const MOST_ENTRIES: usize = 20_000_000;
/// What a game on the least board takes, in entries.
const LEAST_ENTRIES: usize = 64;

/// A game's seed, the length of its opening, its moves since the arena's start, and whether it has ended.
type State = (u64, usize, Vec<usize>, bool);
type Column<'py, T> = Bound<'py, PyArray1<T>>;
/// The rewards, which episodes have ended, which actions were illegal, and the verdicts if there are any.
type Steps<'py> = (Column<'py, f64>, Column<'py, bool>, Column<'py, bool>, Vec<&'static str>);

struct Slot {
    episode: Episode,
    game: lib::Game,
    has_ended: bool,
}

/// What one action came to.
#[derive(Default)]
struct Step {
    reward: f64,
    is_illegal: bool,
    verdict: &'static str,
}

impl Slot {
    fn begin(arena: &Arena, seed: u64, call: &Call) -> Result<Slot> {
        let mut game = arena.new_game();
        Ok(Slot { episode: Episode::begin(arena, &mut game, seed, call)?, game, has_ended: false })
    }

    fn fork(&mut self) -> Slot {
        Slot { episode: self.episode.fork(), game: self.game.clone(), has_ended: self.has_ended }
    }

    fn step(&mut self, arena: &Arena, action: i64, call: &Call) -> Result<Step> {
        if self.has_ended {
            self.episode = Episode::begin(arena, &mut self.game, self.episode.next_seed(), call)?;
            self.has_ended = false;
            return Ok(Step::default());
        }
        let made = arena.move_of(action)?;
        if !allows(&self.game, made) {
            self.has_ended = true;
            return Ok(Step { reward: -1.0, is_illegal: true, verdict: "illegal" });
        }
        let agent = arena.agent(self.game.position());
        let grade = self.episode.step(arena, &mut self.game, made, call)?;
        self.has_ended = self.game.winner().is_some();
        Ok(Step {
            reward: self.game.winner().map_or(0.0, |winner| if winner == agent { 1.0 } else { -1.0 }),
            is_illegal: false,
            verdict: grade.as_ref().map_or("", Grade::as_str),
        })
    }
}

fn step_all(slots: &mut [Slot], arena: &Arena, actions: Vec<i64>, call: &Call) -> Result<Vec<Step>> {
    let mut steps = Vec::with_capacity(slots.len());
    for (slot, action) in slots.iter_mut().zip(actions).take_while(|_| !call.is_off()) {
        steps.push(slot.step(arena, action, call)?);
    }
    Ok(steps)
}

#[pyclass]
pub struct Batch {
    arena: Py<Arena>,
    slots: Mutex<Vec<Slot>>,
}

impl Batch {
    fn parts(&mut self) -> (&Py<Arena>, &mut Vec<Slot>) {
        (&self.arena, self.slots.get_mut().unwrap_or_else(PoisonError::into_inner))
    }
}

#[pymethods]
impl Batch {
    /// Takes up games where [`Batch::state`] left them.
    #[new]
    fn new(arena: Py<Arena>, state: Vec<State>) -> Result<Batch> {
        let replay = |(seed, opening, moves, has_ended): State| {
            let mut game = arena.get().new_game();
            moves.into_iter().try_for_each(|at| game.play(move_at(game.start().board(), at)?))?;
            Ok(Slot { episode: Episode::new(seed, opening), game, has_ended })
        };
        let slots = state.into_iter().map(replay).collect::<Result<Vec<_>>>()?;
        Ok(Batch { arena, slots: slots.into() })
    }

    /// The most games that a batch may have.
    #[staticmethod]
    fn most_games(arena: &Arena) -> usize {
        let board = arena.position().board();
        (MOST_ENTRIES / (LEAST_ENTRIES + board.vertex_count() + board.edge_count())).max(1)
    }

    #[staticmethod]
    fn begin(py: Python<'_>, arena: Py<Arena>, seeds: Vec<u64>) -> Result<Batch> {
        let shared = arena.clone_ref(py);
        let slots: Vec<_> = background::run(py, move |call| {
            seeds.into_iter().map(|seed| Slot::begin(shared.get(), seed, &call)).collect()
        })?;
        Ok(Batch { arena, slots: slots.into() })
    }

    fn state(&mut self) -> Vec<State> {
        let (arena, slots) = self.parts();
        let given = arena.get().starts.given;
        let moves = |slot: &Slot| slot.game.moves().skip(given).map(|(_, made)| index(made)).collect();
        slots
            .iter()
            .map(|slot| (slot.episode.seed, slot.episode.opening, moves(slot), slot.has_ended))
            .collect()
    }

    fn next_seeds(&mut self) -> Vec<u64> {
        self.parts().1.iter().map(|slot| slot.episode.next_seed()).collect()
    }

    fn game(&mut self, number: usize) -> Result<Game> {
        let (arena, slots) = self.parts();
        let slot =
            slots.get(number).ok_or_else(|| Failure::new(format_args!("there is no game {number}")))?;
        Ok(arena.get().start.continued_as(slot.game.clone()))
    }

    /// The observations and masks, and where the agent is Maker.
    fn observe<'py>(&mut self, py: Python<'py>) -> (Arrays<'py>, Column<'py, bool>) {
        let (arena, slots) = self.parts();
        let arena = arena.get();
        let games = slots.iter().map(|slot| (&slot.game, arena.agent(slot.game.position())));
        let is_maker = Vec::from_iter(games.clone().map(|(_, side)| side == Side::Maker));
        (arena.layout.observe(py, Some(slots.len()), games, true), is_maker.into_pyarray(py))
    }

    /// A number that is no action, and Ctrl-C during a long step, leave every game as it was.
    fn step<'py>(&mut self, py: Python<'py>, actions: PyReadonlyArray1<'py, i64>) -> Result<Steps<'py>> {
        let (shared, slots) = self.parts();
        let arena = shared.get();
        let actions = actions.as_array().to_vec();
        let mut heeded = actions.iter().zip(&*slots).filter(|(_, slot)| !slot.has_ended);
        heeded.try_for_each(|(&action, _)| arena.move_of(action).map(drop))?;
        let steps;
        if arena.is_quick(slots.len()) {
            steps = py.detach(|| step_all(slots, arena, actions, &Call::NEVER_OFF))?;
        } else {
            let (shared, mut copies) =
                (shared.clone_ref(py), Vec::from_iter(slots.iter_mut().map(Slot::fork)));
            (steps, *slots) = background::run(py, move |call| {
                Ok((step_all(&mut copies, shared.get(), actions, &call)?, copies))
            })?;
        }
        Ok((
            PyArray1::from_iter(py, steps.iter().map(|step| step.reward)),
            PyArray1::from_iter(py, slots.iter().map(|slot| slot.has_ended)),
            PyArray1::from_iter(py, steps.iter().map(|step| step.is_illegal)),
            if arena.is_graded { steps.iter().map(|step| step.verdict).collect() } else { Vec::new() },
        ))
    }

    /// For each game and then each action, whether it is known to win.
    fn winning_actions<'py>(&mut self, py: Python<'py>) -> Result<Column<'py, bool>> {
        let (shared, slots) = self.parts();
        let (shared, is_quick) = (shared.clone_ref(py), shared.get().is_quick_to_solve(slots.len()));
        let positions = Vec::from_iter(slots.iter().map(|slot| slot.game.position().clone()));
        let table = background::run_unless(py, is_quick, move |call| {
            let (arena, count) = (shared.get(), shared.get().actions.len());
            let mut table = vec![false; positions.len() * count];
            for (position, row) in
                positions.iter().zip(table.chunks_mut(count)).take_while(|_| !call.is_off())
            {
                arena.winning(position, &call)?.into_iter().for_each(|action| row[action] = true);
            }
            Ok(table)
        })?;
        Ok(table.into_pyarray(py))
    }
}
