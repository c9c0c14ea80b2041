//! Hands the (1,1) vertex game to its own solver.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, PoisonError};

use super::proof_numbers::{self, Budget, Goal, Halt, Input, Report, Techniques};
use super::{Finding, Overflow, Progress, Proof, Search, Win};
use crate::model::{Board, Item, Position};

/// A solver, and the board that it is for.
pub type Kept = Option<(Arc<Board>, proof_numbers::Solver)>;

fn new_solver(position: &Position) -> Result<proof_numbers::Solver, usize> {
    let board = position.board();
    let terminals = board.terminals().each_ref().map(Vec::as_slice);
    let dual = board.hex().map(|hex| hex.white_graph());
    let (maker, breaker) =
        (Goal { graph: board.graph(), terminals }, dual.as_ref().map(|graph| Goal { graph, terminals }));
    proof_numbers::Solver::new(&Input { maker, breaker, owners: position.owners() }, Techniques::ALL)
}

pub fn live_items(position: &Position) -> Result<Vec<Item>, usize> {
    Ok(new_solver(position)?.vertices().iter().copied().map(Item).collect())
}

impl Search {
    pub(super) fn run_unbiased(&self, position: &Position, effort: u64) -> Finding {
        let mover = position.to_move();
        let found = self.with_solver(position, effort, |solver, budget| {
            let Report { winner, advice, carrier } = solver.solve(position.owners(), mover, budget);
            let turn = advice.filter(|_| winner != Ok(mover.opponent())).map(Item).into_iter().collect();
            let prove = |winner| self.log.is_some().then(|| solver.prove(mover, winner, budget)).transpose();
            match winner.and_then(prove).and_then(|proof| Ok((winner?, proof))) {
                Ok((winner, proof)) => {
                    let (carrier, proof) = (carrier.into_iter().map(Item).collect(), proof.map(Proof::Forks));
                    Finding::Win(Win { winner, carrier, turn, proof })
                }
                Err(halt) => {
                    let overflow = if winner.is_ok() { Overflow::Proof } else { Overflow::Line };
                    Finding::Unfinished { overflow: (halt == Halt::OutOfMemory).then_some(overflow), turn }
                }
            }
        });
        found.unwrap_or_else(Finding::TooLarge)
    }

    /// The best move that it can find in an unfinished (1,1) vertex game, won or not,
    /// and whether it has settled the position.
    pub fn advise(&self, position: &Position) -> (Option<Item>, bool) {
        let solve = |solver: &mut proof_numbers::Solver, budget: Budget| {
            solver.solve(position.owners(), position.to_move(), budget)
        };
        self.with_solver(position, u64::MAX, solve)
            .map_or((None, false), |found| (found.advice.map(Item), found.winner.is_ok()))
    }

    fn with_solver<T>(
        &self,
        position: &Position,
        effort: u64,
        work: impl FnOnce(&mut proof_numbers::Solver, Budget) -> T,
    ) -> Result<T, usize> {
        let mut kept = self.unbiased.lock().unwrap_or_else(PoisonError::into_inner);
        // A proof starts from the position that its solver was made for.
        let earlier = kept.take().filter(|(board, solver)| {
            Arc::ptr_eq(board, position.shared_board())
                && solver.suits(position.owners())
                && self.log.is_none()
        });
        let solver = earlier.map_or_else(|| new_solver(position), |(_, solver)| Ok(solver))?;
        let (_, solver) = kept.insert((position.shared_board().clone(), solver));
        // As measured, a position takes time in proportion to the square of its cells.
        let (start, cost) = (self.positions(), 1 + (solver.vertices().len() as u64).pow(2) / 50);
        let stop = |bytes: usize| {
            let positions = self.positions.fetch_add(1, Relaxed) + 1;
            let progress = Progress { positions, bytes, cost };
            positions - start > effort || self.limits.stop.as_ref().is_some_and(|stop| stop(progress))
        };
        Ok(work(solver, Budget { bytes: self.limits.bytes, stop: &stop }))
    }
}
