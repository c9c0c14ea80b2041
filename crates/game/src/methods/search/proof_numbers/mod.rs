//! The (1,1) vertex game, Hex included. `docs/vertex-game.md` explains the method.

mod analysis;
mod carriers;
mod cells;
mod currents;
mod dfpn;
mod evaluation;
mod fill_in;
mod forks;
mod hsearch;
mod lemmas;
mod node;
mod reduced;
#[cfg(test)]
mod tests;

pub use cells::{Goal, Input};
pub use forks::ForkProof;

use crate::base::Set;
use crate::model::Side;
use analysis::{Settled, StaticAnalysis};
use cells::{CellMap, Stones};
use dfpn::Dfpn;

/// The most cells in a position that is searched: free vertices, and groups of claimed ones.
pub const MOST_CELLS: usize = 512;

/// The deductions. Tests switch them off, to show that none changes an answer.
#[derive(Clone, Copy, Debug)]
pub struct Techniques {
    pub dead: bool,
    pub captured: bool,
    pub dominated: bool,
    pub connections: bool,
    pub shrinking: bool,
    pub lemmas: bool,
}

impl Techniques {
    pub const ALL: Techniques = Techniques {
        dead: true,
        captured: true,
        dominated: true,
        connections: true,
        shrinking: true,
        lemmas: true,
    };
}

/// What a search may use.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    pub bytes: usize,
    /// Called for each position with the bytes in use. It returns true to end the search.
    pub stop: &'a dyn Fn(usize) -> bool,
}

/// Why a search was given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Stopped,
    OutOfMemory,
}

/// What a search has found.
#[derive(Clone, Debug)]
pub struct Report {
    pub winner: Result<Side, Halt>,
    /// A move that wins if the mover does, and otherwise the one that looks best.
    pub advice: Option<u32>,
    /// The winner needs no other free vertices than these.
    pub carrier: Vec<u32>,
}

/// Solves one position and those that follow from it, and keeps what it learns from one to the next.
#[derive(Clone, Debug)]
pub struct Solver {
    start: Vec<Option<Side>>,
    cells: CellMap,
    core: Width,
}

/// The solver for the narrowest sets that hold the cells.
#[derive(Clone, Debug)]
enum Width {
    One(Box<Core<1>>),
    Two(Box<Core<2>>),
    Full(Box<Core<{ MOST_CELLS / 64 }>>),
}

macro_rules! at_any_width {
    ($width:expr, $core:ident => $body:expr) => {
        match $width {
            Width::One($core) => $body,
            Width::Two($core) => $body,
            Width::Full($core) => $body,
        }
    };
}

impl Solver {
    /// Prepares for a position whose game is not over. The error is its number of cells, if that is too many.
    pub fn new(input: &Input, techniques: Techniques) -> Result<Solver, usize> {
        let cells = CellMap::of(input);
        let core = match cells.count() {
            ..=64 => Width::One(Core::new(&cells, input, techniques)),
            65..=128 => Width::Two(Core::new(&cells, input, techniques)),
            129..=MOST_CELLS => Width::Full(Core::new(&cells, input, techniques)),
            count => return Err(count),
        };
        Ok(Solver { start: input.owners.to_vec(), cells, core })
    }

    /// The free vertices of the first position that can matter, in order.
    pub fn vertices(&self) -> &[u32] {
        &self.cells.vertices
    }

    /// Whether it can search this position on the same board, and is not better replaced. A new solver has
    /// fewer cells and is quicker, but knows nothing.
    pub fn suits(&self, owners: &[Option<Side>]) -> bool {
        const MOST_MOVES: usize = 6;
        let mut changes = self.start.iter().zip(owners).filter(|(then, now)| then != now);
        let holds_a_win = at_any_width!(&self.core, core => core.held.iter().any(Option::is_some));
        changes.clone().all(|(then, _)| then.is_none()) && (holds_a_win || changes.nth(MOST_MOVES).is_none())
    }

    /// Searches an unfinished position that follows from the first.
    pub fn solve(&mut self, owners: &[Option<Side>], mover: Side, budget: Budget) -> Report {
        at_any_width!(&mut self.core, core => core.solve(&self.cells, owners, mover, budget))
    }

    /// Proves what [`Solver::solve`] has said about the first position. This takes far longer than solving.
    pub fn prove(&mut self, mover: Side, winner: Side, budget: Budget) -> Result<ForkProof, Halt> {
        let cells = &self.cells;
        at_any_width!(&mut self.core, core => {
            let search = Dfpn::new(&mut core.analysis, budget);
            forks::prove(search, cells.stones(&self.start), mover, winner, &cells.vertices)
        })
    }
}

#[derive(Clone, Debug)]
struct Core<const W: usize> {
    analysis: StaticAnalysis<W>,
    /// For each side, the last win that was found with that side to move.
    held: [Option<Settled<W>>; 2],
}

impl<const W: usize> Core<W> {
    fn new(cells: &CellMap, input: &Input, techniques: Techniques) -> Box<Self> {
        let analysis = StaticAnalysis::new(cells.graphs(input), &cells.stones(input.owners), techniques);
        Box::new(Core { analysis, held: [None; 2] })
    }

    fn solve(&mut self, cells: &CellMap, owners: &[Option<Side>], mover: Side, budget: Budget) -> Report {
        let stones = cells.stones(owners);
        let confined = self.confine(&stones, mover);
        let (winner, advice, carrier) = match Dfpn::new(&mut self.analysis, budget).solve(confined, mover) {
            Ok(win) => {
                self.held[mover as usize] = (win.winner == mover).then_some(win);
                (
                    Ok(win.winner),
                    self.analysis.advise(&stones, mover, &win),
                    win.lemma.threat(stones.free).carrier,
                )
            }
            Err(unsettled) => (Err(unsettled.halt), Some(unsettled.cell), Set::EMPTY),
        };
        let vertex = |cell: usize| cells.vertices[cell];
        Report { winner, advice: advice.map(vertex), carrier: carrier.into_iter().map(vertex).collect() }
    }

    /// If the mover has a connection that has since been entered at most once, the win lies within it.
    fn confine(&self, stones: &Stones<W>, mover: Side) -> Stones<W> {
        let [own, lost] = [mover, mover.opponent()].map(|side| stones.held[side as usize]);
        let holds =
            |win: &Settled<W>| (win.lemma.stones - own).is_empty() && (win.lemma.carrier & lost).len() <= 1;
        self.held[mover as usize]
            .filter(holds)
            .map_or(*stones, |win| win.confine(stones, self.analysis.fixed))
    }
}
