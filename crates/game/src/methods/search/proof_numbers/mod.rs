//! Proof-number search for the (1,1) vertex game, with the deductions of Hex solvers restated for any graph. Its
//! time is exponential, and its space stays within the memory limit. `docs/vertex-game.md` explains it.

mod analysis;
mod carriers;
mod cells;
mod currents;
mod dfpn;
mod evaluation;
mod fill_in;
mod hsearch;
mod lemmas;
mod node;
mod proof;
mod reduced;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::{Engine, Finding, Halt, MOST_ITEMS, SearchControl, Win};
use crate::model::{BySide, Item, Position, Side};
use analysis::{Settled, StaticAnalysis};
use cells::{CellMap, Stones};
use dfpn::{Dfpn, Unsettled};

/// After more moves than this a new solver is better: it knows nothing, but has fewer cells and is quicker.
const MOST_MOVES: usize = 6;

pub fn live_items(position: &Position) -> Vec<Item> {
    CellMap::of(position).items
}

/// Keeps the last position's solver, for the positions that follow from it.
#[derive(Default)]
pub struct ProofNumberSearch(Option<Box<dyn AnyWidth>>);

impl ProofNumberSearch {
    pub fn run(&mut self, control: &SearchControl, position: &Position) -> Finding {
        // A proof starts from the position that its solver was made for.
        let earlier = self.0.take().filter(|solver| solver.suits(position) && !control.keeps_proof);
        let new = |cells: CellMap| match cells.count() {
            ..=64 => CellSolver::<1>::boxed(control, position, cells),
            65..=128 => CellSolver::<2>::boxed(control, position, cells),
            _ => CellSolver::<{ MOST_ITEMS / 64 }>::boxed(control, position, cells),
        };
        let solver = earlier
            .or_else(|| Some(CellMap::of(position)).filter(|cells| cells.count() <= MOST_ITEMS).map(new));
        solver.map_or(Finding::TOO_LARGE, |solver| self.0.insert(solver).solve(control, position))
    }
}

/// A [`CellSolver`], whatever the width of its sets.
trait AnyWidth: Send + Sync {
    /// Whether the position follows from the solver's first, and the solver is not better replaced.
    fn suits(&self, position: &Position) -> bool;

    fn solve(&mut self, control: &SearchControl, position: &Position) -> Finding;
}

struct CellSolver<const W: usize> {
    start: Position,
    cells: CellMap,
    analysis: StaticAnalysis<W>,
    /// The last win that was found with each side to move.
    last_wins: BySide<Option<Settled<W>>>,
}

impl<const W: usize> CellSolver<W> {
    fn boxed(control: &SearchControl, start: &Position, cells: CellMap) -> Box<dyn AnyWidth> {
        let analysis = StaticAnalysis::new(&cells, start, control.techniques);
        Box::new(Self { start: start.clone(), cells, analysis, last_wins: BySide::default() })
    }

    /// If the mover has a connection that has since been entered at most once, the win lies within it.
    fn confine(&self, stones: &Stones<W>, mover: Side) -> Stones<W> {
        let (own, lost) = (stones.held[mover], stones.held[mover.opponent()]);
        let holds =
            |win: &Settled<W>| win.lemma.stones.is_subset(own) && (win.lemma.carrier & lost).len() <= 1;
        self.last_wins[mover].filter(holds).map_or(*stones, |win| win.confine(stones, self.analysis.fixed))
    }
}

impl<const W: usize> AnyWidth for CellSolver<W> {
    fn suits(&self, position: &Position) -> bool {
        let mut changes = self.start.owners().iter().zip(position.owners()).filter(|(then, now)| then != now);
        Arc::ptr_eq(self.start.shared_board(), position.shared_board())
            && changes.clone().all(|(then, _)| then.is_none())
            && (self.last_wins.0.iter().any(Option::is_some) || changes.nth(MOST_MOVES).is_none())
    }

    fn solve(&mut self, control: &SearchControl, position: &Position) -> Finding {
        let (stones, mover, items) = (self.cells.stones(position), position.to_move(), &self.cells.items);
        let (confined, cost) = (self.confine(&stones, mover), Engine::ProofNumbers.cost(items.len()));
        let win = match Dfpn::new(&mut self.analysis, control, cost).solve(confined, mover) {
            Ok(win) => win,
            Err(Unsettled { halt, cell }) => return Finding::Unfinished { halt, turn: vec![items[cell]] },
        };
        let (winner, best) = (win.winner, self.analysis.advise(&stones, mover, &win).map(|cell| items[cell]));
        self.last_wins[mover] = (winner == mover).then_some(win);
        let carrier = win.lemma.threat(stones.free).carrier.into_iter().map(|cell| items[cell]).collect();
        let (turn, defence) = if winner == mover { (Vec::from_iter(best), None) } else { (Vec::new(), best) };
        let prove = || proof::prove(&mut self.analysis, control, &self.cells, position, winner);
        match control.keeps_proof.then(prove).transpose() {
            Ok(proof) => Finding::Win(Win { winner, carrier, turn, pass_after: None, defence, proof }),
            Err(Halt::Stopped) => Finding::Unfinished { halt: Halt::Stopped, turn },
            Err(_) => Finding::Unfinished { halt: Halt::ProofTooLarge, turn },
        }
    }
}
